// The Matmul object's template parameters: the types of its matrices, constant tilings, callbacks and policies.
#pragma once

#include "ascsim/core/tensor.h"
#include "ascsim/matmul/blocking.h"
#include "ascsim/matmul/config.h"
#include "ascsim/matmul/cube_tiling.h"

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = ND, COLUMN_MAJOR = 8 };
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };

/// A field that is -1 comes from the TCubeTiling, when the kernel runs.
struct MatmulApiStaticTiling {
    int32_t usedCoreNum = -1, M = -1, N = -1, Ka = -1, Kb = -1;
    int32_t singleCoreM = -1, singleCoreN = -1, singleCoreK = -1;
    int32_t baseM = -1, baseN = -1, baseK = -1;
    int32_t depthA1 = -1, depthB1 = -1, stepM = -1, stepN = -1, stepKa = -1, stepKb = -1;
    int32_t isBias = -1, transLength = -1, iterateOrder = -1;
    int32_t dbL0A = -1, dbL0B = -1, dbL0C = -1;
    int32_t shareMode = -1, shareL1Size = -1, shareL0CSize = -1, shareUbSize = -1;
    int32_t batchM = -1, batchN = -1, singleBatchM = -1, singleBatchN = -1, mxTypePara = -1;
    MatmulConfig cfg = CFG_NORM;
};

namespace ascsim_matmul {

/// The blocks of C that are computed: those on the diagonal, and those on one side of it or both.
enum class Triangle : uint8_t { Both, Upper, Lower };

template <class Self, Triangle triangle, bool buffers_33>
struct Policy {
    using BuiltIn = Self;
    static constexpr Triangle kTriangle = triangle;
    static constexpr bool kBuffers33 = buffers_33;
};

using CopyIn = void (*)(const AscendC::LocalTensor<int8_t>& l1, const void* gm, int row, int column, int rows,
                        int columns, uint64_t info, uint64_t data);
using CopyOut = void (*)(const void* gm, const AscendC::LocalTensor<int8_t>& l0c, const void* parameters, uint64_t info,
                         uint64_t data);

constexpr MatmulApiStaticTiling constants_of(const MatmulApiStaticTiling& tiling) { return tiling; }
constexpr MatmulApiStaticTiling constants_of(const MatmulConfig& config) {
    MatmulApiStaticTiling tiling;
    if (!config.doBasicBlock && !config.doSpecialBasicBlock) return tiling;
    tiling.baseM = static_cast<int32_t>(config.basicM);
    tiling.baseN = static_cast<int32_t>(config.basicN);
    tiling.baseK = static_cast<int32_t>(config.basicK);
    return tiling;
}

}  // namespace ascsim_matmul

namespace AscendC {

using ::CubeFormat, ::LayoutMode, ::MatmulApiStaticTiling, ::TCubeTiling;

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
};

/// The type that the cube accumulates in.
template <typename T>
struct GetMmDstType {
    using Type = std::conditional_t<ascsim_api::kBits<T> <= 8, int32_t, float>;
};

template <ascsim_matmul::CopyOut DataCopyOut = nullptr, ascsim_matmul::CopyIn CopyA1 = nullptr,
          ascsim_matmul::CopyIn CopyB1 = nullptr>
struct MatmulCallBackFunc {
    static constexpr ascsim_matmul::CopyOut kCopyOut = DataCopyOut;
    static constexpr ascsim_matmul::CopyIn kCopyA = CopyA1;
    static constexpr ascsim_matmul::CopyIn kCopyB = CopyB1;
};

namespace Impl {

constexpr int32_t QUEUE_DEPTH = 1;
constexpr int32_t L1_SIZE = ascsim_api::kLimits.l1_bytes;

namespace Detail {

#define ASCSIM_MATMUL_POLICY(Name, triangle, buffers_33) \
    template <const auto& MM_CFG, typename... Types>     \
    struct Name : ascsim_matmul::Policy<Name<MM_CFG, Types...>, ascsim_matmul::Triangle::triangle, buffers_33> {};
ASCSIM_MATMUL_POLICY(MatmulPolicy, Both, false)
ASCSIM_MATMUL_POLICY(NBuffer33MatmulPolicy, Both, true)
ASCSIM_MATMUL_POLICY(TrianUpperMatmulPolicy, Upper, false)
ASCSIM_MATMUL_POLICY(TrianLowerMatmulPolicy, Lower, false)
#undef ASCSIM_MATMUL_POLICY

}  // namespace Detail
}  // namespace Impl

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, class SingleShape, class L1Shape, class BaseShape>
ASCSIM_LACKING constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG,
                                                                  int32_t l1Size = Impl::L1_SIZE);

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
    const Capacities room{l1Size, TOTAL_L0A_SIZE, TOTAL_L0B_SIZE, TOTAL_L0C_SIZE};
    const int64_t extras = mmCFG.enableSetBias ? 2 * sizeof(typename BIAS_TYPE::T) : 0;
    record(choose_blocking(single, base, base, ascsim_api::kBits<typename A_TYPE::T>, extras, room), tiling);
    if (!whole) return tiling;
    tiling.singleCoreM = static_cast<int32_t>(single.m);
    tiling.singleCoreN = static_cast<int32_t>(single.n);
    tiling.singleCoreK = static_cast<int32_t>(single.k);
    return tiling;
}

}  // namespace AscendC

#define MATMUL_POLICY_DEFAULT_OF(DEFAULT)        \
    template <const auto& = MM_CFG, typename...> \
    class MATMUL_POLICY = AscendC::Impl::Detail::DEFAULT
