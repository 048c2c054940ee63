// Faults of order within a core, each with its corrected version.
#include "bench.h"

KERNEL(fill_and_store) {
    Bench b(x, z, workspace);
    TBuf<TPosition::VECCALC> ones;
    b.pipe.InitBuffer(ones, 32);
    Duplicate(ones.Get<float>(), 1.0f, 8);  // @fill
    if (fixed) Order<HardEvent::V_MTE3>();
    DataCopy(b.z, ones.Get<float>(), 8);  // @store
}

KERNEL(two_views) {
    Bench b(x, z, workspace);
    const auto both = b.Local(128), sum = b.Local(64);
    const auto first = both, second = both[64];
    Duplicate(sum, 0.0f, 64);
    for (uint32_t round = 0; round < 3; ++round) {
        if (round > 0) WaitFlag<HardEvent::V_MTE2>(EVENT_ID0);  // @early_wait
        DataCopy(both, b.x[round * 128], 128);                  // @refill
        Order<HardEvent::MTE2_V>();
        Add(sum, sum, first, 64);
        if (!fixed && round < 2) SetFlag<HardEvent::V_MTE2>(EVENT_ID0);
        Add(sum, sum, second, 64);  // @second_view
        if (fixed && round < 2) SetFlag<HardEvent::V_MTE2>(EVENT_ID0);
    }
    b.Store(sum, 64);
}

KERNEL(vector_barrier) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(64);
    Abs(local, local, 64);  // @abs
    if (fixed) Order<HardEvent::V_MTE3>();
    if (!fixed) PipeBarrier<PIPE_V>();  // @barrier
    DataCopy(b.z, local, 64);           // @after_barrier
}

KERNEL(value_after_deque) {
    Bench b(x, z, workspace);
    TQue<TPosition::VECIN, 1> in;
    b.pipe.InitBuffer(in, 1, 32);
    LocalTensor<float> local = in.AllocTensor<float>();
    DataCopy(local, b.x, 8);  // @load
    in.EnQue(local);
    local = in.DeQue<float>();
    if (fixed) Order<HardEvent::MTE2_S>();
    b.z.SetValue(0, local.GetValue(3));  // @get
    in.FreeTensor(local);
}

KERNEL(vector_chain) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(64);
    Abs(local, local, 64);  // @link1
    if (fixed) PipeBarrier<PIPE_V>();
    Muls(local, local, 2.0f, 64);  // @link2
    b.Store(local, 64);
}

KERNEL(vector_reuse) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(64);
    const auto result = b.Local(64);
    Abs(result, local, 64);      // @last_read
    Duplicate(local, 0.0f, 64);  // @reuse
    b.Store(result, 64);
}

KERNEL(raw_pointer) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(8);
    reinterpret_cast<__ubuf__ float*>(local.GetPhyAddr())[2] = 5.0f;  // @raw
    if (fixed) Order<HardEvent::S_MTE3>();
    DataCopy(b.z, local, 8);  // @after_raw
}

KERNEL(overlapping_loads) {
    Bench b(x, z, workspace);
    const auto local = b.Local(24);
    DataCopy(local, b.x, 16);  // @load1
    if (fixed) PipeBarrier<PIPE_MTE2>();
    DataCopy(local[8], b.x[32], 16);  // @load2
    b.Store(local, 24);
}

KERNEL(overlapping_stores) {
    Bench b(x, z, workspace);
    const auto local = b.Loaded(32);
    DataCopy(b.z, local, 16);  // @store1
    if (fixed) PipeBarrier<PIPE_MTE3>();
    DataCopy(b.z[12], local[16], 16);  // @store2
}

KERNEL(store_then_load) {
    Bench b(x, z, workspace);
    const auto out = b.Loaded(64), back = b.Local(64);
    DataCopy(b.w, out, 64);  // @spill
    if (fixed) Order<HardEvent::MTE3_MTE2>();
    DataCopy(back, b.w, 64);  // @reload
    b.Store(back, 64);
}

/// The vector unit has the even blocks. The copy fills the odd ones, or by mistake every third.
KERNEL(columns) {
    Bench b(x, z, workspace);
    const auto local = b.Local(256);
    Duplicate(local, 1.0f, 64, 2, 2, 16);  // @even_blocks
    const uint16_t gap = fixed ? 1 : 2;
    DataCopy(local[8], b.x, {8, 1, 0, gap});  // @odd_blocks
}

KERNEL(ping_pong) {
    Bench b(x, z, workspace);
    const auto buffers = b.Local(16);
    SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);
    if (fixed) SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID1);
    for (uint32_t round = 0; round < 4; ++round) {
        WaitFlag<HardEvent::MTE3_MTE2>(round % 2);  // @unprimed
        DataCopy(buffers[round % 2 * 8], b.x[round * 8], 8);
        SetFlag<HardEvent::MTE2_MTE3>(round % 2);
        WaitFlag<HardEvent::MTE2_MTE3>(round % 2);  // @starved
        DataCopy(b.z[round * 8], buffers[round % 2 * 8], 8);
        SetFlag<HardEvent::MTE3_MTE2>(round % 2);
    }
    WaitFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);
    WaitFlag<HardEvent::MTE3_MTE2>(EVENT_ID1);
}

