// MatmulApiStaticTiling: a tiling that is known when the kernel is compiled, and the functions that make one.
#pragma once

#include "ascsim/core/std.h"
#include "ascsim/matmul/blocking.h"
#include "ascsim/matmul/config.h"
#include "ascsim/matmul/cube_tiling.h"
#include "ascsim/matmul/policy.h"

/// A field that is -1 comes from the TCubeTiling, when the kernel runs.
struct MatmulApiStaticTiling {
    int32_t usedCoreNum = -1, M = -1, N = -1, Ka = -1, Kb = -1;
    int32_t singleCoreM = -1, singleCoreN = -1, singleCoreK = -1;
    int32_t baseM = -1, baseN = -1, baseK = -1;
    int32_t depthA1 = -1, depthB1 = -1, stepM = -1, stepN = -1;
    int32_t isBias = -1, transLength = -1, iterateOrder = -1;
    int32_t shareMode = -1, shareL1Size = -1, shareL0CSize = -1, shareUbSize = -1;
    int32_t stepKa = -1, stepKb = -1, depthAL1CacheUB = -1, depthBL1CacheUB = -1;
    int32_t dbL0A = -1, dbL0B = -1, dbL0C = -1;
    int32_t ALayoutInfoB = -1, ALayoutInfoS = -1, ALayoutInfoN = -1, ALayoutInfoG = -1, ALayoutInfoD = -1;
    int32_t BLayoutInfoB = -1, BLayoutInfoS = -1, BLayoutInfoN = -1, BLayoutInfoG = -1, BLayoutInfoD = -1;
    int32_t CLayoutInfoB = -1, CLayoutInfoS1 = -1, CLayoutInfoN = -1, CLayoutInfoG = -1, CLayoutInfoS2 = -1;
    int32_t BatchNum = -1, mxTypePara = -1;
    MatmulConfig cfg = CFG_NORM;
    int32_t batchM = -1, batchN = -1, singleBatchM = -1, singleBatchN = -1;
};

namespace ascsim_matmul {

constexpr MatmulApiStaticTiling constants_of(const MatmulApiStaticTiling& tiling) { return tiling; }
constexpr MatmulApiStaticTiling constants_of(const MatmulConfig& config) {
    MatmulApiStaticTiling tiling;
    if (!config.doBasicBlock && !config.doSpecialBasicBlock) return tiling;
    tiling.baseM = static_cast<int32_t>(config.basicM);
    tiling.baseN = static_cast<int32_t>(config.basicN);
    tiling.baseK = static_cast<int32_t>(config.basicK);
    return tiling;
}

/// One length of a Std::tuple of integral constants. A shape of three has the same K for A and B.
template <class Shape, size_t axis>
constexpr int32_t kLengthOf =
    AscendC::Std::tuple_element<least(axis, AscendC::Std::tuple_size<Shape>::value - 1), Shape>::type::value;

}  // namespace ascsim_matmul

namespace AscendC {

using ::MatmulApiStaticTiling, ::TCubeTiling;

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

namespace Impl {
constexpr int32_t L1_SIZE = ascsim_api::kLimits.l1_bytes;
}

/// Without a core's share in `mmCFG`, the use of L1 is left to the TCubeTiling.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t l1Size = Impl::L1_SIZE) {
    using namespace ascsim_matmul;
    MatmulApiStaticTiling tiling;
    tiling.cfg = mmCFG;
    if (mmCFG.basicM == 0 || mmCFG.basicN == 0 || mmCFG.basicK == 0) return tiling;

    tiling.isBias = mmCFG.enableSetBias;
    const bool whole = mmCFG.singleCoreM != 0 && mmCFG.singleCoreN != 0 && mmCFG.singleCoreK != 0;
    const Sizes base{mmCFG.basicM, mmCFG.basicN, mmCFG.basicK};
    const Sizes single{mmCFG.singleCoreM, mmCFG.singleCoreN, whole ? mmCFG.singleCoreK : INT32_MAX};
    // Each 32 elements of an MX factor have a byte of scale.
    const int64_t scales =
        HasScalePosition<A_TYPE>::value ? l1Size / (4 * ascsim_api::kBits<typename A_TYPE::T> + 1) : 0;
    const Capacities room{l1Size - scales, TOTAL_L0A_SIZE, TOTAL_L0B_SIZE, TOTAL_L0C_SIZE};
    const int64_t extras = mmCFG.enableSetBias ? 2 * sizeof(typename BIAS_TYPE::T) : 0;
    record(choose_blocking(single, base, base, ascsim_api::kBits<typename A_TYPE::T>, extras, room), tiling);
    if (!whole) {
        tiling.depthA1 = tiling.depthB1 = tiling.stepM = tiling.stepN = tiling.stepKa = tiling.stepKb = -1;
        return tiling;
    }
    tiling.singleCoreM = static_cast<int32_t>(single.m);
    tiling.singleCoreN = static_cast<int32_t>(single.n);
    tiling.singleCoreK = static_cast<int32_t>(single.k);
    return tiling;
}

/// The shapes are a core's share, what L1 holds twice, and the base block.
template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, class SingleShape, class L1Shape, class BaseShape>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG, int32_t l1Size = Impl::L1_SIZE) {
    using ascsim_matmul::kLengthOf;
    constexpr int32_t kLoad[] = {kLengthOf<L1Shape, 0>, kLengthOf<L1Shape, 1>, kLengthOf<L1Shape, 2>,
                                 kLengthOf<L1Shape, 3>};
    if (kLoad[0] == 0 || kLoad[1] == 0 || kLoad[2] == 0 || kLoad[3] == 0)
        return GetMatmulApiTiling<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>(mmCFG, l1Size);

    MatmulConfig shaped = mmCFG;
    MatmulShapeParams{kLengthOf<SingleShape, 0>, kLengthOf<SingleShape, 1>, kLengthOf<SingleShape, 2>,
                      kLengthOf<BaseShape, 0>,   kLengthOf<BaseShape, 1>,   kLengthOf<BaseShape, 2>}
        .ApplyTo(shaped);
    MatmulApiStaticTiling tiling = GetMatmulApiTiling<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE>(shaped, l1Size);
    const auto steps = [](int32_t load, int32_t base) { return (load + base - 1) / base; };
    tiling.cfg = mmCFG;
    tiling.Kb = kLengthOf<SingleShape, 3>;
    tiling.stepM = steps(kLoad[0], tiling.baseM);
    tiling.stepN = steps(kLoad[1], tiling.baseN);
    tiling.stepKa = steps(kLoad[2], tiling.baseK);
    tiling.stepKb = steps(kLoad[3], tiling.baseK);
    tiling.depthA1 = 2 * tiling.stepM * tiling.stepKa;
    tiling.depthB1 = 2 * tiling.stepN * tiling.stepKb;
    return tiling;
}

}  // namespace AscendC
