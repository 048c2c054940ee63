// The named layouts: how each one orders a matrix or an image, and how to recognise it.
#pragma once

#include "ascsim/tensor_api/layout.h"

namespace ascsim_te {

/// A line is a row, or in a turned layout a column.
enum class Packing : uint8_t {
    /// One line after the other.
    Lines,
    /// Strips of C0 elements cut across all lines, and follow each other.
    Strips,
    /// Groups of 16 lines follow each other, and each is in strips.
    Groups,
    Unknown
};

enum class Form : uint8_t {
    /// The shape is (rows, columns).
    Flat,
    /// The shape is ((rows of a fractal, fractals), (columns of a fractal, fractals)).
    Nested,
    /// As Nested, but the lines are not padded to a multiple of 16.
    Unpadded,
    Image
};

/// `width` is C0 if the kernel names none.
template <Packing packing, bool turned, Form form, size_t width>
struct Pattern {
    static constexpr Packing kPacking = packing;
    static constexpr bool kTurned = turned;
    static constexpr Form kForm = form;
    static constexpr size_t kWidth = width;
};

}  // namespace ascsim_te

namespace AscendC::Te {

#define ASCSIM_PATTERN(Name, packing, turned, form, width) \
    struct Name##LayoutPtn : ascsim_te::Pattern<ascsim_te::Packing::packing, turned, ascsim_te::Form::form, width> {};
ASCSIM_PATTERN(ND, Lines, false, Flat, 1)
ASCSIM_PATTERN(DN, Lines, true, Flat, 1)
ASCSIM_PATTERN(NDExt, Lines, false, Nested, 1)
ASCSIM_PATTERN(DNExt, Lines, true, Nested, 1)
ASCSIM_PATTERN(NZ, Strips, false, Nested, 16)
ASCSIM_PATTERN(ZN, Strips, true, Nested, 16)
ASCSIM_PATTERN(ZZ, Groups, false, Nested, 16)
ASCSIM_PATTERN(NN, Groups, true, Nested, 2)
ASCSIM_PATTERN(ScaleAND, Lines, false, Nested, 2)
ASCSIM_PATTERN(ScaleBDN, Lines, true, Nested, 2)
ASCSIM_PATTERN(ScaleADN, Strips, false, Unpadded, 2)
ASCSIM_PATTERN(ScaleBND, Strips, true, Unpadded, 2)
ASCSIM_PATTERN(NHWC, Lines, false, Image, 1)
ASCSIM_PATTERN(NCHW, Lines, true, Image, 1)
ASCSIM_PATTERN(NC1HWC0, Strips, false, Image, 1)
#undef ASCSIM_PATTERN

constexpr size_t FRACTAL_FIXED = 16, MX_SCALE_K0 = 2;
template <typename T = uint8_t>
constexpr size_t C0_SIZE = ascsim_api::kBits<T> == 4 ? 64 : 32;
template <typename T>
constexpr size_t C0_ELEMENT = C0_SIZE<T> / sizeof(T);

template <typename T, typename C0>
struct LayoutTrait {
    static constexpr C0 C0_ELEMENT{};
};
template <typename T = uint16_t, typename C0 = Int<C0_ELEMENT<T>>>
struct LayoutTraitDefault : LayoutTrait<T, C0> {};

}  // namespace AscendC::Te

