// The rules of the Matmul object.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

inline constexpr const char* kMatmulFactors = "Matmul::SetTensorA Matmul::SetTensorB";
inline constexpr const char* kMatmulProducts =
    "Matmul::Iterate Matmul::IterateAll Matmul::IterateBatch Matmul::IterateNBatch";
inline constexpr const char* kMatmulBatches = "Matmul::IterateBatch Matmul::IterateNBatch";
inline constexpr const char* kMatmulResults = "Matmul::GetTensorC Matmul::IterateAll Matmul::IterateBatch";

// REGIST_MATMUL_OBJ, which initialises its objects.

inline constexpr CallRule kMatmulObjects{.calls = "Matmul::Init",
                                         .text = "the number of objects in REGIST_MATMUL_OBJ",
                                         .allowed = {1, 4},
                                         .effect = Effect::Harmless};
inline constexpr CallRule kMatmulObjectsAgree{.calls = "Matmul::Init",
                                              .text =
                                                  "the objects in REGIST_MATMUL_OBJ must agree on isA2B2Shared and "
                                                  "enableMixDualMaster, and on whether both A and B have IBSHARE"};
inline constexpr CallRule kMatmulFlagIds{
    .calls = "CrossCoreSetFlag NotifyEvent",
    .text = "the flag ids 0 to 2N - 1 must be left to the N Matmul objects that a cube core serves",
    .hint = "use an id from 8 to 10, which neither Matmul nor SyncAll takes"};
inline constexpr CallRule kMatmulSystemWorkspace{
    .calls = "Matmul::Init",
    .text = "if vector cores call the object, the system workspace must have GetLibApiWorkSpaceSize() bytes",
    .kind = FaultKind::GmOutOfBounds,
    .hint = "the vendor's object keeps its messages and its copies of UB there"};

// What the types must declare.

inline constexpr CallRule kMatmulTransposeDeclared{
    .calls = kMatmulFactors,
    .text = "a transposed float or integer matrix must have ISTRANS in its MatmulType",
    .hint = "write MatmulType<position, format, type, true>, and pass true to SetAType or SetBType too"};
inline constexpr CallRule kMatmulHalfTransposeDeclared{
    .calls = kMatmulFactors,
    .text = "a transposed half or bfloat16 matrix should have ISTRANS in its MatmulType",
    .effect = Effect::Harmless,
    .hint = "write MatmulType<position, format, type, true>"};
inline constexpr CallRule kMatmulTransposeUsed{.calls = kMatmulFactors,
                                               .text = "a float or integer matrix with ISTRANS should be transposed",
                                               .effect = Effect::Harmless,
                                               .hint = "its room in L1 is worked out for the declared form"};
inline constexpr CallRule kMatmulInt4NotTransposed{
    .calls = "Matmul::SetTensorA", .text = "an int4b_t A must not be transposed", .only_on = {Family::AtlasA2}};
inline constexpr CallRule kMatmulInt8NotTransposed{
    .calls = "Matmul::SetTensorA", .text = "an int8_t A must not be transposed", .only_on = {Family::Ascend310P}};
inline constexpr CallRule kMatmulScalesFirst{.calls = "Matmul::Iterate Matmul::IterateAll",
                                             .text = "an MX product needs SetTensorScaleA and SetTensorScaleB first",
                                             .effect = Effect::Stops,
                                             .only_on = {Family::Ascend950}};
inline constexpr CallRule kMatmulInputInUb{
    .calls = "Matmul::SetTensorA Matmul::SetTensorB Matmul::SetBias Matmul::SetQuantVector",
    .text = "a cube core cannot read an input from UB",
    .effect = Effect::Stops,
    .hint = "leave ASCENDC_CUBE_ONLY undefined, or pass the matrix through GM"};
inline constexpr CallRule kMatmulResultInUb{.calls = kMatmulResults,
                                            .text = "a cube core cannot write a result to UB",
                                            .effect = Effect::Stops,
                                            .hint = "leave ASCENDC_CUBE_ONLY undefined, or take the result through GM"};
inline constexpr CallRule kMatmulOwnL0c{
    .calls = "Matmul::Iterate", .text = "for a result in the kernel's own tensor, C must be declared as NZ in CO1"};
inline constexpr CallRule kMatmulLayoutFitsCall{
    .calls = kMatmulProducts,
    .text = "A must have a LayoutMode for a batch, and none for a single product that a vector core asks for"};
inline constexpr CallRule kMatmulJointOnlyAll{.calls = "Matmul::Iterate",
                                              .text = "if both A and B have IBSHARE, a vector core must use IterateAll",
                                              .effect = Effect::Stops};

