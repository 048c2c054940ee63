// Brings tensors into UB and out again around a library call, with full barriers on both sides of it.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

class Bench {
public:
    /// With `crowded`, the library finds no UB but the scratch space that it is given.
    __aicore__ inline explicit Bench(uint32_t scratchBytes, bool crowded = true) {
        scratch = Make<uint8_t>(scratchBytes);
        Make<uint8_t>(kPoolBytes);
        next_ = scratchBytes;
        if (crowded) Make<uint8_t>(TOTAL_UB_SIZE - kPoolBytes - scratchBytes);
    }

    /// Its contents are uninitialised.
    template <typename T>
    __aicore__ inline LocalTensor<T> Blank(uint32_t count) {
        const LocalTensor<T> tensor(TPosition::VECCALC, next_, count);
        next_ += (tensor.GetLength() + 31) / 32 * 32;
        return tensor;
    }

    /// The rows are `pitch` apart in UB, and uninitialised data lies between them.
    template <typename T>
    __aicore__ inline LocalTensor<T> In(GM_ADDR from, uint32_t columns, uint32_t rows = 1, uint32_t pitch = 0) {
        const LocalTensor<T> tensor = Blank<T>(rows * (pitch == 0 ? Padded<T>(columns) : pitch));
        if (columns == Padded<T>(columns) && pitch == 0) {
            DataCopy(tensor, Global<T>(from), rows * columns);
        } else {
            const LocalTensor<T> row = Blank<T>(Padded<T>(columns));
            for (uint32_t i = 0; i < rows; ++i) {
                DataCopyPad(row, Global<T>(from)[i * columns], {1, uint32_t(columns * sizeof(T)), 0, 0, 0}, {});
                PipeBarrier<PIPE_ALL>();
                for (uint32_t j = 0; j < columns; ++j)
                    tensor.SetValue(i * (tensor.GetSize() / rows) + j, row.GetValue(j));
                PipeBarrier<PIPE_ALL>();
            }
        }
        PipeBarrier<PIPE_ALL>();
        return tensor;
    }

    /// Leaves out the padding of each row, and moves `to` past what it wrote.
    template <typename T>
    __aicore__ inline void Out(GM_ADDR& to, const LocalTensor<T>& tensor, uint32_t columns, uint32_t rows = 1) {
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(Global<T>(to), tensor, {uint16_t(rows), uint32_t(columns * sizeof(T)), 0, 0, 0});
        PipeBarrier<PIPE_ALL>();
        to += rows * columns * sizeof(T);
    }

    template <typename T>
    __aicore__ inline static uint32_t Padded(uint32_t count) {
        return (count * sizeof(T) + 31) / 32 * 32 / sizeof(T);
    }

    template <typename T>
    __aicore__ inline static GlobalTensor<T> Global(GM_ADDR address) {
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
        return tensor;
    }

    LocalTensor<uint8_t> scratch;

private:
    static constexpr uint32_t kPoolBytes = 128 * 1024;

    template <typename T>
    __aicore__ inline LocalTensor<T> Make(uint32_t bytes) {
        TBuf<TPosition::VECCALC> buffer;
        pipe_.InitBuffer(buffer, bytes);
        return buffer.Get<T>();
    }

    TPipe pipe_;
    uint32_t next_ = 0;
};

/// What the host functions report as the least scratch space.
constexpr uint32_t kLeastScratch = 3072;

/// Declares NAME_float and NAME_half, so that one compile serves both.
#define FOR_REALS(name, parameters, arguments)                                               \
    extern "C" __global__ __aicore__ void name##_float parameters { name<float> arguments; } \
    extern "C" __global__ __aicore__ void name##_half parameters { name<half> arguments; }
