// The rules of vector calls that are checked on their instructions.
#pragma once

#include "models/isa/rule.h"

namespace ascsim::rules {

// Fields of an instruction.
inline constexpr CallRule kVectorRepeats{
    .calls =
        "BlockReduceMax BlockReduceMin BlockReduceSum PairReduceSum ProposalConcat ProposalExtract ReduceDataBlock "
        "ReducePairElem ReduceRepeat RepeatReduceSum RpSort16 Sort32 WholeReduceMax WholeReduceMin WholeReduceSum",
    .text = "repeatTime",
    .allowed = {0, 255},
    .hint = "the chip uses only its low 8 bits; split the call into several calls"};
inline constexpr CallRule kShortShift{.calls = "ShiftLeft ShiftRight",
                                      .text = "the distance for 16-bit elements",
                                      .allowed = {0, 16},
                                      .effect = Effect::Undefined,
                                      .only_on = kBefore950};
inline constexpr CallRule kLongShift{.calls = "ShiftLeft ShiftRight",
                                     .text = "the distance for 32-bit elements",
                                     .allowed = {0, 32},
                                     .effect = Effect::Undefined,
                                     .only_on = kBefore950};
inline constexpr CallRule kShiftRounding{.calls = "ShiftRight",
                                         .text = "roundEn must be false",
                                         .only_on = {Family::Ascend310B},
                                         .hint = "the chip does not round; add half of the divisor first"};
inline constexpr CallRule kMaskedCopyStride{.calls = "Copy",
                                            .text = "each of dstRepeatSize and srcRepeatSize",
                                            .allowed = {0, 4095},
                                            .effect = Effect::Undefined};
inline constexpr CallRule kGatherStride{.calls = "Gather",
                                        .text = "dstRepStride",
                                        .allowed = {0, 255},
                                        .effect = Effect::Undefined,
                                        .only_on = {Family::Ascend310P}};
inline constexpr CallRule kNibblePairs{
    .calls = "Cast",
    .text = "with int4b_t, the two lanes of each byte must be both enabled or both disabled",
    .effect = Effect::Harmless,
    .hint = "use an even count or mask"};

// Comparing and selecting.
inline constexpr CallRule kIntegerRelation{.calls = "Compare Compares CompareScalar",
                                           .text = "int32_t can be compared only with CMPMODE::EQ",
                                           .only_on = {Family::AtlasA2},
                                           .hint = "the chip tests for equality in every mode; cast to float first"};
inline constexpr CallRule kSelectModes{.calls = "Select",
                                       .text = "selMode must be VSEL_CMPMASK_SPR",
                                       .effect = Effect::Skipped,
                                       .only_on = {Family::Ascend910A}};
inline constexpr CallRule kSelectScalar{.calls = "Select",
                                        .text = "with VSEL_TENSOR_SCALAR_MODE, src1 must be a scalar",
                                        .effect = Effect::Skipped,
                                        .hint = "use VSEL_TENSOR_TENSOR_MODE"};
/// sim/checks/operands/reserved_ub.cpp checks it.
inline constexpr CallRule kReservedUbFree{.calls = "Select AddDeqRelu Brcb",
                                          .text =
                                              "the call uses a part of the top 8 KiB of UB as scratch space, so that "
                                              "part must not hold data that is still needed",
                                          .kind = FaultKind::LocalOutOfBounds,
                                          .only_on = {Family::AtlasA2, Family::Ascend310P},
                                          .hint = "do not place buffers in the top 8 KiB of UB"};

// Reductions.
inline constexpr CallRule kReductionStride{
    .calls =
        "BlockReduceMax BlockReduceMin BlockReduceSum PairReduceSum ReduceDataBlock ReduceMax ReduceMin "
        "ReducePairElem ReduceRepeat ReduceSum RepeatReduceSum WholeReduceMax WholeReduceMin WholeReduceSum",
    .text = "each stride",
    .allowed = {0, 65535},
    .effect = Effect::Undefined};
inline constexpr CallRule kReductionAdvances{
    .calls =
        "BlockReduceMax BlockReduceMin BlockReduceSum PairReduceSum ReduceDataBlock ReducePairElem ReduceRepeat "
        "RepeatReduceSum WholeReduceMax WholeReduceMin WholeReduceSum",
    .text = "with several repeats, dstRepStride must not be 0",
    .effect = Effect::Undefined,
    .only_on = {Family::Ascend910A}};
inline constexpr CallRule kReductionOrder{
    .calls = "ReduceRepeat WholeReduceMax WholeReduceMin",
    .text = "order must be ORDER_VALUE_INDEX, or ORDER_ONLY_VALUE on the 310B, or ORDER_INDEX_VALUE on the 310P",
    .effect = Effect::Undefined,
    .only_on = {Family::Ascend910A, Family::Ascend310P, Family::Ascend310B}};

// Moving.
inline constexpr CallRule kBroadcastInPlace{
    .calls = "Brcb",
    .text = "with several repeats, dst must not start at the same address as src",
    .kind = FaultKind::OperandOverlap,
    .hint = "the first repeat overwrites the source; use a separate destination"};
inline constexpr CallRule kTransposedExtent{
    .calls = "Transpose", .text = "each of cSize and hSize * wSize", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kTransposedPlane{.calls = "Transpose",
                                           .text = "the bytes of hSize * wSize elements",
                                           .allowed = {.multiple_of = 32},
                                           .effect = Effect::Undefined};
inline constexpr CallRule kChannelsApart{.calls = "Transpose",
                                         .text = "between NCHW and NHWC, dst must not overlap src",
                                         .kind = FaultKind::OperandOverlap,
                                         .hint = "use a separate destination"};
inline constexpr CallRule kOffsetInUb{.calls = "Gather Gatherb Scatter BilinearInterpolation",
                                      .text = "each offset must point to an address inside UB",
                                      .effect = Effect::Stops,
                                      .kind = FaultKind::LocalOutOfBounds,
                                      .hint = "offsets are in bytes, from the start of the tensor"};
inline constexpr CallRule kOffsetAligned{
    .calls = "Gather Gatherb Scatter BilinearInterpolation",
    .text = "each offset must be aligned to the unit that is moved, which is an element or a block",
    .effect = Effect::Stops,
    .kind = FaultKind::Misaligned,
    .hint = "offsets are in bytes, not in elements"};
inline constexpr CallRule kNarrowOffset{
    .calls = "Gather Scatter",
    .text = "for 8-bit and 16-bit elements, each offset must be below 65,536 elements",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend310B, Family::Ascend950},
    .hint = "move the tensor's start closer to the elements"};
inline constexpr CallRule kBuiltInPattern{.calls = "GatherMask",
                                          .text = "a built-in src1Pattern must be from 1 to 7, or to 6 on the 310P",
                                          .effect = Effect::Skipped};

// Sorting.
inline constexpr CallRule kSortApart{.calls = "Sort32",
                                     .text = "a repeat must not overwrite the sources of a later repeat",
                                     .kind = FaultKind::OperandOverlap,
                                     .hint = "each repeat writes 256 bytes; use a separate destination"};
inline constexpr CallRule kMergeApart{.calls = "MrgSort MrgSort4",
                                      .text = "dst must not overwrite records of src before they are merged",
                                      .kind = FaultKind::OperandOverlap,
                                      .hint = "use a separate destination"};
inline constexpr CallRule kMergedLists{
    .calls = "MrgSort MrgSort4", .text = "validBit must be 3, 7 or 15", .effect = Effect::Skipped};
inline constexpr CallRule kMergedLength{
    .calls = "MrgSort MrgSort4", .text = "each length", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kMergeRepeats{
    .calls = "MrgSort MrgSort4",
    .text =
        "several repeats require four consecutive lists of the same length, and ifExhaustedSuspension must be false",
    .effect = Effect::Harmless,
    .hint = "only the first repeat is merged"};
inline constexpr CallRule kProposalField{
    .calls = "ProposalConcat ProposalExtract", .text = "modeNumber", .allowed = {0, 5}, .effect = Effect::Skipped};

}  // namespace ascsim::rules
