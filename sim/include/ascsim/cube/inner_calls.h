// The layer under the cube's documented calls. It is undocumented, but production kernels call it. Each name is its
// documented equivalent, on tensors or on pointers.
#pragma once

#include "ascsim/cube/builtins.h"

namespace AscendC {

template <typename T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename Source,
          typename Params>
ASCSIM_FN void LoadDataImpl(const LocalTensor<T>& dst, const Source& src, const Params& params) {
    if constexpr (std::is_same_v<Params, LoadData3DParamsV2<PrimT<T>>>) {
        LoadData<T, config>(dst, src, params);
    } else {
        LoadData(dst, src, params);
    }
}

template <typename T, bool setRelu = false>
ASCSIM_FN void SetFixPipeConfigImpl(const LocalTensor<T>& table, bool isUnitFlag = false) {
    SetFixPipeConfig<T, setRelu>(table, isUnitFlag);
}
template <typename T>
ASCSIM_FN void SetFixPipeConfigImpl(const LocalTensor<T>& relu, const LocalTensor<T>& scales, bool isUnitFlag = false) {
    SetFixPipeConfig(relu, scales, isUnitFlag);
}

/// The documented call deduces any types that the caller names.
#define ASCSIM_INNER(Name, Call)                         \
    template <typename..., typename... Arguments>        \
    ASCSIM_FN void Name(const Arguments&... arguments) { \
        Call(arguments...);                              \
    }
ASCSIM_INNER(MmadImpl, Mmad)
ASCSIM_INNER(MmadSpImpl, MmadWithSparse)
ASCSIM_INNER(LoadDataWithTransposeImpl, LoadDataWithTranspose)
ASCSIM_INNER(LoadDataWithSparseImpl, LoadDataWithSparse)
ASCSIM_INNER(LoadDataWithSparseCal, LoadDataWithSparse)
ASCSIM_INNER(FillImpl, Fill)
ASCSIM_INNER(InitConstValueImpl, InitConstValue)
ASCSIM_INNER(SetFmatrixImpl, SetFmatrix)
ASCSIM_INNER(SetLoadDataBoundaryImpl, SetLoadDataBoundary)
ASCSIM_INNER(SetLoadDataBoundaryCal, SetLoadDataBoundary)
ASCSIM_INNER(SetFixpipeNz2ndFlagImpl, SetFixpipeNz2ndFlag)
ASCSIM_INNER(SetFixpipePreQuantFlagImpl, SetFixpipePreQuantFlag)
ASCSIM_INNER(SetHF32ModeImpl, SetHF32Mode)
ASCSIM_INNER(SetHF32TransModeImpl, SetHF32TransMode)
ASCSIM_INNER(SetMMLayoutTransformImpl, SetMMLayoutTransform)
ASCSIM_INNER(SetNdParaImpl, set_nd_para)
ASCSIM_INNER(SetFpcImpl, set_fpc)
ASCSIM_INNER(SetQuantPreImpl, set_quant_pre)
ASCSIM_INNER(SetAtomicNoneImpl, SetAtomicNone)
#undef ASCSIM_INNER

#define ASCSIM_INNER_ATOMIC(Name) \
    template <typename T>         \
    ASCSIM_FN void Name##Impl() { \
        Name<T>();                \
    }
ASCSIM_INNER_ATOMIC(SetAtomicAdd)
ASCSIM_INNER_ATOMIC(SetAtomicMax)
ASCSIM_INNER_ATOMIC(SetAtomicMin)
ASCSIM_INNER_ATOMIC(SetAtomicType)
#undef ASCSIM_INNER_ATOMIC

ASCSIM_FN void SetLoadDataRepeatImpl(const LoadDataRepeatParam& params) { SetLoadDataRepeat(params); }
ASCSIM_FN void SetLoadDataRepeatCal(const LoadDataRepeatParam& params) { SetLoadDataRepeat(params); }
ASCSIM_FN void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE]) {
    SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}
ASCSIM_FN void Load3DSetFMatrixBCal(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE]) {
    SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_RIGHT);
}
template <typename T>
ASCSIM_FN void Load3DSetPaddingImpl(T padValue) {
    SetLoadDataPaddingValue(padValue);
}
template <typename T>
ASCSIM_FN void Load3DSetPaddingCal(T padValue) {
    SetLoadDataPaddingValue(padValue);
}

