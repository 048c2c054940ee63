// Sorting, largest first, in records of eight bytes: a score, and above it a 32-bit index.
#pragma once

#include "ascsim/library/options.h"
#include "ascsim/library/tiles.h"
#include "ascsim/library/tilings.h"

namespace AscendC {

struct TopKInfo {
    int32_t outter = 1;
    int32_t inner;
    int32_t n;
};
inline constexpr TopKConfig defaultTopKConfig{};

/// In elements of T.
template <typename T>
constexpr uint32_t GetSortLen(uint32_t elemCount) {
    return elemCount * (8 / sizeof(T));
}
template <typename T>
constexpr uint32_t GetSortOffset(uint32_t elemOffset) {
    return GetSortLen<T>(elemOffset);
}

}  // namespace AscendC

namespace ascsim_api::library {

/// The records that one repeat of Sort32 orders.
constexpr int64_t kRun = 32;

ASCSIM_FN View record(const View& records, int64_t number) {
    return records.at(0, number * 64 / width_of(records.type));
}

ASCSIM_FN void copy_records(Work& work, const View& dst, const View& src, int64_t count) {
    work.apply(Opcode::Copy, 2 * count, dst.as(DType::Uint32), src.as(DType::Uint32));
}

ASCSIM_FN void sort_runs(Work& work, const View& dst, const View& scores, const View& indices, int64_t runs) {
    work.require(dst.type, kReals);
    work.issue({Opcode::Sort32}, by_repeats(runs),
               {dst.operand(), scores.operand(), indices.as(DType::Uint8).operand(1, 0)});
}

/// Merges every four runs of `length` records. The last may be shorter, and have fewer neighbours.
ASCSIM_FN void merge_runs(Work& work, const View& dst, const View& src, int64_t count, int64_t length) {
    const auto merge = [&](int64_t first, int64_t repeats) {
        View lists[4];
        ascsim::MergeParameters runs{};
        for (int list = 0; list < 4 && first + list * length < count; ++list) {
            lists[list] = record(src, first + list * length);
            runs.lengths[list] = least(length, count - first - list * length);
            runs.valid_bits |= 1 << list;
        }
        if (runs.valid_bits == 1) return copy_records(work, record(dst, first), lists[0], runs.lengths[0]);
        work.issue(with<Opcode::MrgSort>(runs), by_repeats(repeats),
                   {record(dst, first).operand(), lists[0].operand(), lists[1].operand(), lists[2].operand(),
                    lists[3].operand()});
    };
    const int64_t whole = count / (4 * length);
    if (whole > 0) merge(0, whole);
    if (whole * 4 * length < count) merge(whole * 4 * length, 1);
}

/// Merges runs of 32 back and forth, and returns the one of the two buffers that has the result.
ASCSIM_FN View merge_all(Work& work, View records, View other, int64_t count) {
    for (int64_t length = kRun; length < count; length *= 4) {
        merge_runs(work, other, records, count, length);
        const View merged = other;
        other = records;
        records = merged;
    }
    return records;
}

/// Takes the first records of each row apart.
ASCSIM_FN void split_records(Work& work, const View& scores, const View& indices, const View& records, Extent extent) {
    // GatherMask's patterns for the first of two lanes, the second of two, and the first of four.
    const int64_t per_record = 64 / width_of(records.type);
    work.compact(scores, records, {extent.rows, extent.columns * per_record}, per_record == 2 ? 1 : 3);
    work.compact(indices, records.as(DType::Uint32).pitched(records.pitch * 2 / per_record),
                 {extent.rows, extent.columns * 2}, 2);
}

struct Selection {
    /// The small mode sorts many rows at once, and leaves no padding between those of its results.
    ASCSIM_FN void run(Tiles& tiles, const View& src, const AscendC::TopKInfo& info, int64_t k) const {
        const int64_t inner = info.inner;
        const bool matters = info.outter != 0 && k != 0;
        if (!tiles.expect_value(small ? rules::kTopKSmallInner : rules::kTopKInner, inner, matters) ||
            !tiles.expect(rules::kTopKCounts, k >= 1 && k <= info.n && info.n <= inner, matters,
                          "k is %ld, n is %d and inner is %ld", k, info.n, inner))
            return;
        check_room_for_row(tiles, info.outter, selection_scratch(small ? info.outter : 1, inner));
        const int64_t batch = small ? least(info.outter, per_block(DType::Half)) : 1;
        // The scores and their indices lie where the first merge puts its result.
        const View records = tiles.set_aside(16 * batch * inner, src.type);
        const View scores = record(records, batch * inner).pitched(inner);
        const View counted = scores.as(DType::Int32).at(batch, 0);
        for (int64_t row = 0; row < info.outter; row += batch) {
            const int64_t rows = least(batch, info.outter - row);
            if (info.n < inner) tiles.apply(Opcode::Duplicate, rows * inner, scores, {}, -__builtin_inf());
            tiles.apply({Opcode::Muls,
                         {rows, info.n},
                         {scores, src.pitched(inner).at(row, 0)},
                         scalar_of(src.type, largest ? 1 : -1)});
            if (given_indices.absent()) {
                tiles.apply(Opcode::CreateVecIndex, inner, counted, {}, 0);
                tiles.apply({Opcode::Copy, {rows - 1, inner}, {counted.at(1, 0), counted.pitched(0)}});
            }
            sort_runs(tiles, records, scores,
                      given_indices.absent() ? counted : given_indices.at(0, small ? row * inner : 0),
                      rows * inner / kRun);
            const View sorted = merge_all(tiles, records, scores.pitched(0), inner);
            const View best = row_of(values, row, k);
            split_records(tiles, best, row_of(indices, row, k), sorted.pitched(kRun * 64 / width_of(src.type)),
                          {rows, k});
            if (!largest) tiles.apply(Opcode::Muls, rows * k, best, best, -1);
        }
        if (!finished.absent() && g_coreType != AscendC::AIC) mark_finished(tiles, info, k);
    }

