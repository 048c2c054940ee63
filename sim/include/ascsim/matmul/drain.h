// Takes a block of C out of L0C: with Fixpipe where the cube has a core of its own, and otherwise through UB.
#pragma once

#include "ascsim/matmul/cube_state.h"
#include "ascsim/matmul/feeder.h"

namespace ascsim_matmul {

constexpr uint8_t kKeepUnitFlag = 2;
constexpr uint8_t kFlipUnitFlag = 3;

/// Mmad reads A as a vector if it is given one row, so it is given a fractal's worth. A load that transposes writes
/// whole squares, whose rows count where L0A is NZ.
ASCSIM_FN int64_t rows_for_mmad(const Job& job, int64_t rows) {
    if (kInNz && !job.a.k_in_rows) return padded(rows, square_of(job.bits));
    return rows == 1 ? kSide : rows;
}

/// Sets the atomic mode of writes to GM for as long as it lives. Mode zero leaves the kernel's own in force.
template <typename T>
class AtomicScope {
public:
    ASCSIM_FN explicit AtomicScope(uint8_t mode) : mode_(mode) {
        if (mode != 0) ascsim_api::set_atomic(static_cast<ascsim_api::Atomic>(mode), ascsim_api::kDType<T>);
    }
    ASCSIM_FN ~AtomicScope() {
        if (mode_ != 0) AscendC::SetAtomicNone();
    }

private:
    uint8_t mode_;
};

#if ASCSIM_SPLIT_CORES

template <typename Sum, typename Dst, typename Bias>
class Drain {
public:
    ASCSIM_FN Drain(const Job& job, const Options& options) : job_(job), options_(options) {}

    ASCSIM_FN void write(const Result& result, const Tile& tile, const Target& target) const {
        const Window window = window_of(target, tile, options_);
        AscendC::FixpipeParamsV220 params;
        params.nSize = static_cast<uint16_t>(padded(tile.columns, most(options_.strip, options_.column_unit)));
        params.mSize = static_cast<uint16_t>(tile.rows);
        params.srcStride = static_cast<uint16_t>(padded(rows_for_mmad(job_, tile.rows), kSide));
        params.dstStride = static_cast<uint32_t>(window.pitch / (options_.strip != 0 ? kBlockBytes : sizeof(Dst)));
        params.quantPre = conversion();
        params.deqScalar = job_.scale;
        params.reluEn = options_.relu;
        params.unitFlag = result.unit_flag ? kFlipUnitFlag : 0;
        params.isChannelSplit = options_.strip != 0 && options_.strip < kSide;

        const AtomicScope<Dst> atomic(target.atomic);
        const auto dst = typed<GlobalTensor<Dst>>(advanced(target.tensor, window.offset));
        if (options_.store != nullptr) return options_.store(target, result.tensor, tile);
        if (options_.copy_out != nullptr && dst.raw.space == Space::Gm) return call_back(dst.raw, result, tile, params);
        if constexpr (ascsim_api::kFeatures.extended_fixpipe)
            return fixpipe_extended(dst.raw, result, tile, params, window);
        if (options_.strip != 0) return fixpipe<AscendC::CFG_NZ>(dst, result.tensor, tile, params);
        fixpipe<AscendC::CFG_ROW_MAJOR>(dst, result.tensor, tile, params);
    }

private:
    static constexpr bool kQuantises =
        sizeof(Dst) == 1 || (std::is_same_v<Sum, int32_t> && !std::is_same_v<Dst, int32_t>);

    /// The modes that only FixpipeParamsArch3510 has come in pairs too, with that for a table of scales second.
    ASCSIM_FN QuantMode_t extended_conversion() const {
        constexpr auto kTo = ascsim_api::kDType<Dst>;
        using ascsim::DType;
        const QuantMode_t mode = kTo == DType::Fp8E4M3        ? QF322FP8_PRE
                                 : kTo == DType::Hifloat8     ? QF322HIF8_PRE
                                 : kTo == DType::Half         ? QF322F16_PRE
                                 : kTo == DType::Float        ? QF322F32_PRE
                                 : std::is_same_v<Sum, float> ? QF322BF16_PRE
                                                              : QS322BF16_PRE;
        return static_cast<QuantMode_t>(mode + (job_.quantisation == Quantisation::Vector ? 1 : 0));
    }

