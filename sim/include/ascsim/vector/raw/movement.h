// The built-ins that broadcast, gather, transpose and sort.
#pragma once

#include "ascsim/vector/raw/issue.h"

ASCSIM_FORM(vbrcb, (typename T),
            (__ubuf__ T * dst, __ubuf__ const T* src, uint16_t dstBlk, uint16_t dstRep, uint8_t repeats),
            issue_vector("vbrcb", {Opcode::Brcb}, by_repeats(repeats), {ASCSIM_RAW_DST, AtPointer(src)}))

/// `base` is the address in UB from which the offsets count.
template <typename T>
ASCSIM_FN void vgather(__ubuf__ T* dst, __ubuf__ const uint32_t* offsets, uint32_t base, uint16_t dstRep,
                       uint8_t repeats) {
    using namespace ascsim_api;
    const uint32_t within_block = base % AscendC::ONE_BLK_SIZE;
    issue_vector("vgather", with<Opcode::Gather>({within_block}), by_register(repeats),
                 {AtPointer(dst, 1, dstRep), AtPointer(reinterpret_cast<const T*>(uint64_t{base - within_block})),
                  bytes_at(offsets)});
}

ASCSIM_FORM(vgatherb, (typename T),
            (__ubuf__ T * dst, __ubuf__ const uint32_t* offsets, uint32_t base, uint16_t dstRep, uint8_t dstBlk,
             uint8_t repeats),
            issue_vector("vgatherb", {Opcode::Gatherb}, by_repeats(repeats),
                         {ASCSIM_RAW_DST, AtPointer(reinterpret_cast<const T*>(uint64_t{base})), bytes_at(offsets)}))

/// GatherMask. With a pattern of 0, src1 holds the bits. get_rsvd_cnt gives the number of elements that were kept.
template <typename T>
ASCSIM_FN void vreducev2(__ubuf__ T* dst, __ubuf__ const T* src0, __ubuf__ const void* src1, uint16_t repeats,
                         uint8_t src0Blk, uint8_t pattern, uint16_t src0Rep, uint8_t src1Rep) {
    using namespace ascsim_api;
    const AtPointer bits = bytes_at(src1, src1Rep);
    issue_vector("vreducev2", with<Opcode::GatherMask>({pattern}), by_register(repeats),
                 {AtPointer(dst), AtPointer(src0, src0Blk, src0Rep), pattern == 0 ? bits : Operand{}});
}

ASCSIM_FORM(vtranspose, (typename T), (__ubuf__ T * dst, __ubuf__ const T* src),
            issue_vector("vtranspose", {Opcode::Transpose}, by_repeats(1), {AtPointer(dst), AtPointer(src)}))

/// The address registers. Each holds eight addresses, and a list of TransDataTo5HD takes two neighbours.
enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace ascsim_implied {
enum vpart_t { L128, H128 };
}

namespace ascsim_api {

/// A global is a core's own. Only a kernel that uses this one has it.
inline uint64_t address_registers[8 * AscendC::VA_REG_ARRAY_LEN];

ASCSIM_FN uint64_t* addresses_in(ub_addr8_t which) {
    return address_registers + (which & 7) * AscendC::VA_REG_ARRAY_LEN;
}

ASCSIM_FN void transpose_listed(DType type, ub_addr8_t dst, ub_addr8_t src,
                                const AscendC::TransDataTo5HDParams& params) {
    if (dst % 2 != 0 || src % 2 != 0) unsupported("scatter_vnchwconv with a list that starts at an odd register");
    BlockLists lists;
    lists.take_pointers(addresses_in(dst), addresses_in(src));
    lists.transpose(type, params);
}

}  // namespace ascsim_api

ASCSIM_FN void set_va_reg_sb(ub_addr8_t which, const uint64_t* addresses) {
    __builtin_memcpy(ascsim_api::addresses_in(which), addresses, AscendC::VA_REG_ARRAY_LEN * sizeof(uint64_t));
}

