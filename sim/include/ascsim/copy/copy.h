// DataCopy and DataCopyPad in their contiguous, strided and padded forms, and the atomic modes of a copy to GM.
#pragma once

#include "ascsim/core/call.h"
#include "ascsim/rules/copy_rules.h"

namespace AscendC {

/// Lengths and gaps count 32-byte blocks, except in DataCopyPad, where they follow DataCopyExtParams.
struct DataCopyParams {
    DataCopyParams() = default;
    constexpr DataCopyParams(uint16_t count, uint16_t len, uint16_t srcStrideIn, uint16_t dstStrideIn)
        : blockCount(count), blockLen(len), srcStride(srcStrideIn), dstStride(dstStrideIn) {}

    uint16_t blockCount = 1;
    uint16_t blockLen = 0;
    union {
        uint16_t srcStride = 0;
        uint16_t srcGap;
    };
    union {
        uint16_t dstStride = 0;
        uint16_t dstGap;
    };
};

/// blockLen is in bytes. A gap is in bytes on the GM side, and in blocks on the local side.
struct DataCopyExtParams {
    using Gap = std::conditional_t<ascsim_api::kInRegisters, int64_t, uint32_t>;

    DataCopyExtParams() = default;
    constexpr DataCopyExtParams(uint16_t count, uint32_t len, Gap srcStrideIn, Gap dstStrideIn, uint32_t rsvIn)
        : blockCount(count), blockLen(len), srcStride(srcStrideIn), dstStride(dstStrideIn), rsv(rsvIn) {}

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Gap srcStride = 0;
    Gap dstStride = 0;
    uint32_t rsv = 0;
};

template <typename T>
struct DataCopyPadExtParams {
    DataCopyPadExtParams() = default;
    constexpr DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    T paddingValue = T();
};

/// Its paddingValue holds an element's bits.
struct DataCopyPadParams {
    DataCopyPadParams() = default;
    constexpr DataCopyPadParams(bool pad, uint8_t left, uint8_t right, uint64_t value)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    uint64_t paddingValue = 0;
};

enum class PaddingMode : uint8_t { Normal, Compact };

#ifdef ASCSIM_VECTOR_FUNCTIONS
#define ASCSIM_PADDING_MODE , PaddingMode mode = PaddingMode::Normal
#define ASCSIM_IS_COMPACT (mode == PaddingMode::Compact)
#else
#define ASCSIM_PADDING_MODE
#define ASCSIM_IS_COMPACT false
#endif

}  // namespace AscendC

