// The calls of the SoftMax family.
#pragma once

#include "ascsim/library/softmax_formulas.h"

// A call whose statistics may be floats beside halves has a second overload, whose T only takes its place.
#define ASCSIM_BOTH_TYPES(call) call(typename T, T, T) call(typename T, half, float)
#define ASCSIM_CONFIG const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG
#define ASCSIM_FLAGS bool isReuseSource = false, bool isBasicBlock = false
#define ASCSIM_SHAPE (const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {})
#define ASCSIM_ROWS \
    { tiles, src, info, tiling, isDataFormatNZ, config, isBasicBlock }

#define ASCSIM_SOFTMAX(head, Value, Statistic)                                                           \
    ASCSIM_LIBRARY_CALL(SoftMax, (head, ASCSIM_FLAGS, bool isDataFormatNZ = false, ASCSIM_CONFIG),       \
                        (const LocalTensor<Value>& dst, const LocalTensor<Statistic>& sum,               \
                         const LocalTensor<Statistic>& max, const LocalTensor<Value>& src),              \
                        ASCSIM_SHAPE, softmax(ASCSIM_ROWS, dst, src, Finish::Quotients, {sum, max}))     \
    ASCSIM_LIBRARY_CALL(SimpleSoftMax, (head, ASCSIM_FLAGS, bool isDataFormatNZ = false, ASCSIM_CONFIG), \
                        (const LocalTensor<Value>& dst, const LocalTensor<Statistic>& sum,               \
                         const LocalTensor<Statistic>& max, const LocalTensor<Value>& src),              \
                        ASCSIM_SHAPE, softmax_from_statistics(ASCSIM_ROWS, dst, sum, max, src))
#define ASCSIM_FLASH_TENSORS(Value, Statistic)                                                        \
    const LocalTensor<Statistic>&sum, const LocalTensor<Statistic>&max, const LocalTensor<Value>&src, \
        const LocalTensor<Value>&expMax, const LocalTensor<Statistic>&inSum, const LocalTensor<Statistic>&inMax
#define ASCSIM_FLASH(head, Value, Statistic)                                                                       \
    ASCSIM_LIBRARY_CALL(SoftmaxFlash, (head, ASCSIM_FLAGS),                                                        \
                        (const LocalTensor<Value>& dst, ASCSIM_FLASH_TENSORS(Value, Statistic)),                   \
                        (const SoftMaxTiling& tiling, bool isUpdate = false, const SoftMaxShapeInfo& info = {}),   \
                        softmax({tiles, src, info, tiling, false, {}, isBasicBlock}, dst, src, Finish::Quotients,  \
                                {sum, max, expMax, inSum, inMax}, isUpdate))                                       \
    ASCSIM_LIBRARY_CALL(SoftmaxFlashV2,                                                                            \
                        (head, bool isUpdate = false, ASCSIM_FLAGS, bool isDataFormatNZ = false, ASCSIM_CONFIG),   \
                        (const LocalTensor<Value>& dst, ASCSIM_FLASH_TENSORS(Value, Statistic)), ASCSIM_SHAPE,     \
                        softmax(ASCSIM_ROWS, dst, src, Finish::Powers, {sum, max, expMax, inSum, inMax}, isUpdate, \
                                isDataFormatNZ || config.mode == SoftmaxMode::SOFTMAX_NORMAL))

namespace AscendC {

ASCSIM_BOTH_TYPES(ASCSIM_SOFTMAX)
ASCSIM_BOTH_TYPES(ASCSIM_FLASH)

ASCSIM_LIBRARY_CALL(SoftMax, (typename T, ASCSIM_FLAGS, ASCSIM_CONFIG),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), ASCSIM_SHAPE,
                    softmax({tiles, src, info, tiling, false, config, isBasicBlock}, dst, src, Finish::Quotients, {}))

// In the normal mode the chip does nothing.
ASCSIM_LIBRARY_CALL(
    SoftmaxFlashV2, (typename T, bool isUpdate = false, ASCSIM_FLAGS, bool isDataFormatNZ = false, ASCSIM_CONFIG),
    (const LocalTensor<T>& dst, const LocalTensor<T>& reduceMax, ASCSIM_FLASH_TENSORS(T, T)), ASCSIM_SHAPE,
    if (!tiles.expect(rules::kSoftmaxOwnMaxMode, config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC)) return;
    softmax(ASCSIM_ROWS, dst, src, Finish::Powers, {sum, max, expMax, inSum, inMax, reduceMax}, isUpdate, false))

ASCSIM_LIBRARY_CALL(SoftmaxFlashV3,
                    (typename T, typename U, bool isUpdate = false, ASCSIM_FLAGS, bool isDataFormatNZ = false,
                     ASCSIM_CONFIG),
                    (const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& sum,
                     const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                     const LocalTensor<U>& inMean, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax),
                    (const SoftMaxTiling&, const SoftMaxParams& params),
                    ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half> || kLibraryRefuses<U, float>);
                    shifted_softmax(tiles, dst, src, mean, inMean, {sum, max, expMax, inSum, inMax}, params, isUpdate))

// Its logarithms are to the base ten.
ASCSIM_LIBRARY_FORM(LogSoftMax, (typename T, bool isReuseSource = false, bool isDataFormatNZ = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                     const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                     const LogSoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}),
                    sharedTmpBuffer,
                    softmax({tiles, src, info, tiling, isDataFormatNZ}, dst, src, Finish::Logarithms, {sum, max}))

ASCSIM_LIBRARY_CALL(SoftmaxGrad, (typename T, bool isReuseSource = false, bool isDataFormatNZ = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src),
                    (const SoftMaxTiling& tiling, bool isFront = false, const SoftMaxShapeInfo& info = {}),
                    softmax_gradient({tiles, src, info, tiling, isDataFormatNZ}, dst, grad, src, isFront))

ASCSIM_LIBRARY_CALL(SoftmaxGradFront, (typename T, bool isBasicBlock = false, bool isDataFormatNZ = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src), ASCSIM_SHAPE,
                    softmax_gradient({tiles, src, info, tiling, isDataFormatNZ, {}, isBasicBlock}, dst, grad, src,
                                     true))

template <typename T1, typename T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
ASCSIM_FN bool AdjustSoftMaxRes(const LocalTensor<T1>& softMaxRes, const LocalTensor<T2>& maxTensor, uint32_t from,
                                T1 to, const SoftMaxShapeInfo& info) {
    using namespace ascsim_api::library;
    Tiles tiles("AdjustSoftMaxRes", {});
    tiles.require(ascsim_api::kDType<T2>, kReals);
    return replace_rows({tiles, softMaxRes, info, SoftMaxTiling(), isDataFormatNZ}, softMaxRes,
                        {maxTensor, stepSizeMode == 0 ? per_block(ascsim_api::kDType<T2>) : 1}, from,
                        ascsim_api::bits_of(to));
}

}  // namespace AscendC

#undef ASCSIM_BOTH_TYPES
#undef ASCSIM_CONFIG
#undef ASCSIM_FLAGS
#undef ASCSIM_SHAPE
#undef ASCSIM_ROWS
#undef ASCSIM_SOFTMAX
#undef ASCSIM_FLASH_TENSORS
#undef ASCSIM_FLASH
