// The tensors of the tensor API: a batch of matrices in one of the named layouts, or a window of one.
#pragma once

#include "ascsim/c_api/cube.h"

namespace ascsim_api {

enum class Packing : uint8_t { Lines, Strips, ScalePairs };
enum class Axes : uint8_t { Matrix, ChannelsFirst, ChannelsLast, ChannelsSplit };

/// A line is a row, or if the layout is `turned` a column. Strips and pairs cut across the lines.
template <Packing packing, bool turned, Axes axes = Axes::Matrix>
struct Pattern {
    static constexpr Packing kPacking = packing;
    static constexpr bool kTurned = turned;
    static constexpr Axes kAxes = axes;
};

struct Triple {
    int64_t batch, row, column;
};

struct Pair {
    int64_t row, column;
};
struct BatchOfPairs {
    int64_t batch;
    Pair matrix;
};

/// An image is a matrix with a row for each pixel and a column for each channel.
template <typename Kind>
struct Frame {
    Triple whole;
    int64_t height = 1;
};

template <typename T>
struct MemoryPointer {
    T* address;
};

constexpr int64_t steps_over(int64_t count, int64_t step) { return (count + step - 1) / step; }

template <typename T, typename Kind>
struct Window {
    using Element = T;
    using Layout = Kind;
    static constexpr int64_t kStripWidth = 256 / kBits<T>;

    ASCSIM_FN Window Slice(Pair from, Pair size) const { return Slice({0, from}, {shape.batch, size}); }
    /// It ends where this window does.
    ASCSIM_FN Window Slice(BatchOfPairs from, BatchOfPairs size) const {
        const auto within = [](int64_t wanted, int64_t left) { return wanted < left ? wanted : left; };
        return {address,
                frame,
                {start.batch + from.batch, start.row + from.matrix.row, start.column + from.matrix.column},
                {within(size.batch, shape.batch - from.batch), within(size.matrix.row, shape.row - from.matrix.row),
                 within(size.matrix.column, shape.column - from.matrix.column)}};
    }

    ASCSIM_FN int64_t lines() const { return across(shape); }
    ASCSIM_FN int64_t length() const { return along(shape); }
    /// In elements, from a line to the next.
    ASCSIM_FN int64_t line_pitch() const { return along(frame.whole); }
    /// In lines, from a strip to the next.
    ASCSIM_FN int64_t strip_pitch() const {
        const int64_t all = across(frame.whole);
        return Kind::kAxes == Axes::Matrix ? steps_over(all, 16) * 16 : all;
    }

    /// One matrix of the batch, from the window's corner on, in the memory that a call means.
    template <AscendC::TPosition position, typename As = T>
    ASCSIM_FN auto at(int64_t matrix = 0) const {
        const int64_t width = position == AscendC::TPosition::CO1 ? 16 : kStripWidth;
        const int64_t batch = start.batch + matrix, line = across(start), place = along(start);
        int64_t elements = (batch * across(frame.whole) + line) * line_pitch() + place;
        if constexpr (Kind::kPacking == Packing::Strips)
            elements = ((batch * steps_over(line_pitch(), width) + place / width) * strip_pitch() + line) * width;
        if constexpr (Kind::kPacking == Packing::ScalePairs)
            elements = (batch * strip_pitch() + line) * line_pitch() + place * 16;
        const auto word = reinterpret_cast<uint64_t>(address) + elements * kBits<T> / 8;
        return tensor_at<position, As>(reinterpret_cast<const void*>(word));
    }

    static constexpr int64_t across(const Triple& triple) { return Kind::kTurned ? triple.column : triple.row; }
    static constexpr int64_t along(const Triple& triple) { return Kind::kTurned ? triple.row : triple.column; }

    T* address;
    Frame<Kind> frame;
    Triple start, shape;
};

}  // namespace ascsim_api

