// Shapes, strides and coordinates: nested tuples whose leaves are integers, or constants such as _16.
#pragma once

#include "ascsim/api.h"

namespace AscendC::Te {

using Std::Int;

#define ASCSIM_CONSTANT(n) using _##n = Int<n>;
#define ASCSIM_CONSTANTS(a, b, c) ASCSIM_CONSTANT(a) ASCSIM_CONSTANT(b) ASCSIM_CONSTANT(c)
ASCSIM_CONSTANTS(0, 1, 2)
ASCSIM_CONSTANTS(3, 4, 5)
ASCSIM_CONSTANTS(6, 7, 8)
ASCSIM_CONSTANTS(9, 10, 16)
ASCSIM_CONSTANTS(24, 32, 64)
ASCSIM_CONSTANTS(128, 256, 512)
ASCSIM_CONSTANTS(1024, 2048, 4096)
#undef ASCSIM_CONSTANTS
#undef ASCSIM_CONSTANT

/// In a pattern for Squeeze, an axis that stays.
inline constexpr Std::ignore_t _{};

#define ASCSIM_TUPLE(Name)                                       \
    template <typename... Ts>                                    \
    using Name = Std::tuple<Ts...>;                              \
    template <typename... Ts>                                    \
    ASCSIM_FN constexpr Name<Ts...> Make##Name(const Ts&... t) { \
        return {t...};                                           \
    }
ASCSIM_TUPLE(Shape)
ASCSIM_TUPLE(Stride)
ASCSIM_TUPLE(Coord)
ASCSIM_TUPLE(Tile)
#undef ASCSIM_TUPLE

}  // namespace AscendC::Te

