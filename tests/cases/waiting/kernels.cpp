// Cores that hand data to one another, in ways that wait and ways that only seem to. The core `late` first does
// `pauses` rounds of other work, so that either side can come first.
#include "../faults/bench.h"

#define HANDOVER(name) \
    extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, uint32_t late, uint32_t pauses)

struct Meeting : Bench {
    /// Core 0 clears the flags, 64 bytes for each core.
    __aicore__ inline Meeting(GM_ADDR input, GM_ADDR output, GM_ADDR scratch, uint32_t late, uint32_t pauses)
        : Bench(input, output, scratch), late_(late), pauses_(pauses) {
        word = Local<int32_t>(8);
        words = Local<int32_t>(16 * GetBlockNum());
        tile = Loaded(64, own);
        spare = Local(64);
        Duplicate(words, 0, 16 * GetBlockNum());
        PipeBarrier<PIPE_ALL>();
        if (GetBlockIdx() == 0) DataCopy(flags, words, 16 * GetBlockNum());
        SyncAll();
        Pause();
    }

    __aicore__ inline void Work() {
        DataCopy(spare, x, 64);
        PipeBarrier<PIPE_ALL>();
    }
    __aicore__ inline void Pause() {
        for (uint32_t pause = 0; GetBlockIdx() == late_ && pause < pauses_; ++pause) Work();
    }
    __aicore__ inline void Raise(int64_t core, int32_t value) {
        Duplicate(word, value, 8);
        PipeBarrier<PIPE_ALL>();
        DataCopy(flags[core * 16], word, 8);
        PipeBarrier<PIPE_ALL>();
    }
    /// Stores this core's tile in the workspace, and then its flag.
    __aicore__ inline void Send(int32_t value = 1) {
        DataCopy(w[own], tile, 64);
        Raise(GetBlockIdx(), value);
    }
    __aicore__ inline void Receive(int64_t core) {
        DataCopy(spare, w[core * 64], 64);
        Store(spare, 64, own);
        PipeBarrier<PIPE_ALL>();
    }
    __aicore__ inline int32_t Copied(int64_t core) {
        DataCopy(word, flags[core * 16], 8);
        return word.GetValue(0);
    }
    __aicore__ inline int32_t Fetched(int64_t core) {
        Flush(flags[core * 16]);
        return flags.GetValue(core * 16);
    }
    __aicore__ inline int32_t Bypassed(int64_t core) { return ReadGmByPassDCache(flags.GetPhyAddr(core * 16)); }

    const int64_t own = GetBlockIdx() * 64;
    const int64_t next = (GetBlockIdx() + 1) % GetBlockNum();
    LocalTensor<int32_t> word, words;
    LocalTensor<float> tile, spare;

private:
    uint32_t late_;
    uint32_t pauses_;
};

/// Core 1 sends, and core 0 receives after `wait`.
#define ONE_WAY(name, wait)                       \
    HANDOVER(name) {                              \
        Meeting m(x, z, workspace, late, pauses); \
        if (GetBlockIdx() == 1) m.Send();         \
        if (GetBlockIdx() != 0) return;           \
        wait;                                     \
        m.Receive(1);                             \
    }

ONE_WAY(waits_by_copies, while (m.Copied(1) != 1) continue)
ONE_WAY(waits_by_flushing, while (m.Fetched(1) == 0) continue)
ONE_WAY(waits_past_the_cache, while (m.Bypassed(1) < 1) continue)
ONE_WAY(waits_after_a_first_look, for (int32_t seen = m.Copied(1); seen != 1;) seen = m.Fetched(1))
ONE_WAY(waits_with_a_limit, for (int tries = 0; tries < 100000 && m.Copied(1) != 1; ++tries) continue)
ONE_WAY(waits_and_works, while (m.Copied(1) != 1) m.Work())

ONE_WAY(waits_and_traps_soon, for (int tries = 0; m.Copied(1) != 1; ++tries) if (tries == 200) Trap())

/// A core may be a whole round ahead of the one that looks at its flag.
HANDOVER(waits_in_every_round) {
    Meeting m(x, z, workspace, late, pauses);
    for (int32_t round = 1; round <= 6; ++round) {
        if (round % 2 == 1) DataCopy(m.w[m.own], m.tile, 64);
        if (round % 2 == 0) m.Receive(m.next);
        m.Raise(GetBlockIdx(), round);
        m.Pause();
        for (int64_t core = 0; core < GetBlockNum(); ++core) {
            while (m.Copied(core) < round) continue;
        }
    }
}

