// Rows of 128 elements, moved only with calls that every generation has.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

constexpr int kRow = 128;

template <typename T>
class Rows {
public:
    /// x holds whole numbers from -4 to 4, and y from 1 to 4.
    __aicore__ explicit Rows(GM_ADDR results) {
        to_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(results));
        to_.SetL2CacheHint(CacheMode::CACHE_MODE_NORMAL);
        pipe_.InitBuffer(memory_, 64 * kRow * sizeof(float));
        x = Spare<T>(0), y = x[kRow], z = Spare<T>(2), w = Spare<T>(3);
        for (int i = 0; i < kRow; ++i) {
            x.SetValue(i, static_cast<T>(static_cast<float>(i * 7 % 9 - 4)));
            y.SetValue(i, static_cast<T>(static_cast<float>(i / 3 % 4 + 1)));
        }
        Clear();
    }

    /// Room for a row of floats. Those from the fourth on are free.
    template <typename U>
    __aicore__ LocalTensor<U> Spare(int which) {
        return memory_.Get<U>()[which * kRow * sizeof(float) / sizeof(U)];
    }

    /// Writes z as the next row of the results, and fills it with zeros again.
    __aicore__ void Out() {
        PipeBarrier<PIPE_ALL>();
        DataCopy(to_[kRow * rows_++], z, kRow);
        PipeBarrier<PIPE_ALL>();
        Clear();
    }

    LocalTensor<T> x, y, z, w;

private:
    __aicore__ void Clear() {
        Duplicate(z, T(0), kRow);
        PipeBarrier<PIPE_ALL>();
    }

    TPipe pipe_;
    TBuf<TPosition::VECCALC> memory_;
    GlobalTensor<T> to_;
    int rows_ = 0;
};

#define ROW(...) __VA_ARGS__, t.Out()
