// The older names of the calls on registers, the built-ins, and the calls that values.cpp leaves out. Each row of y is
// one result, as spellings.py lists them.
// It is not linted, since it uses names that only ascsim's compiler finds without a namespace.
#include "harness.h"

constexpr CastTrait kEvenSlot{RegLayout::ZERO, SatMode::UNKNOWN, MaskMergeMode::ZEROING, RoundMode::UNKNOWN};

/// Its call depends on no template parameter, though its trait is a member of a template.
template <typename>
struct Widener {
    static constexpr CastTrait kTrait = kEvenSlot;
    __simd_callee__ static void Widen(RegTensor<float>& wide, RegTensor<half>& narrow, MaskReg& mask) {
        Cast<float, half, kTrait>(wide, narrow, mask);
    }
};

VECTOR_FUNCTION(floats, float, 128, float, 24 * 64) {
    MaskReg all = CreateMask<float>(), less;
    RegTensor<float> a, b, r, size;
    RegTensor<half> narrow, zero;
    DataCopy(a, x);
    DataCopy(b, x + 64);
    Abs(size, a, all);
    ROW(Exp(r, a, all));
    ROW(Ln(r, size, all));
    ROW(Log(r, size, all));
    ROW(Log10(r, size, all));
    ROW(Neg(r, a, all), Relu(r, r, all));
    ROW(Max(r, a, b, all), Maxs(r, r, 1.0f, all), Muls(r, r, 3.0f, all));
    ROW(Prelu(r, a, b, all));
    ROW(FusedAbsSub(r, a, b, all));
    ROW(FusedExpSub(r, a, b, all));
    ROW(r = a, FusedMulDstAdd(r, b, size, all));
    ROW(r = a, MulAddDst(r, b, size, all), Mula(r, a, a, all));
    ROW(MulsCast(narrow, a, 2.0f, all), Cast<float, half, kEvenSlot>(r, narrow, all));
    ROW(FusedMulsCast(narrow, b, 4.0f, all), Widener<int>::Widen(r, narrow, all));
    ROW(CompareScalar<float, CMPMODE::LT>(less, a, 0.0f, all), r = b, Copy(r, a, less));
    ROW(GatherMask(r, a, less));
    ROW(ReduceSum(r, a, all));
    MaskReg first = CreateMask<float, MaskPattern::VL1>();
    ROW(ReduceMax(r, a, all), ReduceMin(size, a, all), Sub(r, r, size, first));
    ROW(ReduceSumWithDataBlock(r, a, all));
    ROW(ReduceMaxWithDataBlock(r, a, all));
    ROW(ReduceMinWithDataBlock(r, a, all));
    ROW(PairReduceSum(r, a, all));
    UnalignReg stream;
    ROW(DataCopyUnAlignPre(stream, x + 3), DataCopyUnAlign(r, stream, x + 3));
    // Five halves have two odd ones.
    MaskReg halves = CreateMask<half>();
    uint32_t count = 5;
    MaskReg five = UpdateMask<half>(count);
    Arange(narrow, 0);
    Duplicate(zero, 0, halves);
    ROW(ExpSub<float, half, RegLayout::ONE>(r, narrow, zero, five));
    DataCopyUnAlign(y, b, stream, 21);
    DataCopyUnAlignPost(y, stream, 0);
    Store(y, a, 43);
}

VECTOR_FUNCTION(integers, uint32_t, 128, uint32_t, 19 * 64) {
    MaskReg all = CreateMask<uint32_t>(), bytes = CreateMask<uint8_t>(), carry, m, other;
    MaskReg thirds = CreateMask<uint32_t, MaskPattern::M3>(), low = CreateMask<uint32_t, MaskPattern::H>();
    RegTensor<uint32_t> a, b, r, spare, index;
    RegTensor<int32_t> lanes, three;
    RegTensor<uint16_t> narrow;
    DataCopy(a, x);
    DataCopy(b, x + 64);
    Arange(lanes, 0);
    Duplicate(three, 3);
    ROW(And(r, a, b, all), Or(r, r, (RegTensor<uint32_t>&)three, all));
    ROW(ShiftLefts(r, a, 2, all), ShiftLeft(r, r, three, all));
    ROW(ShiftRight(r, a, three, all));
    ROW(AddCarryOut(carry, spare, a, b, all), AddCarryOuts(carry, r, a, a, carry, all));
    ROW(SubCarryOut(carry, spare, a, b, all), SubCarryOuts(other, r, a, a, carry, all));
    ROW(SubC(other, r, b, a, carry, all));
    ROW(Pack(narrow, a), r = (RegTensor<uint32_t>&)narrow);
    ROW(PrefixSum(r, thirds));
    ROW(MaskAnd(m, thirds, low, all), MaskNot(m, m, all), Duplicate(r, 1, m));
    ROW(MaskOr(m, thirds, low, all), MaskXor(m, m, low, all), MaskMov(other, m), Duplicate(r, 1, other));
    ROW(MaskSel(m, thirds, all, low), Duplicate(r, 1, m));
    ROW(MaskInterleave<uint32_t>(m, other, thirds, low), Duplicate(r, 1, m));
    ROW(MaskDeInterleave<uint32_t>(m, other, thirds, low), Duplicate(r, 1, other));
    ROW(MaskPack(m, thirds), MaskUnPack(other, m), Duplicate(r, 1, other));
    ROW(MaskGenWithRegTensor<uint32_t, 1>(m, a), Duplicate(r, 1, m));
    ROW(ShiftLefts(index, (RegTensor<uint32_t>&)lanes, 6, all), GatherB(spare, x, index, all),
        DataCopyGatherB(r, x, index, all), Add(r, r, spare, all));
    ROW(ShiftLefts(index, (RegTensor<uint32_t>&)lanes, 1, all), DataCopyGather(r, x, index, all));
    ROW(Duplicate(narrow, 0),
        Histograms<uint8_t, uint16_t, HistogramsBinType::BIN0, HistogramsType::FREQUENCY>(
            narrow, (RegTensor<uint8_t>&)a, bytes),
        r = (RegTensor<uint32_t>&)narrow);
    Arange<int32_t, IndexOrder::DECREASE_ORDER>(lanes, 0);
    DataCopyScatter(y, a, (RegTensor<uint32_t>&)lanes, all);
}

