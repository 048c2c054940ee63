// Calls that break the Matmul object's rules. The run goes on after each, so one entry breaks many.
#include "tiling.h"

namespace {

using Half = InGm<half>;
using Float = InGm<float>;

/// The matrices hold zeros, and are large enough for any of the tilings.
struct Place {
    GM_ADDR in;
    GM_ADDR out;

    template <class Object>
    __aicore__ inline GlobalTensor<typename Object::DstT> Ready(Object& mm, const TCubeTiling& tiling) const {
        mm.Init(&tiling);
#if __NPU_ARCH__ != 2201
        mm.SetLocalWorkspace(LocalTensor<uint8_t>(TPosition::VECCALC, 0, 8192));
#endif
        return Ready(mm);
    }

    template <class Object>
    __aicore__ inline GlobalTensor<typename Object::DstT> Ready(Object& mm) const {
        mm.SetTensorA(Global<typename Object::SrcAT>(in));
        mm.SetTensorB(Global<typename Object::SrcBT>(in));
        return Global<typename Object::DstT>(out);
    }
};

template <typename Change>
constexpr MatmulConfig With(MatmulConfig config, Change change) {
    change(config);
    return config;
}

template <const MatmulConfig& config, class C = Float>
using Own = MatmulImpl<Half, Half, C, Float, config>;

template <const MatmulConfig& config, LayoutMode layout, CubeFormat format = CubeFormat::ND>
using Batcher = MatmulImpl<Batched<half, layout, format>, Batched<half, layout>, Batched<float, layout>, Float, config>;

__aicore__ inline TCubeTiling Small() {
    TCubeTiling tiling = Tiling(16, 16, 16, 16);
    tiling.ALayoutInfoD = tiling.BLayoutInfoD = tiling.CLayoutInfoS2 = 16;
    return tiling;
}

constexpr MatmulConfig kOneBias = With(CFG_NORM, [](MatmulConfig& c) { c.isBiasBatch = false; });

}  // namespace

#if __NPU_ARCH__ == 2201
constexpr MatmulConfig kBare = With(CFG_NORM, [](MatmulConfig& c) {
    c.enableInit = c.enableSetOrgShape = c.enableSetTail = c.enableQuantVector = false;
    c.enableSetDefineData = c.enableGetTensorC = c.enableSetBias = false;
    c.iterateMode = ITERATE_MODE_ALL;
    c.isA2B2Shared = true;
});

extern "C" __global__ __mix__(1, 1) void served(GM_ADDR in, GM_ADDR out) {
    const Place place{in, out};
    TPipe pipe;
    const TCubeTiling tiling = Small();
    const TCubeTiling other = Tiling(16, 16, 32, 16);
    Matmul<Half, Half, Float, Float, kBare> bare;
    Matmul<Half, Half, Float> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), bare, &tiling, mm, &tiling);  // @agree
    bare.Init(&tiling);
    bare.SetOrgShape(16, 16, 16);
    bare.SetTail(16, 16);
    bare.Init(&other);                // @init
    bare.SetOrgShape(16, 16, 16);     // @shape
    bare.SetUserDefInfo(1);           // @data
    bare.SetTail(8, 16, 16);          // @tail
    bare.SetQuantScalar(0);           // @scale
    bare.SetBias(Global<float>(in));  // @bias
    bare.IterateAll(place.Ready(bare));
    bare.Iterate();                       // @mode
    bare.GetTensorC(Global<float>(out));  // @take
    bare.End();

    mm.SetBatchNum(1, 1);  // @count
    mm.SetHF32(false, 2);  // @rounding
    place.Ready(mm);
    mm.SetOrgShape(16, 16, 16);
    mm.IterateAll(Global<float>(out));  // @order
    mm.SetTensorA(Global<half>(in)[16]);
    mm.SetOrgShape(16, 16, 16);
    mm.IterateAll(place.Ready(mm));
    mm.IterateAll(place.Ready(mm), 4);              // @atomic
    mm.IterateBatch(place.Ready(mm), 1, 1, false);  // @layout
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 1024);
    mm.IterateAll(buffer.Get<float>(), 1);      // @local
    mm.IterateAll<false>(buffer.Get<float>());  // @early
    mm.Iterate<false>();                        // @workspace
    mm.GetTensorC<false>(buffer.Get<float>());
    mm.End();

    CrossCoreSetFlag<0, PIPE_MTE3>(2);  // @held
    CrossCoreSetFlag<0, PIPE_MTE3>(3);  // @spare
    CrossCoreSetFlag<0, PIPE_MTE3>(4);
    for (int id = 2; id <= 4; ++id) CrossCoreWaitFlag(id);
}

