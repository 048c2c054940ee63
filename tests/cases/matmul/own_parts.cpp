// Matmul objects with parts of the kernel's own: callbacks, and the modules of a policy.
#include "tiling.h"

namespace {

constexpr int kM = 40, kN = 48, kK = 72, kBase = 16;

template <typename T>
__aicore__ inline void ToFractals(const LocalTensor<T>& dst, const GlobalTensor<T>& src, int rows, int columns,
                                  int pitch) {
    DataCopy(dst, src, Nd2NzParams(1, rows, columns, 0, pitch, Align(rows, 16), 1, 0));
}

/// A is stored as K by M. A call covers `step` base blocks along K.
__aicore__ inline void LoadA(const LocalTensor<int8_t>& l1, const __gm__ void* gm, int row, int column, int useM,
                             int useK, const uint64_t /*info*/, const uint64_t step) {
    ascendc_assert(column % step == 0 && useK == MinValue<int>(step * kBase, kK - column * kBase));
    ToFractals(l1.ReinterpretCast<float>(), Global<float>((GM_ADDR)gm)[(column * kM + row) * kBase], useK, useM, kM);
}

__aicore__ inline void LoadB(const LocalTensor<int8_t>& l1, const __gm__ void* gm, int row, int column, int useK,
                             int useN, const uint64_t /*info*/, const uint64_t /*step*/) {
    ToFractals(l1.ReinterpretCast<float>(), Global<float>((GM_ADDR)gm)[(row * kN + column) * kBase], useK, useN, kN);
}

__aicore__ inline void StoreRelu(const GlobalTensor<float>& c, const LocalTensor<float>& sums, int rows, int columns,
                                 int pitch, bool unitFlag) {
    FixpipeParamsV220 params(columns, rows, Align(rows, 16), pitch, true);
    params.unitFlag = unitFlag ? 3 : 0;
    Fixpipe(c, sums, params);
}

__aicore__ inline void StoreC(const __gm__ void* gm, const LocalTensor<int8_t>& l0c, const void* parameters,
                              const uint64_t /*info*/, const uint64_t /*step*/) {
    const auto* told = static_cast<const DataCopyOutParams*>(parameters);
    ascendc_assert(told->cBurstNum == 1 && told->burstLen / 2 == MinValue(kBase, kM - told->curM * kBase));
    StoreRelu(Global<float>((GM_ADDR)gm), l0c.ReinterpretCast<float>(), told->burstLen / 2, told->oriNSize,
              told->dstStride, told->enUnitFlag);
}

template <const MatmulConfig& config>
__aicore__ inline void CallBack(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(kM, kN, kK, kBase);
    MatmulImpl<Transposable<float>, InGm<float>, InGm<float>, InGm<float>, config,
               MatmulCallBackFunc<StoreC, LoadA, LoadB>>
        mm;
    mm.Init(&tiling, &pipe);
    mm.SetSelfDefineData(DoMatmulMDL(config) ? 2 : 1);
    mm.SetTensorA(Global<float>(a), true);
    mm.SetTensorB(Global<float>(b));
    mm.IterateAll(Global<float>(c));
    mm.End();
}

/// Where the matrices of a product start, in elements.
struct Skips {
    uint32_t a;
    uint32_t b;
};

template <typename IMPL>
struct Loans {
    __aicore__ inline void Init() { open = 0; }

    int open = -1;
};

template <typename IMPL, class INPUT_TYPE>
class OneBlock {
    MATMUL_USE_MODULE(Context);

public:
    __aicore__ inline void Init(int elements) { GetTPipePtr()->InitBuffer(queue, 2, elements * sizeof(half)); }
    __aicore__ inline void Destroy() { ascendc_assert(MATMUL_MODULE(Context)->open == 0); }