VECTOR_FUNCTION(builtins, float, 192, float, 8 * 64) {
    uint32_t count = 40;
    vector_bool all = pset_b32(PAT_ALL), some = plt_b32(count, POST_UPDATE), less;
    vector_f32 a, b, r;
    vector_f16 narrow;
    vector_s32 whole;
    vlds(a, x, 64, NORM, POST_UPDATE);
    vlds(b, x, 64, NORM);
    ROW(vmula(r = b, a, a, some, MODE_ZEROING));
    ROW(vcmp_lt(less, a, b, all), vsel(r, a, b, less));
    ROW(vcmps_gt(less, a, 0.0f, all), vci(r, 2.0f, INC_ORDER), vdup(r, 7, less, MODE_MERGING));
    ROW(vcadd(r, a, some, MODE_ZEROING));
    ROW(vcvt(narrow, a, all, ROUND_R, RS_DISABLE, PART_ODD, MODE_ZEROING),
        vcvt(r, narrow, pset_b16(PAT_ALL), PART_ODD));
    ROW(vcvt(whole, a, all, ROUND_F, RS_ENABLE), vshls(whole, whole, 1, all), vcvt(r, whole, all, ROUND_R));
    vlds(a, b, x, 0, DINTLV_B32);
    vlds(r, x, 5, BRC_B32);
    vsts(b, r, y, 0, INTLV_B32, all);
}

VECTOR_FUNCTION(raw_movement, int32_t, 256, int32_t, 26 * 64) {
    vector_bool all = pset_b32(PAT_ALL), thirds = pset_b32(PAT_M3), low = pset_b32(PAT_H), m, other;
    vector_s32 a, b, r, spare, lanes;
    vector_u32 index;
    vector_u16 narrow;
    vector_f32 real;
    vector_align stream;
    vlds(a, x, 0, NORM);
    vld(b, x, CreateAddrReg<int32_t>(1, 64), NORM);
    vci(lanes, 0);
    ROW(vintlv(spare, r, a, b));
    ROW(vdintlv(spare, r, a, b));
    __ubuf__ int32_t* from = x;
    ROW(vsldb(spare, from, 1 << 16 | 1, all, POST_UPDATE), vsldb(r, from, 3 << 16 | 2, all));
    from = x + 5;
    ROW(vldas(stream, from), vldus(spare, stream, from, 64, POST_UPDATE), vldus(r, stream, from));
    ROW(vmuls(spare, lanes, 3, all), index = (vector_u32)spare, vgather2(r, x, index, all));
    ROW(vci(spare, 0, DEC_ORDER), index = (vector_u32)spare, vselr(r, a, index));
    ROW(vsqz(r, a, thirds, MODE_NO_STORED));
    ROW(vusqz(r, thirds));
    ROW(vpack(narrow, (vector_u32)a, HIGHER), vunpack(index, narrow, HIGHER), r = (vector_s32)index);
    ROW(vmov(r, a), vmov(r, b, thirds, MODE_MERGING));
    ROW(vdup(r, a, all, POS_HIGHEST, MODE_ZEROING));
    ROW(pand(m, thirds, low, all), pnot(m, m, all), vdup(r, 1, m));
    ROW(por(m, thirds, low, all), pxor(m, m, low, all), pmov(other, m), vdup(r, 1, other));
    ROW(psel(m, thirds, all, low), ppack(other, m, LOWER), punpack(m, other, LOWER), vdup(r, 1, m));
    ROW(pintlv_b32(m, other, thirds, low), vdup(r, 1, m));
    ROW(pdintlv_b32(m, other, thirds, low), vdup(r, 1, other));
    ROW(plds(m, x, 32, NORM), vdup(r, 1, m));
    ROW(vbr(spare, 3), vshl(r, a, spare, all), vshr(r, r, spare, thirds));
    ROW(vcgmax(r, a, all, MODE_ZEROING));
    ROW(vaddc(m, spare, a, b, all), vaddcs(other, r, lanes, lanes, m, all));
    ROW(vmull(spare, r, a, b, all));
    ROW(vcvt(real, lanes, all, ROUND_R), vmuls(real, real, 0.25F, all), vtrc(real, real, ROUND_C, all, MODE_ZEROING),
        vcvt(r, real, all, ROUND_Z, RS_ENABLE));
    vci(spare, 0, DEC_ORDER);
    vscatter(a, y, (vector_u32)spare, all);
    vsstb(a, y + 64, 2 << 16, all);
    vsstb(b, y + 64, 2 << 16 | 1, all);
    y += 192;
    psts(thirds, y, 32, NORM, POST_UPDATE);
    vector_align out;
    vstus(out, 21, a, y, POST_UPDATE);
    vstus(out, 35, b, y, POST_UPDATE);
    vstas(out, y, 0);
}

