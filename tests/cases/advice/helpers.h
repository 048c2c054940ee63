// What the kernels of the advice tests share.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

template <class T = half>
__aicore__ inline GlobalTensor<T> bind(GM_ADDR address, bool bypass = false) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    if (bypass) tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    return tensor;
}

/// Where a block's items begin, if the first block takes `extra` more than its even share.
__aicore__ inline uint32_t first_of(int64_t block, uint32_t items, uint32_t extra = 0) {
    return block == 0 ? 0 : extra + static_cast<uint32_t>((items - extra) * block / GetBlockNum());
}

__aicore__ inline uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
