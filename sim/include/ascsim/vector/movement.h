// Fills, masked copies, broadcasts and transposes.
#pragma once

#include "ascsim/vector/masks.h"

namespace AscendC {

template <typename T>
ASCSIM_FN void Duplicate(const LocalTensor<T>& dst, const T& scalarValue, const int32_t& count) {
    ASCSIM_REFUSE_TYPES_IF(ascsim_api::kRefused<ascsim::Opcode::Duplicate, T>);
    if constexpr (ascsim_api::kInRegisters && ascsim_api::kBits<T> == 4)
        return Duplicate(dst.template ReinterpretCast<uint8_t>(),
                         static_cast<uint8_t>(ascsim_api::bits_of(scalarValue)), count / 2);
    issue_vector("Duplicate", {ascsim::Opcode::Duplicate}, ascsim_api::by_count(count),
                 {ascsim_api::dense_operand(dst)}, ascsim_api::bits_of(scalarValue));
}

ASCSIM_MASKED(Duplicate, uint64_t, uint64_t, (typename T, bool isSetMask = true),
              (const LocalTensor<T>& dst, const T& scalarValue),
              (uint8_t repeatTime, uint16_t dstBlockStride, uint8_t dstRepeatStride),
              ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Duplicate, T>);
              issue_vector("Duplicate", {ascsim::Opcode::Duplicate}, by_mask(mask, repeatTime, isSetMask),
                           {operand(dst, dstBlockStride, dstRepeatStride)}, bits_of(scalarValue)))

template <typename T>
ASCSIM_FN void CreateVecIndex(LocalTensor<T> dst, const T& firstValue, uint32_t count) {
    using namespace ascsim_api;
    const uint32_t lanes = lanes_per_repeat(kDType<T>);
    const uint32_t block = lanes / DEFAULT_BLK_NUM;
    const bool by_adding = kFeatures.indices_by_adding && count > block;
    if (by_adding) require_normal_mode("CreateVecIndex");
    issue_vector("CreateVecIndex", {Opcode::CreateVecIndex}, by_count(count), {dense_operand(dst)},
                 bits_of(firstValue));
    // The device makes each block, and then each repeat, from the one before. The mask of the last stays behind.
    if (by_adding) SetVectorMask<T>(static_cast<int32_t>((count - 1) % (count > lanes ? lanes : block) + 1));
}

ASCSIM_MASKED(CreateVecIndex, uint64_t, uint64_t, (typename T), (LocalTensor<T> & dst, const T& firstValue),
              (uint8_t repeatTime, uint16_t dstBlkStride, uint8_t dstRepStride),
              issue_vector("CreateVecIndex", {ascsim::Opcode::CreateVecIndex}, by_mask(mask, repeatTime),
                           {operand(dst, dstBlkStride, dstRepStride)}, bits_of(firstValue)))

struct CopyRepeatParams {
    constexpr CopyRepeatParams() = default;
    constexpr CopyRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep)
        : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}

    uint16_t dstStride = 1, srcStride = 1, dstRepeatSize = 8, srcRepeatSize = 8;
};

ASCSIM_MASKED(Copy, uint64_t, const uint64_t, (typename T, bool isSetMask = true),
              (const LocalTensor<T>& dst, const LocalTensor<T>& src),
              (uint8_t repeatTime, const CopyRepeatParams& repeatParams),
              issue_vector("Copy", {ascsim::Opcode::Copy}, by_mask(mask, repeatTime, isSetMask),
                           {operand(dst, repeatParams.dstStride, repeatParams.dstRepeatSize),
                            operand(src, repeatParams.srcStride, repeatParams.srcRepeatSize)}))

struct BrcbRepeatParams {
    constexpr BrcbRepeatParams() = default;
    constexpr BrcbRepeatParams(uint16_t dstBlk, uint16_t dstRep) : dstRepStride(dstRep), dstBlkStride(dstBlk) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint16_t dstRepStride = 8, dstBlkStride = 1;
    uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

template <typename T>
ASCSIM_FN void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t repeatTime,
                    const BrcbRepeatParams& repeatParams) {
    using namespace ascsim_api;
    const Tensor scratch = kBits<T> == 16 ? reserved_ub(768, 1024) : reserved_ub(256);
    const bool transposes = kFeatures.brcb_transposes && repeatParams.dstBlkStride <= 1;
    issue_vector("Brcb", {Opcode::Brcb}, by_repeats_filling_mask(repeatTime),
                 {operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride),
                  operand(src),
                  {},
                  {},
                  transposes ? Operand{&scratch, DType::Uint8} : Operand{}});
}

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_NZ2ND_0213,
    TRANSPOSE_NZ2NZ_0213,
    TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITHOUT_N,
    TRANSPOSE_NZ2NZ_012_WITHOUT_N,
    TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM,
    TRANSPOSE_GRAD_ND_UB_GM,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW,
    TRANSPOSE_ND2ND_021,
    TRANSPOSE_ND2ND_102,
    TRANSPOSE_ND2ND_210,
    TRANSPOSE_ND2NZ_WITH_INTLV,
};

