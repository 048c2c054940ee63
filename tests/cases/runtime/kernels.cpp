// Kernels for the copies, queues, pools and cross-core calls. Each reads x and writes z.
#include "kernel_operator.h"

using namespace AscendC;

template <typename T = int32_t>
__aicore__ inline GlobalTensor<T> global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}

__aicore__ inline LocalTensor<int32_t> scratch() { return {TPosition::VECCALC, 0, 4096}; }

__aicore__ inline void store_scratch(GM_ADDR z, uint32_t count) {
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(z), scratch(), count);
}

extern "C" __global__ __aicore__ void strided(GM_ADDR x, GM_ADDR z) {
    DataCopy(scratch(), global(x), DataCopyParams{2, 1, 2, 0});
    store_scratch(z, 16);
}

extern "C" __global__ __aicore__ void padded(GM_ADDR x, GM_ADDR z) {
    DataCopyPad(scratch(), global(x)[1], DataCopyExtParams{2, 12, 4, 0, 0},
                DataCopyPadExtParams<int32_t>{true, 1, 2, -7});
    DataCopyPad(scratch()[16], global(x)[5], DataCopyExtParams{1, 8, 0, 0, 0}, DataCopyPadExtParams<int32_t>());
    store_scratch(z, 24);
}

extern "C" __global__ __aicore__ void padded_out(GM_ADDR x, GM_ADDR z) {
    DataCopy(scratch(), global(x), 24);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(global(z), scratch(), DataCopyExtParams{2, 12, 1, 0, 0});
}

extern "C" __global__ __aicore__ void to_nz(GM_ADDR x, GM_ADDR z) {
    DataCopy(scratch(), global(x), Nd2NzParams{1, 2, 10, 0, 12, 2, 1, 0});
    store_scratch(z, 32);
}

extern "C" __global__ __aicore__ void there_and_back(GM_ADDR x, GM_ADDR z) {
    const LocalTensor<half> tile = scratch().ReinterpretCast<half>();
    DataCopy(tile, global<half>(x), Nd2NzParams{1, 4, 48, 0, 48, 4, 1, 0});
    PipeBarrier<PIPE_ALL>();
    DataCopy(global<half>(z), tile, Nz2NdParamsFull{1, 4, 48, 1, 4, 48, 1});
}

extern "C" __global__ __aicore__ void sliced(GM_ADDR x, GM_ADDR z) {
    const SliceInfo from[] = {{2, 9, 0, 1, 12}, {0, 2, 1, 1, 3}};
    const SliceInfo to[] = {{0, 7, 0, 1, 8}, {0, 1, 0, 1, 2}};
    DataCopy(scratch(), global(x), to, from, 2);
    store_scratch(z, 16);
}

extern "C" __global__ __aicore__ void atomic_sum(GM_ADDR x, GM_ADDR z) {
    DataCopy(scratch(), global(x)[GetBlockIdx() * 8], 8);
    SetAtomicAdd<int32_t>();
    store_scratch(z, 8);
    SetAtomicNone();
}

/// Auto-sync orders every step, in both directions.
extern "C" __global__ __aicore__ void scalar_steps(GM_ADDR x, GM_ADDR z) {
    const LocalTensor<int32_t> tile = scratch();
    DataCopy(tile, global(x), 8);
    tile.SetValue(0, tile.GetValue(7) + 100);
    Adds(tile[8], tile, 1, 8);
    tile(16) = tile.GetValue(8);
    DataCopyPad(global(z), tile[16], DataCopyExtParams{1, 4, 0, 0, 0});
}

template <typename Queue>
__aicore__ inline void pass_through(Queue& queue, GM_ADDR x, GM_ADDR z, uint32_t first, uint32_t tiles) {
    for (uint32_t tile = first; tile < first + tiles; ++tile) {
        LocalTensor<int32_t> data;
        queue.template AllocTensor<int32_t>(data);
        DataCopy(data, global(x)[tile * 8], 8);
        queue.EnQue(data);
        queue.template DeQue<int32_t>(data);
        DataCopy(global(z)[tile * 8], data, 8);
        queue.FreeTensor(data);
    }
}

extern "C" __global__ __aicore__ void in_place_queue(GM_ADDR x, GM_ADDR z) {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> queue;
    pipe.InitBuffer(queue, 2, 32);
    pass_through(queue, x, z, 0, 8);
}

class BackwardsPool {
public:
    __aicore__ inline BackwardsPool() { Init(); }
    template <typename Queue>
    __aicore__ inline void InitBuffer(Queue& queue, uint32_t length) {
        queue.InitStartBufHandle(GetBufHandle(0), 1, length);
        queue.InitBufHandle(this, 0, GetBufHandle(0), GetCurAddr() + 64 - length, length);
    }
    EXTERN_IMPL_BUFPOOL(BackwardsPool, TPosition::VECCALC, 4);
};

