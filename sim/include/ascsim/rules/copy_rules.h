// The rules of copies and of the caches that kernel headers check. models/ops/copy/copy_rules.h has the rest.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kCopyWholeBlocks{
    .calls = "DataCopy",
    .text = "a count must fill whole blocks (32 bytes; 64 in the bias table; 128 in the Fixpipe buffer)",
    .effect = Effect::Harmless,
    .kind = FaultKind::CopyTruncated,
    .hint = "round the count up; between GM and UB you can also use DataCopyPad, which accepts any length"};
inline constexpr CallRule kCopyBlockCount{
    .calls = "DataCopy DataCopyPad",
    .text = "blockCount",
    .allowed = {0, 4095},
    .hint = "the chip uses only its low 12 bits; split the call into several calls"};

// Padded copies

inline constexpr CallRule kPaddedCopyAbsent{.calls = "DataCopyPad",
                                            .text = "the call does nothing on this chip",
                                            .effect = Effect::Skipped,
                                            .only_on = {Family::Ascend310P, Family::Ascend910A},
                                            .hint = "copy whole 32-byte blocks with DataCopy"};
inline constexpr CallRule kPaddedCopyPath{
    .calls = "DataCopyPad",
    .text = "a copy must be between GM and UB; the Ascend 950 can also copy from GM to L1",
    .effect = Effect::Skipped,
    .hint = "use DataCopy for L1; with Nd2NzParams it accepts rows of any length"};
inline constexpr CallRule kPaddedCopyLength{
    .calls = "DataCopyPad", .text = "blockLen", .allowed = {0, 2097151}, .effect = Effect::Stops};
inline constexpr CallRule kPaddedCopyBackwards{.calls = "DataCopyPad",
                                               .text = "a stride must not be less than -blockLen",
                                               .effect = Effect::Skipped,
                                               .only_on = {Family::Ascend950}};
inline constexpr CallRule kLocalStrideInBlocks{
    .calls = "asc_copy_gm2ub_align asc_copy_ub2gm_align copy_gm_to_ubuf_align_v2 copy_ubuf_to_gm_align_v2",
    .text = "the stride in UB must be a multiple of 32 bytes, or equal to the length of a burst",
    .kind = FaultKind::Misaligned,
    .only_on = {Family::Ascend950}};
inline constexpr CallRule kLoopCount{.calls = "SetLoopModePara",
                                     .text = "each of loop1Size and loop2Size",
                                     .allowed = {0, 2097151},
                                     .effect = Effect::Stops,
                                     .only_on = {Family::Ascend950}};
inline constexpr CallRule kLoopLocalStride{.calls = "SetLoopModePara",
                                           .text = "the stride in UB of a loop that repeats",
                                           .allowed = {0, 2097151, 32},
                                           .kind = FaultKind::Misaligned,
                                           .only_on = {Family::Ascend950}};
inline constexpr CallRule kNdDmaSize{.calls = "DataCopy",
                                     .text = "each loopSize of NdDmaParams",
                                     .allowed = {0, 1048575},
                                     .effect = Effect::Stops,
                                     .only_on = {Family::Ascend950}};
inline constexpr CallRule kNdDmaWidePadding{
    .calls = "DataCopy", .text = "NdDmaParams can pad 64-bit elements only with zeros", .only_on = {Family::Ascend950}};
inline constexpr CallRule kPaddedCopyElements{.calls = "DataCopyPad",
                                              .text = "blockLen must be a multiple of the element size",
                                              .effect = Effect::Harmless,
                                              .hint = "blockLen is in bytes: multiply the count by sizeof(T)"};
inline constexpr CallRule kPaddedCopyLeft{
    .calls = "DataCopyPad", .text = "leftPadding in bytes", .allowed = {0, 32}, .effect = Effect::Undefined};
inline constexpr CallRule kPaddedCopyRight{
    .calls = "DataCopyPad", .text = "rightPadding in bytes", .allowed = {0, 32}, .effect = Effect::Undefined};
