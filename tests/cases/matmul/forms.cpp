// Less common forms of a product: sparse, chained through L1, summed over heads, and led by both kinds of core.
#include "tiling.h"

namespace {

using Half = InGm<half>;
using Float = InGm<float>;

static_assert(Ceil(int64_t{20000000001}, int64_t{2}) == 10000000001 && IsSameType<decltype(Ceil(7, 2)), int>::value);
static_assert(Align(33U, 32U) == 64 && AlignDown(33, 32) == 32 && CeilAlign<int64_t>(1, 16U) == 16);
static_assert(MaxValue(1, 3, 2) == 3 && AuxGetC0Size<int4b_t>() == 64 && PhyPosIsL1(TPosition::TSCM));

static_assert(CeilT(5, 2) == 3 && CeilNoLog(5, 0) == 0 && CeilAlignT(5, 2) == 6);
static_assert(PhyPosIsGM(TPosition::GM) && PhyPosIsUB(TPosition::VECOUT) && !PhyPosIsL0C(TPosition::A1));
static_assert(DoMatmulNorm(CFG_NORM) && DoMatmulBasicBlock(MM_CFG_BB) && !DoMatmulSpecialBasicBlock(MM_CFG_BB));
static_assert(DoMatmulIBShareNorm(CFG_IBSHARE_NORM) && DoMatmulSpecialMDL(GetSpecialMDLConfig()));

template <int... lengths>
using Lengths = Std::tuple<Std::Int<lengths>...>;
constexpr auto kShaped =
    GetMatmulApiTiling<Half, Half, Float, Float, Lengths<64, 32, 256>, Lengths<32, 16, 64, 128>, Lengths<16, 16, 32>>(
        CFG_MDL);
static_assert(kShaped.singleCoreK == 256 && kShaped.stepM == 2 && kShaped.stepKb == 4 && kShaped.depthA1 == 8);

constexpr MatmulConfig Dual() {
    MatmulConfig config = CFG_NORM;
    config.enableMixDualMaster = true;
    return config;
}
constexpr MatmulConfig kDual = Dual();
using Shared = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>;

}  // namespace

extern "C" __global__ __cube__ void sparse(GM_ADDR a, GM_ADDR b, GM_ADDR index, GM_ADDR bias, GM_ADDR c) {
    TPipe pipe;
    TCubeTiling tiling = Tiling(40, 48, 320, 32);
    tiling.baseK = 128;
    MatmulImpl<InGm<int8_t>, SparseMatmulType<TPosition::GM, TPosition::GM, CubeFormat::ND, int8_t, true>,
               InGm<int32_t>, InGm<int32_t>, CFG_MDL>
        mm;
    mm.Init(&tiling, &pipe);
    mm.SetTensorA(Global<int8_t>(a));
    mm.SetTensorB(Global<int8_t>(b), true);
    mm.SetSparseIndex(Global<uint8_t>(index));
    mm.SetBias(Global<int32_t>(bias));
    mm.IterateAll(Global<int32_t>(c));
    mm.End();
}

/// The first product stays in L1. Its second reader calls it ND, as shipped kernels do: what is in L1 is NZ anyway.
extern "C" __global__ __cube__ void through_l1(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    TBuf<TPosition::TSCM> room;
    pipe.InitBuffer(room, 32 * 32 * sizeof(half));
    const TCubeTiling tiling = Tiling(32, 32, 32, 16);
    MatmulImpl<Half, Half, MatmulType<TPosition::TSCM, CubeFormat::NZ, half>, Float> first;
    MatmulImpl<MatmulType<TPosition::TSCM, CubeFormat::ND, half>, Half, Float> second;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), first, second);
    first.Init(&tiling);
    second.Init(&tiling);
    first.SetTensorA(Global<half>(a));
    first.SetTensorB(Global<half>(b));
    first.IterateAll(room.Get<half>());
    PipeBarrier<PIPE_ALL>();
    second.SetTensorA(room.Get<half>());
    second.SetTensorB(Global<half>(b));
    second.IterateAll(Global<float>(c));
    second.End();
}

/// Two rows of three blocks, each stored after the last as NZ. The lower ones have 8 rows, and room for 16.
extern "C" __global__ __cube__ void banded(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    TCubeTiling tiling = Tiling(24, 96, 16, 16);
    tiling.baseN = 32;
    tiling.stepN = 2;
    MatmulImpl<Half, Half, InGm<float, CubeFormat::NZ>, Float> mm;
    mm.Init(&tiling, &pipe);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    for (int block = 0; mm.Iterate(); ++block) mm.GetTensorC(Global<float>(c)[block * 16 * 32], 0, true);
    mm.End();
}

/// Two groups of three heads.
extern "C" __global__ __cube__ void summed_heads(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    TCubeTiling t = Tiling(16, 16, 16, 16);
    t.ALayoutInfoB = t.BLayoutInfoB = t.CLayoutInfoB = t.CLayoutInfoG = 1;
    t.ALayoutInfoN = t.BLayoutInfoN = t.CLayoutInfoN = 2;
    t.ALayoutInfoG = t.BLayoutInfoG = 3;
    t.ALayoutInfoS = t.ALayoutInfoD = t.BLayoutInfoS = t.BLayoutInfoD = t.CLayoutInfoS1 = t.CLayoutInfoS2 = 16;
    t.BatchNum = 6;
    using Heads = Batched<half, LayoutMode::BNGS1S2>;
    MatmulImpl<Heads, Heads, Batched<float, LayoutMode::BNGS1S2>, Float> mm;
    mm.Init(&t, &pipe);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    mm.IterateBatch(Global<float>(c), false, 0, false);
    mm.End();
}

/// Only the cube core has the tiling. Rows of 13 come into UB with zeros after them.
extern "C" __global__ __mix__(1, 1) void cube_has_tiling(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    TBuf<TPosition::VECIN> room;
    pipe.InitBuffer(room, 16 * 16 * sizeof(float));
    const TCubeTiling tiling = Tiling(16, 13, 40, 16);
    Matmul<Half, Half, MatmulType<TPosition::VECIN, CubeFormat::ND_ALIGN, float>, Float> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, g_coreType == AIC ? &tiling : nullptr);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    while (mm.Iterate()) mm.GetTensorC<true, true>(room.Get<float>(), 0, true, 16, 13);
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(c), room.Get<float>(), 16 * 16);
    mm.End();
}

/// Each vector core passes half of A on before the product, and half of C after it.
extern "C" __global__ __mix__(1, 2) void dual_master(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR left, GM_ADDR sums) {
    constexpr int kHalf = 16 * 32;
    TPipe pipe;
    TBuf<> room;
    pipe.InitBuffer(room, kHalf * sizeof(float));
    const TCubeTiling tiling = Tiling(32, 32, 32, 16);
    Matmul<Shared, Shared, Float, Float, kDual> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    const auto pass_on = [&](auto element, GM_ADDR to, GM_ADDR from) {
        using T = decltype(element);
        if ASCEND_IS_AIV {
            DataCopy(room.Get<T>(), Global<T>(from)[GetSubBlockIdx() * kHalf], kHalf);
            PipeBarrier<PIPE_ALL>();
            DataCopy(Global<T>(to)[GetSubBlockIdx() * kHalf], room.Get<T>(), kHalf);
            PipeBarrier<PIPE_ALL>();
        }
    };
    pass_on(half(0), left, a);
    mm.SetTensorA(Global<half>(left));
    mm.SetTensorB(Global<half>(b));
    mm.IterateAll<false>(Global<float>(sums), 0, false, true);
    mm.WaitIterateAll();
    pass_on(0.0F, c, sums);
    mm.End();
}
