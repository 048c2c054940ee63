// Kernels like those of published measurements, written as users would.
#include "kernel_operator.h"

#ifndef ADDING
#define ADDING 1
#endif
#ifndef BATCHED
#define BATCHED 1
#endif
#ifndef SIDE
#define SIDE 32
#endif

using namespace AscendC;

/// Each core takes a run of rows, one at a time. ADDING: 384 halves in, one out. Otherwise: one in, 384 copies out.
extern "C" __global__ __aicore__ void rows(GM_ADDR source, GM_ADDR result, uint32_t count) {
    constexpr uint32_t width = 384, taken = ADDING ? width : 1, given = ADDING ? 1 : width;
    const uint32_t me = GetBlockIdx(), share = count / GetBlockNum(), spare = count % GetBlockNum();
    const uint32_t first = me * share + (me < spare ? me : spare), last = first + share + (me < spare);
    GlobalTensor<half> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(source));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(result));
    TPipe pipe;
    TQue<TPosition::VECIN, 1> arriving;
    TQue<TPosition::VECOUT, 1> leaving;
    TBuf<TPosition::VECCALC> scratch;
    pipe.InitBuffer(arriving, 2, taken * sizeof(half));
    pipe.InitBuffer(leaving, 2, given * sizeof(half));
    if (ADDING) pipe.InitBuffer(scratch, width * sizeof(half));
    for (uint32_t row = first; row < last; ++row) {
        auto in = arriving.AllocTensor<half>();
        DataCopyPad(in, from[row * taken], DataCopyParams{1, taken * sizeof(half), 0, 0}, DataCopyPadParams{});
        arriving.EnQue(in);
        in = arriving.DeQue<half>();
        auto out = leaving.AllocTensor<half>();
        if (ADDING)
            ReduceSum<half>(out, in, scratch.Get<half>(), width);
        else
            Duplicate(out, in.GetValue(0), width);
        leaving.EnQue(out);
        arriving.FreeTensor(in);
        out = leaving.DeQue<half>();
        DataCopyPad(to[row * given], out, DataCopyParams{1, given * sizeof(half), 0, 0});
        leaving.FreeTensor(out);
    }
}

/// 4,000 of one instruction, writing in turn to eight places.
extern "C" __global__ __aicore__ void repeat_one(int which) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> first, second, results, bits;
    pipe.InitBuffer(first, 1024);
    pipe.InitBuffer(second, 1024);
    pipe.InitBuffer(results, 8192);
    pipe.InitBuffer(bits, 256);
    auto a = first.Get<float>(), b = second.Get<float>(), c = results.Get<float>();
    for (int i = 0; i < 4000; ++i) {
        const int place = i % 8 * 256;
        if (which == 0) Add(c[place], a, b, 256);
        if (which == 1) WholeReduceMax<float>(c[place], a, 64, 1, 1, 1, 8);
        if (which == 2) Cast(c.ReinterpretCast<half>()[place], a, RoundMode::CAST_RINT, 256);
        if (which == 3) Sqrt(c[place], a, 256);
        if (which == 4) Axpy(c[place], a, 2.0f, 256);
    }
}

/// A chain of dependent integer operations, three a step.
extern "C" __global__ __aicore__ void churn(GM_ADDR result, uint32_t steps) {
    uint32_t state = steps;
    for (uint32_t i = 0; i < steps; ++i) state = (state * 5 + i) % (steps + 3);
    GlobalTensor<uint32_t> out;
    out.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(result));
    out.SetValue(0, state);
    DataCacheCleanAndInvalid<uint32_t, CacheLine::SINGLE_CACHE_LINE>(out);
}

