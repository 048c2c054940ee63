// What the kernels of this folder share: each reads the number 3, and writes one float.
#pragma once

#include "kernel_operator.h"

template <typename T>
__aicore__ inline T Three(GM_ADDR x) {
    AscendC::GlobalTensor<int32_t> in;
    in.SetGlobalBuffer((__gm__ int32_t*)x);
    return static_cast<T>(in.GetValue(0));
}

__aicore__ inline void Put(GM_ADDR y, float value) {
    AscendC::GlobalTensor<float> out;
    out.SetGlobalBuffer((__gm__ float*)y);
    out.SetValue(0, value);
}