KERNEL(set_twice) {
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);      // @set1
    SetFlag<HardEvent::MTE2_V>(fixed ? 1 : 0);  // @set2
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    WaitFlag<HardEvent::MTE2_V>(fixed ? 1 : 0);
}

/// With `fixed` 0 the first wait takes the set of the other half, and with 2 a barrier stands before the waits.
KERNEL(sets_in_turn) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64);
    const uint32_t first = fixed == 0 ? 32 : 0;
    DataCopy(local, b.x, 32);
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);  // @turn1
    DataCopy(local[32], b.x[32], 32);       // @second_half
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);  // @turn2
    if (fixed == 2) PipeBarrier<PIPE_ALL>();
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    Abs(local[first], local[first], 32);  // @first_turn
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    Abs(local[32 - first], local[32 - first], 32);
    b.Store(local, 64);
}

/// The copy races with the fill. Auto-sync still orders the scalar unit after both.
KERNEL(copy_over_fill) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64);
    Duplicate(local, 0.0f, 64);  // @zeroed
    DataCopy(local, b.x, 64);    // @over_zeros
    b.z.SetValue(0, local.GetValue(0));
}

/// No barrier follows the fill. With `fixed` the load does.
KERNEL(fill_before_load) {
    Bench b(x, z, workspace);
    const auto twos = b.Local(64), local = b.Local(64);
    if (!fixed) DataCopy(local, b.x, 64);
    Duplicate(twos, 2.0f, 64);  // @twos
    if (fixed) DataCopy(local, b.x, 64);
    Order<HardEvent::MTE2_V>();
    Mul(local, local, twos, 64);  // @doubled
    b.Store(local, 64);
}

/// Two missing barriers that the vendor's operators ship. With `fixed`, a flag is set in place of the first.
KERNEL(shipped_shortcuts) {
    Bench b(x, z, workspace);
    const auto twos = b.Local(128), turned = b.Local(128), sum = b.Local(64);
    Duplicate(twos, 2.0f, 128);  // @filled
    if (fixed) Order<HardEvent::V_MTE2>();
    Adds(sum, twos, 1.0f, 64);  // @raised
    PipeBarrier<PIPE_V>();

    uint64_t from[16], to[16];
    for (int i = 0; i < 16; ++i) {
        from[i] = twos[8 * i].GetPhyAddr();
        to[i] = turned[8 * i].GetPhyAddr();
    }
    Duplicate(twos, 3.0f, 128);                                // @refilled
    TransDataTo5HD<float>(to, from, {false, false, 1, 0, 0});  // @turned
    PipeBarrier<PIPE_V>();
    b.Store(sum, 64);
}

KERNEL(id_of_a_queue) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    pipe.InitBuffer(in, 1, 32);
    LocalTensor<float> local = in.AllocTensor<float>();
    in.FreeTensor(local);  // @holds_id
    const TEventID id = fixed ? pipe.FetchEventID(HardEvent::V_MTE2) : EVENT_ID0;
    SetFlag<HardEvent::V_MTE2>(id);  // @borrowed
    WaitFlag<HardEvent::V_MTE2>(id);
}

KERNEL(left_set) {
    SetFlag<HardEvent::V_MTE2>(EVENT_ID3);  // @left
    if (fixed) WaitFlag<HardEvent::V_MTE2>(EVENT_ID3);
}

KERNEL(never_freed) {
    Bench b(x, z, workspace);
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> through;
    b.pipe.InitBuffer(through, 2, 32);
    for (uint32_t tile = 0; tile < 4; ++tile) {
        LocalTensor<float> local = through.AllocTensor<float>();  // @take
        DataCopy(local, b.x[tile * 8], 8);
        through.EnQue(local);
        local = through.DeQue<float>();
        DataCopy(b.z[tile * 8], local, 8);
        if (fixed) through.FreeTensor(local);
    }
}

KERNEL(five_queues) {
    Bench b(x, z, workspace);
    TQue<TPosition::VECIN, 1> queues[5];
    for (auto& queue : queues) b.pipe.InitBuffer(queue, fixed ? 1 : 2, 32);
    for (uint32_t tile = 0; tile < 2; ++tile) {
        for (auto& queue : queues) {
            LocalTensor<float> local = queue.AllocTensor<float>();
            DataCopy(local, b.x, 8);
            queue.EnQue(local);
            local = queue.DeQue<float>();
            queue.FreeTensor(local);  // @free
        }
    }
}

KERNEL(empty_queue) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    pipe.InitBuffer(in, 1, 32);
    LocalTensor<float> local = in.AllocTensor<float>();
    if (fixed) in.EnQue(local);
    local = in.DeQue<float>();  // @empty
    in.FreeTensor(local);
}

KERNEL(shallow_queue) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    pipe.InitBuffer(in, 2, 32);
    in.EnQue(in.AllocTensor<float>());
    if (fixed) in.DeQue<float>();
    in.EnQue(in.AllocTensor<float>());  // @deep
    in.DeQue<float>();
    if (!fixed) in.DeQue<float>();
}

KERNEL(freed_twice) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    pipe.InitBuffer(in, 1, 32);
    LocalTensor<float> local = in.AllocTensor<float>();
    in.FreeTensor(local);
    if (!fixed) in.FreeTensor(local);  // @again
}
