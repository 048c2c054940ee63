// Broken rules that the chip gets past. `which` chooses among a kernel's variants. x counts up from 0.
#include "bench.h"

#define VARIANTS(name) \
    extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, uint32_t which)

constexpr uint32_t kUb = 192 * 1024;

/// The last buffer has 256 bytes in UB, and 256 beyond it.
VARIANTS(beyond_ub) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64);
    const auto offsets = b.Local<int32_t>(64);
    b.Local<uint8_t>(kUb - 768);
    TBuf<TPosition::VECCALC> last, later;
    b.pipe.InitBuffer(last, 512);  // @last
    b.pipe.InitBuffer(later, 32);  // @later
    const auto edge = last.Get<float>();
    Adds(edge, in, 1.0f, 64);
    if (which == 1) Duplicate(edge, 0.0f, 65);                                      // @one_more
    if (which == 2) later.Get<float>().SetValue(0, 1);                              // @scalar
    if (which == 3) Sin(in, edge, 64);                                              // @scratch
    if (which == 4) reinterpret_cast<__ubuf__ float*>(edge.GetPhyAddr())[100] = 0;  // @pointer
    CreateVecIndex(offsets, 0, 64);
    Muls(offsets, offsets, 4, 64);
    Gather(in, edge, offsets.ReinterpretCast<uint32_t>(), 0, 64);
    b.Store(in, 64);
}

/// A buffer of 512 bytes in a pool of 256.
VARIANTS(beyond_pool) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64);
    TBufPool<TPosition::VECCALC> pool;
    TBuf<TPosition::VECCALC> inner, behind;
    b.pipe.InitBufPool(pool, 256);
    pool.InitBuffer(inner, 512);                     // @inner
    if (which != 1) b.pipe.InitBuffer(behind, 256);  // @behind
    const auto area = inner.Get<float>()[which == 0 ? 0 : 64];
    Adds(area, in, 1.0f, 64);  // @spill
    b.Store(area, 64);
}

VARIANTS(odd_buffers) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64);
    TQue<TPosition::CO2, 1> absent;
    TQue<TPosition::VECIN, 1> empty;
    if (which < 2) b.pipe.InitBuffer(absent, 1, 256);                // @absent
    if (which == 1) DataCopy(b.z, absent.AllocTensor<float>(), 64);  // @use_absent
    if (which == 2 || which == 3) b.pipe.InitBuffer(empty, 0, 256);  // @none
    if (which == 3) empty.AllocTensor<float>();                      // @take_none
    for (uint32_t count = 0; which == 4 && count < 70; ++count) b.Local(8);
    b.Store(in, 64);
}

VARIANTS(logic_on_other_types) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(64);
    const auto bytes = in.ReinterpretCast<uint8_t>();
    if (which == 0) And(out.ReinterpretCast<uint8_t>(), bytes, bytes, 128);        // @and
    if (which == 1) Or(out, in, in, 128);                                          // @or
    for (int twice = 0; which == 2 && twice < 2; ++twice) Not(bytes, bytes, 128);  // @not
    b.Store(which == 2 ? in : out, 64);
}

VARIANTS(transposed_bfloats) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(128), out = b.Local(128);
    Transpose(out.ReinterpretCast<bfloat16_t>(), in.ReinterpretCast<bfloat16_t>());  // @bfloats
    Transpose(in.ReinterpretCast<half>(), out.ReinterpretCast<half>());
    b.Store(in, 128);
}

/// No call here can change z.
VARIANTS(idle_calls) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(64);
    const auto integers = out.ReinterpretCast<int32_t>();
    const LocalTensor<float> unset;
    const GlobalTensor<float> unbound;
    Add(out, in, unset, 0);                                         // @unset
    DataCopy(out, unbound, 0);                                      // @unbound
    ShiftLeft(integers, integers, 40, 0);                           // @shift
    Cast(integers, in, RoundMode::CAST_NONE, 0);                    // @cast
    Cast(in, in, RoundMode::CAST_NONE, 64);                         // @in_place
    DataCopy(out, b.x, DataCopyParams(5000, 0, 0, 0));              // @bursts
    DataCopyPad(out, b.x, DataCopyExtParams(0, -32, 0, 0, 0), {});  // @length
    b.pipe.ReleaseEventID<HardEvent::V_MTE3>(9);                    // @release
    DataCopy(out[1], b.x, Nd2NzParams(0, 1, 8, 0, 8, 1, 1, 0));
    Select(out, in.ReinterpretCast<uint8_t>()[1], in, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 0);
    Copy(out, in, 64, 1, CopyRepeatParams(1, 1, 5000, 8));  // @stride
    b.Store(out, 64);
}

VARIANTS(odd_gm_address) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(64);
    DataCopy(Global<uint8_t>(workspace + 1), in.ReinterpretCast<uint8_t>(), 256);
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, Global(workspace + 1), 64);  // @odd
    b.Store(out, 64);
}

