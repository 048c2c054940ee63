// Entries that declare no kernel type.
#include "kernel_operator.h"

using namespace AscendC;

/// Ones times ones, so every element of the product is 16.
struct Product {
    __aicore__ inline void operator()(GM_ADDR out) {
        GlobalTensor<float> result;
        result.SetGlobalBuffer((__gm__ float*)out);
        const LocalTensor<half> left(TPosition::A2, 0, 256);
        const LocalTensor<half> right(TPosition::B2, 0, 256);
        const LocalTensor<float> sum(TPosition::CO1, 0, 256);
        InitConstValue(left, InitConstValueParams<half>(1, 1, 0, half(1)));
        InitConstValue(right, InitConstValueParams<half>(1, 1, 0, half(1)));
        PipeBarrier<PIPE_ALL>();
        Mmad(sum, left, right, MmadParams(16, 16, 16, 0, false, true));
        PipeBarrier<PIPE_ALL>();
        Fixpipe(result, sum, FixpipeParamsV220(16, 16, 16, 16, false));
    }
};

/// Its methods only have the names of the cube's calls.
struct Sixteens {
    __aicore__ inline void LoadData() { Duplicate(tile, 16.0f, 256); }
    __aicore__ inline void Mmad(GM_ADDR out) {
        GlobalTensor<float> result;
        result.SetGlobalBuffer((__gm__ float*)out);
        PipeBarrier<PIPE_ALL>();
        DataCopy(result, tile, 256);
    }
    __aicore__ inline void operator()(GM_ADDR out) {
        LoadData();
        Mmad(out);
    }

    LocalTensor<float> tile{TPosition::VECCALC, 0, 256};
};

template <class Work>
__global__ __aicore__ void generic(GM_ADDR out) {
    Work()(out);
}

__global__ __aicore__ void own_names(GM_ADDR out) { Sixteens()(out); }

__global__ __aicore__ void dead_product(GM_ADDR out) {
    if (TILING_KEY_IS(1) || TILING_KEY_IS(2)) Product()(out);
    if (TILING_KEY_IS(0)) Sixteens()(out);
}

__global__ __aicore__ void guarded(GM_ADDR out) {
    if ASCEND_IS_AIC {
        Product()(out);
    }
}

__global__ __aicore__ void awaited(GM_ADDR out) {
    if ASCEND_IS_AIC {
        Product()(out);
        CrossCoreSetFlag<2, PIPE_FIX>(3);
    } else {
        CrossCoreWaitFlag(3);
    }
}

constexpr int kKeyOfCube = 2;

__global__ __aicore__ void by_key(GM_ADDR out) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    KERNEL_TASK_TYPE(kKeyOfCube, KERNEL_TYPE_AIC_ONLY);
    if ASCEND_IS_AIC {
        Product()(out);
    } else {
        Sixteens()(out);
    }
}
