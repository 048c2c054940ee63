// The Matmul object's less common calls, used as they should be.
#include "tiling.h"

namespace {

using Half = InGm<half>;
using Float = InGm<float>;

constexpr int kSide = 16, kBlock = kSide * kSide;

/// The top 16 rows of a 32 x 32 x 32 product, which the tiling knows nothing of: with the bias, and twice without.
template <const MatmulConfig& config>
__aicore__ inline void Corner(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    MatmulImpl<Half, Half, Float, Float, config> mm;
    mm.SetSubBlockIdx(0);
    mm.Init(&tiling, &pipe);
#if __NPU_ARCH__ != 2201 && __NPU_ARCH__ != 3510
    TBuf<> room;
    pipe.InitBuffer(room, 8192);
    mm.SetLocalWorkspace(room.Get<uint8_t>());
#endif
    mm.SetOrgShape(32, 32, 32);
    mm.SetSingleShape(16, 32, 16);
    mm.SetTail(-1, -1, 32);
    for (int round = 0; round < 3; ++round) {
        mm.SetTensorA(Global<half>(a));
        mm.SetTensorB(Global<half>(b));
        mm.SetBias(Global<float>(bias));
        if (round == 1) mm.DisableBias();
        if (round == 2) mm.ClearBias();
        mm.IterateAll(Global<float>(c)[round * 2 * kBlock]);
    }
    mm.End();
}

constexpr MatmulConfig kBasic = GetBasicConfig(16, 16, 16);
constexpr MatmulConfig kSpecial = GetSpecialMDLConfig();
constexpr MatmulConfig kLongRows = GetMDLConfig(true);

}  // namespace

extern "C" __global__ __aicore__ void corner(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c) {
    Corner<CFG_NORM>(a, b, bias, c);
}

/// Two matrices of A for each of B. The second call adds the products again.
extern "C" __global__ __aicore__ void broadcast(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    MatmulImpl<Batched<half, LayoutMode::NORMAL>, Batched<half, LayoutMode::NORMAL>, Batched<float, LayoutMode::NORMAL>>
        mm;
    mm.Init(&tiling, &pipe);
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    mm.SetBatchNum(4, 2);
    mm.IterateBatch(Global<float>(c), false, 0, false);
    mm.IterateBatch(Global<float>(c), 0, 1, false);
    mm.End();
}

#if __NPU_ARCH__ == 2201 || __NPU_ARCH__ == 3510
extern "C" __global__ __cube__ void configured(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, int which) {
    if (which == 0) Corner<kBasic>(a, b, bias, c);
    if (which == 1) Corner<kSpecial>(a, b, bias, c);
    if (which == 2) Corner<kLongRows>(a, b, bias, c);
}

/// A third, and then 3 more: the scale's word has the offset in bits 37 to 45, and a sign in bit 46.
extern "C" __global__ __cube__ void to_int8(GM_ADDR a, GM_ADDR b, GM_ADDR x, GM_ADDR y, GM_ADDR c, GM_ADDR z) {
    constexpr uint64_t kScale = 0x3EAAA000 | 3ULL << 37 | 1ULL << 46;
    TPipe pipe;
    const TCubeTiling tiling = Tiling(40, 64, 32, 32);
    MatmulImpl<InGm<int8_t>, InGm<int8_t>, InGm<int8_t>, InGm<int32_t>> integers;
    MatmulImpl<Half, Half, InGm<int8_t>, Float> reals;
    REGIST_MATMUL_OBJ_STATIC(&pipe, GetSysWorkSpacePtr(), integers, &tiling, reals, &tiling);
    integers.SetQuantScalar(kScale);
    integers.SetTensorA(Global<int8_t>(a));
    integers.SetTensorB(Global<int8_t>(b));
    integers.IterateAll(Global<int8_t>(c));
    integers.End();
    reals.SetQuantScalar(kScale);
    reals.SetTensorA(Global<half>(x));
    reals.SetTensorB(Global<half>(y));
    reals.IterateAll(Global<int8_t>(z));
    reals.End();
}

/// One object sets the mode, and the other multiplies: first in HF32, then in float.
template <class Object>
__aicore__ inline void Hf32(GM_ADDR a, GM_ADDR b, GM_ADDR rounded, GM_ADDR exact) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    Object setter;
    Object mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), setter, &tiling, mm, &tiling);
    for (int round = 0; round < 2; ++round) {
        setter.SetHF32(round == 0);
        mm.SetTensorA(Global<float>(a));
        mm.SetTensorB(Global<float>(b));
        mm.IterateAll(Global<float>(round == 0 ? rounded : exact));
    }
    mm.End();
}

extern "C" __global__ __cube__ void own_hf32(GM_ADDR a, GM_ADDR b, GM_ADDR rounded, GM_ADDR exact) {
    Hf32<MatmulImpl<Float, Float, Float>>(a, b, rounded, exact);
}

