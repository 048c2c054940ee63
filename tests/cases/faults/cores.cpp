// Faults of order between cores and in the scalar unit's cache, each with its corrected version.
#include "bench.h"

KERNEL(one_word_each) {
    Bench b(x, z, workspace);
    if (!fixed) return b.z.SetValue(GetBlockIdx(), 1.0f);  // @word
    const auto local = b.Local(8);
    local.SetValue(0, 1.0f);
    DataCopyPad(b.z[GetBlockIdx()], local, {1, sizeof(float), 0, 0, 0});
}

KERNEL(idle_cores_leave) {
    if (GetBlockIdx() >= 2 && !fixed) return;
    SyncAll();  // @sync
}

/// With `fixed` 2, the waits happen to keep up.
KERNEL(no_back_pressure) {
    for (int round = 0; round < 32; ++round) {
        CrossCoreSetFlag<0, PIPE_MTE3>(3);  // @flood
        if (fixed == 1) CrossCoreWaitFlag(3);
    }
    if (fixed == 0) SyncAll();
    for (int round = 0; round < 32 && fixed != 1; ++round) CrossCoreWaitFlag(3);  // @drain
}

/// Each core owns 100 halves. With `fixed` 2, all store the same value.
KERNEL(hundred_halves) {
    Bench b(x, z, workspace);
    const auto local = b.Local<half>(112);
    Duplicate(local, half(fixed == 2 ? 1.0f : 1.0f + GetBlockIdx()), 112);
    Order<HardEvent::V_MTE3>();
    const auto own = Global<half>(z)[GetBlockIdx() * 100];
    if (fixed != 1) DataCopy(own, local, 112);  // @hundred
    if (fixed == 1) DataCopyPad(own, local, {1, 200, 0, 0, 0});
}

KERNEL(handed_over) {
    Bench b(x, z, workspace);
    const uint32_t own = GetBlockIdx() * 64, next = (GetBlockIdx() + 1) % GetBlockNum() * 64;
    const auto out = b.Loaded(64, own), in = b.Local(64);
    DataCopy(b.w[own], out, 64);  // @hand
    PipeBarrier<PIPE_ALL>();
    if (fixed) SyncAll();
    DataCopy(in, b.w[next], 64);  // @fetch
    b.Store(in, 64, own);
}

KERNEL(flag_on_the_wrong_pipe) {
    Bench b(x, z, workspace);
    const uint32_t own = GetBlockIdx() * 64;
    const auto out = b.Loaded(64, own), in = b.Local(64);
    DataCopy(b.w[own], out, 64);  // @before_flag
    if (fixed) CrossCoreSetFlag<0, PIPE_MTE3>(2);
    if (!fixed) CrossCoreSetFlag<0, PIPE_V>(2);
    CrossCoreWaitFlag(2);
    DataCopy(in, b.w[64 - own], 64);  // @after_flag
    b.Store(in, 64, own);
}

/// Core 0 takes so long that the others' partial results are there, which does not make it right.
KERNEL(partial_results) {
    Bench b(x, z, workspace);
    const auto part = b.Local<int32_t>(8), all = b.Local<int32_t>(8 * 4);
    Duplicate(part, 1, 8);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.flags[GetBlockIdx() * 8], part, 8);  // @part
    if (fixed) SyncAll();
    if (GetBlockIdx() != 0) return;
    for (int pause = 0; pause < 8; ++pause) b.Loaded(64);
    DataCopy(all, b.flags, 8 * 4);  // @parts
    b.z.SetValue(0, static_cast<float>(all.GetValue(8) + all.GetValue(16)));
}

KERNEL(cleared_and_added) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(8);
    if (GetBlockIdx() == 0) DataCopy(b.w, local, 8);  // @clear
    PipeBarrier<PIPE_ALL>();
    if (fixed) SyncAll();
    SetAtomicAdd<float>();
    DataCopy(b.w, local, 8);  // @add
    SetAtomicNone();
}

