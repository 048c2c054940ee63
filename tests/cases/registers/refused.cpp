// Calls on registers that the device compiler refuses.
#include "harness.h"

VECTOR_FUNCTION(refused, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    RegTensor<bfloat16_t> brain;
    RegTensor<int8_t> narrow;
    RegTensor<uint16_t> index;
    Muls(brain, brain, 2.0f, all);                     // @type
    Mul<float, MaskMergeMode::MERGING>(a, a, a, all);  // @merging
    Cast(narrow, a, all);                              // @cast
    Gather(a, x, index, all);                          // @index
    LoadAlign(a, x);
    StoreAlign(y, a, all);
}

template <RegLayout layout, RoundMode rounding, MaskMergeMode merging = MaskMergeMode::ZEROING>
constexpr CastTrait kTrait{layout, SatMode::NO_SAT, merging, rounding};

VECTOR_FUNCTION(traits, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    RegTensor<half> narrow;
    RegTensor<bfloat16_t> brain;
    RegTensor<fp8_e5m2_t> tiny;
    LoadAlign(a, x);
    Cast<half, float, kTrait<RegLayout::ONE, RoundMode::CAST_NONE>>(narrow, a, all);
    Cast<fp8_e5m2_t, float, kTrait<RegLayout::THREE, RoundMode::CAST_RINT>>(tiny, a, all);
    Cast<half, float, kTrait<RegLayout::TWO, RoundMode::CAST_RINT>>(narrow, a, all);        // @layout
    Cast<bfloat16_t, float, kTrait<RegLayout::ZERO, RoundMode::CAST_NONE>>(brain, a, all);  // @no_mode
    Cast<fp8_e5m2_t, float, kTrait<RegLayout::ZERO, RoundMode::CAST_FLOOR>>(tiny, a, all);  // @mode
    constexpr MaskMergeMode kKeeps = MaskMergeMode::MERGING;
    Cast<half, float, kTrait<RegLayout::ONE, RoundMode::CAST_RINT, kKeeps>>(narrow, a, all);  // @keeps
    LocalMemBar<MemType::VEC_LOAD, MemType::VEC_LOAD>();                                      // @pair
    for (uint16_t i = 0; i < 2; ++i) {
        if (i == fixed + 1) break;  // @break
        StoreAlign(y, a, all);
    }
}

__simd_vf__ inline void from_stack(const float& scale) {}  // @reference
__simd_vf__ inline void from_gm(GM_ADDR data) {}           // @gm

extern "C" __global__ __vector__ void borders(GM_ADDR x) {
    const AscendC::LocalTensor<float> tensor(AscendC::TPosition::VECCALC, 0, 64);
    asc_vf_call<from_stack>(2.0f);
    asc_vf_call<from_gm>(x);
    __VEC_SCOPE__ { AscendC::Duplicate(tensor, 1.0f, 64); }  // @tensor
}

extern "C" __global__ __vector__ void gm_pointer(GM_ADDR x) {
    const AscendC::LocalTensor<uint8_t> tensor(AscendC::TPosition::VECCALC, 0, 256);
    __VEC_SCOPE__ {
        MaskReg all = CreateMask<uint8_t>();
        RegTensor<uint8_t> a;
        LoadAlign(a, x);  // @not_ub
        StoreAlign((__ubuf__ uint8_t*)tensor.GetPhyAddr(), a, all);
    }
}
