// Which operands of a library call may share memory, and how much scratch space it needs on the chip.
//
// The manual forbids almost every call to work in place. Most do so correctly, and shipped kernels rely on it, so these
// rows name only the forms that go wrong.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

/// The chips on which the library's calls work in the same steps.
inline constexpr Families kLibraryFamilies{Family::AtlasA2, Family::Ascend310P};
inline constexpr const char* kLibraryInPlaceHint =
    "the chip writes dst before it has finished reading: use another tensor";
inline constexpr const char* kLibraryScratchHint = "use the size that the call's Get...MaxMinTmpSize function returns";

#define ASCSIM_OVERLAP(severity) .effect = Effect::severity, .kind = FaultKind::OperandOverlap
#define ASCSIM_IN_PLACE(severity) ASCSIM_OVERLAP(severity), .only_on = kLibraryFamilies, .hint = kLibraryInPlaceHint
#define ASCSIM_WITH_SCRATCH                                                                                         \
    "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc Lgamma Digamma Exp Log2 Power Fmod Frac " \
    "Floor Ceil Round Trunc Sign Axpy Xor Sigmoid Gelu FasterGelu FasterGeluV2 GeGLU SwiGLU ReGlu"

// The destination and the sources.
inline constexpr CallRule kSwishInPlace{.calls = "Silu Swish",
                                        .text = "dst must not be the source",
                                        ASCSIM_OVERLAP(Undefined),
                                        .hint = kLibraryInPlaceHint};
inline constexpr CallRule kAnyTypeInPlace{
    .calls = "Asin Acos Xor", .text = "dst must not be a source", ASCSIM_IN_PLACE(Undefined)};
inline constexpr CallRule kFloatInPlace{.calls = "Frac Fmod Digamma GeGLU SwiGLU",
                                        .text = "for float, dst must not be a source",
                                        ASCSIM_IN_PLACE(Undefined)};
inline constexpr CallRule kFloatOnFirstSource{
    .calls = "ReGlu", .text = "for float, dst must not be the first source", ASCSIM_IN_PLACE(Undefined)};
inline constexpr CallRule kReusedInPlace{.calls = "Sin Cos Exp Lgamma",
                                         .text = "for float with isReuseSource, dst must not be the source",
                                         ASCSIM_IN_PLACE(Undefined)};
/// A warning, because a shipped operator does this.
inline constexpr CallRule kSignInPlace{.calls = "Sign",
                                       .text = "dst must not be the source",
                                       ASCSIM_OVERLAP(Harmless),
                                       .only_on = kLibraryFamilies,
                                       .hint = "the chip may give only zeros: use another tensor"};
inline constexpr CallRule kPowerOfNegativeInPlace{
    .calls = "Power", .text = "for float, dst must not be a source if a base is negative", ASCSIM_IN_PLACE(Undefined)};
inline constexpr CallRule kPowerOfIntegerInPlace{
    .calls = "Power",
    .text = "for int32_t, dst must not be the base, unless the exponent is a scalar power of two",
    ASCSIM_IN_PLACE(Undefined)};
inline constexpr CallRule kShiftedSource{.calls = ASCSIM_WITH_SCRATCH " Log Log10 ClampMax ClampMin Silu Swish",
                                         .text = "in the high-level call, dst must not partly overlap a source",
                                         ASCSIM_OVERLAP(Harmless)};
inline constexpr CallRule kRmsNormOnGamma{
    .calls = "RmsNorm", .text = "for several rows of float, dst must not be gamma", ASCSIM_IN_PLACE(Undefined)};

// The scratch space and the operands.
inline constexpr CallRule kScratchIsDestination{
    .calls = "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Acosh Atanh Erf Erfc Lgamma Digamma Exp Power Sign Sigmoid",
    .text = "for 32-bit elements, sharedTmpBuffer must not be dst",
    ASCSIM_OVERLAP(Undefined),
    .only_on = kLibraryFamilies};
inline constexpr CallRule kScratchInOperand{.calls = ASCSIM_WITH_SCRATCH,
                                            .text = "sharedTmpBuffer must not start inside an operand",
                                            ASCSIM_OVERLAP(Harmless),
                                            .only_on = kLibraryFamilies};
inline constexpr CallRule kScratchIsOperand{
    .calls =
        "SoftMax SimpleSoftMax LogSoftMax SoftmaxFlash SoftmaxFlashV2 SoftmaxFlashV3 SoftmaxGrad SoftmaxGradFront "
        "WelfordUpdate WelfordFinalize ReduceXorSum TransData",
    .text = "sharedTmpBuffer must not be an operand",
    ASCSIM_OVERLAP(Harmless)};

