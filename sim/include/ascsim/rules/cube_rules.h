// The rules of the cube's calls that kernel headers check. models/ops/cube/cube_rules.h has the rest.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kCubeModeAbsent{
    .calls = "SetHF32Mode SetHF32TransMode SetMMLayoutTransform SetMMRowMajor SetMMColumnMajor",
    .text = "the call does nothing on this chip",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310P, Family::Ascend910A}};

// Loads

inline constexpr CallRule kLoadGapAbsent{.calls = "LoadData",
                                         .text = "dstGap of several repeats",
                                         .allowed = {0, 0},
                                         .only_on = {Family::Ascend910A},
                                         .hint = "the chip ignores it; load each fractal with a separate call"};
inline constexpr CallRule kLoadOldStart{.calls = "LoadData",
                                        .text =
                                            "on this chip, the startIndex of LoadData2DParams is multiplied by "
                                            "srcStride, and a load that transposes into L0B ignores it",
                                        .effect = Effect::Harmless,
                                        .only_on = {Family::Ascend950},
                                        .hint = "offset the source tensor instead, or use LoadData2DParamsV2"};
inline constexpr CallRule kLoadOldStride{
    .calls = "LoadData",
    .text =
        "on this chip, LoadData2DParams have no addrMode, and each repeat of a load from GM moves srcStride fractals",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "use LoadData2DParamsV2"};
inline constexpr CallRule kSmallStripColumns{.calls = "DataCopy",
                                             .text = "dValue with enableSmallC0",
                                             .allowed = {0, 4},
                                             .effect = Effect::Skipped,
                                             .only_on = {Family::Ascend950}};
inline constexpr CallRule kScaledDepth{.calls = "MmadMx",
                                       .text = "k",
                                       .allowed = {.multiple_of = 64},
                                       .only_on = {Family::Ascend950},
                                       .hint = "round it up, and pad both matrices with zeros"};
inline constexpr CallRule kFixpipeToUb{.calls = "Fixpipe",
                                       .text = "a result in UB needs a FixpipeConfig with isToUB",
                                       .effect = Effect::Harmless,
                                       .only_on = {Family::Ascend950},
                                       .hint = "pass a constant such as FixpipeConfig{CO2Layout::ROW_MAJOR, true}"};
inline constexpr CallRule kLoadTypes{.calls = "LoadData",
                                     .text = "the size of an element in bits",
                                     .allowed = {.high = 16},
                                     .effect = Effect::Undefined,
                                     .only_on = {Family::Ascend310P, Family::Ascend910A},
                                     .hint = "this chip's cube unit supports only half and 8-bit integers"};
inline constexpr CallRule kLoadRepeatAbsent{.calls = "SetLoadDataRepeat",
                                            .text = "the call does nothing on this chip",
                                            .effect = Effect::Skipped,
                                            .only_on = {Family::Ascend310P, Family::Ascend910A},
                                            .hint = "call LoadData once for each repeat"};
inline constexpr CallRule kLoadRepeatMode{.calls = "SetLoadDataRepeat", .text = "repeatMode", .allowed = {0, 1}};
inline constexpr CallRule kLoadBoundaryAbsent{.calls = "SetLoadDataBoundary",
                                              .text = "the call does nothing on this chip",
                                              .effect = Effect::Skipped,
                                              .only_on = {Family::Ascend310B, Family::Ascend910A, Family::Ascend950}};
inline constexpr CallRule kCubeFillRepeats{
    .calls = "Fill InitConstValue", .text = "repeatTimes", .allowed = {0, 32767}};
inline constexpr CallRule kCubeFillBlocks{.calls = "Fill InitConstValue",
                                          .text = "blockNum",
                                          .allowed = {0, 32767},
                                          .only_on = {Family::AtlasA2, Family::Ascend310B, Family::Ascend950}};
inline constexpr CallRule kCubeFillGap{.calls = "Fill InitConstValue",
                                       .text = "dstGap of several repeats",
                                       .allowed = {0, 32767},
                                       .only_on = {Family::AtlasA2, Family::Ascend310B, Family::Ascend950}};
inline constexpr CallRule kCubeFillTypes{.calls = "Fill InitConstValue",
                                         .text = "with InitConstValueParams the elements must have 16 or 32 bits",
                                         .effect = Effect::Skipped,
                                         .only_on = {Family::AtlasA2, Family::Ascend310B, Family::Ascend950},
                                         .hint = "use ReinterpretCast<uint16_t>()"};
inline constexpr CallRule kCubeFillShortTypes{.calls = "Fill InitConstValue",
                                              .text = "with InitConstValueParams the elements must have 16 bits",
                                              .effect = Effect::Skipped,
                                              .only_on = {Family::Ascend310P, Family::Ascend910A},
                                              .hint = "use ReinterpretCast<half>()"};

// Out of L0C

inline constexpr CallRule kResultTensorUnset{
    .calls = "Mmad Fixpipe",
    .text = "the tensor in L0C has no address, so it is assumed to start at 0",
    .effect = Effect::Harmless,
    .hint = "get the tensor from a queue or a TBuf at CO1, or give it an address"};
inline constexpr CallRule kFixpipeRegisterAbsent{.calls = "SetFixPipeConfig SetFixpipeNz2ndFlag SetFixpipePreQuantFlag",
                                                 .text = "the call does nothing on this chip",
                                                 .effect = Effect::Harmless,
                                                 .only_on = {Family::Ascend310P, Family::Ascend910A}};
inline constexpr CallRule kFixpipeConfigPlace{.calls = "SetFixPipeConfig",
                                              .text = "the table of scales must be in the Fixpipe buffer (C2PIPE2GM)",
                                              .effect = Effect::Harmless,
                                              .hint = "copy it there from L1 with DataCopy"};
inline constexpr CallRule kImageSides{
    .calls = "asc_set_l13d_fmatrix asc_set_l13d_fmatrix_b Te::Copy",
    .text = "the image should be square, because the vendor's header puts its height where SetFmatrix puts its width",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "ascsim follows the manual, but the chip may swap the two sides; SetFmatrix is safe"};
inline constexpr CallRule kFixpipeReluModes{
    .calls = "Fixpipe",
    .text = "preReluMode and preClipReluMode are for another chip, and are ignored",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "set reluEn for a plain ReLU, and compute a leaky or clipped one on a vector core"};
inline constexpr CallRule kFixpipeColumnMajor{
    .calls = "Fixpipe",
    .text = "with FixpipeParamsV220 the format must be CFG_ROW_MAJOR or CFG_NZ",
    .effect = Effect::Stops};
inline constexpr CallRule kFixpipeFormatInL1{
    .calls = "Fixpipe DataCopy",
    .text = "a result in L1 is always NZ, with no channel split",
    .effect = Effect::Harmless,
    .only_on = {Family::AtlasA2},
    .hint = "use CFG_NZ, or clear nz2ndEn; dstStride is the number of blocks from one strip to the next"};
inline constexpr CallRule kFixpipeMatricesUnset{
    .calls = "DataCopy",
    .text = "nz2ndEn requires the number of matrices to be set with SetFixpipeNz2ndFlag",
    .effect = Effect::Skipped,
    .hint = "call SetFixpipeNz2ndFlag(1, 0, 0) first"};
inline constexpr CallRule kResultCopyBlockMode{
    .calls = "DataCopy",
    .text = "blockMode for L0C must be BLOCK_MODE_MATRIX or BLOCK_MODE_VECTOR",
    .effect = Effect::Stops};

}  // namespace ascsim::rules
