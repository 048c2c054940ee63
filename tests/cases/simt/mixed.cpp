// SIMT functions that an ordinary kernel calls. Most faults have their corrected version beside them.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

using namespace AscendC;

__simt_vf__ __launch_bounds__(128) inline void Pick(__gm__ float* picked, __gm__ float* table, __gm__ uint32_t* places,
                                                    uint32_t count) {
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        picked[i] = table[places[i]];  // @pick
    }
}

__global__ __vector__ void gather(__gm__ float* table, __gm__ uint32_t* places, __gm__ float* picked, uint32_t count,
                                  uint32_t threads) {
    asc_vf_call<Pick>(dim3(threads), picked, table, places, count);  // @start
}

template <typename T, uint32_t kThreads>
__simt_vf__ __aicore__ LAUNCH_BOUND(kThreads) inline void Reverse(__ubuf__ T* to, __ubuf__ T* from, uint32_t count) {
    for (uint32_t i = Simt::GetThreadIdx(); i < count; i += Simt::GetThreadNum()) {
        to[count - 1 - i] = from[i];  // @reverse
    }
}

// `fault` 1 leaves out the flag before the function, 2 the one after it, and 3 the load.
__global__ __aicore__ void through_ub(GM_ADDR x, GM_ADDR z, uint32_t fault) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> in;
    TBuf<TPosition::VECCALC> out;
    pipe.InitBuffer(in, 256 * sizeof(float));
    pipe.InitBuffer(out, 256 * sizeof(float));
    GlobalTensor<float> source;
    GlobalTensor<float> result;
    source.SetGlobalBuffer((__gm__ float*)x);
    result.SetGlobalBuffer((__gm__ float*)z);
    if (fault != 3) DataCopy(in.Get<float>(), source, 256);  // @load
    if (fault != 1) {
        SetFlag<HardEvent::MTE2_V>(0);
        WaitFlag<HardEvent::MTE2_V>(0);
    }
    Simt::VF_CALL<Reverse<float, 64>>(Simt::Dim3{64}, (__ubuf__ float*)out.Get<float>().GetPhyAddr(),
                                      (__ubuf__ float*)in.Get<float>().GetPhyAddr(), 256);
    if (fault != 2) {
        SetFlag<HardEvent::V_MTE3>(0);
        WaitFlag<HardEvent::V_MTE3>(0);
    }
    DataCopy(result, out.Get<float>(), 256);  // @store
}

__simt_vf__ inline void Publish(__gm__ int32_t* slots) {
    slots[blockIdx.x * 32 + threadIdx.x] = blockIdx.x + 1;  // @publish
}

__simt_vf__ inline void Collect(__gm__ int32_t* z, __gm__ int32_t* slots) {
    z[blockIdx.x * 32 + threadIdx.x] = slots[(1 - blockIdx.x) * 32 + threadIdx.x];  // @collect
}

__global__ __aicore__ void swap_blocks(__gm__ int32_t* slots, __gm__ int32_t* z, uint32_t synchronise) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
    asc_vf_call<Publish>(dim3(32), slots);
    if (synchronise != 0) SyncAll();
    asc_vf_call<Collect>(dim3(32), z, slots);
}

__simt_vf__ inline void CopyWords(__gm__ int32_t* to, __gm__ int32_t* from, bool fresh) {
    to[threadIdx.x] = fresh ? asc_ldcg(from + threadIdx.x) : from[threadIdx.x];  // @copy_words
}

// A copy engine changes words that the threads have read before.
__global__ __aicore__ void reread(__gm__ int32_t* words, __gm__ int32_t* z, uint32_t fresh) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> sevens;
    pipe.InitBuffer(sevens, 128);
    GlobalTensor<int32_t> shared;
    shared.SetGlobalBuffer(words);
    asc_vf_call<CopyWords>(dim3(32), z, words, false);
    Duplicate(sevens.Get<int32_t>(), 7, 32);
    PipeBarrier<PIPE_ALL>();
    DataCopy(shared, sevens.Get<int32_t>(), 32);
    PipeBarrier<PIPE_ALL>();
    asc_vf_call<CopyWords>(dim3(32), z, words, fresh != 0);
}

// The scalar unit answers threads that are waiting for it.
__simt_vf__ inline void AwaitAnswer(__gm__ int32_t* z, __ubuf__ volatile int32_t* mail) {
    asc_threadfence();
    if (threadIdx.x == 0) mail[0] = 1;
    while (mail[1] == 0) {
    }
    z[threadIdx.x] = mail[1];
}

__global__ __vector__ void converse(__gm__ int32_t* z) {
    __ubuf__ volatile int32_t mail[8];
    mail[0] = 0;
    mail[1] = 0;
    asc_vf_call<AwaitAnswer>(dim3(64), z, mail);
    while (mail[0] == 0) {
    }
    mail[1] = 7;
}
