// Fixpipe with FixpipeParamsArch3510: column-major results, and results in the UBs of the vector cores.
#pragma once

#include "ascsim/cube/fixpipe.h"

namespace AscendC {

/// The source's strides count rows of L0C, and the destination's elements.
struct Nz2DnParams {
    constexpr Nz2DnParams() {}
    constexpr Nz2DnParams(uint16_t matrices, uint16_t fromMatrix, uint32_t toMatrix, uint16_t fromRow)
        : dnNum(matrices), srcNzMatrixStride(fromMatrix), srcNzC0Stride(fromRow), dstDnMatrixStride(toMatrix) {}

    uint16_t dnNum = 1, srcNzMatrixStride = 0, srcNzC0Stride = 0;
    uint32_t dstDnMatrixStride = 0;
};

enum class ReluMode { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };
enum class ClipReluMode { NOCLIP_RELU, CLIP_RELU };

template <CO2Layout format>
struct TransformParams {
    using PARAMS = std::conditional_t<format == CO2Layout::NZ, uint8_t,
                                      std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>;
};

/// dstStride counts elements in every layout, and the stride between matrices in L0C counts rows.
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
    constexpr FixpipeParamsArch3510() {}
    constexpr FixpipeParamsArch3510(uint16_t columns, uint16_t rows, uint16_t from, uint32_t to)
        : nSize(columns), mSize(rows), srcStride(from), dstStride(to) {}

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    ReluMode preReluMode = ReluMode::NO_RELU;
    ClipReluMode preClipReluMode = ClipReluMode::NOCLIP_RELU;
    uint64_t deqScalar = 0, reluScalar = 0, vectorRelu = 0;
    uint8_t unitFlag = 0, dualDstCtl = 0, fixShiftVal = 0;
    bool reluEn = false, subBlockId = false, isChannelSplit = false;
    typename TransformParams<format>::PARAMS params{};
};
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
    using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

}  // namespace AscendC

namespace ascsim_api {

template <AscendC::CO2Layout format>
ASCSIM_FN void send_extended(const char* api, CubeOperands operands,
                             const AscendC::FixpipeParamsArch3510<format>& params) {
    using AscendC::ReluMode;
    if (!kFeatures.extended_fixpipe) return not_on_this_chip("Fixpipe with FixpipeParamsArch3510", kNeeds950);
    const bool means_relu = params.preReluMode == ReluMode::NORMAL_RELU && params.reluEn;
    hold(ascsim::rules::kFixpipeReluModes, api,
         (params.preReluMode == ReluMode::NO_RELU || means_relu) &&
             params.preClipReluMode == AscendC::ClipReluMode::NOCLIP_RELU);
    ascsim::FixpipeParameters shape = result_shape(format, params);
    if constexpr (format == AscendC::CO2Layout::ROW_MAJOR) {
        shape.matrices = params.params.ndNum;
        shape.src_matrix_stride = params.params.srcNdStride;
        shape.dst_matrix_stride = params.params.dstNdStride;
    } else if constexpr (format == AscendC::CO2Layout::COLUMN_MAJOR) {
        shape.matrices = params.params.dnNum;
        shape.src_matrix_stride = params.params.srcNzMatrixStride;
        shape.dst_matrix_stride = params.params.dstDnMatrixStride;
        shape.src_row_stride = params.params.srcNzC0Stride;
    }
    Tensor dst = *operands.dst.tensor;
    if (dst.space == Space::Ub) {
        shape.halves = static_cast<ascsim::FixpipeParameters::Halves>(params.dualDstCtl);
        if (params.subBlockId && params.dualDstCtl == 0) dst.space = Space::SecondUb;
    }
    operands.dst.tensor = &dst;
    send_results(api, operands, shape, params.deqScalar);
}

template <const AscendC::FixpipeConfig& config>
ASCSIM_FN void send_configured(const CubeOperands& operands,
                               const AscendC::FixpipeParamsArch3510<config.format>& params) {
    hold(ascsim::rules::kFixpipeToUb, "Fixpipe", config.isToUB || operands.dst.tensor->space != Space::Ub);
    send_extended("Fixpipe", operands, params);
}

}  // namespace ascsim_api

namespace AscendC {

#define ASCSIM_FIXPIPE(Dst)                                                                                     \
    template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>                              \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src,                                        \
                           const FixpipeParamsArch3510<config.format>& intriParams) {                           \
        ascsim_api::send_configured<config>({ascsim_api::operand(dst), ascsim_api::operand(src)}, intriParams); \
    }                                                                                                           \
    template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR, typename S = uint64_t>       \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,   \
                           const FixpipeParamsArch3510<config.format>& intriParams) {                           \
        using ascsim_api::operand;                                                                              \
        ascsim_api::send_configured<config>({operand(dst), operand(src), operand(cbufWorkspace)}, intriParams); \
    }
ASCSIM_FIXPIPE(GlobalTensor)
ASCSIM_FIXPIPE(LocalTensor)
#undef ASCSIM_FIXPIPE

}  // namespace AscendC
