// The tiling structs of the high-level API, with their documented fields. Our calls read only the shapes in them: they
// cut their work to fit the scratch space as they run.
#pragma once

#include "../core/tiling_struct.h"

// clang-format off
#define ASCSIM_SOFTMAX_FIELDS \
    ASCSIM_WORDS4(srcM, srcK, srcSize, outMaxM) \
    ASCSIM_WORDS4(outMaxK, outMaxSize, splitM, splitK) \
    ASCSIM_WORDS4(splitSize, reduceM, reduceK, reduceSize) \
    ASCSIM_WORDS4(rangeM, tailM, tailSplitSize, tailReduceSize)
#define ASCSIM_ROUND_FIELDS \
    ASCSIM_WORDS4(tmpBufSize, oneTmpSize, firstTmpStartPos, secondTmpStartPos) \
    ASCSIM_WORDS4(thirdTmpStartPos, loopRound, inputRoundSize, inputTailSize) \
    ASCSIM_WORDS4(inputTailPos, meanVarRoundSize, meanVarTailSize, meanVarTailPos)
#define ASCSIM_NORM_FIELDS \
    ASCSIM_WORDS4(inputXSize, meanVarSize, numberOfTmpBuf, meanTmpTensorPos) \
    ASCSIM_WORDS2(meanTmpTensorSize, varianceTmpTensorPos) \
    ASCSIM_WORDS1(varianceTmpTensorSize) \
    ASCSIM_ROUND_FIELDS \
    ASCSIM_WORDS2(bshCurLength, bsCurLength)

ASCSIM_LIBRARY_TILING_BEGIN(SoftMaxTiling)
    ASCSIM_SOFTMAX_FIELDS
ASCSIM_LIBRARY_TILING_END(SoftMaxTiling)

ASCSIM_LIBRARY_TILING_BEGIN(LogSoftMaxTiling)
    ASCSIM_SOFTMAX_FIELDS
ASCSIM_LIBRARY_TILING_END(LogSoftMaxTiling)

ASCSIM_LIBRARY_TILING_BEGIN(LayerNormTiling)
    ASCSIM_WORDS4(bLength, sLength, hLength, originalHLength)
    ASCSIM_NORM_FIELDS
    ASCSIM_TILING_FIELD(float, lastDimValueBack)
ASCSIM_LIBRARY_TILING_END(LayerNormTiling)

ASCSIM_LIBRARY_TILING_BEGIN(DeepNormTiling)
    ASCSIM_WORDS4(bLength, sLength, hLength, originalHLength)
    ASCSIM_NORM_FIELDS
    ASCSIM_TILING_FIELD(float, lastDimValueBack)
ASCSIM_LIBRARY_TILING_END(DeepNormTiling)

ASCSIM_LIBRARY_TILING_BEGIN(GroupNormTiling)
    ASCSIM_WORDS4(n, c, hw, g)
    ASCSIM_WORDS2(d, hwAlignSize)
    ASCSIM_WORDS1(dhwAlignSize)
    ASCSIM_NORM_FIELDS
    ASCSIM_TILING_FIELD(float, factor)
    ASCSIM_TILING_FIELD(bool, smallShape)
ASCSIM_LIBRARY_TILING_END(GroupNormTiling)

ASCSIM_LIBRARY_TILING_BEGIN(LayerNormSeparateTiling)
    ASCSIM_WORDS4(aLength, rLength, halfAddRepeatTimes, rHeadLength)
    ASCSIM_TILING_FIELD(float, k2Rec)
    ASCSIM_TILING_FIELD(float, k2RRec)
    ASCSIM_WORDS4(inputXSize, meanVarSize, numberOfTmpBuf, varianceTmpTensorPos)
    ASCSIM_WORDS1(varianceTmpTensorSize)
    ASCSIM_ROUND_FIELDS
    ASCSIM_WORDS2(arCurLength, aCurLength)
    ASCSIM_TILING_FIELD(float, rValueBack)
ASCSIM_LIBRARY_TILING_END(LayerNormSeparateTiling)

ASCSIM_LIBRARY_TILING_BEGIN(BatchNormTiling)
    ASCSIM_WORDS4(originalBLength, meanVarSize, meanTmpTensorPos, varianceTmpTensorPos)
    ASCSIM_WORDS4(tmpBufSize, oneTmpSize, firstTmpStartPos, secondTmpStartPos)
    ASCSIM_WORDS4(thirdTmpStartPos, loopRound, inputTailSize, inputTailPos)
    ASCSIM_WORDS4(meanVarTailSize, meanVarTailPos, bshCurLength, shCurLength)
    ASCSIM_TILING_FIELD(float, firstDimValueBack)
    ASCSIM_WORDS2(castHalfRepStride, shCurLengthBlockNum)
    ASCSIM_WORDS1(castHalfOutRepStride)
