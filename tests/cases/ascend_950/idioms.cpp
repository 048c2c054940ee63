// What shipped operators of the Ascend 950 do against the manual, or beyond it.
#include "kernel_operator.h"
#include "simt_api/common_functions.h"

using namespace AscendC;

constexpr uint32_t kLanes = 64;

__aicore__ inline GlobalTensor<float> floats(GM_ADDR address) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(address));
    return tensor;
}

__aicore__ inline void store(GM_ADDR z, const LocalTensor<float>& values) {
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopy(floats(z), values, kLanes);
}

extern "C" __global__ __vector__ void freed_twice(GM_ADDR z) {
    TPipe pipe;
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, kLanes * sizeof(float));
    LocalTensor<float> values = queue.AllocTensor<float>();
    Duplicate(values, 2.0F, kLanes);
    store(z, values);
    queue.FreeTensor(values);
    queue.FreeTensor(values);  // @again
}

template <TPosition from>
__aicore__ inline void hand_over(GM_ADDR z) {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, kLanes * sizeof(float));
    LocalTensor<float> values = queue.AllocTensor<float>();
    Duplicate(values, 2.0F, kLanes);
    queue.template EnQue<from, TPosition::VECOUT>(values);
    values = queue.template DeQue<from, TPosition::VECOUT, float>();
    DataCopy(floats(z), values, kLanes);  // @handed
    queue.FreeTensor(values);
}

extern "C" __global__ __vector__ void handed_over(GM_ADDR z, uint32_t from_calc) {
    from_calc != 0 ? hand_over<TPosition::VECCALC>(z) : hand_over<TPosition::VECIN>(z);
}

extern "C" __global__ __vector__ void scalar_store(GM_ADDR z, uint32_t computes) {
    const LocalTensor<float> values(TPosition::VECCALC, 0, kLanes);
    for (uint32_t i = 0; i < kLanes; ++i) values.SetValue(i, 1.0F);
    if (computes == 0) return DataCopy(floats(z), values, kLanes);  // @copied
    Adds(values, values, 1.0F, kLanes);                             // @added
    SetFlag<HardEvent::S_MTE3>(0);
    WaitFlag<HardEvent::S_MTE3>(0);
    store(z, values);
}

__simd_vf__ inline void add_twice(__ubuf__ float* sums) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<int32_t> index;
    Reg::Arange(index, 0);
    for (uint16_t i = 0; i < 2; ++i) {
        Reg::RegTensor<float> sum;
        Reg::Gather(sum, sums, (Reg::RegTensor<uint32_t>&)index, all);  // @gathered
        Reg::Adds(sum, sum, 1.0F, all);
        Reg::Scatter(sums, sum, (Reg::RegTensor<uint32_t>&)index, all);
    }
}

extern "C" __global__ __vector__ void scatter_add(GM_ADDR z) {
    const LocalTensor<float> sums(TPosition::VECCALC, 0, kLanes);
    Duplicate(sums, 0.0F, kLanes);
    asc_vf_call<add_twice>((__ubuf__ float*)sums.GetPhyAddr());
    store(z, sums);
}

template <typename T>
struct Rooter {
    __aicore__ void Run(GM_ADDR z) {
        const LocalTensor<float> four(TPosition::VECCALC, 0, kLanes);
        const LocalTensor<float> root(TPosition::VECCALC, 1024, kLanes);
        Duplicate(four, 4.0F, kLanes);
        Power<float, false, kConfig>(root, four, 0.5F, kLanes);
        store(z, root);
    }
    static constexpr PowerConfig kConfig = {PowerAlgo::DOUBLE_FLOAT_TECH};
};

extern "C" __global__ __vector__ void member_config(GM_ADDR z) { Rooter<half>().Run(z); }

__simt_vf__ __aicore__ inline void set_half(__gm__ float* z) { z[blockIdx.x * blockDim.x + threadIdx.x] = 2.0F; }

extern "C" __global__ __vector__ void all_clear(GM_ADDR z) {
    TPipe pipe;
    GlobalTensor<float> all = floats(z);
    Fill(all, kLanes, 0.0F);  // @cleared
    SyncAll();
    asc_vf_call<set_half>(dim3(kLanes / 2), (__gm__ float*)z);
}
