// Faults with the unaligned registers and with masks, each beside its corrected version.
#include "harness.h"

constexpr auto wait_for_stores = LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>;

// With 2 the load comes before the Post.
VECTOR_FUNCTION(late_post, float, 64, float, 8) {
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a, b;
    UnalignRegForStore stream;
    __ubuf__ float* next = x;
    LoadAlign(a, x + 8);
    StoreUnAlign(next, a, stream, 2);
    StoreUnAlign(next, a, stream, 2);
    wait_for_stores();
    if (fixed != 2) StoreUnAlignPost(next, stream, 0);  // @post
    if (fixed == 1) wait_for_stores();
    LoadAlign(b, x);                                    // @after_post
    if (fixed == 2) StoreUnAlignPost(next, stream, 0);  // @last_post
    StoreAlign(y, b, eight);
}

// With 2 the Pre comes before the store.
VECTOR_FUNCTION(early_pre, float, 64, float, 8) {
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a, b;
    UnalignRegForLoad stream;
    LoadAlign(a, x + 16);
    if (fixed == 2) LoadUnAlignPre(stream, x + 1);  // @first_pre
    StoreAlign(x, a, eight);                        // @before_pre
    if (fixed == 1) wait_for_stores();
    if (fixed != 2) LoadUnAlignPre(stream, x + 1);  // @pre
    wait_for_stores();
    LoadUnAlign(b, stream, x + 1);
    StoreAlign(y, b, eight);
}

VECTOR_FUNCTION(post_elsewhere, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    UnalignRegForStore stream;
    __ubuf__ float* next = y;
    LoadAlign(a, x);
    StoreAlign(y, a, all);
    StoreUnAlign(next, a, stream, 13);
    StoreUnAlignPost(fixed ? next : y, stream, 0);  // @elsewhere
}

VECTOR_FUNCTION(five_streams, float, 64, float, 8) {
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a, sum;
    UnalignRegForLoad streams[5];
    Duplicate(sum, 0.0f);
    for (uint32_t k = 0; k < 5 - fixed; ++k) LoadUnAlignPre(streams[k], x + 1 + k);
    for (uint32_t k = 0; k < 5 - fixed; ++k) {
        LoadUnAlign(a, streams[k], x + 1 + k);  // @fifth
        Add(sum, sum, a, eight);
    }
    StoreAlign(y, sum, eight);
}

VECTOR_FUNCTION(unused_count, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    LoadAlign(a, x);
    fixed ? Squeeze(a, a, all) : Squeeze<float, GatherMaskMode::STORE_REG>(a, a, all);  // @counted
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(narrow_mask, float, 64, float, 8) {
    uint32_t count = 40;
    MaskReg live = fixed ? UpdateMask<float>(count) : UpdateMask<half>(count);
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a;
    LoadAlign(a, x);
    Reduce(a, a, live);  // @narrow
    StoreAlign(y, a, eight);
}

constexpr CastTrait kOddElements{RegLayout::ONE, SatMode::UNKNOWN, MaskMergeMode::ZEROING, RoundMode::UNKNOWN};

VECTOR_FUNCTION(odd_elements, half, 128, float, 64) {
    MaskReg all = CreateMask<float>();
    MaskReg sources = fixed ? CreateMask<half>() : all;
    RegTensor<half> narrow;
    RegTensor<float> a;
    LoadAlign(narrow, x);
    Cast<float, half, kOddElements>(a, narrow, sources);  // @odd
    StoreAlign(y, a, all);
}

VECTOR_FUNCTION(tail_after_loop, float, 136, float, 8) {
    MaskReg all = CreateMask<float>();
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a, sum;
    Duplicate(sum, 0.0f);
    for (uint16_t i = 0; i < 2; ++i) {
        LoadAlign(a, x + 64 * i);
        Add(sum, sum, a, all);
    }
    LoadAlign(a, x + 128);
    fixed ? Add<float, MaskMergeMode::MERGING>(sum, sum, a, eight) : Add(sum, sum, a, eight);  // @peeled
    Reduce(a, sum, all);
    StoreAlign(y, a, eight);
}

// Rows of 8 elements lie 16 apart, and the last of them lies wholly in the next buffer.
VECTOR_FUNCTION(row_too_many, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    MaskReg eight = CreateMask<float, MaskPattern::VL8>();
    RegTensor<float> a;
    LoadAlign(a, x);
    StoreAlign(y, a, all);
    for (uint16_t row = 0; row < 5 - fixed; ++row) StoreAlign(x + 16 * row, a, eight);  // @row
}
