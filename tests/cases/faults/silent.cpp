// Correct kernels of the sorts that a careless checker would complain about.
#include "bench.h"

KERNEL(auto_synced) {
    Bench b(x, z, workspace);
    TQue<TPosition::VECIN, 1> in;
    b.pipe.InitBuffer(in, 2, 256);
    const auto work = b.Local(64);
    for (uint32_t tile = 0; tile < 4; ++tile) {
        LocalTensor<float> local = in.AllocTensor<float>();
        DataCopy(local, b.x[tile * 64], 64);
        in.EnQue(local);
        local = in.DeQue<float>();
        const float first = local.GetValue(0);
        Muls(work, local, 2.0f, 64);
        Adds(work, work, first, 64);
        work.SetValue(1, work.GetValue(1) - first);
        work(0) -= first;
        b.z.SetValue(tile, work.GetValue(0) + work(1));
        in.FreeTensor(local);
    }
}

KERNEL(few_bytes_anywhere) {
    Bench b(x, z, workspace);
    const auto local = b.Local(8);
    const uint32_t own = GetBlockIdx() * 3;
    DataCopyPad(local, b.x[own], {1, 12, 0, 0, 0}, {});
    Order<HardEvent::MTE2_MTE3>();
    DataCopyPad(b.z[own], local, {1, 12, 0, 0, 0});
}

KERNEL(uninit_discarded) {
    Bench b(x, z, workspace);
    const auto in = b.Local(64), out = b.Local(64);
    DataCopyPad(in, b.x, {1, 40, 0, 0, 0}, {false, 0, 6, 0});
    Order<HardEvent::MTE2_V>();
    Abs(out, in, 64);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.w, out, 64);
    DataCopyPad(b.z, out, {1, 40, 0, 0, 0});
}

KERNEL(uninit_overwritten) {
    Bench b(x, z, workspace);
    const auto uninit = b.Local(16), good = b.Loaded(16);
    DataCopy(b.z, uninit, 16);
    b.Store(good, 16);
}

KERNEL(in_place) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(512), other = b.Loaded(512);
    Abs(local, local, 512);
    Add(other, other, other, 512);
    Add(other, other, other[32], 32);
    Add(other, local, other, 64, 8, {1, 1, 1, 0, 8, 0});
    Muls(other, other, 2.0f, 40, 4, {1, 1, 16, 16});
    Cast(other.ReinterpretCast<half>(), other, RoundMode::CAST_NONE, 512);
    b.Store(local, 512);
}

/// The vector unit works on the first lanes of each row while a copy fills the last.
KERNEL(masked_rows) {
    Bench b(x, z, workspace);
    const auto rows = b.Local(4 * 64);
    Duplicate(rows, 1.0f, 40, 4, 1, 8);
    DataCopy(rows[40], b.x, {4, 3, 0, 5});
    b.Store(rows, 4 * 64);
}

/// A gather could reach all of its buffer, whose other half is being filled.
KERNEL(gather_beside_a_copy) {
    Bench b(x, z, workspace);
    const auto both = b.Loaded(128), out = b.Local(64);
    const auto offsets = b.Local<uint32_t>(64);
    Duplicate(offsets, 4U, 64);
    DataCopy(both[64], b.x, 64);
    Gather(out, both, offsets, 0, 64);
    b.Store(out, 64);
}

/// The last copy steps back, so that it ends with the tensor.
KERNEL(tail_stepped_back) {
    Bench b(x, z, workspace);
    const auto body = b.Loaded(16), tail = b.Loaded(8, 12);
    DataCopy(body, b.x, 16);
    DataCopy(body, b.x, 16);
    b.Store(body, 16);
    DataCopy(b.z[12], tail, 8);
}

KERNEL(atomics) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(64);
    SetAtomicAdd<float>();
    DataCopy(b.z, local, 64);
    DataCopy(b.z, local, 64);
    SetAtomicNone();
}

/// MTE2 before V before MTE3 needs no flag of its own from MTE2 to MTE3, and a wait may be issued before its set.
KERNEL(ordered_by_other_flags) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    DataCopy(b.z, local, 64);
    DataCopy(local, b.x, 64);
    Order<HardEvent::MTE2_V>();
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
}

/// A cross-core flag that comes back orders the core's own pipes.
KERNEL(round_trip) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64);
    DataCopy(local, b.x[GetBlockIdx() * 64], 64);
    CrossCoreSetFlag<0, PIPE_MTE2>(1);
    CrossCoreWaitFlag(1);
    DataCopy(b.z[GetBlockIdx() * 64], local, 64);
}

/// The tiles go once round the ring of cores, each step across whatever `meet` does.
template <typename Meet>
__aicore__ inline void PassRound(Bench& b, Meet meet) {
    const uint32_t own = GetBlockIdx() * 256, next = (GetBlockIdx() + 1) % GetBlockNum() * 256;
    const auto tile = b.Loaded(256, own);
    for (int32_t round = 0; round < GetBlockNum(); ++round) {
        DataCopy(b.w[own], tile, 256);
        PipeBarrier<PIPE_ALL>();
        meet(2 * round + 1);
        DataCopy(tile, b.w[next], 256);
        PipeBarrier<PIPE_ALL>();
        meet(2 * round + 2);
    }
    b.Store(tile, 256, own);
}

