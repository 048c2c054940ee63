// Steps of a matrix product for the cases of this folder. Each waits for the one before it.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

template <typename T>
__aicore__ inline GlobalTensor<T> global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}

template <typename T>
__aicore__ inline LocalTensor<T> placed(TPosition position, uint32_t address = 0, uint32_t bytes = 65536) {
    return LocalTensor<uint8_t>(position, address, bytes).ReinterpretCast<T>();
}

__aicore__ inline void settle() { PipeBarrier<PIPE_ALL>(); }

template <typename T>
struct Loader {
    static constexpr uint32_t kStep = std::is_same_v<T, int4b_t> ? 64 : 32 / sizeof(T);
    static constexpr uint32_t kFractal = 16 * kStep;
    /// The side of what LoadDataWithTranspose turns.
    static constexpr uint32_t kSquare = kStep > 16 ? kStep : 16;

    LocalTensor<T> l1 = placed<T>(TPosition::A1);
    LocalTensor<T> left = placed<T>(TPosition::A2);
    LocalTensor<T> right = placed<T>(TPosition::B2);

    /// Gives the rows from one strip to the next. The rows beyond `rows` stay as they are.
    __aicore__ inline uint32_t to_l1(GM_ADDR matrix, uint32_t rows, uint32_t columns) const {
        const uint32_t pitch = AlignUp(rows, kSquare);
        const uint32_t length = std::is_same_v<T, int4b_t> ? columns / 2 : columns;
        settle();
        DataCopy(l1, global<T>(matrix), Nd2NzParams(1, rows, length, 0, length, pitch, 1, 0));
        settle();
        return pitch;
    }

    __aicore__ inline void left_from_rows(GM_ADDR a, uint32_t m, uint32_t k) const {
        const uint32_t pitch = to_l1(a, m, k), steps = DivCeil(k, kStep);
        for (uint32_t row = 0; row < DivCeil(m, 16); ++row)
            LoadData(left[row * steps * kFractal], l1[row * kFractal],
                     LoadData2DParams(0, steps, pitch / 16, 0, 0, false, 0));
        settle();
    }

    __aicore__ inline void right_from_columns(GM_ADDR bt, uint32_t n, uint32_t k) const {
        const uint32_t pitch = to_l1(bt, n, k), strips = DivCeil(n, 16);
        for (uint32_t step = 0; step < DivCeil(k, kStep); ++step)
            LoadData(right[step * strips * kFractal], l1,
                     LoadData2DParams(step * pitch / 16, strips, 1, 0, 0, false, 0));
        settle();
    }

    __aicore__ inline void unfold(const LocalTensor<T>& to, uint32_t pitch, uint32_t rows, uint32_t columns) const {
        const uint8_t no_padding[PAD_SIZE] = {};
        LoadData(to, l1,
                 LoadData3DParamsV2<T>(no_padding, 1, pitch, AlignUp(columns, kStep), columns, rows, 0, 0, 1, 1, 1, 1,
                                       1, 1, true, false, 0));
    }

    /// A float factor needs kDirectionAlign afterwards.
    __aicore__ inline void left_from_columns(GM_ADDR at, uint32_t m, uint32_t k) const {
        const uint32_t pitch = to_l1(at, k, m), steps = DivCeil(k, kStep);
        if (kStep == 8) unfold(left, pitch, k, m);
        for (uint32_t strip = 0; kStep > 8 && strip < DivCeil(m, kSquare); ++strip) {
            LoadDataWithTranspose(left[strip * steps * kSquare * kSquare], l1,
                                  LoadData2dTransposeParams(strip * steps, steps, 1, 0, steps - 1));
        }
        settle();
    }

    /// Gives the n for Mmad, since whole squares are loaded.
    __aicore__ inline uint32_t right_from_rows(GM_ADDR b, uint32_t n, uint32_t k) const {
        const uint32_t pitch = to_l1(b, k, n), squares = DivCeil(n, kSquare);
        if (kStep == 8) unfold(right, pitch, k, n);
        for (uint32_t step = 0; kStep > 8 && step < DivCeil(k, kStep); ++step) {
            const LocalTensor<T> row = right[step * squares * kSquare * kSquare];
            if (kStep == 16) LoadData(row, l1, LoadData2DParams(step, squares, pitch / 16, 0, 0, true, 0));
            if (kStep > 16)
                LoadDataWithTranspose(row, l1,
                                      LoadData2dTransposeParams(step, squares, pitch / kSquare, kSquare / 16 - 1, 0));
        }
        settle();
        return kStep > 16 ? squares * kSquare : n;
    }
};

/// Leaves a @ bt.T in L0C.
template <typename T, typename Sum>
__aicore__ inline LocalTensor<Sum> product(GM_ADDR a, GM_ADDR bt, uint32_t m, uint32_t n, uint32_t k) {
    const Loader<T> load;
    const LocalTensor<Sum> sum = placed<Sum>(TPosition::CO1);
    load.left_from_rows(a, m, k);
    load.right_from_columns(bt, n, k);
    Mmad(sum, load.left, load.right, MmadParams(m, n, k, 0, false, true));
    settle();
    return sum;
}

__aicore__ inline FixpipeParamsV220 row_major(uint32_t m, uint32_t n, QuantMode_t mode = QuantMode_t::NoQuant) {
    return FixpipeParamsV220(n, m, AlignUp(m, 16), n, false, mode);
}