extern "C" __global__ __mix__(1, 1) void served_hf32(GM_ADDR a, GM_ADDR b, GM_ADDR rounded, GM_ADDR exact) {
    Hf32<MatmulClient<Float, Float, Float>>(a, b, rounded, exact);
}

constexpr MatmulConfig kRounds = GetNormalConfig(false, true);

/// Four products, three times: as one batch, as two that are waited for together, and as two that are taken into UB.
extern "C" __global__ __mix__(1, 1) void rounds(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR workspace) {
    using Heads = Batched<half, LayoutMode::BNGS1S2>;
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    Matmul<Heads, Heads, Batched<float, LayoutMode::BNGS1S2>, Float, kRounds> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 4 * kBlock * sizeof(float));
    for (int way = 0; way < 3; ++way) {
        GlobalTensor<float> place = way == 2 ? Global<float>(workspace) : Global<float>(c)[way * 4 * kBlock];
        mm.SetTensorA(Global<half>(a));
        mm.SetTensorB(Global<half>(b));
        mm.SetWorkspace(place);
        if (way == 0) mm.IterateBatch<false, true>(place, 4, 4, false);
        if (way == 1) mm.IterateNBatch<false, true>(2, 2, 2, false);
        if (way == 2) mm.IterateNBatch<false>(2, 2, 2, false);
        if (way != 2) mm.WaitIterateBatch();
    }
    mm.GetBatchTensorC<false>(buffer.Get<float>(), 2, 2);
    DataCopy(buffer.Get<float>()[2 * kBlock], mm.GetBatchC<false>(2, 2), 2 * kBlock);
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(c)[8 * kBlock], buffer.Get<float>(), 4 * kBlock);
    mm.End();
}

constexpr MatmulConfig kSharedB = GetIBShareNormConfig();

/// Each vector core multiplies its own A by the first B, and takes the block when it is ready.
extern "C" __global__ __mix__(1, 2) void shared_b(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR workspace) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    Matmul<Half, MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>,
           MatmulType<TPosition::VECIN, CubeFormat::ND, float>, Float, kSharedB>
        mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    TBuf<> buffer;
    pipe.InitBuffer(buffer, kBlock * sizeof(float));
    const int own = mm.GetSubBlockIdx() * kBlock;
    mm.SetWorkspace(reinterpret_cast<__gm__ float*>(workspace) + own, kBlock);
    mm.SetTensorA(Global<half>(a)[own]);
    mm.SetTensorB(Global<half>(b));
    mm.Iterate<false>();
    mm.AsyncGetTensorC(buffer.Get<float>());
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(c)[own], buffer.Get<float>(), kBlock);
    mm.End();
}

/// Loads the page of B whose number lies at the address `data`. Pages are `pitch` elements apart.
__aicore__ inline void LoadPage(const LocalTensor<int8_t>& l1, const __gm__ void* pages, int /*row*/, int /*column*/,
                                int /*rows*/, int /*columns*/, const uint64_t pitch, const uint64_t data) {
    const uint32_t page = Global<uint32_t>(reinterpret_cast<GM_ADDR>(data)).GetValue(0);
    DataCopy(l1.ReinterpretCast<half>(), Global<half>((GM_ADDR)pages)[page * pitch], kBlock);
}

constexpr MatmulConfig kByAddress = GetNormalConfig(false, false, false, BatchMode::BATCH_LESS_THAN_L1, false);

/// The page's number changes in place between the products.
extern "C" __global__ __mix__(1, 1) void paged(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR workspace) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(16, 16, 16, 16);
    Matmul<Half, Half, Float, Float, kByAddress, MatmulCallBackFunc<nullptr, nullptr, LoadPage>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 64);
    mm.SetUserDefInfo(kBlock);
    for (uint32_t page = 0; page < 2; ++page) {
        Duplicate(buffer.Get<uint32_t>(), page, 16);
        PipeBarrier<PIPE_ALL>();
        DataCopy(Global<uint32_t>(workspace), buffer.Get<uint32_t>(), 16);
        PipeBarrier<PIPE_ALL>();
        mm.SetSelfDefineData(reinterpret_cast<uint64_t>(workspace));
        mm.SetTensorA(Global<half>(a));
        mm.SetTensorB(Global<half>(b));
        mm.IterateAll(Global<float>(c)[page * kBlock]);
    }
    mm.End();
}
#endif

extern "C" __global__ __aicore__ void anti_quantised(bool by_column) {
    MatmulImpl<Half, Half, Float> mm;
    if (by_column) mm.SetAntiQuantVector(LocalTensor<half>(), LocalTensor<half>());  // @vector
    mm.SetAntiQuantScalar(half(0), half(1));                                         // @scalar
}
