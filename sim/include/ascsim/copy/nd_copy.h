// The Ascend 950's copies along several axes: NDDMA, and loop mode.
#pragma once

#include "ascsim/copy/copy.h"

namespace AscendC {

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

/// Strides are in bytes, from start to start.
struct LoopModeParams {
    constexpr LoopModeParams() = default;
    constexpr LoopModeParams(uint32_t inner, uint32_t outer, uint64_t innerSrc, uint64_t innerDst, uint64_t outerSrc,
                             uint64_t outerDst)
        : loop1Size(inner),
          loop2Size(outer),
          loop1SrcStride(innerSrc),
          loop1DstStride(innerDst),
          loop2SrcStride(outerSrc),
          loop2DstStride(outerDst) {}

    uint32_t loop1Size = 0, loop2Size = 0;
    uint64_t loop1SrcStride = 0, loop1DstStride = 0, loop2SrcStride = 0, loop2DstStride = 0;
};

struct NdDmaConfig {
    static constexpr uint16_t unsetPad = 0xffff;

    bool isNearestValueMode = false;
    uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad;
    bool ascOptimize = false;
};
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultNdDmaConfig{}, kDefaultMultiCopyConfig{};

/// The innermost axis comes first.
template <uint8_t dim>
struct MultiCopyLoopInfo {
    static_assert(dim >= 1 && dim <= ascsim::StridedParameters::kAxes, "an NDDMA copy must have from 1 to 5 axes");

    uint64_t loopSrcStride[dim] = {};
    uint32_t loopDstStride[dim] = {};
    uint32_t loopSize[dim] = {};
    uint8_t loopLpSize[dim] = {};
    uint8_t loopRpSize[dim] = {};
};
template <typename T, uint8_t dim>
struct MultiCopyParams {
    MultiCopyLoopInfo<dim> loopInfo;
    T constantValue;
};
template <uint8_t dim>
using NdDmaLoopInfo = MultiCopyLoopInfo<dim>;
template <typename T, uint8_t dim>
using NdDmaParams = MultiCopyParams<T, dim>;

#ifndef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_FN void SetLoopModePara(const LoopModeParams&, DataCopyMVType) {
    ascsim_api::not_on_this_chip("SetLoopModePara", ascsim_api::kNeeds950);
}
ASCSIM_FN void ResetLoopModePara(DataCopyMVType) {
    ascsim_api::not_on_this_chip("ResetLoopModePara", ascsim_api::kNeeds950);
}
ASCSIM_FN void NdDmaDci() { ascsim_api::not_on_this_chip("NdDmaDci", ascsim_api::kNeeds950); }
template <typename T, uint8_t dim, const NdDmaConfig& = kDefaultNdDmaConfig>
ASCSIM_FN void DataCopy(const LocalTensor<T>&, const GlobalTensor<T>&, const MultiCopyParams<T, dim>&) {
    ascsim_api::not_on_this_chip("DataCopy with NdDmaParams", ascsim_api::kNeeds950);
}
#endif

}  // namespace AscendC

#ifdef ASCSIM_VECTOR_FUNCTIONS
namespace ascsim_api {

ASCSIM_FN void set_copy_loop(bool loads, int which, int64_t count, uint64_t src_pitch, uint64_t dst_pitch) {
    // The registers keep 40 bits of a stride.
    constexpr uint64_t kKept = (1ULL << 40) - 1;
    if (g_coreType == AscendC::AIC) return;
    hold_value(ascsim::rules::kLoopCount, "SetLoopModePara", count);
    if (count > 1) hold_value(ascsim::rules::kLoopLocalStride, "SetLoopModePara", loads ? dst_pitch : src_pitch);
    copy_loops[loads][which] = {count, static_cast<int64_t>(src_pitch & kKept),
                                static_cast<int64_t>(dst_pitch & kKept)};
    ascsim_set_register(loads ? Register::LoadsLoop : Register::StoresLoop,
                        copy_loops[loads][0].count != 1 || copy_loops[loads][1].count != 1);
}

ASCSIM_FN void copy_along_axes(const char* api, Operand dst, Operand src, ascsim::StridedParameters axes,
                               uint64_t padding) {
    if (g_coreType == AscendC::AIC) return;
    for (const int64_t size : axes.sizes) hold_value(ascsim::rules::kNdDmaSize, api, size);
    if ((axes.left | axes.right) == 0) padding = 0;
    if (ascsim::kDTypeRows[static_cast<int>(dst.dtype)].bits == 64 && (axes.left | axes.right) != 0)
        hold(ascsim::rules::kNdDmaWidePadding, api, padding == 0 && !axes.nearest);
    axes.refreshes = !nd_dma_is_cached;
    nd_dma_is_cached = true;
    issue(api, with<Opcode::NdDma>(axes), dst, src, padding);
}

/// Elements of less than a byte, and of types that the simulator has no name for, move as their bytes.
template <template <typename> class AnyTensor, typename T>
ASCSIM_FN Operand whole_elements(const AnyTensor<T>& tensor) {
    constexpr DType kBySize[] = {DType::Uint8, DType::Uint16, DType::Uint32, DType::Uint64};
    return {&tensor.raw, kBits<T> < 8 || kDType<T> == DType::None ? kBySize[__builtin_ctz(sizeof(T)) % 4] : kDType<T>,
            1, 8};
}

}  // namespace ascsim_api

ASCSIM_FN void nd_dma_dci() { ascsim_api::nd_dma_is_cached = false; }

namespace AscendC {

ASCSIM_FN void SetLoopModePara(const LoopModeParams& loopParams, DataCopyMVType type) {
    const bool loads = type == DataCopyMVType::OUT_TO_UB;
    ascsim_api::set_copy_loop(loads, 0, loopParams.loop1Size, loopParams.loop1SrcStride, loopParams.loop1DstStride);
    ascsim_api::set_copy_loop(loads, 1, loopParams.loop2Size, loopParams.loop2SrcStride, loopParams.loop2DstStride);
}
ASCSIM_FN void ResetLoopModePara(DataCopyMVType type) { SetLoopModePara({1, 1, 0, 0, 0, 0}, type); }

ASCSIM_FN void NdDmaDci() { nd_dma_dci(); }

template <typename T, uint8_t dim, const NdDmaConfig& config = kDefaultNdDmaConfig>
ASCSIM_FN void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const MultiCopyParams<T, dim>& params) {
    const MultiCopyLoopInfo<dim>& loops = params.loopInfo;
    ascsim::StridedParameters axes{{1, 1, 1, 1, 1}};
    for (int axis = 0; axis < dim; ++axis) {
        const uint8_t left = config.loopLpSize == config.unsetPad ? loops.loopLpSize[axis] : config.loopLpSize;
        const uint8_t right = config.loopRpSize == config.unsetPad ? loops.loopRpSize[axis] : config.loopRpSize;
        axes.sizes[axis] = loops.loopSize[axis];
        axes.src_strides[axis] = loops.loopSize[axis] > 1 ? loops.loopSrcStride[axis] : 0;
        axes.dst_strides[axis] = loops.loopSize[axis] + left + right > 1 ? loops.loopDstStride[axis] : 0;
        axes.left |= uint64_t{left} << 8 * axis;
        axes.right |= uint64_t{right} << 8 * axis;
    }
    axes.nearest = config.isNearestValueMode;
    const uint64_t padding = (axes.left | axes.right) != 0 ? ascsim_api::bits_of(params.constantValue) : 0;
    ascsim_api::copy_along_axes("DataCopy", ascsim_api::whole_elements(dst), ascsim_api::whole_elements(src), axes,
                                padding);
}

}  // namespace AscendC
#endif
