// What the kernels of this folder share. Each takes an input x, an output z and a workspace w, all of floats, so that
// one compile serves a file's cases. `fixed` chooses between a fault and its corrected version.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

template <typename T = float>
__aicore__ inline GlobalTensor<T> Global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}

template <HardEvent event>
__aicore__ inline void Order() {
    const TEventID id = GetTPipePtr()->FetchEventID(event);
    SetFlag<event>(id);
    WaitFlag<event>(id);
}

struct Bench {
    __aicore__ inline Bench(GM_ADDR input, GM_ADDR output, GM_ADDR scratch)
        : x(Global(input)), z(Global(output)), w(Global(scratch)), flags(Global<int32_t>(scratch)[1024]) {}

    template <typename T = float>
    __aicore__ inline LocalTensor<T> Local(uint32_t count) {
        TBuf<TPosition::VECCALC> scratch;
        pipe.InitBuffer(scratch, count * sizeof(T));
        return scratch.Get<T>();
    }
    /// The first elements of x, ready for any pipe.
    __aicore__ inline LocalTensor<float> Loaded(uint32_t count, uint32_t offset = 0) {
        const LocalTensor<float> local = Local(count);
        DataCopy(local, x[offset], count);
        PipeBarrier<PIPE_ALL>();
        return local;
    }
    __aicore__ inline void Store(const LocalTensor<float>& local, uint32_t count, uint32_t offset = 0) {
        PipeBarrier<PIPE_ALL>();
        DataCopy(z[offset], local, count);
    }

    TPipe pipe;
    GlobalTensor<float> x, z, w;
    /// 4 KiB into the workspace.
    GlobalTensor<int32_t> flags;
};

template <typename T>
__aicore__ inline void Flush(const GlobalTensor<T>& at) {
    DataCacheCleanAndInvalid<T, CacheLine::SINGLE_CACHE_LINE>(at);
}

#define KERNEL(name) extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, uint32_t fixed)
