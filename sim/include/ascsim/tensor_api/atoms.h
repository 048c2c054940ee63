// The copies and products of the tensor API. Each works out the parameters of a basic call from its tensors' layouts.
#pragma once

#include "ascsim/tensor_api/matrices.h"

namespace AscendC::Te {

enum class MmadType : uint8_t { NORMAL, MX };
enum class RoundMode : uint8_t { DEFAULT, HYBRID };
enum DualDstMode : uint8_t { DUAL_DST_DISABLE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N };

struct MmadTrait {
    int32_t fmOffset = 0;
    bool kDirectionAlign = false, cmatrixSource = false, disableGemv = true;
    MmadType mmadType = MmadType::NORMAL;
};
struct CopyL0C2UBTrait {
    RoundMode roundMode = RoundMode::DEFAULT;
    bool enableRelu = false, enableChannelSplit = false;
    DualDstMode dualDstCtl = DUAL_DST_DISABLE;
};
using CopyL0C2GMTrait = CopyL0C2UBTrait;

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
    uint16_t mExtension = 0, kExtension = 0, mStartPt = 0, kStartPt = 0;
    uint8_t padList[PAD_SIZE] = {};
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1, dilationFilterH = 1;
    bool filterSizeW = false, filterSizeH = false, transpose = false, fMatrixCtrl = false;
    T padValue = 0;
};

}  // namespace AscendC::Te

namespace ascsim_api {

using AscendC::TPosition;

template <TPosition from, TPosition to, bool scales = false>
struct Route {};

template <typename Trait>
struct DefaultTrait {
    using TraitType = Trait;
    static constexpr Trait value{};
};

template <typename Operation, typename Trait, typename Params>
struct Atom {
    template <typename Given>
    constexpr Atom<Operation, Trait, Given> with(const Given& given) const {
        return {given};
    }

