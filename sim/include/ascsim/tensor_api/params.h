// The traits and the parameters of the tensor API's copies and products.
#pragma once

#include "ascsim/cube.h"

namespace AscendC::Te {

enum class MmadType : uint8_t { NORMAL, MX };
enum class RoundMode : uint8_t { DEFAULT, HYBRID };
enum DualDstMode : uint8_t { DUAL_DST_DISABLE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N };

struct MmadTrait {
    constexpr MmadTrait() {}
    constexpr MmadTrait(int32_t offset, bool align, bool fromBias, bool noGemv, MmadType type)
        : fmOffset(offset), kDirectionAlign(align), cmatrixSource(fromBias), disableGemv(noGemv), mmadType(type) {}

    int32_t fmOffset = 0;
    bool kDirectionAlign = false, cmatrixSource = false, disableGemv = true;
    MmadType mmadType = MmadType::NORMAL;
};
struct CopyL0C2UBTrait {
    constexpr CopyL0C2UBTrait(RoundMode mode = RoundMode::DEFAULT, bool relu = false, bool split = false,
                              DualDstMode halves = DUAL_DST_DISABLE)
        : roundMode(mode), enableRelu(relu), enableChannelSplit(split), dualDstCtl(halves) {}

    RoundMode roundMode;
    bool enableRelu, enableChannelSplit;
    DualDstMode dualDstCtl;
};
using CopyL0C2GMTrait = CopyL0C2UBTrait;
using CopyL0C2L1Trait = CopyL0C2UBTrait;

struct MmadParams {
    constexpr MmadParams() {}
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromZero)
        : m(rows), n(columns), k(depth), unitFlag(flag), cmatrixInitVal(fromZero) {}

    uint16_t m = 0, n = 0, k = 0;
    uint8_t unitFlag = 0;
    bool cmatrixInitVal = false;
};
struct FixpipeParams {
    constexpr FixpipeParams(uint8_t flag = 0, bool secondCore = false) : unitFlag(flag), subBlockId(secondCore) {}

    uint8_t unitFlag;
    bool subBlockId;
};
template <typename T>
struct Img2ColParams {
    uint16_t mExtension = 0, kExtension = 0;
    uint8_t padList[PAD_SIZE] = {};
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1, dilationFilterH = 1;
    bool filterSizeW = false, filterSizeH = false, transpose = false, fMatrixCtrl = false;
    T padValue = 0;
};

}  // namespace AscendC::Te
