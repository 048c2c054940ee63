// The manual's rules for the shapes and options of library calls, and for the chips that have them.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

// Chips. These are warnings, because releases of the vendor's toolkit differ in what they build.
#define ASCSIM_ONLY_FOR_A2 \
    "Exp SoftmaxFlashV3 GroupNorm ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAny ReduceAll TransData "
#define ASCSIM_ONLY_FOR_A2_AND_310P                                                                                  \
    "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc Lgamma Digamma Log Log2 Log10 Power Fmod " \
    "Frac Ceil Round Trunc Sign ClampMax ClampMin Axpy CumSum Silu Swish Gelu FasterGelu FasterGeluV2 GeGLU SwiGLU " \
    "ReGlu LogSoftMax SoftmaxFlash AdjustSoftMaxRes LayerNorm RmsNorm DeepNorm BatchNorm Normalize LayerNormGrad "   \
    "LayerNormGradBeta WelfordUpdate WelfordFinalize Sum Mean ReduceXorSum AscendDequant AscendAntiQuant Sort TopK " \
    "Extract Select SelectWithBytesMask DropOut Broadcast BroadCast Pad UnPad Transpose ConfusionTranspose Arange "  \
    "ArithProgression Fill InitGlobalMemory "

inline constexpr CallRule kLibraryCallOn310P{.calls = ASCSIM_ONLY_FOR_A2,
                                             .text = "the manual does not list this high-level call for the 310P",
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::Ascend310P},
                                             .hint = "it may not build for the chip: use basic calls"};
inline constexpr CallRule kLibraryCallOn310B{
    .calls = ASCSIM_ONLY_FOR_A2 ASCSIM_ONLY_FOR_A2_AND_310P "Sigmoid AscendQuant",
    .text = "the manual does not list this high-level call for the 310B",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310B},
    .hint = kLibraryCallOn310P.hint};
inline constexpr CallRule kLibraryCallOn910A{
    .calls = ASCSIM_ONLY_FOR_A2 ASCSIM_ONLY_FOR_A2_AND_310P
    "Floor Xor SoftMax SimpleSoftMax SoftmaxFlashV2 SoftmaxGrad SoftmaxGradFront",
    .text = "the manual does not list this high-level call for the 910A",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend910A},
    .hint = kLibraryCallOn310P.hint};

#undef ASCSIM_ONLY_FOR_A2
#undef ASCSIM_ONLY_FOR_A2_AND_310P

// The values of a source. Most are warnings, because the chip computes something and padding may hold anything.
#define ASCSIM_RANGE(low, high) .text = "each element of the source", .allowed = {low, high}
inline constexpr CallRule kAngleRange{
    .calls = "Sin Cos Tan Asinh",
    ASCSIM_RANGE(-65504, 65504),
    .effect = Effect::Harmless,
    .hint = "outside this range, the chip's result may be less accurate than ascsim's"};
inline constexpr CallRule kUnitRange{.calls = "Asin Acos Atanh",
                                     ASCSIM_RANGE(-1, 1),
                                     .effect = Effect::Harmless,
                                     .hint = "outside this range, the chip's result is undefined, and may not be NaN"};
inline constexpr CallRule kAcoshRange{
    .calls = "Acosh", ASCSIM_RANGE(1, 65504), .effect = Effect::Harmless, .hint = kUnitRange.hint};
inline constexpr CallRule kRoundingRange{.calls = "Floor Ceil Trunc Frac Fmod",
                                         ASCSIM_RANGE(-2147483647, 2147483647),
                                         .effect = Effect::Undefined,
                                         .only_on = {Family::Ascend310P},
                                         .hint = "this chip rounds by converting to int32_t"};
#undef ASCSIM_RANGE

// Rows of a matrix.
inline constexpr CallRule kLibraryRowBytes{
    .calls =
        "SoftMax SimpleSoftMax LogSoftMax SoftmaxFlash SoftmaxFlashV2 SoftmaxGrad SoftmaxGradFront AdjustSoftMaxRes "
        "LayerNorm RmsNorm DeepNorm BatchNorm Normalize LayerNormGrad LayerNormGradBeta CumSum Sum Mean AscendDequant "
        "AscendAntiQuant UnPad",
    .text = "the size of a row must be a multiple of 32 bytes",
    .effect = Effect::Skipped};