#define ASCSIM_ON_POINTERS(Name, Call, to, from, Params)              \
    template <typename T>                                             \
    ASCSIM_FN void Name(T* dst, const T* src, const Params& params) { \
        Call(ASCSIM_AT(to, T, dst), ASCSIM_AT(from, T, src), params); \
    }
ASCSIM_ON_POINTERS(DataCopyGM2L1Impl, DataCopy, A1, GM, DataCopyParams)
ASCSIM_ON_POINTERS(DataCopyGM2L1ND2NZImpl, DataCopy, A1, GM, Nd2NzParams)
ASCSIM_ON_POINTERS(DataCopyGM2UBND2NZImpl, DataCopy, VECCALC, GM, Nd2NzParams)
ASCSIM_ON_POINTERS(DataCopyUB2GMNZ2NDImpl, DataCopy, GM, VECCALC, Nz2NdParamsFull)
ASCSIM_ON_POINTERS(DataCopyL12GMImpl, DataCopy, GM, A1, DataCopyParams)
ASCSIM_ON_POINTERS(DataCopyL12FBImpl, DataCopy, C2PIPE2GM, A1, DataCopyParams)
ASCSIM_ON_POINTERS(DataCopyL12UBImpl, DataCopy, VECCALC, A1, DataCopyParams)
ASCSIM_ON_POINTERS(DataCopyUB2L1Impl, DataCopy, A1, VECCALC, DataCopyParams)
ASCSIM_ON_POINTERS(LoadData2DL12L0ACal, LoadData, A2, A1, LoadData2DParams)
ASCSIM_ON_POINTERS(LoadData2DL12L0BCal, LoadData, B2, B1, LoadData2DParams)
ASCSIM_ON_POINTERS(LoadData2DGM2L0ACal, LoadData, A2, GM, LoadData2DParams)
ASCSIM_ON_POINTERS(LoadData2DGM2L0BCal, LoadData, B2, GM, LoadData2DParams)
ASCSIM_ON_POINTERS(LoadData2DGM2L1Cal, LoadData, A1, GM, LoadData2DParams)
ASCSIM_ON_POINTERS(LoadData2DL12L0ATransposeCal, LoadDataWithTranspose, A2, A1, LoadData2dTransposeParams)
ASCSIM_ON_POINTERS(LoadData2DL12L0BTransposeCal, LoadDataWithTranspose, B2, B1, LoadData2dTransposeParams)
ASCSIM_ON_POINTERS(LoadData3DV2L12L0ACal, LoadData, A2, A1, LoadData3DParamsV2Pro)
ASCSIM_ON_POINTERS(LoadData3DV2L12L0BCal, LoadData, B2, B1, LoadData3DParamsV2Pro)
// These find the feature map's registers set.
ASCSIM_ON_POINTERS(LoadData3DV2L12L0ACal, (LoadData<T, ascsim_api::kKeepsLoadRegisters>), A2, A1, LoadData3DParamsV2<T>)
ASCSIM_ON_POINTERS(LoadData3DV2L12L0BCal, (LoadData<T, ascsim_api::kKeepsLoadRegisters>), B2, B1, LoadData3DParamsV2<T>)
#undef ASCSIM_ON_POINTERS

template <typename T>
ASCSIM_FN void DataCopyL12BTImpl(uint64_t dst, const T* src, uint16_t widens, const DataCopyParams& params) {
    copy_cbuf_to_bt(dst, src, widens, params.blockCount, params.blockLen, params.srcStride, params.dstStride);
}
template <typename T, typename U>
ASCSIM_FN void DataCopyL0C2GMImpl(__gm__ T* dst, const U* src, const DataCopyCO12DstParams& params) {
    DataCopy(ASCSIM_AT(GM, T, dst), ASCSIM_AT(CO1, U, src), params);
}
template <typename T, typename U>
ASCSIM_FN void DataCopyL0C2L1Impl(T* dst, const U* src, const DataCopyCO12DstParams& params) {
    DataCopy(ASCSIM_AT(A1, T, dst), ASCSIM_AT(CO1, U, src), params);
}
template <typename T, typename U, typename S>
ASCSIM_FN void MmadCal(T* c, const U* a, const S* b, const MmadParams& params) {
    Mmad(ASCSIM_AT(CO1, T, c), ASCSIM_AT(A2, U, a), ASCSIM_AT(B2, S, b), params);
}

}  // namespace AscendC

#undef ASCSIM_AT