namespace ascsim_api {

#ifdef ASCSIM_VECTOR_FUNCTIONS
/// The registers of loop mode, for stores and for loads.
inline ascsim::LoopedCopyParameters::Loop copy_loops[2][2] = {{{1, 0, 0}, {1, 0, 0}}, {{1, 0, 0}, {1, 0, 0}}};
/// Whether NDDMA's cache may hold bytes from before. A core's own stores are taken to keep it right.
inline bool nd_dma_is_cached = false;

ASCSIM_FN void issue_bursts(const char* api, const ascsim::CopyParameters& copy, Operand dst, Operand src,
                            uint64_t scalar = 0, bool compact = false) {
    const bool loads = src.tensor->space == Space::Gm && dst.tensor->space == Space::Ub;
    const bool stores = src.tensor->space == Space::Ub && dst.tensor->space == Space::Gm;
    if (stores) nd_dma_is_cached = false;
    const auto& [inner, outer] = copy_loops[loads];
    if (!(loads || stores) || (!compact && inner.count == 1 && outer.count == 1))
        return issue(api, with<Opcode::DataCopy>(copy), dst, src, scalar);
    issue(api, with<Opcode::LoopedCopy>({copy, compact, {inner, outer}}), dst, src, scalar);
}
#else
ASCSIM_FN void issue_bursts(const char* api, const ascsim::CopyParameters& copy, Operand dst, Operand src,
                            uint64_t scalar = 0, bool /*compact*/ = false) {
    issue(api, with<Opcode::DataCopy>(copy), dst, src, scalar);
}
#endif

/// Bit 32 of the pad register says that the kernel has set it.
constexpr uint64_t kPadValueSet = 1ULL << 32;

/// The pad register has 32 bits, which the chip repeats in a wider element.
constexpr uint64_t in_both_words(uint64_t value) { return static_cast<uint32_t>(value) * 0x100000001ULL; }

/// Reports a rule that is broken, as a warning if that does not `matter` to this call. False if it was reported.
template <typename... Arguments>
ASCSIM_FN bool break_where_it_matters(ascsim::CallRule rule, const char* api, bool matters, const char* found = "",
                                      Arguments... arguments) {
    if (!matters) rule.effect = ascsim::Effect::Harmless;
    return hold(rule, api, false, found, arguments...);
}

/// The same for a value that the rule may allow.
ASCSIM_FN void hold_where_it_matters(const ascsim::CallRule& rule, const char* api, int64_t value, bool matters) {
    if (!rule.allowed.contains(value)) break_where_it_matters(rule, api, matters, "it is %ld", value);
}

/// What is left of an argument in an instruction's field, which the rule's largest value fills.
ASCSIM_FN int64_t kept_in_field(const ascsim::CallRule& rule, const char* api, int64_t value, bool matters) {
    hold_where_it_matters(rule, api, value, matters);
    return value & rule.allowed.high;
}

constexpr int64_t kBiasBlock = kFeatures.left_in_nz ? 32 : 64;

/// The two tables beside the cube count in larger blocks.
ASCSIM_FN int64_t block_bytes_in(Operand dst) {
    const Space to = dst.tensor->space;
    return to == Space::BiasTable ? kBiasBlock : to == Space::FixpipeBuffer ? 128 : 32;
}

ASCSIM_FN void copy_bytes(const char* api, Operand dst, Operand src, int64_t bytes) {
    issue(api, with<Opcode::DataCopy>({1, bytes}), dst, src);
}

ASCSIM_FN void copy_count(Operand dst, Operand src, int64_t bytes) {
    const int64_t moved = bytes & -block_bytes_in(dst);
    hold(ascsim::rules::kCopyWholeBlocks, "DataCopy", moved == bytes,
         "%ld bytes are requested, and only %ld are copied", bytes, moved);
    issue_bursts("DataCopy", {1, moved}, dst, src);
}

ASCSIM_FN void copy_blocks(Operand dst, Operand src, const AscendC::DataCopyParams& params) {
    const int64_t bursts = copies_here(dst, src) ? kept_in_field(ascsim::rules::kCopyBlockCount, "DataCopy",
                                                                 params.blockCount, params.blockLen != 0)
                                                 : params.blockCount;
    const int64_t block = block_bytes_in(dst);
    const int64_t length = params.blockLen * block;
    const int64_t src_pitch = length + params.srcStride * 32;
    const int64_t dst_pitch = length + params.dstStride * block;
    issue_bursts("DataCopy", {bursts, length, src_pitch, dst_pitch}, dst, src);
}

/// The bursts that the chip moves.
ASCSIM_FN int64_t padded_bursts(Operand dst, Operand src, const AscendC::DataCopyExtParams& params) {
    using namespace ascsim::rules;
    if (!copies_here(dst, src)) return params.blockCount;
    const bool moves = params.blockCount != 0 && params.blockLen != 0;
    if (!kFeatures.padded_copy) {
        break_where_it_matters(kPaddedCopyAbsent, "DataCopyPad", moves);
        return 0;
    }
    hold_value(kPaddedCopyTypes, "DataCopyPad", ascsim::kDTypeRows[static_cast<int>(dst.dtype)].bits);
    if ((dst.tensor->space == Space::L1 && !kFeatures.left_in_nz) || src.tensor->space == Space::L1) {
        break_where_it_matters(kPaddedCopyPath, "DataCopyPad", moves, "it is in L1");
        return 0;
    }
    hold_where_it_matters(kPaddedCopyLength, "DataCopyPad", params.blockLen, moves);
    return kept_in_field(kCopyBlockCount, "DataCopyPad", params.blockCount, moves);
}

ASCSIM_FN void check_whole_elements(int64_t element, int64_t length) {
    hold(ascsim::rules::kPaddedCopyElements, "DataCopyPad", length % element == 0,
         "it is %ld, for elements of %ld bytes", length, element);
}

ASCSIM_FN void check_padding(int64_t element, const AscendC::DataCopyPadParams& pad, bool moves) {
    using namespace ascsim::rules;
    hold_where_it_matters(kPaddedCopyLeft, "DataCopyPad", pad.leftPadding * element, moves);
    hold_where_it_matters(kPaddedCopyRight, "DataCopyPad", pad.rightPadding * element, moves);
    if (element != 8 || !pad.isPad) return;
    const bool differs = pad.leftPadding + pad.rightPadding > 0 && pad.paddingValue != in_both_words(pad.paddingValue);
    hold_where_it_matters(kPaddedCopyWideValue, "DataCopyPad", static_cast<int64_t>(pad.paddingValue),
                          moves && differs);
}

ASCSIM_FN void set_pad_value(uint64_t bits) {
    ascsim_set_register(Register::PadValue, static_cast<uint32_t>(bits) | kPadValueSet);
}

ASCSIM_FN void copy_padded_in(Operand dst, Operand src, int64_t element, const AscendC::DataCopyExtParams& params,
                              const AscendC::DataCopyPadParams& pad, bool compact = false) {
    const int64_t bursts = padded_bursts(dst, src, params);
    const int64_t left = compact ? 0 : pad.leftPadding * element;
    const int64_t right = compact ? 0 : pad.rightPadding * element;
    if (copies_here(dst, src) && !compact) check_padding(element, pad, bursts != 0 && params.blockLen != 0);
    if (copies_here(dst, src) && bursts != 0) check_whole_elements(element, params.blockLen);

    using Padding = ascsim::CopyParameters::Padding;
    Padding padding = Padding::FirstElement;
    uint64_t value = pad.paddingValue;
    if (pad.isPad) set_pad_value(value);
    if (left + right > 0 || (kInRegisters && pad.isPad)) {
        if (!pad.isPad) value = ascsim_get_register(Register::PadValue);
        padding = pad.isPad || (value & kPadValueSet) != 0 ? Padding::Value : Padding::Arbitrary;
        if (left > 32 || right > 32) padding = Padding::Arbitrary;
    }
    ascsim::CopyParameters copy{bursts, params.blockLen};
    copy.bytewise = true;
    copy.padding = padding;
    copy.left = left;
    copy.span = compact ? copy.length : (left + copy.length + right + 31) / 32 * 32;
    copy.src_pitch = copy.length + params.srcStride;
    copy.dst_pitch = copy.span + (compact ? 0 : int64_t{params.dstStride} * 32);
    if (copy.src_pitch < 0 && copies_here(dst, src) &&
        !hold(ascsim::rules::kPaddedCopyBackwards, "DataCopyPad", bursts <= 1))
        return;
    issue_bursts("DataCopyPad", copy, dst, src, in_both_words(value), compact);
}

ASCSIM_FN void copy_padded_out(Operand dst, Operand src, int64_t element, const AscendC::DataCopyExtParams& params,
                               bool compact = false) {
    ascsim::CopyParameters copy{padded_bursts(dst, src, params), params.blockLen};
    if (copies_here(dst, src) && copy.bursts != 0) check_whole_elements(element, params.blockLen);
    copy.bytewise = true;
    copy.src_pitch = compact ? copy.length : (copy.length + 31) / 32 * 32 + int64_t{params.srcStride} * 32;
    copy.dst_pitch = copy.length + params.dstStride;
    if ((copy.src_pitch < 0 || copy.dst_pitch < 0) && copies_here(dst, src) &&
        !hold(ascsim::rules::kPaddedCopyBackwards, "DataCopyPad", copy.bursts <= 1))
        return;
    issue_bursts("DataCopyPad", copy, dst, src, 0, compact);
}

ASCSIM_FN AscendC::DataCopyExtParams widen(const AscendC::DataCopyParams& params) {
    return {params.blockCount, params.blockLen, params.srcStride, params.dstStride, 0};
}

enum class Atomic : uint64_t { None, Add, Max, Min };

ASCSIM_FN void set_atomic(Atomic mode, DType type) {
    ascsim_set_register(Register::AtomicMode, static_cast<uint64_t>(mode));
    ascsim_set_register(Register::AtomicType, static_cast<uint64_t>(type));
}

/// On the chip it is the type that turns atomic writes on. They add, unless another mode was chosen.
ASCSIM_FN void set_atomic_type(DType type) {
    if (ascsim_get_register(Register::AtomicMode) == 0) return set_atomic(Atomic::Add, type);
    ascsim_set_register(Register::AtomicType, static_cast<uint64_t>(type));
}

}  // namespace ascsim_api

