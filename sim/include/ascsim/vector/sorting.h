// The sort and merge instructions, and the region proposals that older chips sort.
#pragma once

#include "ascsim/vector/issue.h"

namespace AscendC {

struct MrgSort4Info {
    MrgSort4Info() = default;
    ASCSIM_FN MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool stopsEarly, uint16_t valid,
                           uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stopsEarly),
          validBit(valid),
          repeatTimes(static_cast<uint8_t>(repeats)) {}

    uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;
};

template <typename T>
struct MrgSortSrcList {
    MrgSortSrcList() = default;
    ASCSIM_FN MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second, const LocalTensor<T>& third,
                             const LocalTensor<T>& fourth)
        : src1(first), src2(second), src3(third), src4(fourth) {}

    LocalTensor<T> src1, src2, src3, src4;
};

}  // namespace AscendC

namespace ascsim_api {

/// A list that takes no part may be any tensor, or none.
template <Opcode opcode, typename T>
ASCSIM_FN void issue_merge(const char* name, const AscendC::LocalTensor<T>& dst, const AscendC::MrgSortSrcList<T>& src,
                           const AscendC::MrgSort4Info& info) {
    const uint16_t* lengths = info.elementLengths;
    const ascsim::MergeParameters merge{
        {lengths[0], lengths[1], lengths[2], lengths[3]}, info.ifExhaustedSuspension, info.validBit};
    issue_vector(
        name, with<opcode>(merge), by_repeats(info.repeatTimes),
        {operand(dst), operand(src.src1), operand(src.src2), (info.validBit & 4) != 0 ? operand(src.src3) : Operand{},
         (info.validBit & 8) != 0 ? operand(src.src4) : Operand{}});
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<uint32_t>& src1,
                      int32_t repeatTime) {
    issue_vector("Sort32", {ascsim::Opcode::Sort32}, ascsim_api::by_repeats(repeatTime),
                 {operand(dst), operand(src0), untyped_operand(src1)});
}

template <typename T>
ASCSIM_FN void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params) {
    ascsim_api::issue_merge<ascsim::Opcode::MrgSort>("MrgSort", dst, src, params);
}

ASCSIM_FN void GetMrgSortResult(uint16_t& mrgSortList1, uint16_t& mrgSortList2, uint16_t& mrgSortList3,
                                uint16_t& mrgSortList4) {
    const uint64_t counts = ascsim_get_result(ascsim_abi::Result::MergeCounts);
    mrgSortList1 = static_cast<uint16_t>(counts);
    mrgSortList2 = static_cast<uint16_t>(counts >> 16);
    mrgSortList3 = static_cast<uint16_t>(counts >> 32);
    mrgSortList4 = static_cast<uint16_t>(counts >> 48);
}

template <typename T>
ASCSIM_FN void RpSort16(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime) {
    issue_vector("RpSort16", {ascsim::Opcode::RpSort16}, ascsim_api::by_repeats(repeatTime),
                 {operand(dst), operand(src)});
}

template <typename T>
ASCSIM_FN void MrgSort4(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params) {
    ascsim_api::issue_merge<ascsim::Opcode::MrgSort4>("MrgSort4", dst, src, params);
}

template <typename T>
ASCSIM_FN void ProposalConcat(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                              int32_t modeNumber) {
    issue_vector("ProposalConcat", ascsim_api::with<ascsim::Opcode::ProposalConcat>({modeNumber}),
                 ascsim_api::by_repeats(repeatTime), {operand(dst), operand(src)});
}

template <typename T>
ASCSIM_FN void ProposalExtract(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                               int32_t modeNumber) {
    issue_vector("ProposalExtract", ascsim_api::with<ascsim::Opcode::ProposalExtract>({modeNumber}),
                 ascsim_api::by_repeats(repeatTime), {operand(dst), operand(src)});
}

// The older names.
template <typename T>
ASCSIM_FN void Concat(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t modeNumber) {
    ProposalConcat(dst, src, repeatTime, modeNumber);
}
template <typename T>
ASCSIM_FN void Extract(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t modeNumber) {
    ProposalExtract(dst, src, repeatTime, modeNumber);
}

}  // namespace AscendC
