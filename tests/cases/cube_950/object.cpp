// The Matmul object on the Ascend 950.
#include "../matmul/tiling.h"

constexpr int kM = 80, kN = 96, kK = 320;

__aicore__ inline TCubeTiling Blocks() {
    TCubeTiling tiling = Tiling(kM, kN, kK, 64);
    tiling.isBias = 0;
    tiling.mxTypePara = 0x01010102;
    return tiling;
}

extern "C" __global__ __mix__(1, 1) void of_fp8(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Blocks();
    Matmul<InGm<fp8_e4m3fn_t>, InGm<fp8_e5m2_t>, InGm<float, CubeFormat::COLUMN_MAJOR>> product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
    product.SetTensorA(Global<fp8_e4m3fn_t>(a));
    product.SetTensorB(Global<fp8_e5m2_t>(b));
    product.IterateAll(Global<float>(c));
    product.End();
}

extern "C" __global__ __mix__(1, 1) void into_ub(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Blocks();
    Matmul<InGm<hifloat8_t>, InGm<hifloat8_t>, MatmulType<TPosition::VECIN, CubeFormat::ND, float>> product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
    TBuf<TPosition::VECIN> result;
    pipe.InitBuffer(result, kM * kN * sizeof(float));
    product.SetTensorA(Global<hifloat8_t>(a));
    product.SetTensorB(Global<hifloat8_t>(b));
    product.IterateAll(result.Get<float>());
    product.End();
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(c), result.Get<float>(), kM * kN);
}

extern "C" __global__ __mix__(1, 1) void scaled(GM_ADDR a, GM_ADDR a_scales, GM_ADDR b, GM_ADDR b_scales, GM_ADDR c,
                                                bool gives_scales) {
    using Left = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp4x2_e2m1_t>;
    using Right = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp4x2_e1m2_t, true>;
    TPipe pipe;
    const TCubeTiling tiling = Blocks();
    Matmul<Left, Right, InGm<float>, InGm<float>, CFG_MDL, MatmulCallBackFunc<nullptr, nullptr, nullptr>,
           Impl::Detail::MatmulWithScalePolicy>
        product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
    product.SetTensorA(Global<fp4x2_e2m1_t>(a));
    product.SetTensorB(Global<fp4x2_e1m2_t>(b), true);
    if (gives_scales) {
        product.SetTensorScaleA(Global<fp8_e8m0_t>(a_scales));
        product.SetTensorScaleB(Global<fp8_e8m0_t>(b_scales));
    }
    product.IterateAll(Global<float>(c));
    product.End();
}

extern "C" __global__ __mix__(1, 1) void misdeclared_scales(GM_ADDR x, GM_ADDR c) {
    using Left = MatmulTypeWithScale<TPosition::VECOUT, TPosition::GM, CubeFormat::ND, fp8_e5m2_t>;
    using Right = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::NZ, fp8_e5m2_t>;
    TPipe pipe;
    TCubeTiling tiling = Tiling(64, 64, 96, 64);
    tiling.isBias = 0;
    Matmul<Left, Right, InGm<float>, InGm<float>, CFG_MDL, MatmulCallBackFunc<nullptr, nullptr, nullptr>,
           Impl::Detail::MatmulWithScalePolicy>
        product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, &tiling);
    TBuf<TPosition::VECOUT> left;
    pipe.InitBuffer(left, 64 * 96);
    DataCopy(left.Get<fp8_e5m2_t>(), Global<fp8_e5m2_t>(x), 64 * 96);
    PipeBarrier<PIPE_ALL>();
    product.SetTensorA(left.Get<fp8_e5m2_t>());
    product.SetTensorB(Global<fp8_e5m2_t>(x));
    product.SetTensorScaleA(Global<fp8_e8m0_t>(x), true);
    product.SetTensorScaleB(Global<fp8_e8m0_t>(x), false);
    product.IterateAll(Global<float>(c));
    product.End();
}