namespace AscendC {

// A count is multiplied by sizeof, so for int4b_t it counts bytes.
#define ASCSIM_DATA_COPY(Dst, Src)                                                                                     \
    template <typename T>                                                                                              \
    ASCSIM_FN void DataCopy(const Dst<T>& dst, const Src<T>& src, uint32_t count) {                                    \
        ascsim_api::copy_count(ascsim_api::operand(dst), ascsim_api::operand(src), int64_t{count} * sizeof(PrimT<T>)); \
    }                                                                                                                  \
    template <typename T>                                                                                              \
    ASCSIM_FN void DataCopy(const Dst<T>& dst, const Src<T>& src, const DataCopyParams& repeatParams) {                \
        ascsim_api::copy_blocks(ascsim_api::operand(dst), ascsim_api::operand(src), repeatParams);                     \
    }
ASCSIM_DATA_COPY(LocalTensor, GlobalTensor)
ASCSIM_DATA_COPY(GlobalTensor, LocalTensor)
ASCSIM_DATA_COPY(LocalTensor, LocalTensor)
#undef ASCSIM_DATA_COPY

template <typename T ASCSIM_PADDING_MODE, typename U = PrimT<T>,
          std::enable_if_t<std::is_same_v<PrimT<T>, U>, bool> = true>
ASCSIM_FN void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                           const DataCopyExtParams& dataCopyParams, const DataCopyPadExtParams<U>& padParams) {
    ascsim_api::copy_padded_in(
        ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>), dataCopyParams,
        {padParams.isPad, padParams.leftPadding, padParams.rightPadding, ascsim_api::bits_of(padParams.paddingValue)},
        ASCSIM_IS_COMPACT);
}