ASCSIM_LIBRARY_TILING_END(BatchNormTiling)

ASCSIM_LIBRARY_TILING_BEGIN(RmsNormTiling)
    ASCSIM_WORDS4(bLength, sLength, hLength, originalHLength)
    ASCSIM_TILING_FIELD(float, reciprocalOfHLength)
    ASCSIM_WORDS4(mainBshLength, mainBsLength, mainBsLengthAlign, loopRound)
    ASCSIM_WORDS2(inputTailPos, tailBshLength)
    ASCSIM_WORDS1(tailBsLength)
ASCSIM_LIBRARY_TILING_END(RmsNormTiling)

ASCSIM_LIBRARY_TILING_BEGIN(LayerNormGradTiling)
    ASCSIM_WORDS4(stackBufferSize, bLength, sLength, hLength)
    ASCSIM_WORDS4(originalHLength, oneCalSize, nohCalSize, loopNum)
    ASCSIM_WORDS4(tailSize, nohTailSize, tmpTensorBSHPos, tmpTensorBSHSize)
    ASCSIM_WORDS4(pdVarTensorPos, pdVarTensorSize, pdMeanTensorPos, pdMeanTensorSize)
    ASCSIM_WORDS4(x1TensorPos, x1TensorSize, x2TensorPos, x2TensorSize)
    ASCSIM_WORDS4(x3TensorPos, x3TensorSize, tmpTensorPos, tmpTensorSize)
    ASCSIM_WORDS4(tmpTensor1Pos, tmpTensor1Size, tmpTensor2Pos, tmpTensor2Size)
    ASCSIM_WORDS2(lastDimValueBack, lastDimValueBackMulTwo)
ASCSIM_LIBRARY_TILING_END(LayerNormGradTiling)

ASCSIM_LIBRARY_TILING_BEGIN(LayerNormGradBetaTiling)
    ASCSIM_WORDS4(stackBufferSize, bLength, sLength, hLength)
    ASCSIM_WORDS4(originalHLength, bshLength, bsLength, oneCalSize)
    ASCSIM_WORDS4(numberOfTmpBuf, loopRound, inputTailSize, inputTailPos)
    ASCSIM_WORDS4(bsTailSize, bshCurLength, bsCurLength, gammaTempTensorPos)
    ASCSIM_WORDS4(betaTempTensorPos, inputDyTmpTensorPos, resForGammaTmpTensorPos, reserved)
ASCSIM_LIBRARY_TILING_END(LayerNormGradBetaTiling)

ASCSIM_LIBRARY_TILING_BEGIN(TopkTiling)
    ASCSIM_TILING_FIELD(int32_t, tmpLocalSize)
    ASCSIM_TILING_FIELD(int32_t, allDataSize)
    ASCSIM_TILING_FIELD(int32_t, innerDataSize)
    ASCSIM_WORDS1(sortRepeat)
    ASCSIM_TILING_FIELD(int32_t, mrgSortRepeat)
    ASCSIM_TILING_FIELD(int32_t, kAlignFourBytes)
    ASCSIM_TILING_FIELD(int32_t, kAlignTwoBytes)
    ASCSIM_TILING_FIELD(int32_t, maskOffset)
    ASCSIM_TILING_FIELD(int32_t, maskVreducev2FourBytes)
    ASCSIM_TILING_FIELD(int32_t, maskVreducev2TwoBytes)
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc1offset)
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc2offset)
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc3offset)
    ASCSIM_TILING_FIELD(int32_t, mrgSortTwoQueueSrc1Offset)
    ASCSIM_TILING_FIELD(int32_t, mrgFourQueueTailPara1)
    ASCSIM_TILING_FIELD(int32_t, mrgFourQueueTailPara2)
    ASCSIM_TILING_FIELD(int32_t, srcIndexOffset)
    ASCSIM_WORDS1(copyUbToUbBlockCount)
    ASCSIM_TILING_FIELD(int32_t, topkMrgSrc1MaskSizeOffset)
    ASCSIM_TILING_FIELD(int32_t, topkNSmallSrcIndexOffset)
    ASCSIM_WORDS4(vreduceValMask0, vreduceValMask1, vreduceIdxMask0, vreduceIdxMask1)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask0)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask1)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask2)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask3)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask4)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask5)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask6)
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask7)
ASCSIM_LIBRARY_TILING_END(TopkTiling)

