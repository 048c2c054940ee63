// The convolution form of LoadData, which also loads plain matrices, and the registers that it reads.
#pragma once

#include "ascsim/cube/issue.h"

namespace AscendC {

constexpr int32_t PAD_SIZE = 4;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

/// Whether LoadData sets the feature map's registers from its parameters, or finds them set.
struct IsResetLoad3dConfig {
    constexpr IsResetLoad3dConfig(bool map = true, bool padding = true) : isSetFMatrix(map), isSetPadding(padding) {}

    bool isSetFMatrix;
    bool isSetPadding;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

/// Rows (m) are positions of the filter, and columns (k) the values under it. padList is left, right, top, bottom.
template <typename T>
struct LoadData3DParamsV2 {
    LoadData3DParamsV2() = default;
    constexpr LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width, uint16_t channels,
                                 uint16_t columns, uint16_t rows, uint16_t firstColumn, uint16_t firstRow,
                                 uint8_t stepW, uint8_t stepH, uint8_t tapsW, uint8_t tapsH, uint8_t dilationW,
                                 uint8_t dilationH, bool transpose, bool smallK, T padding, bool wideFilter = false,
                                 bool tallFilter = false, bool rightMap = false)
        : padList{pads[0], pads[1], pads[2], pads[3]},
          l1H(height),
          l1W(width),
          channelSize(channels),
          kExtension(columns),
          mExtension(rows),
          kStartPt(firstColumn),
          mStartPt(firstRow),
          strideW(stepW),
          strideH(stepH),
          filterW(tapsW),
          filterH(tapsH),
          dilationFilterW(dilationW),
          dilationFilterH(dilationH),
          enTranspose(transpose),
          enSmallK(smallK),
          padValue(padding),
          filterSizeW(wideFilter),
          filterSizeH(tallFilter),
          fMatrixCtrl(rightMap) {}

    uint8_t padList[PAD_SIZE] = {};
    uint16_t l1H = 0;
    uint16_t l1W = 0;
    uint16_t channelSize = 0;
    uint16_t kExtension = 0;
    uint16_t mExtension = 0;
    uint16_t kStartPt = 0;
    uint16_t mStartPt = 0;
    uint8_t strideW = 1;
    uint8_t strideH = 1;
    uint8_t filterW = 1;
    uint8_t filterH = 1;
    uint8_t dilationFilterW = 1;
    uint8_t dilationFilterH = 1;
    bool enTranspose = false;
    bool enSmallK = false;
    T padValue = T();
    bool filterSizeW = false;
    bool filterSizeH = false;
    bool fMatrixCtrl = false;
};

/// From the lowest bits up, extConfig holds kExtension, mExtension, kStartPt and mStartPt, and filterConfig the
/// strides, the filter's sides and the dilations, each with the width first.
struct LoadData3DParamsV2Pro {
    LoadData3DParamsV2Pro() = default;
    constexpr LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool smallK, bool wideFilter, bool tallFilter,
                                    bool rightMap, uint64_t extent, uint64_t filter)
        : channelSize(channels),
          enTranspose(transpose),
          enSmallK(smallK),
          filterSizeW(wideFilter),
          filterSizeH(tallFilter),
          fMatrixCtrl(rightMap),
          extConfig(extent),
          filterConfig(filter) {}

    uint16_t channelSize = 0;
    bool enTranspose = false;
    bool enSmallK = false;
    bool filterSizeW = false;
    bool filterSizeH = false;
    bool fMatrixCtrl = false;
    uint64_t extConfig = 0;
    uint64_t filterConfig = 0x010101010101;
};

/// repeatMode 0 repeats down the rows, and 1 along the columns. repeatStride counts fractals, or along the columns of a
/// 310B, pairs of them.
struct LoadDataRepeatParam {
    LoadDataRepeatParam() = default;
    constexpr LoadDataRepeatParam(uint16_t stride, uint8_t repeats, uint8_t mode, uint16_t stripStride = 0)
        : repeatStride(stride), repeatTime(repeats), repeatMode(mode), dstStride(stripStride) {}

    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1;
    uint8_t repeatMode = 0;
    uint8_t reserved = 0;
    /// In fractals, from one strip of an NZ result to the next. Only LoadDataWithStride obeys it.
    uint16_t dstStride = 0;
};
struct LoadDataRepeatParamWithStride : LoadDataRepeatParam {
    using LoadDataRepeatParam::LoadDataRepeatParam;
};

}  // namespace AscendC