constexpr MatmulConfig kSplit = With(CFG_NORM, [](MatmulConfig& c) { c.isEnableChannelSplit = true; });
constexpr MatmulConfig kBasic = GetBasicConfig(16, 16, 16);

extern "C" __global__ __cube__ void declarations(GM_ADDR in, GM_ADDR out) {
    const Place place{in, out};
    TPipe pipe;
    const TCubeTiling tiling = Small();
    MatmulImpl<Float, Float, Float> floats;
    Own<CFG_NORM> halves;
    Own<kSplit> split;
    MatmulImpl<InGm<half, CubeFormat::VECTOR>, Half, Float, Float, kBasic> vector;
    MatmulImpl<Half, Half, Float, Float, CFG_NORM, MatmulCallBackFunc<>, Impl::Detail::NBuffer33MatmulPolicy> nine;
    const TCubeTiling* const t = &tiling;
    REGIST_MATMUL_OBJ(&pipe, nullptr, floats, t, halves, t, split, t, vector, t, nine);  // @five
    floats.SetTensorA(Global<float>(in), true);                                          // @float
    halves.SetTensorB(Global<half>(in), true);                                           // @half
    split.IterateAll(place.Ready(split));                                                // @split
    vector.IterateAll(place.Ready(vector));                                              // @vector
    nine.IterateAll(place.Ready(nine, tiling));                                          // @nine
    MatmulImpl<Half, Half, Float, Float, kBasic, MatmulCallBackFunc<>, Impl::Detail::TrianUpperMatmulPolicy> upper;
    upper.IterateAll(place.Ready(upper, tiling));  // @upper
    MatmulImpl<InGm<int4b_t>, InGm<int4b_t>, InGm<int32_t>> nibbles;
    nibbles.IterateAll(place.Ready(nibbles, Tiling(16, 63, 64, 64)));  // @odd
    MatmulImpl<Transposable<int4b_t>, InGm<int4b_t>, InGm<int32_t>> turned;
    turned.SetTensorA(Global<int4b_t>(in), true);  // @nibbles
    MatmulImpl<InGm<int8_t>, InGm<int8_t>, Half, InGm<int32_t>> bytes;
    bytes.IterateAll(place.Ready(bytes, Tiling(32, 32, 32, 32)));  // @unscaled
    place.Ready(halves, Tiling(32, 16, 16, 16));
    halves.Iterate();
    halves.Iterate(true);  // @partial
    halves.End();
    PipeBarrier<PIPE_ALL>();
    place.Ready(halves, tiling);
    halves.Iterate(false, LocalTensor<float>(TPosition::CO1, 65536, 256));  // @own
}

constexpr MatmulConfig kPreloading = GetMDLConfig(false, false, 1);
constexpr MatmulConfig kOuter = With(CFG_MDL, [](MatmulConfig& c) { c.scheduleType = ScheduleType::OUTER_PRODUCT; });

/// A product of seven blocks along K, with some fields changed.
template <typename Change>
__aicore__ inline TCubeTiling Long(Change change) {
    TCubeTiling tiling = Tiling(16, 16, 112, 16);
    change(tiling);
    return tiling;
}
#define CHANGED(...) Long([](TCubeTiling& t) { __VA_ARGS__; })