/// It takes the first or the last eight of 16 addresses in UB.
ASCSIM_FN void vld_va_reg(ub_addr8_t which, __ubuf__ const uint64_t* addresses, ascsim_implied::vpart_t part) {
    constexpr uint32_t kBytes = AscendC::VA_REG_ARRAY_LEN * sizeof(uint64_t);
    const ascsim_api::AtPointer list(addresses);
    ascsim_load(&list.tensor, part * kBytes, ascsim_api::addresses_in(which), kBytes);
}

#define ASCSIM_LISTS ub_addr8_t dst, ub_addr8_t src, uint8_t repeats, uint16_t dstRep, uint16_t srcRep
ASCSIM_FN void scatter_vnchwconv_b8(ASCSIM_LISTS, bool dstHighHalf, bool srcHighHalf) {
    ascsim_api::transpose_listed(ascsim::DType::Uint8, dst, src, {dstHighHalf, srcHighHalf, repeats, dstRep, srcRep});
}
ASCSIM_FN void scatter_vnchwconv_b16(ASCSIM_LISTS) {
    ascsim_api::transpose_listed(ascsim::DType::Uint16, dst, src, {false, false, repeats, dstRep, srcRep});
}
ASCSIM_FN void scatter_vnchwconv_b32(ASCSIM_LISTS) {
    ascsim_api::transpose_listed(ascsim::DType::Uint32, dst, src, {false, false, repeats, dstRep, srcRep});
}
#undef ASCSIM_LISTS

ASCSIM_FORM(vbitsort, (typename T),
            (__ubuf__ T * dst, __ubuf__ const T* scores, __ubuf__ const uint32_t* indices, uint8_t repeats),
            issue_vector("vbitsort", {Opcode::Sort32}, by_repeats(repeats),
                         {AtPointer(dst), AtPointer(scores), bytes_at(indices)}))

template <typename T>
ASCSIM_FN void vmrgsort4(__ubuf__ T* dst, __ubuf__ T* const* lists, uint8_t repeats, uint16_t length0, uint16_t length1,
                         uint16_t length2, uint16_t length3, bool stopsEarly, uint8_t validBits) {
    using namespace ascsim_api;
    const AtPointer third(lists[(validBits & 4) != 0 ? 2 : 0]), fourth(lists[(validBits & 8) != 0 ? 3 : 0]);
    issue_vector("vmrgsort4", with<Opcode::MrgSort>({{length0, length1, length2, length3}, stopsEarly, validBits}),
                 by_repeats(repeats),
                 {AtPointer(dst), AtPointer(lists[0]), AtPointer(lists[1]), (validBits & 4) != 0 ? third : Operand{},
                  (validBits & 8) != 0 ? fourth : Operand{}});
}

/// The same with its arguments packed: four lengths of 16 bits; and the repeats, the valid bits and the switch.
template <typename T>
ASCSIM_FN void vmrgsort4(__ubuf__ T* dst, __ubuf__ T* const* lists, uint64_t lengths, uint64_t config) {
    vmrgsort4(dst, lists, config & 0xff, lengths & 0xffff, lengths >> 16 & 0xffff, lengths >> 32 & 0xffff,
              lengths >> 48, (config >> 12 & 1) != 0, config >> 8 & 15);
}

/// How many elements the last merge took from each list, 16 bits for each.
ASCSIM_FN int64_t get_vms4_sr() { return ascsim_get_result(ascsim_abi::Result::MergeCounts); }

// Region proposals.
ASCSIM_FORM(vbitsort, (typename T), (__ubuf__ T * dst, __ubuf__ const T* src, uint8_t repeats),
            issue_vector("vbitsort", {Opcode::RpSort16}, by_repeats(repeats), {AtPointer(dst), AtPointer(src)}))
#define ASCSIM_RAW_PROPOSALS(name, Operation)                                                          \
    ASCSIM_FORM(                                                                                       \
        name, (typename T), (__ubuf__ T * dst, __ubuf__ const T* src, uint8_t repeats, uint8_t field), \
        issue_vector(#name, with<Opcode::Operation>({field}), by_repeats(repeats), {AtPointer(dst), AtPointer(src)}))
ASCSIM_RAW_PROPOSALS(vconcat, ProposalConcat)
ASCSIM_RAW_PROPOSALS(vextract, ProposalExtract)
#undef ASCSIM_RAW_PROPOSALS
