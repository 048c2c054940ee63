// The rules of vector calls and of the control register that the kernel headers check.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

// The mask register.
inline constexpr CallRule kMaskLength{
    .calls = "SetVectorMask AscendCUtils::SetMask", .text = "len", .allowed = {.low = 0}};
inline constexpr CallRule kLanesInCounterMode{
    .calls =
        "Abs Add AddDeqRelu AddRelu AddReluCast Adds And Axpy BlockReduceMax BlockReduceMin "
        "BlockReduceSum Cast CastDeq CastDequant Compare Copy CreateVecIndex Div Duplicate Exp FusedMulAdd "
        "FusedMulAddRelu Gather LeakyRelu Ln Max Maxs Min Mins Mul MulAddDst MulAddRelu MulCast Muls Not Or "
        "PairReduceSum Reciprocal ReduceDataBlock ReduceMax ReduceMin ReducePairElem ReduceRepeat ReduceSum Relu "
        "RepeatReduceSum Rsqrt Scatter Select ShiftLeft ShiftRight Sqrt Sub SubRelu SubReluCast WholeReduceMax "
        "WholeReduceMin WholeReduceSum",
    .text = "in counter mode, a mask argument must be an array",
    .only_on = {Family::AtlasA2, Family::Ascend310P},
    .hint =
        "a number n is turned into a mask of n bits, which counter mode reads as 2^n - 1 elements; call SetMaskNorm "
        "first, or pass {count, 0}"};
inline constexpr CallRule kCountInCounterMode{.calls = "CreateVecIndex Gather ReduceMax ReduceMin",
                                              .text = "the form that takes an element count requires normal mask mode",
                                              .only_on = {Family::AtlasA2},
                                              .hint = "call SetMaskNorm first"};
inline constexpr CallRule kSelectSetsMask{
    .calls = "Select",
    .text = "isSetMask has no effect, so the mask argument must be the real mask",
    .effect = Effect::Harmless,
    .only_on = kBefore950,
    .hint = "this call writes nothing; to use the mask register, call the form without a mask argument"};

// Counts.
inline constexpr CallRule kComparedBytes{.calls = "Compare Compares CompareScalar",
                                         .text = "the size of count elements must be a multiple of 256 bytes",
                                         .effect = Effect::Harmless,
                                         .only_on = {Family::Ascend910A, Family::AtlasA2, Family::Ascend310P},
                                         .hint =
                                             "round the count up to a multiple of 64 for 32-bit elements or 128 for "
                                             "16-bit elements, and make the tensors large enough"};
inline constexpr CallRule kIndexedRepeats{
    .calls = "Gather Scatter",
    .text = "count must be less than 256 repeats of 256 bytes",
    .only_on = {Family::AtlasA2, Family::Ascend310P},
    .hint = "the chip uses only the low 8 bits of the number of repeats; split the call into several calls"};
inline constexpr CallRule kHalfIndexReach{.calls = "ReduceMax ReduceMin",
                                          .text = "with calIndex, the number of half elements",
                                          .allowed = {.high = 65536},
                                          .hint = "the index has 16 bits; split the call"};

// Scaled conversions.
inline constexpr CallRule kHalfScaleSet{
    .calls = "AddDeqRelu Cast CastDeq CastDequant",
    .text = "to convert from int32_t to half, SetDeqScale(half) must be called first",
    .only_on = {Family::AtlasA2, Family::Ascend310P},
    .hint = "for a plain conversion, call SetDeqScale(half(1))"};
inline constexpr CallRule kByteScaleSet{.calls = "CastDeq CastDequant",
                                        .text =
                                            "to convert from int16_t, SetDeqScale must be called first: with a tensor "
                                            "if isVecDeq is true, and otherwise with scalars",
                                        .only_on = {Family::AtlasA2, Family::Ascend310P},
                                        .hint = "isVecDeq is true by default"};
inline constexpr CallRule kScaleSign{
    .calls = "CastDeq CastDequant",
    .text = "the signMode of SetDeqScale must be true for int8_t and false for uint8_t",
    .effect = Effect::Harmless,
    .hint = "signMode chooses the range to which results saturate"};

// Moving.
inline constexpr CallRule kInterleavedCount{.calls = "Interleave DeInterleave",
                                            .text = "count",
                                            .allowed = {.multiple_of = 2},
                                            .effect = Effect::Undefined,
                                            .only_on = {Family::Ascend950}};
inline constexpr CallRule kPatternWidth{.calls = "GatherMask",
                                        .text = "src1Pattern must have elements as wide as those of src0",
                                        .effect = Effect::Harmless,
                                        .only_on = {Family::AtlasA2},
                                        .hint =
                                            "the chip moves and counts elements of the pattern's width; use "
                                            "ReinterpretCast on the pattern"};
inline constexpr CallRule kTransposeType{
    .calls = "Transpose",
    .text =
        "transposeType must be TRANSPOSE_TYPE_NONE, TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC or TRANSPOSE_NHWC2NCHW",
    .effect = Effect::Skipped};
inline constexpr CallRule kInterpolationRepeats{.calls = "BilinearInterpolation",
                                                .text = "each of hRepeat and vRepeat",
                                                .allowed = {1, 255},
                                                .effect = Effect::Stops};
inline constexpr CallRule kInterpolationOffset{
    .calls = "BilinearInterpolation", .text = "vROffset", .allowed = {128, 65534}, .effect = Effect::Stops};

// Registers and scalars.
inline constexpr CallRule kExtremeWithIndex{.calls = "GetReduceRepeatMaxMinSpr GetReduceMaxMinCount",
                                            .text = "only the form with an index exists",
                                            .effect = Effect::Skipped,
                                            .only_on = {Family::AtlasA2},
                                            .hint = "this call does not change its argument"};
inline constexpr CallRule kExtremeWithoutIndex{.calls = "GetReduceRepeatMaxMinSpr GetReduceMaxMinCount",
                                               .text = "only the form without an index exists",
                                               .effect = Effect::Skipped,
                                               .only_on = {Family::Ascend310P},
                                               .hint = "this call does not change its arguments"};
inline constexpr CallRule kScalarCastTypes{.calls = "Cast ScalarCast",
                                           .text =
                                               "a scalar must be converted from float to half with CAST_ODD, or to "
                                               "int32_t with CAST_RINT, CAST_FLOOR, CAST_CEIL or CAST_ROUND",
                                           .effect = Effect::Stops};
inline constexpr CallRule kControlBit{.calls = "SetCtrlSpr GetCtrlSpr",
                                      .text = "each of startBit and endBit",
                                      .allowed = {48, 48},
                                      .effect = Effect::Stops,
                                      .only_on = kBefore950};
inline constexpr CallRule kControlBitsOn950{
    .calls = "SetCtrlSpr GetCtrlSpr ResetCtrlSpr",
    .text = "the bits must be from 6 to 10, or be one of 45, 48, 50, 53, 59 and 60",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950}};
inline constexpr CallRule kControlValueOn950{.calls = "SetCtrlSpr",
                                             .text = "value must fit in the selected bits",
                                             .only_on = {Family::Ascend950},
                                             .hint = "its higher bits change other settings in the register"};
inline constexpr CallRule kControlValue{.calls = "SetCtrlSpr",
                                        .text = "value",
                                        .allowed = {0, 1},
                                        .only_on = kBefore950,
                                        .hint = "its higher bits change other settings in the register"};

}  // namespace ascsim::rules
