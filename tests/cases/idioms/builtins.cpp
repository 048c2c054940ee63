// Kernels that go below the documented API, or use its rarer calls. Each reads x and writes z.
#include "kernel_operator.h"

using namespace AscendC;

__aicore__ inline GlobalTensor<int32_t> global(GM_ADDR address) {
    GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(address));
    return tensor;
}

__aicore__ inline __ubuf__ int32_t* ub(uint64_t offset) {
    return reinterpret_cast<__ubuf__ int32_t*>(get_imm(offset));  // NOLINT(performance-no-int-to-ptr)
}

struct Sizes {
    int32_t first;
    int32_t second;
};

extern "C" __global__ __aicore__ void struct_through_ub(GM_ADDR x, GM_ADDR z) {
    copy_gm_to_ubuf(ub(64), x + 32, 0, 1, 1, 0, 0);
    pipe_barrier(PIPE_ALL);
    const auto* sizes = reinterpret_cast<__ubuf__ Sizes*>(ub(64));
    global(z).SetValue(0, sizes->first * sizes->second);
}

extern "C" __global__ __aicore__ void raw_arithmetic(GM_ADDR x, GM_ADDR z) {
    copy_gm_to_ubuf(ub(0), x, 0, 2, 1, 1, 0);
    pipe_barrier(PIPE_ALL);
    set_vector_mask(0, 0xff);
    vector_dup(ub(256), 100, 2, 1, 1, 1, 0);
    vmuls(ub(512), ub(0), 3, 2, 1, 1, 1, 1);
    vsub(ub(256), ub(256), ub(512), 2, 1, 1, 1, 1, 1, 1);
    vrelu(ub(256), ub(256), 2, 1, 1, 1, 1);
    pipe_barrier(PIPE_ALL);
    copy_ubuf_to_gm_align_b32(z, ub(256), 0, 2, 12, 0, 0, 0, 0);
}

extern "C" __global__ __aicore__ void raw_atomic_sum(GM_ADDR x, GM_ADDR z) {
    copy_gm_to_ubuf_align_b32(ub(0), x + get_block_idx() * 4, 0, 1, 32, 0, 0, 0, 0);
    pipe_barrier(PIPE_ALL);
    set_atomic_s32();
    set_atomic_add();
    copy_ubuf_to_gm(z, ub(0), 0, 1, 1, 0, 0);
    set_atomic_none();
}

extern "C" __global__ __aicore__ void raw_flush(GM_ADDR /*x*/, GM_ADDR z) {
    global(z).SetValue(0, static_cast<int32_t>(sbitset0(sbitset1(5, 3), 0) * 100 + bcnt1(7) * 10 + sff0(3)));
    dcci(z, cache_line_t::SINGLE_CACHE_LINE, dcci_dst_t::CACHELINE_OUT);
    dsb(DSB_ALL);
    copy_gm_to_ubuf(ub(0), z, 0, 1, 1, 0, 0);
    pipe_barrier(PIPE_ALL);
    copy_ubuf_to_gm(z + 64, ub(0), 0, 1, 1, 0, 0);
}

extern "C" __global__ __aicore__ void spill(GM_ADDR x, GM_ADDR z, GM_ADDR workspace) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 64);
    pipe.InitSpmBuffer(global(GetUserWorkspace(workspace)), 128);
    const LocalTensor<int32_t> tile = buffer.Get<int32_t>();
    DataCopy(tile, global(x), 16);
    PipeBarrier<PIPE_ALL>();
    pipe.WriteSpmBuffer(tile, 16, 32);
    Duplicate(tile, -1, 16);
    pipe.ReadSpmBuffer(tile, {1, 1, 0, 0}, 64);
    DataCopy(global(z), tile, 16);
    tile.Print(10);
    DumpTensor<int32_t>(tile, 7, 1);
}

extern "C" __global__ __aicore__ void atomic_config(GM_ADDR /*x*/, GM_ADDR z) {
    uint16_t type = 9;
    uint16_t operation = 9;
    SetStoreAtomicConfig<AtomicDtype::ATOMIC_S32, AtomicOp::ATOMIC_SUM>();
    GetStoreAtomicConfig(type, operation);
    global(z).SetValue(0, type * 10 + operation);
}

extern "C" __global__ __aicore__ void packed_count(GM_ADDR x, GM_ADDR z) {
    const LocalTensor<int4b_t> tile(TPosition::VECCALC, 0, 64);
    DataCopy(tile, global(x).ReinterpretCast<int4b_t>(), 32);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(z), tile.ReinterpretCast<int32_t>(), 8);
}

// The API's first name, which kernels of that time also reopen.
namespace tik2 {
__aicore__ inline int32_t Blocks() { return static_cast<int32_t>(GetBlockNum()); }
}  // namespace tik2

extern "C" __global__ __aicore__ void old_namespace(GM_ADDR /*x*/, GM_ADDR z) {
    global(z).SetValue(0, tik2::Blocks() + tik2::ONE_BLK_SIZE);
}

extern "C" __global__ __aicore__ void cleared_by_zero(GM_ADDR /*x*/, GM_ADDR z) {
    const LocalTensor<float> tile(TPosition::VECCALC, 0, 8);
    Muls(tile, tile, 0.0F, 8);  // @times_zero
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(z), tile.ReinterpretCast<int32_t>(), 8);  // @store
}

extern "C" __global__ __aicore__ void load_through_veccalc(GM_ADDR x, GM_ADDR /*z*/) {
    TPipe pipe;
    TQue<TPosition::VECCALC, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    LocalTensor<int32_t> tile = queue.AllocTensor<int32_t>();
    DataCopy(tile, global(x), 8);  // @load
    queue.EnQue(tile);
    queue.DeQue<int32_t>();
    Adds(tile, tile, 1, 8);  // @use
    queue.FreeTensor(tile);
}

extern "C" __global__ __aicore__ void old_proposals(GM_ADDR x, GM_ADDR z) {
    constexpr int32_t kScore = 4;
    const LocalTensor<half> tile(TPosition::VECCALC, 0, 256);
    DataCopy(tile, global(x).ReinterpretCast<half>(), 16);
    PipeBarrier<PIPE_ALL>();
    tik2::Concat(tile[128], tile, 1, kScore);
    tik2::Extract(tile[16], tile[128], 1, kScore);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(z).ReinterpretCast<half>(), tile[16], 16);
}