    Params params;
};

template <typename Dst, typename Src>
constexpr bool kTurns = Dst::Layout::kTurned != Src::Layout::kTurned;

/// The elements of a line, or of 4-bit ones their pairs.
template <typename Tensor>
constexpr int64_t stored(int64_t elements) {
    return kBits<typename Tensor::Element> == 4 ? (elements + 1) / 2 : elements;
}

template <typename Trait, typename Dst, typename Src>
ASCSIM_FN void copy_matrix(Route<TPosition::GM, TPosition::A1>, AscendC::Te::FixpipeParams, const Dst& dst,
                           const Src& src, int64_t matrix) {
    using T = typename Src::Element;
    constexpr Packing kFrom = Src::Layout::kPacking, kTo = Dst::Layout::kPacking;
    using As = std::conditional_t<kTo == Packing::ScalePairs, half, std::conditional_t<sizeof(T) == 1, uint8_t, T>>;
    const auto to = dst.template at<TPosition::A1, As>(matrix);
    const auto from = src.template at<TPosition::GM, As>(matrix);
    const int64_t lines = src.lines(), length = stored<Src>(src.length()), pitch = stored<Src>(src.line_pitch());
    if constexpr (kFrom == Packing::Lines && kTo == Packing::Strips && !kTurns<Dst, Src>) {
        AscendC::DataCopy(to, from, AscendC::Nd2NzParams(1, lines, length, 0, pitch, dst.strip_pitch(), 1, 0));
    } else if constexpr (kFrom == Packing::Lines && kTo == Packing::Strips && kBits<T> > 4) {
        AscendC::DataCopy(to, from, AscendC::Dn2NzParams(1, length, lines, 0, pitch, dst.strip_pitch(), 1, 0));
    } else if constexpr (kFrom == Packing::Lines && kTo == Packing::ScalePairs && !kTurns<Dst, Src> && kBits<T> == 8) {
        AscendC::DataCopy(to, from,
                          AscendC::Dn2NzParams(1, length / 2, lines, 0, pitch / 2, dst.line_pitch() / 2, 1, 0));
    } else if constexpr (kFrom == Packing::Lines && kTo == Packing::Lines && !kTurns<Dst, Src>) {
        const int64_t blocks = stored<Dst>(dst.line_pitch()) * sizeof(T) / AscendC::ONE_BLK_SIZE;
        AscendC::DataCopy(to, from, AscendC::Nd2NzParams(1, lines, length, 0, pitch, 1, lines > 1 ? blocks : 1, 0));
    } else if constexpr (kFrom == Packing::Strips && kTo == Packing::Strips && !kTurns<Dst, Src>) {
        AscendC::DataCopy(to, from,
                          AscendC::DataCopyParams(steps_over(src.length(), Src::kStripWidth), lines,
                                                  src.strip_pitch() - lines, dst.strip_pitch() - lines));
    } else {
        unsupported("Te::Copy from GM to L1 between these layouts");
    }
}

/// Into L0A or L0B.
template <typename Trait, TPosition to, typename Dst, typename Src>
ASCSIM_FN void copy_matrix(Route<TPosition::A1, to>, AscendC::Te::FixpipeParams, const Dst& dst, const Src& src,
                           int64_t matrix) {
    constexpr int64_t kWidth = Src::kStripWidth, kSquare = kWidth > 16 ? kWidth : 16;
    if (Src::Layout::kPacking != Packing::Strips || Dst::Layout::kPacking != Packing::Strips ||
        Dst::Layout::kTurned != (to == TPosition::B2))
        return unsupported("Te::Copy from L1 to L0A or L0B between these layouts");
    int64_t down = steps_over(dst.lines(), 16), strips = steps_over(dst.length(), kWidth);
    if (kTurns<Dst, Src>) {
        down = steps_over(dst.length(), kSquare) * kSquare / 16;
        strips = steps_over(dst.lines(), kSquare) * kSquare / kWidth;
    }
    AscendC::LoadData(dst.template at<to>(matrix), src.template at<TPosition::A1>(matrix),
                      AscendC::LoadData2DParamsV2(0, 0, down, strips, src.strip_pitch() / 16, dst.strip_pitch() / 16,
                                                  kTurns<Dst, Src>, 0));
}

template <typename Trait, typename T, typename Dst, typename Src>
ASCSIM_FN void copy_matrix(Route<TPosition::A1, TPosition::A2>, const AscendC::Te::Img2ColParams<T>& p, const Dst& dst,
                           const Src& src, int64_t matrix) {
    AscendC::SetLoadDataRepeatWithStride({0, 1, 0, static_cast<uint16_t>(dst.strip_pitch() / 16)});
    AscendC::LoadDataWithStride(
        dst.template at<TPosition::A2>(matrix), src.template at<TPosition::A1>(matrix),
        AscendC::LoadData3DParamsV2<T>(p.padList, src.frame.height, src.lines() / src.frame.height, src.length(),
                                       p.kExtension, p.mExtension, p.kStartPt, p.mStartPt, p.strideW, p.strideH,
                                       p.filterW, p.filterH, p.dilationFilterW, p.dilationFilterH, p.transpose, false,
                                       p.padValue, p.filterSizeW, p.filterSizeH, p.fMatrixCtrl));
}

template <typename Trait, TPosition to, typename Dst, typename Src>
ASCSIM_FN void copy_matrix(Route<TPosition::A1, to, true>, AscendC::Te::FixpipeParams, const Dst& dst, const Src& src,
                           int64_t matrix) {
    const Space space = to == TPosition::A2 ? Space::L0AScales : Space::L0BScales;
    load_scales(table_from(space, dst.template at<to>(matrix).raw.address), src.template at<TPosition::A1>(matrix).raw,
                AscendC::LoadData2DMxParams(0, 0, steps_over(dst.lines(), 16), dst.length() / 2, src.line_pitch() / 2,
                                            dst.line_pitch() / 2));
}

template <typename Trait, typename Dst, typename Src>
ASCSIM_FN void copy_matrix(Route<TPosition::A1, TPosition::C2>, AscendC::Te::FixpipeParams, const Dst& dst,
                           const Src& src, int64_t matrix) {
    const int64_t blocks = steps_over(src.length() * sizeof(typename Src::Element), AscendC::ONE_BLK_SIZE);
    AscendC::DataCopy(dst.template at<TPosition::C2>(matrix), src.template at<TPosition::A1>(matrix),
                      AscendC::DataCopyParams(1, blocks + (sizeof(typename Src::Element) == 4 ? blocks % 2 : 0), 0, 0));
}

template <typename Trait, TPosition from, typename Dst, typename Src>
ASCSIM_FN std::enable_if_t<from == TPosition::VECCALC> copy_matrix(Route<from, TPosition::GM>,
                                                                   AscendC::Te::FixpipeParams, const Dst& dst,
                                                                   const Src& src, int64_t matrix) {
    constexpr int64_t kSize = sizeof(typename Src::Element), kBlock = AscendC::ONE_BLK_SIZE;
    if (Src::Layout::kPacking != Packing::Lines || Dst::Layout::kPacking != Packing::Lines || kTurns<Dst, Src>)
        return unsupported("Te::Copy from UB to GM between these layouts");
    const int64_t bytes = stored<Src>(src.length()) * kSize;
    const int64_t gap = stored<Src>(src.line_pitch()) * kSize / kBlock - steps_over(bytes, kBlock);
    AscendC::DataCopyPad(dst.template at<TPosition::GM>(matrix), src.template at<from>(matrix),
                         AscendC::DataCopyExtParams(src.lines(), bytes, src.lines() > 1 ? gap : 0,
                                                    stored<Dst>(dst.line_pitch()) * kSize - bytes, 0));
}

/// The mode that turns Sum into T. The one for a table of scales follows the one for a single scale.
template <typename T, typename Sum>
constexpr QuantMode_t scaling_to(bool hybrid) {
    constexpr bool kWhole = std::is_same_v<Sum, int32_t>;
    if (std::is_same_v<T, half>) return kWhole ? DEQF16 : QF322F16_PRE;
    if (std::is_same_v<T, bfloat16_t>) return kWhole ? QS322BF16_PRE : QF322BF16_PRE;
    if (std::is_same_v<T, fp8_e4m3fn_t>) return QF322FP8_PRE;
    if (std::is_same_v<T, hifloat8_t>) return hybrid ? QF322HIF8_PRE_HYBRID : QF322HIF8_PRE;
    if (std::is_same_v<T, float>) return QF322F32_PRE;
    return kWhole ? REQ8 : QF322B8_PRE;
}

/// `scale` is nothing, a word, or a row of words in L1.
template <typename Trait, TPosition to, typename Dst, typename Src, typename... Scale>
ASCSIM_FN void copy_matrix(Route<TPosition::CO1, to>, AscendC::Te::FixpipeParams given, const Dst& dst, const Src& src,
                           int64_t matrix, const Scale&... scale) {
    using T = typename Dst::Element;
    using AscendC::CO2Layout;
    constexpr bool kStrips = Dst::Layout::kPacking == Packing::Strips;
    constexpr CO2Layout kLayout = kStrips                ? CO2Layout::NZ
                                  : Dst::Layout::kTurned ? CO2Layout::COLUMN_MAJOR
                                                         : CO2Layout::ROW_MAJOR;
    constexpr auto kTrait = Trait::value;
    // Each UB takes half, so its window may be the smaller one.
    const auto extent = [](int64_t own, int64_t room) { return kTrait.dualDstCtl != 0 || own < room ? own : room; };
    AscendC::FixpipeParamsArch3510<kLayout> params(extent(src.shape.column, dst.shape.column),
                                                   extent(src.shape.row, dst.shape.row), src.strip_pitch(),
                                                   kStrips ? dst.strip_pitch() * Dst::kStripWidth : dst.line_pitch());
    if constexpr (kLayout == CO2Layout::COLUMN_MAJOR) params.params = {1, 0, 0, 1};
    params.quantPre = std::is_same_v<T, half> ? F322F16 : std::is_same_v<T, bfloat16_t> ? F322BF16 : NoQuant;
    params.reluEn = kTrait.enableRelu;
    params.isChannelSplit = kTrait.enableChannelSplit;
    params.dualDstCtl = kTrait.dualDstCtl;
    params.unitFlag = given.unitFlag;
    params.subBlockId = given.subBlockId;
    const auto result = dst.template at<to>(matrix);
    const auto sum = src.template at<TPosition::CO1>(matrix);
    AscendC::LocalTensor<uint64_t> table;
    CubeOperands operands{operand(result), operand(sum)};
    const auto take = [&](const auto& each) {
        params.quantPre = scaling_to<T, typename Src::Element>(kTrait.roundMode == AscendC::Te::RoundMode::HYBRID);
        if constexpr (std::is_integral_v<std::decay_t<decltype(each)>>) {
            params.deqScalar = each;
        } else {
            params.quantPre = static_cast<QuantMode_t>(params.quantPre + 1);
            table = each.template at<TPosition::A1>();
            operands.src1 = operand(table);
        }
    };
    (take(scale), ...);
    send_extended("Fixpipe", operands, params);
}

}  // namespace ascsim_api