inline constexpr CallRule kLibraryRowLength{
    .calls = kLibraryRowBytes.calls,
    .text = "the length of a row without its padding must be from 1 to its padded length",
    .effect = Effect::Skipped};
inline constexpr CallRule kBasicBlockColumns{
    .calls = "SoftMax SimpleSoftMax SoftmaxFlashV2 SoftmaxGradFront RmsNorm DeepNorm",
    .text = "with isBasicBlock, the length of a row",
    .allowed = {.multiple_of = 64},
    .effect = Effect::Undefined,
    .only_on = {Family::AtlasA2, Family::Ascend310P},
    .hint = "set isBasicBlock to false"};
inline constexpr CallRule kBasicBlockShape{
    .calls = "SoftMax SimpleSoftMax SoftmaxFlash SoftmaxFlashV2 SoftmaxGradFront RmsNorm DeepNorm BatchNorm",
    .text = "with isBasicBlock, there must be a multiple of 8 rows, whose length is a multiple of 64 below 2048",
    .effect = Effect::Harmless,
    .only_on = kBasicBlockColumns.only_on,
    .hint = kBasicBlockColumns.hint};

// SoftMax.
inline constexpr CallRule kSoftmaxHasShape{.calls =
                                               "SoftMax SimpleSoftMax LogSoftMax SoftmaxFlash SoftmaxFlashV2 "
                                               "SoftmaxGrad SoftmaxGradFront AdjustSoftMaxRes",
                                           .text = "the call needs the shape of its source",
                                           .effect = Effect::Skipped,
                                           .hint = "pass a SoftMaxShapeInfo"};
inline constexpr CallRule kSoftmaxOwnMaxMode{
    .calls = "SoftmaxFlashV2",
    .text = "with outReduceMax, the mode must be SOFTMAX_OUTPUT_WITHOUT_BRC, or nothing is computed",
    .effect = Effect::Skipped};
inline constexpr CallRule kSoftmaxV3Columns{
    .calls = "SoftmaxFlashV3", .text = "srcK", .allowed = {.low = 512, .multiple_of = 64}, .effect = Effect::Skipped};
inline constexpr CallRule kSoftmaxV3Padding{
    .calls = "SoftmaxFlashV3", .text = "oriSrcK must equal srcK", .effect = Effect::Skipped};
inline constexpr CallRule kSoftmaxV3Rows{
    .calls = "SoftmaxFlashV3", .text = "srcM", .allowed = {.multiple_of = 8}, .effect = Effect::Harmless};
inline constexpr CallRule kSoftmaxV3Parts{
    .calls = "SoftmaxFlashV3", .text = "splitMeanCnt", .allowed = {8, 8}, .effect = Effect::Skipped};
inline constexpr CallRule kSoftmaxV3Loops{
    .calls = "SoftmaxFlashV3", .text = "with isUpdate, loopCnt", .allowed = {.low = 1}, .effect = Effect::Skipped};

// Welford's method.
inline constexpr CallRule kWelfordRows{
    .calls = "WelfordUpdate", .text = "rnLength", .allowed = {1, 1}, .effect = Effect::Skipped};
inline constexpr CallRule kWelfordComputed{
    .calls = "WelfordUpdate", .text = "abComputeLength must be from 1 to abLength", .effect = Effect::Skipped};
inline constexpr CallRule kWelfordBytes{.calls = "WelfordUpdate WelfordFinalize",
                                        .text = "the size of abLength elements in bytes",
                                        .allowed = {.multiple_of = 32},
                                        .effect = Effect::Harmless};
inline constexpr CallRule kWelfordParts{.calls = "WelfordFinalize",
                                        .text = "headCountLength and tailCountLength must add up to abLength",
                                        .effect = Effect::Harmless};