/// Five rows of `which` floats lie in strips of 16.
VARIANTS(ragged_strip) {
    Bench b(x, z, workspace);
    DataCopy(b.z, b.Loaded(80), Nz2NdParamsFull(1, 5, which, 1, 5, which, 1));  // @ragged
}

/// Each variant but the last leaves `out` as the chip does.
VARIANTS(wrong_results) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(4096);
    const auto integers = b.Local<int32_t>(64);
    const auto bits = b.Local<uint8_t>(32);
    Duplicate(out, -1.0f, 4096);
    Cast(integers, in, RoundMode::CAST_RINT, 64);
    if (which == 0) Cast(out, integers, RoundMode::CAST_ODD, 64);   // @mode
    if (which == 1) WholeReduceSum(out, in, 64, 256 + 3, 1, 1, 0);  // @repeats
    if (which == 2) {
        CompareScalar(bits, integers, 5, CMPMODE::LT, 64);  // @relation
        Select(out, bits, in, -1.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    }
    PipeBarrier<PIPE_ALL>();
    if (which == 3) DataCopy(out, b.x, DataCopyParams(4096 + 2, 1, 0, 0));        // @count
    if (which == 4) ShiftLeft(out.ReinterpretCast<int32_t>(), integers, 40, 64);  // @distance
    b.Store(out, 64);
}

VARIANTS(unwritten_by_bad_call) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(64);
    Cast(out.ReinterpretCast<int32_t>(), in, RoundMode::CAST_NONE, 64);  // @no_cast
    b.Store(out, 32);
}

/// A 64-bit element is padded with the low word of the value twice.
VARIANTS(wide_padding) {
    Bench b(x, z, workspace);
    const auto out = b.Local<int64_t>(4);
    const DataCopyPadExtParams<int64_t> pad(true, 0, 3, which == 0 ? -1 : 7);
    DataCopyPad(out, Global<int64_t>(x), DataCopyExtParams(1, 8, 0, 0, 0), pad);  // @pad
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<int64_t>(z), out, 4);
}

/// All 64 elements are kept, in a buffer for 8.
VARIANTS(keeps_too_many) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64);
    const auto pattern = b.Local<uint32_t>(8);
    const auto out = b.Local(8);
    if (which == 1) b.Local(64);
    Duplicate(pattern, ~0U, 8);
    uint64_t kept = 0;
    GatherMask(out, in, pattern, true, 64, {1, 1, 8, 8}, kept);  // @sieve
    b.Store(out, 8);
}

VARIANTS(mixed_up_queues) {
    Bench b(x, z, workspace);
    TQue<TPosition::VECIN, 1> first, second;
    TQue<TPosition::VECOUT, 1> other;
    b.pipe.InitBuffer(first, 1, 256);
    b.pipe.InitBuffer(second, 1, 256);
    b.pipe.InitBuffer(other, 1, 256);
    const auto plain = b.Local(64), out = b.Local(64);
    for (uint32_t round = 0; round < 2; ++round) {
        LocalTensor<float> in = which == 3 ? plain : first.AllocTensor<float>();
        DataCopy(in, b.x[round * 32], 32);
        auto& carrier = which == 2 ? second : first;
        if (which != 5 || round == 0) carrier.EnQue(in);  // @enque
        in = carrier.DeQue<float>();                      // @deque
        if (which == 4) in = first.DeQue<float>();        // @deque_again
        Adds(out[round * 32], in, 1.0f, 32);
        if (which == 0) second.FreeTensor(in);  // @free_alike
        if (which == 1) other.FreeTensor(in);   // @free_other
        if (which == 3) Order<HardEvent::V_MTE2>();
        if (which > 1 && which != 3) first.FreeTensor(in);
    }
    b.Store(out, 64);
}

VARIANTS(library_shapes) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(64), out = b.Local(64);
    Duplicate(out, -1.0f, 64);
    const uint32_t no_rows[] = {0, 8};
    if (which == 0) Sum(out, in, SumParams{1, 10, 10});                                 // @one_row
    if (which == 1) Sum(out, in, SumParams{2, 10, 10});                                 // @two_rows
    if (which == 2) ReduceSum<float, Pattern::Reduce::AR>(out, in, no_rows, true);      // @no_rows
    if (which == 3) SoftMax(out, in, SoftMaxTiling{}, SoftMaxShapeInfo{2, 10, 2, 10});  // @softmax
    b.Store(out, 64);
}

/// The cube core runs the same code with a length below zero, and leaves the copy out.
extern "C" __global__ __mix__(1, 1) void other_cores_arguments(GM_ADDR x, GM_ADDR z, GM_ADDR workspace,
                                                               uint32_t which) {
    Bench b(x, z, workspace);
    const auto in = b.Local(64);
    DataCopyPad(in, b.x, DataCopyExtParams(1, g_coreType == AIC ? -256 : 256, 0, 0, 0), {});
    b.Store(in, 64);
}