namespace ascsim_api {

inline constexpr AscendC::IsResetLoad3dConfig kKeepsLoadRegisters{false, false};

/// The repeat register is kept with this bit inverted, so that it starts as one repeat.
constexpr uint64_t kOneRepeat = 1U << 16;

/// Fields of one width in a word, the first in the lowest bits.
template <int bits, typename... Fields>
constexpr uint64_t packed(Fields... fields) {
    uint64_t word = 0;
    int shift = -bits;
    ((word |= static_cast<uint64_t>(fields) << (shift += bits)), ...);
    return word;
}

/// Where the result is NZ, the distance between its strips is the register's `with_stride`, and otherwise a guess.
ASCSIM_FN void load_unfolded(Operand dst, Operand src, const AscendC::LoadData3DParamsV2Pro& params, uint64_t padding,
                             bool with_stride = false) {
    if (params.enSmallK) unsupported("LoadData with enSmallK");
    hold_load_type(dst);
    ascsim::Load3dParameters load{};
    load.feature_map = cube_register(params.fMatrixCtrl ? CubeRegister::RightMap : CubeRegister::LeftMap);
    load.extent = params.extConfig;
    load.filter = (params.filterConfig & 0xFFFFFFFFFFFF) | packed<1>(params.filterSizeW, params.filterSizeH) << 48;
    load.repeat = cube_register(CubeRegister::LoadRepeat) ^ kOneRepeat;
    if constexpr (!kFeatures.left_in_nz) {
        load.boundary = static_cast<int64_t>(cube_register(CubeRegister::LoadBoundary));
    } else if (!with_stride) {
        const uint64_t rows = static_cast<uint16_t>(params.extConfig >> (params.enTranspose ? 0 : 16));
        load.repeat = static_cast<uint32_t>(load.repeat) | (rows + 15) / 16 << 32;
    }
    load.channels = params.channelSize;
    load.transposes = params.enTranspose;
    issue(with_stride ? "LoadDataWithStride" : "LoadData", with<Opcode::Load3d>(load), dst, src, padding);
}

}  // namespace ascsim_api

namespace AscendC {

ASCSIM_FN void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE], const FmatrixMode& fmatrixMode) {
    using namespace ascsim_api;
    set_cube_register(fmatrixMode == FmatrixMode::FMATRIX_LEFT ? CubeRegister::LeftMap : CubeRegister::RightMap,
                      packed<16>(l1W, l1H) | packed<8>(padList[0], padList[1], padList[2], padList[3]) << 32);
}

template <typename T>
ASCSIM_FN void SetLoadDataPaddingValue(T padValue) {
    ascsim_api::set_cube_register(ascsim_api::CubeRegister::LoadPadding, ascsim_api::bits_of(padValue));
}

ASCSIM_FN void SetLoadDataRepeat(const LoadDataRepeatParam& repeatParams) {
    using namespace ascsim_api;
    if (!break_where_it_matters(ascsim::rules::kLoadRepeatAbsent, "SetLoadDataRepeat", repeatParams.repeatTime != 1))
        return;
    hold_where_it_matters(ascsim::rules::kLoadRepeatMode, "SetLoadDataRepeat", repeatParams.repeatMode,
                          repeatParams.repeatTime > 1);
    const auto stride = static_cast<uint16_t>(
        repeatParams.repeatStride << (kFeatures.doubles_load_repeat_stride && repeatParams.repeatMode == 1));
    set_cube_register(
        CubeRegister::LoadRepeat,
        packed<16>(stride, packed<8>(repeatParams.repeatTime, repeatParams.repeatMode), repeatParams.dstStride) ^
            kOneRepeat);
}

ASCSIM_FN void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& repeatParams) {
    if (!ascsim_api::kFeatures.left_in_nz)
        return ascsim_api::not_on_this_chip("SetLoadDataRepeatWithStride", ascsim_api::kNeeds950);
    SetLoadDataRepeat(repeatParams);
}

ASCSIM_FN void SetLoadDataBoundary(uint32_t boundaryValue) {
    if (!ascsim_api::break_where_it_matters(ascsim::rules::kLoadBoundaryAbsent, "SetLoadDataBoundary",
                                            boundaryValue != 0))
        return;
    ascsim_api::set_cube_register(ascsim_api::CubeRegister::LoadBoundary, boundaryValue);
}

template <typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData3DParamsV2Pro& loadDataParams) {
    using namespace ascsim_api;
    load_unfolded(operand(dst), operand(src), loadDataParams, repeated<T>(cube_register(CubeRegister::LoadPadding)));
}

}  // namespace AscendC

namespace ascsim_api {

template <typename T, typename U>
ASCSIM_FN void set_up_and_unfold(Operand dst, Operand src, const AscendC::LoadData3DParamsV2<U>& params,
                                 AscendC::IsResetLoad3dConfig config, bool with_stride) {
    if (config.isSetFMatrix)
        AscendC::SetFmatrix(params.l1H, params.l1W, params.padList,
                            static_cast<AscendC::FmatrixMode>(params.fMatrixCtrl));
    if (config.isSetPadding) AscendC::SetLoadDataPaddingValue(params.padValue);
    load_unfolded(
        dst, src,
        {params.channelSize, params.enTranspose, params.enSmallK, params.filterSizeW, params.filterSizeH,
         params.fMatrixCtrl, packed<16>(params.kExtension, params.mExtension, params.kStartPt, params.mStartPt),
         packed<8>(params.strideW, params.strideH, params.filterW, params.filterH, params.dilationFilterW,
                   params.dilationFilterH)},
        repeated<T>(cube_register(CubeRegister::LoadPadding)), with_stride);
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, const IsResetLoad3dConfig& defaultConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename U = PrimT<T>>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<U>& params) {
    ascsim_api::set_up_and_unfold<T>(ascsim_api::operand(dst), ascsim_api::operand(src), params, defaultConfig, false);
}

template <typename T, const IsResetLoad3dConfig& defaultConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename U = PrimT<T>>
ASCSIM_FN void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                  const LoadData3DParamsV2<U>& params) {
    if (!ascsim_api::kFeatures.left_in_nz)
        return ascsim_api::not_on_this_chip("LoadDataWithStride", ascsim_api::kNeeds950);
    ascsim_api::set_up_and_unfold<T>(ascsim_api::operand(dst), ascsim_api::operand(src), params, defaultConfig, true);
}

}  // namespace AscendC