struct TransposeParamsExt {
    constexpr TransposeParamsExt() = default;
    constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

template <typename T>
ASCSIM_FN void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
    issue_vector("Transpose", {ascsim::Opcode::Transpose}, ascsim_api::by_repeats(1), {operand(dst), operand(src)});
}

template <typename T>
ASCSIM_FN void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                         const LocalTensor<uint8_t>& sharedTmpBuffer, const TransposeParamsExt& transposeParams) {
    const TransposeType type = transposeParams.transposeType;
    if (type == TransposeType::TRANSPOSE_TYPE_NONE) return;
    if (type == TransposeType::TRANSPOSE_ND2ND_B16) return Transpose(dst, src);
    if (!ascsim_api::hold_vector(
            ascsim::rules::kTransposeType, "Transpose",
            type == TransposeType::TRANSPOSE_NCHW2NHWC || type == TransposeType::TRANSPOSE_NHWC2NCHW))
        return;
    ascsim::ChannelParameters shape{};
    shape.images = transposeParams.nSize;
    shape.channels = transposeParams.cSize;
    shape.pixels = int64_t{transposeParams.hSize} * transposeParams.wSize;
    shape.to_channels_last = type == TransposeType::TRANSPOSE_NCHW2NHWC;
    issue_vector("Transpose", ascsim_api::with<ascsim::Opcode::TransposeChannels>(shape), ascsim_api::by_repeats(1),
                 {operand(dst), operand(src), operand(sharedTmpBuffer)});
}

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRep, uint16_t srcRep)
        : dstHighHalf(dstHigh),
          srcHighHalf(srcHigh),
          repeatTimes(repeats),
          dstRepStride(dstRep),
          srcRepStride(srcRep) {}

    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;
};

}  // namespace AscendC

namespace ascsim_api {

/// The 16 destinations and 16 sources of TransDataTo5HD.
struct BlockLists {
    static constexpr int kLength = AscendC::NCHW_CONV_ADDR_LIST_SIZE;

    ASCSIM_FN void take_pointers(const uint64_t* dst, const uint64_t* src) {
        for (int i = 0; i < 2 * kLength; ++i) blocks[i] = ub_at_pointer(i < kLength ? dst[i] : src[i - kLength]);
    }

    /// `dst_list` and `src_list` are the tensors that held the pointers, if any did.
    ASCSIM_FN void transpose(DType dtype, const AscendC::TransDataTo5HDParams& params, Operand dst_list = {},
                             Operand src_list = {}) const {
        Operand listed[2 * kLength];
        for (int i = 0; i < 2 * kLength; ++i)
            listed[i] = {&blocks[i], dtype, 1, i < kLength ? params.dstRepStride : params.srcRepStride};
        issue_vector("TransDataTo5HD", with<Opcode::TransDataTo5HD>({params.dstHighHalf, params.srcHighHalf}),
                     by_repeats(params.repeatTimes), {listed[0], listed[kLength], dst_list, src_list}, 0, listed,
                     2 * kLength);
    }

    Tensor blocks[2 * kLength];
};

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                              const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE],
                              const TransDataTo5HDParams& nchwconvParams) {
    ascsim_api::BlockLists lists;
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
        lists.blocks[i] = dstList[i].raw;
        lists.blocks[NCHW_CONV_ADDR_LIST_SIZE + i] = srcList[i].raw;
    }
    lists.transpose(ascsim_api::kDType<T>, nchwconvParams);
}

template <typename T>
ASCSIM_FN void TransDataTo5HD(uint64_t dstList[NCHW_CONV_ADDR_LIST_SIZE], uint64_t srcList[NCHW_CONV_ADDR_LIST_SIZE],
                              const TransDataTo5HDParams& nchwconvParams) {
    ascsim_api::BlockLists lists;
    lists.take_pointers(dstList, srcList);
    lists.transpose(ascsim_api::kDType<T>, nchwconvParams);
}

template <typename T>
ASCSIM_FN void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                              const TransDataTo5HDParams& nchwconvParams) {
    uint64_t pointers[2][NCHW_CONV_ADDR_LIST_SIZE];
    ascsim_load(&dst.raw, 0, pointers[0], sizeof(pointers[0]));
    ascsim_load(&src.raw, 0, pointers[1], sizeof(pointers[1]));
    ascsim_api::BlockLists lists;
    lists.take_pointers(pointers[0], pointers[1]);
    lists.transpose(ascsim_api::kDType<T>, nchwconvParams, untyped_operand(dst), untyped_operand(src));
}

}  // namespace AscendC
