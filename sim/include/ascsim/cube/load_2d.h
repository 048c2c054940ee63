// Loads of whole fractals into L1, L0A and L0B; filling those with a constant; and a half bias on its way to the bias
// table.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/cube/load_grid.h"

namespace AscendC {

/// Everything counts fractals of 512 bytes. srcStride is from start to start, and dstGap from an end to the next start.
struct LoadData2DParams {
    LoadData2DParams() = default;
    constexpr LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t stride, uint8_t stream, uint16_t gap,
                               bool transpose, uint8_t backwards)
        : startIndex(start),
          dstGap(gap),
          srcStride(stride),
          ifTranspose(transpose),
          repeatTimes(repeats),
          sid(stream),
          addrMode(backwards) {}

    uint16_t startIndex = 0;
    uint16_t dstGap = 0;
    uint16_t srcStride = 0;
    bool ifTranspose = false;
    uint8_t repeatTimes = 0;
    uint8_t sid = 0;
    uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

/// startIndex and srcStride count squares of elements, and the gaps count fractals.
struct LoadData2dTransposeParams {
    LoadData2dTransposeParams() = default;
    constexpr LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t stride, uint16_t gap,
                                        uint16_t fractalGap, uint8_t backwards = 0)
        : startIndex(start),
          repeatTimes(repeats),
          srcStride(stride),
          dstGap(gap),
          dstFracGap(fractalGap),
          addrMode(backwards) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0;
    uint16_t dstGap = 0;
    uint16_t dstFracGap = 0;
    uint8_t addrMode = 0;
};

/// A block is 32 bytes in L1, and a fractal in L0A and L0B.
template <typename T>
struct InitConstValueParams {
    InitConstValueParams() = default;
    constexpr InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
        : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value) {}
    constexpr InitConstValueParams(uint16_t repeats, T value) : repeatTimes(repeats), initValue(value) {}

    uint16_t repeatTimes = 0;
    uint16_t blockNum = 0;
    uint16_t dstGap = 0;
    T initValue = T();
};

}  // namespace AscendC

namespace ascsim_api {

/// The repeats, and how they step through the source.
template <typename Params>
ASCSIM_FN ascsim::FractalParameters walk_of(const Params& params) {
    return {params.repeatTimes, params.startIndex, params.addrMode != 0 ? -params.srcStride : params.srcStride};
}

/// A chip with LoadData2DParamsV2 takes each repeat for a strip. Its start then counts strides, and a load that
/// transposes into L0B loses it.
ASCSIM_FN void load_fractals_as_grid(Operand dst, Operand src, const AscendC::LoadData2DParams& params) {
    using namespace ascsim::rules;
    if (g_coreType == AscendC::AIV || params.repeatTimes == 0) return;
    const bool from_start = params.ifTranspose && dst.tensor->space == Space::L0B;
    const bool from_gm = src.tensor->space == Space::Gm;
    hold(kLoadOldStart, "LoadData", params.startIndex == 0 || (params.srcStride == 1 && !from_start), "it is %d",
         params.startIndex);
    hold(kLoadOldStride, "LoadData", (!from_gm || params.srcStride == 1) && params.addrMode == 0);
    load_grid(
        dst, src,
        {0, from_start ? 0U : params.startIndex, from_gm ? params.srcStride : uint16_t{1}, params.repeatTimes,
         static_cast<int16_t>(params.srcStride), static_cast<uint16_t>(params.dstGap + 1), params.ifTranspose, 0});
}

ASCSIM_FN void load_fractals(Operand dst, Operand src, const AscendC::LoadData2DParams& params) {
    if constexpr (kFeatures.left_in_nz) return load_fractals_as_grid(dst, src, params);
    ascsim::FractalParameters walk = walk_of(params);
    hold_load_type(dst);
    if (params.repeatTimes > 1) hold_value(ascsim::rules::kLoadGapAbsent, "LoadData", params.dstGap);
    walk.dst_gap = kFeatures.load_2d_gap ? params.dstGap : 0;
    // Nothing is transposed on its way to L1.
    walk.transposes = params.ifTranspose && dst.tensor->space != Space::L1;
    issue("LoadData", with<Opcode::Load2d>(walk), dst, src);
}

template <typename T>
ASCSIM_FN void fill_fractals(const char* api, Operand dst, const AscendC::InitConstValueParams<T>& params) {
    using namespace ascsim::rules;
    int64_t repeats = params.repeatTimes;
    if (g_coreType != AscendC::AIV && repeats != 0) {
        if (!hold(kCubeFillTypes, api, kBits<T> == 16 || kBits<T> == 32) ||
            !hold(kCubeFillShortTypes, api, kBits<T> == 16))
            return;
        repeats = kept_in_field(kCubeFillRepeats, api, repeats, true);
        hold_value(kCubeFillBlocks, api, params.blockNum);
        if (repeats > 1) hold_value(kCubeFillGap, api, params.dstGap);
    }
    const int64_t block = dst.tensor->space == Space::L1 ? 32 : 512;
    const int64_t length = kFeatures.fill_by_blocks ? params.blockNum * block : 512;
    const int64_t gap = kFeatures.fill_by_blocks ? params.dstGap * block : 0;
    issue(api, with<Opcode::FillLocal>({repeats, length, length + gap}), dst, {},
          repeated<T>(bits_of(params.initValue)));
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParams& loadDataParams) {
    ascsim_api::load_fractals(ascsim_api::operand(dst), ascsim_api::operand(src), loadDataParams);
}

template <typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParams& loadDataParams) {
    ascsim_api::load_fractals(ascsim_api::operand(dst), ascsim_api::operand(src), loadDataParams);
}