/// Flag words start as zeros. All cores clear them all, as kernels do.
__aicore__ inline LocalTensor<int32_t> ClearFlags(Bench& b) {
    const auto words = b.Local<int32_t>(64);
    Duplicate(words, 0, 64);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.flags, words, 64);
    SyncAll();
    return words;
}

KERNEL(hardware_barrier) {
    Bench b(x, z, workspace);
    PassRound(b, [](int32_t) { SyncAll(); });
}

KERNEL(software_barrier) {
    Bench b(x, z, workspace);
    const auto words = ClearFlags(b);
    PassRound(b, [&](int32_t) { SyncAll(b.flags, words); });
}

KERNEL(barrier_by_copies) {
    Bench b(x, z, workspace);
    const auto words = ClearFlags(b), own = b.Local<int32_t>(8);
    PassRound(b, [&](int32_t round) {
        Duplicate(own, round, 8);
        Order<HardEvent::V_MTE3>();
        DataCopy(b.flags[GetBlockIdx() * 8], own, 8);
        PipeBarrier<PIPE_ALL>();
        for (int32_t arrived = 0; arrived < GetBlockNum();) {
            DataCopy(words, b.flags, 8 * GetBlockNum());
            arrived = 0;
            for (int32_t core = 0; core < GetBlockNum(); ++core) arrived += words.GetValue(core * 8) >= round;
        }
    });
}

KERNEL(barrier_by_counter) {
    Bench b(x, z, workspace);
    const auto words = ClearFlags(b), one = b.Local<int32_t>(8);
    Duplicate(one, 1, 8);
    PassRound(b, [&](int32_t round) {
        SetAtomicAdd<int32_t>();
        DataCopy(b.flags, one, 8);
        SetAtomicNone();
        do DataCopy(words, b.flags, 8);
        while (words.GetValue(0) < round * GetBlockNum());
    });
}

KERNEL(barrier_by_scalars) {
    Bench b(x, z, workspace);
    ClearFlags(b);
    PassRound(b, [&](int32_t round) {
        b.flags.SetValue(GetBlockIdx() * 16, round);
        Flush(b.flags[GetBlockIdx() * 16]);
        for (int32_t core = 0; core < GetBlockNum(); ++core) {
            do Flush(b.flags[core * 16]);
            while (b.flags.GetValue(core * 16) < round);
        }
    });
}

KERNEL(barrier_by_pointers) {
    Bench b(x, z, workspace);
    ClearFlags(b);
    volatile __gm__ int32_t* words = b.flags.GetPhyAddr(0);
    PassRound(b, [&](int32_t round) {
        words[GetBlockIdx() * 16] = round;
        Flush(b.flags[GetBlockIdx() * 16]);
        for (int32_t core = 0; core < GetBlockNum(); ++core) {
            do Flush(b.flags[core * 16]);
            while (words[core * 16] < round);
        }
    });
}

/// Core 0 hands a tile to core 1. With `fixed` the receiver is so late that its first look succeeds.
KERNEL(mailbox) {
    Bench b(x, z, workspace);
    const auto tile = b.Loaded(256);
    const auto word = b.Local<int32_t>(8);
    if (GetBlockIdx() == 0) {
        Duplicate(word, 1, 8);
        DataCopy(b.w, tile, 256);
        PipeBarrier<PIPE_ALL>();
        DataCopy(b.flags, word, 8);
        return;
    }
    for (int pause = 0; fixed && pause < 16; ++pause) b.Loaded(64);
    do DataCopy(word, b.flags, 8);
    while (word.GetValue(0) != 1);
    DataCopy(tile, b.w, 256);
    b.Store(tile, 256);
}

KERNEL(ib_flags) {
    Bench b(x, z, workspace);
    const auto words = ClearFlags(b);
    const auto tile = b.Loaded(256);
    if (GetBlockIdx() == 0) {
        DataCopy(b.w, tile, 256);
        return IBSet(b.flags, words, 0, 0);
    }
    IBWait(b.flags, words, 0, 0);
    DataCopy(tile, b.w, 256);
    b.Store(tile, 256);
}

KERNEL(a_line_each) {
    Bench b(x, z, workspace);
    for (uint32_t i = GetBlockIdx() * 16; i < (GetBlockIdx() + 1) * 16; ++i) b.z.SetValue(i, b.x.GetValue(i));
}

/// With `fixed` 0 the elements are floats, and a NaN less itself is NaN.
KERNEL(less_itself) {
    Bench b(x, z, workspace);
    const auto reals = b.Local(64);
    const auto integers = reals.ReinterpretCast<int32_t>();
    if (fixed) Sub(integers, integers, integers, 64);
    if (!fixed) Sub(reals, reals, reals, 64);  // @less_itself
    b.Store(reals, 64);
}

/// Each row is the first plus a multiple of 8. With `fixed` 0 the first row changes too.
KERNEL(rows_of_indices) {
    Bench b(x, z, workspace);
    const auto rows = b.Local<int32_t>(64);
    CreateVecIndex(rows, 0, 8);
    PipeBarrier<PIPE_V>();
    for (int32_t row = 0; row < 8; ++row) Adds(rows[row * 8], rows, row * 8 + (fixed ? 0 : 1), 8);  // @rows
    PipeBarrier<PIPE_V>();
    Cast(rows.ReinterpretCast<float>(), rows, RoundMode::CAST_NONE, 64);
    b.Store(rows.ReinterpretCast<float>(), 64);
}