    TQue<TPosition::A1, 1> queue;
};

template <typename IMPL, class INPUT_TYPE>
class SkippingCopy {
    MATMUL_USE_MODULE(Context);
    MATMUL_USE_MODULE(MatmulUserDefineInfo);
    MATMUL_USE_MODULE_ON(CubeInBuffer, INPUT_TYPE::TAG);
    MATMUL_USE_MODULE_ON(CopyCubeInParams, INPUT_TYPE::TAG);
    MATMUL_USE_MODULE_ON(MatmulTensorInfo, INPUT_TYPE::TAG);
    MATMUL_USE_MODULE_ON(DataCopyUtils, INPUT_TYPE::TAG);

public:
    __aicore__ inline void Init() {
        MATMUL_MODULE(CubeInBuffer)->Init(MATMUL_MODULE(CopyCubeInParams)->GetBufferSize());
    }
    __aicore__ inline void SetInput(const LocalTensor<half>&, bool) {}
    __aicore__ inline void SetInput(const GlobalTensor<half>& matrix, bool transposed) {
        const Skips skips = MATMUL_MODULE(MatmulUserDefineInfo)->GetSelfDefineData();
        MATMUL_MODULE(MatmulTensorInfo)
            ->SetGlobalTensor(matrix[INPUT_TYPE::TAG == InputTypeTag::A ? skips.a : skips.b], transposed);
    }
    __aicore__ inline LocalTensor<half> LoadData(int row, int column, int height, int width) {
        auto& queue = MATMUL_MODULE(CubeInBuffer)->queue;
        const LocalTensor<half> block = queue.template AllocTensor<half>();
        MATMUL_MODULE(DataCopyUtils)->CopyTileToCube(block, row, column, height, width);
        ++MATMUL_MODULE(Context)->open;
        queue.EnQue(block);
        return queue.template DeQue<half>();
    }
    __aicore__ inline void ClearLoadData(LocalTensor<half> block, int /*row*/, int /*column*/) {
        --MATMUL_MODULE(Context)->open;
        MATMUL_MODULE(CubeInBuffer)->queue.FreeTensor(block);
    }
    __aicore__ inline void Reset() {}
    __aicore__ inline void Destroy() { MATMUL_MODULE(CubeInBuffer)->Destroy(); }
};

template <typename IMPL, const auto& MM_CFG>
class ReluOut {
    MATMUL_USE_MODULE(MatmulShapeInfo);
    MATMUL_USE_MODULE(MatmulShapeTiling);

public:
    template <bool sequential>
    __aicore__ inline void Copy(const GlobalTensor<float>& c, const LocalTensor<float>& sums, int row, int column,
                                int height, int width, int /*fractalsDown*/, int /*fractalsAcross*/) {
        const auto& tiling = MATMUL_MODULE(MatmulShapeTiling)->GetTiling();
        const int pitch = MATMUL_MODULE(MatmulShapeInfo)->GetOrgN();
        StoreRelu(c[row * tiling.GetBaseM() * pitch + column * tiling.GetBaseN()], sums, height, width, pitch,
                  EnUnitFlag(MM_CFG));
    }
};

template <const auto& MM_CFG, typename IMPL, class A, class B, class C, class Bias>
struct Skipping : Impl::Detail::MatmulPolicy<MM_CFG, IMPL, A, B, C, Bias> {
    using UserDefDataType = Skips;
    using Context = Loans<IMPL>;
    using CubeInBufferA = OneBlock<IMPL, MatmulInputAType<A>>;
    using CubeInBufferB = OneBlock<IMPL, MatmulInputBType<B>>;
    using CopyCubeInA = SkippingCopy<IMPL, MatmulInputAType<A>>;
    using CopyCubeInB = SkippingCopy<IMPL, MatmulInputBType<B>>;
    using CopyCubeOut = ReluOut<IMPL, MM_CFG>;
};

template <const auto& MM_CFG, typename... Types>
struct Rescheduling : Impl::Detail::MatmulPolicy<MM_CFG, Types...> {
    struct Scheduler {};
};

}  // namespace

extern "C" __global__ __cube__ void callbacks(GM_ADDR a, GM_ADDR b, GM_ADDR c, bool mdl) {
    if (mdl) return CallBack<CFG_MDL>(a, b, c);
    CallBack<CFG_NORM>(a, b, c);
}

/// Each vector core has its modules skip to its own pair of matrices.
extern "C" __global__ __aicore__ void modules(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(kM, kN, kK, kBase);
    Matmul<InGm<half>, Transposable<half>, InGm<float>, InGm<float>, CFG_NORM, MatmulCallBackFunc<>, Skipping> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    const uint32_t own = GetSubBlockIdx();
    mm.SetSelfDefineData(Skips{own * kM * kK, own * kN * kK});
    mm.SetTensorA(Global<half>(a));
    mm.SetTensorB(Global<half>(b), true);
    mm.IterateAll(Global<float>(c)[own * kM * kN]);
    mm.End();
}

extern "C" __global__ __cube__ void scheduler() {
    TPipe pipe;
    const TCubeTiling tiling = Tiling(kM, kN, kK, kBase);
    MatmulImpl<InGm<float>, InGm<float>, InGm<float>, InGm<float>, CFG_NORM, MatmulCallBackFunc<>, Rescheduling> mm;
    mm.Init(&tiling, &pipe);  // @scheduler
}