// What the configuration must declare.

inline constexpr CallRule kMatmulEnableInit{
    .calls = "Matmul::Init", .text = "a vector core can change the tiling only if MatmulConfig has enableInit"};
inline constexpr CallRule kMatmulEnableOrgShape{
    .calls = "Matmul::SetOrgShape",
    .text = "a vector core can change the shape only if MatmulConfig has enableSetOrgShape"};
inline constexpr CallRule kMatmulEnableTail{
    .calls = "Matmul::SetTail Matmul::SetSingleShape",
    .text = "a vector core can change its share only if MatmulConfig has enableSetTail"};
inline constexpr CallRule kMatmulEnableQuant{
    .calls = "Matmul::SetQuantScalar Matmul::SetQuantVector",
    .text = "a vector core can give a scale only if MatmulConfig has enableQuantVector"};
inline constexpr CallRule kMatmulEnableData{
    .calls = "Matmul::SetSelfDefineData Matmul::SetUserDefInfo",
    .text = "a vector core can pass data to a callback only if MatmulConfig has enableSetDefineData"};
inline constexpr CallRule kMatmulEnableGetTensorC{
    .calls = "Matmul::GetTensorC", .text = "a vector core can take a block only if MatmulConfig has enableGetTensorC"};
inline constexpr CallRule kMatmulEnableBias{.calls = "Matmul::SetBias",
                                            .text = "a bias counts only if MatmulConfig has enableSetBias",
                                            .effect = Effect::Harmless};
inline constexpr CallRule kMatmulIterateMode{.calls = kMatmulProducts,
                                             .text = "MatmulConfig's iterateMode must include a vector core's call",
                                             .hint = "the cube core would never answer"};
inline constexpr CallRule kMatmulLongRows{
    .calls = kMatmulProducts,
    .text = "rows of an ND matrix can be over 65535 elements apart only if MatmulConfig has intrinsicsCheck",
    .only_on = {Family::AtlasA2},
    .hint = "pass true as the first argument of GetNormalConfig or GetMDLConfig"};
inline constexpr CallRule kMatmulChannelSplit{
    .calls = kMatmulProducts, .text = "isEnableChannelSplit needs float sums, and a float C that is NZ in GM"};
inline constexpr CallRule kMatmulBasicBlockTypes{
    .calls = kMatmulProducts,
    .text = "the BasicBlock configuration takes no integer matrices, no VECTOR as A, and no OUTER_PRODUCT"};
inline constexpr CallRule kMatmulOuterProductToGm{.calls = kMatmulResults,
                                                  .text = "with ScheduleType::OUTER_PRODUCT, C must go to GM"};
inline constexpr CallRule kMatmulBuffer33{
    .calls = kMatmulProducts,
    .text = "NBuffer33MatmulPolicy needs the MDL configuration, and IterateAll on a cube core"};
inline constexpr CallRule kMatmulSparse{
    .calls = kMatmulProducts,
    .text = "a sparse B needs an Atlas A2 or A3, the MDL configuration on a cube core, int8_t, and ISTRANS",
    .effect = Effect::Stops};
inline constexpr CallRule kMatmulSparseIndex{
    .calls = "Matmul::SetSparseIndex Matmul::Iterate Matmul::IterateAll",
    .text = "a SparseMatmulType as B must be transposed and have SetSparseIndex, and no other B may have indices",
    .effect = Effect::Stops};
inline constexpr CallRule kMatmulDualMaster{
    .calls = kMatmulProducts, .text = "with enableMixDualMaster, the call must be IterateAll", .effect = Effect::Stops};
inline constexpr CallRule kMatmulTriangle{
    .calls = kMatmulProducts,
    .text = "the triangular policies need an Atlas A2 or A3, and the Norm or MDL configuration"};

// The order of calls.

inline constexpr CallRule kMatmulFactorsFirst{.calls = kMatmulProducts,
                                              .text = "SetTensorA and SetTensorB must both have been given a tensor",
                                              .effect = Effect::Stops};
inline constexpr CallRule kMatmulShapeFirst{
    .calls = kMatmulProducts,
    .text = "a vector core must set its tensors and its share after SetOrgShape, SetHF32 and SetUserDefInfo",
    .hint = "each of those three makes the object forget what was set since the last product"};
inline constexpr CallRule kMatmulScaleFirst{.calls = kMatmulResults,
                                            .text = "a quantised C must have been given a scale",
                                            .only_on = {Family::AtlasA2, Family::Ascend950},
                                            .hint = "call SetQuantScalar or SetQuantVector first"};
inline constexpr CallRule kMatmulWorkspaceFirst{.calls = "Matmul::Iterate",
                                                .text = "a vector core's asynchronous call needs SetWorkspace first"};
