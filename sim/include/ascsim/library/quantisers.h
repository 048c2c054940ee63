// The Ascend 950's Quantize, Dequantize and AntiQuantize. They go through a matrix in runs that share their parameters'
// layout, and keep what the device holds in registers in the reserved top of UB.
#pragma once

#include "ascsim/library/later_chips.h"
#include "ascsim/library/work.h"

namespace ascsim_api::library {

/// A scale or an offset: one number, or a tensor whose layout the policy gives.
struct QuantParameter {
    template <typename T>
    ASCSIM_FN QuantParameter(const AscendC::LocalTensor<T>& values, bool used) : tensor(used ? View(values) : View()) {}
    template <typename T>
    ASCSIM_FN QuantParameter(const T& value, bool used) : number(used ? static_cast<float>(value) : 0) {}

    View tensor;
    float number = 0;
};

class Quantiser {
public:
    /// The values of each call's policy.
    enum Policy { PerTensor, PerChannel, PerToken, PerGroup };

    template <typename Config, typename Params>
    ASCSIM_FN Quantiser(Work& work, const Config& config, const Params& params)
        : work_(work),
          policy_(static_cast<Policy>(config.policy)),
          groups_rows_(config.kDim == 0),
          shape_{params.m, params.n},
          group_(params.groupSize) {}

    ASCSIM_FN void quantise(const View& dst, const View& src, const QuantParameter& scale, const QuantParameter& offset,
                            RoundMode mode) {
        for_each_run(scale, offset, [&](int64_t first, int64_t count, const LaneTerm& factor, const LaneTerm& shift) {
            const bool narrow = width_of(dst.type) == 4;
            const View scaled = staging(narrow ? DType::Bfloat16 : DType::Float, 0);
            work_.evaluate(LaneFunction::MultiplyAdd, kReals | kTypes<bfloat16_t>, count, scaled,
                           src.at(0, first).operand(), factor, shift);
            if (dst.type != DType::Int8) return convert(dst.at(0, first), scaled, count, mode);
            const View whole = staging(DType::Half, 1);
            convert(scaled, scaled, count, mode);
            convert(whole, scaled, count, RoundMode::CAST_RINT);
            convert(dst.at(0, first), whole, count, RoundMode::CAST_RINT);
        });
    }

    /// The offset is added before the scale multiplies.
    ASCSIM_FN void restore(const View& dst, const View& src, const QuantParameter& scale,
                           const QuantParameter& offset) {
        for_each_run(scale, offset, [&](int64_t first, int64_t count, const LaneTerm& factor, const LaneTerm& shift) {
            View values = src.at(0, first);
            if (ascsim::kDTypeRows[static_cast<int>(src.type)].kind == ascsim::DTypeRow::Kind::Quantised) {
                const View widened = staging(width_of(src.type) == 4 ? DType::Bfloat16 : DType::Float, 1);
                convert(widened, values, count, RoundMode::CAST_NONE);
                values = widened;
            }
            const View shifted = staging(DType::Float, 0);
            issue_lanewise(work_.api, LaneFunction::Add, by_count(count), shifted.operand(), shift, values.operand());
            issue_lanewise(work_.api, LaneFunction::Multiply, by_count(count), dst.at(0, first).operand(),
                           shifted.operand(), factor);
        });
    }

private:
    static constexpr int64_t kLongestRun = 512;

    ASCSIM_FN static View staging(DType type, int which) {
        View view;
        view.raw = reserved_ub(kLongestRun * sizeof(float), which * kLongestRun * sizeof(float));
        return view.as(type);
    }

    ASCSIM_FN void convert(const View& dst, const View& src, int64_t count, RoundMode mode) {
        const int64_t widest = width_of(dst.type) > width_of(src.type) ? width_of(dst.type) : width_of(src.type);
        work_.issue(with<Opcode::Cast>({static_cast<ascsim::CastParameters::Mode>(mode)}), by_count(count),
                    {dst.operand(1, 8 * width_of(dst.type) / widest), src.operand(1, 8 * width_of(src.type) / widest)});
    }

    /// `part` keeps the tensor that the term refers to.
    ASCSIM_FN LaneTerm term_at(const QuantParameter& parameter, int64_t row, int64_t column, View& part) const {
        if (parameter.tensor.absent()) return {DType::Float, bits_of(parameter.number)};
        if (parameter.tensor.type == DType::Uint64 || parameter.tensor.type == DType::Fp8E8M0)
            unsupported("a quantiser's scale of uint64_t or fp8_e8m0_t");
        const bool by_lane = policy_ == PerChannel || (policy_ == PerGroup && groups_rows_);
        int64_t place = policy_ == PerChannel ? column : policy_ == PerToken ? row : 0;
        if (policy_ == PerGroup)
            place = groups_rows_ ? row / group_ * shape_.columns + column
                                 : row * divide_up(shape_.columns, group_) + column / group_;
        part = parameter.tensor.at(0, place);
        return {part.operand(), by_lane ? LaneTerm::From::Lane : LaneTerm::From::FirstElement};
    }

    template <typename Run>
    ASCSIM_FN void for_each_run(const QuantParameter& scale, const QuantParameter& offset, const Run& run) {
        if (policy_ == PerGroup && !work_.expect_value(rules::kQuantisedGroup, group_)) return;
        if (policy_ == PerTensor) shape_ = {1, shape_.rows * shape_.columns};
        const int64_t span = policy_ == PerGroup && !groups_rows_ ? group_ : shape_.columns;
        for (int64_t row = 0; row < shape_.rows; ++row) {
            for (int64_t column = 0, count = 0; column < shape_.columns; column += count) {
                count = least(least(kLongestRun, span - column % span), shape_.columns - column);
                View parts[2];
                const LaneTerm factor = term_at(scale, row, column, parts[0]);
                run(row * shape_.columns + column, count, factor, term_at(offset, row, column, parts[1]));
            }
        }
    }

    Work& work_;
    Policy policy_;
    bool groups_rows_;
    Extent shape_;
    int64_t group_;
};

}  // namespace ascsim_api::library

#define ASCSIM_HEADING(Name) \
    (const Name##Config& config, typename DstT, typename SrcT, typename ScaleT, typename OffsetT)
#define ASCSIM_TENSORS const LocalTensor<DstT>&dst, const LocalTensor<SrcT>&src
#define ASCSIM_RESTORE(Name)                                                                                      \
    ASCSIM_LIBRARY_CALL(Name, ASCSIM_HEADING(Name), (ASCSIM_TENSORS, const ScaleT& scale, const OffsetT& offset), \
                        (const Name##Params& params),                                                             \
                        Quantiser(tiles, config, params).restore(dst, src, {scale, true}, {offset, config.hasOffset}))

namespace AscendC {

ASCSIM_LIBRARY_CALL(
    Quantize, ASCSIM_HEADING(Quantize), (ASCSIM_TENSORS),
    (const ScaleT& scale, const OffsetT& offset, const QuantizeParams& params),
    Quantiser(tiles, config, params).quantise(dst, src, {scale, true}, {offset, config.hasOffset}, config.roundMode))
ASCSIM_RESTORE(Dequantize)
ASCSIM_RESTORE(AntiQuantize)

template <typename DstT, typename SrcT, typename ScaleT, const AscendDeQuantConfig& config,
          const AscendDeQuantPolicy& policy, typename... Rest>
ASCSIM_FN void AscendDequant(const Rest&...) {
    ascsim_api::unsupported("AscendDequant with a policy, which Dequantize replaces,");
}

}  // namespace AscendC

#undef ASCSIM_HEADING
#undef ASCSIM_TENSORS
#undef ASCSIM_RESTORE
