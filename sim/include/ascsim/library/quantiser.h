// The steps of the Ascend 950's quantisers. They go through a matrix in runs that share their parameters' layout, and
// keep what the device holds in registers in the reserved top of UB.
#pragma once

#include "ascsim/library/quant.h"

namespace ascsim_api::library {

/// A scale or an offset: one number, or a tensor whose layout the policy gives.
struct QuantParameter {
    template <typename T>
    ASCSIM_FN QuantParameter(const AscendC::LocalTensor<T>& values, bool used = true)
        : tensor(used ? View(values) : View()) {}
    template <typename T>
    ASCSIM_FN QuantParameter(const T& value, bool used = true) : number(used ? static_cast<float>(value) : 0) {}

    View tensor;
    float number = 0;
};

/// Which elements of a matrix share a scale and an offset.
struct QuantLayout {
    /// The first four values of every call's policy, but for AscendDequant's.
    enum Policy { PerTensor, PerChannel, PerToken, PerGroup };

    Policy policy;
    Extent shape;
    int64_t group = 0;
    /// Whether a group lies along a column.
    bool groups_rows = false;
};

class Quantiser {
public:
    /// Each step's result is rounded to `working`. Without one, the steps are in float, and a product and a sum round
    /// once.
    ASCSIM_FN Quantiser(Work& work, QuantLayout layout, DType working = DType::None)
        : work_(work), layout_(layout), working_(working) {}

    /// A result of 4 bits gets no offset.
    ASCSIM_FN void quantise(const View& dst, const View& src, const QuantParameter& scale, const QuantParameter& offset,
                            RoundMode mode) {
        work_.require(src.type, kReals | kTypes<bfloat16_t>);
        work_.require(dst.type, kTypes<int8_t, hifloat8_t, fp8_e4m3fn_t, fp8_e5m2_t, fp4x2_e2m1_t, fp4x2_e1m2_t>);
        const bool narrow = width_of(dst.type) == 4;
        mode = rounding_for(dst.type, mode);
        for_each_run(narrow, [&](const Run& run) {
            const View gathered = staging(narrow ? DType::Bfloat16 : DType::Float, 0);
            const View scaled = gathered.at(0, run.lead);
            const View values = src.at(0, run.first);
            const auto shift = [&] { return narrow ? LaneTerm(DType::Float, bits_of(-0.0F)) : term_in(offset, run); };
            if (working_ == DType::None) {
                const LaneTerm factor = term_in(scale, run);
                compute(LaneFunction::MultiplyAdd, run, scaled, values.operand(), factor, shift());
            } else {
                const View product = staging(working_, 1);
                const View rounded = as_working(values, 1, run.count);
                compute(LaneFunction::Multiply, run, product, rounded.operand(), term_in(scale, run));
                const View sum = working_ == scaled.type ? scaled : product;
                compute(LaneFunction::Add, run, sum, product.operand(), shift());
                if (sum.type != scaled.type) convert(scaled, sum, run.count);
            }
            if (dst.type != DType::Int8)
                return convert(dst.at(0, run.first - run.lead), gathered, run.lead + run.count, mode);
            convert(scaled, scaled, run.count, mode);
            const View whole = converted(scaled, DType::Half, 2, run.count);
            convert(dst.at(0, run.first), whole, run.count, RoundMode::CAST_RINT);
        });
    }

    /// The offset is added before the scale multiplies. A source of 4 bits gets none.
    ASCSIM_FN void restore(const View& dst, const View& src, const QuantParameter& scale,
                           const QuantParameter& offset) {
        const bool narrow = width_of(src.type) == 4;
        for_each_run(narrow, [&](const Run& run) {
            View values = src.at(0, run.first - run.lead);
            if (ascsim::kDTypeRows[static_cast<int>(src.type)].kind == ascsim::DTypeRow::Kind::Quantised)
                values =
                    converted(values, narrow ? DType::Bfloat16 : DType::Float, 1, run.lead + run.count).at(0, run.lead);
            if (!narrow) {
                const View shifted = staging(working_ == DType::None ? DType::Float : working_, 0);
                compute(LaneFunction::Add, run, shifted, term_in(offset, run), values.operand());
                values = shifted;
            }
            compute(LaneFunction::Multiply, run, dst.at(0, run.first), values.operand(), term_in(scale, run));
        });
    }

private:
    static constexpr int64_t kLongestRun = 512;

    struct Run {
        int64_t row, column, first, count;
        /// The elements of 4 bits that lie before it in its first block.
        int64_t lead;
    };

    /// A mode that the result's type lacks gives way to its default.
    ASCSIM_FN static RoundMode rounding_for(DType type, RoundMode mode) {
        if (type == DType::Hifloat8) return mode == RoundMode::CAST_HYBRID ? mode : RoundMode::CAST_ROUND;
        const bool exists = mode == RoundMode::CAST_ROUND || mode == RoundMode::CAST_FLOOR ||
                            mode == RoundMode::CAST_CEIL || mode == RoundMode::CAST_TRUNC;
        return exists && !is_fp8(type) ? mode : RoundMode::CAST_RINT;
    }