inline constexpr CallRule kMatmulLocalWorkspaceFirst{
    .calls = "Matmul::Iterate Matmul::IterateAll Matmul::IterateBatch",
    .text = "SetLocalWorkspace should come first, unless all matrices are NZ and C and the bias are in UB",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310P},
    .hint = "ascsim used the free part of UB, but the vendor's object may overwrite your buffers"};
inline constexpr CallRule kMatmulBlockLeft{.calls = "Matmul::GetTensorC",
                                           .text = "there must be a block of C left to take",
                                           .effect = Effect::Stops,
                                           .hint = "call it once for each block, after Iterate"};
inline constexpr CallRule kMatmulBlockKept{.calls = "Matmul::GetTensorC",
                                           .text = "no other object may have used the block's L0C since Iterate",
                                           .effect = Effect::Stops,
                                           .hint = "take one object's result before the next object's Iterate"};

// Arguments.

inline constexpr CallRule kMatmulAtomic{.calls = kMatmulResults, .text = "enAtomic", .allowed = {0, 3}};
inline constexpr CallRule kMatmulAtomicInUb{.calls = kMatmulResults,
                                            .text = "enAtomic should be 0 for a result in UB",
                                            .effect = Effect::Harmless,
                                            .hint = "only writes to GM can be atomic"};
inline constexpr CallRule kMatmulWaitsForUb{.calls = "Matmul::IterateAll Matmul::IterateBatch",
                                            .text = "a vector core's call with a result in UB must be synchronous"};
inline constexpr CallRule kMatmulPartialSum{.calls = "Matmul::Iterate",
                                            .text = "enPartialSum needs a share of C that is one base block",
                                            .hint = "every block would be added to the same one in L0C"};
inline constexpr CallRule kMatmulHf32Mode{
    .calls = "Matmul::SetHF32", .text = "transMode", .allowed = {0, 1}, .effect = Effect::Harmless};
inline constexpr CallRule kMatmulOnlyOnAtlasA2{
    .calls =
        "Matmul::AsyncGetTensorC Matmul::WaitGetTensorC Matmul::WaitIterateAll Matmul::WaitIterateBatch "
        "Matmul::IterateNBatch Matmul::GetBatchTensorC Matmul::GetBatchC",
    .text = "the vendor offers this call only on Atlas A2 and A3",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend910A, Family::Ascend310P, Family::Ascend310B}};

// The tiling.

inline constexpr CallRule kMatmulBasePositive{
    .calls = kMatmulProducts,
    .text = "the tiling's baseM, baseN and baseK must be positive",
    .effect = Effect::Stops,
    .hint = "pass a TCubeTiling to REGIST_MATMUL_OBJ or Init, and check that GetTiling succeeded"};
inline constexpr CallRule kMatmulBaseInFractals{
    .calls = kMatmulProducts, .text = "the tiling's base block must be whole fractals", .effect = Effect::Stops};
inline constexpr CallRule kMatmulShare{
    .calls = kMatmulProducts,
    .text = "singleCoreM and singleCoreN must not be negative, and singleCoreK must be positive",
    .effect = Effect::Stops,
    .hint = "a core beyond the tiling's usedCoreNum has no share, and must not multiply"};
inline constexpr CallRule kMatmulBaseFits{
    .calls = kMatmulProducts,
    .text = "a base block must fit in what is free of L1, L0A, L0B, L0C and the bias table",
    .effect = Effect::Stops,
    .hint = "use a smaller base block, or fewer buffers of your own there"};
inline constexpr CallRule kMatmulRoomInUb{.calls = kMatmulResults,
                                          .text = "UB must have room for a strip of C and its bias",
                                          .effect = Effect::Stops,
                                          .only_on = {Family::Ascend910A, Family::Ascend310P, Family::Ascend310B},
                                          .hint = "give it transLength bytes with SetLocalWorkspace"};
inline constexpr CallRule kMatmulTwoBlocksFit{
    .calls = kMatmulProducts,
    .text = "two base blocks must fit in L0A and L0B if dbL0A and dbL0B are 2, and in L0C if dbL0C is",
    .hint = "use a smaller base block, or set that field to 1"};
inline constexpr CallRule kMatmulDepthFits{.calls = kMatmulProducts,
                                           .text = "depthA1 base blocks of A and depthB1 of B must fit in L1"};
inline constexpr CallRule kMatmulStepsPositive{
    .calls = kMatmulProducts,
    .text = "the tiling's depthA1, depthB1, stepM and stepN must be positive, and under MDL stepKa and stepKb too"};
