// Faults within vector functions, each beside its corrected version.
#include "harness.h"

VECTOR_FUNCTION(store_then_load, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a, b;
    LoadAlign(a, x);
    StoreAlign(y, a, all);  // @stored
    if (fixed == 1) LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
    if (fixed == 2) LocalMemBar<MemType::VEC_LOAD, MemType::VEC_STORE>();
    LoadAlign(b, y);  // @reloaded
    StoreAlign(y, b, all);
}

VECTOR_FUNCTION(store_then_gather, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a, b;
    RegTensor<int32_t> index;
    LoadAlign(a, x);
    StoreAlign(y, a, all);  // @before_gather
    if (fixed) LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
    Arange(index, 0);
    Gather(b, y, (RegTensor<uint32_t>&)index, all);  // @gathered
    StoreAlign(y, b, all);
}

VECTOR_FUNCTION(scalar_after_store, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    LoadAlign(a, x);
    StoreAlign(y, a, all);  // @before_scalar
    if (fixed) LocalMemBar<MemType::VEC_STORE, MemType::SCALAR_LOAD>();
    const float third = y[2];  // @scalar_load
    LocalMemBar<MemType::VEC_ALL, MemType::VEC_ALL>();
    Adds(a, a, third - 2, all);
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(misaligned_load, float, 72, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    fixed ? Load(a, x + 1) : LoadAlign(a, x + 1);  // @misaligned
    Adds(a, a, -1.0f, all);
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(missing_pre, float, 72, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    UnalignRegForLoad stream;
    if (fixed) LoadUnAlignPre(stream, x + 1);
    LoadUnAlign(a, stream, x + 1);  // @unprimed
    Adds(a, a, -1.0f, all);
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(missing_post, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    UnalignRegForStore stream;
    LoadAlign(a, x);
    StoreAlign(y, a, all);
    StoreUnAlign(y, a, stream, 13);  // @unposted
    if (fixed) StoreUnAlignPost(y, stream, 0);
}

// With 2 the Squeeze keeps no count.
VECTOR_FUNCTION(squeezed, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a, packed;
    UnalignRegForStore stream;
    if (fixed) ClearSpr<AscendC::SpecialPurposeReg::AR>();
    LoadAlign(a, x);
    StoreAlign(y, a, all);
    LocalMemBar<MemType::VEC_STORE, MemType::VEC_STORE>();
    fixed == 2 ? Squeeze(packed, a, all) : Squeeze<float, GatherMaskMode::STORE_REG>(packed, a, all);
    StoreUnAlign(y, packed, stream);  // @squeezed
    StoreUnAlignPost(y, stream);
}

VECTOR_FUNCTION(equal_indices, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    RegTensor<int32_t> index;
    LoadAlign(a, x);
    StoreAlign(y, a, all);
    LocalMemBar<MemType::VEC_STORE, MemType::VEC_STORE>();
    Arange(index, 0);
    Mins(index, index, fixed ? 63 : 62, all);
    Scatter(y, a, (RegTensor<uint32_t>&)index, all);  // @scattered
}

VECTOR_FUNCTION(index_outside, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    RegTensor<int32_t> index;
    Arange(index, fixed ? 0 : 8);
    Gather(a, x, (RegTensor<uint32_t>&)index, all);  // @outside
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(interleaved_tail, float, 64, float, 64) {
    uint32_t count = 32;
    MaskReg pairs = UpdateMask<float>(count);
    MaskReg all = CreateMask<float>();
    RegTensor<float> even, odd, low, high;
    LoadAlign(low, x);
    DeInterleave(even, odd, low, low);
    if (!fixed) return StoreAlign<float, StoreDist::DIST_INTLV_B32>(y, even, odd, pairs);  // @interleaved
    Interleave(low, high, even, odd);
    StoreAlign(y, low, all);
}

// The last register of x is half outside it.
VECTOR_FUNCTION(summed_tail, float, 96, float, 8) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a, sum;
    Duplicate(sum, 0.0f);
    uint32_t left = 96;
    for (uint16_t turn = 0; turn < 2; ++turn) {
        MaskReg live = UpdateMask<float>(left);
        LoadAlign(a, x + 64 * turn);             // @tail_load
        if (fixed == 0) Add(sum, sum, a, live);  // @accumulated
        if (fixed == 1) Add<float, MaskMergeMode::MERGING>(sum, sum, a, live);
        if (fixed == 2) Add(sum, sum, a, all);
    }
    Reduce(a, sum, all);
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    StoreAlign(y, a, eight);
}

VECTOR_FUNCTION(wide_mask, half, 128, half, 128) {
    MaskReg all = CreateMask<half>();
    MaskReg mask = fixed ? all : CreateMask<float>();
    RegTensor<half> a;
    LoadAlign(a, x);
    Abs(a, a, mask);  // @wide
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(unwritten, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a, sum;
    if (fixed) Duplicate(sum, 0.0f);
    LoadAlign(a, x);
    Add(sum, sum, a, all);  // @unwritten
    StoreAlign(y, sum, all);
}

VECTOR_FUNCTION(endless, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    LoadAlign(a, x);
    const uint32_t turns = fixed ? 65535 : 65536;
    for (uint16_t turn = 0; turn < turns; ++turn) continue;  // @endless
    StoreAlign(y, a, all);
}
