// The rules of the cube's calls that the model checks. sim/include/ascsim/rules/cube_rules.h has the rest.
#pragma once

#include "models/isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kUnitFlagValues{
    .calls = "Mmad MmadWithSparse Fixpipe DataCopy", .text = "unitFlag must be 0, 2 or 3", .effect = Effect::Stops};
inline constexpr CallRule kUnitFlagAbsent{
    .calls = "Mmad",
    .text = "unitFlag",
    .allowed = {0, 0},
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310P, Family::Ascend910A},
    .hint = "this chip ignores unitFlag; synchronise the pipes with SetFlag and WaitFlag"};

// Loads of fractals

inline constexpr CallRule kLoad2dPlaces{
    .calls = "LoadData",
    .text = "with LoadData2DParams, data must move from L1 to L0A or L0B, or from GM to L1, L0A or L0B",
    .effect = Effect::Skipped};
inline constexpr CallRule kLoad2dTransposeFromGm{
    .calls = "LoadData", .text = "ifTranspose needs a source in L1", .hint = "load the data into L1 first"};
inline constexpr CallRule kLoad2dTransposeTypes{.calls = "LoadData",
                                                .text = "ifTranspose supports only 16-bit elements",
                                                .effect = Effect::Skipped,
                                                .hint = "use LoadDataWithTranspose"};
inline constexpr CallRule kLoadTransposedAbsent{.calls = "LoadDataWithTranspose",
                                                .text = "the call does nothing on this chip",
                                                .effect = Effect::Skipped,
                                                .only_on = {Family::Ascend310P, Family::Ascend910A},
                                                .hint = "use LoadData with ifTranspose"};
inline constexpr CallRule kLoadTransposedTypes{
    .calls = "LoadDataWithTranspose", .text = "the elements must have at most 32 bits", .effect = Effect::Stops};
inline constexpr CallRule kLoadTransposedPlaces{
    .calls = "LoadDataWithTranspose",
    .text = "src must be in L1, and dst in L0B or, unless it holds int4b_t, in L0A",
    .effect = Effect::Skipped};
inline constexpr CallRule kLoadTransposedOverlap{
    .calls = "LoadDataWithTranspose",
    .text = "the fractals that it writes must not overlap",
    .effect = Effect::Harmless,
    .hint = "each repeat writes several fractals, and dstGap is counted from the end of the first one"};
inline constexpr CallRule kLoadSparseAbsent{
    .calls = "LoadDataWithSparse",
    .text = "the call does nothing on this chip",
    .effect = Effect::Skipped,
    .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A, Family::Ascend950}};
inline constexpr CallRule kLoadSparseTypes{.calls = "LoadDataWithSparse",
                                           .text = "the weights must be int8_t, and the indices uint8_t",
                                           .effect = Effect::Stops};
inline constexpr CallRule kLoadSparsePlaces{
    .calls = "LoadDataWithSparse", .text = "src and idx must be in L1, and dst in L0B", .effect = Effect::Skipped};
inline constexpr CallRule kWidenBiasTypes{.calls = "DataCopy",
                                          .text =
                                              "with only DataCopyParams, a copy can convert only half to float, and on "
                                              "the Ascend 950 also bfloat16_t to float",
                                          .effect = Effect::Stops};
inline constexpr CallRule kWidenBiasPlaces{.calls = "DataCopy",
                                           .text = "a copy from half to float must go from L1 to the bias table",
                                           .effect = Effect::Skipped};
inline constexpr CallRule kCubeFillPlaces{.calls = "Fill InitConstValue",
                                          .text = "with InitConstValueParams, dst must be in L1, L0A or L0B",
                                          .effect = Effect::Skipped};

inline constexpr CallRule kLoadGridPlaces{.calls = "LoadData",
                                          .text = "fractals must move from GM to L1, or from L1 to L0A or L0B",
                                          .effect = Effect::Skipped,
                                          .only_on = {Family::Ascend950},
                                          .hint = "this chip has no path from GM to L0A or L0B"};
