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
    .text = "the flag ids 0 to 2N - 1 are reserved for the N Matmul objects that a cube core serves",
    .hint = "use an id from 8 to 10, which neither Matmul nor SyncAll uses"};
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
                                               .hint = "its space in L1 is calculated for the declared layout"};
inline constexpr CallRule kMatmulInt4NotTransposed{
    .calls = "Matmul::SetTensorA", .text = "an int4b_t A must not be transposed", .only_on = {Family::AtlasA2}};
inline constexpr CallRule kMatmulInt8NotTransposed{
    .calls = "Matmul::SetTensorA", .text = "an int8_t A must not be transposed", .only_on = {Family::Ascend310P}};
inline constexpr CallRule kMatmulScalesTransposable{
    .calls = "Matmul::SetTensorScaleA Matmul::SetTensorScaleB",
    .text = "transposed scales should have SCALE_ISTRANS in their MatmulTypeWithScale, or the chip may misread them",
    .effect = Effect::Harmless,
    .hint = "SetTensorScaleB transposes unless its second argument is false"};
inline constexpr CallRule kMatmulFractalScales{
    .calls = "Matmul::SetTensorScaleA Matmul::SetTensorScaleB",
    .text = "scales in NZ should be transposed for B and not for A; ascsim reads them in that way",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulScaledDepth{
    .calls = "Matmul::Iterate Matmul::IterateAll",
    .text = "unless A and B are both in GM, the K of an MX product must take an even number of scales",
    .effect = Effect::Altered,
    .only_on = {Family::Ascend950},
    .hint = "pad K with zeros to a multiple of 64"};
inline constexpr CallRule kMatmulScalesFirst{.calls = "Matmul::Iterate Matmul::IterateAll",
                                             .text = "an MX product needs SetTensorScaleA and SetTensorScaleB first",
                                             .effect = Effect::Stops,
                                             .only_on = {Family::Ascend950}};
inline constexpr CallRule kMatmulInputInUb{
    .calls = "Matmul::SetTensorA Matmul::SetTensorB Matmul::SetBias Matmul::SetQuantVector",
    .text = "a cube core cannot read an input from UB",
    .effect = Effect::Stops,
    .hint = "do not define ASCENDC_CUBE_ONLY, or pass the matrix through GM"};
inline constexpr CallRule kMatmulResultInUb{.calls = kMatmulResults,
                                            .text = "a cube core cannot write a result to UB",
                                            .effect = Effect::Stops,
                                            .hint = "do not define ASCENDC_CUBE_ONLY, or pass the result through GM"};
inline constexpr CallRule kMatmulOwnL0c{
    .calls = "Matmul::Iterate", .text = "for a result in the kernel's own tensor, C must be declared as NZ in CO1"};
inline constexpr CallRule kMatmulLayoutFitsCall{
    .calls = kMatmulProducts,
    .text =
        "A must have a LayoutMode for a batch, and must not have one for a single product that a vector core requests"};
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
    .text = "a vector core can change its single-core shape only if MatmulConfig has enableSetTail"};
inline constexpr CallRule kMatmulEnableQuant{
    .calls = "Matmul::SetQuantScalar Matmul::SetQuantVector",
    .text = "a vector core can set a scale only if MatmulConfig has enableQuantVector"};
inline constexpr CallRule kMatmulEnableData{
    .calls = "Matmul::SetSelfDefineData Matmul::SetUserDefInfo",
    .text = "a vector core can pass data to a callback only if MatmulConfig has enableSetDefineData"};
inline constexpr CallRule kMatmulEnableGetTensorC{
    .calls = "Matmul::GetTensorC",
    .text = "a vector core can fetch a block of C only if MatmulConfig has enableGetTensorC"};
inline constexpr CallRule kMatmulEnableBias{.calls = "Matmul::SetBias",
                                            .text = "a bias is applied only if MatmulConfig has enableSetBias",
                                            .effect = Effect::Harmless};
inline constexpr CallRule kMatmulIterateMode{
    .calls = kMatmulProducts,
    .text = "MatmulConfig's iterateMode must include the call that the vector core makes",
    .hint = "the cube core would never reply"};
inline constexpr CallRule kMatmulLongRows{
    .calls = kMatmulProducts,
    .text = "rows of an ND matrix can be over 65535 elements apart only if MatmulConfig has intrinsicsCheck",
    .only_on = {Family::AtlasA2},
    .hint = "pass true as the first argument of GetNormalConfig or GetMDLConfig"};
inline constexpr CallRule kMatmulChannelSplit{
    .calls = kMatmulProducts,
    .text = "isEnableChannelSplit requires float accumulation, and a float C in GM with the format NZ"};
inline constexpr CallRule kMatmulBasicBlockTypes{
    .calls = kMatmulProducts,
    .text = "the BasicBlock configuration does not support integer matrices, VECTOR as A, or OUTER_PRODUCT"};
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

inline constexpr CallRule kMatmulFactorsFirst{
    .calls = kMatmulProducts, .text = "SetTensorA and SetTensorB must both be called first", .effect = Effect::Stops};
inline constexpr CallRule kMatmulShapeFirst{
    .calls = kMatmulProducts,
    .text =
        "a vector core must set its tensors and its single-core shape after SetOrgShape, SetHF32 and SetUserDefInfo",
    .hint = "each of those three calls discards the settings that were made since the last product"};
inline constexpr CallRule kMatmulScaleFirst{.calls = kMatmulResults,
                                            .text = "a quantised C must have been given a scale",
                                            .only_on = {Family::AtlasA2, Family::Ascend950},
                                            .hint = "call SetQuantScalar or SetQuantVector first"};