inline constexpr CallRule kPaddedCopyWideValue{.calls = "DataCopyPad",
                                               .text = "a 64-bit paddingValue",
                                               .allowed = {0, 0},
                                               .hint = "the chip repeats its low 32 bits"};
inline constexpr CallRule kPaddedCopyTypes{.calls = "DataCopyPad",
                                           .text = "the size of an element in bits",
                                           .allowed = {.high = 32},
                                           .effect = Effect::Harmless,
                                           .only_on = {Family::Ascend310B},
                                           .hint = "use ReinterpretCast<uint32_t>()"};
inline constexpr CallRule kPadValueAbsent{.calls = "SetPadValue",
                                          .text = "the call does nothing on this chip",
                                          .effect = Effect::Harmless,
                                          .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A},
                                          .hint = "set isPad and paddingValue in the parameters of DataCopyPad"};

// Between ND and NZ

inline constexpr CallRule kNdCount{.calls = "DataCopy", .text = "ndNum", .allowed = {0, 4095}};
inline constexpr CallRule kNdToNzRows{
    .calls = "DataCopy", .text = "nValue of Nd2NzParams", .allowed = {0, 16384}, .effect = Effect::Stops};
inline constexpr CallRule kNdToNzSourceRowStride{
    .calls = "DataCopy",
    .text = "srcDValue of several rows",
    .allowed = {1, 65535},
    .hint = "the field has 16 bits; copy a wider matrix one row at a time"};
inline constexpr CallRule kNdToNzStripStride{
    .calls = "DataCopy", .text = "dstNzC0Stride of several strips", .allowed = {1, 16384}};
inline constexpr CallRule kNdToNzRowStride{
    .calls = "DataCopy", .text = "dstNzNStride of several rows", .allowed = {1, 16384}};
inline constexpr CallRule kNdToNzIntoUb{.calls = "DataCopy",
                                        .text = "a copy with Nd2NzParams cannot go to UB",
                                        .effect = Effect::Skipped,
                                        .only_on = {Family::Ascend310B},
                                        .hint = "copy each strip with DataCopyParams"};
inline constexpr CallRule kNdToNzFromUb{.calls = "DataCopy",
                                        .text = "a copy with Nd2NzParams cannot go from UB to L1",
                                        .effect = Effect::Skipped,
                                        .only_on = {Family::Ascend310P},
                                        .hint = "rearrange the matrix in UB, and copy it with DataCopyParams"};
inline constexpr CallRule kNdToNzTypes{
    .calls = "DataCopy",
    .text = "a copy to L1 with Nd2NzParams supports only elements of at most 32 bits",
    .effect = Effect::Skipped,
    .only_on = {Family::AtlasA2, Family::Ascend310B},
    .hint = "use ReinterpretCast<uint32_t>(), and double the lengths"};
inline constexpr CallRule kNzToNdColumns{
    .calls = "DataCopy", .text = "dValue of Nz2NdParamsFull", .allowed = {.multiple_of = 16}};
inline constexpr CallRule kNzToNdRowStride{.calls = "DataCopy",
                                           .text = "dstDStride of several rows",
                                           .allowed = {1, 65535},
                                           .hint = "the field has 16 bits; copy a wider matrix one row at a time"};
inline constexpr CallRule kNzToNdTypes{.calls = "DataCopy",
                                       .text = "a copy with Nz2NdParamsFull supports only elements of 16 or 32 bits"};

// Slices

inline constexpr CallRule kSliceDimensions{
    .calls = "DataCopy", .text = "dimValue", .allowed = {1, 8}, .effect = Effect::Stops};
inline constexpr CallRule kSliceBurst{
    .calls = "DataCopy", .text = "the first dimension's burstLen", .allowed = {1, 65535}, .effect = Effect::Stops};
inline constexpr CallRule kSliceOuterBurst{.calls = "DataCopy",
                                           .text = "an outer dimension's burstLen",
                                           .allowed = {1, 1},
                                           .effect = Effect::Harmless,
                                           .hint = "the chip ignores it, and copies single rows"};