inline constexpr CallRule kLoadGridSteps{.calls = "LoadData",
                                         .text = "each of mStep and kStep",
                                         .allowed = {0, 255},
                                         .effect = Effect::Undefined,
                                         .only_on = {Family::Ascend950}};
inline constexpr CallRule kLoadGridSquares{.calls = "LoadData",
                                           .text =
                                               "to transpose, mStep must be a multiple of 4 for 4-bit elements and of "
                                               "2 for 8-bit ones, and kStep of 2 for 32-bit ones",
                                           .effect = Effect::Skipped,
                                           .only_on = {Family::Ascend950}};
inline constexpr CallRule kLoadGridOverlap{.calls = "LoadData LoadDataWithStride",
                                           .text = "dstStride must leave room for the fractals of a strip",
                                           .effect = Effect::Harmless,
                                           .only_on = {Family::Ascend950},
                                           .hint =
                                               "the strips overwrite each other; dstStride is the number of fractals "
                                               "from the start of one strip to the start of the next"};
inline constexpr CallRule kLoadTransposedLeft{.calls = "LoadDataWithTranspose",
                                              .text = "dst must be in L0B",
                                              .effect = Effect::Skipped,
                                              .only_on = {Family::Ascend950},
                                              .hint = "use LoadData2DParamsV2 with ifTranspose"};
inline constexpr CallRule kCubeFillOnlyL1{.calls = "Fill InitConstValue",
                                          .text = "with InitConstValueParams, dst must be in L1",
                                          .effect = Effect::Skipped,
                                          .only_on = {Family::Ascend950},
                                          .hint = "fill a part of L1, and then load from there"};

// The convolution load

inline constexpr CallRule kLoad3dAbsent{.calls = "LoadData",
                                        .text = "this chip has no LoadData3DParamsV2",
                                        .effect = Effect::Skipped,
                                        .only_on = {Family::Ascend910A}};
inline constexpr CallRule kLoad3dPlaces{.calls = "LoadData",
                                        .text = "with LoadData3DParamsV2, data must move from L1 to L0A or L0B",
                                        .effect = Effect::Skipped};
inline constexpr CallRule kLoad3dTransposeTypes{
    .calls = "LoadData",
    .text = "enTranspose, and every convolution load into L0B, require elements of 16 or 32 bits",
    .effect = Effect::Skipped,
    .hint = "use LoadDataWithTranspose"};
inline constexpr CallRule kLoad3dChannels{.calls = "LoadData",
                                          .text =
                                              "channelSize must fill whole blocks, except for a remainder of 4, 8, 16 "
                                              "or 32 channels that has at least 4 bytes",
                                          .effect = Effect::Skipped,
                                          .hint = "round channelSize up to whole blocks of 32 bytes"};
inline constexpr CallRule kLoad3dFirstColumn{
    .calls = "LoadData", .text = "kStartPt in bytes", .allowed = {.multiple_of = 32}, .effect = Effect::Skipped};
inline constexpr CallRule kLoad3dFirstRow{
    .calls = "LoadData", .text = "mStartPt", .allowed = {0, 32767}, .effect = Effect::Harmless};
inline constexpr CallRule kLoad3dMapSide{
    .calls = "LoadData", .text = "each of l1H and l1W", .allowed = {0, 32767}, .effect = Effect::Harmless};
inline constexpr CallRule kLoad3dStride{.calls = "LoadData",
                                        .text = "each of strideW and strideH, if the filter moves in that direction,",
                                        .allowed = {0, 63},
                                        .effect = Effect::Undefined};
inline constexpr CallRule kLoad3dFilterFits{
    .calls = "LoadData", .text = "the filter must fit into the padded feature map", .effect = Effect::Skipped};
