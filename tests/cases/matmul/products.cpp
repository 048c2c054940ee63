// Products that one core computes by itself: a cube core, or the one core of a coupled chip.
#define ASCENDC_CUBE_ONLY
#include "tiling.h"

/// The four ways to store A and B, one below the other in C.
template <typename In, typename Out, const MatmulConfig& config>
__aicore__ inline void FourWays(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, TCubeTiling tiling) {
    TPipe pipe;
    using Sum = typename GetMmDstType<In>::Type;
    Matmul<Transposable<In>, Transposable<In>, InGm<Out>, InGm<Sum>, config> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    for (int way = 0; way < 4; ++way) {
        mm.SetTensorA(Global<In>(a), way % 2 == 1);  // @left
        mm.SetTensorB(Global<In>(b), way / 2 == 1);  // @right
        mm.SetBias(Global<Sum>(bias));
        mm.IterateAll(Global<Out>(c)[way * tiling.M * tiling.N]);  // @way
    }
    mm.End();
}

#define FOUR_WAYS(name, In, Out, config)                                                                           \
    extern "C" __global__ __aicore__ void name(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, int m, int n, int k, \
                                               int base, int order) {                                              \
        FourWays<In, Out, config>(a, b, bias, c, Tiling(m, n, k, base, order));                                    \
    }
FOUR_WAYS(half_norm, half, float, CFG_NORM)
FOUR_WAYS(half_mdl, half, half, CFG_MDL)
#if __NPU_ARCH__ == 2201 || __NPU_ARCH__ == 3510
FOUR_WAYS(float_mdl, float, float, CFG_MDL)
FOUR_WAYS(int8_norm, int8_t, int32_t, CFG_NORM)
FOUR_WAYS(bfloat_norm, bfloat16_t, float, CFG_NORM)
#endif

extern "C" __global__ __aicore__ void fractals(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(48, 80, 112, 32);
    Matmul<InGm<half, CubeFormat::NZ>, InGm<half, CubeFormat::NZ>, InGm<float, CubeFormat::NZ>, InGm<float>, CFG_MDL>
        mm;
    // The tiling's pointer need not keep its type.
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, static_cast<const void*>(&tiling));
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    mm.IterateAll(Global<float>(c));
}

/// C is the product twice over: once block by block, and once added in two halves of K that meet in L0C.
extern "C" __global__ __aicore__ void twice(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    TCubeTiling tiling = Tiling(40, 48, 96, 16);
    MatmulImpl<InGm<half>, InGm<half>, InGm<float>> mm;
    mm.Init(&tiling, &pipe);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    while (mm.Iterate()) mm.GetTensorC(Global<float>(c));
    tiling.baseM = tiling.baseN = tiling.singleCoreK = 48;
    mm.Init(&tiling, &pipe);
    for (int part = 0; part < 2; ++part) {
        mm.SetTensorA(Global<half>(a)[part * 48]);
        mm.SetTensorB(Global<half>(b)[part * 48 * 48]);
        mm.Iterate(part == 1);
    }
    mm.GetTensorC(Global<float>(c), 1);
    mm.End();
}

#if __NPU_ARCH__ == 2201 || __NPU_ARCH__ == 3510
/// The scales are floats in the low halves of 64-bit words.
extern "C" __global__ __aicore__ void scaled(GM_ADDR a, GM_ADDR b, GM_ADDR scales, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(37, 70, 45, 32);
    Matmul<InGm<int8_t>, InGm<int8_t>, InGm<half>, InGm<int32_t>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    mm.SetTensorA(Global<int8_t>(a));
    mm.SetTensorB(Global<int8_t>(b));
    mm.SetQuantVector(Global<uint64_t>(scales));
    mm.IterateAll(Global<half>(c));
    constexpr uint64_t kQuarter = 0x3E800000;
    mm.SetQuantScalar(kQuarter);
    mm.IterateAll(Global<half>(c)[37 * 70]);
}

constexpr MatmulShapeParams kShape{20, 40, 24, 16, 32, 16};
constexpr auto kConstant = GetMatmulApiTiling<InGm<half>, InGm<half>, InGm<float>, InGm<float>>(
    GetMMConfig<MatmulConfigMode::CONFIG_MDL>(kShape));
static_assert(ToMatmulConfig(kConstant).doMultiDataLoad && !ToMatmulConfig(CFG_NORM).doMultiDataLoad);

extern "C" __global__ __aicore__ void constant(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    Matmul<InGm<half>, InGm<half>, InGm<float>, InGm<float>, kConstant> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, static_cast<TCubeTiling*>(nullptr));
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    mm.IterateAll(Global<float>(c));
}

extern "C" __global__ __aicore__ void misuse(GM_ADDR a, GM_ADDR b, GM_ADDR c, int base, int rows, bool sparse) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(rows, 40, 24, base);
    Matmul<InGm<half>, InGm<half>, InGm<float>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    if (sparse) mm.SetSparseIndex(Global<uint8_t>(b));  // @sparse
    mm.IterateAll(Global<float>(c));                    // @all
}
#endif