    ASCSIM_FN View row_of(const View& result, int64_t row, int64_t k) const {
        return result.at(0, row * (small ? k : round_up(k, per_block(result.type))));
    }

    ASCSIM_FN void mark_finished(Work& work, const AscendC::TopKInfo& info, int64_t k) const {
        if (!work.expect(rules::kTopKSmallFinish, !small)) return;
        ascsim_order(Pipe::Vector, Pipe::Scalar);
        for (int64_t row = 0; row < info.outter; ++row) {
            uint8_t flag = 0;
            ascsim_load(&finished.raw, row, &flag, 1);
            if (flag != 0) work.apply(Opcode::Duplicate, k, row_of(indices, row, k), {}, info.n);
        }
        ascsim_order(Pipe::Scalar, Pipe::Vector);
    }

    View values;
    View indices;
    View given_indices;
    View finished;
    bool small;
    bool largest;
};

/// Rows of results are padded to whole blocks, unless they are `packed`; then each row has indices of its own.
ASCSIM_FN void select_by_radix(Work& work, const View& values, const View& indices, const View& src, const View& given,
                               const AscendC::TopKInfo& info, int64_t k, bool packed, bool largest) {
    work.require(src.type, kNumbers);
    const auto pitch_in = [&](const View& result) { return packed ? k : round_up(k, per_block(result.type)); };
    work.issue(with<Opcode::StableSort>({info.outter, info.n, k, info.inner, pitch_in(values), packed ? info.inner : 0,
                                         pitch_in(indices), largest}),
               by_repeats(1), {values.operand(), src.operand(), given.operand(), indices.operand()});
}

}  // namespace ascsim_api::library

namespace AscendC {

/// Sort32 takes plain scores, so there is nothing to prepare.
template <typename T>
ASCSIM_FN void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& /*tmp*/,
                      int32_t repeatTime) {
    if (!ascsim_api::kChipHas<ascsim::Opcode::Sort32>) ascsim_api::unsupported("Concat into region proposals");
    ascsim_api::hold_value(ascsim::rules::kConcatRepeats, "Concat", repeatTime);
    concat = src;
}

template <typename T, bool isFullSort>
ASCSIM_FN void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat, const LocalTensor<uint32_t>& index,
                    LocalTensor<T>& tmp, int32_t repeatTime) {
    using namespace ascsim_api::library;
    Work work("Sort");
    if (!ascsim_api::kChipHas<ascsim::Opcode::Sort32>)
        ascsim_api::unsupported("sorting region proposals with the high-level API");
    sort_runs(work, dst, concat, index, repeatTime);
    if (!isFullSort) return;
    const View sorted = merge_all(work, dst, tmp, repeatTime * kRun);
    if (sorted.raw.address != dst.raw.address) copy_records(work, dst, sorted, repeatTime * kRun);
}

template <typename T>
ASCSIM_FN void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex,
                       const LocalTensor<T>& sorted, int32_t repeatTime) {
    using namespace ascsim_api::library;
    Work work("Extract");
    if (!ascsim_api::kChipHas<ascsim::Opcode::Sort32>)
        ascsim_api::unsupported("Extract from region proposals with the high-level API");
    work.require(ascsim_api::kDType<T>, kReals);
    split_records(work, dstValue, dstIndex, sorted, {1, repeatTime * kRun});
}

template <typename T, bool isExhaustedSuspension = false>
ASCSIM_FN void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList, const uint16_t elementCountList[4],
                       uint32_t sortedNum[4], uint16_t validBit, int32_t repeatTime) {
    ascsim_api::hold_value(ascsim::rules::kMergeListRepeats, "MrgSort", repeatTime);
    const int64_t rounds = repeatTime & MAX_REPEAT_TIMES;
    MrgSort(dst, sortList, {elementCountList, isExhaustedSuspension, validBit, static_cast<uint16_t>(rounds)});
    if (!isExhaustedSuspension) return;
    uint16_t taken[4];
    GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
    for (int list = 0; list < 4; ++list) sortedNum[list] = taken[list];
}

ASCSIM_LIBRARY_CALL(TopK,
                    (typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
                     TopKMode topkMode = TopKMode::TOPK_NORMAL, const TopKConfig& config = defaultTopKConfig),
                    (const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex, const LocalTensor<T>& src,
                     const LocalTensor<int32_t>& srcIndex, const LocalTensor<bool>& finish),
                    (int32_t k, const TopkTiling&, const TopKInfo& info, bool isLargest = true),
                    ASCSIM_REFUSE_CONFIG(defaultTopKConfig);
                    if constexpr (kInRegisters && config.algo == TopKAlgo::RADIX_SELECT) return select_by_radix(
                        tiles, dstValue, dstIndex, src, isInitIndex ? View(srcIndex) : View(), info, k,
                        topkMode == TopKMode::TOPK_NSMALL,
                        config.order == TopKOrder::UNSET ? isLargest : config.order == TopKOrder::LARGEST);
                    tiles.require(ascsim_api::kDType<T>, kReals);
                    Selection{dstValue, dstIndex, isInitIndex ? View(srcIndex) : View(),
                              isHasfinish ? View(finish) : View(), topkMode == TopKMode::TOPK_NSMALL, isLargest}
                        .run(tiles, src, info, k))

}  // namespace AscendC