    ASCSIM_FN QuantMode_t conversion() const {
        constexpr bool kExtended = ascsim_api::kFeatures.extended_fixpipe && !std::is_integral_v<Dst> &&
                                   (std::is_same_v<Sum, float> || !std::is_same_v<Dst, half>);
        if (kExtended && job_.quantisation != Quantisation::None) return extended_conversion();
        if (std::is_same_v<Sum, Dst>) return QuantMode_t::NoQuant;
        if (!kQuantises) return std::is_same_v<Dst, half> ? QuantMode_t::F322F16 : QuantMode_t::F322BF16;
        hold(rules::kMatmulScaleFirst, "Matmul", job_.quantisation != Quantisation::None);
        const bool each = job_.quantisation == Quantisation::Vector;
        if (std::is_same_v<Sum, float>) return each ? QuantMode_t::VQF322B8_PRE : QuantMode_t::QF322B8_PRE;
        if (sizeof(Dst) == 1) return each ? QuantMode_t::VREQ8 : QuantMode_t::REQ8;
        return each ? QuantMode_t::VDEQF16 : QuantMode_t::DEQF16;
    }

    ASCSIM_FN void call_back(const Tensor& dst, const Result& result, const Tile& tile,
                             const AscendC::FixpipeParamsV220& params) const {
        if (kQuantises && job_.quantisation == Quantisation::Vector)
            unsupported("Matmul's DataCopyOut callback with SetQuantVector");
        AscendC::DataCopyOutParams told;
        told.quantMode = kQuantises ? static_cast<uint8_t>(params.quantPre) : 0;
        told.cBurstNum = static_cast<uint16_t>(pieces(tile.columns, kSide));
        told.burstLen = static_cast<uint16_t>(tile.rows * kSide * sizeof(Sum) / kBlockBytes);
        told.dstStride = params.dstStride;
        told.oriNSize = static_cast<uint16_t>(options_.strip == 0 ? tile.columns : 0);
        told.enUnitFlag = result.unit_flag;
        told.quantScalar = job_.scale;
        told.curM = static_cast<int>(tile.m / job_.base.m);
        told.curN = static_cast<int>(tile.n / job_.base.n);
        options_.copy_out(reinterpret_cast<const void*>(dst.address), typed<LocalTensor<int8_t>>(result.tensor), &told,
                          job_.user_info, job_.user_data);
    }

    template <const AscendC::FixpipeConfig& config>
    ASCSIM_FN void fixpipe(const GlobalTensor<Dst>& dst, const Tensor& result, const Tile& tile,
                           const AscendC::FixpipeParamsV220& params) const {
        const auto src = typed<LocalTensor<Sum>>(result);
        if constexpr (kQuantises) {
            if (job_.quantisation == Quantisation::Vector)
                return AscendC::Fixpipe<Dst, Sum, config>(dst, src, typed<LocalTensor<uint64_t>>(scales_in_l1(tile)),
                                                          params);
        }
        AscendC::Fixpipe<Dst, Sum, config>(dst, src, params);
    }

    ASCSIM_FN void fixpipe_extended(const Tensor& dst, const Result& result, const Tile& tile,
                                    const AscendC::FixpipeParamsV220& params, const Window& window) const {
        using AscendC::CO2Layout;
        const CO2Layout format = options_.strip != 0     ? CO2Layout::NZ
                                 : options_.column_major ? CO2Layout::COLUMN_MAJOR
                                                         : CO2Layout::ROW_MAJOR;
        ascsim::FixpipeParameters shape = ascsim_api::result_shape(format, params);
        shape.matrices = shape.src_row_stride = 1;
        shape.dst_stride = window.pitch / int64_t{sizeof(Dst)};
        if (dst.space == Space::FirstUb) shape.halves = static_cast<ascsim::FixpipeParameters::Halves>(options_.halves);
        if (dst.space == Space::FirstUb && options_.halves == Halves::OfRows) {
            shape.m = padded(shape.m, 2);
            if (options_.strip != 0) shape.dst_stride /= 2;
        } else if (dst.space == Space::FirstUb && options_.halves == Halves::OfColumns) {
            shape.n = padded(shape.n, 2 * kSide);
            if (options_.strip == 0) shape.dst_stride = shape.n / 2;
        }
        const bool each = job_.quantisation == Quantisation::Vector && params.quantPre != QuantMode_t::NoQuant;
        const Tensor scales = each ? scales_in_l1(tile) : Tensor{};
        ascsim_api::send_results("Fixpipe",
                                 {{&dst, ascsim_api::kDType<Dst>},
                                  {&result.tensor, ascsim_api::kDType<Sum>},
                                  each ? ascsim_abi::Operand{&scales, ascsim::DType::Uint64} : ascsim_abi::Operand{}},
                                 shape, job_.scale);
    }