inline constexpr CallRule kMatmulSwitches{
    .calls = kMatmulProducts,
    .text = "the tiling's isBias and iterateOrder should be 0 or 1, and dbL0A, dbL0B and dbL0C at most 2",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulTilingHasBias{.calls = "Matmul::SetBias",
                                               .text = "the tiling's isBias must be 1",
                                               .hint = "call EnableBias(true) before GetTiling"};
inline constexpr CallRule kMatmulMdlSteps{
    .calls = kMatmulProducts,
    .text = "under MDL, one of stepKa and stepKb must be a multiple of the other, or cover all of K"};
inline constexpr CallRule kMatmulMdlOuterSteps{
    .calls = kMatmulProducts,
    .text = "under MDL, stepM should be 1 unless stepKa covers all of K, and stepN unless stepKb does",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulMdlDepths{
    .calls = kMatmulProducts,
    .text = "under MDL, depthA1 should be once or twice stepM * stepKa, and depthB1 once or twice stepN * stepKb",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulPreload{.calls = kMatmulProducts,
                                         .text = "doMTE2Preload 1 needs a stepKa that covers all of K, and 2 a stepKb",
                                         .effect = Effect::Harmless};
inline constexpr CallRule kMatmulOuterProductK{
    .calls = kMatmulProducts,
    .text = "with ScheduleType::OUTER_PRODUCT under MDL or in a batch, singleCoreK must be at most baseK"};
inline constexpr CallRule kMatmulBasicBlockWhole{
    .calls = kMatmulProducts, .text = "under the BasicBlock configuration, a share of C must be whole base blocks"};
inline constexpr CallRule kMatmulInt4Rows{.calls = kMatmulProducts,
                                          .text = "the rows of an int4b_t ND matrix must have an even length"};
inline constexpr CallRule kMatmulWholeRowsOfC{.calls = "Matmul::Iterate Matmul::IterateAll Matmul::IterateBatch",
                                              .text = "the rows of an ND C should be a multiple of 32 bytes",
                                              .effect = Effect::Harmless,
                                              .only_on = {Family::Ascend310P},
                                              .hint = "use CubeFormat::ND_ALIGN"};

// Batches.

inline constexpr CallRule kMatmulBatchCounts{.calls = kMatmulBatches,
                                             .text = "one of batchA and batchB must be a multiple of the other",
                                             .effect = Effect::Stops};
inline constexpr CallRule kMatmulBatchConfig{
    .calls = kMatmulBatches, .text = "a batch needs the Norm configuration, and matrices that are not int4b_t"};
inline constexpr CallRule kMatmulBatchHeadsInRows{.calls = kMatmulBatches,
                                                  .text = "an A or B in the layout BSNGD or SBNGD must be ND"};
inline constexpr CallRule kMatmulBatchSequential{
    .calls = kMatmulBatches,
    .text = "enSequentialWrite should be false for a C in the layout BSNGD or SBNGD",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulBatchFits{
    .calls = kMatmulBatches,
    .text =
        "A and B must fit in L1: the whole batch under BATCH_LESS_THAN_L1, and one of each under BATCH_LARGE_THAN_L1",
    .only_on = {Family::AtlasA2, Family::Ascend950},
    .hint = "use smaller batches, or the layout NORMAL with another BatchMode"};
inline constexpr CallRule kMatmulLargeBatchLayout{
    .calls = kMatmulBatches, .text = "BATCH_LARGE_THAN_L1 and SINGLE_LARGE_THAN_L1 need the layout NORMAL"};
inline constexpr CallRule kMatmulSharedBias{
    .calls = kMatmulBatches,
    .text = "a batch can share one bias only on Atlas A2 and A3, and not under SINGLE_LARGE_THAN_L1",
    .hint = "leave isBiasBatch true, and give each product a bias"};
inline constexpr CallRule kMatmulBatchNormalOnly{
    .calls = "Matmul::IterateBatch", .text = "the layout must be NORMAL", .only_on = {Family::Ascend310P}};
inline constexpr CallRule kMatmulBatchNumOnCube{.calls = "Matmul::SetBatchNum",
                                                .text = "a vector core must pass its counts to IterateBatch instead"};
inline constexpr CallRule kMatmulRounds{
    .calls = "Matmul::IterateNBatch",
    .text = "MatmulConfig must have isNBatch, and the layouts must be BSNGD, SBNGD or BNGS1S2",
    .hint = "pass true as the second argument of GetNormalConfig"};
inline constexpr CallRule kMatmulRoundsWorkspace{
    .calls = "Matmul::IterateNBatch", .text = "SetWorkspace must come first", .effect = Effect::Stops};

}  // namespace ascsim::rules