/// The flags are floats, and the vector unit adds them up.
HANDOVER(waits_for_a_sum) {
    Meeting m(x, z, workspace, late, pauses);
    const auto seen = m.words.ReinterpretCast<float>(), sum = m.Local(8), work = m.Local(64);
    m.Send(0x3F800000);
    do {
        DataCopy(seen, m.flags.ReinterpretCast<float>(), 16 * GetBlockNum());
        PipeBarrier<PIPE_ALL>();
        ReduceSum(sum, seen, work, 16 * GetBlockNum());
    } while (sum.GetValue(0) < static_cast<float>(8 * GetBlockNum()));
    m.Receive(m.next);
}

HANDOVER(waits_for_its_neighbour) {
    Meeting m(x, z, workspace, late, pauses);
    m.Send();
    do DataCopy(m.words, m.flags, 16 * GetBlockNum());
    while (m.words.GetValue(m.next * 16) != 1);
    m.Receive(m.next);
}

HANDOVER(waits_for_a_countdown) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() == 0) m.Raise(0, GetBlockNum());
    SyncAll();
    m.Pause();
    DataCopy(m.w[m.own], m.tile, 64);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<int32_t>();
    m.Raise(0, -1);
    SetAtomicNone();
    while (m.Copied(0) > 0) continue;
    m.Receive(m.next);
}

/// Each core adds to one tile when its turn comes.
HANDOVER(waits_for_its_turn) {
    Meeting m(x, z, workspace, late, pauses);
    while (m.Bypassed(0) != GetBlockIdx()) continue;
    if (GetBlockIdx() > 0) DataCopy(m.spare, m.z, 64);
    PipeBarrier<PIPE_ALL>();
    if (GetBlockIdx() > 0) Add(m.tile, m.tile, m.spare, 64);
    m.Store(m.tile, 64);
    m.Raise(0, GetBlockIdx() + 1);
}

HANDOVER(waits_in_a_library_barrier) {
    Meeting m(x, z, workspace, late, pauses);
    DataCopy(m.w[m.own], m.tile, 64);
    SyncAll(m.flags, m.words);
    m.Receive(m.next);
}

HANDOVER(waits_for_the_block_before) {
    Meeting m(x, z, workspace, late, pauses);
    WaitPreBlock(m.flags, m.words);
    if (GetBlockIdx() > 0) m.Receive(GetBlockIdx() - 1);
    DataCopy(m.w[m.own], m.tile, 64);
    NotifyNextBlock(m.flags, m.words);
}

ONE_WAY(races_after_one_copy, m.Copied(1))
ONE_WAY(races_after_one_load, m.Fetched(1))
ONE_WAY(races_after_one_load_past_the_cache, m.Bypassed(1))
ONE_WAY(races_after_a_test, if (m.Copied(1) != 1) return )
ONE_WAY(races_after_a_fixed_loop, for (int round = 0; round < 100; ++round) m.Bypassed(1))
ONE_WAY(races_after_hits_in_the_cache, for (int tries = 0; tries < 100 && m.flags.GetValue(16) != 1; ++tries) continue)
ONE_WAY(races_after_a_wait_that_always_holds, while (m.Copied(1) < 0) continue)

HANDOVER(races_and_waits_too_late) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() == 1) m.Send();
    if (GetBlockIdx() != 0) return;
    m.Copied(1);
    m.Receive(1);
    while (m.Copied(1) != 1) continue;
}

ONE_WAY(races_after_giving_up, for (int tries = 0; tries < 100 && m.Copied(1) != 1; ++tries) continue)

/// The tile is ready at the second stage.
HANDOVER(races_after_too_early_a_stage) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() == 1) m.Raise(1, 1);
    if (GetBlockIdx() == 1) m.Send(2);
    if (GetBlockIdx() != 0) return;
    while (m.Copied(1) < 1) continue;
    m.Receive(1);
}

HANDOVER(races_with_a_counter_one_short) {
    Meeting m(x, z, workspace, late, pauses);
    DataCopy(m.w[m.own], m.tile, 64);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<int32_t>();
    m.Raise(0, 1);
    SetAtomicNone();
    while (m.Copied(0) < GetBlockNum() - 1) continue;
    const auto all = m.Local(64 * GetBlockNum());
    DataCopy(all, m.w, 64 * GetBlockNum());
    PipeBarrier<PIPE_ALL>();
    for (int64_t core = 0; core < GetBlockNum(); ++core) Add(m.tile, m.tile, all[core * 64], 64);
    m.Store(m.tile, 64, m.own);
}