namespace ascsim_te {

namespace Te = AscendC::Te;
using AscendC::Std::ignore_t;

template <typename T, typename = void>
constexpr bool kIsTrait = false;
template <typename T>
constexpr bool kIsTrait<T, std::void_t<decltype(T::C0_ELEMENT)>> = true;

/// `Given` is nothing, a constant, a trait or the type of the elements.
template <typename Kind, typename Given>
constexpr auto trait_for() {
    if constexpr (std::is_same_v<Given, ignore_t>) {
        return Te::LayoutTrait<ignore_t, Int<Kind::kWidth>>{};
    } else if constexpr (kConstant<Given>) {
        return Te::LayoutTrait<ignore_t, Given>{};
    } else if constexpr (kIsTrait<Given>) {
        return Given{};
    } else {
        return Te::LayoutTraitDefault<Given>{};
    }
}

/// The shape and the stride of a matrix, each with the axis across the lines first.
template <typename Kind, size_t width, typename L, typename N>
ASCSIM_FN constexpr auto packed(L lines, N length) {
    constexpr Int<0> none;
    constexpr Int<1> one;
    constexpr Int<16> group;
    constexpr Int<width> c0;
    const auto groups = steps_over(lines, group);
    const auto strips = steps_over(length, c0);
    if constexpr (Kind::kForm == Form::Flat) {
        return tupled(tupled(lines, length), tupled(length, one));
    } else if constexpr (Kind::kPacking == Packing::Lines) {
        return tupled(tupled(tupled(one, lines), tupled(one, length)), tupled(tupled(none, length), tupled(none, one)));
    } else if constexpr (Kind::kForm == Form::Unpadded) {
        return tupled(tupled(tupled(one, lines), tupled(c0, over(length, c0))),
                      tupled(tupled(none, c0), tupled(one, times(c0, lines))));
    } else {
        constexpr auto fractal = times(c0, group);
        const auto shape = tupled(tupled(group, groups), tupled(c0, strips));
        if constexpr (Kind::kPacking == Packing::Strips) {
            return tupled(shape, tupled(tupled(c0, fractal), tupled(one, times(fractal, groups))));
        } else {
            return tupled(shape, tupled(tupled(c0, times(fractal, strips)), tupled(one, fractal)));
        }
    }
}

template <typename Kind, typename Trait, typename R, typename C>
ASCSIM_FN constexpr auto matrix_layout(R rows, C columns) {
    constexpr size_t kWidth = Trait::C0_ELEMENT;
    static_assert(Kind::kWidth != 2 || kWidth == 2 || std::is_same_v<Kind, Te::ScaleBDNLayoutPtn>,
                  "a layout of MX scales has a C0 of 2");
    if constexpr (Kind::kTurned) {
        const auto both = packed<Kind, kWidth>(columns, rows);
        return Te::MakePatternLayout<Kind, Trait>(axes_of<1, 0>(get<0>(both)), axes_of<1, 0>(get<1>(both)));
    } else {
        const auto both = packed<Kind, kWidth>(rows, columns);
        return Te::MakePatternLayout<Kind, Trait>(get<0>(both), get<1>(both));
    }
}

template <typename Kind, typename Trait, typename B, typename R, typename C>
ASCSIM_FN constexpr auto matrix_layout(B batch, R rows, C columns) {
    const auto one = matrix_layout<Kind, Trait>(rows, columns);
    return Te::MakePatternLayout<Kind, Trait>(tupled(batch, one.Shape()), tupled(one.Capacity(), one.Stride()));
}

/// A batch has the shape (count, matrix).
template <typename S>
constexpr bool kBatched = false;
template <typename B, typename R, typename C>
constexpr bool kBatched<tuple<B, tuple<R, C>>> = !kNested<B>;

template <typename T, size_t value>
constexpr bool kIs = std::is_same_v<T, Int<value>>;

/// The pattern that the constants in a shape and its stride imply.
template <typename S, typename D>
constexpr auto implied_pattern(const S& shape, const D& stride) {
    if constexpr (kBatched<S>) {
        return implied_pattern(get<1>(shape), get<1>(stride));
    } else if constexpr (kRank<S> == 2 && kLeaves<S> == 2) {
        using Turned = std::conditional_t<kIs<decltype(part<0>(stride)), 1>, Te::DNLayoutPtn, ignore_t>;
        return std::conditional_t<kIs<decltype(part<1>(stride)), 1>, Te::NDLayoutPtn, Turned>{};
    } else if constexpr (kRank<S> == 2 && kLeaves<S> == 4 && kRank<decltype(part<0>(shape))> == 2) {
        using Rows = decltype(part<0, 0>(shape));
        using Columns = decltype(part<1, 0>(shape));
        using Down = decltype(part<0, 1>(stride));
        using Right = decltype(part<1, 1>(stride));
        using Fractal = decltype(times(Rows{}, Columns{}));
        constexpr bool kRowMajor = kIs<decltype(part<1, 0>(stride)), 1>, kTurned = kIs<decltype(part<0, 0>(stride)), 1>;
        constexpr bool kFixed = kConstant<Fractal>;
        constexpr bool kDown = kFixed && std::is_same_v<Down, Fractal>,
                       kRight = kFixed && std::is_same_v<Right, Fractal>;
        if constexpr (kIs<Fractal, 1> && kRight)
            return Te::NDExtLayoutPtn{};
        else if constexpr (kIs<Fractal, 1> && kDown)
            return Te::DNExtLayoutPtn{};
        else if constexpr (kIs<Fractal, 2> && kRowMajor && kDown)
            return Te::ScaleADNLayoutPtn{};
        else if constexpr (kIs<Fractal, 2> && kTurned && kRight)
            return Te::ScaleBNDLayoutPtn{};
        else if constexpr (kIs<Rows, 16> && kRowMajor && kDown)
            return Te::NZLayoutPtn{};
        else if constexpr (kIs<Rows, 16> && kRowMajor && kRight)
            return Te::ZZLayoutPtn{};
        else if constexpr (kIs<Columns, 16> && kTurned && kRight)
            return Te::ZNLayoutPtn{};
        else if constexpr (kIs<Columns, 16> && kTurned && kDown)
            return Te::NNLayoutPtn{};
        else
            return ignore_t{};
    } else {
        return ignore_t{};
    }
}

template <typename L>
struct InfoOf;
template <typename S, typename D, typename Info>
struct InfoOf<Te::Layout<S, D, Info>> {
    using Kind = decltype(implied_pattern(S{}, D{}));
    using Trait = ignore_t;
};
template <typename S, typename D, typename Named, typename Given>
struct InfoOf<Te::Layout<S, D, tuple<Named, Given>>> {
    using Kind = Named;
    using Trait = Given;
};

/// A layout of the same pattern.
template <typename L, typename S, typename D>
ASCSIM_FN constexpr auto reshaped(const L& /*layout*/, const S& shape, const D& stride) {
    return Te::MakePatternLayout<typename InfoOf<L>::Kind, typename InfoOf<L>::Trait>(shape, stride);
}

template <size_t... axes, size_t... all>
constexpr auto marks_for(index_sequence<all...>) {
    constexpr uint64_t kChosen = (... | (1ULL << axes));
    return tuple<std::conditional_t<(kChosen >> all & 1) != 0, Int<1>, ignore_t>...>{};
}

}  // namespace ascsim_te