inline constexpr CallRule kWelfordTail{
    .calls = "WelfordFinalize", .text = "tailCountLength must be 0 if tailCount is 0", .effect = Effect::Harmless};

// Reductions with a pattern.
inline constexpr CallRule kPatternShape{
    .calls = "ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAny ReduceAll",
    .text = "with a Pattern, srcShape must not be empty",
    .effect = Effect::Skipped};
inline constexpr CallRule kPatternPadding{
    .calls = kPatternShape.calls,
    .text = "with a Pattern, rows must be padded to a multiple of 32 bytes, and srcInnerPad must be set",
    .only_on = kBefore950};

// Quantisation.
inline constexpr CallRule kQuantScales{
    .calls = "AscendQuant", .text = "scaleCount", .allowed = {.low = 32, .multiple_of = 32}, .effect = Effect::Skipped};
inline constexpr CallRule kQuantWholeRows{
    .calls = "AscendQuant", .text = "calCount must be a multiple of scaleCount", .effect = Effect::Harmless};
inline constexpr CallRule kQuantOffsets{
    .calls = "AscendQuant", .text = "offsetCount must equal scaleCount", .effect = Effect::Harmless};
inline constexpr CallRule kAntiQuantGroups{
    .calls = "AscendAntiQuant",
    .text = "the size of the source must be a multiple of k, and k a multiple of the number of groups",
    .effect = Effect::Skipped};

// Sorting.
inline constexpr CallRule kTopKInner{
    .calls = "TopK", .text = "inner", .allowed = {32, 4096, 32}, .effect = Effect::Skipped};
inline constexpr CallRule kTopKSmallInner{
    .calls = "TopK", .text = "in the small mode, inner", .allowed = {32, 32}, .effect = Effect::Skipped};
inline constexpr CallRule kTopKCounts{
    .calls = "TopK", .text = "k must be from 1 to n, and n at most inner", .effect = Effect::Skipped};
inline constexpr CallRule kTopKSmallFinish{.calls = "TopK", .text = "the small mode has no isHasfinish"};
inline constexpr CallRule kConcatRepeats{
    .calls = "Concat", .text = "repeatTime", .allowed = {.low = 0}, .effect = Effect::Harmless};
inline constexpr CallRule kMergeListRepeats{
    .calls = "MrgSort", .text = "with elementCountList, repeatTime", .allowed = {0, 255}};

// Masks.
inline constexpr CallRule kMaskCoversRow{.calls = "Select SelectWithBytesMask DropOut",
                                         .text = "for a byte mask, maskLastAxis must be at least srcLastAxis",
                                         .effect = Effect::Skipped};
inline constexpr CallRule kMaskRowBytes{.calls = kMaskCoversRow.calls,
                                        .text = "the size in bytes of a padded row of the mask",
                                        .allowed = {.multiple_of = 32},
                                        .effect = Effect::Skipped,
                                        .only_on = {Family::AtlasA2}};
inline constexpr CallRule kMaskUsedBits{.calls = kMaskCoversRow.calls,
                                        .text = "the number of valid bits in a padded row of the mask",
                                        .allowed = {.multiple_of = 16},
                                        .effect = Effect::Skipped,
                                        .only_on = {Family::AtlasA2}};
inline constexpr CallRule kSelectSourceSize{
    .calls = "Select SelectWithBytesMask",
    .text = "with a shape, the source's GetSize() must be at least firstAxis * srcLastAxis",
    .only_on = {Family::AtlasA2},
    .hint = "the chip takes the number of elements from the tensor: call SetSize"};
inline constexpr CallRule kDropOutMode{
    .calls = "DropOut", .text = "dropOutMode", .allowed = {0, 4}, .effect = Effect::Skipped};
inline constexpr CallRule kDropOutShare{
    .calls = "DropOut", .text = "keepProb must be above 0, and at most 1", .effect = Effect::Harmless};