namespace ascsim_te {

using AscendC::Std::get, AscendC::Std::index_sequence, AscendC::Std::Int, AscendC::Std::tuple;

/// It has a name of its own, since with a constant among the values a call of make_tuple would find that of `std`.
template <typename... Ts>
ASCSIM_FN constexpr tuple<Ts...> tupled(const Ts&... values) {
    return {values...};
}

template <typename T>
constexpr bool kNested = AscendC::Std::is_tuple_v<T>;
template <typename T>
constexpr bool kConstant = false;
template <size_t value>
constexpr bool kConstant<Int<value>> = true;

template <typename T>
constexpr size_t kRank = 1;
template <typename... Ts>
constexpr size_t kRank<tuple<Ts...>> = sizeof...(Ts);
template <typename T>
constexpr size_t kLeaves = 1;
template <typename... Ts>
constexpr size_t kLeaves<tuple<Ts...>> = (kLeaves<Ts> + ... + 0);

template <typename T>
using Indices = AscendC::Std::make_index_sequence<kRank<T>>;

/// Arithmetic on two constants gives a constant, since a layout's pattern can be read from those.
#define ASCSIM_ARITHMETIC(name, formula)                                       \
    ASCSIM_FN constexpr int64_t name(int64_t a, int64_t b) { return formula; } \
    template <size_t a, size_t b>                                              \
    ASCSIM_FN constexpr Int<(formula)> name(Int<a>, Int<b>) {                  \
        return {};                                                             \
    }
ASCSIM_ARITHMETIC(times, a* b)
ASCSIM_ARITHMETIC(over, a / b)
ASCSIM_ARITHMETIC(steps_over, (a + b - 1) / b)
#undef ASCSIM_ARITHMETIC

ASCSIM_FN constexpr int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/// The part that a path of indices leads to. A leaf is its own part 0.
template <size_t... path, typename T>
ASCSIM_FN constexpr auto part(const T& whole);
template <size_t first, size_t... rest, typename T>
ASCSIM_FN constexpr auto part_below(const T& whole) {
    if constexpr (kNested<T> || first != 0) {
        return part<rest...>(get<first>(whole));
    } else {
        return part<rest...>(whole);
    }
}
template <size_t... path, typename T>
ASCSIM_FN constexpr auto part(const T& whole) {
    if constexpr (sizeof...(path) == 0) {
        return whole;
    } else {
        return part_below<path...>(whole);
    }
}

/// Some axes of the top level: all for no index, the axis itself for one, and a tuple for several.
template <size_t... axes, typename T>
ASCSIM_FN constexpr auto axes_of(const T& whole) {
    if constexpr (sizeof...(axes) < 2) {
        return part<axes...>(whole);
    } else {
        return tupled(get<axes>(whole)...);
    }
}

template <typename T>
ASCSIM_FN constexpr auto as_tuple(const T& value) {
    if constexpr (kNested<T>) {
        return value;
    } else {
        return tupled(value);
    }
}

template <typename A, typename B, size_t... i, size_t... j>
ASCSIM_FN constexpr auto joined_by(const A& a, const B& b, index_sequence<i...>, index_sequence<j...>) {
    return tupled(get<i>(a)..., get<j>(b)...);
}
template <typename A, typename B>
ASCSIM_FN constexpr auto joined(const A& a, const B& b) {
    return joined_by(a, b, Indices<A>{}, Indices<B>{});
}

/// Of all leaves, or of those in the axes from `first` on.
template <size_t first = 0, typename T>
ASCSIM_FN constexpr auto product(const T& shape) {
    if constexpr (first >= kRank<T>) {
        return Int<1>{};
    } else if constexpr (kNested<T>) {
        return times(product(get<first>(shape)), product<first + 1>(shape));
    } else {
        return shape;
    }
}

/// How far a shape reaches with its strides.
struct Reach {
    /// The largest product of an extent and its stride.
    int64_t capacity = 0;
    /// The index of the last element.
    int64_t last = 0;
};

template <size_t first = 0, typename S, typename D>
ASCSIM_FN constexpr Reach reach(const S& shape, const D& stride) {
    if constexpr (first >= kRank<S>) {
        return {};
    } else if constexpr (kNested<S>) {
        const Reach head = reach(get<first>(shape), get<first>(stride)), tail = reach<first + 1>(shape, stride);
        return {head.capacity > tail.capacity ? head.capacity : tail.capacity, head.last + tail.last};
    } else {
        return {times(shape, stride), times(static_cast<int64_t>(shape) - 1, stride)};
    }
}

/// One number for a nested axis counts through its first part fastest.
template <size_t first = 0, typename C, typename S, typename D>
ASCSIM_FN constexpr int64_t index_of(const C& coord, const S& shape, const D& stride) {
    static_assert(!kNested<C> || (kNested<S> && kRank<C> == kRank<S>), "the coordinate does not fit the shape");
    if constexpr (!kNested<S>) {
        return times(coord, stride);
    } else if constexpr (first == kRank<S>) {
        return 0;
    } else if constexpr (kNested<C>) {
        return index_of(get<first>(coord), get<first>(shape), get<first>(stride)) +
               index_of<first + 1>(coord, shape, stride);
    } else if constexpr (first + 1 == kRank<S>) {
        return index_of(coord, get<first>(shape), get<first>(stride));
    } else {
        const int64_t place = coord, size = product(get<first>(shape));
        return index_of(place % size, get<first>(shape), get<first>(stride)) +
               index_of<first + 1>(place / size, shape, stride);
    }
}

/// The shape of a window that starts at `coord`, and ends where `wanted` or `shape` does. An axis of fractals keeps
/// their size, so its window is rounded up to whole ones.
template <size_t first = 0, typename S, typename C, typename W>
ASCSIM_FN constexpr auto window(const S& shape, const C& coord, const W& wanted) {
    if constexpr (!kNested<S>) {
        return least(static_cast<int64_t>(shape) - static_cast<int64_t>(coord), wanted);
    } else if constexpr (!kNested<C>) {
        static_assert(kRank<S> == 2, "one coordinate for an axis of more than two levels");
        const int64_t extent = window(product(shape), coord, product(wanted));
        return tupled(get<0>(shape), steps_over(extent, get<0>(shape)));
    } else if constexpr (first == kRank<S>) {
        return tuple<>{};
    } else {
        return joined(tupled(window(get<first>(shape), get<first>(coord), get<first>(wanted))),
                      window<first + 1>(shape, coord, wanted));
    }
}

/// The strides of a flat shape whose last axis is the fastest.
template <typename S, size_t... axes>
ASCSIM_FN constexpr auto dense_strides(const S& shape, index_sequence<axes...>) {
    return tupled(product<axes + 1>(shape)...);
}

/// The elements of a block of the first `levels` levels of a nested matrix.
template <size_t levels, typename S>
ASCSIM_FN constexpr auto block_size(const S& shape) {
    if constexpr (levels == 0) {
        return Int<1>{};
    } else {
        return times(block_size<levels - 1>(shape), times(part<0, levels - 1>(shape), part<1, levels - 1>(shape)));
    }
}

/// The strides of a nested matrix whose blocks are column-major on each level.
template <typename S, size_t... levels>
ASCSIM_FN constexpr auto nested_strides(const S& shape, index_sequence<levels...>) {
    return tupled(tupled(block_size<levels>(shape)...),
                  tupled(times(block_size<levels>(shape), part<0, levels>(shape))...));
}

/// A level that has one axis left is replaced by that axis.
template <typename T>
ASCSIM_FN constexpr auto unwrapped(const T& level) {
    if constexpr (kRank<T> == 1) {
        return get<0>(level);
    } else {
        return level;
    }
}

/// `values`, a shape or its strides, without the axes that `Marks` has _1 for. Constant extents other than 1 stay.
template <typename S, typename Marks, size_t first = 0, typename T>
ASCSIM_FN constexpr auto squeezed(const T& values) {
    if constexpr (first == kRank<S>) {
        return tuple<>{};
    } else {
        using Extent = decltype(part<first>(S{}));
        using Mark = decltype(part<first>(Marks{}));
        const auto rest = squeezed<S, Marks, first + 1>(values);
        if constexpr (kNested<Mark>) {
            return joined(tupled(unwrapped(squeezed<Extent, Mark>(get<first>(values)))), rest);
        } else if constexpr (std::is_same_v<Mark, Int<1>> && (!kConstant<Extent> || std::is_same_v<Extent, Int<1>>)) {
            return rest;
        } else {
            return joined(tupled(get<first>(values)), rest);
        }
    }
}

}  // namespace ascsim_te