namespace AscendC::Te {

template <typename L>
using GetLayoutPattern = typename ascsim_te::InfoOf<Std::remove_cvref_t<L>>::Kind;
template <typename L>
using GetLayoutTrait = typename ascsim_te::InfoOf<Std::remove_cvref_t<L>>::Trait;

template <typename Kind, typename Given = Std::ignore_t, typename... Extents>
ASCSIM_FN constexpr auto MakeFrameLayout(const Extents&... extents) {
    using Trait = decltype(ascsim_te::trait_for<Kind, Given>());
    if constexpr (Kind::kForm == ascsim_te::Form::Image) {
        static_assert(sizeof...(extents) == (Kind::kPacking == ascsim_te::Packing::Strips ? 5 : 4),
                      "an image has an extent for each letter of its layout's name");
        const auto dense = MakeLayout(MakeShape(extents...));
        return MakePatternLayout<Kind, Trait>(dense.Shape(), dense.Stride());
    } else {
        return ascsim_te::matrix_layout<Kind, Trait>(extents...);
    }
}
template <typename Kind, size_t width, typename... Extents>
ASCSIM_FN constexpr auto MakeFrameLayout(const Extents&... extents) {
    return MakeFrameLayout<Kind, Int<width>>(extents...);
}

template <typename Kind, typename Given = LayoutTraitDefault<>>
struct FrameLayoutFormat {
    template <typename... Extents>
    ASCSIM_FN constexpr auto operator()(const Extents&... extents) const {
        return MakeFrameLayout<Kind, Given>(extents...);
    }
};

template <typename Marks, typename T, typename U, typename Info>
ASCSIM_FN constexpr auto Squeeze(const Layout<T, U, Info>& layout, const Marks& /*pattern*/) {
    using namespace ascsim_te;
    return reshaped(layout, as_tuple(unwrapped(squeezed<T, Marks>(layout.Shape()))),
                    as_tuple(unwrapped(squeezed<T, Marks>(layout.Stride()))));
}
template <size_t... axes, typename T, typename U, typename Info>
ASCSIM_FN constexpr auto Squeeze(const Layout<T, U, Info>& layout) {
    return Squeeze(layout, ascsim_te::marks_for<axes...>(ascsim_te::Indices<T>{}));
}

}  // namespace AscendC::Te
