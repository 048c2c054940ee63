// Kernels that look as if a rule applied, but that its advice would break or would not speed up.
#pragma once

#include "helpers.h"

constexpr uint32_t kTrapTile = 1024;
constexpr uint32_t kTrapBytes = kTrapTile * sizeof(half);

template <class Queue>
__aicore__ inline LocalTensor<half> fetch(Queue& queue, const GlobalTensor<half>& from) {
    const LocalTensor<half> local = queue.template AllocTensor<half>();
    DataCopy(local, from, kTrapTile);
    queue.EnQue(local);
    return queue.template DeQue<half>();
}

template <class Queue>
__aicore__ inline void deliver(Queue& queue, LocalTensor<half> local, const GlobalTensor<half>& to) {
    queue.EnQue(local);
    local = queue.template DeQue<half>();
    DataCopy(to, local, kTrapTile);
    queue.FreeTensor(local);
}

/// The forms are: 0 a recurrence in UB, 1 a sum, 2 a carry through the scalar unit, 3 a running sum by the scalar unit
/// in GM, and 4 a scalar loop of independent elements.
extern "C" __global__ __aicore__ void serial(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t form) {
    const GlobalTensor<half> x_gm = bind(x);
    GlobalTensor<half> z_gm = bind(z);
    if (form >= 3) {
        for (uint32_t at = 1; at < length; ++at)
            z_gm.SetValue(at, form == 3 ? z_gm.GetValue(at - 1) : x_gm.GetValue(at));
        return;
    }
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 2, kTrapBytes);
    pipe.InitBuffer(out, 2, kTrapBytes);
    LocalTensor<half> state = out.AllocTensor<half>();
    Duplicate(state, half(0), kTrapTile);
    half carry = 0;
    for (uint32_t at = 0; at < length; at += kTrapTile) {
        LocalTensor<half> tile = fetch(in, x_gm[at]);
        if (form == 2) {
            const LocalTensor<half> result = out.AllocTensor<half>();
            Adds(result, tile, carry, kTrapTile);
            carry = result.GetValue(kTrapTile - 1);
            deliver(out, result, z_gm[at]);
        } else {
            if (form == 0) Muls(state, state, half(0.5), kTrapTile);
            Add(state, state, tile, kTrapTile);
        }
        in.FreeTensor(tile);
    }
    deliver(out, state, bind(y));
}

/// Only the single output buffer makes it right. In form 0 every tile goes to one place, and in form 1 the second half
/// of each is zeros that only the first pass writes.
extern "C" __global__ __aicore__ void reusing(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t form,
                                              uint32_t buffers) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> out;
    pipe.InitBuffer(in, 1, kTrapBytes);         // @reused input
    pipe.InitBuffer(out, buffers, kTrapBytes);  // @reused output
    for (uint32_t at = 0; at < length; at += kTrapTile) {
        LocalTensor<half> tile = fetch(in, bind(x)[at]);
        const LocalTensor<half> result = out.AllocTensor<half>();
        if (at == 0) Duplicate(result, half(0), kTrapTile);
        for (int round = 0; round < 8; ++round) Abs(result, tile, form == 0 ? kTrapTile : kTrapTile / 2);
        in.FreeTensor(tile);
        deliver(out, result, bind(z)[form == 0 ? 0 : at]);
    }
}

/// Block 0 writes z, and then a flag word that block 1 polls before it reads z.
extern "C" __global__ __aicore__ void handing_over(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t barrier) {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, kTrapBytes);
    const LocalTensor<half> ones = buffer.Get<half>();
    const GlobalTensor<half> flag = bind(y), z_gm = bind(z);
    if (GetBlockIdx() == 1) {
        do {
            DataCopy(ones, flag, 16);
        } while (static_cast<float>(ones.GetValue(0)) == 0);
        DataCopy(ones, z_gm[length - kTrapTile], kTrapTile);
        return;
    }
    Duplicate(ones, half(1), kTrapTile);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    for (uint32_t at = 0; at < length; at += kTrapTile) {
        DataCopy(z_gm[at], ones, kTrapTile);
        if (barrier != 0) PipeBarrier<PIPE_ALL>();
    }
    DataCopy(flag, ones, 16);
}

__aicore__ inline void stop_all() { PipeBarrier<PIPE_ALL>(); }

/// One barrier in the source, which the loop does not need and the scalar read does.
extern "C" __global__ __aicore__ void wrapped(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length) {
    const LocalTensor<half> zeros(TPosition::VECCALC, 0, kTrapTile);
    Duplicate(zeros, half(0), kTrapTile);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    for (uint32_t at = 0; at < length; at += kTrapTile) {
        stop_all();
        DataCopy(bind(z)[at], zeros, kTrapTile);
    }
    stop_all();
    bind(y).SetValue(0, reinterpret_cast<__gm__ half*>(z)[length - 1]);
}

/// Clears `first` blocks of z with a barrier after each, and then reads `second` of them.
extern "C" __global__ __aicore__ void two_loops(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t first, uint32_t second,
                                                uint32_t barrier) {
    constexpr uint32_t kBlock = 16;
    const LocalTensor<half> zeros(TPosition::VECCALC, 0, kBlock);
    const LocalTensor<half> landing(TPosition::VECCALC, kBlock * sizeof(half), kBlock);
    Duplicate(zeros, half(0), kBlock);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    for (uint32_t at = 0; at < first * kBlock; at += kBlock) {
        DataCopy(bind(z)[at], zeros, kBlock);
        if (barrier != 0) PipeBarrier<PIPE_ALL>();
    }
    if (barrier == 0) PipeBarrier<PIPE_ALL>();
    for (uint32_t at = 0; at < second * kBlock; at += kBlock) {
        DataCopy(landing, bind(z)[at], kBlock);
        PipeBarrier<PIPE_MTE2>();
    }
}

/// Copies x to y and then to z, through a pool that just holds one tile.
extern "C" __global__ __aicore__ void pooled(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC> pool;
    pipe.InitBufPool(pool, kTrapBytes);
    for (int copy = 0; copy < 2; ++copy) {
        TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> tiles;
        pool.InitBuffer(tiles, 1, kTrapBytes);
        for (uint32_t at = 0; at < length; at += kTrapTile) {
            LocalTensor<half> tile = fetch(tiles, bind(x)[at]);
            DataCopy(bind(copy == 0 ? y : z)[at], tile, kTrapTile);
            tiles.FreeTensor(tile);
        }
        pool.Reset();
    }
}