__simd_vf__ inline void under_vector_mask(__ubuf__ float* y, __ubuf__ float* x) {
    MaskReg all = CreateMask<float>(), chosen = MoveMask<float>();
    RegTensor<float> a;
    LoadAlign(a, x);
    Adds(a, a, 1.0f, chosen);
    StoreAlign(y, a, all);
}

extern "C" __global__ __vector__ void moved_mask(GM_ADDR x, GM_ADDR y) {
    on_tile<float, float>(x, 64, y, 64, [](auto* to, auto* from) {
        AscendC::SetVectorMask<float>(0, 0x0f0f);
        AscendC::VF_CALL<under_vector_mask>(to, from);
        AscendC::ResetMask();
    });
}

static_assert(CheckRegTrait<RegTensor<int64_t, RegTraitNumTwo>, RegTraitNumTwo>() &&
              !CheckRegTrait<RegTensor<float>, RegTraitNumTwo>());
static_assert(GetRound<RoundMode::CAST_FLOOR>() == ROUND::F);
static_assert(get_repeat_ceiling(128, 64) == 2 && get_repeat_ceiling(129, 64) == 3);

// The positive elements, and then their bytes in the last place.
extern "C" __global__ __vector__ void counted(GM_ADDR x, GM_ADDR y) {
    on_tile<float, float>(x, 32, y, 40, [](auto* to, auto* from) {
        __VEC_SCOPE__ {
            MaskReg half_of = CreateMask<float, MaskPattern::H>(), positive;
            uint32_t count = 40;
            MaskReg room = UpdateMask<float>(count);
            RegTensor<float> a, packed;
            UnalignReg stream;
            ClearSpr<AscendC::SpecialPurposeReg::AR>();
            Duplicate(a, 0.0f);
            StoreAlign(to, a, room);
            LocalMemBar<MemType::VEC_STORE, MemType::VEC_STORE>();
            LoadAlign(a, from);
            Compares<float, CMPMODE::GT>(positive, a, 0.0f, half_of);
            Squeeze<float, GatherMaskMode::STORE_REG>(packed, a, positive);
            StoreUnAlign(to, packed, stream);
            StoreUnAlignPost(to, stream);
        }
        const int64_t bytes = AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>();
        AscendC::PipeBarrier<PIPE_ALL>();
        to[39] = static_cast<float>(bytes);
    });
}

__simd_callee__ inline void copy_row(__ubuf__ float* y, __ubuf__ float* x, uint16_t row) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    for (uint16_t turn = 0; turn < 2; ++turn) {
        LoadAlign(a, x, CreateAddrReg<float>(row, 64, turn, 128));
        StoreAlign(y, a, CreateAddrReg<float>(row, 128, turn, 64), all);
    }
}

// An address register follows the loops of its vector function, whatever its indices say, and no loop outside it.
extern "C" __global__ __vector__ void addresses(GM_ADDR x, GM_ADDR y) {
    on_tile<float, float>(x, 256, y, 10 * 64, [](auto* to, auto* from) {
        __VEC_SCOPE__ {
            MaskReg all = CreateMask<float>();
            RegTensor<float> a;
            for (uint16_t turn = 0; turn < 4; ++turn) {
                const AddrReg offset = CreateAddrReg<float>(1, 64);
                LoadAlign(a, from, offset);
                StoreAlign(to, a, offset, all);
            }
            for (uint16_t row = 0; row < 2; ++row) copy_row(to + 256, from, row);
        }
        for (uint16_t call = 0; call < 2; ++call) {
            __VEC_SCOPE__ {
                MaskReg all = CreateMask<float>();
                RegTensor<float> a;
                LoadAlign(a, from, CreateAddrReg<float>(0, 64));
                StoreAlign(to + 512 + 64 * call, a, all);
            }
        }
    });
}

// The library fills through registers here, so it takes bytes too.
extern "C" __global__ __vector__ void filled(GM_ADDR x, GM_ADDR y) {
    AscendC::TPipe pipe;
    AscendC::GlobalTensor<uint8_t> out;
    out.SetGlobalBuffer(y, 45);
    AscendC::InitGlobalMemory(out, 45, uint8_t{201});
}
