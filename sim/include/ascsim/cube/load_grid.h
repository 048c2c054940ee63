// The loads of a chip whose L0A is NZ: a rectangle of fractals, with or without its MX scales.
#pragma once

#include "ascsim/cube/issue.h"

namespace AscendC {

/// It counts fractals: m down a strip, and k from strip to strip. A stride leads from one strip to the next.
struct LoadData2DParamsV2 {
    constexpr LoadData2DParamsV2() {}
    constexpr LoadData2DParamsV2(uint32_t row, uint32_t column, uint16_t rows, uint16_t columns, int32_t from,
                                 uint16_t to, bool transpose, uint8_t stream)
        : mStartPosition(row),
          kStartPosition(column),
          mStep(rows),
          kStep(columns),
          srcStride(from),
          dstStride(to),
          ifTranspose(transpose),
          sid(stream) {}

    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

/// It counts fractals of 16 x 2 scales: x along m or n, and y along k. A stride leads from one x to the next.
struct LoadData2DMxParams {
    constexpr LoadData2DMxParams() {}
    constexpr LoadData2DMxParams(uint16_t x, uint16_t y, uint8_t width, uint8_t height, uint16_t from, uint16_t to)
        : xStartPosition(x), yStartPosition(y), xStep(width), yStep(height), srcStride(from), dstStride(to) {}

    uint16_t xStartPosition = 0, yStartPosition = 0;
    uint8_t xStep = 0, yStep = 0;
    uint16_t srcStride = 0, dstStride = 0;
};

/// As LoadData2dTransposeParams, but everything counts fractals.
struct LoadData2dTransposeParamsV2 {
    constexpr LoadData2dTransposeParamsV2() {}
    constexpr LoadData2dTransposeParamsV2(uint16_t start, uint8_t repeats, uint16_t stride, uint16_t gap,
                                          uint16_t toGap, uint16_t fromGap, uint8_t backwards = 0)
        : startIndex(start),
          srcStride(stride),
          dstGap(gap),
          dstFracGap(toGap),
          srcFracGap(fromGap),
          repeatTimes(repeats),
          addrMode(backwards) {}

    uint16_t startIndex = 0, srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
    uint8_t repeatTimes = 0, addrMode = 0;
};

}  // namespace AscendC

namespace ascsim_api {

ASCSIM_FN void load_grid(Operand dst, Operand src, const AscendC::LoadData2DParamsV2& params) {
    if (!kFeatures.left_in_nz) return not_on_this_chip("LoadData with LoadData2DParamsV2", kNeeds950);
    // Nothing is transposed on its way to L1.
    issue("LoadData",
          with<Opcode::LoadGrid>({params.mStartPosition, params.kStartPosition, params.mStep, params.kStep,
                                  params.srcStride, params.dstStride,
                                  params.ifTranspose && dst.tensor->space != Space::L1}),
          dst, src);
}

/// The scales of a factor in L0A or L0B lie in a buffer of their own, at a sixteenth of its address.
constexpr Tensor scales_beside(const Tensor& factor) {
    return table_from(factor.space == Space::L0B ? Space::L0BScales : Space::L0AScales, factor.address / 16);
}

ASCSIM_FN void load_scales(const Tensor& table, Tensor src, const AscendC::LoadData2DMxParams& params) {
    constexpr int64_t kFractal = AscendC::ONE_BLK_SIZE;
    src.address += (int64_t{params.xStartPosition} * params.srcStride + params.yStartPosition) * kFractal;
    issue("LoadData",
          with<Opcode::DataCopy>(
              {params.xStep, params.yStep * kFractal, params.srcStride * kFractal, params.dstStride * kFractal}),
          {&table, DType::Fp8E8M0}, {&src, DType::Fp8E8M0});
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData2DParamsV2& loadDataParams) {
    ascsim_api::load_grid(ascsim_api::operand(dst), ascsim_api::operand(src), loadDataParams);
}

template <typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                        const LoadData2DParamsV2& loadDataParams) {
    ascsim_api::load_grid(ascsim_api::operand(dst), ascsim_api::operand(src), loadDataParams);
}

template <typename T, typename U = T>
ASCSIM_FN void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& srcMx,
                        const LoadData2DParamsV2& loadDataParams, const LoadData2DMxParams& loadMxDataParams) {
    ascsim_api::load_grid(ascsim_api::operand(dst), ascsim_api::operand(src), loadDataParams);
    ascsim_api::load_scales(ascsim_api::scales_beside(dst.raw), srcMx.raw, loadMxDataParams);
}

template <typename T>
ASCSIM_FN void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                     const LoadData2dTransposeParamsV2& params) {
    using namespace ascsim_api;
    if (!kFeatures.left_in_nz)
        return not_on_this_chip("LoadDataWithTranspose with LoadData2dTransposeParamsV2", kNeeds950);
    const int64_t stride = params.addrMode != 0 ? -params.srcStride : params.srcStride;
    issue("LoadDataWithTranspose",
          with<Opcode::LoadTransposed>({params.repeatTimes, params.startIndex, stride, params.dstGap, params.dstFracGap,
                                        true, true, params.srcFracGap}),
          operand(dst), operand(src));
}

}  // namespace AscendC
