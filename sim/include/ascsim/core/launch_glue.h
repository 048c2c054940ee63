// What the front end's generated code calls: it carries an entry's arguments from the host to the cores.
#pragma once

#include "../abi.h"

namespace ascsim_glue {

using AnyFunction = void (*)();
/// Calls an entry. `arguments` is an array with a pointer to the value of each parameter.
using Invoker = void (*)(AnyFunction entry, const void* arguments);

}  // namespace ascsim_glue

extern "C" {
/// The part of a launch between the chevrons. The call of the entry follows.
ASCSIM_EXPORT void ascsim_configure_launch(int64_t block_dim, void* stream);
/// The rest of it, on a chip with threads. `extents` has those of the grid and then of a block, or is null.
ASCSIM_EXPORT void ascsim_configure_threads(const uint32_t* extents, int64_t dynamic_ub);
/// TILING_KEY_VAR under the CPU twin.
ASCSIM_EXPORT extern uint64_t ascsim_tiling_key;
ASCSIM_EXPORT bool ascsim_in_host_code();
ASCSIM_EXPORT void ascsim_launch(ascsim_glue::AnyFunction entry, ascsim_glue::Invoker invoker, const void* arguments);
}

namespace ascsim_glue {

template <class T>
struct Value {
    using Type = T;
};
template <class T>
struct Value<T&> {
    using Type = T;
};

template <class... Parameters>
struct Signature {
    static void invoke(AnyFunction entry, const void* arguments) { unpack<>(entry, arguments); }

    /// Inlined, since every API call walks the frames below the entry to find its site.
    template <int... Indices>
    __attribute__((always_inline)) static inline void unpack(AnyFunction entry, const void* arguments) {
        if constexpr (sizeof...(Indices) < sizeof...(Parameters)) {
            unpack<Indices..., sizeof...(Indices)>(entry, arguments);
        } else {
            reinterpret_cast<void (*)(Parameters...)>(entry)(
                *static_cast<typename Value<Parameters>::Type*>(static_cast<void* const*>(arguments)[Indices])...);
        }
    }

    /// An entry that host code has called passes its parameters on to this, instead of running its body.
    __attribute__((noinline)) static void launch(AnyFunction entry, typename Value<Parameters>::Type... values) {
        const void* const arguments[] = {(const void*)__builtin_addressof(values)..., nullptr};
        ascsim_launch(entry, &invoke, arguments);
    }
};

template <class... Parameters>
__attribute__((always_inline)) inline void call(void (*entry)(Parameters...), const void* arguments) {
    Signature<Parameters...>::invoke(reinterpret_cast<AnyFunction>(entry), arguments);
}

template <class T>
inline constexpr bool kIsPointer = false;
template <class T>
inline constexpr bool kIsPointer<T*> = true;

/// A launch stub is given a pointer as void*, a number as it is, and anything else by its address.
template <class Parameter, class Given>
inline Parameter from_stub(const Given& value) {
    if constexpr (kIsPointer<Given> && !kIsPointer<Parameter>) {
        return *(typename Value<Parameter>::Type*)value;
    } else {
        return (Parameter)value;
    }
}

template <class... Parameters, class... Given>
inline void call_from_stub(void (*entry)(Parameters...), const Given&... values) {
    entry(from_stub<Parameters>(values)...);
}

/// Programs pass the bytes of dynamic UB, nullptr or a pointer for the second value. Only threads need it.
template <class Blocks, class Second = int>
inline void configure(Blocks block_dim, [[maybe_unused]] Second dynamic_ub = {}, void* stream = nullptr) {
#ifdef ASCSIM_VECTOR_FUNCTIONS
    if constexpr (__is_integral(Second)) {
        if (dynamic_ub != 0) ascsim_configure_threads(nullptr, static_cast<int64_t>(dynamic_ub));
    }
#endif
    ascsim_configure_launch(static_cast<int64_t>(block_dim), stream);
}

}  // namespace ascsim_glue

/// Each entry of a program starts with this, and returns if host code has called it.
/// The values keep qualifiers that the entry's type has lost, such as __restrict__.
template <class... Parameters, class... Values>
__attribute__((always_inline)) inline bool ascsim_launched(void (*entry)(Parameters...), const Values&... values) {
    if (!ascsim_in_host_code()) return false;
    ascsim_glue::Signature<Parameters...>::launch(reinterpret_cast<ascsim_glue::AnyFunction>(entry), values...);
    return true;
}