    /// Slots 0 and 1 hold values, and slot 2 a scale or an offset.
    ASCSIM_FN static View staging(DType type, int slot) {
        View view;
        view.raw = reserved_ub(kLongestRun * sizeof(float), slot * kLongestRun * sizeof(float));
        return view.as(type);
    }

    ASCSIM_FN void compute(LaneFunction function, const Run& run, const View& dst, const LaneTerm& a, const LaneTerm& b,
                           const LaneTerm& c = {}) const {
        issue_lanewise(work_.api, function, by_count(run.count), dst.operand(), a, b, c);
    }

    ASCSIM_FN void convert(const View& dst, const View& src, int64_t count, RoundMode mode) {
        const int64_t widest = width_of(dst.type) > width_of(src.type) ? width_of(dst.type) : width_of(src.type);
        work_.issue(with<Opcode::Cast>({static_cast<ascsim::CastParameters::Mode>(mode)}), by_count(count),
                    {dst.operand(1, 8 * width_of(dst.type) / widest), src.operand(1, 8 * width_of(src.type) / widest)});
    }

    ASCSIM_FN void convert(const View& dst, const View& src, int64_t count) {
        convert(dst, src, count, width_of(dst.type) > width_of(src.type) ? RoundMode::CAST_NONE : RoundMode::CAST_RINT);
    }

    ASCSIM_FN View converted(const View& values, DType type, int slot, int64_t count) {
        if (values.type == type) return values;
        convert(staging(type, slot), values, count);
        return staging(type, slot);
    }

    /// A float holds every value of the narrower types as it is.
    ASCSIM_FN View as_working(const View& values, int slot, int64_t count) {
        return working_ == DType::None || working_ == DType::Float ? values : converted(values, working_, slot, count);
    }

    ASCSIM_FN int64_t place_of(const Run& run) const {
        if (layout_.policy == QuantLayout::PerTensor) return 0;
        if (layout_.policy == QuantLayout::PerChannel) return run.column;
        if (layout_.policy == QuantLayout::PerToken) return run.row;
        if (layout_.groups_rows) return run.row / layout_.group * layout_.shape.columns + run.column;
        return run.row * divide_up(layout_.shape.columns, layout_.group) + run.column / layout_.group;
    }

    /// It holds until the call after the next.
    ASCSIM_FN LaneTerm term_in(const QuantParameter& parameter, const Run& run) {
        if (parameter.tensor.absent()) {
            const float number = parameter.number;
            return {DType::Float, bits_of(working_ == DType::Half ? static_cast<float>(half(number)) : number)};
        }
        const bool by_lane = layout_.policy == QuantLayout::PerChannel ||
                             (layout_.policy == QuantLayout::PerGroup && layout_.groups_rows);
        const LaneTerm::From from = by_lane ? LaneTerm::From::Lane : LaneTerm::From::FirstElement;
        View& part = terms_[next_term_ ^= 1] = parameter.tensor.at(0, place_of(run));
        // A 64-bit scale has a float in its low half, and an e8m0 scale is the exponent of a bfloat16_t.
        if (part.type == DType::Uint64 || part.type == DType::Fp8E8M0) {
            const bool packed = part.type == DType::Uint64;
            const View given = packed ? part : part.as(DType::Uint8);
            part = staging(packed ? DType::Uint32 : DType::Uint16, 2);
            compute(packed ? LaneFunction::And : LaneFunction::ShiftLeft, {.count = by_lane ? run.count : 1}, part,
                    {given.operand(), from}, {given.type, packed ? UINT32_MAX : 7});
            part.type = packed ? DType::Float : DType::Bfloat16;
        } else if (by_lane) {
            part = as_working(part, 2, run.count);
        }
        return {part.operand(), from};
    }

    template <typename Body>
    ASCSIM_FN void for_each_run(bool narrow, const Body& body) {
        const bool grouped = layout_.policy == QuantLayout::PerGroup;
        if (grouped && !work_.expect_value(rules::kQuantisedGroup, layout_.group)) return;
        Extent shape = layout_.shape;
        if (layout_.policy == QuantLayout::PerTensor) shape = {1, shape.rows * shape.columns};
        const int64_t span = grouped && !layout_.groups_rows ? layout_.group : shape.columns;
        for (int64_t row = 0; row < shape.rows; ++row) {
            for (int64_t column = 0, count = 0; column < shape.columns; column += count) {
                count = least(least(kLongestRun, span - column % span), shape.columns - column);
                // A block of 4-bit elements can hold the ends of two groups. Each end is then a run of its own.
                const int64_t block = per_block(DType::Fp4E2M1);
                const int64_t lead = narrow ? column % block : 0;
                if (narrow && lead + count > block) count = lead != 0 ? block - lead : count / block * block;
                body(Run{row, column, row * shape.columns + column, count, lead});
            }
        }
    }

    Work& work_;
    QuantLayout layout_;
    DType working_;
    /// The tensors that the last two terms refer to.
    View terms_[2];
    int next_term_ = 0;
};

}  // namespace ascsim_api::library
