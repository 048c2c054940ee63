// Loops of GetValue and SetValue, for tests/runtime/element_runs_test.cpp. The later ones go wrong in mid-loop.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kShare = 2048;
constexpr uint32_t kTile = 512;

struct Loops {
    GlobalTensor<float> x, z;
    GlobalTensor<half> narrow;
    TPipe pipe;
    TQue<TPosition::VECIN, 2> inbox;
    TQue<TPosition::VECOUT, 2> outbox;

    __aicore__ inline void InGm(uint32_t pattern) {
        const uint32_t first = GetBlockIdx() * kShare;
        const uint32_t count = pattern == 10 ? kShare + 40 : kShare;
        for (uint32_t i = first; i < first + count; ++i) {
            const float sum = x.GetValue(i + 3) + static_cast<float>(narrow.GetValue(i + 1));
            z.SetValue(i, sum);
            if (pattern == 1) z.SetValue(i, z.GetValue(i) * 2);
            if (pattern == 2 && i % 37 == 0) z.SetValue(i, x.GetValue(i * 7 % kShare));
            if (pattern == 11 && i == first + 21) *static_cast<volatile int*>(nullptr) = 0;
        }
        // The other core has read these, long ago.
        for (uint32_t i = 1000; pattern == 12 && first != 0 && i < 1008; ++i) x.SetValue(i, 5);
    }

    __aicore__ inline void InUb(uint32_t pattern, const LocalTensor<float>& to, const LocalTensor<float>& from) {
        if (pattern == 4 || pattern == 13) Muls(to[kTile / 2], from, 3.0f, kTile / 2);
        for (uint32_t i = 0; i < kTile; ++i) {
            if (pattern == 4 && i >= kTile / 2) to.SetValue(i, to.GetValue(i) + 1);
            if (pattern != 4 || i < kTile / 2)
                to.SetValue(i, from.GetValue(pattern == 14 ? i + 9 : i) * from.GetValue(5));
            if (pattern == 5 && i > 0) to.SetValue(i, to.GetValue(i - 1) + to.GetValue(i));
        }
    }

    __aicore__ inline void Load(uint32_t pattern, uint32_t at) {
        const LocalTensor<float> from = inbox.AllocTensor<float>();
        DataCopy(from, x[at], pattern == 15 ? kTile - 104 : kTile);
        inbox.EnQue(from);
    }

    __aicore__ inline void Tiles(uint32_t pattern) {
        pipe.InitBuffer(inbox, 2, kTile * sizeof(float));
        pipe.InitBuffer(outbox, 2, kTile * sizeof(float));
        const uint32_t first = GetBlockIdx() * kShare;
        Load(pattern, first);
        for (uint32_t at = first; at < first + kShare; at += kTile) {
            LocalTensor<float> from = inbox.DeQue<float>();
            LocalTensor<float> to = outbox.AllocTensor<float>();
            PipeBarrier<PIPE_ALL>();
            // It lands while the loop runs.
            if (at + kTile < first + kShare) Load(pattern, at + kTile);
            InUb(pattern, to, from);
            PipeBarrier<PIPE_ALL>();
            inbox.FreeTensor(from);
            outbox.EnQue(to);
            to = outbox.DeQue<float>();
            DataCopy(z[at], to, kTile);
            outbox.FreeTensor(to);
        }
    }
};

extern "C" __global__ __aicore__ void loops(GM_ADDR x, GM_ADDR narrow, GM_ADDR z, uint32_t pattern, uint32_t in_ub) {
    Loops loops;
    loops.x.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
    loops.narrow.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(narrow));
    loops.z.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(z));
    if (in_ub != 0) {
        loops.Tiles(pattern);
    } else {
        loops.InGm(pattern);
    }
}
