// The forms of DataCopy that rearrange data: between ND and NZ, and slices of a tensor.
#pragma once

#include "ascsim/copy/copy.h"

namespace AscendC {

/// Source strides count elements. dstNzC0Stride and dstNzNStride count 32-byte blocks. All are from start to start.
struct Nd2NzParams {
    /// The Ascend 950 has wider fields.
    using Length = std::conditional_t<ascsim_api::kFeatures.left_in_nz, uint32_t, uint16_t>;
    using Stride = std::conditional_t<ascsim_api::kFeatures.left_in_nz, uint64_t, uint16_t>;

    Nd2NzParams() = default;
    constexpr Nd2NzParams(uint16_t matrices, uint16_t rows, Length columns, Stride srcMatrixStride, Stride srcRowStride,
                          uint16_t dstStripStride, uint16_t dstRowStride, Length dstMatrixStride)
        : ndNum(matrices),
          nValue(rows),
          dValue(columns),
          srcNdMatrixStride(srcMatrixStride),
          srcDValue(srcRowStride),
          dstNzC0Stride(dstStripStride),
          dstNzNStride(dstRowStride),
          dstNzMatrixStride(dstMatrixStride) {}

    uint16_t ndNum = 0;
    uint16_t nValue = 0;
    Length dValue = 0;
    Stride srcNdMatrixStride = 0;
    Stride srcDValue = 0;
    uint16_t dstNzC0Stride = 0;
    uint16_t dstNzNStride = 0;
    Length dstNzMatrixStride = 0;
};

/// srcNdMatrixStride counts 256 elements, srcNStride 16, and the destination's strides single ones.
struct Nz2NdParamsFull {
    Nz2NdParamsFull() = default;
    constexpr Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t srcMatrixStride,
                              uint16_t srcStripStride, uint16_t dstRowStride, uint16_t dstMatrixStride)
        : ndNum(matrices),
          nValue(rows),
          dValue(columns),
          srcNdMatrixStride(srcMatrixStride),
          srcNStride(srcStripStride),
          dstDStride(dstRowStride),
          dstNdMatrixStride(dstMatrixStride) {}

    uint16_t ndNum = 1;
    uint16_t nValue = 0;
    uint16_t dValue = 0;
    uint16_t srcNdMatrixStride = 1;
    uint16_t srcNStride = 0;
    uint16_t dstDStride = 0;
    uint16_t dstNdMatrixStride = 1;
};

/// One dimension of a slice, the innermost first: pieces from startIndex to endIndex, `stride` elements apart. A piece
/// is burstLen blocks in the first dimension, and one row in the others.
struct SliceInfo {
    SliceInfo() = default;
    constexpr SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t burst, uint32_t shape = 0)
        : startIndex(start), endIndex(end), stride(gap), burstLen(burst), shapeValue(shape) {}

    uint32_t startIndex = 0;
    uint32_t endIndex = ONE_BLK_SIZE - 1;
    uint32_t stride = 0;
    uint32_t burstLen = ONE_BLK_SIZE;
    uint32_t shapeValue = 0;
};

}  // namespace AscendC

