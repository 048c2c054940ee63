// The copies of the tensor API. Each works out the parameters of a basic call from its tensors' layouts.
#pragma once

#include "ascsim/tensor_api/matrices.h"
#include "ascsim/tensor_api/params.h"

namespace ascsim_te {

using ascsim_api::unsupported;

constexpr int64_t kBlockBytes = AscendC::ONE_BLK_SIZE;

template <typename Dst, typename Src>
constexpr bool kTurns = Dst::kTurned != Src::kTurned;
template <typename Dst, typename Src>
constexpr bool kSameOrder = Dst::kPacking == Src::kPacking && !kTurns<Dst, Src>;

/// Runs of bytes, with the pitches between their starts.
struct Runs {
    int64_t count, length, src_pitch, dst_pitch;
};

/// Only a copy to or from GM can end inside a block.
template <TPosition from, TPosition to, typename Dst, typename Src>
ASCSIM_FN void copy_runs(const Dst& dst, const Src& src, Runs runs) {
    using namespace ascsim_api;
    if (runs.count == 1 || (runs.src_pitch == runs.length && runs.dst_pitch == runs.length)) {
        const int64_t all = runs.count * runs.length;
        runs = {1, all, all, all};
    }
    const int64_t blocks = steps_over(runs.length, kBlockBytes);
    const bool dense = runs.count > 1 && runs.length % kBlockBytes != 0;
    const auto gap = [&](int64_t pitch) -> int64_t {
        if (pitch == runs.length && (!dense || from == TPosition::GM || to == TPosition::GM)) return 0;
        if (pitch % kBlockBytes != 0) unsupported("Te::Copy of lines that do not start at multiples of 32 bytes");
        return pitch / kBlockBytes - blocks;
    };
    const Operand target = operand(dst), source = operand(src);
    const int64_t element = sizeof(typename Src::PrimType);
    if constexpr (from == TPosition::GM) {
        const bool compact = dense && runs.dst_pitch == runs.length;
        if (compact && to == TPosition::A1)
            unsupported("Te::Copy to L1 of lines that do not start at multiples of 32 bytes");
        copy_padded_in(
            target, source, element,
            AscendC::DataCopyExtParams(runs.count, runs.length, runs.src_pitch - runs.length, gap(runs.dst_pitch), 0),
            {}, compact);
    } else if constexpr (to == TPosition::GM) {
        copy_padded_out(
            target, source, element,
            AscendC::DataCopyExtParams(runs.count, runs.length, gap(runs.src_pitch), runs.dst_pitch - runs.length, 0),
            dense && runs.src_pitch == runs.length);
    } else {
        AscendC::DataCopy(dst, src,
                          AscendC::DataCopyParams(runs.count, blocks, gap(runs.src_pitch), gap(runs.dst_pitch)));
    }
}

/// What a copy that does not change the order of the elements moves for one matrix.
template <typename Dst, typename Src>
ASCSIM_FN Runs runs_of(const Dst& dst, const Src& src) {
    if constexpr (Src::kPacking == Packing::Strips) {
        return {src.along.count, src.bytes(src.across.extent() * src.along.width), src.bytes(src.along.pitch),
                src.bytes(dst.along.pitch)};
    } else {
        return {src.across.count, src.bytes(src.across.width * src.along.extent()), src.bytes(src.across.pitch),
                src.bytes(dst.across.pitch)};
    }
}

/// The type in which a basic call moves an element: bytes for all of 8 bits or fewer.
template <typename T>
using Moved = std::conditional_t<sizeof(T) == 1, uint8_t, T>;

/// A copy that keeps the order of the elements.
template <TPosition from, TPosition to>
struct PlainRoute {
    template <typename Trait, typename Dst, typename Src>
    ASCSIM_FN static void move(Te::FixpipeParams, const Dst& dst, const Src& src, int64_t matrix) {
        using As = Moved<typename Src::Element>;
        static_assert(std::is_same_v<typename Dst::Element, typename Src::Element>, "this Te::Copy keeps the type");
        static_assert(kSameOrder<Dst, Src>, "this Te::Copy keeps the layout");
        Runs runs = runs_of(dst, src);
        // Lines in UB may be padded, so a store takes no more of each than GM has room for.
        if (to == TPosition::GM && Src::kPacking == Packing::Lines)
            runs.length = least(runs.length, dst.bytes(dst.along.extent()));
        copy_runs<from, to>(dst.template at<to, As>(matrix), src.template at<from, As>(matrix), runs);
    }
};

struct IntoL1 {
    template <typename Trait, typename Dst, typename Src>
    ASCSIM_FN static void move(Te::FixpipeParams given, const Dst& dst, const Src& src, int64_t matrix) {
        using T = typename Src::Element;
        static_assert(std::is_same_v<typename Dst::Element, T>, "this Te::Copy keeps the type");
        if constexpr (kSameOrder<Dst, Src>) {
            PlainRoute<TPosition::GM, TPosition::A1>::move<Trait>(given, dst, src, matrix);
        } else if constexpr (Dst::kPacking == Packing::Groups) {
            move_scales(dst, src, matrix);
        } else {
            static_assert(Src::kPacking == Packing::Lines && Dst::kPacking == Packing::Strips &&
                              (kBits<T> > 4 || !kTurns<Dst, Src>),
                          "Te::Copy from GM to L1 does not convert between these layouts");
            const auto to = dst.template at<TPosition::A1, Moved<T>>(matrix);
            const auto from = src.template at<TPosition::GM, Moved<T>>(matrix);
            const int64_t lines = src.across.count, length = src.bytes(src.along.count) / sizeof(T);
            const int64_t pitch = src.bytes(src.across.pitch) / sizeof(T), strip = dst.along.pitch / Dst::kBlock;
            if constexpr (kTurns<Dst, Src>) {
                AscendC::DataCopy(to, from, AscendC::Dn2NzParams(1, length, lines, 0, pitch, strip, 1, 0));
            } else {
                AscendC::DataCopy(to, from, AscendC::Nd2NzParams(1, lines, length, 0, pitch, strip, 1, 0));
            }
        }
    }