extern "C" __global__ __aicore__ void pools(GM_ADDR x, GM_ADDR z) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> first;
    TBufPool<TPosition::VECCALC> second;
    BackwardsPool third;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> queue;
    pipe.InitBufPool(first, 64);
    pipe.InitBufPool(second, 64, first);
    pipe.InitBufPool(third, 64);
    first.InitBuffer(queue, 2, 32);
    pass_through(queue, x, z, 0, 3);
    first.Reset();
    second.InitBuffer(queue, 1, 64);
    pass_through(queue, x, z, 3, 3);
    third.InitBuffer(queue, 32);
    pass_through(queue, x, z, 6, 2);
    LocalTensor<int32_t> last;
    queue.AllocTensor(last);
    AscendC::printf("last buffer at %u\n", static_cast<uint32_t>(last.GetPhyAddr()));
}

/// Each block passes its slice through the workspace to the block before it, with a barrier of the given kind between.
extern "C" __global__ __aicore__ void rotate(GM_ADDR x, GM_ADDR flags, GM_ADDR z, GM_ADDR workspace, int kind) {
    const auto block = static_cast<int32_t>(GetBlockIdx());
    const auto next = static_cast<int32_t>((block + 1) % GetBlockNum());
    const LocalTensor<int32_t> words = scratch()[1024];
    DataCopy(scratch(), global(x)[block * 8], 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(workspace)[block * 8], scratch(), 8);
    if (kind == 0) SyncAll();
    if (kind == 1) SyncAll(global(flags), words);
    if (kind == 2) {
        IBSet(global(flags), words, block, 0);
        IBWait(global(flags), words, next, 0);
    }
    if (kind == 3) {
        GroupBarrier<PipeMode::MTE3_MODE> barrier(flags, 4, 4);
        barrier.Arrive(block);
        barrier.Wait(block);
    }
    DataCopy(scratch(), global(workspace)[next * 8], 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(z)[block * 8], scratch(), 8);
}

/// Each block appends its number as a digit.
extern "C" __global__ __aicore__ void in_order(GM_ADDR z, GM_ADDR workspace) {
    GlobalTensor<int32_t> flags = global(workspace);
    LocalTensor<int32_t> words = scratch();
    InitDetermineComputeWorkspace(flags, words);
    WaitPreBlock(flags, words);
    auto* number = reinterpret_cast<__gm__ int32_t*>(z);
    WriteGmByPassDCache(number, static_cast<int32_t>(ReadGmByPassDCache(number) * 10 + GetBlockIdx() + 1));
    NotifyNextBlock(flags, words);
}

extern "C" __global__ __aicore__ void block_numbers(GM_ADDR z) {
    Duplicate(scratch(), static_cast<int32_t>(block_idx * 8), 8);
    for (int32_t each = 0; each < 8; ++each) scratch()(each) += each;
    DataCopy(global(z)[block_idx * 8], scratch(), 8);
}

extern "C" __global__ __aicore__ void talk(GM_ADDR x) {
    AscendC::printf("%d|%5.2f|%s|%#x|%u|100%%\n", int64_t{-5000000000}, half(1.5), "text", 255, uint8_t{200});
    DataCopy(scratch(), global(x), 8);
    const uint32_t shape[] = {2, 2};
    DumpTensor(scratch(), 7, 4, ShapeInfo(2, shape));
}

extern "C" __global__ __aicore__ void saturate(GM_ADDR z) {
    const LocalTensor<half> tile = scratch().ReinterpretCast<half>();
    Duplicate(tile, half(60000), 32);
    Muls(tile, tile, half(2), 16);
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    Muls(tile[16], tile[16], half(2), 16);
    AscendC::printf("%f %f\n", tile.GetValue(0), tile.GetValue(16));
    store_scratch(z, 16);
}

extern "C" __global__ __aicore__ void layouts() {
    constexpr auto kLayout = MakeLayout(MakeShape(MakeShape(2, 3), 4), MakeStride(MakeStride(1, 8), 2));
    using Trait = TensorTrait<half, TPosition::VECIN,
                              Layout<Shape<Std::Int<4>, Std::Int<16>>, Stride<Std::Int<16>, Std::Int<1>>>>;
    const LocalTensor<Trait> tile(64);
    AscendC::printf("%d %d %u %d\n", kLayout.GetSize(), kLayout(MakeCoord(5, 3)), tile.GetSize(),
                    Std::get<1>(Std::make_tuple(1.0, 9)));
}
