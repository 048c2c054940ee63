// A layout maps coordinates to indices, by a shape and its strides. This file has the calls that make and query one.
#pragma once

#include "ascsim/tensor_api/tuples.h"

namespace AscendC::Te {

/// `Info` is a tuple of a pattern and its trait, if the layout was made with those.
template <typename T, typename U, typename Info = Std::ignore_t>
struct Layout {
    static_assert(ascsim_te::kRank<T> == ascsim_te::kRank<U> && ascsim_te::kLeaves<T> == ascsim_te::kLeaves<U>,
                  "the shape and the stride of a layout must have the same structure");
    /// As in the vendor's headers, it counts the leaves of the shape.
    static constexpr size_t depth = ascsim_te::kLeaves<T>;
    static constexpr size_t rank = ascsim_te::kRank<T>;

    ASCSIM_FN constexpr Layout(const T& shape = {}, const U& stride = {}) : shape_(shape), stride_(stride) {}

    ASCSIM_FN constexpr const Layout& layout() const { return *this; }
    template <size_t... path>
    ASCSIM_FN constexpr auto Shape() const {
        return ascsim_te::part<path...>(shape_);
    }
    template <size_t... path>
    ASCSIM_FN constexpr auto Stride() const {
        return ascsim_te::part<path...>(stride_);
    }
    /// Index 0 is the shape, and 1 the stride.
    template <size_t... path>
    ASCSIM_FN constexpr auto Get() const {
        return ascsim_te::part<path...>(Std::make_tuple(shape_, stride_));
    }
    template <size_t... path>
    ASCSIM_FN constexpr size_t Rank() const {
        return ascsim_te::kRank<decltype(Shape<path...>())>;
    }
    template <size_t... path>
    ASCSIM_FN constexpr auto Size() const {
        return ascsim_te::product(Shape<path...>());
    }
    template <size_t... axes>
    ASCSIM_FN constexpr int64_t Capacity() const {
        return ascsim_te::reach(ascsim_te::axes_of<axes...>(shape_), ascsim_te::axes_of<axes...>(stride_)).capacity;
    }
    template <typename C>
    ASCSIM_FN constexpr int64_t operator()(const C& coord) const {
        return ascsim_te::index_of(coord, shape_, stride_);
    }

private:
    T shape_;
    U stride_;
};

template <typename T>
constexpr bool IsLayoutV = false;
template <typename T, typename U, typename Info>
constexpr bool IsLayoutV<Layout<T, U, Info>> = true;
template <typename T>
constexpr bool IsLayoutV<const T> = IsLayoutV<T>;

template <typename T, typename U>
ASCSIM_FN constexpr Layout<T, U> MakeLayout(const T& shape, const U& stride) {
    static_assert(Std::is_tuple_v<T> && Std::is_tuple_v<U>, "MakeLayout takes tuples");
    return {shape, stride};
}

template <typename T>
ASCSIM_FN constexpr auto MakeLayout(const T& shape) {
    using First = decltype(ascsim_te::part<0>(shape));
    if constexpr (Std::is_tuple_v<First>) {
        return MakeLayout(shape, ascsim_te::nested_strides(shape, ascsim_te::Indices<First>{}));
    } else {
        return MakeLayout(shape, ascsim_te::dense_strides(shape, ascsim_te::Indices<T>{}));
    }
}

template <typename Pattern, typename Trait, typename T, typename U>
ASCSIM_FN constexpr Layout<T, U, Std::tuple<Pattern, Trait>> MakePatternLayout(const T& shape, const U& stride) {
    return {shape, stride};
}

template <size_t... path, typename... Ts>
ASCSIM_FN constexpr auto Get(const Std::tuple<Ts...>& values) {
    return ascsim_te::part<path...>(values);
}

template <typename C, typename T, typename U>
ASCSIM_FN constexpr int64_t Crd2Idx(const C& coord, const T& shape, const U& stride) {
    return ascsim_te::index_of(coord, shape, stride);
}
template <typename C, typename T, typename U, typename Info>
ASCSIM_FN constexpr int64_t Crd2Idx(const C& coord, const Layout<T, U, Info>& layout) {
    return layout(coord);
}

#define ASCSIM_QUERY(Name, ...)                                       \
    template <size_t... i, typename T, typename U, typename Info>     \
    ASCSIM_FN constexpr auto Name(const Layout<T, U, Info>& layout) { \
        using namespace ascsim_te;                                    \
        return __VA_ARGS__;                                           \
    }
ASCSIM_QUERY(GetShape, axes_of<i...>(layout.Shape()))
ASCSIM_QUERY(GetStride, axes_of<i...>(layout.Stride()))
ASCSIM_QUERY(Get, MakeLayout(as_tuple(part<i...>(layout.Shape())), as_tuple(part<i...>(layout.Stride()))))
ASCSIM_QUERY(Select, MakeLayout(as_tuple(GetShape<i...>(layout)), as_tuple(GetStride<i...>(layout))))
ASCSIM_QUERY(Rank, layout.template Rank<i...>())
ASCSIM_QUERY(Size, layout.template Size<i...>())
ASCSIM_QUERY(Capacity, layout.template Capacity<i...>())
ASCSIM_QUERY(Coshape, reach(GetShape<i...>(layout), GetStride<i...>(layout)).last + 1)
ASCSIM_QUERY(Cosize, Coshape<i...>(layout))
#undef ASCSIM_QUERY

}  // namespace AscendC::Te
