// The device compiler's built-ins that move masks and lanes: masks in UB, unaligned streams, blocks, gathers and
// shuffles. Each is a third spelling of a call in AscendC::Reg.
#pragma once

#include "ascsim/register/raw_calls.h"

namespace ascsim_implied {

#define ASCSIM_RAW_OPTION(name, value) \
    inline constexpr std::integral_constant<decltype(AscendC::value), AscendC::value> name;
ASCSIM_RAW_OPTION(US, Reg::MaskDist::DIST_US)
ASCSIM_RAW_OPTION(DS, Reg::MaskDist::DIST_DS)
ASCSIM_RAW_OPTION(PK, Reg::MaskDist::DIST_PACK)
ASCSIM_RAW_OPTION(LOWER, Reg::HighLowPart::LOWEST)
ASCSIM_RAW_OPTION(HIGHER, Reg::HighLowPart::HIGHEST)
ASCSIM_RAW_OPTION(POS_LOWEST, Reg::HighLowPart::LOWEST)
ASCSIM_RAW_OPTION(POS_HIGHEST, Reg::HighLowPart::HIGHEST)
ASCSIM_RAW_OPTION(MODE_UNKNOWN, Reg::MaskMergeMode::UNKNOWN)
ASCSIM_RAW_OPTION(MODE_NO_STORED, Reg::GatherMaskMode::NO_STORE_REG)
ASCSIM_RAW_OPTION(MODE_STORED, Reg::GatherMaskMode::STORE_REG)
ASCSIM_RAW_OPTION(SPR_AR, SpecialPurposeReg::AR)
#undef ASCSIM_RAW_OPTION

}  // namespace ascsim_implied

namespace ascsim_reg {

/// NORM is the name of a LoadDist too, with the same number.
template <typename Dist>
constexpr MaskDist kMaskDist = static_cast<MaskDist>(Dist::value);

/// The two strides of a block copy share a word, with the one between repeats in its low half.
constexpr int64_t repeat_bytes(uint32_t strides) { return 32 * static_cast<int16_t>(strides); }

}  // namespace ascsim_reg

#define ASCSIM_POST AscendC::Reg::PostLiteral
#define ASCSIM_MOVED(pointer, bytes) advance<PostLiteral::POST_MODE_UPDATE>(pointer, bytes)
#define ASCSIM_BYTES(count) ((count)*int64_t{sizeof(T)})
#define ASCSIM_IN_UB (typename U, typename T)

// A mask's offset counts bytes.
#define ASCSIM_MASK_ACCESS(name, Offset)                                                                    \
    ASCSIM_REG(pld##name, (typename T, typename Dist), (vector_bool & mask, T * from, Offset offset, Dist), \
               load_mask<kMaskDist<Dist>>(api, mask, at(from, offset)))                                     \
    ASCSIM_REG(pst##name, (typename T, typename Dist), (vector_bool mask, T * to, Offset offset, Dist),     \
               store_mask<kMaskDist<Dist>>(api, at(to, offset), mask))
ASCSIM_MASK_ACCESS(s, int32_t)
ASCSIM_MASK_ACCESS(, vector_address)
ASCSIM_REG(plds, (typename T, typename Dist), (vector_bool & mask, T*& from, int32_t offset, Dist, ASCSIM_POST),
           load_mask<kMaskDist<Dist>>(api, mask, ASCSIM_MOVED(from, offset)))
ASCSIM_REG(psts, (typename T, typename Dist), (vector_bool mask, T*& to, int32_t offset, Dist, ASCSIM_POST),
           store_mask<kMaskDist<Dist>>(api, ASCSIM_MOVED(to, offset), mask))
ASCSIM_REG(pstu, (typename T), (vector_align & stream, vector_bool mask, T*& to),
           AscendC::Reg::StoreUnAlign(to, mask, stream))

ASCSIM_REG(vld, (typename U, typename T, typename Dist), (U & dst, T* from, vector_address offset, Dist),
           load<Dist::value>(api, dst, at(from, offset)))
ASCSIM_REG(vld, (typename U, typename T, typename Dist), (U & dst0, U& dst1, T* from, vector_address offset, Dist),
           load<Dist::value>(api, dst0, at(from, offset), &dst1))
ASCSIM_REG(vst, (typename U, typename T, typename Dist), (U src, T* to, vector_address offset, Dist, vector_bool mask),
           store<Dist::value>(api, at(to, offset), src, mask))
