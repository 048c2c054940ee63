// What the device compiler accepts and others do not. Each entry writes 6.
// This file is not linted: it compiles only after ascsim's token pass.
#define __aicore__

#include "kernel_operator.h"

__aicore__ inline void Store(GM_ADDR out, float value) {
    AscendC::GlobalTensor<float> result;
    result.SetGlobalBuffer((__gm__ float*)out);
    result.SetValue(0, value);
}

template <int N>
__global__ __aicore__ void inner(GM_ADDR out) {
    Store(out, N);
}

template <int N>
__global__ __aicore__ void outer(GM_ADDR out) {
    inner<2 * N>(out);
}

__global__ __aicore__ void without_namespace(GM_ADDR out) {
    const AscendC::LocalTensor<float> tile(AscendC::TPosition::VECCALC, 0, 8);
    Duplicate<float>(tile, 6.0f, 8);
    AscendC::PipeBarrier<PIPE_ALL>();
    Store(out, tile.GetValue(7));
}

struct Choice {
    template <int>
    __aicore__ inline int Get() {
        return 1;
    }
    template <>
    __aicore__ inline int Get<2>() {
        return 6;
    }
};

__global__ __aicore__ void specialised_in_class(GM_ADDR out) { Store(out, Choice().Get<2>()); }

__global__ __aicore__ void marked_lambda(GM_ADDR out) {
    const auto twice = [] __aicore__(int value) { return 2 * value; };
    Store(out, twice(3));
}

namespace own {
constexpr int INT_MAX = 5;
}

__global__ __aicore__ void implied_names(GM_ADDR out) {
    const uint one = FLT_MAX == std::numeric_limits<float>::max() && -INFINITY < 0 ? 1 : 0;
    Store(out, static_cast<int>(one) + own::INT_MAX);
}

__global__ __aicore__ void near_documentation(GM_ADDR out) {
    const int six = 6;  //< Clang remarks on this comment, which lacks a third slash, before it has begun to parse.
    Store(out, six);
}

int main() { return needs_a_library_that_is_not_here(); }