namespace AscendC::Te {

#define ASCSIM_PATTERN(Name, packing, turned, axes) \
    struct Name##LayoutPtn : ascsim_api::Pattern<ascsim_api::Packing::packing, turned, ascsim_api::Axes::axes> {};
ASCSIM_PATTERN(ND, Lines, false, Matrix)
ASCSIM_PATTERN(NDExt, Lines, false, Matrix)
ASCSIM_PATTERN(DN, Lines, true, Matrix)
ASCSIM_PATTERN(DNExt, Lines, true, Matrix)
ASCSIM_PATTERN(NZ, Strips, false, Matrix)
ASCSIM_PATTERN(ZN, Strips, true, Matrix)
ASCSIM_PATTERN(ScaleAND, Lines, false, Matrix)
ASCSIM_PATTERN(ScaleBDN, Lines, true, Matrix)
ASCSIM_PATTERN(ZZ, ScalePairs, false, Matrix)
ASCSIM_PATTERN(NN, ScalePairs, true, Matrix)
ASCSIM_PATTERN(NCHW, Lines, true, ChannelsFirst)
ASCSIM_PATTERN(NHWC, Lines, false, ChannelsLast)
ASCSIM_PATTERN(NC1HWC0, Strips, false, ChannelsSplit)
#undef ASCSIM_PATTERN

namespace Location {
struct GM;
struct UB;
struct L1;
struct L0A;
struct L0B;
struct L0C;
struct BIAS;
struct L0ScaleA;
struct L0ScaleB;
}  // namespace Location

/// The call that takes a tensor says which memory it is in, so a pointer need not.
template <typename Place = void, typename T>
ASCSIM_FN ascsim_api::MemoryPointer<T> MakeMemPtr(T* address) {
    return {address};
}
template <typename Place, typename T>
ASCSIM_FN ascsim_api::MemoryPointer<T> MakeMemPtr(uint64_t offset) {
    return {reinterpret_cast<T*>(offset)};
}

ASCSIM_FN ascsim_api::Pair MakeCoord(int64_t row, int64_t column) { return {row, column}; }
ASCSIM_FN ascsim_api::BatchOfPairs MakeCoord(int64_t batch, ascsim_api::Pair matrix) { return {batch, matrix}; }
ASCSIM_FN ascsim_api::Pair MakeShape(int64_t rows, int64_t columns) { return {rows, columns}; }
ASCSIM_FN ascsim_api::BatchOfPairs MakeShape(int64_t batch, ascsim_api::Pair matrix) { return {batch, matrix}; }

/// The width of a strip is that of the tensor's elements, whichever type or number is given here.
template <typename Kind, typename Element = void, typename... Extents>
ASCSIM_FN ascsim_api::Frame<Kind> MakeFrameLayout(Extents... extents) {
    using ascsim_api::Axes;
    const int64_t e[] = {static_cast<int64_t>(extents)...};
    if constexpr (Kind::kAxes == Axes::ChannelsFirst) {
        return {{e[0], e[2] * e[3], e[1]}, e[2]};
    } else if constexpr (Kind::kAxes == Axes::ChannelsLast) {
        return {{e[0], e[1] * e[2], e[3]}, e[1]};
    } else if constexpr (Kind::kAxes == Axes::ChannelsSplit) {
        return {{e[0], e[2] * e[3], e[1] * e[4]}, e[2]};
    } else if constexpr (sizeof...(extents) == 3) {
        return {{e[0], e[1], e[2]}};
    } else {
        return {{1, e[0], e[1]}};
    }
}
template <typename Kind, size_t width, typename... Extents>
ASCSIM_FN ascsim_api::Frame<Kind> MakeFrameLayout(Extents... extents) {
    return MakeFrameLayout<Kind>(extents...);
}

template <typename T, typename Kind>
ASCSIM_FN ascsim_api::Window<T, Kind> MakeTensor(ascsim_api::MemoryPointer<T> pointer, ascsim_api::Frame<Kind> frame) {
    return {pointer.address, frame, {0, 0, 0}, frame.whole};
}

}  // namespace AscendC::Te
