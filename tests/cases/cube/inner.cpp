// The undocumented calls under the cube's API. calls.py says what the entry should give.
#include "bench.h"

template <typename T>
__aicore__ inline T* pointer_of(const LocalTensor<T>& tensor) {
    return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

/// Each way loads the factors anew, over constants, and adds their product to c. All three are 16 x 16.
extern "C" __global__ __cube__ void inner_calls(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    const Loader<half> load;
    const LocalTensor<half> a1 = load.l1, b1 = load.l1[256];
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    auto* const gm_a = reinterpret_cast<__gm__ half*>(a);
    half *const left = pointer_of(load.left), *const right = pointer_of(load.right);
    const LoadData2DParams one(0, 1, 1, 0, 0, false, 0);
    const LoadData2dTransposeParams turned(0, 1, 1, 0, 0);
    const uint8_t no_padding[PAD_SIZE] = {};
    const LoadData3DParamsV2<half> window(no_padding, 1, 16, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0);

    DataCopyGM2L1Impl(pointer_of(a1), gm_a, DataCopyParams(1, 16, 0, 0));
    DataCopyGM2L1ND2NZImpl(pointer_of(b1), reinterpret_cast<__gm__ half*>(bt), Nd2NzParams(1, 16, 16, 0, 16, 16, 1, 0));
    SetFixpipeNz2ndFlagImpl(1, 0, 0);
    SetAtomicAddImpl<float>();
    for (int way = 0; way < 5; ++way) {
        settle();
        FillImpl(load.left, InitConstValueParams<half>(1, 1, 0, 9));
        InitConstValueImpl(load.right, InitConstValueParams<half>(1, 1, 0, 9));
        settle();
        if (way == 0) {
            LoadDataImpl(load.left, a1, window);
            LoadDataImpl(load.right, b1, one);
        } else if (way == 1) {
            LoadData2DL12L0ACal(left, pointer_of(a1), one);
            LoadData2DL12L0BCal(right, pointer_of(b1), one);
        } else if (way == 2) {
            LoadData2DGM2L0ACal(left, gm_a, one);
            LoadData2DGM2L0BCal(right, reinterpret_cast<__gm__ half*>(bt), one);
        } else if (way == 3) {
            LoadData2DL12L0ATransposeCal(left, pointer_of(a1), turned);
            LoadData2DL12L0BTransposeCal(right, pointer_of(b1), turned);
        } else {
            Load3DSetFMatrixCal(1, 16, no_padding);
            Load3DSetPaddingCal(half(0));
            LoadData3DV2L12L0ACal(left, pointer_of(a1), window);
            LoadData3DV2L12L0BCal(right, pointer_of(b1), window);
        }
        settle();
        MmadImpl(sum, load.left, load.right, MmadParams(16, 16, 16, 0, false, true));
        settle();
        DataCopyL0C2GMImpl(reinterpret_cast<__gm__ float*>(c), pointer_of(sum),
                           DataCopyCO12DstParams(16, 16, 16, 16, NoQuant, 0, false, true));
    }
    SetAtomicNoneImpl();
}
