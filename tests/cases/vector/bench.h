// Brings x and y into UB, hands out the rows of z one by one, and copies them out at the end.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

constexpr int kLength = 512;

template <typename In, typename Out = In>
class Bench {
public:
    /// Every byte of z starts as zero.
    __aicore__ Bench(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z_data, int rows) : rows_(rows) {
        pipe_.InitBuffer(memory_, 160 * 1024);
        z_.SetGlobalBuffer(reinterpret_cast<__gm__ Out*>(z_data), rows * kLength);
        x = Load(x_data);
        y = Load(y_data);
        results_ = Take<Out>(rows * kLength);
        Duplicate<uint16_t>(results_.template ReinterpretCast<uint16_t>(), 0, rows * kLength * sizeof(Out) / 2);
        PipeBarrier<PIPE_ALL>();
    }

    __aicore__ ~Bench() {
        ASSERT(next_row_ == rows_);
        PipeBarrier<PIPE_ALL>();
        DataCopy(z_, results_, rows_ * kLength);
    }

    __aicore__ LocalTensor<Out> Row() { return results_[next_row_++ * kLength]; }

    /// Memory that nothing has written.
    template <typename T>
    __aicore__ LocalTensor<T> Take(int count = kLength) {
        used_ += count * sizeof(T);
        return memory_.GetWithOffset<T>(count, used_ - count * sizeof(T));
    }

    LocalTensor<In> x;
    LocalTensor<In> y;

private:
    __aicore__ LocalTensor<In> Load(GM_ADDR data) {
        GlobalTensor<In> source;
        source.SetGlobalBuffer(reinterpret_cast<__gm__ In*>(data), kLength);
        const LocalTensor<In> tensor = Take<In>();
        DataCopy(tensor, source, kLength);
        return tensor;
    }

    TPipe pipe_;
    TBuf<TPosition::VECCALC> memory_;
    GlobalTensor<Out> z_;
    LocalTensor<Out> results_;
    uint32_t used_ = 0;
    int rows_;
    int next_row_ = 0;
};