namespace ascsim_api {

/// The matrices that the chip moves. Kernels commonly leave a stride at zero if nothing steps by it.
ASCSIM_FN int64_t nd_matrices(Operand dst, Operand src, int64_t element, const AscendC::Nd2NzParams& params) {
    using namespace ascsim::rules;
    if (!copies_here(dst, src)) return params.ndNum;
    const bool moves = params.ndNum != 0 && params.nValue != 0 && params.dValue != 0;
    const int64_t matrices = kept_in_field(kNdCount, "DataCopy", params.ndNum, moves);
    hold_where_it_matters(kNdToNzRows, "DataCopy", params.nValue, moves);
    if (!moves) return matrices;
    const bool to_ub = dst.tensor->space == Space::Ub;
    if (!hold(kNdToNzIntoUb, "DataCopy", !to_ub) || !hold(kNdToNzTypes, "DataCopy", to_ub || element <= 4) ||
        !hold(kNdToNzFromUb, "DataCopy", to_ub || src.tensor->space != Space::Ub))
        return 0;
    if (params.nValue > 1) {
        if (params.srcDValue <= UINT16_MAX) hold_value(kNdToNzSourceRowStride, "DataCopy", params.srcDValue);
        hold_value(kNdToNzRowStride, "DataCopy", params.dstNzNStride);
    }
    if (params.dValue * element > 32) hold_value(kNdToNzStripStride, "DataCopy", params.dstNzC0Stride);
    return matrices;
}

ASCSIM_FN ascsim::NdToNzParameters nz_shape(int64_t matrices, int64_t element, const AscendC::Nd2NzParams& params) {
    ascsim::NdToNzParameters shape{};
    shape.matrices = matrices;
    shape.rows = params.nValue;
    shape.row_length = params.dValue * element;
    shape.src_matrix_pitch = params.srcNdMatrixStride * element;
    shape.src_row_pitch = params.srcDValue * element;
    shape.dst_strip_pitch = int64_t{params.dstNzC0Stride} * 32;
    shape.dst_row_pitch = int64_t{params.dstNzNStride} * 32;
    shape.dst_matrix_pitch = params.dstNzMatrixStride * element;
    return shape;
}

ASCSIM_FN void copy_nd_to_nz(Operand dst, Operand src, int64_t element, const AscendC::Nd2NzParams& params) {
    // On the chip it is the vector unit that rearranges data for L1.
    if (kUnits.paths_between_cores && src.tensor->space == Space::Ub && dst.tensor->space == Space::L1)
        ascsim_order(Pipe::Vector, Pipe::Mte3);
    issue("DataCopy", with<Opcode::NdToNz>(nz_shape(nd_matrices(dst, src, element, params), element, params)), dst,
          src);
}

ASCSIM_FN void check_nz_to_nd(int64_t element, const AscendC::Nz2NdParamsFull& params) {
    using namespace ascsim::rules;
    // The device loops over the matrices and their strips. It takes the rows of a strip to be whole blocks apart, which
    // is right if they reach into their last block.
    const bool several_rows = params.ndNum != 0 && params.nValue > 1;
    const bool shears = several_rows && (AscendC::BLOCK_CUBE - params.dValue % AscendC::BLOCK_CUBE) * element >= 32;
    hold_where_it_matters(kNdCount, "DataCopy", params.ndNum, false);
    hold_where_it_matters(kNzToNdColumns, "DataCopy", params.dValue, shears || !kFeatures.narrow_last_strip);
    if (element != 2 && element != 4)
        break_where_it_matters(kNzToNdTypes, "DataCopy", several_rows && element == 1, "they have %ld", element * 8);
    if (several_rows && params.dValue != 0) hold_value(kNzToNdRowStride, "DataCopy", params.dstDStride);
}

/// `piece` counts elements in the first dimension, and is one row in the others. False if nothing can be copied.
ASCSIM_FN bool check_slice(const AscendC::SliceInfo& slice, int64_t piece) {
    using namespace ascsim::rules;
    const int64_t extent = int64_t{slice.endIndex} - slice.startIndex + 1;
    if (!hold(kSliceOrder, "DataCopy", extent >= 0, "they are %u and %u", slice.startIndex, slice.endIndex))
        return false;
    hold(kSliceEnd, "DataCopy", slice.shapeValue == 0 || slice.endIndex <= slice.shapeValue, "they are %u and %u",
         slice.endIndex, slice.shapeValue);
    hold(kSliceWholePieces, "DataCopy", (extent + slice.stride) % (piece + slice.stride) == 0,
         "it spans %ld, with pieces of %ld and gaps of %u", extent, piece, slice.stride);
    return true;
}

/// `local` is `to` or `from`, whichever is in UB.
ASCSIM_FN bool check_slices(const AscendC::SliceInfo* to, const AscendC::SliceInfo* from,
                            const AscendC::SliceInfo* local, uint32_t dimensions, int64_t bits) {
    using namespace ascsim::rules;
    hold_value(kSliceDimensions, "DataCopy", dimensions);
    hold_value(kSliceBurst, "DataCopy", from[0].burstLen);
    const int64_t piece = int64_t{from[0].burstLen} * 256 / bits;
    if (int64_t{from[0].endIndex} - from[0].startIndex + 1 >= 2 * piece + from[0].stride)
        hold_value(kSliceLocalStride, "DataCopy", local[0].stride * bits / 8);
    for (uint32_t each = 0; each < dimensions; ++each) {
        if (!check_slice(from[each], each == 0 ? piece : 1)) return false;
        if (each != 0) hold_value(kSliceOuterBurst, "DataCopy", from[each].burstLen);
        hold(kSliceSameBurst, "DataCopy", to[each].burstLen == from[each].burstLen, "they have %u and %u",
             to[each].burstLen, from[each].burstLen);
    }
    return true;
}

/// The bytes from one piece of a slice's row to the next. UB has no finer step than a block.
ASCSIM_FN int64_t slice_pitch(const TensorBase& tensor, int64_t bytes) {
    return tensor.raw.space == Space::Gm ? bytes : bytes / 32 * 32;
}

/// The elements in one row of a dimension. Older kernels give them through the tensor's ShapeInfo.
ASCSIM_FN uint32_t slice_extent(const TensorBase& tensor, const AscendC::SliceInfo* slices, uint32_t dimension) {
    return slices[dimension].shapeValue != 0 ? slices[dimension].shapeValue : tensor.GetShapeInfo().shape[dimension];
}

/// Copies the slices of `dimension` and those inside it, each row with one instruction.
template <typename T, typename Dst, typename Src>
ASCSIM_FN void copy_slices(const Dst& dst, const Src& src, const AscendC::SliceInfo* to, const AscendC::SliceInfo* from,
                           uint32_t dimension, uint64_t dst_offset, uint64_t src_offset) {
    const int64_t piece = dimension == 0 ? from[0].burstLen * 256 / kBits<T> : 1;
    const int64_t dst_step = piece + to[dimension].stride;
    const int64_t src_step = piece + from[dimension].stride;
    const int64_t pieces =
        (int64_t{from[dimension].endIndex} - from[dimension].startIndex + 1 + from[dimension].stride) / src_step;
    if (dimension == 0) {
        const Dst dst_row = dst[dst_offset + to[0].startIndex];
        const Src src_row = src[src_offset + from[0].startIndex];
        const ascsim::CopyParameters copy{pieces, piece * kBits<T> / 8, slice_pitch(src, src_step * kBits<T> / 8),
                                          slice_pitch(dst, dst_step * kBits<T> / 8)};
        return issue("DataCopy", with<Opcode::DataCopy>(copy), operand(dst_row), operand(src_row));
    }
    uint64_t dst_pitch = 1;
    uint64_t src_pitch = 1;
    for (uint32_t inner = 0; inner < dimension; ++inner) {
        dst_pitch *= slice_extent(dst, to, inner);
        src_pitch *= slice_extent(src, from, inner);
    }
    for (int64_t row = 0; row < pieces; ++row) {
        copy_slices<T>(dst, src, to, from, dimension - 1,
                       dst_offset + (to[dimension].startIndex + row * dst_step) * dst_pitch,
                       src_offset + (from[dimension].startIndex + row * src_step) * src_pitch);
    }
}

}  // namespace ascsim_api

