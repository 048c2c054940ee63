// Names and forms that the manual leaves out, and that the vendor's operators use. Each entry writes eight sixes.
// This file is not linted: only ascsim's front end finds some of its names.
#include "kernel_operator.h"

using namespace AscendC;

__aicore__ inline LocalTensor<float> Row(uint32_t index, float value) {
    const LocalTensor<float> row(TPosition::VECCALC, 32 * index, 8);
    Duplicate(row, value, 8);
    return row;
}

__aicore__ inline void Store(GM_ADDR out, const LocalTensor<float>& row) {
    GlobalTensor<float> result;
    result.SetGlobalBuffer((__gm__ float*)out);
    PipeBarrier<PIPE_ALL>();
    DataCopy(result, row, 8);
}

// The 950 has both of these, so a kernel for another chip may bring its own.
template <typename T>
__aicore__ inline void Copy(const LocalTensor<T>& to, const LocalTensor<T>& from, uint32_t count) {
    Adds(to, from, T(0), count);
}
template <typename T>
__aicore__ inline void Subs(const LocalTensor<T>& to, const LocalTensor<T>& from, T value, uint32_t count) {
    Adds(to, from, -value, count);
}

__global__ __aicore__ void own_namesakes(GM_ADDR out) {
    const LocalTensor<float> copy = Row(0, 0), difference = Row(1, 0);
    Copy(copy, Row(2, 10), 8);
    Subs(difference, copy, 4.0f, 8);
    Store(out, difference);
}

__global__ __aicore__ void both_types_named(GM_ADDR out) {
    const LocalTensor<float> to = Row(0, 0), from = Row(1, 6);
    DataCopy<float, float>(to, from, DataCopyParams(1, 1, 0, 0));
    Store(out, to);
}

static_assert(TrueType::value && !FalseType::value && inc == 0 && dec == 1 && UFMode2 == 2 && UFMode3 == 3);
static_assert(SYNC_AIC_FLAG == 11 && SYNC_AIV_FLAG == 12 && SYNC_AIC_AIV_FLAG == 13 && SYNC_AIV_ONLY_ALL == 14);
static_assert(FixpipeConfig{CO2Layout::ROW_MAJOR, false}.format == CO2Layout::ROW_MAJOR);

__global__ __aicore__ void without_code(GM_ADDR out) {
    ENABLE_DETERMINISTIC();
    Barrier();
    Store(out, Row(0, 6));
}

struct PlainPart {
    PlainPart() { value = 6; }
    float value;
};

template <bool never>
struct Misspelt {
    __aicore__ inline Misspelt() {}
    __aicore__ inline float Value() const {
        if constexpr (never) return this->prat.value;
        return this->part.value;
    }
    PlainPart part;
};

__global__ __aicore__ void late_member(GM_ADDR out) { Store(out, Row(0, Misspelt<false>().Value())); }
