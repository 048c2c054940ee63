// z[i] = x[i] + y[i], one element at a time: in GM, or with IN_UB on tiles in UB.
// It is a kernel, and is not linted with the host's code.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void elements(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t share) {
    GlobalTensor<float> left, right, sum;
    left.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + GetBlockIdx() * share, share);
    right.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + GetBlockIdx() * share, share);
    sum.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(z) + GetBlockIdx() * share, share);
#if IN_UB
    constexpr uint32_t kTile = 4096;
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inbox;
    TQue<TPosition::VECOUT, 1> outbox;
    pipe.InitBuffer(inbox, 1, 2 * kTile * sizeof(float));
    pipe.InitBuffer(outbox, 1, kTile * sizeof(float));
    for (uint32_t at = 0; at < share; at += kTile) {
        LocalTensor<float> from = inbox.AllocTensor<float>();
        DataCopy(from, left[at], kTile);
        DataCopy(from[kTile], right[at], kTile);
        inbox.EnQue(from);
        from = inbox.DeQue<float>();
        LocalTensor<float> to = outbox.AllocTensor<float>();
        for (uint32_t i = 0; i < kTile; ++i) to.SetValue(i, from.GetValue(i) + from.GetValue(kTile + i));
        inbox.FreeTensor(from);
        outbox.EnQue(to);
        to = outbox.DeQue<float>();
        DataCopy(sum[at], to, kTile);
        outbox.FreeTensor(to);
    }
#else
    for (uint32_t i = 0; i < share; ++i) sum.SetValue(i, left.GetValue(i) + right.GetValue(i));
#endif
}
