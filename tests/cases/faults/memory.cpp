// Faults of size, address and content, each with its corrected version.
#include "bench.h"

KERNEL(rows_of_twelve) {
    Bench b(x, z, workspace);
    for (uint32_t row = 0; row < 4; ++row) {
        const auto local = b.Local(16);
        Duplicate(local, 1.0f, 16);
        PipeBarrier<PIPE_ALL>();
        if (!fixed) DataCopy(b.z[row * 12], local, 12);  // @twelve
        if (fixed) DataCopyPad(b.z[row * 12], local, {1, 12 * sizeof(float), 0, 0, 0});
    }
}

KERNEL(last_tile) {
    Bench b(x, z, workspace);
    const auto local = b.Local(32 * 8);
    Duplicate(local, 1.0f, 32 * 8);
    PipeBarrier<PIPE_ALL>();
    for (uint32_t row = 0; row < 100; row += 32) {
        const uint32_t rows = fixed && row == 96 ? 4 : 32;
        DataCopy(b.z[row * 8], local, rows * 8);  // @last_tile
    }
}

KERNEL(into_padding) {
    Bench b(x, z, workspace);
    const auto local = b.Local(16);
    if (!fixed) DataCopy(local, b.x, 16);  // @padding
    if (fixed) DataCopyPad(local, b.x, {1, 12 * sizeof(float), 0, 0, 0}, {});
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(b.z, local, {1, 12 * sizeof(float), 0, 0, 0});
}

KERNEL(scalar_past_the_end) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(8);
    b.z.SetValue(0, local.GetValue(fixed ? 7 : 8));  // @element
    b.z.SetValue(fixed ? 1 : 40, 0.0f);              // @global_element
}

KERNEL(packed_bursts) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(16);
    const DataCopyExtParams bursts{16, 4, 0, 0, 0}, whole{1, 64, 0, 0, 0};
    DataCopyPad(b.z, local, fixed ? whole : bursts);  // @bursts
}

KERNEL(four_bytes_in) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(72), out = b.Local(64);
    Abs(out, in[fixed ? 8 : 1], 64);  // @four_bytes
    b.Store(out, 64);
}

KERNEL(six_of_eight) {
    Bench b(x, z, workspace);
    const auto counts = b.Local<int32_t>(8);
    Duplicate(counts, 0, fixed ? 8 : 6);  // @six
    Order<HardEvent::V_MTE3>();
    SetAtomicAdd<int32_t>();
    DataCopy(Global<int32_t>(z), counts, 8);  // @eight
    SetAtomicNone();
}

KERNEL(atomic_on_nothing) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(8);
    if (fixed) DataCopy(b.z, local, 8);
    PipeBarrier<PIPE_MTE3>();
    SetAtomicAdd<float>();
    DataCopy(b.z, local, 8);  // @uncleared
    SetAtomicNone();
}

KERNEL(three_hundred_repeats) {
    Bench b(x, z, workspace);
    const uint32_t count = 300 * 64;
    const auto local = b.Local(count);
    const uint8_t repeats = static_cast<uint8_t>(count / 64);
    if (!fixed) Duplicate(local, 1.0f, 64, repeats, 1, 8);  // @repeats
    if (fixed) Duplicate(local, 1.0f, count);
    Muls(local, local, 2.0f, count);  // @doubled
    Order<HardEvent::V_MTE3>();
    DataCopy(b.z, local, count);  // @all_repeats
}

KERNEL(stride_of_256) {
    Bench b(x, z, workspace);
    const uint32_t pitch = 256 * 8;
    const auto in = b.Loaded(4 * 64), out = b.Local(4 * pitch);
    if (!fixed) Abs(out, in, 64, 4, {1, 1, static_cast<uint8_t>(pitch / 8), 8});  // @stride
    for (uint32_t row = 0; fixed && row < 4; ++row) Abs(out[row * pitch], in[row * 64], 64);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.z, out, {4, 8, 256 - 8, 0});  // @strided_out
}

KERNEL(uninit_through_workspace) {
    Bench b(x, z, workspace);
    const auto first = b.Local(16), second = b.Local(16);
    Duplicate(first, 1.0f, fixed ? 16 : 10);  // @ten
    Order<HardEvent::V_MTE3>();
    DataCopy(b.w, first, 16);
    Order<HardEvent::MTE3_MTE2>();
    DataCopy(second, b.w, 16);
    b.Store(second, 16);
}

KERNEL(too_large) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    const uint32_t bytes = fixed ? 32 * 1024 : 64 * 1024;
    pipe.InitBuffer(in, 2, bytes);
    pipe.InitBuffer(out, 2, bytes);                                                     // @too_large
    for (int tile = 0; tile < 2; ++tile) Duplicate(out.AllocTensor<float>(), 0.0f, 8);  // @beyond
}

KERNEL(elements_for_bytes) {
    Bench b(x, z, workspace);
    TBuf<TPosition::VECCALC> first, second;
    b.pipe.InitBuffer(first, fixed ? 64 * sizeof(float) : 64);  // @short_buffer
    b.pipe.InitBuffer(second, 64 * sizeof(float));              // @next_buffer
    Duplicate(first.Get<float>(), 0.0f, 64);                    // @spills
}

/// A read past a buffer is an error when its lanes are stored, and only suspect when they are discarded.
KERNEL(overread) {
    Bench b(x, z, workspace);
    const auto in = b.Loaded(40), neighbour = b.Loaded(64), out = b.Local(64);
    Abs(out, in, 64);  // @overread
    b.Store(out, fixed ? 40 : 64);
}

KERNEL(past_the_last_buffer) {
    Bench b(x, z, workspace);
    const auto local = b.Local(8);
    Duplicate(local, 1.0f, fixed ? 8 : 64);  // @nobody
    b.Store(local, 8);
}

KERNEL(uninit_through_scalars) {
    Bench b(x, z, workspace);
    const auto local = b.Local(8);
    Duplicate(local, 1.0f, fixed ? 8 : 6);                                // @short_fill
    for (uint32_t i = 0; i < 8; ++i) b.z.SetValue(i, local.GetValue(i));  // @moved
}

KERNEL(loose_static_tensor) {
    Bench b(x, z, workspace);
    const LocalTensor<float> local(TPosition::VECCALC, 0, fixed ? 64 : 32);
    Duplicate(local, 1.0f, 64);  // @loose
}

KERNEL(widen_in_place) {
    Bench b(x, z, workspace);
    const auto wide = b.Local(1024);
    const auto narrow = wide.ReinterpretCast<bfloat16_t>()[fixed ? 1024 : 0];
    Duplicate(narrow.ReinterpretCast<uint16_t>(), uint16_t{0x3F80}, 1024);
    Cast(wide, narrow, RoundMode::CAST_NONE, 1024);  // @widen
    b.Store(wide, 1024);
}

KERNEL(shift_by_a_block) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(128);
    Abs(local[fixed ? 64 : 8], local, 64);  // @shift
}

KERNEL(size_without_length) {
    GlobalTensor<float> input;
    if (!fixed) input.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));  // @bound
    if (fixed) input.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), 8);
    Global(z).SetValue(0, static_cast<float>(static_cast<int64_t>(input.GetSize())));  // @size
}

/// x has one element, and the load takes two.
KERNEL(wide_load) {
    Bench b(x, z, workspace);
    const uint64_t both = *reinterpret_cast<__gm__ uint64_t*>(x);  // @wide
    const auto local = b.Local<uint32_t>(8);
    local.SetValue(0, fixed ? both : both >> 32);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(Global<uint32_t>(z), local, {1, sizeof(float), 0, 0, 0});
}