    /// A pair of scales moves as one element, so a group of 16 lines is a strip of the transposed matrix of pairs.
    template <typename Dst, typename Src>
    ASCSIM_FN static void move_scales(const Dst& dst, const Src& src, int64_t matrix) {
        static_assert(kBits<typename Src::Element> == 8, "only MX scales are converted to ZZ or NN");
        const auto to = dst.template at<TPosition::A1, half>(matrix);
        const auto from = src.template at<TPosition::GM, half>(matrix);
        const int64_t group = dst.across.pitch / kBlockBytes, lines = src.across.count;
        if constexpr (kTurns<Dst, Src>) {
            unsupported("Te::Copy of scales whose pairs are not adjacent");
        } else if constexpr (Src::kPacking == Packing::Lines) {
            AscendC::DataCopy(
                to, from, AscendC::Dn2NzParams(1, src.along.count / 2, lines, 0, src.across.pitch / 2, group, 1, 0));
        } else {
            AscendC::DataCopy(to, from,
                              AscendC::Nd2NzParams(1, src.along.count, lines, 0, src.along.pitch / 2, group, 1, 0));
        }
    }
};

/// Into L0A or L0B. The destination says how much is loaded, except along the source's side of a transposed square.
template <TPosition to>
struct IntoFactor {
    template <typename Trait, typename Dst, typename Src>
    ASCSIM_FN static void move(Te::FixpipeParams, const Dst& dst, const Src& src, int64_t matrix) {
        static_assert(Src::kPacking == Packing::Strips && Dst::kPacking == Packing::Strips &&
                          Dst::kTurned == (to == TPosition::B2),
                      "Te::Copy loads NZ or ZN into L0A as NZ, and into L0B as ZN");
        constexpr int64_t kWidth = Dst::kBlock, kFractal = 16 * kWidth;
        const auto load = [&](int64_t strip, int64_t first, int64_t down, int64_t strips) {
            AscendC::LoadData(dst.template at<to>(matrix, strip * dst.along.pitch),
                              src.template at<TPosition::A1>(matrix),
                              AscendC::LoadData2DParamsV2(first, 0, down, strips, src.along.pitch / kFractal,
                                                          dst.along.pitch / kFractal, kTurns<Dst, Src>, 0));
        };
        if (!kTurns<Dst, Src>) return load(0, 0, dst.across.count, dst.along.count);
        if (kWidth <= 16) return load(0, 0, src.across.count, dst.across.extent() / kWidth);
        if (src.along.extent() < dst.across.extent() + 16) return load(0, 0, dst.along.extent() / 16, src.along.count);
        // The squares are higher than a strip of the destination, so each strip overwrites the end of the one before.
        for (int64_t strip = 0; strip < dst.along.count; ++strip)
            load(strip, strip * kWidth / 16, kWidth / 16, src.along.count);
    }