inline constexpr CallRule kMatmulWorkspaceFirst{.calls = "Matmul::Iterate",
                                                .text = "a vector core's asynchronous call needs SetWorkspace first"};
inline constexpr CallRule kMatmulLocalWorkspaceFirst{
    .calls = "Matmul::Iterate Matmul::IterateAll Matmul::IterateBatch",
    .text = "SetLocalWorkspace should be called first, unless all matrices are NZ and C and the bias are in UB",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend310P},
    .hint = "ascsim used the free part of UB, but the vendor's object may overwrite your buffers"};
inline constexpr CallRule kMatmulBlockLeft{.calls = "Matmul::GetTensorC",
                                           .text = "there must be a block of C that has not been fetched yet",
                                           .effect = Effect::Stops,
                                           .hint = "call it once for each block, after Iterate"};
inline constexpr CallRule kMatmulBlockKept{
    .calls = "Matmul::GetTensorC",
    .text = "no other object may have used the block's L0C since Iterate",
    .effect = Effect::Stops,
    .hint = "fetch one object's result before you call Iterate on the next object"};

// Arguments.

inline constexpr CallRule kMatmulAtomic{.calls = kMatmulResults, .text = "enAtomic", .allowed = {0, 3}};
inline constexpr CallRule kMatmulAtomicInUb{.calls = kMatmulResults,
                                            .text = "enAtomic should be 0 for a result in UB",
                                            .effect = Effect::Harmless,
                                            .hint = "only writes to GM can be atomic"};
inline constexpr CallRule kMatmulWaitsForUb{.calls = "Matmul::IterateAll Matmul::IterateBatch",
                                            .text = "a vector core's call with a result in UB must be synchronous"};
inline constexpr CallRule kMatmulPartialSum{.calls = "Matmul::Iterate",
                                            .text = "enPartialSum requires the core's part of C to be one base block",
                                            .hint = "every block would be accumulated at the same address in L0C"};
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
inline constexpr CallRule kMatmulBaseInFractals{.calls = kMatmulProducts,
                                                .text = "the tiling's base block must consist of whole fractals",
                                                .effect = Effect::Stops};
inline constexpr CallRule kMatmulShare{
    .calls = kMatmulProducts,
    .text = "singleCoreM and singleCoreN must not be negative, and singleCoreK must be positive",
    .effect = Effect::Stops,
    .hint = "a core beyond the tiling's usedCoreNum has no work, and must not start a product"};
inline constexpr CallRule kMatmulBaseFits{
    .calls = kMatmulProducts,
    .text = "a base block must fit in the free space of L1, L0A, L0B, L0C and the bias table",
    .effect = Effect::Stops,
    .hint = "use a smaller base block, or allocate fewer of your own buffers there"};
inline constexpr CallRule kMatmulRoomInUb{.calls = kMatmulResults,
                                          .text = "UB must have room for a strip of C and its bias",
                                          .effect = Effect::Stops,
                                          .only_on = {Family::Ascend910A, Family::Ascend310P, Family::Ascend310B},
                                          .hint = "give it transLength bytes with SetLocalWorkspace"};
inline constexpr CallRule kMatmulTwoBlocksFit{
    .calls = kMatmulProducts,
    .text = "two base blocks must fit in L0A if dbL0A is 2, in L0B if dbL0B is 2, and in L0C if dbL0C is 2",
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
inline constexpr CallRule kMatmulMdlOuterSteps{.calls = kMatmulProducts,
                                               .text =
                                                   "under MDL, stepM should be 1 unless stepKa covers all of K, and "
                                                   "stepN should be 1 unless stepKb covers all of K",
                                               .effect = Effect::Harmless};
inline constexpr CallRule kMatmulMdlDepths{
    .calls = kMatmulProducts,
    .text = "under MDL, depthA1 should be once or twice stepM * stepKa, and depthB1 once or twice stepN * stepKb",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulPreload{
    .calls = kMatmulProducts,
    .text = "stepKa must cover all of K if doMTE2Preload is 1, and stepKb must if it is 2",
    .effect = Effect::Harmless};
inline constexpr CallRule kMatmulOuterProductK{
    .calls = kMatmulProducts,
    .text = "with ScheduleType::OUTER_PRODUCT under MDL or in a batch, singleCoreK must be at most baseK"};
inline constexpr CallRule kMatmulBasicBlockWhole{
    .calls = kMatmulProducts,
    .text = "under the BasicBlock configuration, the core's part of C must consist of whole base blocks"};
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
inline constexpr CallRule kMatmulBatchFits{.calls = kMatmulBatches,
                                           .text =
                                               "A and B must fit in L1: the whole batch under BATCH_LESS_THAN_L1, and "
                                               "one matrix of each under BATCH_LARGE_THAN_L1",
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
inline constexpr CallRule kMatmulBatchNumOnCube{
    .calls = "Matmul::SetBatchNum", .text = "a vector core must pass the batch sizes to IterateBatch instead"};
inline constexpr CallRule kMatmulRounds{
    .calls = "Matmul::IterateNBatch",
    .text = "MatmulConfig must have isNBatch, and the layouts must be BSNGD, SBNGD or BNGS1S2",
    .hint = "pass true as the second argument of GetNormalConfig"};
inline constexpr CallRule kMatmulRoundsWorkspace{
    .calls = "Matmul::IterateNBatch", .text = "SetWorkspace must be called first", .effect = Effect::Stops};

}  // namespace ascsim::rules
