// The copies that came with the Ascend 950: from a column-major matrix to NZ, into narrow strips, and between the
// memories of two cores. Also the buffer that their scalar units share.
#pragma once

#include "ascsim/copy/layout_copy.h"
#include "ascsim/cube/issue.h"
#include "ascsim/scalar/system.h"

namespace AscendC {

/// As Nd2NzParams, for a source that holds the columns of the result one after the other, srcDValue elements apart.
struct Dn2NzParams {
    constexpr Dn2NzParams() {}
    constexpr Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns, uint64_t fromMatrix, uint64_t fromRow,
                          uint16_t toStrip, uint16_t toRow, uint32_t toMatrix)
        : dnNum(matrices),
          nValue(rows),
          dstNzC0Stride(toStrip),
          dstNzNStride(toRow),
          dValue(columns),
          dstNzMatrixStride(toMatrix),
          srcDnMatrixStride(fromMatrix),
          srcDValue(fromRow) {}

    uint16_t dnNum = 0, nValue = 0, dstNzC0Stride = 0, dstNzNStride = 0;
    uint32_t dValue = 0, dstNzMatrixStride = 0;
    uint64_t srcDnMatrixStride = 0, srcDValue = 0;
};

}  // namespace AscendC

namespace ascsim_api {

/// With `narrow`, the one strip has four elements to a row, and its rows are adjacent.
ASCSIM_FN void gather_to_nz(Operand dst, Operand src, int64_t element, const AscendC::Nd2NzParams& params,
                            bool column_major, bool narrow) {
    constexpr int64_t kNarrowStrip = 4;
    if (!kFeatures.left_in_nz) return not_on_this_chip("DataCopy with Dn2NzParams or enableSmallC0", kNeeds950);
    if (!column_major && !narrow) return copy_nd_to_nz(dst, src, element, params);
    if (narrow && !hold_value(ascsim::rules::kSmallStripColumns, "DataCopy", params.dValue)) return;
    ascsim::GatherToNzParameters gather{nz_shape(params.ndNum, element, params), element, element,
                                        AscendC::ONE_BLK_SIZE};
    if (column_major) {
        gather.src_element_pitch = gather.shape.src_row_pitch;
        gather.shape.src_row_pitch = element;
    }
    if (narrow) gather.strip_width = gather.shape.dst_row_pitch = kNarrowStrip * element;
    issue("DataCopy", with<Opcode::GatherToNz>(gather), dst, src);
}

/// On the chip the bursts go to GM, and from there to L1. Here they go straight, if they are the matrix or its rows.
ASCSIM_FN void copy_padded_to_nz(Operand dst, Operand src, int64_t element, const AscendC::DataCopyExtParams& bursts,
                                 const AscendC::Nd2NzParams& params) {
    if (!kUnits.paths_between_cores) return unsupported("DataCopyPad from UB to L1");
    ascsim::NdToNzParameters shape = nz_shape(params.ndNum, element, params);
    const int64_t length = bursts.blockLen;
    if (bursts.blockCount > 1 && (length % 32 != 0 || bursts.srcStride != 0 || bursts.dstStride != 0)) {
        if (shape.src_row_pitch != length + bursts.dstStride || shape.row_length > length)
            unsupported("DataCopyPad from UB to L1 whose bursts are not the rows of its matrix");
        shape.src_row_pitch = (length + 31) / 32 * 32 + int64_t{bursts.srcStride} * 32;
    }
    issue("DataCopyPad", with<Opcode::NdToNz>(shape), dst, src);
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, bool enableSmallC0 = false>
ASCSIM_FN void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Dn2NzParams& params) {
    ascsim_api::gather_to_nz(
        ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>),
        Nd2NzParams(params.dnNum, params.nValue, params.dValue, params.srcDnMatrixStride, params.srcDValue,
                    params.dstNzC0Stride, params.dstNzNStride, params.dstNzMatrixStride),
        true, enableSmallC0);
}

template <typename T, bool enableSmallC0>
ASCSIM_FN void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& params) {
    ascsim_api::gather_to_nz(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>), params, false,
                             enableSmallC0);
}

template <typename T>
ASCSIM_FN void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const DataCopyExtParams& dataCopyParams, const Nd2NzParams& nd2nzParams) {
    ascsim_api::copy_padded_to_nz(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>), dataCopyParams,
                                  nd2nzParams);
}

template <typename T>
ASCSIM_FN void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& dataCopyParams,
                           const Nd2NzParams& nd2nzParams) {
    DataCopyPad(dst, src, ascsim_api::widen(dataCopyParams), nd2nzParams);
}

/// `amount` is a count or DataCopyParams.
template <typename T, uint8_t subBlockId = 0, typename Amount = DataCopyParams>
ASCSIM_FN void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Amount& amount) {
    if (!ascsim_api::kUnits.paths_between_cores)
        return ascsim_api::not_on_this_chip("DataCopyL1ToUB", ascsim_api::kNeeds950);
    LocalTensor<T> target = dst;
    if (subBlockId != 0 && dst.raw.space == ascsim_abi::Space::Ub) target.raw.space = ascsim_abi::Space::SecondUb;
    DataCopy(target, src, amount);
}

#ifdef ASCSIM_VECTOR_FUNCTIONS
/// The cores of a mixed kernel share all of it. In any other, each has a third to itself.
ASCSIM_FN __ssbuf__ void* GetSsbufBaseAddr() {
    using namespace ascsim_api;
    const bool alone = g_coreType == AIV && constant(Register::CubeCoresPerBlock) == 0;
    const Tensor start = table_from(Space::SsBuffer, alone ? 1024 * (1 + GetBlockIdx() % 2) : 0);
    return ascsim_pointer(&start);
}
#endif

}  // namespace AscendC
