// Runs a call on 320 elements of any type, and writes what it gives as the next row of floats.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

constexpr int kCount = 320;

class Bench {
public:
    __aicore__ explicit Bench(GM_ADDR results) {
        to_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(results));
        pipe_.InitBuffer(memory_, 8 * kCount * sizeof(double));
    }

    template <typename T>
    __aicore__ LocalTensor<T> At(int slot) {
        return memory_.Get<T>()[slot * kCount * sizeof(double) / sizeof(T)];
    }

    /// x holds whole numbers from -4 to 4, or from 0 to 8 in an unsigned type, and y from 1 to 4. z starts as zeros.
    template <typename T, typename Result = T, typename Call>
    __aicore__ void Row(const Call& call) {
        const LocalTensor<T> x = At<T>(0), y = At<T>(1);
        const LocalTensor<Result> z = At<Result>(2);
        for (int i = 0; i < kCount; ++i) {
            x.SetValue(i, static_cast<T>(static_cast<float>(i * 7 % 9 - (std::is_unsigned_v<T> ? 0 : 4))));
            y.SetValue(i, static_cast<T>(static_cast<float>(i / 3 % 4 + 1)));
        }
        Duplicate(z, Result(0), kCount);
        PipeBarrier<PIPE_ALL>();
        call(z, x, y);
        PipeBarrier<PIPE_ALL>();
        for (int i = 0; i < kCount; ++i) to_.SetValue(next_++, static_cast<float>(z.GetValue(i)));
    }

private:
    TPipe pipe_;
    TBuf<TPosition::VECCALC> memory_;
    GlobalTensor<float> to_;
    int next_ = 0;
};

#define ROW_TO(T, Result, ...)                                                                      \
    t.Row<T, Result>([&]([[maybe_unused]] LocalTensor<Result> z, [[maybe_unused]] LocalTensor<T> x, \
                         [[maybe_unused]] LocalTensor<T> y) { __VA_ARGS__; })
#define ROW(T, ...) ROW_TO(T, T, __VA_ARGS__)
