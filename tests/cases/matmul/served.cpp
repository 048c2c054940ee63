// Kernels whose vector cores call the Matmul object. Each of them takes 40 rows of an 80 x 48 x 72 product.
#include "tiling.h"

constexpr int kRows = 40, kN = 48, kK = 72, kBase = 32;

using InUb = MatmulType<TPosition::VECIN, CubeFormat::ND, float>;

__aicore__ inline TCubeTiling Share(int order = 0) {
    TCubeTiling tiling = Tiling(kRows, kN, kK, kBase, order);
    tiling.M = 2 * kRows;
    return tiling;
}

/// Takes each block into UB, and writes it out doubled.
template <bool sync>
__aicore__ inline void Doubled(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, GM_ADDR workspace, int order) {
    TPipe pipe;
    const TCubeTiling tiling = Share(order);
    Matmul<InGm<half>, InGm<half>, InUb, InGm<float>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    TQue<TPosition::VECOUT, 1> blocks;
    pipe.InitBuffer(blocks, 2, kBase * kBase * sizeof(float));
    const int first = GetBlockIdx() * kRows;
    mm.SetTensorA(Global<half>(a)[first * kK]);
    mm.SetTensorB(Global<half>(b));
    mm.SetBias(Global<float>(bias));
    if (!sync) mm.SetWorkspace(Global<float>(workspace)[first * kN]);
    for (int block = 0; mm.template Iterate<sync>(); ++block) {  // @block
        const int row = (order == 0 ? block % 2 : block / 2) * kBase;
        const int column = (order == 0 ? block / 2 : block % 2) * kBase;
        const uint16_t rows = row == 0 ? kBase : kRows - kBase;
        const uint16_t columns = column == 0 ? kBase : kN - kBase;
        LocalTensor<float> values = blocks.AllocTensor<float>();
        mm.template GetTensorC<sync>(values, 0, true);
        if (!sync) mm.WaitGetTensorC();
        Muls(values, values, 2.0F, rows * columns);
        blocks.EnQue(values);
        values = blocks.DeQue<float>();
        DataCopy(Global<float>(c)[(first + row) * kN + column], values,
                 DataCopyParams(rows, columns / 8, 0, (kN - columns) / 8));
        blocks.FreeTensor(values);
    }
    mm.End();
}

extern "C" __global__ __aicore__ void doubled(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, GM_ADDR workspace,
                                              bool sync, int order) {
    if (sync) return Doubled<true>(a, b, bias, c, workspace, order);
    Doubled<false>(a, b, bias, c, workspace, order);
}

/// A goes through UB, and the whole of C comes back there.
extern "C" __global__ __aicore__ void through_ub(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Share();
    Matmul<MatmulType<TPosition::VECOUT, CubeFormat::ND, half>, InGm<half>, InUb, InGm<float>> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    TBuf<> left, result;
    pipe.InitBuffer(left, kRows * kK * sizeof(half));
    pipe.InitBuffer(result, kRows * kN * sizeof(float));
    DataCopy(left.Get<half>(), Global<half>(a)[GetBlockIdx() * kRows * kK], kRows * kK);
    PipeBarrier<PIPE_ALL>();
    mm.SetTensorA(left.Get<half>());
    mm.SetTensorB(Global<half>(b));
    mm.IterateAll(result.Get<float>());  // @whole
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(c)[GetBlockIdx() * kRows * kN], result.Get<float>(), kRows * kN);
}

/// A second object multiplies what the first has left in the workspace, by the first 48 rows of B.
extern "C" __global__ __aicore__ void chained(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR workspace, int waits) {
    TPipe pipe;
    const TCubeTiling first = Share();
    const TCubeTiling second = Tiling(kRows, kN, kN, 16);
    Matmul<InGm<half>, InGm<half>, InGm<half>> mm1;
    Matmul<InGm<half>, InGm<half>, InGm<float>, InGm<float>, CFG_MDL> mm2;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm1, &first, mm2, &second);  // @register
    const GlobalTensor<half> between = Global<half>(workspace)[GetBlockIdx() * kRows * kN];
    mm1.SetTensorA(Global<half>(a)[GetBlockIdx() * kRows * kK]);
    mm1.SetTensorB(Global<half>(b));
    mm1.IterateAll<false>(between, 0, false, true);                 // @produce
    for (int each = 0; each < waits; ++each) mm1.WaitIterateAll();  // @wait
    mm1.End();
    mm2.SetTensorA(between);
    mm2.SetTensorB(Global<half>(b));
    mm2.IterateAll(Global<float>(c)[GetBlockIdx() * kRows * kN]);  // @consume
    mm2.End();
}

/// Each vector core takes one B of a BSNGD tensor with three heads, whose B matrices are stored transposed.
extern "C" __global__ __aicore__ void heads(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    constexpr int kHeads = 3, kM = 20, kS = 24, kD = 40;
    TPipe pipe;
    TCubeTiling tiling = Tiling(kM, kS, kD, 16);
    tiling.ALayoutInfoB = tiling.BLayoutInfoB = tiling.CLayoutInfoB = 2;
    tiling.ALayoutInfoN = tiling.BLayoutInfoN = tiling.CLayoutInfoN = 1;
    tiling.ALayoutInfoG = tiling.BLayoutInfoG = tiling.CLayoutInfoG = kHeads;
    tiling.ALayoutInfoS = tiling.CLayoutInfoS1 = kM;
    tiling.BLayoutInfoS = tiling.CLayoutInfoS2 = kS;
    tiling.ALayoutInfoD = tiling.BLayoutInfoD = kD;
    Matmul<MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::BSNGD>,
           MatmulType<TPosition::GM, CubeFormat::ND, half, true, LayoutMode::BSNGD>,
           MatmulType<TPosition::GM, CubeFormat::ND, float, false, LayoutMode::BNGS1S2>>
        mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    mm.SetTensorA(Global<half>(a)[GetBlockIdx() * kM * kHeads * kD]);
    mm.SetTensorB(Global<half>(b)[GetBlockIdx() * kS * kHeads * kD], true);
    mm.IterateBatch(Global<float>(c)[GetBlockIdx() * kHeads * kM * kS], kHeads, kHeads, false);
}
