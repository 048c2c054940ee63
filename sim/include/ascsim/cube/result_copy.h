// DataCopy with DataCopyEnhancedParams: between CO1 and CO2 on a coupled chip, and a plain copy on any other path.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/rules/cube_rules.h"

enum pad_t { PAD_NONE, PAD_MODE1, PAD_MODE2, PAD_MODE3, PAD_MODE4, PAD_MODE5, PAD_MODE6, PAD_MODE7, PAD_MODE8 };

namespace AscendC {

using ::pad_t;

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

/// blockLen counts whole fractals under BLOCK_MODE_MATRIX, and their first rows under BLOCK_MODE_VECTOR. A gap counts
/// fractals in L0C, and blocks in UB.
struct DataCopyEnhancedParams {
    DataCopyEnhancedParams() = default;
    constexpr DataCopyEnhancedParams(BlockMode mode, DeqScale scaling, uint64_t scale, uint8_t storeMode, bool relu,
                                     pad_t padding, uint64_t paddingValue)
        : blockMode(mode),
          deqScale(scaling),
          deqValue(scale),
          sidStoreMode(storeMode),
          isRelu(relu),
          padMode(padding),
          padValue(paddingValue) {}

    BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
    DeqScale deqScale = DeqScale::DEQ_NONE;
    uint64_t deqValue = 0;
    uint8_t sidStoreMode = 0;
    bool isRelu = false;
    pad_t padMode = PAD_NONE;
    uint64_t padValue = 0;
    uint64_t deqTensorAddr = 0;
};

}  // namespace AscendC

namespace ascsim_api {

ASCSIM_FN void copy_enhanced(Operand dst, Operand src, const AscendC::DataCopyParams& params,
                             const AscendC::DataCopyEnhancedParams& more) {
    using AscendC::BlockMode;
    using AscendC::DeqScale;
    if (dst.tensor->space != Space::L0C && src.tensor->space != Space::L0C) return copy_blocks(dst, src, params);
    if (ASCSIM_SPLIT_CORES && g_coreType == AscendC::AIC && src.tensor->space == Space::L1)
        unsupported("DataCopy from L1 to L0C");
    hold(ascsim::rules::kResultCopyBlockMode, "DataCopy",
         more.blockMode == BlockMode::BLOCK_MODE_MATRIX || more.blockMode == BlockMode::BLOCK_MODE_VECTOR);
    const bool scaled = more.deqScale != DeqScale::DEQ_NONE;
    if (scaled && (dst.dtype != DType::Half || (more.deqScale != DeqScale::DEQ && more.deqScale != DeqScale::DEQ16)))
        unsupported("DataCopy with a deqScale other than DEQ or DEQ16 to half");
    // DEQ's scale is a half. DEQ16 has a bit for ReLU of its own.
    const bool half_scale = more.deqScale == DeqScale::DEQ;
    const uint64_t scale = half_scale ? bits_of(static_cast<float>(from_bits<half>(more.deqValue))) : more.deqValue;
    ascsim::ResultCopyParameters copy{};
    copy.bursts = params.blockCount;
    copy.pieces = params.blockLen;
    copy.piece_elements = more.blockMode == BlockMode::BLOCK_MODE_MATRIX ? 256 : 16;
    copy.src_gap = params.srcStride;
    copy.dst_gap = params.dstStride;
    copy.relu = more.isRelu || (scaled && (scale >> 47 & 1) != 0);
    copy.scaled = scaled;
    issue("DataCopy", with<Opcode::CopyResults>(copy), dst, src, scale);
}

}  // namespace ascsim_api

namespace AscendC {

#define ASCSIM_ENHANCED(Dst, Src, ...)                                                                              \
    template <__VA_ARGS__>                                                                                          \
    ASCSIM_FN void DataCopy(const Dst& dst, const Src& src, const DataCopyParams& intriParams,                      \
                            const DataCopyEnhancedParams& enhancedParams) {                                         \
        ascsim_api::copy_enhanced(ascsim_api::operand(dst), ascsim_api::operand(src), intriParams, enhancedParams); \
    }
ASCSIM_ENHANCED(LocalTensor<T>, GlobalTensor<T>, typename T)
ASCSIM_ENHANCED(GlobalTensor<T>, LocalTensor<T>, typename T)
ASCSIM_ENHANCED(LocalTensor<T>, LocalTensor<U>, typename T, typename U)
#undef ASCSIM_ENHANCED

}  // namespace AscendC