    template <typename Trait, typename T, typename Dst, typename Src>
    ASCSIM_FN static void move(const Te::Img2ColParams<T>& p, const Dst& dst, const Src& src, int64_t matrix) {
        static_assert(to == TPosition::A2 && std::is_same_v<typename Src::Kind, Te::NC1HWC0LayoutPtn>,
                      "Img2ColParams are for a copy from NC1HWC0 to L0A");
        ascsim_api::warn_of_sides("Te::Copy", src.height.count, src.rows() / src.height.count);
        AscendC::SetLoadDataRepeatWithStride({0, 1, 0, static_cast<uint16_t>(steps_over(p.mExtension, 16))});
        AscendC::LoadDataWithStride(
            dst.template at<to>(matrix), src.template at<TPosition::A1>(matrix),
            AscendC::LoadData3DParamsV2<T>(p.padList, src.height.count, src.rows() / src.height.count, src.columns(),
                                           p.kExtension, p.mExtension, 0, 0, p.strideW, p.strideH, p.filterW, p.filterH,
                                           p.dilationFilterW, p.dilationFilterH, p.transpose, false, p.padValue,
                                           p.filterSizeW, p.filterSizeH, p.fMatrixCtrl));
    }
};

template <ascsim_abi::Space space, typename Place>
struct IntoScales {
    template <typename Trait, typename Dst, typename Src>
    ASCSIM_FN static void move(Te::FixpipeParams, const Dst& dst, const Src& src, int64_t matrix) {
        static_assert(AscendC::SupportType<typename decltype(dst.start)::ptrPattern, Place>(),
                      "the destination is not in the buffer of these scales");
        static_assert(Dst::kPacking == Packing::Groups && kSameOrder<Dst, Src>, "MX scales are loaded as ZZ or NN");
        const auto address = reinterpret_cast<uint64_t>((dst.start + matrix * dst.batch.pitch).Get());
        ascsim_api::load_scales(ascsim_api::table_from(space, address), src.template at<TPosition::A1>(matrix).raw,
                                AscendC::LoadData2DMxParams(0, 0, dst.across.count, dst.along.count,
                                                            src.across.pitch / kBlockBytes, dst.along.count));
    }
};

/// Into the table of biases or that of scales, which are filled in units of `unit` bytes.
template <TPosition to, int64_t unit>
struct IntoTable {
    template <typename Trait, typename Dst, typename Src>
    ASCSIM_FN static void move(Te::FixpipeParams, const Dst& dst, const Src& src, int64_t matrix) {
        static_assert(Src::kPacking == Packing::Lines && kSameOrder<Dst, Src>, "a table is copied as ND");
        const int64_t units = steps_over(dst.bytes(src.along.count), unit);
        const int64_t moved = units * unit * kBits<typename Src::Element> / kBits<typename Dst::Element>;
        for (int64_t line = 0; line < src.across.count; ++line) {
            const auto table = dst.template at<to>(matrix, line * dst.across.pitch);
            AscendC::DataCopy(
                table, src.template at<TPosition::A1>(matrix, line * src.across.pitch),
                AscendC::DataCopyParams(1, moved / ascsim_api::block_bytes_in(ascsim_api::operand(table)), 0, 0));
        }
    }
};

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

template <TPosition to>
struct OutOfL0C {
    /// `scale` is nothing, a word, or a tensor of words in L1 with one row for all matrices or for each.
    template <typename Trait, typename Dst, typename Src, typename... Scale>
    ASCSIM_FN static void move(Te::FixpipeParams given, const Dst& dst, const Src& src, int64_t matrix,
                               const Scale&... scale) {
        using T = typename Dst::Element;
        using AscendC::CO2Layout;
        static_assert(std::is_same_v<typename Src::Kind, Te::NZLayoutPtn>, "a result in L0C is NZ");
        static_assert(Dst::kPacking == Packing::Lines || (Dst::kPacking == Packing::Strips && !Dst::kTurned),
                      "Te::Copy does not convert a result to this layout");
        constexpr bool kStrips = Dst::kPacking == Packing::Strips;
        constexpr CO2Layout kLayout = kStrips        ? CO2Layout::NZ
                                      : Dst::kTurned ? CO2Layout::COLUMN_MAJOR
                                                     : CO2Layout::ROW_MAJOR;
        constexpr auto kTrait = Trait::value;
        if (dst.has_gaps()) unsupported("Te::Copy from L0C to a window of an image");
        AscendC::FixpipeParamsArch3510<kLayout> params(least(src.columns(), dst.columns()),
                                                       least(src.rows(), dst.rows()), src.along.pitch / 16,
                                                       kStrips ? dst.along.pitch : dst.across.pitch);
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
        ascsim_api::CubeOperands operands{ascsim_api::operand(result), ascsim_api::operand(sum)};
        const auto take = [&](const auto& each) {
            params.quantPre = scaling_to<T, typename Src::Element>(kTrait.roundMode == Te::RoundMode::HYBRID);
            if constexpr (std::is_integral_v<std::decay_t<decltype(each)>>) {
                params.deqScalar = each;
            } else {
                params.quantPre = static_cast<QuantMode_t>(params.quantPre + 1);
                table = Matrices(each).template at<TPosition::A1>(matrix);
                operands.src1 = ascsim_api::operand(table);
            }
        };
        (take(scale), ...);
        ascsim_api::send_extended("Fixpipe", operands, params);
    }
};

}  // namespace ascsim_te