/// Two cores can both find the lock free.
HANDOVER(races_under_a_plain_lock) {
    Meeting m(x, z, workspace, late, pauses);
    while (m.Bypassed(0) != 0) continue;
    m.Raise(0, 1);
    DataCopy(m.spare, m.z, 64);
    PipeBarrier<PIPE_ALL>();
    Add(m.spare, m.spare, m.tile, 64);
    m.Store(m.spare, 64);
    m.Raise(0, 0);
}

HANDOVER(races_with_two_atomic_modes) {
    Meeting m(x, z, workspace, late, pauses);
    SetAtomicAdd<float>();
    if (GetBlockIdx() == 0) SetAtomicMax<float>();
    DataCopy(m.z, m.tile, 64);
    SetAtomicNone();
}

/// The flag is still up from the first round.
HANDOVER(races_on_a_flag_that_is_not_reset) {
    Meeting m(x, z, workspace, late, pauses);
    for (int round = 0; round < 2; ++round) {
        if (GetBlockIdx() == 1) m.Send();
        while (GetBlockIdx() == 0 && m.Copied(1) != 1) continue;
        if (GetBlockIdx() == 0) m.Receive(1);
        SyncAll();
        m.Pause();
    }
}

/// Core 0 fetches every flag, waits for that of core 2, and takes the tile of core 1.
HANDOVER(races_after_waiting_for_another) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() != 0) return m.Send();
    do DataCopy(m.words, m.flags, 16 * GetBlockNum());
    while (m.words.GetValue(2 * 16) != 1);
    m.Receive(1);
}

HANDOVER(races_to_add_with_scalars) {
    Meeting m(x, z, workspace, late, pauses);
    m.z.SetValue(0, m.z.GetValue(0) + 1.0f);  // @update
    Flush(m.z);
}

HANDOVER(races_to_add_with_copies) {
    Meeting m(x, z, workspace, late, pauses);
    DataCopy(m.spare, m.z, 64);  // @fetch_total
    PipeBarrier<PIPE_ALL>();
    Adds(m.spare, m.spare, 1.0f, 64);
    m.Store(m.spare, 64);
}

/// The cores watch the counter, which makes it a flag word.
HANDOVER(races_to_count_arrivals) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() != 0) WriteGmByPassDCache(m.flags.GetPhyAddr(0), m.Bypassed(0) + 1);
    while (m.Copied(0) < 1) continue;
}

/// Each core stores 60 elements and reads 64 back, of which it keeps `kept`.
__aicore__ inline void ReadHalo(Meeting& m, uint32_t kept) {
    DataCopyPad(m.w[GetBlockIdx() * 60], m.tile, {1, 60 * sizeof(float), 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
    if (GetBlockIdx() + 1 == GetBlockNum()) return;
    DataCopy(m.spare, m.w[GetBlockIdx() * 60], 64);
    PipeBarrier<PIPE_ALL>();
    Abs(m.spare, m.spare, 64);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(m.z[m.own], m.spare, {1, kept * 4, 0, 0, 0});
}

HANDOVER(races_on_a_halo) {
    Meeting m(x, z, workspace, late, pauses);
    ReadHalo(m, 61);
}

HANDOVER(warns_of_a_discarded_halo) {
    Meeting m(x, z, workspace, late, pauses);
    ReadHalo(m, 60);
}

HANDOVER(warns_as_all_store_the_same) {
    Meeting m(x, z, workspace, late, pauses);
    DataCopy(m.w, m.Loaded(64), 64);
    PipeBarrier<PIPE_ALL>();
    m.Receive(0);
}

/// Core 0 stores nothing, so it may come before all the others.
HANDOVER(races_as_the_others_store_the_same) {
    Meeting m(x, z, workspace, late, pauses);
    if (GetBlockIdx() != 0) DataCopy(m.w, m.Loaded(64), 64);
    PipeBarrier<PIPE_ALL>();
    m.Receive(0);
}

/// The last block takes the first one's tile. With one block more than there are cores, the two share a core.
HANDOVER(first_block_to_last) {
    Bench b(x, z, workspace);
    const auto tile = b.Loaded(64);
    if (GetBlockIdx() == 0) DataCopy(b.w, tile, 64);  // @first_block
    if (GetBlockIdx() + 1 != GetBlockNum()) return;
    DataCopy(tile, b.w, 64);  // @last_block
    b.Store(tile, 64);
}