KERNEL(input_overwritten) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64), tiles = b.Local(256);
    for (uint32_t tile = 0; GetBlockIdx() == 0 && tile < 4; ++tile)
        DataCopy(tiles[tile * 64], b.x[tile * 64], 64);  // @input
    if (GetBlockIdx() == 0) b.Store(tiles[128], 8);
    for (int pause = 0; pause < 8; ++pause) b.Loaded(8, 256);
    if (fixed) SyncAll();
    Duplicate(local, 0.0f, 64);
    Order<HardEvent::V_MTE3>();
    if (GetBlockIdx() == 1) DataCopy(b.x[128], local, 64);  // @in_place
}

/// Core 0 reads 12 elements of its own, with a length that is rounded up into those of core 1.
KERNEL(rounded_read) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(16), back = b.Local(16);
    const DataCopyExtParams exact{1, 12 * sizeof(float), 0, 0, 0};
    DataCopyPad(b.w[GetBlockIdx() * 12], local, exact);  // @twelve_own
    Order<HardEvent::MTE3_MTE2>();
    if (!fixed) DataCopy(back, b.w[GetBlockIdx() * 12], 16);  // @sixteen
    if (fixed) DataCopyPad(back, b.w[GetBlockIdx() * 12], exact, {});
}

KERNEL(never_flushed) {
    Bench b(x, z, workspace);
    if (GetBlockIdx() == 0) b.w.SetValue(0, 1.0f);  // @kept
    if (fixed) Flush(b.w);
    SyncAll();
    if (GetBlockIdx() == 1) b.z.SetValue(0, b.w.GetValue(0));  // @missed
}

KERNEL(stale_line) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(8);
    if (GetBlockIdx() == 1) b.w.GetValue(0);
    SyncAll();
    if (GetBlockIdx() == 0) DataCopy(b.w, local, 8);  // @fresh
    SyncAll();
    if (fixed) Flush(b.w);
    if (GetBlockIdx() == 1) b.z.SetValue(0, b.w.GetValue(0));  // @stale
}

KERNEL(copy_of_a_cached_store) {
    Bench b(x, z, workspace);
    const auto local = b.Local(8);
    b.x.SetValue(0, 1.0f);  // @cached
    if (fixed) Flush(b.x);
    DataCopy(local, b.x, 8);  // @copied
    b.Store(local, 8);
}

/// The flag is stored on the same pipe as the data, and may overtake it.
KERNEL(flag_overtakes_data) {
    Bench b(x, z, workspace);
    const auto data = b.Loaded(512);
    const auto word = b.Local<int32_t>(8);
    if (GetBlockIdx() == 0) {
        for (int pause = 0; pause < 8; ++pause) b.Loaded(64);
        Duplicate(word, 1, 8);
        Order<HardEvent::V_MTE3>();
        DataCopy(b.w, data, 512);  // @payload
        if (fixed) PipeBarrier<PIPE_MTE3>();
        DataCopy(b.flags, word, 8);
        return;
    }
    do DataCopy(word, b.flags, 8);
    while (word.GetValue(0) != 1);
    DataCopy(data, b.w, 512);  // @received
    b.Store(data, 512);
}

/// All cores but the last store the same table. The last reads it, with `fixed` after core 0 has stored it. With
/// `fixed` 2, core 1 stores only after that read.
KERNEL(same_table) {
    Bench b(x, z, workspace);
    const auto table = b.Loaded(64), word = b.Local(8);
    const auto ready = word.ReinterpretCast<int32_t>();
    if (GetBlockIdx() < 2) {
        for (int pause = 0; fixed == 2 && GetBlockIdx() == 1 && pause < 32; ++pause) b.Loaded(64);
        DataCopy(b.w, table, 64);  // @same_table
        Duplicate(ready, 1, 8);
        PipeBarrier<PIPE_ALL>();
        if (fixed && GetBlockIdx() == 0) DataCopy(b.flags, ready, 8);
        return;
    }
    for (int pause = 0; pause < 4; ++pause) b.Loaded(64);
    while (fixed && ReadGmByPassDCache(const_cast<__gm__ int32_t*>(b.flags.GetPhyAddr())) != 1) {
    }
    DataCopy(table, b.w, 64);  // @table_read
    b.Store(table, 64);
}
