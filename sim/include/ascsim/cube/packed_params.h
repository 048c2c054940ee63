// The "bit mode" forms of the cube's calls, whose parameters are kept as the words of the instruction.
#pragma once

#include "ascsim/cube/load_3d.h"
#include "ascsim/cube/mmad.h"

namespace ascsim_api {

class PackedWords {
public:
    constexpr void SetConfig0(uint64_t word) { words_[0] = word; }
    constexpr void SetConfig1(uint64_t word) { words_[1] = word; }
    constexpr uint64_t GetConfig0() const { return words_[0]; }
    constexpr uint64_t GetConfig1() const { return words_[1]; }

protected:
    /// `first` counts bits through the words.
    constexpr uint64_t field(int first, int bits) const {
        return words_[first / 64] >> first % 64 & ((1ULL << bits) - 1);
    }
    constexpr void set_field(int first, int bits, uint64_t value) {
        words_[first / 64] ^= ((field(first, bits) ^ value) & ((1ULL << bits) - 1)) << first % 64;
    }

private:
    uint64_t words_[3] = {};
};

}  // namespace ascsim_api

#define ASCSIM_PACKED_FIELD(Type, Name, first, bits)                                               \
    constexpr void Set##Name(Type value) { set_field(first, bits, static_cast<uint64_t>(value)); } \
    constexpr Type Get##Name() const { return static_cast<Type>(field(first, bits)); }

namespace AscendC {

struct Load2DBitModeParam : ascsim_api::PackedWords {
    Load2DBitModeParam() = default;
    constexpr Load2DBitModeParam(const LoadData2DParamsV2& params) {
        SetMStartPosition(params.mStartPosition), SetKStartPosition(params.kStartPosition);
        SetMStep(params.mStep), SetKStep(params.kStep);
        SetSrcStride(params.srcStride), SetDstStride(params.dstStride), SetIfTranspose(params.ifTranspose);
    }

    ASCSIM_PACKED_FIELD(uint32_t, MStartPosition, 0, 16)
    ASCSIM_PACKED_FIELD(uint32_t, KStartPosition, 16, 16)
    ASCSIM_PACKED_FIELD(uint16_t, MStep, 32, 8)
    ASCSIM_PACKED_FIELD(uint16_t, KStep, 40, 8)
    ASCSIM_PACKED_FIELD(int32_t, SrcStride, 64, 16)
    ASCSIM_PACKED_FIELD(uint16_t, DstStride, 80, 16)
    ASCSIM_PACKED_FIELD(bool, IfTranspose, 128, 1)
};

struct Load3DBitModeParam : ascsim_api::PackedWords {
    Load3DBitModeParam() = default;
    template <typename T>
    constexpr Load3DBitModeParam(const LoadData3DParamsV2<T>& params) {
        SetConfig0(ascsim_api::packed<16>(params.kExtension, params.mExtension, params.kStartPt, params.mStartPt));
        SetStrideW(params.strideW), SetStrideH(params.strideH), SetFilterW(params.filterW), SetFilterH(params.filterH);
        SetDilationFilterW(params.dilationFilterW), SetDilationFilterH(params.dilationFilterH);
        SetFilterSizeW(params.filterSizeW), SetFilterSizeH(params.filterSizeH);
        SetTranspose(params.enTranspose), SetFMatrixCtrl(params.fMatrixCtrl), SetChannelSize(params.channelSize);
    }

    ASCSIM_PACKED_FIELD(uint16_t, KExtension, 0, 16)
    ASCSIM_PACKED_FIELD(uint16_t, MExtension, 16, 16)
    ASCSIM_PACKED_FIELD(uint16_t, KStartPt, 32, 16)
    ASCSIM_PACKED_FIELD(uint16_t, MStartPt, 48, 16)
    ASCSIM_PACKED_FIELD(uint8_t, StrideW, 64, 6)
    ASCSIM_PACKED_FIELD(uint8_t, StrideH, 70, 6)
    ASCSIM_PACKED_FIELD(uint8_t, FilterW, 76, 8)
    ASCSIM_PACKED_FIELD(uint8_t, FilterH, 84, 8)
    ASCSIM_PACKED_FIELD(uint8_t, DilationFilterW, 92, 8)
    ASCSIM_PACKED_FIELD(uint8_t, DilationFilterH, 100, 8)
    ASCSIM_PACKED_FIELD(bool, FilterSizeW, 108, 1)
    ASCSIM_PACKED_FIELD(bool, FilterSizeH, 109, 1)
    ASCSIM_PACKED_FIELD(bool, Transpose, 110, 1)
    ASCSIM_PACKED_FIELD(bool, FMatrixCtrl, 111, 1)
    ASCSIM_PACKED_FIELD(uint16_t, ChannelSize, 112, 16)
};

/// The word goes into the register as it is. The vendor's class calls its low half the height, where the register has
/// the width.
struct SetFMatrixBitModeParams : ascsim_api::PackedWords {
    SetFMatrixBitModeParams() = default;
    template <typename T>
    constexpr SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& params) {
        SetL1H(params.l1H), SetL1W(params.l1W), SetPadList(params.padList);
    }

