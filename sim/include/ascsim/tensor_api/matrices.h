// What a copy or a product needs to know of a tensor: a batch of matrices, as lines and the pitches between them.
#pragma once

#include "ascsim/c_api/cube.h"
#include "ascsim/tensor_api/tensors.h"

namespace ascsim_te {

using AscendC::TPosition;
using ascsim_api::kBits;

/// `count` pieces of `width` elements each, which start `pitch` elements apart.
struct Axis {
    int64_t width, count, pitch;

    ASCSIM_FN int64_t extent() const { return width * count; }
};

template <typename S, typename D>
ASCSIM_FN Axis axis_of(const S& shape, const D& stride) {
    if constexpr (kNested<S>) {
        return {axis_of(get<0>(shape), 0).count, axis_of(get<1>(shape), 0).count, axis_of(0, get<1>(stride)).pitch};
    } else {
        return {1, static_cast<int64_t>(shape), static_cast<int64_t>(stride)};
    }
}

template <TPosition position>
using LocationAt =
    decltype(part < position == TPosition::GM ? 0
             : position == TPosition::VECCALC ? 1
             : position == TPosition::A1      ? 2
             : position == TPosition::A2      ? 3
             : position == TPosition::B2      ? 4
             : position == TPosition::CO1     ? 5
             : position == TPosition::C2
                 ? 6
                 : 7 > (tuple<Te::Location::GM, Te::Location::UB, Te::Location::L1, Te::Location::L0A,
                              Te::Location::L0B, Te::Location::L0C, Te::Location::BIAS, Te::Location::FIXBUF>{}));

/// The element at `index`, as a tensor of the basic API in the memory that a call means.
template <TPosition position, typename As, typename Place, typename Pointer>
ASCSIM_FN auto basic_tensor(const Te::HardwareMemPtr<Place, Pointer>& pointer, int64_t index = 0) {
    static_assert(AscendC::SupportType<Place, Te::Location::Unnamed, LocationAt<position>>(),
                  "a tensor is not in the memory that this copy or product takes");
    auto tensor = ascsim_api::tensor_at<position, As>((pointer + index).Get());
    if constexpr (position == TPosition::GM) {
        if (pointer.cache == Te::CacheMode::CACHE_MODE_DISABLE)
            tensor.SetL2CacheHint(AscendC::CacheMode::CACHE_MODE_DISABLE);
    }
    return tensor;
}

/// An image is a matrix with a row for each pixel and a column for each channel.
template <typename Tensor>
struct Matrices {
    using Element = typename Tensor::valueType;
    using Kind = Te::GetLayoutPattern<typename Tensor::layoutType>;
    static_assert(!std::is_same_v<Kind, ignore_t>,
                  "the pattern of this layout is not known: use MakeFrameLayout or MakePatternLayout");
    static constexpr Packing kPacking = Kind::kPacking;
    static constexpr bool kTurned = Kind::kTurned, kImage = Kind::kForm == Form::Image;
    /// The elements in a block of 32 bytes.
    static constexpr int64_t kBlock = 256 / kBits<Element>;

    ASCSIM_FN explicit Matrices(const Tensor& tensor) : start(tensor.Data()) {
        const auto shape = tensor.Shape();
        const auto stride = tensor.Stride();
        if constexpr (kImage) {
            read_image(shape, stride);
        } else if constexpr (kBatched<decltype(tensor.Shape())>) {
            batch = axis_of(get<0>(shape), get<0>(stride));
            read_matrix(get<1>(shape), get<1>(stride));
        } else {
            read_matrix(shape, stride);
        }
    }

    ASCSIM_FN int64_t rows() const { return (kTurned ? along : across).extent(); }
    ASCSIM_FN int64_t columns() const { return (kTurned ? across : along).extent(); }
    ASCSIM_FN static int64_t bytes(int64_t elements) { return elements * kBits<Element> / 8; }

    /// Whether an image is a window that leaves out some pixels of each row.
    ASCSIM_FN bool has_gaps() const {
        const Axis& pixels = kTurned ? along : across;
        return height.count > 1 && height.pitch != pixels.count / height.count * pixels.pitch;
    }
    /// Makes each row of an image's pixels a matrix of its own.
    ASCSIM_FN void split_rows() {
        batch = height;
        (kTurned ? along : across).count /= height.count;
    }

    template <TPosition position, typename As = Element>
    ASCSIM_FN auto at(int64_t matrix, int64_t index = 0) const {
        return basic_tensor<position, As>(start, matrix * batch.pitch + index);
    }

    typename Tensor::iterator start;
    Axis batch{1, 1, 0}, height{1, 1, 0};
    /// From line to line, and within a line.
    Axis across{}, along{};

private:
    template <typename S, typename D>
    ASCSIM_FN void read_matrix(const S& shape, const D& stride) {
        across = axis_of(get<kTurned>(shape), get<kTurned>(stride));
        along = axis_of(get<!kTurned>(shape), get<!kTurned>(stride));
    }

    template <typename S, typename D>
    ASCSIM_FN void read_image(const S& shape, const D& stride) {
        constexpr bool kLast = std::is_same_v<Kind, Te::NHWCLayoutPtn>;
        constexpr size_t kHeight = kLast ? 1 : 2, kChannels = kLast ? 3 : 1;
        if (get<0>(shape) != 1) ascsim_api::unsupported("Te::Copy of several images at once");
        height = axis_of(get<kHeight>(shape), get<kHeight>(stride));
        Axis pixels = axis_of(get<kHeight + 1>(shape), get<kHeight + 1>(stride));
        Axis channels = axis_of(get<kChannels>(shape), get<kChannels>(stride));
        pixels.count *= height.count;
        if constexpr (kPacking == Packing::Strips) channels.width = get<4>(shape);
        across = kTurned ? channels : pixels;
        along = kTurned ? pixels : channels;
    }
};

}  // namespace ascsim_te
