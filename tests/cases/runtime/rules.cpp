// The manual's rules for buffers and synchronisation, and calls whose results it states.
#include "kernel_operator.h"

using namespace AscendC;

#define KERNEL(name) extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR workspace, uint32_t which)

template <typename T = int32_t>
__aicore__ inline GlobalTensor<T> global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address), 64);
    return tensor;
}

template <TPosition position = TPosition::VECCALC>
__aicore__ inline LocalTensor<int32_t> local(TPipe& pipe, uint32_t bytes) {
    TBuf<position> buffer;
    pipe.InitBuffer(buffer, bytes);
    return buffer.template Get<int32_t>();
}

template <typename T>
__aicore__ inline uint32_t offset_of(const LocalTensor<T>& tensor) {
    return static_cast<uint32_t>(tensor.GetPhyAddr() - LocalTensor<T>(TPosition::VECIN, 0, 8).GetPhyAddr());
}

KERNEL(pipes) {
    TPipe first;
    TPipe idle;
    local(idle, 32);
    if (which == 1) idle.Destroy();
    if (which == 2) idle.DestroyWithoutPipeAll();
    TPipe second;  // @second
    if (which == 3) second = first;
    local(second, 32);
}

constexpr TQueConfig kOneBuffer{false, false, false, 0, 1};

KERNEL(buffers) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> pool;
    TBufPool<TPosition::VECCALC, 17> wide;
    pipe.InitBufPool(pool, 1024);
    pipe.InitBufPool(wide, 1024);  // @wide
    TQue<TPosition::VECIN, 1> four;
    TQue<TPosition::VECIN, 1, &kOneBuffer> configured;
    TBuf<> buffer;
    pool.InitBuffer(four, 4, 32);
    pool.InitBuffer(buffer, 32);         // @fifth
    pipe.InitBuffer(configured, 2, 32);  // @configured
    const LocalTensor<int32_t> tile = local(pipe, 64);
    Duplicate(tile, 1, 16);
    pipe.InitSpmBuffer(global(GetUserWorkspace(workspace)), 64);
    pipe.WriteSpmBuffer(tile, 16);
    PipeBarrier<PIPE_ALL>();
    pipe.WriteSpmBuffer(tile, {1, 2, 0, 0}, 32);  // @spill
    pipe.ReleaseEventID<HardEvent::V_S>(-1);      // @release
    for (int count = 3; count < 64; ++count) local(pipe, 32);
    pipe.InitBuffer(buffer, 32);  // @too_many
}

KERNEL(modes) {
    TPipe pipe;
    SetAtomicAdd<float>();  // @atomic
    SetMaskCount();         // @counter
    if (which == 1) InitSocState();
    if (which == 2) pipe.Reset();
    if (which == 0) {
        pipe.Destroy();
        pipe.Init();
    }
}

KERNEL(barriers) {
    TPipe pipe;
    const LocalTensor<int32_t> words = local(pipe, 32);
    const GlobalTensor<int32_t> flags = global(x);
    SyncAll(flags, words);                              // @scratch
    if (GetBlockIdx() == 0) IBSet(flags, words, 2, 1);  // @block
    CrossCoreSetFlag<0, PIPE_MTE3>(17);                 // @id
    WaitEvent(1);
    NotifyEvent<PIPE_MTE3>(2);  // @partner
}

KERNEL(dumps) {
    TPipe pipe;
    const LocalTensor<int32_t> large = local(pipe, 30752);
    const uint32_t extents[] = {2, 2};
    DumpAccChkPoint(global(x), 7, 8, 2);
    DumpTensor(global(x), 8, 8, ShapeInfo(2, extents));
    DumpTensor(large, 9, 7681, ShapeInfo(2, extents));             // @large
    DumpTensor(LocalTensor<half>(TPosition::A2, 0, 256), 10, 16);  // @fractal
}

/// A list of one vector of 5 elements.
__aicore__ inline GM_ADDR describe_list(GM_ADDR place, GM_ADDR data) {
    const GlobalTensor<uint64_t> words = global<uint64_t>(place);
    const uint64_t values[] = {24, 1, 5, reinterpret_cast<uint64_t>(data)};
    for (int index = 0; index < 4; ++index) words.SetValue(index, values[index]);
    DataCacheCleanAndInvalid<uint64_t, CacheLine::SINGLE_CACHE_LINE>(words);
    return place;
}

KERNEL(lists) {
    ListTensorDesc list(describe_list(GetUserWorkspace(workspace), x), 32, 2);  // @extent
    TensorDesc<int32_t> desc;
    uint64_t extent = 0;
    if (which == 0) desc.SetShapeAddr(&extent);
    list.GetDesc(desc, 0);  // @shape
    printf("tensor %lu of %lu, value %d\n", desc.GetIndex(), extent, desc.GetDataPtr()[3]);
    list.GetDataPtr<int32_t>(1);  // @index
}

__aicore__ inline void announce(int number) { printf("engine %d on %d\n", number, g_coreType); }

