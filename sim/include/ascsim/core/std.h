// AscendC::Std, the device's small standard library.
#pragma once

#include "ascsim/core/traits.h"

/// What only some versions of AscendC::Std have. A library that adds it there itself gets its own.
namespace ascsim_older_std {
template <typename...>
constexpr bool always_false_v = false;
}  // namespace ascsim_older_std

namespace AscendC::Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile, std::add_volatile_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t, std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_pointer, std::add_pointer_t, std::remove_pointer, std::remove_pointer_t, std::decay, std::decay_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type, std::void_t, std::declval;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_const, std::is_const_v;
using std::is_convertible, std::is_convertible_v, std::is_integral, std::is_integral_v, std::is_pointer,
    std::is_pointer_v;
using std::is_reference, std::is_reference_v, std::is_same, std::is_same_v, std::is_void, std::is_void_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_volatile,
    std::remove_volatile_t;
using std::remove_reference, std::remove_reference_t;

template <typename T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;
template <typename T>
struct remove_cvref {
    using type = remove_cvref_t<T>;
};

template <typename T>
struct is_floating_point : bool_constant<SupportType<remove_cv_t<T>, half, bfloat16_t, float, double, long double>()> {
};
template <typename T>
constexpr bool is_floating_point_v = is_floating_point<T>::value;

template <typename T, typename... Choices>
constexpr bool is_one_of_v = SupportType<T, Choices...>();

template <typename T, typename U>
using IsSame = is_same<T, U>;
using namespace ascsim_older_std;
struct ignore_t {};
template <size_t value>
using Int = integral_constant<size_t, value>;

template <typename T, typename U>
constexpr auto max(const T a, const U b) {
    return a < b ? b : a;
}
template <typename T, typename U>
constexpr auto min(const T a, const U b) {
    return b < a ? b : a;
}
template <typename T, typename U>
constexpr auto ceil_division(const T a, const U b) {
    return (a + b - 1) / b;
}
template <typename T, typename U>
constexpr auto ceil_align(const T a, const U b) {
    return ceil_division(a, b) * b;
}
template <typename T>
constexpr T abs(const T value) {
    return value < T(0) ? static_cast<T>(-value) : static_cast<T>(value + T(0));
}
template <typename T>
ASCSIM_FN T sqrt(const T value) {
    return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
}

template <typename T>
constexpr T&& forward(remove_reference_t<T>& value) {
    return static_cast<T&&>(value);
}
template <typename T>
constexpr T&& forward(remove_reference_t<T>&& value) {
    return static_cast<T&&>(value);
}
template <typename T>
constexpr remove_reference_t<T>&& move(T&& value) {
    return static_cast<remove_reference_t<T>&&>(value);
}

template <typename T, T... values>
struct integer_sequence {
    using value_type = T;
    static constexpr size_t size() { return sizeof...(values); }
};
template <size_t... values>
using index_sequence = integer_sequence<size_t, values...>;

#if __has_builtin(__make_integer_seq)
template <typename T, T count>
using make_integer_sequence = __make_integer_seq<integer_sequence, T, count>;
#else
template <typename T, T count>
using make_integer_sequence = integer_sequence<T, __integer_pack(count)...>;
#endif
template <size_t count>
using make_index_sequence = make_integer_sequence<size_t, count>;

template <typename... Ts>
struct tuple {};

template <typename First, typename... Rest>
struct tuple<First, Rest...> {
    constexpr tuple() : first(), rest() {}
    constexpr tuple(const First& head, const Rest&... tail) : first(head), rest(tail...) {}

    First first;
    tuple<Rest...> rest;
};

template <typename... Ts>
constexpr tuple<decay_t<const Ts>...> make_tuple(const Ts&... values) {
    return {values...};
}

template <size_t index, typename... Ts>
constexpr const auto& get(const tuple<Ts...>& values) {
    static_assert(index < sizeof...(Ts), "the tuple has no element with this index");
    if constexpr (index == 0) {
        return values.first;
    } else {
        return get<index - 1>(values.rest);
    }
}

template <size_t index, typename... Ts>
constexpr auto& get(tuple<Ts...>& values) {
    const tuple<Ts...>& unchangeable = values;
    return const_cast<decay_t<decltype(get<index>(unchangeable))>&>(get<index>(unchangeable));
}

template <typename T>
struct is_tuple : false_type {};
template <typename... Ts>
struct is_tuple<tuple<Ts...>> : true_type {};
template <typename T>
constexpr bool is_tuple_v = is_tuple<T>::value;

template <typename T>
struct tuple_size;
template <typename... Ts>
struct tuple_size<tuple<Ts...>> : Int<sizeof...(Ts)> {};
template <typename T>
constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t index, typename T>
struct tuple_element {
    using type = decay_t<decltype(get<index>(declval<T&>()))>;
};

}  // namespace AscendC::Std
