// Entries in the forms that kernels declare them in. Each writes numbers that show what it was given.
#include <math.h>

#include "kernel_operator.h"

using namespace AscendC;

template <typename T, typename... Values>
__aicore__ inline void Write(__gm__ T* out, Values... values) {
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, 32);
    LocalTensor<T> local = queue.AllocTensor<T>();
    int32_t next = 0;
    T value{};
    ((value = values, local.SetValue(next++, value)), ...);
    queue.EnQue(local);
    local = queue.DeQue<T>();
    GlobalTensor<T> global;
    global.SetGlobalBuffer(out);
    DataCopyPad(global, local, DataCopyExtParams{1, sizeof...(values) * sizeof(T), 0, 0, 0});
    queue.FreeTensor(local);
}

#define DEFINE_ENTRY(suffix, value) \
    extern "C" __global__ __aicore__ void pasted_##suffix(GM_ADDR out) { Write((__gm__ float*)out, value); }
DEFINE_ENTRY(seven, 7)

#if 0
extern "C" __global__ __aicore__ void pasted_seven(GM_ADDR out) { Write((__gm__ float*)out, 0); }
#endif

extern "C" __global__ __aicore__ void tanh(GM_ADDR out) { Write((__gm__ float*)out, 2); }

// clang-format off
__global__ [aicore] void bracketed(__gm__ float* out, int) { Write(out, 3); }
// clang-format on

namespace ops::detail {
constexpr int kFour = 4;
template <typename T, int N>
__global__ __aicore__ void scaled(__gm__ T* out) {
    Write(out, N, sizeof(T));
}
}  // namespace ops::detail

enum class Mode : int8_t { Down = -1, Up = 100 };
struct Base {
    uint8_t small;
};
struct Settings : Base {
    int64_t large;
    half grid[2][2];
    struct {
        Mode mode;
    } inner;
    uint32_t low : 3;
    uint32_t high : 9;
};

__global__ __vector__ void by_value(__gm__ float* out, Settings s, half scale, bool flag = false) {
    Write(out, s.small, s.large, s.grid[1][0], static_cast<int>(s.inner.mode), s.low, s.high, scale, flag);
}

template <typename Queue, typename T>
__aicore__ inline int32_t Elements(TPipe* pipe, Queue& queue) {
    pipe->InitBuffer(queue, 1, 64);
    auto tensor = queue.AllocTensor<T>();
    const int32_t size = tensor.ReinterpretCast<int8_t>().GetSize();
    queue.FreeTensor(tensor);
    return size;
}

__global__ __aicore__ void dependent(GM_ADDR out) {
    int32_t size = 0;
    {
        TPipe pipe;
        TQue<TPosition::VECIN, 1> queue;
        size = Elements<decltype(queue), half>(&pipe, queue);
    }
    Write((__gm__ float*)out, size);
}

struct Counter {
    __aicore__ Counter() : value(10 * GetBlockIdx()) {}
    int64_t value;
};
Counter constructed;
int32_t visits = 1;

__global__ __aicore__ void globals(__gm__ int32_t* out) {
    visits += 1;
    Write(out + 16 * GetBlockIdx(), visits + constructed.value - 10 * GetBlockIdx(), 2, 2, 2, 2, 2, 2, 2);
    visits += 1;
    Write(out + 16 * GetBlockIdx() + 8, visits - 1, 2, 2, 2, 2, 2, 2, 2);
}

__aicore__ inline int32_t Sign(int32_t x) {  // @sign
    if (x > 0) return 1;
}

__global__ __aicore__ void may_not_return(__gm__ int32_t* out, int32_t x) { Write(out, Sign(x)); }

// Host code that a run file has no use for, and could not link.
void read_input(void* buffer);
int main() { read_input(nullptr); }

// This file is not linted: it compiles only after ascsim's token pass.