KERNEL(fatal) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> pool;
    TBuf<TPosition::A1> inL1;
    const LocalTensor<int32_t> words = local(pipe, 4096);
    if (which == 0) SyncAll<false>();                                       // @kinds
    if (which == 1) SyncAll(global(x), words, 3);                           // @used
    if (which == 2) IBWait(global(x), words, 0, 0);                         // @rounds
    if (which == 3) SetFlag<HardEvent::V_MTE3>(which + 1 + which % 2 * 4);  // @event
    if (which == 4) CrossCoreSetFlag<4, PIPE_V>(0);                         // @mode
    if (which == 5) CrossCoreSetFlag<0, PIPE_S>(0);                         // @pipe
    if (which == 6) pipe.InitSpmBuffer(64);                                 // @l1
    if (which == 8) pipe.InitBufPool(pool, 64);
    if (which == 7 || which == 8) pool.InitBuffer(inL1, 32);                // @pool
    if (which == 9) local<TPosition::A1>(pipe, 32).GetValue(0);             // @element
    if (which == 10) TQueSync<PIPE_V, PIPE_ALL>().SetFlag(0);               // @all
    if (which == 11) GroupBarrier<PipeMode::MTE3_MODE>(x, 2, 2).Arrive(2);  // @group
    if (which == 12) Async<EngineType::AIV, announce>(0);                   // @async
    if (which == 13) SetFlag<HardEvent::V_MTE3>(4);                         // @fewer
}

KERNEL(placed) {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> queue;
    pipe.InitBuffer(queue, Std::make_tuple(4096, 64), Std::make_tuple(1024, 128));
    for (int round = 0; round < 2; ++round) {
        LocalTensor<int32_t> tile = queue.AllocTensor<int32_t>();
        printf("at %u, %u elements\n", offset_of(tile), tile.GetSize());
        DataCopy(tile, global(x)[16 * round], 16);
        tile.SetUserTag(40 + round);
        queue.EnQue(tile);
        printf("%d enqueued, vacant %d, idle %d\n", queue.GetTensorCountInQue(), queue.VacantInQue(),
               queue.HasIdleBuffer());
    }
    while (queue.HasTensorInQue()) {
        LocalTensor<int32_t> tile = queue.DeQue<int32_t>();
        printf("tag %d holds %d\n", tile.GetUserTag(), tile.GetValue(1));
        queue.FreeTensor(tile);
    }
    const int held = pipe.FetchEventID<HardEvent::MTE3_MTE2>();
    queue.FreeAllEvent();
    const TEventID id = pipe.AllocEventID<HardEvent::MTE3_MTE2>();
    printf("ids %d %d %d, next buffer at %u\n", held, id, pipe.FetchEventID<HardEvent::MTE3_MTE2>(),
           offset_of(local(pipe, 64)));
    TQueSync<PIPE_MTE3, PIPE_MTE2> sync;
    sync.SetFlag(id);
    sync.WaitFlag(id);
}

KERNEL(views) {
    TPipe pipe;
    LocalTensor<int32_t> whole = local(pipe, 256);
    LocalTensor<int32_t> rest;
    PopStackBuffer<int32_t, TPosition::VECCALC>(rest);
    LocalTensor<half> part;
    part.SetAddrWithOffset(whole, 16);
    part.SetBufferLen(64);
    const uint32_t extents[] = {4, 8};
    part.SetShapeInfo(ShapeInfo(2, extents));
    printf("rest at %u, part at %u with %u of %u, in VECCALC %d\n", offset_of(rest), offset_of(part), part.GetSize(),
           part.GetShapeInfo().shape[1], part.GetPosition() == static_cast<int32_t>(TPosition::VECCALC));
    TSCM<TPosition::GM, 1> shared;
    pipe.InitBuffer(shared, 1, 512);
    printf("%u in L1\n", shared.AllocTensor<half>().GetSize());

    const auto nested =
        MakeLayout(MakeShape(MakeShape(2, 4), MakeShape(3, 5)), MakeStride(MakeStride(3, 6), MakeStride(1, 24)));
    const auto plain = MakeLayout(MakeShape(3, 4, 5), MakeStride(20, 5, 1));
    auto trait = MakeTensorTrait<float, TPosition::VECIN>(MakeLayout(MakeShape(1, 1, 1), MakeStride(1, 1, 1)));
    trait.SetLayout(plain);
    printf("indices %d %d\n", Crd2Idx(MakeCoord(11, 12), nested), Crd2Idx(MakeCoord(1, 2, 3), trait.GetLayout()));
    printf("sizes %lu %lu %lu %lu %lu %lu\n", ASC_UB_SIZE, ASC_L1_SIZE, ASC_L0A_SIZE, ASC_L0B_SIZE, ASC_L0C_SIZE,
           ASC_BT_SIZE);
}

KERNEL(surroundings) {
    WaitPreTaskEnd();
    MetricsProfStart();
    OOMCheckAddrRange(x, 256);
    if (GetBlockIdx() != GetBlockNum() * GetTaskRatio() - 1) return;
    uint32_t version = 0;
    GetArchVersion(version);
    PRINTF("kind %d: version %x, ratio %ld of %ld, slice %ld\n", g_coreType, version, GetTaskRation(), GetSubBlockNum(),
           ParamOffset<int32_t>(x, 8) - x);
    Async<EngineType::AIC, announce>(1);
    Async<EngineType::AIV, announce>(2);
    if ASCEND_IS_AIC {
        SetLoadDataPaddingValue(half(1));
        InitSocState();
        printf("padding %lu\n", ascsim_api::cube_register(ascsim_api::CubeRegister::LoadPadding));
        return;
    }
    SetSysWorkspaceForce(nullptr);
    SetSysWorkspace(x);
    printf("workspace %d, block %d, supported %d %d, barrier %lu\n", GetSysWorkSpacePtr() == x,
           GetDataBlockSizeInBytes(), SupportType<half, float, half>(), SupportType<half, float>(),
           GroupBarrier<PipeMode::MTE3_MODE>(x, 3, 6).GetWorkspaceLen());
    const int64_t start = GetSystemCycle();
    while (GetSystemCycle() < start + 500) continue;
    PrintTimeStamp(65577);
    MetricsProfStop();
    SetNextTaskStart();
}
