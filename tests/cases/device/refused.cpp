// What the device compiler refuses. accepted.cpp has the corrected versions. It is wrong on purpose, so not linted.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <typeinfo>
#include <vector>

#include "probe.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void doubles(GM_ADDR x, GM_ADDR y) {
    const float three = Three<float>(x);
    const float product = three * 0.5;  // @literal
    const double wide = three;          // @widen
    Put(y, product + (float)wide);      // @narrow
}

template <typename T>
__aicore__ inline float Square(T value) {
    if (sizeof(T) == 2) return value * value;  // @square
    return 0.0f;
}

extern "C" __global__ __aicore__ void halves(GM_ADDR x, GM_ADDR y) {
    const half three = Three<half>(x);
    const bool large = three > static_cast<half>(2);  // @compare
    Put(y, large ? Square(three) : 0.0f);
}

extern "C" __global__ __aicore__ void bfloats(GM_ADDR x, GM_ADDR y) {
    bfloat16_t value = ToBfloat16(Three<float>(x));
    value += value;                     // @add
    Put(y, static_cast<float>(value));  // @bfloat
}

extern "C" __global__ __aicore__ void unsigned_casts(GM_ADDR x, GM_ADDR y) {
    const float real = static_cast<float>(Three<uint64_t>(x));  // @to_float
    const uint32_t whole = (uint32_t)real;                      // @to_unsigned
    Put(y, real * whole);
}

inline float Twice(float value) { return value * 2.0; }
constexpr int32_t Next(int32_t value) { return value + 1; }

struct Counter {
    Counter() : count(1) {}
    ~Counter() { count = 0; }
    int32_t count;
};

extern "C" __global__ __aicore__ void host_functions(GM_ADDR x, GM_ADDR y) {
    const float six = Twice(Three<float>(x));                   // @helper
    const auto next = [&] { return Next(Three<int32_t>(x)); };  // @in_lambda
    Counter counter;                                            // @constructor
    Put(y, six + next() + counter.count);
}

extern "C" __global__ __aicore__ void libraries(GM_ADDR x, GM_ADDR y) {
    const float three = Three<float>(x);
    float* one = new float(1);                               // @new
    auto* two = static_cast<float*>(malloc(sizeof(float)));  // @malloc
    memcpy(two, &three, sizeof three);                       // @memcpy
    const float cube = std::pow(*two, three);                // @pow
    const float least = std::min(*one, three);               // @min
    const std::vector<float> values(2, cube);                // @vector
    Put(y, cube + least);
    free(two);   // @free
    delete one;  // @delete
}

struct Figure {
    __aicore__ virtual int32_t Corners() const { return 0; }
};
struct Triangle : Figure {
    __aicore__ int32_t Corners() const override { return 3; }
};
struct Empty {};
struct Shared : virtual Empty {
    int32_t one = 1;
};

__aicore__ inline int32_t Describe(const Figure& figure) {
    const int32_t corners = figure.Corners();                                // @virtual
    const bool pointed = dynamic_cast<const Triangle*>(&figure) != nullptr;  // @dynamic_cast
    const bool named = &typeid(figure) != nullptr;                           // @typeid
    return corners + pointed + named;
}

extern "C" __global__ __aicore__ void classes(GM_ADDR x, GM_ADDR y) {
    Triangle triangle;
    Shared shared;  // @virtual_base
    Put(y, Describe(triangle) + shared.one);
}

extern "C" __global__ __aicore__ void exceptions(GM_ADDR x, GM_ADDR y) {
    try {                                     // @try
        if (Three<int32_t>(x) != 3) throw 1;  // @throw
        Put(y, 3);
    } catch (int) {
        Put(y, 0);
    }
}

int32_t g_calls = 0;
__BLOCK_LOCAL__ int32_t g_own = 0;
__gm__ int32_t g_shared[1] = {0};
const __gm__ char* g_name = "abc";

extern "C" __global__ __aicore__ void globals(GM_ADDR x, GM_ADDR y) {
    const int32_t calls = ++g_calls;         // @global
    const int32_t letter = g_name[2] - 'a';  // @string
    Put(y, calls + letter + g_own + g_shared[0]);
}

__aicore__ inline int32_t Factorial(int32_t n) {
    return n == 0 ? 1 : n * Factorial(n - 1);  // @direct
}
__aicore__ inline bool IsEven(int32_t n);
__aicore__ inline bool IsOdd(int32_t n) { return n != 0 && IsEven(n - 1); }
__aicore__ inline bool IsEven(int32_t n) { return n == 0 || IsOdd(n - 1); }  // @mutual

extern "C" __global__ __aicore__ void recursion(GM_ADDR x, GM_ADDR y) {
    Put(y, Factorial(Three<int32_t>(x)) + IsOdd(Three<int32_t>(x)));
}

struct Table {
    float values[5000];
};

__aicore__ inline float Copied(float value, int32_t index) {
    float copies[4000];
    copies[index] = value;
    return copies[index];
}

extern "C" __global__ __aicore__ void large_stack(GM_ADDR x, GM_ADDR y) {
    const int32_t index = Three<int32_t>(x);
    Table table;  // @table
    table.values[index] = 3;
    Put(y, Copied(table.values[index], index));
}

__aicore__ inline int32_t First(const int32_t* words) { return words[0]; }

template <typename T>
struct Reader {
    __aicore__ T Read(GM_ADDR x) {
        GlobalTensor<T> in;
        in.SetGlobalBuffer((T*)x);  // @in_template
        return in.GetValue(0);
    }
};

extern "C" __global__ __aicore__ void address_spaces(GM_ADDR x, GM_ADDR y) {
    auto* words = reinterpret_cast<__gm__ int32_t*>(x);
    const int32_t* plain = words + 0;    // @variable
    const int32_t first = First(words);  // @argument
    int32_t local = 1;
    const auto* gained = (__gm__ int32_t*)&local;  // @gained
    const auto* moved = (__ubuf__ int32_t*)words;  // @moved
    Put(y, *plain + first + *gained + *moved + Reader<int32_t>().Read(x));
}

template <typename T>
__aicore__ inline void Exponential(const LocalTensor<T>& values, bool wanted) {
    if (wanted) Exp(values, values, 16);  // @first_exp
}

extern "C" __global__ __aicore__ void wrong_types(GM_ADDR x, GM_ADDR y) {
    const LocalTensor<bfloat16_t> values;
    Exponential(values, false);
    if (false) Exp(values, values, 16);  // @second_exp
    Put(y, Three<float>(x));
}