extern "C" __global__ __cube__ void tilings(GM_ADDR in, GM_ADDR out) {
    const Place place{in, out};
    TPipe pipe;
    Own<CFG_NORM> norm;
    norm.IterateAll(place.Ready(norm, CHANGED(t.singleCoreM = 2, t.Ka = 65535)));
    norm.IterateAll(place.Ready(norm, CHANGED(t.singleCoreM = 1, t.Ka = 65536)));
    norm.IterateAll(place.Ready(norm, CHANGED(t.singleCoreM = 2, t.Ka = 65536)));        // @rows
    norm.IterateAll(place.Ready(norm, CHANGED(t.stepM = 0)));                            // @zero
    norm.IterateAll(place.Ready(norm, CHANGED(t.iterateOrder = 2)));                     // @switch
    norm.IterateAll(place.Ready(norm, CHANGED(t.depthA1 = 1024)));                       // @deep
    norm.IterateAll(place.Ready(norm, CHANGED(t.baseM = 1040, t.dbL0C = 1)));            // @twice
    norm.IterateAll(place.Ready(norm, CHANGED(t.baseM = 1040, t.shareL0CSize = 1024)));  // @planned
    place.Ready(norm, CHANGED(t.isBias = 0));
    norm.SetBias(Global<float>(in));  // @unbiased
    Own<CFG_MDL> mdl;
    mdl.IterateAll(place.Ready(mdl, CHANGED(t.stepKa = t.depthA1 = 4)));
    mdl.IterateAll(place.Ready(mdl, CHANGED(t.stepKa = t.depthA1 = 3)));                                 // @steps
    mdl.IterateAll(place.Ready(mdl, CHANGED(t.stepM = 2)));                                              // @outer_step
    mdl.IterateAll(place.Ready(mdl, CHANGED(t.depthB1 = 6)));                                            // @depth
    mdl.IterateAll(place.Ready(mdl, CHANGED(t.baseM = 256, t.baseN = 128, t.N = t.singleCoreN = 144)));  // @sums
    Own<kPreloading> preloading;
    preloading.IterateAll(place.Ready(preloading, Tiling(16, 16, 48, 16)));  // @preload
    Own<kOuter> outer;
    outer.IterateAll(place.Ready(outer, Tiling(16, 16, 32, 16)));  // @outer
    Own<kBasic> basic;
    basic.IterateAll(place.Ready(basic, Tiling(24, 16, 16, 16)));  // @ragged
}

constexpr MatmulConfig kSingly = With(kOneBias, [](MatmulConfig& c) { c.batchMode = BatchMode::SINGLE_LARGE_THAN_L1; });

extern "C" __global__ __cube__ void batches(GM_ADDR in, GM_ADDR out) {
    const Place place{in, out};
    TPipe pipe;
    Batcher<CFG_MDL, LayoutMode::NORMAL> mdl;
    mdl.IterateBatch(place.Ready(mdl, Small()), 1, 1, false);  // @batch_mdl
    Batcher<CFG_NORM, LayoutMode::BSNGD, CubeFormat::NZ> fractal;
    fractal.IterateBatch(place.Ready(fractal, Small()), 1, 1, false);  // @fractal
    Batcher<CFG_NORM, LayoutMode::BSNGD> heads;
    heads.IterateBatch(place.Ready(heads, Small()), 1, 1, true);  // @sequential
    heads.SetWorkspace(place.Ready(heads));
    heads.IterateNBatch(1, 1, 1, false);  // @rounds
    Batcher<CFG_NORM, LayoutMode::NORMAL> normal;
    normal.IterateBatch(place.Ready(normal, Tiling(128, 128, 1024, 128)), 1, 1, false);
    normal.IterateBatch(place.Ready(normal), 2, 1, false);  // @large
    Batcher<kSingly, LayoutMode::BNGS1S2> unordered;
    unordered.IterateBatch(place.Ready(unordered, Small()), 1, 1, false);  // @normal
    Batcher<kSingly, LayoutMode::NORMAL> singly;
    place.Ready(singly, Small());
    singly.SetBias(Global<float>(in));
    singly.IterateBatch(Global<float>(out), 1, 1, false);            // @one_bias
    normal.IterateBatch(place.Ready(normal, Small()), 2, 3, false);  // @counts
}

/// Each of these ends the launch.
extern "C" __global__ __cube__ void fatal(GM_ADDR in, GM_ADDR out, int which) {
    const Place place{in, out};
    TPipe pipe;
    Own<CFG_NORM> mm;
    if (which == 0) mm.IterateAll(Global<float>(out));                       // @unset
    if (which == 1) mm.IterateAll(place.Ready(mm, Tiling(32, 32, 32, 24)));  // @base
    if (which == 2) mm.IterateAll(place.Ready(mm, Tiling(16, 16, 0, 16)));   // @share
    if (which == 3) mm.GetTensorC(place.Ready(mm, Small()));                 // @none
}

constexpr MatmulConfig kRounds = With(CFG_NORM, [](MatmulConfig& c) { c.isNBatch = true; });