inline constexpr CallRule kSliceSameBurst{.calls = "DataCopy",
                                          .text = "both slices must have the same burstLen",
                                          .effect = Effect::Harmless,
                                          .hint = "the chip uses the source's burstLen"};
inline constexpr CallRule kSliceOrder{.calls = "DataCopy",
                                      .text = "a slice's startIndex must not be greater than its endIndex",
                                      .effect = Effect::Skipped};
inline constexpr CallRule kSliceEnd{
    .calls = "DataCopy", .text = "a slice's endIndex must be at most its shapeValue", .effect = Effect::Harmless};
inline constexpr CallRule kSliceWholePieces{.calls = "DataCopy",
                                            .text = "a slice must end where one of its pieces ends",
                                            .effect = Effect::Harmless,
                                            .hint = "the chip skips a piece that is incomplete"};
inline constexpr CallRule kSliceLocalStride{.calls = "DataCopy",
                                            .text = "the bytes between a slice's pieces in UB",
                                            .allowed = {.multiple_of = 32},
                                            .hint = "the chip rounds this gap down"};

// Atomic modes and caches

inline constexpr CallRule kAtomicTypeAbsent{.calls = "SetAtomicType",
                                            .text = "the call does nothing on this chip",
                                            .effect = Effect::Harmless,
                                            .only_on = {Family::Ascend910A},
                                            .hint = "use SetAtomicAdd<float>()"};
inline constexpr CallRule kStoreAtomicAbsent{.calls = "SetStoreAtomicConfig GetStoreAtomicConfig",
                                             .text = "the call does nothing on this chip",
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::Ascend310P, Family::Ascend910A}};
inline constexpr CallRule kCacheCleanAbsent{.calls = "DataCacheCleanAndInvalid",
                                            .text = "the call does not build for this chip",
                                            .only_on = {Family::Ascend910A}};
inline constexpr CallRule kCacheCleanWithTarget{.calls = "DataCacheCleanAndInvalid",
                                                .text = "the form with a DcciDst does not build for this chip",
                                                .only_on = {Family::Ascend310P},
                                                .hint = "omit the third template argument"};
inline constexpr CallRule kCacheCleanTarget{
    .calls = "DataCacheCleanAndInvalid",
    .text = "the DcciDst of a GlobalTensor must be CACHELINE_OUT or CACHELINE_ALL",
    .effect = Effect::Harmless};
inline constexpr CallRule kBypassAbsent{.calls = "ReadGmByPassDCache WriteGmByPassDCache",
                                        .text = "the call does not build for this chip",
                                        .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A},
                                        .hint = "copy the word through UB with DataCopy"};
inline constexpr CallRule kDataPreloadAbsent{.calls = "DataCachePreload",
                                             .text = "the call does nothing on this chip",
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::Ascend910A}};
inline constexpr CallRule kDataPreloadOffsetType{.calls = "DataCachePreload",
                                                 .text = "cacheOffset must be an int16_t or an int64_t",
                                                 .effect = Effect::Harmless,
                                                 .hint = "with any other type, nothing is loaded"};
inline constexpr CallRule kCodePreloadAbsent{.calls = "ICachePreLoad",
                                             .text = "the call does nothing on this chip",
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::Ascend310B, Family::Ascend910A}};
inline constexpr CallRule kCodePreloadOnVector{.calls = "ICachePreLoad",
                                               .text = "preFetchLen on a vector core",
                                               .allowed = {0, 7},
                                               .effect = Effect::Harmless,
                                               .only_on = {Family::AtlasA2},
                                               .hint = "its unit is 2 KiB, and the instruction cache has 16 KiB"};
inline constexpr CallRule kCodePreloadOnCube{.calls = "ICachePreLoad",
                                             .text = "preFetchLen on a cube core",
                                             .allowed = {0, 15},
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::AtlasA2},
                                             .hint = "its unit is 2 KiB, and the instruction cache has 32 KiB"};
inline constexpr CallRule kCodePreloadStatusAbsent{
    .calls = "GetICachePreloadStatus",
    .text = "the call always gives 0 on this chip",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A}};

}  // namespace ascsim::rules