// With less than this, the chip cuts the work into pieces of no elements. Each figure is the least over all types.
#define ASCSIM_AT_LEAST(bytes) \
    .allowed = {.low = (bytes)}, .effect = Effect::Undefined, .only_on = kLibraryFamilies, .hint = kLibraryScratchHint
#define ASCSIM_SCRATCH(bytes) .text = "the size of sharedTmpBuffer in bytes", ASCSIM_AT_LEAST(bytes)

inline constexpr CallRule kScratchOf32{.calls = "Sigmoid", ASCSIM_SCRATCH(32)};
inline constexpr CallRule kScratchOf64{.calls = "Exp Xor FasterGelu", ASCSIM_SCRATCH(64)};
inline constexpr CallRule kScratchOf128{.calls = "Sinh Tanh Acosh Atanh Gelu", ASCSIM_SCRATCH(128)};
inline constexpr CallRule kScratchOf192{.calls = "Sign FasterGeluV2", ASCSIM_SCRATCH(192)};
inline constexpr CallRule kScratchOf256{.calls = "Sin Cos Cosh", ASCSIM_SCRATCH(256)};
inline constexpr CallRule kScratchOf384{.calls = "Asin Acos Asinh Erf", ASCSIM_SCRATCH(384)};
inline constexpr CallRule kScratchOf512{.calls = "Tan", ASCSIM_SCRATCH(512)};
inline constexpr CallRule kScratchOf640{.calls = "Atan Erfc", ASCSIM_SCRATCH(640)};
inline constexpr CallRule kScratchOf768{.calls = "Digamma Power", ASCSIM_SCRATCH(768)};
inline constexpr CallRule kScratchOf896{.calls = "Lgamma", ASCSIM_SCRATCH(896)};
inline constexpr CallRule kScratchForHalves{.calls = "Floor Ceil Round Trunc Frac Fmod Log2 Axpy GeGLU SwiGLU ReGlu",
                                            .text = "for a 16-bit source, the size of sharedTmpBuffer in bytes",
                                            ASCSIM_AT_LEAST(128)};

// These sizes depend on the shape: see library/chip_scratch.h.
inline constexpr CallRule kScratchForOnePiece{
    .calls = "CumSum Broadcast BroadCast",
    .text = "along the last axis, sharedTmpBuffer must have room for one group of rows",
    .effect = Effect::Undefined,
    .only_on = {Family::AtlasA2},
    .hint = kLibraryScratchHint};
inline constexpr CallRule kScratchForPartialResults{
    .calls = "CumSum ReduceSum ReduceMean ReduceProd ReduceMax ReduceMin ReduceAny ReduceAll",
    .text = "in the high-level call, sharedTmpBuffer must have room for the partial results",
    .effect = Effect::Undefined,
    .kind = FaultKind::LocalOutOfBounds,
    .only_on = {Family::AtlasA2},
    .hint = kLibraryScratchHint};

inline constexpr CallRule kScratchForRow{
    .calls =
        "SoftMax SimpleSoftMax LogSoftMax SoftmaxFlash SoftmaxFlashV2 SoftmaxGrad SoftmaxGradFront LayerNorm RmsNorm "
        "DeepNorm Normalize AscendDequant TopK",
    .text = "sharedTmpBuffer must have room for the intermediate values of one row",
    .effect = Effect::Undefined,
    .kind = FaultKind::LocalOutOfBounds,
    .only_on = {Family::AtlasA2},
    .hint = kLibraryScratchHint};
inline constexpr CallRule kScratchOfQuant{.calls = "AscendQuant", ASCSIM_SCRATCH(64)};

inline constexpr CallRule kFillAfterFill{
    .calls = "Fill InitGlobalMemory",
    .text = "between two fills of GM with different values, the vector pipe must wait for MTE3",
    .effect = Effect::Undefined,
    .hint =
        "both calls prepare their value at the same address in UB: put SetFlag and WaitFlag of HardEvent::MTE3_V "
        "between them"};

#undef ASCSIM_OVERLAP
#undef ASCSIM_IN_PLACE
#undef ASCSIM_WITH_SCRATCH
#undef ASCSIM_AT_LEAST
#undef ASCSIM_SCRATCH

}  // namespace ascsim::rules