    ASCSIM_FN Tensor scales_in_l1(const Tile& tile) const {
        const Tensor given = advanced(job_.scales, tile.n * sizeof(uint64_t));
        if (given.space == Space::L1) return given;
        L1Cache& l1 = cube_state.l1;
        l1.arrange(job_, options_);
        const PieceId piece{job_.owner, job_.serial, tile.n};
        if (const Slot* found = l1.scales.find(piece)) return l1.scales.tensor(*found);
        const Tensor scales = l1.scales.tensor(l1.scales.claim(piece, l1.freed));
        ascsim_order(Pipe::Fixpipe, Pipe::Mte2);
        copy_as_fractals<uint32_t>(scales, given, {0, 1, tile.columns * int64_t{sizeof(uint64_t)}}, kBlockBytes);
        ascsim_order(Pipe::Mte2, Pipe::Fixpipe);
        return scales;
    }

    const Job& job_;
    const Options& options_;
};

#else

/// These chips have no bias table either, so the vector unit adds the bias. It takes as many strips at once as fit.
template <typename Sum, typename Dst, typename Bias>
class Drain {
public:
    ASCSIM_FN Drain(const Job& job, const Options& options) : job_(job), options_(options) {
        if (!std::is_same_v<Sum, Dst> && !(std::is_same_v<Sum, float> && std::is_same_v<Dst, half>))
            unsupported("a quantised Matmul result on a chip with coupled cores");
        if (options.copy_out != nullptr || options.store != nullptr)
            unsupported("a DataCopyOut callback or a CopyCubeOut module on a chip with coupled cores");
    }

    ASCSIM_FN void write(const Result& result, const Tile& tile, const Target& target) const {
        Tensor room = job_.workspace;
        if (room.space == Space::None) ascsim_spare_buffer(Space::Ub, &room);
        const int64_t strip = padded(tile.rows, kSide) * kSide;
        const int64_t bias_bytes =
            job_.bias.space == Space::None ? 0 : padded(tile.columns, kSide) * (sizeof(Sum) + kConvertedBias);
        // Rows reach GM faster if they are put together first.
        const bool gathers = options_.strip == 0 && target.tensor.space == Space::Gm;
        const int64_t strip_bytes = strip * int64_t(sizeof(Sum) + kConverted + (gathers ? sizeof(Dst) : 0));
        const int64_t at_once = (room.size - bias_bytes) / strip_bytes;
        hold(rules::kMatmulRoomInUb, "Matmul", at_once >= 1, "they take %ld bytes of %ld", bias_bytes + strip_bytes,
             room.size);
        if (bias_bytes != 0) load_bias(room, tile);
        const auto sums = typed<LocalTensor<Sum>>(advanced(room, bias_bytes));
        for (int64_t column = 0; column < tile.columns; column += at_once * kSide) {
            const int64_t strips = least(at_once, pieces(tile.columns - column, kSide));
            ascsim_order(Pipe::Mte3, Pipe::Vector);
            copy_to_ub(sums, advanced(result.tensor, column / kSide * strip * sizeof(Sum)), strips * strip);
            if (bias_bytes != 0) add_bias(sums, typed<LocalTensor<Sum>>(room)[column], strips, strip / kSide);
            const Tensor finished = finish(sums, strips * strip);
            Window to = window_of(target, tile, options_);
            if (options_.strip != 0) {
                store(target, {to.offset + column / kSide * to.pitch, strips, to.length, to.pitch}, finished,
                      strip * sizeof(Dst));
                continue;
            }
            to.offset += column * sizeof(Dst);
            to.length = least(to.length - column * sizeof(Dst), strips * kRowBytes);
            if (!gathers) {
                lay_side_by_side(target.tensor, to, finished, strip);
                continue;
            }
            const Tensor rows = advanced(finished, strips * strip * sizeof(Dst));
            lay_side_by_side(rows, {0, tile.rows, strips * kRowBytes, strips * kRowBytes}, finished, strip);
            store(target, to, rows, strips * kRowBytes);
        }
        // The workspace is the kernel's again.
        ascsim_order(Pipe::Mte3, Pipe::Vector);
        ascsim_order(Pipe::Vector, Pipe::Vector);
    }

private:
    /// Of one row of a strip.
    static constexpr int64_t kRowBytes = kSide * sizeof(Dst);
    /// The further bytes that an element needs if its type changes.
    static constexpr int64_t kConverted = std::is_same_v<Sum, Dst> ? 0 : sizeof(Dst);
    static constexpr int64_t kConvertedBias = std::is_same_v<Sum, Bias> ? 0 : sizeof(Bias);

