// The corrected versions of refused.cpp, and code that only looks as if the device compiler would refuse it.
#include <algorithm>
#include <cassert>
#include <limits>

#include "probe.h"

using namespace AscendC;

constexpr uint32_t kFour = 4;

template <typename T>
__aicore__ inline float Square(T value) {
    if constexpr (std::is_same_v<T, half>) {
        return static_cast<float>(value) * static_cast<float>(value);
    } else {
        return value * value;
    }
}

/// The cast is in code that no bfloat16_t reaches.
template <typename T>
__aicore__ inline float Widened(T value) {
    if constexpr (std::is_same_v<T, bfloat16_t>) return ToFloat(value);
    return static_cast<float>(value);
}

extern "C" __global__ __aicore__ void scalars(GM_ADDR x, GM_ADDR y) {
    const auto three = Three<float>(x);
    const auto count = Three<uint32_t>(x);
    const float eighth = 1.0 / 8;
    float sum = three * 0.5f + eighth * static_cast<float>(kFour);
    sum += Square(Three<half>(x)) + Widened(ToBfloat16(three));
    sum += static_cast<float>(static_cast<int32_t>(count)) + 3.0f / count;
    Put(y, sum);
}

__aicore__ inline float Twice(float value) { return value * 2; }
constexpr int32_t Next(int32_t value) { return value + 1; }
/// No entry calls it.
inline double OnHost(double value) { return std::max(value, 0.5); }

struct Counter {
    Counter() = default;
    int32_t count = 1;
};

extern "C" __global__ __aicore__ void calls(GM_ADDR x, GM_ADDR y) {
    const auto three = Three<float>(x);
    assert(three < std::numeric_limits<float>::max());
    const auto twice = [&] { return Twice(three); };
    const Counter counter;
    Put(y, twice() + Next(3) + counter.count + sizeof(OnHost(1)));
}

template <int32_t kN>
__aicore__ inline int32_t Factorial() {
    if constexpr (kN == 0) {
        return 1;
    } else {
        return kN * Factorial<kN - 1>();
    }
}

__aicore__ inline float Copied(float value, int32_t index) {
    float copies[4000];
    copies[index] = value;
    return copies[index];
}

/// The two tables are never alive together, nor with the copies.
extern "C" __global__ __aicore__ void stack(GM_ADDR x, GM_ADDR y) {
    const auto index = Three<int32_t>(x);
    float sum = Copied(Factorial<3>(), index);
    {
        float first[5000];
        first[index] = 1;
        sum += first[index];
    }
    {
        float second[5000];
        second[index] = 2;
        sum += second[index];
    }
    Put(y, sum);
}

struct Header {
    int32_t words[1];
};

__aicore__ inline int32_t First(const __gm__ int32_t* words) { return words[0]; }

template <typename T>
__aicore__ inline int32_t Deduced(T* words) {
    T* same = words;
    return *same;
}

extern "C" __global__ __aicore__ void address_spaces(GM_ADDR x, GM_ADDR y) {
    auto* words = reinterpret_cast<__gm__ int32_t*>(x);
    const __gm__ Header* header = (__gm__ Header*)x;
    const auto address = reinterpret_cast<uint64_t>(x);
    Put(y, First(words) + First(header->words) + First((__gm__ int32_t*)address) + Deduced(words));
}

template <typename T>
__aicore__ inline void Exponential(const LocalTensor<T>& values) {
    if constexpr (!std::is_same_v<T, bfloat16_t>) Exp(values, values, 16);
}

extern "C" __global__ __aicore__ void guarded_types(GM_ADDR x, GM_ADDR y) {
    Exponential(LocalTensor<bfloat16_t>());
    Put(y, Three<float>(x));
}
