// A tiling for one core's product, from the few numbers that a case gives.
#pragma once

#include "lib/matmul_intf.h"

using namespace AscendC;

template <typename T>
__aicore__ inline GlobalTensor<T> Global(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}

template <typename T, CubeFormat format = CubeFormat::ND>
using InGm = MatmulType<TPosition::GM, format, T>;
template <typename T>
using Transposable = MatmulType<TPosition::GM, CubeFormat::ND, T, true>;
template <typename T, LayoutMode layout, CubeFormat format = CubeFormat::ND>
using Batched = MatmulType<TPosition::GM, format, T, false, layout>;

/// Blocks of `base` each way. L1 holds two steps of two blocks.
__aicore__ inline TCubeTiling Tiling(int m, int n, int k, int base, int order = 0) {
    TCubeTiling tiling;
    tiling.M = tiling.singleCoreM = m;
    tiling.N = tiling.singleCoreN = n;
    tiling.Ka = tiling.Kb = tiling.singleCoreK = k;
    tiling.baseM = tiling.baseN = tiling.baseK = base;
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = 2;
    tiling.depthA1 = tiling.depthB1 = 4;
    tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 2;
    tiling.isBias = 1;
    tiling.iterateOrder = order;
    return tiling;
}