/// So does each of these, in an object that is ready for a product.
extern "C" __global__ __cube__ void fatal_when_ready(GM_ADDR in, GM_ADDR out, int which) {
    const Place place{in, out};
    TPipe pipe;
    Own<CFG_NORM> mm;
    const GlobalTensor<float> c = place.Ready(mm, Small());
    if (which == 0) mm.SetTensorA(LocalTensor<half>(TPosition::VECOUT, 0, 256));  // @from_ub
    if (which == 1) mm.IterateAll(LocalTensor<float>(TPosition::VECIN, 0, 256));  // @into_ub
    if (which == 2) {
        // Each block takes more than half of L0C.
        TCubeTiling wide = Tiling(144, 128, 16, 16);
        wide.baseM = 144;
        wide.baseN = 128;
        wide.dbL0C = 1;
        Own<CFG_NORM> other;
        place.Ready(mm, wide);
        place.Ready(other, wide);
        mm.Iterate();
        other.Iterate();
        mm.GetTensorC(c);  // @taken
    }
    if (which == 3) {
        using Sparse = SparseMatmulType<TPosition::GM, TPosition::GM, CubeFormat::ND, int8_t, true>;
        MatmulImpl<InGm<int8_t>, Sparse, InGm<int32_t>, InGm<int32_t>, CFG_NORM> sparse;
        const TCubeTiling tiling = Tiling(64, 64, 64, 64);
        sparse.Init(&tiling);
        sparse.SetTensorA(Global<int8_t>(in));
        sparse.SetTensorB(Global<int8_t>(in), true);
        sparse.SetSparseIndex(Global<uint8_t>(in));
        sparse.IterateAll(Global<int32_t>(out));  // @sparse_norm
    }
    if (which == 4) {
        Batcher<kRounds, LayoutMode::BSNGD> rounds;
        place.Ready(rounds, Small());
        rounds.IterateNBatch(1, 1, 1, false);  // @no_workspace
    }
}

constexpr MatmulConfig kDual = With(CFG_NORM, [](MatmulConfig& c) { c.enableMixDualMaster = true; });

extern "C" __global__ __mix__(1, 2) void dual_by_blocks() {
    TPipe pipe;
    const TCubeTiling tiling = Small();
    Matmul<Half, Half, Float, Float, kDual> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    Place{GetSysWorkSpacePtr(), GetSysWorkSpacePtr()}.Ready(mm);
    mm.Iterate();  // @dual
}

extern "C" __global__ __mix__(1, 2) void joint() {
    using Shared = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>;
    TPipe pipe;
    const TCubeTiling tiling = Small();
    Matmul<Shared, Shared, Float> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    Place{GetSysWorkSpacePtr(), GetSysWorkSpacePtr()}.Ready(mm);
    mm.Iterate();  // @joint
}
#else
constexpr MatmulConfig kOuter = With(CFG_NORM, [](MatmulConfig& c) { c.scheduleType = ScheduleType::OUTER_PRODUCT; });

extern "C" __global__ __aicore__ void coupled(GM_ADDR in, GM_ADDR out) {
    const Place place{in, out};
    TPipe pipe;
    Own<CFG_NORM> mm;
    mm.IterateAll(place.Ready(mm, Tiling(16, 20, 16, 16)));  // @narrow
    mm.WaitIterateAll();                                     // @lacking
    MatmulImpl<Transposable<int8_t>, InGm<int8_t>, InGm<int32_t>> bytes;
    bytes.SetTensorA(Global<int8_t>(in), true);  // @bytes
    Batcher<CFG_NORM, LayoutMode::BSNGD> heads;
    heads.IterateBatch(place.Ready(heads, Small()), 1, 1, false);  // @heads
    Own<kOuter> outer;
    place.Ready(outer, Small());
    outer.IterateAll(LocalTensor<float>(TPosition::VECIN, 8192, 256));  // @to_ub
}

extern "C" __global__ __aicore__ void cramped(GM_ADDR in, GM_ADDR out) {
    TPipe pipe;
    Own<CFG_NORM> mm;
    const GlobalTensor<float> c = Place{in, out}.Ready(mm, Small());
    mm.SetLocalWorkspace(LocalTensor<uint8_t>(TPosition::VECCALC, 0, 512));
    mm.IterateAll(c);  // @cramped
}
#endif
