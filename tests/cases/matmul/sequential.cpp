// IterateAll with enSequentialWrite, for a 24 x 24 product in blocks of 16.
#include "tiling.h"

template <class Object>
__aicore__ inline void Multiply(Object& mm, GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b));
    mm.IterateAll(Global<float>(c), 0, true);
    mm.End();
}

extern "C" __global__ __cube__ void on_cube(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(24, 24, 16, 16);
    MatmulImpl<InGm<half>, InGm<half>, InGm<float>, InGm<float>> mm;
    mm.Init(&tiling, &pipe);
    Multiply(mm, a, b, c);
}

extern "C" __global__ __aicore__ void from_vector(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(24, 24, 16, 16);
    Matmul<InGm<half>, InGm<half>, InGm<float>, InGm<float>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    if (GetBlockIdx() == 0) Multiply(mm, a, b, c);
}