template <typename T>
ASCSIM_FN void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                     const LoadData2dTransposeParams& params) {
    ascsim::FractalParameters walk = ascsim_api::walk_of(params);
    walk.dst_gap = params.dstGap;
    walk.part_gap = params.dstFracGap;
    walk.transposes = true;
    ascsim_api::issue("LoadDataWithTranspose", ascsim_api::with<ascsim::Opcode::LoadTransposed>(walk), operand(dst),
                      operand(src));
}

/// Takes adjacent fractals only.
template <typename T = int8_t, typename U = uint8_t>
ASCSIM_FN void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& idx,
                                  const LoadData2DParams& params) {
    const ascsim::FractalParameters walk{params.repeatTimes, params.startIndex, 1};
    ascsim_api::issue_cube("LoadDataWithSparse", ascsim_api::with<ascsim::Opcode::LoadSparse>(walk),
                           {operand(dst), operand(src), operand(idx)});
}

template <typename T, typename U = PrimT<T>>
ASCSIM_FN void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
    ascsim_api::fill_fractals("Fill", ascsim_api::operand(dst), params);
}

template <typename T, typename U = PrimT<T>>
ASCSIM_FN void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
    ascsim_api::fill_fractals("InitConstValue", ascsim_api::operand(dst), params);
}

/// From half or bfloat16_t in L1 to float in the bias table. blockLen counts the table's blocks, but of the source.
template <typename T, typename U>
ASCSIM_FN void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& repeatParams) {
    if constexpr (std::is_same_v<PrimT<T>, PrimT<U>>) {
        ascsim_api::copy_blocks(ascsim_api::operand(dst), ascsim_api::operand(src), repeatParams);
    } else {
        const int64_t read = repeatParams.blockLen * ascsim_api::kBiasBlock;
        ascsim::LocalBurstParameters bias{repeatParams.blockCount, 2 * read};
        bias.dst_pitch = bias.length + repeatParams.dstStride * ascsim_api::kBiasBlock;
        bias.src_pitch = read + repeatParams.srcStride * 32;
        ascsim_api::issue("DataCopy", ascsim_api::with<ascsim::Opcode::WidenBias>(bias), operand(dst), operand(src));
    }
}

}  // namespace AscendC