/// Both loops make two scalar loads and one scalar store for each element of a tile.
extern "C" __global__ __aicore__ void weave(GM_ADDR low, GM_ADDR high, GM_ADDR woven) {
    constexpr int tile = 6144;
    GlobalTensor<uint32_t> lows, highs, out;
    lows.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(low));
    highs.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(high));
    out.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(woven));
    TPipe pipe;
    TBuf<TPosition::VECCALC> space;
    pipe.InitBuffer(space, 4 * tile * sizeof(uint32_t));
    auto a = space.Get<uint32_t>(), b = a[tile], c = a[2 * tile];
    for (int at = 0; at < 4 * tile; at += tile) {
        DataCopy(a, lows[at], tile);
        DataCopy(b, highs[at], tile);
        PipeBarrier<PIPE_ALL>();
#if BATCHED  // Eight independent loads, then four stores.
        auto pairs = c.ReinterpretCast<uint64_t>();
        for (int i = 0; i < tile; i += 4) {
            const uint64_t a0 = a.GetValue(i), a1 = a.GetValue(i + 1), a2 = a.GetValue(i + 2), a3 = a.GetValue(i + 3);
            const uint64_t b0 = b.GetValue(i), b1 = b.GetValue(i + 1), b2 = b.GetValue(i + 2), b3 = b.GetValue(i + 3);
            pairs.SetValue(i, b0 << 32 | a0);
            pairs.SetValue(i + 1, b1 << 32 | a1);
            pairs.SetValue(i + 2, b2 << 32 | a2);
            pairs.SetValue(i + 3, b3 << 32 | a3);
        }
#else  // Each store waits for its own loads and a float addition.
        auto x = a.ReinterpretCast<float>(), y = b.ReinterpretCast<float>(), z = c.ReinterpretCast<float>();
        for (int i = 0; i < tile; ++i) z.SetValue(i, x.GetValue(i) + y.GetValue(i));
#endif
        PipeBarrier<PIPE_ALL>();
        DataCopy(out[at * (1 + BATCHED)], c, tile * (1 + BATCHED));
        PipeBarrier<PIPE_ALL>();
    }
}

/// Divides each row of 256 halves by that row's own number: one scalar load and two short vector calls a row.
extern "C" __global__ __aicore__ void per_row(GM_ADDR top, GM_ADDR bottom, GM_ADDR quotient, uint32_t each) {
    constexpr uint32_t width = 256, tile = 8192;
    GlobalTensor<half> tops, bottoms, quotients;
    tops.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(top) + GetBlockIdx() * each);
    bottoms.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(bottom) + GetBlockIdx() * each / width);
    quotients.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(quotient) + GetBlockIdx() * each);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> big, small;
    TQue<TPosition::VECOUT, 2> done;
    pipe.InitBuffer(big, 2, tile * sizeof(half));
    pipe.InitBuffer(small, 2, tile / width * sizeof(half));
    pipe.InitBuffer(done, 2, tile * sizeof(half));
    for (uint32_t at = 0; at < each; at += tile) {
        const uint32_t length = each - at < tile ? each - at : tile, rows = (length + width - 1) / width;
        auto x = big.AllocTensor<half>();
        DataCopyPad(x, tops[at], DataCopyParams{1, uint16_t(length * sizeof(half)), 0, 0}, DataCopyPadParams{});
        big.EnQue(x);
        auto d = small.AllocTensor<half>();
        DataCopyPad(d, bottoms[at / width], DataCopyParams{1, uint16_t(rows * sizeof(half)), 0, 0},
                    DataCopyPadParams{});
        small.EnQue(d);
        x = big.DeQue<half>();
        d = small.DeQue<half>();
        auto q = done.AllocTensor<half>();
        for (uint32_t row = 0; row < rows; ++row) {
            const uint32_t start = row * width, n = length - start < width ? length - start : width;
            Duplicate(q[start], d.GetValue(row), n);
            Div(q[start], x[start], q[start], n);
        }
        done.EnQue(q);
        big.FreeTensor(x);
        small.FreeTensor(d);
        q = done.DeQue<half>();
        DataCopyPad(quotients[at], q, DataCopyParams{1, uint16_t(length * sizeof(half)), 0, 0});
        done.FreeTensor(q);
    }
}

/// 8,000 square products with no flag between them, accumulating in turn into eight results.
extern "C" __global__ __cube__ void products() {
    TPipe pipe;
    TBuf<TPosition::A2> left;
    TBuf<TPosition::B2> right;
    TBuf<TPosition::CO1> sums;
    pipe.InitBuffer(left, SIDE * SIDE * sizeof(half));
    pipe.InitBuffer(right, SIDE * SIDE * sizeof(half));
    pipe.InitBuffer(sums, 8 * SIDE * SIDE * sizeof(float));
    auto a = left.Get<half>(), b = right.Get<half>();
    auto c = sums.Get<float>();
    MmadParams shape;
    shape.m = shape.n = shape.k = SIDE;
    for (int i = 0; i < 8000; ++i) {
        shape.cmatrixInitVal = i < 8;
        Mmad(c[i % 8 * SIDE * SIDE], a, b, shape);
    }
}
