// z = x + y as a first attempt might write it, with a switch for each step of docs/tutorial.md.
#include "kernel_operator.h"

#ifndef VECTORISED
#define VECTORISED 0
#endif

using namespace AscendC;

__aicore__ inline void add_tile(const LocalTensor<half>& z, const LocalTensor<half>& x, const LocalTensor<half>& y,
                                int32_t count) {
#if VECTORISED
    Add(z, x, y, count);
#else
    for (int32_t i = 0; i < count; ++i) {
        z.SetValue(i, static_cast<float>(x.GetValue(i)) + static_cast<float>(y.GetValue(i)));
    }
#endif
}

/// `length` is a multiple of 256, and `tile` of 16.
extern "C" __global__ __aicore__ void tutorial_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, int32_t length, int32_t tile,
                                                   uint8_t buffers) {
    GlobalTensor<half> xGm, yGm, zGm;
    xGm.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x), length);
    yGm.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(y), length);
    zGm.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(z), length);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> xQueue, yQueue;
    TQue<TPosition::VECOUT, 1> zQueue;
    pipe.InitBuffer(xQueue, buffers, tile * sizeof(half));
    pipe.InitBuffer(yQueue, buffers, tile * sizeof(half));
    pipe.InitBuffer(zQueue, buffers, tile * sizeof(half));

    // Each block takes a whole number of 512-byte lines.
    constexpr int64_t kLine = 256;
    const int64_t begin = length / kLine * GetBlockIdx() / GetBlockNum() * kLine;
    const int64_t end = length / kLine * (GetBlockIdx() + 1) / GetBlockNum() * kLine;
    for (int64_t at = begin; at < end; at += tile) {
        const auto count = static_cast<int32_t>(end - at < tile ? end - at : tile);
        LocalTensor<half> xTile = xQueue.AllocTensor<half>();
        LocalTensor<half> yTile = yQueue.AllocTensor<half>();
        DataCopy(xTile, xGm[at], count);
        DataCopy(yTile, yGm[at], count);
        xQueue.EnQue(xTile);
        yQueue.EnQue(yTile);

        xTile = xQueue.DeQue<half>();
        yTile = yQueue.DeQue<half>();
        LocalTensor<half> zTile = zQueue.AllocTensor<half>();
        add_tile(zTile, xTile, yTile, count);
        zQueue.EnQue(zTile);
        xQueue.FreeTensor(xTile);
        yQueue.FreeTensor(yTile);

        zTile = zQueue.DeQue<half>();
        DataCopy(zGm[at], zTile, count);
        zQueue.FreeTensor(zTile);
    }
}