ASCSIM_REG(vst, (typename U, typename T, typename Dist),
           (U src0, U src1, T* to, vector_address offset, Dist, vector_bool mask),
           store<Dist::value>(api, at(to, offset), src0, mask, &src1))

ASCSIM_REG(vsldb, ASCSIM_IN_UB, (U & dst, T* from, uint32_t strides, vector_bool mask),
           load_blocks(api, dst, at(from, repeat_bytes(strides)), strides >> 16, mask))
ASCSIM_REG(vsldb, ASCSIM_IN_UB, (U & dst, T*& from, uint32_t strides, vector_bool mask, ASCSIM_POST),
           load_blocks(api, dst, ASCSIM_MOVED(from, repeat_bytes(strides)), strides >> 16, mask))
ASCSIM_REG(vsstb, ASCSIM_IN_UB, (U src, T* to, uint32_t strides, vector_bool mask),
           store_blocks(api, at(to, repeat_bytes(strides)), src, strides >> 16, mask))
ASCSIM_REG(vsstb, ASCSIM_IN_UB, (U src, T*& to, uint32_t strides, vector_bool mask, ASCSIM_POST),
           store_blocks(api, ASCSIM_MOVED(to, repeat_bytes(strides)), src, strides >> 16, mask))

ASCSIM_REG(vldas, (typename T), (vector_align & stream, T* from), begin_stream(api, stream, from))
ASCSIM_REG(vlda, (typename T), (vector_align & stream, T* from, vector_address offset),
           begin_stream(api, stream, at(from, offset)))
ASCSIM_REG(vldus, ASCSIM_IN_UB, (U & dst, vector_align& stream, T* from),
           load_unaligned(api, dst, stream, from, kRegisterBytes))
ASCSIM_REG(vldus, ASCSIM_IN_UB, (U & dst, vector_align& stream, T*& from, int32_t count, ASCSIM_POST),
           load_unaligned(api, dst, stream, ASCSIM_MOVED(from, ASCSIM_BYTES(count)), ASCSIM_BYTES(count)))
ASCSIM_REG(vldu, ASCSIM_IN_UB, (U & dst, vector_align& stream, vector_address& offset, T* from, uint32_t count),
           AscendC::Reg::LoadUnAlign(dst, stream, from, offset, count))
ASCSIM_REG(vstus, ASCSIM_IN_UB, (vector_align & stream, uint32_t count, U src, T* to),
           store_unaligned(api, to, src, stream, ASCSIM_BYTES(count)))
ASCSIM_REG(vstus, ASCSIM_IN_UB, (vector_align & stream, uint32_t count, U src, T*& to, ASCSIM_POST),
           store_unaligned(api, ASCSIM_MOVED(to, ASCSIM_BYTES(count)), src, stream, ASCSIM_BYTES(count)))
ASCSIM_REG(vstu, ASCSIM_IN_UB, (vector_align & stream, vector_address& offset, U src, T* to, ASCSIM_POST),
           AscendC::Reg::StoreUnAlign(to, src, stream, offset))
ASCSIM_REG(vstur, ASCSIM_IN_UB, (vector_align & stream, U src, T* to, ASCSIM_POST mode),
           store_squeezed(api, to, src, stream, mode))
ASCSIM_REG(vsta, (typename T), (vector_align & stream, T*, vector_address), end_stream(api, stream))
ASCSIM_REG(vstar, (typename T), (vector_align & stream, T*), end_stream(api, stream))
ASCSIM_REG(sprclr, (typename Which), (Which), AscendC::Reg::ClearSpr<Which::value>())

#define ASCSIM_BY_INDEX(name, Name, ...)                                                                    \
    ASCSIM_REG(name, (typename U, typename T, typename V), (U & data, T * base, V index, vector_bool mask), \
               AscendC::Reg::Name(__VA_ARGS__, index, mask))
ASCSIM_BY_INDEX(vgather2, Gather, data, base)
ASCSIM_BY_INDEX(vgatherb, GatherB, data, base)
ASCSIM_BY_INDEX(vscatter, Scatter, base, data)

ASCSIM_REG(vselr, (typename U, typename V), (U & dst, U src, V index), AscendC::Reg::Gather(dst, src, index))
ASCSIM_REG(vsqz, (typename U, typename Keeps), (U & dst, U src, vector_bool mask, Keeps),
           AscendC::Reg::Squeeze<Element<U>, Keeps::value>(dst, src, mask))