/// It is checked at each convolution load.
inline constexpr CallRule kLoad3dBoundary{.calls = "SetLoadDataBoundary",
                                          .text = "a boundary other than 0",
                                          .allowed = {.low = 1024},
                                          .effect = Effect::Undefined};

// Mmad

inline constexpr CallRule kMmadRows{
    .calls = "Mmad MmadWithSparse", .text = "m", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kMmadColumns{
    .calls = "Mmad MmadWithSparse", .text = "n", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kMmadDepth{
    .calls = "Mmad MmadWithSparse", .text = "k", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kMmadPlaces{
    .calls = "Mmad MmadWithSparse",
    .text =
        "the result must be in L0C, the left matrix in L0A, the right matrix in L0B, and a bias in the bias "
        "table",
    .effect = Effect::Skipped};
inline constexpr CallRule kMmadBiasAbsent{.calls = "Mmad",
                                          .text = "this chip has no bias table",
                                          .effect = Effect::Skipped,
                                          .only_on = {Family::Ascend310P, Family::Ascend910A},
                                          .hint = "put the bias into CO1, and accumulate on it"};
inline constexpr CallRule kMmadSparseAbsent{
    .calls = "MmadWithSparse",
    .text = "the call does not build for this chip",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend310B, Family::Ascend310P, Family::Ascend910A, Family::Ascend950}};
inline constexpr CallRule kMmadScaledTypes{
    .calls = "MmadMx",
    .text = "both matrices must have the type fp8_e4m3fn_t, fp8_e5m2_t or a 4-bit floating-point type",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950}};
inline constexpr CallRule kMmadSparseTypes{
    .calls = "MmadWithSparse", .text = "the call supports only int8_t", .effect = Effect::Stops};

// Out of L0C

inline constexpr CallRule kFixpipeAbsent{
    .calls = "Fixpipe DataCopy",
    .text = "this chip has no Fixpipe to copy results out of L0C",
    .effect = Effect::Skipped,
    .only_on = {Family::Ascend310P, Family::Ascend910A},
    .hint = "copy from CO1 to CO2 with DataCopyEnhancedParams, and then from CO2 to GM"};
inline constexpr CallRule kFixpipePlaces{.calls = "Fixpipe DataCopy",
                                         .text =
                                             "Fixpipe must move a result from L0C to GM or L1 (on the Ascend 950, also "
                                             "to UB), and its scales must be in L1 or the Fixpipe buffer",
                                         .effect = Effect::Skipped};
inline constexpr CallRule kFixpipeColumns{
    .calls = "Fixpipe DataCopy", .text = "nSize", .allowed = {0, 4095}, .effect = Effect::Undefined};
inline constexpr CallRule kFixpipeRows{.calls = "Fixpipe DataCopy",
                                       .text = "mSize of a row-major result",
                                       .allowed = {0, 8192},
                                       .effect = Effect::Undefined};
inline constexpr CallRule kFixpipeNzColumns{
    .calls = "Fixpipe DataCopy",
    .text = "nSize of an NZ result must be a multiple of 16, or of 8 with a channel split",
    .effect = Effect::Harmless,
    .hint = "the chip always writes whole strips"};
inline constexpr CallRule kFixpipeNzAddress{.calls = "Fixpipe DataCopy",
                                            .text = "the GM address of an NZ result must be a multiple of 32",
                                            .effect = Effect::Harmless,
                                            .kind = FaultKind::Misaligned};
inline constexpr CallRule kFixpipeStride{.calls = "Fixpipe DataCopy",
                                         .text = "dstStride of a result with several rows or strips",
                                         .allowed = {.low = 1},
                                         .effect = Effect::Undefined};
inline constexpr CallRule kFixpipeOverlap{
    .calls = "Fixpipe DataCopy",
    .text = "the rows, strips and matrices of a result must not overlap",
    .hint = "the chip writes them in an undefined order; compare nSize with dstStride and dstNdStride"};
inline constexpr CallRule kFixpipeQuantMode{
    .calls = "Fixpipe DataCopy",
    .text = "quantPre must be a mode that this chip supports for the source and destination types",
    .effect = Effect::Skipped};
inline constexpr CallRule kFixpipeConvertsToL1{
    .calls = "Fixpipe DataCopy",
    .text = "a result that goes to L1 needs a quantPre other than NoQuant",
    .effect = Effect::Skipped,
    .only_on = {Family::AtlasA2},
    .hint = "convert the result to a 16-bit or 8-bit type, or pass it through GM"};
inline constexpr CallRule kFixpipeScale{.calls = "Fixpipe DataCopy",
                                        .text = "the scale of a result must not be infinite, NaN or subnormal",
                                        .hint = "the low 32 bits of deqScalar are the bits of a float"};
inline constexpr CallRule kFixpipeScaleTable{
    .calls = "Fixpipe DataCopy",
    .text = "a quantPre with a scale for each column needs a table of scales",
    .effect = Effect::Skipped,
    .hint = "pass Fixpipe a table in L1, or select a table in the Fixpipe buffer with SetFixPipeConfig"};
inline constexpr CallRule kFixpipeSplitTypes{
    .calls = "Fixpipe DataCopy", .text = "a channel split requires a float result", .effect = Effect::Skipped};
inline constexpr CallRule kFixpipeSplitUnitFlag{.calls = "Fixpipe DataCopy",
                                                .text = "unitFlag with a channel split",
                                                .allowed = {0, 0},
                                                .effect = Effect::Harmless,
                                                .only_on = {Family::AtlasA2, Family::Ascend950}};
inline constexpr CallRule kFixpipeHalves{.calls = "Fixpipe",
                                         .text =
                                             "dualDstCtl must be 0, except that a result in UB may use 1 if mSize is "
                                             "even, or 2 if nSize is a multiple of 32",
                                         .effect = Effect::Skipped,
                                         .only_on = {Family::Ascend950}};
inline constexpr CallRule kFixpipeHalvesPlain{
    .calls = "Fixpipe",
    .text = "a result that goes to both UBs must be NZ or row-major, with no quantPre",
    .effect = Effect::Undefined,
    .only_on = {Family::Ascend950},
    .hint = "write each half with a separate call, and select its UB with subBlockId"};
inline constexpr CallRule kFixpipeLinesInUb{.calls = "Fixpipe",
                                            .text = "the size in bytes of a row or column in UB",
                                            .allowed = {.multiple_of = 32},
                                            .effect = Effect::Harmless,
                                            .only_on = {Family::Ascend950}};
inline constexpr CallRule kFixpipeRowStride{.calls = "Fixpipe",
                                            .text = "srcNzC0Stride of a column-major result",
                                            .allowed = {.low = 1},
                                            .effect = Effect::Undefined,
                                            .only_on = {Family::Ascend950},
                                            .hint = "use 1 for adjacent rows"};
inline constexpr CallRule kFixpipeRowStrideUnitFlag{.calls = "Fixpipe",
                                                    .text = "unitFlag with a srcNzC0Stride other than 1",
                                                    .allowed = {0, 0},
                                                    .effect = Effect::Undefined,
                                                    .only_on = {Family::Ascend950}};
inline constexpr CallRule kResultCopyAbsent{.calls = "DataCopy",
                                            .text = "this chip has no path between L0C and UB",
                                            .effect = Effect::Skipped,
                                            .only_on = {Family::AtlasA2, Family::Ascend950},
                                            .hint = "write the result to GM with Fixpipe"};
inline constexpr CallRule kResultCopyPlaces{
    .calls = "DataCopy",
    .text = "with DataCopyEnhancedParams, data must move from L0C to UB or from UB to L0C",
    .effect = Effect::Skipped};
inline constexpr CallRule kResultCopyTypes{.calls = "DataCopy",
                                           .text = "deqScale must be valid for the source and destination types",
                                           .effect = Effect::Skipped};

}  // namespace ascsim::rules
