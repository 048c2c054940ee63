// Layout and TensorTrait: a tensor's shape and strides as part of its type.
#pragma once

#include "ascsim/core/std.h"

namespace ascsim_api {

/// The number of elements in a shape, whose dimensions may be shapes themselves.
template <typename Shape>
constexpr auto elements_in(const Shape& shape) {
    if constexpr (std::is_same_v<Shape, AscendC::Std::tuple<>>) {
        return 1;
    } else if constexpr (AscendC::Std::is_tuple_v<Shape>) {
        return elements_in(shape.first) * elements_in(shape.rest);
    } else {
        return shape + 0;
    }
}

/// A part of a nested shape, with an index for each level.
template <typename Whole>
constexpr const Whole& part_at(const Whole& whole) {
    return whole;
}
template <size_t index, size_t... inner, typename Whole>
constexpr const auto& part_at(const Whole& whole) {
    return part_at<inner...>(AscendC::Std::get<index>(whole));
}

/// A single number for a nested dimension counts through it, its first part fastest.
template <typename Coord, typename Shape, typename Stride>
constexpr auto index_at(const Coord& coord, const Shape& shape, const Stride& stride) {
    if constexpr (std::is_same_v<Shape, AscendC::Std::tuple<>>) {
        return 0;
    } else if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
        return coord * stride;
    } else if constexpr (AscendC::Std::is_tuple_v<Coord>) {
        return index_at(coord.first, shape.first, stride.first) + index_at(coord.rest, shape.rest, stride.rest);
    } else if constexpr (AscendC::Std::tuple_size_v<Shape> == 1) {
        return index_at(coord, shape.first, stride.first);
    } else {
        const auto inner = elements_in(shape.first);
        return index_at(coord % inner, shape.first, stride.first) + index_at(coord / inner, shape.rest, stride.rest);
    }
}

}  // namespace ascsim_api

namespace AscendC {

template <typename... Ts>
using Shape = Std::tuple<Ts...>;
template <typename... Ts>
using Stride = Std::tuple<Ts...>;
template <typename... Ts>
using Coord = Std::tuple<Ts...>;

template <typename... Ts>
constexpr Shape<Ts...> MakeShape(const Ts&... sizes) {
    return {sizes...};
}
template <typename... Ts>
constexpr Stride<Ts...> MakeStride(const Ts&... strides) {
    return {strides...};
}
template <typename... Ts>
constexpr Coord<Ts...> MakeCoord(const Ts&... positions) {
    return {positions...};
}

template <typename ShapeType, typename StrideType>
struct Layout : Std::tuple<ShapeType, StrideType> {
    constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
        : Std::tuple<ShapeType, StrideType>(shape, stride) {}

    constexpr const Layout& layout() const { return *this; }
    template <size_t... path>
    constexpr const auto& GetShape() const {
        return ascsim_api::part_at<path...>(this->first);
    }
    template <size_t... path>
    constexpr const auto& GetStride() const {
        return ascsim_api::part_at<path...>(this->rest.first);
    }
    constexpr auto GetSize() const { return ascsim_api::elements_in(GetShape()); }
    template <typename CoordType>
    constexpr auto operator()(const CoordType& coord) const {
        return ascsim_api::index_at(coord, GetShape(), GetStride());
    }
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
    return {shape, stride};
}

template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
    return ascsim_api::index_at(coord, shape, stride);
}
template <typename CoordType, typename ShapeType, typename StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
    return layout(coord);
}

template <typename T, TPosition pos = TPosition::GM, typename LayoutType = Layout<Shape<>, Stride<>>>
struct TensorTrait {
    using LiteType = T;
    using LiteLayoutType = LayoutType;
    static constexpr TPosition tPos = pos;

    constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}
    constexpr LayoutType& GetLayout() { return layout_; }
    constexpr const LayoutType& GetLayout() const { return layout_; }
    constexpr const auto& GetShape() const { return layout_.GetShape(); }
    constexpr const auto& GetStride() const { return layout_.GetStride(); }
    constexpr void SetLayout(const LayoutType& layout) { layout_ = layout; }

private:
    LayoutType layout_;
};

template <typename T, TPosition pos, typename LayoutType>
constexpr TensorTrait<T, pos, LayoutType> MakeTensorTrait(const LayoutType& layout) {
    return {layout};
}

template <typename T>
struct is_layout : std::false_type {};
template <typename ShapeType, typename StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};
template <typename T>
constexpr bool is_layout_v = is_layout<T>::value;

template <typename T>
struct is_tensorTrait : std::false_type {};
template <typename T, TPosition pos, typename LayoutType>
struct is_tensorTrait<TensorTrait<T, pos, LayoutType>> : std::true_type {};
template <typename T>
constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

}  // namespace AscendC