ASCSIM_REG(vusqz, (typename U), (U & dst, vector_bool mask), AscendC::Reg::Unsqueeze(dst, mask))
ASCSIM_REG(vintlv, (typename U), (U & dst0, U& dst1, U src0, U src1),
           shuffle_registers(api, LanePattern::Zip, dst0, dst1, src0, src1))
ASCSIM_REG(vdintlv, (typename U), (U & dst0, U& dst1, U src0, U src1),
           shuffle_registers(api, LanePattern::Split, dst0, dst1, src0, src1))
ASCSIM_REG(vpack, (typename U, typename V, typename Part),
           (U & dst, V src, Part, decltype(ascsim_implied::MODE_UNKNOWN) = {}),
           AscendC::Reg::Pack<Element<U>, Element<V>, Part::value>(dst, src))
ASCSIM_REG(vunpack, (typename U, typename V, typename Part), (U & dst, V src, Part),
           widen(api, dst, src, static_cast<int>(Part::value)))
ASCSIM_REG(vmov, (typename U), (U & dst, U src), dst = src)
ASCSIM_REG(vmov, (typename U), (U & dst, U src, vector_bool mask, decltype(ascsim_implied::MODE_MERGING)),
           AscendC::Reg::Move(dst, src, mask))
ASCSIM_REG(vdup, (typename U, typename Lane, typename Mode), (U & dst, U src, vector_bool mask, Lane, Mode),
           AscendC::Reg::Duplicate<Element<U>, Lane::value, Mode::value>(dst, src, mask))

#define ASCSIM_MASK_LOGIC(name, operation)                                                        \
    ASCSIM_FN void name(vector_bool& dst, vector_bool src0, vector_bool src1, vector_bool mask) { \
        ascsim_reg::on_masks(#name, ascsim::RegisterOp::operation, dst, src0, src1, mask);        \
    }
ASCSIM_MASK_LOGIC(pand, And)
ASCSIM_MASK_LOGIC(por, Or)
ASCSIM_MASK_LOGIC(pxor, Xor)
ASCSIM_MASK_LOGIC(psel, Select)
ASCSIM_FN void pnot(vector_bool& dst, vector_bool src, vector_bool mask) {
    ascsim_reg::on_masks("pnot", ascsim::RegisterOp::Not, dst, src, src, mask);
}
ASCSIM_FN void pmov(vector_bool& dst, vector_bool src, vector_bool mask) {
    ascsim_reg::on_masks("pmov", ascsim::RegisterOp::And, dst, src, src, mask);
}
ASCSIM_FN void pmov(vector_bool& dst, vector_bool src) { dst = src; }
ASCSIM_REG(ppack, (typename Part), (vector_bool & dst, vector_bool src, Part),
           AscendC::Reg::Pack<Part::value>(dst, src))
ASCSIM_REG(punpack, (typename Part), (vector_bool & dst, vector_bool src, Part),
           AscendC::Reg::UnPack<Part::value>(dst, src))
ASCSIM_FN vector_bool movp_b16() { return ascsim_reg::vector_mask("movp_b16", 2); }
ASCSIM_FN vector_bool movp_b32() { return ascsim_reg::vector_mask("movp_b32", 4); }

#define ASCSIM_MASK_SHUFFLE(name, pattern, bits)                                                                       \
    ASCSIM_FN void name##_b##bits(vector_bool& dst0, vector_bool& dst1, vector_bool src0, vector_bool src1) {          \
        ascsim_reg::shuffle_masks(#name "_b" #bits, ascsim::LanePattern::pattern, (bits) / 8, dst0, dst1, src0, src1); \
    }
#define ASCSIM_MASK_SHUFFLES(bits) ASCSIM_MASK_SHUFFLE(pintlv, Zip, bits) ASCSIM_MASK_SHUFFLE(pdintlv, Split, bits)
ASCSIM_MASK_SHUFFLES(8)
ASCSIM_MASK_SHUFFLES(16)
ASCSIM_MASK_SHUFFLES(32)

#undef ASCSIM_POST
#undef ASCSIM_MOVED
#undef ASCSIM_BYTES
#undef ASCSIM_IN_UB
#undef ASCSIM_MASK_ACCESS
#undef ASCSIM_BY_INDEX
#undef ASCSIM_MASK_LOGIC
#undef ASCSIM_MASK_SHUFFLE
#undef ASCSIM_MASK_SHUFFLES
