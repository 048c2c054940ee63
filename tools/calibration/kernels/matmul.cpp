// Products through the Matmul object, with the tilings of the vendor's optimisation ladder. B is stored transposed.
#define ASCENDC_CUBE_ONLY
#include "common.h"
#include "lib/matmul_intf.h"

namespace {

constexpr int kDepth = 8192;

using Half = MatmulType<TPosition::GM, CubeFormat::ND, half>;

/// The last two steps of the ladder give the compiler their tiling.
__aicore__ constexpr MatmulApiStaticTiling constant_tiling(bool unit_flag) {
    // A base block fills L0C, and the two factors share L1 equally.
    constexpr uint32_t kRows = TOTAL_L0C_SIZE / sizeof(float) / 256;
    constexpr MatmulShapeParams kShape = {1024, kRows == 128 ? 1536 : 1024, kDepth, kRows, 256, 64};
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_MDL>(kShape);
    config.enUnitFlag = unit_flag;
    MatmulApiStaticTiling tiling = GetMatmulApiTiling<Half, Half, Half, Half>(config);
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = 1024 / kRows;
    tiling.depthB1 = 8;
    tiling.stepKb = 4;
    tiling.depthA1 = 2 * tiling.stepKa;
    return tiling;
}

constexpr MatmulApiStaticTiling kConstant = constant_tiling(false), kConstantWithUnitFlag = constant_tiling(true);

/// The cores cover the rows in `rounds` equal bands, one after another.
template <const auto& config>
__aicore__ inline void Multiply(GM_ADDR a, GM_ADDR b, GM_ADDR c, const TCubeTiling& tiling, int rounds) {
    TPipe pipe;
    Matmul<Half, MatmulType<TPosition::GM, CubeFormat::ND, half, true>, Half, Half, config> product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
    const int band = tiling.M / rounds;
    const int cores_down = band / tiling.singleCoreM;
    const int64_t column = GetBlockIdx() / cores_down * tiling.singleCoreN;
    product.SetTail(tiling.singleCoreM, static_cast<int>(min<int64_t>(tiling.singleCoreN, tiling.N - column)));
    for (int64_t row = GetBlockIdx() % cores_down * tiling.singleCoreM; row < tiling.M; row += band) {
        product.SetTensorA(bind(a)[row * tiling.Ka]);
        product.SetTensorB(bind(b)[column * tiling.Kb], true);
        product.IterateAll(bind(c)[row * tiling.N + column]);
    }
    product.End();
}

}  // namespace

/// A step of zero stands for the Norm configuration with one base block of each matrix in L1. Level 1 has constant
/// tiling, and level 2 unit flags as well.
extern "C" __global__ __aicore__ void object_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, int rows, int share_rows,
                                                    int share_columns, int columns, int base_rows, int base_columns,
                                                    int step, int rounds, int level) {
    TCubeTiling tiling;
    tiling.M = rows;
    tiling.Ka = tiling.Kb = tiling.singleCoreK = kDepth;
    tiling.N = columns;
    tiling.singleCoreM = share_rows;
    tiling.singleCoreN = share_columns;
    tiling.baseM = base_rows;
    tiling.baseN = base_columns;
    tiling.baseK = 64;
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = step == 0 ? 1 : step;
    tiling.stepKb = step == 0 ? 1 : 4;
    tiling.depthA1 = step == 0 ? 1 : 2 * tiling.stepKa;
    tiling.depthB1 = step == 0 ? 1 : 2 * tiling.stepKb;
    tiling.dbL0A = tiling.dbL0B = 2;
    tiling.dbL0C = 1;
    if (step == 0) return Multiply<CFG_NORM>(a, b, c, tiling, rounds);
    if (level == 1) return Multiply<kConstant>(a, b, c, tiling, rounds);
    if (level == 2) return Multiply<kConstantWithUnitFlag>(a, b, c, tiling, rounds);
    Multiply<CFG_MDL>(a, b, c, tiling, rounds);
}

/// One small product to float, whose tiling the kernel first copies from GM word by word.
extern "C" __global__ __cube__ void small_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR in_gm) {
    using Float = MatmulType<TPosition::GM, CubeFormat::ND, float>;
    TCubeTiling own;
    for (uint32_t word = 0; word < sizeof own / sizeof(uint32_t); ++word)
        reinterpret_cast<uint32_t*>(&own)[word] = reinterpret_cast<__gm__ uint32_t*>(in_gm)[word];
    TPipe pipe;
    Matmul<Half, Half, Float, Float, CFG_NORM> product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &own);
    product.SetTensorA(bind(a));
    product.SetTensorB(bind(b));
    product.IterateAll(bind<float>(c));
    product.End();
}

#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 3510
namespace {

using Scaled = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp4x2_e1m2_t>;
using Brain = MatmulType<TPosition::GM, CubeFormat::ND, bfloat16_t>;

/// L1 holds the scales of `slabs` slabs of each factor.
__aicore__ constexpr MatmulApiStaticTiling mx_tiling(int slabs) {
    MatmulApiStaticTiling tiling = GetMatmulApiTiling<Scaled, Scaled, Brain, Brain>(
        GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{2048, 1024, kDepth, 256, 256, 256}));
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = tiling.dbL0A = tiling.dbL0B = 2;
    tiling.depthA1 = tiling.depthB1 = 4;
    tiling.mxTypePara = 0x01010000 + 0x0101 * slabs;
    return tiling;
}

constexpr MatmulApiStaticTiling kFewScales = mx_tiling(1), kManyScales = mx_tiling(4);

template <const auto& config>
__aicore__ inline void MultiplyScaled(GM_ADDR a, GM_ADDR b, GM_ADDR scales, GM_ADDR c) {
    TPipe pipe;
    Matmul<Scaled, Scaled, Brain, Brain, config, MatmulCallBackFunc<nullptr, nullptr, nullptr>,
           Impl::Detail::MatmulWithScalePolicy>
        product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, static_cast<TCubeTiling*>(nullptr));
    const int64_t row = GetBlockIdx() % 4 * 2048, column = GetBlockIdx() / 4 * 1024;
    product.SetOrgShape(kDepth, kDepth, kDepth);
    product.SetTensorA(bind<fp4x2_e1m2_t>(a + row * kDepth / 2));
    product.SetTensorB(bind<fp4x2_e1m2_t>(b + column / 2));
    product.SetTensorScaleA(bind<fp8_e8m0_t>(scales + row * kDepth / 32), false);
    product.SetTensorScaleB(bind<fp8_e8m0_t>(scales + kDepth * kDepth / 32 + 2 * column), false);
    product.IterateAll(bind<bfloat16_t>(c)[row * kDepth + column]);
    product.End();
}

}  // namespace

/// Here b is not transposed. Its scales follow those of a.
extern "C" __global__ __aicore__ void object_mx_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR scales, GM_ADDR c,
                                                       bool many_scales) {
    if (many_scales) return MultiplyScaled<kManyScales>(a, b, scales, c);
    MultiplyScaled<kFewScales>(a, b, scales, c);
}
#endif