namespace AscendC::Te {

#define ASCSIM_ROUTE(Name, from, to, scales)                                      \
    using Copy##Name = ascsim_api::Route<TPosition::from, TPosition::to, scales>; \
    using Copy##Name##TraitDefault = ascsim_api::DefaultTrait<CopyL0C2UBTrait>;
ASCSIM_ROUTE(GM2L1, GM, A1, false)
ASCSIM_ROUTE(L12L0A, A1, A2, false)
ASCSIM_ROUTE(L12L0B, A1, B2, false)
ASCSIM_ROUTE(L12L0ScaleA, A1, A2, true)
ASCSIM_ROUTE(L12L0ScaleB, A1, B2, true)
ASCSIM_ROUTE(L12BT, A1, C2, false)
ASCSIM_ROUTE(L0C2GM, CO1, GM, false)
ASCSIM_ROUTE(L0C2UB, CO1, VECCALC, false)
ASCSIM_ROUTE(UB2GM, VECCALC, GM, false)
#undef ASCSIM_ROUTE

struct MmadOperation {};
using MmadTraitDefault = ascsim_api::DefaultTrait<MmadTrait>;

template <typename Route, typename Trait = CopyL0C2UBTraitDefault>
constexpr ascsim_api::Atom<Route, Trait, FixpipeParams> MakeCopy(Route, Trait = {}) {
    return {};
}
template <typename Trait = MmadTraitDefault>
constexpr ascsim_api::Atom<MmadOperation, Trait, MmadParams> MakeMmad(MmadOperation, Trait = {}) {
    return {};
}

/// Each matrix of a batch takes a call of its own.
template <typename Route, typename Trait, typename Params, typename Dst, typename Src, typename... Scale>
ASCSIM_FN void Copy(const ascsim_api::Atom<Route, Trait, Params>& atom, const Dst& dst, const Src& src,
                    const Scale&... scale) {
    for (int64_t matrix = 0; matrix < dst.shape.batch && matrix < src.shape.batch; ++matrix)
        ascsim_api::copy_matrix<Trait>(Route{}, atom.params, dst, src, matrix, scale...);
}

/// With a bias, the result starts as that.
template <typename Trait, typename Sum, typename Left, typename Right, typename... Bias>
ASCSIM_FN void Mmad(const ascsim_api::Atom<MmadOperation, Trait, MmadParams>& atom, const Sum& sum, const Left& left,
                    const Right& right, const Bias&... bias) {
    constexpr MmadTrait kTrait = Trait::value;
    const MmadParams& given = atom.params;
    AscendC::MmadParams params(given.m, given.n, given.k, given.unitFlag, kTrait.cmatrixSource,
                               given.cmatrixInitVal && sizeof...(bias) == 0);
    params.kDirectionAlign = kTrait.kDirectionAlign;
    params.disableGemv = kTrait.disableGemv;
    const auto c = sum.template at<TPosition::CO1>();
    const auto a = left.template at<TPosition::A2>();
    const auto b = right.template at<TPosition::B2>();
    if constexpr (kTrait.mmadType == MmadType::MX) {
        AscendC::MmadMx(c, a, b, bias.template at<TPosition::C2>()..., params);
    } else {
        AscendC::Mmad(c, a, b, bias.template at<TPosition::C2>()..., params);
    }
}

}  // namespace AscendC::Te
