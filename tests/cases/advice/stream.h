// A loop over tiles through queues, with as many of its choices as possible left to its arguments.
#pragma once

#include "helpers.h"

struct StreamShape {
    uint32_t length;
    uint32_t tile;
    /// The elements that a buffer holds. Zero for a tile's.
    uint32_t room;
    uint32_t inputs;
    /// A bit for each queue that has two buffers: the output's, and then those of the inputs.
    uint32_t doubled;
    uint32_t rounds;
    /// What a round does: 0 adds into the result, 1 works on it in place, 2 goes through a scratch buffer, 3 is a call
    /// with a mask, and 4 is a scalar loop.
    uint32_t work;
    /// The blocks share the elements out in multiples of this. With zero they take equal parts of whole tiles, and
    /// leave any rest undone.
    uint32_t unit;
    uint32_t extra;
    /// The first input is what the pass so many before has stored.
    uint32_t lag;
    uint32_t bypass;
};

template <class T>
__aicore__ inline void stream_round(const StreamShape& shape, const LocalTensor<T>& sum, const LocalTensor<T>& in,
                                    TBuf<>& scratch, int32_t count) {
    constexpr int32_t kLanes = 256 / sizeof(T);
    if (shape.work == 0) {
        Add(sum, in, in, count);
    } else if (shape.work == 1) {
        Exp(sum, sum, count);
    } else if (shape.work == 2) {
        Mul(scratch.Get<T>(), sum, in, count);
        Sub(sum, scratch.Get<T>(), in, count);
    } else if (shape.work == 3) {
        Abs(sum, in, uint64_t{kLanes}, static_cast<uint8_t>((count + kLanes - 1) / kLanes), {1, 1, 8, 8});
    } else {
        for (int32_t each = 0; each < count; ++each) sum.SetValue(each, in.GetValue(each));
    }
}

template <class T>
__aicore__ inline void stream_tiles(GM_ADDR x, GM_ADDR y, GM_ADDR z, const StreamShape& shape) {
    constexpr uint32_t kMostInputs = 6;
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> out;
    TQue<TPosition::VECIN, 1> in[kMostInputs];
    TBuf<> scratch;
    const uint32_t bytes = (shape.room > 0 ? shape.room : shape.tile) * sizeof(T);
    const auto buffers = [&](uint32_t queue) { return static_cast<uint8_t>(1 + (shape.doubled >> queue & 1)); };
    pipe.InitBuffer(out, buffers(0), bytes);                          // @queue 0
    pipe.InitBuffer(in[0], buffers(1), bytes);                        // @queue 1
    if (shape.inputs > 1) pipe.InitBuffer(in[1], buffers(2), bytes);  // @queue 2
    if (shape.inputs > 2) pipe.InitBuffer(in[2], buffers(3), bytes);  // @queue 3
    if (shape.inputs > 3) pipe.InitBuffer(in[3], buffers(4), bytes);  // @queue 4
    if (shape.inputs > 4) pipe.InitBuffer(in[4], buffers(5), bytes);  // @queue 5
    if (shape.inputs > 5) pipe.InitBuffer(in[5], buffers(6), bytes);  // @queue 6
    if (shape.work == 2) pipe.InitBuffer(scratch, bytes);
    const GlobalTensor<T> x_gm = bind<T>(x, shape.bypass != 0), y_gm = bind<T>(y, shape.bypass != 0), z_gm = bind<T>(z);

    const auto block = static_cast<uint32_t>(GetBlockIdx());
    const auto part = static_cast<uint32_t>(shape.length / GetBlockNum());
    const auto edge = [&](uint32_t at) {
        return first_of(at, shape.length / shape.unit, shape.extra / shape.unit) * shape.unit;
    };
    const uint32_t begin = shape.unit == 0 ? block * part : edge(block);
    const uint32_t end = shape.unit == 0 ? begin + part / shape.tile * shape.tile : edge(block + 1);
    for (uint32_t at = begin; at < end; at += shape.tile) {
        const uint32_t count = smaller(shape.tile, end - at);
        const uint32_t back = shape.lag * shape.tile;
        const auto load = [&](uint32_t queue, const GlobalTensor<T>& from) {
            if (queue >= shape.inputs) return;
            const LocalTensor<T> local = in[queue].template AllocTensor<T>();
            DataCopy(local, from, count);
            in[queue].EnQue(local);
        };
        load(0, back > 0 && at >= begin + back ? z_gm[at - back] : x_gm[at]);
        load(1, y_gm[at]);
        load(2, x_gm[at]);
        load(3, y_gm[at]);
        load(4, x_gm[at]);
        load(5, y_gm[at]);

        LocalTensor<T> first = in[0].template DeQue<T>();
        LocalTensor<T> sum = out.AllocTensor<T>();
        if (shape.work != 4) Adds(sum, first, T(1), static_cast<int32_t>(count));
        for (uint32_t round = 0; round < shape.rounds; ++round)
            stream_round(shape, sum, first, scratch, static_cast<int32_t>(count));
        in[0].FreeTensor(first);
        const auto add = [&](uint32_t queue) {
            if (queue >= shape.inputs) return;
            LocalTensor<T> local = in[queue].template DeQue<T>();
            Add(sum, sum, local, static_cast<int32_t>(count));
            in[queue].FreeTensor(local);
        };
        add(1);
        add(2);
        add(3);
        add(4);
        add(5);
        out.EnQue(sum);
        sum = out.DeQue<T>();
        DataCopy(z_gm[at], sum, count);
        out.FreeTensor(sum);
    }
}

extern "C" __global__ __aicore__ void stream(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                             uint32_t room, uint32_t wide, uint32_t inputs, uint32_t doubled,
                                             uint32_t rounds, uint32_t work, uint32_t unit, uint32_t extra,
                                             uint32_t lag, uint32_t bypass) {
    const StreamShape shape{length, tile, room, inputs, doubled, rounds, work, unit, extra, lag, bypass};
    if (wide != 0) return stream_tiles<float>(x, y, z, shape);
    stream_tiles<half>(x, y, z, shape);
}