namespace AscendC {

// The parameters count pairs of int4b_t.
#define ASCSIM_ND_TO_NZ(Src)                                                                                          \
    template <typename T>                                                                                             \
    ASCSIM_FN void DataCopy(const LocalTensor<T>& dst, const Src<T>& src, const Nd2NzParams& intriParams) {           \
        ascsim_api::copy_nd_to_nz(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>), intriParams); \
    }
ASCSIM_ND_TO_NZ(GlobalTensor)
ASCSIM_ND_TO_NZ(LocalTensor)
#undef ASCSIM_ND_TO_NZ

/// The chip has no such instruction: it is one strided copy for each strip of 16 columns.
template <typename T>
ASCSIM_FN void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& intriParams) {
    constexpr int64_t kElement = sizeof(PrimT<T>);
    const int64_t rest = intriParams.dValue % BLOCK_CUBE;
    if (g_coreType != AIC) ascsim_api::check_nz_to_nd(kElement, intriParams);
    for (uint32_t matrix = 0; matrix < intriParams.ndNum; ++matrix) {
        for (uint32_t column = 0; column < intriParams.dValue; column += BLOCK_CUBE) {
            const GlobalTensor<T> to = dst[matrix * intriParams.dstNdMatrixStride + column];
            const LocalTensor<T> from =
                src[matrix * intriParams.srcNdMatrixStride * 256 + column * intriParams.srcNStride];
            const bool whole = column + BLOCK_CUBE <= intriParams.dValue;
            const int64_t length = (whole ? BLOCK_CUBE : rest) * kElement;
            ascsim::CopyParameters copy{intriParams.nValue, length};
            copy.src_pitch = whole ? length : (length + 31) / 32 * 32;
            copy.dst_pitch = intriParams.dstDStride * kElement;
            ascsim_api::issue("DataCopy", ascsim_api::with<ascsim::Opcode::DataCopy>(copy), operand(to), operand(from));
        }
    }
}

#define ASCSIM_SLICES(Dst, Src, local)                                                                            \
    template <typename T>                                                                                         \
    ASCSIM_FN void DataCopy(const Dst<T>& dst, const Src<T>& src, const SliceInfo dstSliceInfo[],                 \
                            const SliceInfo srcSliceInfo[], uint32_t dimValue = 1) {                              \
        if (!ascsim_api::check_slices(dstSliceInfo, srcSliceInfo, local, dimValue, ascsim_api::kBits<T>)) return; \
        ascsim_api::copy_slices<T>(dst, src, dstSliceInfo, srcSliceInfo, dimValue - 1, 0, 0);                     \
    }
ASCSIM_SLICES(LocalTensor, GlobalTensor, dstSliceInfo)
ASCSIM_SLICES(GlobalTensor, LocalTensor, srcSliceInfo)
#undef ASCSIM_SLICES

}  // namespace AscendC