// Layouts.
inline constexpr CallRule kBroadcastRank{.calls = "Broadcast BroadCast GetBroadcastTilingInfo",
                                         .text = "the rank",
                                         .allowed = {1, 9},
                                         .effect = Effect::Skipped,
                                         .only_on = {Family::Ascend950}};
inline constexpr CallRule kBroadcastExtents{
    .calls = "Broadcast BroadCast",
    .text = "each dimension of srcShape must be 1, or equal to that of dstShape",
    .effect = Effect::Skipped,
    .only_on = {Family::Ascend950}};
inline constexpr CallRule kPhiloxShape{.calls = "PhiloxRandom",
                                       .text = "column and stride must be multiples of 4, with stride at least column",
                                       .only_on = {Family::Ascend950}};
inline constexpr CallRule kQuantisedGroup{
    .calls = "Quantize Dequantize AntiQuantize AscendQuant AscendDequant AscendAntiQuant",
    .text = "groupSize",
    .allowed = {32, INT32_MAX, 32},
    .effect = Effect::Skipped,
    .only_on = {Family::Ascend950}};
inline constexpr CallRule kQuantisedRows{.calls = "AscendQuant AscendDequant AscendAntiQuant",
                                         .text = "with a policy, calCount must be a multiple of n",
                                         .effect = Effect::Harmless,
                                         .only_on = {Family::Ascend950}};
inline constexpr CallRule kBroadcastInnerPad{.calls = "GetBroadcastTilingInfo",
                                             .text = "srcInnerPad must be false",
                                             .effect = Effect::Harmless,
                                             .only_on = {Family::Ascend950},
                                             .hint = "the chip ignores it, and takes the rows to have no padding"};
inline constexpr CallRule kBroadcastAxes{.calls = "Broadcast BroadCast",
                                         .text = "dim must be 1 or 2, and axis 0 or 1",
                                         .effect = Effect::Skipped,
                                         .only_on = kBefore950};
inline constexpr CallRule kBroadcastShapes{
    .calls = kBroadcastAxes.calls,
    .text = "srcShape must be 1 along the broadcast axis, and equal to dstShape along the other",
    .effect = Effect::Skipped,
    .only_on = kBefore950};
inline constexpr CallRule kBroadcastRowBytes{.calls = kBroadcastAxes.calls,
                                             .text = "along axis 0, the size of a row must be a multiple of 32 bytes",
                                             .effect = Effect::Skipped,
                                             .only_on = kBefore950};
inline constexpr CallRule kBroadcastColumnBytes{.calls = kBroadcastAxes.calls,
                                                .text = "along axis 1, the size of the source in bytes",
                                                .allowed = {.multiple_of = 32},
                                                .effect = Effect::Harmless,
                                                .only_on = {Family::Ascend310P}};
inline constexpr CallRule kPadWidth{
    .calls = "Pad", .text = "a padded row must fit the width rounded up to 32 bytes", .effect = Effect::Skipped};
inline constexpr CallRule kPadSide{
    .calls = "Pad", .text = "rows that fill whole blocks can be padded only on the right", .effect = Effect::Skipped};
inline constexpr CallRule kPadSourceBytes{.calls = "Pad",
                                          .text = "the size of the source in bytes",
                                          .allowed = {.multiple_of = 32},
                                          .effect = Effect::Harmless};
inline constexpr CallRule kUnPadBytes{
    .calls = "UnPad", .text = "the size of rightPad elements in bytes", .allowed = {1, 31}, .effect = Effect::Harmless};
inline constexpr CallRule kTransposeScene{
    .calls = "Transpose ConfusionTranspose",
    .text = "with a tiling, the TransposeType must be that of one of the manual's scenarios 1 to 7",
    .effect = Effect::Skipped};
inline constexpr CallRule kTransposeSides{
    .calls = kTransposeScene.calls,
    .text = "for TRANSPOSE_ND2ND_ONLY, the height and the width must be multiples of 16",
    .effect = Effect::Skipped};
inline constexpr CallRule kTransDataFormats{.calls = "TransData",
                                            .text = "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D",
                                            .effect = Effect::Skipped};

}  // namespace ascsim::rules