template <typename T ASCSIM_PADDING_MODE>
ASCSIM_FN void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& dataCopyParams,
                           const DataCopyPadParams& padParams) {
    ascsim_api::copy_padded_in(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>),
                               ascsim_api::widen(dataCopyParams), padParams, ASCSIM_IS_COMPACT);
}

template <typename T ASCSIM_PADDING_MODE>
ASCSIM_FN void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                           const DataCopyExtParams& dataCopyParams) {
    ascsim_api::copy_padded_out(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>), dataCopyParams,
                                ASCSIM_IS_COMPACT);
}

template <typename T ASCSIM_PADDING_MODE>
ASCSIM_FN void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                           const DataCopyParams& dataCopyParams) {
    ascsim_api::copy_padded_out(ascsim_api::operand(dst), ascsim_api::operand(src), sizeof(PrimT<T>),
                                ascsim_api::widen(dataCopyParams), ASCSIM_IS_COMPACT);
}

#undef ASCSIM_PADDING_MODE
#undef ASCSIM_IS_COMPACT

template <typename T, TPosition pos = TPosition::MAX>
ASCSIM_FN void SetPadValue(T paddingValue) {
    if (ascsim_api::hold(ascsim::rules::kPadValueAbsent, "SetPadValue", false))
        ascsim_api::set_pad_value(ascsim_api::bits_of(paddingValue));
}

template <typename T>
ASCSIM_FN void SetAtomicAdd() {
    ascsim_api::set_atomic(ascsim_api::Atomic::Add, ascsim_api::kDType<T>);
}
template <typename T>
ASCSIM_FN void SetAtomicMax() {
    ascsim_api::set_atomic(ascsim_api::Atomic::Max, ascsim_api::kDType<T>);
}
template <typename T>
ASCSIM_FN void SetAtomicMin() {
    ascsim_api::set_atomic(ascsim_api::Atomic::Min, ascsim_api::kDType<T>);
}
template <typename T>
ASCSIM_FN void SetAtomicType() {
    if (ascsim_api::hold(ascsim::rules::kAtomicTypeAbsent, "SetAtomicType", false))
        ascsim_api::set_atomic_type(ascsim_api::kDType<T>);
}
ASCSIM_FN void SetAtomicNone() { ascsim_api::set_atomic(ascsim_api::Atomic::None, ascsim_abi::DType::None); }
ASCSIM_FN void DisableDmaAtomic() { SetAtomicNone(); }

}  // namespace AscendC