ASCSIM_LIBRARY_TILING_BEGIN(PadTiling)
    ASCSIM_WORDS4(srcHeight, srcWidth, srcOriWidth, widthWithoutLastBlock)
    ASCSIM_WORDS4(blocksPerRow, heightTiling, heightFractal, heightFractalTail)
    ASCSIM_WORDS4(mainLoopOffset, tailBlockOffset, tmpBuffer1BlockNum, tmpBuffer1RowNum)
    ASCSIM_WORDS4(tmpBuffer2Offset, widthTiling, widthFractal, widthFractalTail)
    ASCSIM_WORDS4(widthFractalTailAlingned, brcbTiling, brcbFractal, brcbFractalTail)
    ASCSIM_WORDS4(maxRepeatTimes, brcbTilingRepeatTimes, brcbTilingRepeatTimesTail, brcbFractalTailRepeatTimes)
    ASCSIM_WORDS2(brcbFractalTailRepeatTimesTail, reserved)
ASCSIM_LIBRARY_TILING_END(PadTiling)

ASCSIM_LIBRARY_TILING_BEGIN(UnPadTiling)
    ASCSIM_WORDS4(srcHeight, srcWidth, tmpBuffer1BlockNum, tmpBuffer1RowNum)
    ASCSIM_WORDS4(tmpBuffer2Offset, widthTiling, widthFractal, widthFractalTail)
ASCSIM_LIBRARY_TILING_END(UnPadTiling)

/// Kernels fill it by hand too, so the shape is in the words where the chip has it. See TransposeShape.
ASCSIM_LIBRARY_TILING_BEGIN(ConfusionTransposeTiling)
    ASCSIM_WORDS4(param0, param1, param2, param3)
    ASCSIM_WORDS4(param4, param5, param6, param7)
    ASCSIM_WORDS4(param8, param9, param10, param11)
    ASCSIM_WORDS4(param12, param13, param14, param15)
    ASCSIM_WORDS2(param16, param17)
ASCSIM_LIBRARY_TILING_END(ConfusionTransposeTiling)
// clang-format on

#undef ASCSIM_SOFTMAX_FIELDS
#undef ASCSIM_ROUND_FIELDS
#undef ASCSIM_NORM_FIELDS

namespace ascsim_api::library {

/// The split that kernels and IsBasicBlockInSoftMax see: as many rows of floats as the scratch space holds.
template <typename Tiling>
constexpr Tiling softmax_tiling(uint32_t rows, uint32_t columns, uint32_t statistic_bytes, uint32_t scratch_bytes) {
    const uint32_t lanes = statistic_bytes == 0 ? 0 : 32 / statistic_bytes;
    const uint32_t fitting = columns == 0 ? rows : scratch_bytes / (columns * 4);
    const uint32_t band = fitting >= rows && rows > 0 ? rows : fitting >= 8 ? fitting / 8 * 8 : 1;
    const uint32_t tail = rows % band;
    return {rows, columns, rows * columns, rows,        lanes, rows * lanes,   band,        columns, band * columns,
            band, lanes,   band * lanes,   rows / band, tail,  tail * columns, tail * lanes};
}

/// The source of a Transpose: a matrix for each batch and head. `scene` is the number of its TransposeType.
struct TransposeShape {
    /// The scenes up to this one swap the heads and the rows. The later ones, but for kMatrix, split or join heads.
    static constexpr uint32_t kLastSwap = 2;
    static constexpr uint32_t kSplitToNz = 3;
    static constexpr uint32_t kMatrix = 7;

    static constexpr TransposeShape read(uint32_t scene, const ConfusionTransposeTiling& words) {
        if (scene == kMatrix) return {1, 1, words.param1, words.param2};
        const uint32_t panels = scene == kSplitToNz ? words.param7 : words.param6;
        return {words.param1, words.param2, scene <= kLastSwap ? words.param4 : 16 * panels, words.param3};
    }

    ConfusionTransposeTiling write(uint32_t scene, uint32_t element_bytes) const {
        const uint32_t lanes = element_bytes == 0 ? 1 : 32 / element_bytes;
        if (scene == kMatrix) return {lanes, rows, width, rows / 16, rows, width / lanes};
        const uint32_t panels = (rows + 15) / 16;
        if (scene <= kLastSwap) return {lanes, batches, heads, (width + 15) / 16 * 16, 16 * panels};
        ConfusionTransposeTiling words{lanes, batches, heads, width};
        (scene == kSplitToNz ? words.param7 : words.param6) = panels;
        return words;
    }

    uint32_t batches;
    uint32_t heads;
    uint32_t rows;
    uint32_t width;
};

}  // namespace ascsim_api::library