    ASCSIM_FN void load_bias(const Tensor& room, const Tile& tile) const {
        const int64_t count = padded(tile.columns, kSide);
        const Tensor landed = advanced(room, kConvertedBias == 0 ? 0 : count * sizeof(Sum));
        const Window row{0, 1, tile.columns * int64_t{sizeof(Bias)}};
        ascsim_order(Pipe::Vector, Pipe::Mte2);
        copy_window<Bias>(landed, row, advanced(job_.bias, tile.n * sizeof(Bias)), row);
        ascsim_order(job_.bias.space == Space::Gm ? Pipe::Mte2 : Pipe::Vector, Pipe::Vector);
        if constexpr (kConvertedBias != 0)
            AscendC::Cast(typed<LocalTensor<Sum>>(room), typed<LocalTensor<Bias>>(landed),
                          AscendC::RoundMode::CAST_NONE, count);
    }

    static ASCSIM_FN void copy_to_ub(const LocalTensor<Sum>& sums, const Tensor& result, int64_t count) {
        AscendC::DataCopyEnhancedParams enhanced;
        enhanced.blockMode = AscendC::BlockMode::BLOCK_MODE_MATRIX;
        ascsim_order(Pipe::Vector, Pipe::Vector);
        AscendC::DataCopy(sums, typed<LocalTensor<Sum>>(result),
                          AscendC::DataCopyParams(1, static_cast<uint16_t>(count / (kSide * kSide)), 0, 0), enhanced);
        ascsim_order(Pipe::Vector, Pipe::Vector);
    }

    /// A repeat takes half of each of eight rows, against the same block of the bias.
    static ASCSIM_FN void add_bias(const LocalTensor<Sum>& sums, const LocalTensor<Sum>& bias, int64_t strips,
                                   int64_t rows) {
        constexpr int64_t kHalf = kSide / 2;
        const AscendC::BinaryRepeatParams params(2, 2, 0, kSide, kSide, 0);
        for (int64_t half = 0; half < strips * 2; ++half) {
            const LocalTensor<Sum> part = sums[half / 2 * rows * kSide + half % 2 * kHalf];
            AscendC::Add(part, part, bias[half * kHalf], uint64_t{kHalf * kHalf}, static_cast<uint8_t>(rows / kHalf),
                         params);
        }
        ascsim_order(Pipe::Vector, Pipe::Vector);
    }

    ASCSIM_FN Tensor finish(const LocalTensor<Sum>& sums, int64_t count) const {
        if (options_.relu) {
            AscendC::Relu(sums, sums, count);
            ascsim_order(Pipe::Vector, Pipe::Vector);
        }
        if constexpr (std::is_same_v<Sum, float> && std::is_same_v<Dst, half>) {
            const auto converted = sums[count].template ReinterpretCast<Dst>();
            AscendC::Cast(converted, sums, AscendC::RoundMode::CAST_NONE, count);
            return converted.raw;
        }
        return sums.raw;
    }

    /// Turns strips of `strip` elements into rows, within UB.
    static ASCSIM_FN void lay_side_by_side(const Tensor& dst, const Window& to, const Tensor& strips, int64_t strip) {
        ascsim_order(Pipe::Vector, Pipe::Vector);
        for (int64_t done = 0; done < to.length; done += kRowBytes) {
            const int64_t length = least(kRowBytes, to.length - done);
            copy_window<Dst>(dst, {to.offset + done, to.rows, length, to.pitch}, strips,
                             {done / kSide * strip, to.rows, length, kRowBytes});
        }
    }

    static ASCSIM_FN void store(const Target& target, const Window& to, const Tensor& src, int64_t pitch) {
        ascsim_order(Pipe::Vector, target.tensor.space == Space::Gm ? Pipe::Mte3 : Pipe::Vector);
        const AtomicScope<Dst> atomic(target.atomic);
        copy_window<Dst>(target.tensor, to, src, {0, to.rows, to.length, pitch});
    }

    const Job& job_;
    const Options& options_;
};

#endif

}  // namespace ascsim_matmul
