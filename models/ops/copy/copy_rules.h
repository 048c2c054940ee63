// The rules of copies that the model checks. sim/include/ascsim/rules/copy_rules.h has the rest.
#pragma once

#include "models/isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kCopyPath{
    .calls = "DataCopy", .text = "the chip must have a path between the two memories", .effect = Effect::Skipped};
inline constexpr CallRule kCopyFromL1ToGm{.calls = "DataCopy",
                                          .text = "there is no path from L1 to GM",
                                          .effect = Effect::Skipped,
                                          .only_on = {Family::Ascend310P, Family::Ascend910A, Family::Ascend950},
                                          .hint = "copy through UB"};
inline constexpr CallRule kCopyToAbsentCore{
    .calls = "DataCopy DataCopyL1ToUB Fixpipe",
    .text = "a copy between a cube core and a vector core needs a kernel that starts both",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950},
    .hint = "write KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2), or __mix__(1, 2)"};
inline constexpr CallRule kGatherToNzPlaces{.calls = "DataCopy",
                                            .text = "a copy with Dn2NzParams or enableSmallC0 must go from GM to L1",
                                            .effect = Effect::Skipped,
                                            .only_on = {Family::Ascend950}};
inline constexpr CallRule kCopyLocalAlignment{
    .calls =
        "DataCopy DataCopyPad Fill InitConstValue Fixpipe LoadData LoadDataWithSparse LoadDataWithTranspose "
        "Mmad MmadWithSparse",
    .text = "a local operand must start at an address that has the alignment which its memory requires",
    .effect = Effect::Stops,
    .kind = FaultKind::Misaligned,
    .hint = "offset a local tensor only by a multiple of the block size"};
inline constexpr CallRule kCopyGmAlignment{.calls = "DataCopy",
                                           .text = "a GM address must be a multiple of the element size",
                                           .effect = Effect::Harmless,
                                           .kind = FaultKind::Misaligned,
                                           .hint = "use DataCopyPad, which accepts any GM address"};
inline constexpr CallRule kCopyTypedGmAlignment{
    .calls = "DataCopy",
    .text = "for an atomic copy or a copy to NZ, the GM address must be a multiple of the element size",
    .effect = Effect::Undefined,
    .kind = FaultKind::Misaligned};
inline constexpr CallRule kCopyScaleTableAlignment{.calls = "DataCopy",
                                                   .text = "an address in the Fixpipe buffer",
                                                   .allowed = {.multiple_of = 128},
                                                   .kind = FaultKind::Misaligned};
inline constexpr CallRule kNdToNzOverlap{
    .calls = "DataCopy",
    .text = "the blocks that a copy with Nd2NzParams writes must not overlap",
    .hint = "the chip writes the blocks in an undefined order; dstNzC0Stride must leave room for all rows"};
inline constexpr CallRule kNdDmaPath{.calls = "DataCopy",
                                     .text = "a copy with NdDmaParams must go to UB",
                                     .effect = Effect::Skipped,
                                     .only_on = {Family::Ascend950}};
inline constexpr CallRule kNdDmaOverlap{
    .calls = "DataCopy",
    .text = "the elements that a copy with NdDmaParams writes must not overlap",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "each loopDstStride must leave room for the axes inside it, including their padding"};
inline constexpr CallRule kLoopModeOverlap{
    .calls = "DataCopy DataCopyPad SetLoopModePara",
    .text = "the bursts that a copy in loop mode writes must not overlap",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "the chip writes them in an undefined order; loop1DstStride and loop2DstStride are in bytes"};
inline constexpr CallRule kNdDmaCacheFresh{
    .calls = "DataCopy NdDmaDci",
    .text = "NdDmaDci must be called before a copy with NdDmaParams rereads bytes that another core has changed",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950},
    .hint = "these copies read through a 32 KiB cache; call NdDmaDci() after the cores have synchronised"};

// Atomic modes. They are checked at each write to GM, since a mode that nothing uses does no harm.

inline constexpr CallRule kAtomicExtremeAbsent{
    .calls = "SetAtomicMax SetAtomicMin",
    .text = "this chip has no SetAtomicMax or SetAtomicMin: it supports only atomic addition",
    .effect = Effect::Undefined,
    .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A},
    .hint = "let each core write its own result, and combine them after SyncAll"};
inline constexpr CallRule kAtomicTypesOnA2{
    .calls = "SetAtomicAdd SetAtomicMax SetAtomicMin SetAtomicType",
    .text = "an atomic write supports only int8_t, int16_t, int32_t, half, bfloat16_t and float",
    .effect = Effect::Undefined,
    .only_on = {Family::AtlasA2, Family::Ascend950}};
inline constexpr CallRule kAtomicTypesOn310B{.calls = "SetAtomicAdd SetAtomicType",
                                             .text = "an atomic write supports only int16_t, int32_t, half and float",
                                             .effect = Effect::Undefined,
                                             .only_on = {Family::Ascend310B}};
inline constexpr CallRule kAtomicTypesOn310P{.calls = "SetAtomicAdd SetAtomicType",
                                             .text = "an atomic write supports only int16_t, half and float",
                                             .effect = Effect::Undefined,
                                             .only_on = {Family::Ascend310P}};
inline constexpr CallRule kAtomicTypesOn910A{.calls = "SetAtomicAdd",
                                             .text = "an atomic write supports only float",
                                             .effect = Effect::Undefined,
                                             .only_on = {Family::Ascend910A}};

}  // namespace ascsim::rules