    ASCSIM_PACKED_FIELD(uint16_t, L1H, 0, 16)
    ASCSIM_PACKED_FIELD(uint16_t, L1W, 16, 16)
    constexpr void SetPadList(const uint8_t pads[PAD_SIZE]) {
        set_field(32, 32, ascsim_api::packed<8>(pads[0], pads[1], pads[2], pads[3]));
    }
};

struct MmadBitModeParams : ascsim_api::PackedWords {
    MmadBitModeParams() = default;
    constexpr MmadBitModeParams(const MmadParams& params) {
        SetM(params.m), SetK(params.k), SetN(params.n), SetUnitFlag(params.unitFlag);
        SetDisableGemv(params.disableGemv), SetCmatrixSource(params.cmatrixSource),
            SetCmatrixInitVal(params.cmatrixInitVal);
    }

    ASCSIM_PACKED_FIELD(uint16_t, M, 0, 12)
    ASCSIM_PACKED_FIELD(uint16_t, K, 12, 12)
    ASCSIM_PACKED_FIELD(uint16_t, N, 24, 12)
    ASCSIM_PACKED_FIELD(uint8_t, UnitFlag, 55, 2)
    ASCSIM_PACKED_FIELD(bool, DisableGemv, 61, 1)
    ASCSIM_PACKED_FIELD(bool, CmatrixSource, 62, 1)
    ASCSIM_PACKED_FIELD(bool, CmatrixInitVal, 63, 1)

    /// A call with a bias starts from that.
    constexpr MmadParams unpacked(bool biased) const {
        MmadParams params(GetM(), GetN(), GetK(), GetUnitFlag(), GetCmatrixSource(), GetCmatrixInitVal() && !biased);
        params.disableGemv = GetDisableGemv();
        return params;
    }
};

template <TPosition Dst, TPosition Src, typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& params) {
    LoadData(dst, src,
             LoadData2DParamsV2(params.GetMStartPosition(), params.GetKStartPosition(), params.GetMStep(),
                                params.GetKStep(), static_cast<int16_t>(params.GetSrcStride()), params.GetDstStride(),
                                params.GetIfTranspose(), 0));
}

template <TPosition Dst, TPosition Src, typename T>
ASCSIM_FN void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& params) {
    using namespace ascsim_api;
    load_unfolded(operand(dst), operand(src),
                  {params.GetChannelSize(), params.GetTranspose(), false, params.GetFilterSizeW(),
                   params.GetFilterSizeH(), params.GetFMatrixCtrl(), params.GetConfig0(),
                   packed<8>(params.GetStrideW(), params.GetStrideH(), params.GetFilterW(), params.GetFilterH(),
                             params.GetDilationFilterW(), params.GetDilationFilterH())},
                  repeated<T>(cube_register(CubeRegister::LoadPadding)), true);
}

ASCSIM_FN void SetFmatrix(const SetFMatrixBitModeParams& param, const FmatrixMode& fmatrixMode) {
    using ascsim_api::CubeRegister;
    set_cube_register(fmatrixMode == FmatrixMode::FMATRIX_LEFT ? CubeRegister::LeftMap : CubeRegister::RightMap,
                      param.GetConfig0());
}

#define ASCSIM_PACKED_PRODUCT(Name)                                                                        \
    template <typename T, typename U, typename S>                                                          \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter, \
                        const MmadBitModeParams& params) {                                                 \
        Name(dst, fm, filter, params.unpacked(false));                                                     \
    }                                                                                                      \
    template <typename T, typename U, typename S, typename V>                                              \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter, \
                        const LocalTensor<V>& bias, const MmadBitModeParams& params) {                     \
        Name(dst, fm, filter, bias, params.unpacked(true));                                                \
    }
ASCSIM_PACKED_PRODUCT(Mmad)
ASCSIM_PACKED_PRODUCT(MmadMx)

}  // namespace AscendC

#undef ASCSIM_PACKED_FIELD
#undef ASCSIM_PACKED_PRODUCT
