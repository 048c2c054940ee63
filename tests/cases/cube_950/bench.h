// Steps of a matrix product on the Ascend 950. Each waits for the one before it.
#pragma once

#include "../cube/bench.h"

/// Every matrix of these cases is a square with this side.
constexpr uint32_t kSide = 64, kArea = kSide * kSide, kDown = kSide / 16;
constexpr FixpipeConfig kToUb{CO2Layout::ROW_MAJOR, true};

template <typename T>
constexpr uint32_t kRowBytes = SupportType<T, fp4x2_e2m1_t, fp4x2_e1m2_t>() ? kSide / 2 : kSide * sizeof(T);

template <typename T>
__aicore__ inline LocalTensor<T> to_l1(GM_ADDR matrix, uint32_t address = 0) {
    settle();
    DataCopy(placed<uint8_t>(TPosition::A1, address), global<uint8_t>(matrix),
             Nd2NzParams(1, kSide, kRowBytes<T>, 0, kRowBytes<T>, kSide, 1, 0));
    settle();
    return placed<T>(TPosition::A1, address);
}

template <typename T>
__aicore__ constexpr LoadData2DParamsV2 whole(bool transposes = false) {
    return {0, 0, kDown, kRowBytes<T> / 32, kDown, kDown, transposes, 0};
}

template <typename T>
__aicore__ inline LocalTensor<T> load(TPosition to, const LocalTensor<T>& from, bool transposes = false) {
    LoadData(placed<T>(to), from, whole<T>(transposes));
    settle();
    return placed<T>(to);
}

constexpr MmadParams kWhole(kSide, kSide, kSide, 0, false, true);

template <typename Sum = float, typename T, typename U>
__aicore__ inline LocalTensor<Sum> multiply(const LocalTensor<T>& left, const LocalTensor<U>& right) {
    settle();
    Mmad(placed<Sum>(TPosition::CO1), left, right, kWhole);
    settle();
    return placed<Sum>(TPosition::CO1);
}

/// Leaves a @ b.T in L0C.
template <typename T = half, typename U = T, typename Sum = float>
__aicore__ inline LocalTensor<Sum> square_product(GM_ADDR a, GM_ADDR b) {
    const LocalTensor<T> left = load(TPosition::A2, to_l1<T>(a));
    return multiply<Sum>(left, load(TPosition::B2, to_l1<U>(b)));
}

template <CO2Layout layout = CO2Layout::ROW_MAJOR>
__aicore__ constexpr FixpipeParamsArch3510<layout> all_rows(QuantMode_t mode = NoQuant) {
    FixpipeParamsArch3510<layout> params(kSide, kSide, kSide, kSide);
    params.quantPre = mode;
    params.deqScalar = 0x3F000000;
    return params;
}

/// Writes the matrix with this index. A mode that has a scale halves it.
template <typename T, typename Sum>
__aicore__ inline void store(GM_ADDR c, uint32_t index, const LocalTensor<Sum>& sum, QuantMode_t mode = NoQuant) {
    settle();
    Fixpipe(global<T>(c)[index * kArea], sum, all_rows(mode));
    settle();
}
