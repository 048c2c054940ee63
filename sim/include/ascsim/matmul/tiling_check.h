// Holds a product and its TCubeTiling to what the vendor's schedule needs. Ours would get by without most of it.
#pragma once

#include "ascsim/matmul/declared.h"

namespace ascsim_matmul {

class TilingCheck {
public:
    ASCSIM_FN TilingCheck(const char* call, const Declared& declared, const TCubeTiling& tiling, const Job& job)
        : call_(call),
          declared_(declared),
          config_(declared.config),
          t_(tiling),
          job_(job),
          blocks_{pieces(job.single.m, job.base.m), pieces(job.single.n, job.base.n), pieces(job.single.k, job.base.k)},
          planned_(declared.constant_tiling || tiling.shareL0CSize != 0) {}

    ASCSIM_FN void hold_tiling(bool batch) const {
        hold_room(batch);
        if (hold_fields() && config_.doMultiDataLoad && !declared_.buffers_33) hold_steps();
        const bool outer = config_.scheduleType == ScheduleType::OUTER_PRODUCT && (batch || config_.doMultiDataLoad);
        hold(lenient_if(planned_, rules::kMatmulOuterProductK), call_, !outer || blocks_.k == 1, "they are %d and %d",
             t_.singleCoreK, t_.baseK);
        const bool whole = t_.singleCoreM % t_.baseM == 0 && t_.singleCoreN % t_.baseN == 0;
        hold(lenient_if(planned_, rules::kMatmulBasicBlockWhole), call_, !config_.doBasicBlock || whole,
             "it is %d x %d in blocks of %d x %d", t_.singleCoreM, t_.singleCoreN, t_.baseM, t_.baseN);
    }

    /// For one product, which may be part of a batch.
    ASCSIM_FN void hold_matrices() const {
        hold_rows("A", declared_.a, job_.a, job_.single.m);
        hold_rows("B", declared_.b, job_.b, job_.single.n);
        const Matrix& c = declared_.c;
        const bool rearranges = c.space == Space::Gm || c.format != CubeFormat::NZ || !job_.a.fractal ||
                                !job_.b.fractal || job_.bias.space == Space::Gm;
        hold(rules::kMatmulLocalWorkspaceFirst, call_, !rearranges || job_.workspace.space != Space::None);
        hold(rules::kMatmulWholeRowsOfC, call_, c.format != CubeFormat::ND || t_.N * c.bits % (kBlockBytes * 8) == 0,
             "N is %d", t_.N);
    }

    ASCSIM_FN void hold_batch(int64_t of_a, int64_t of_b) const {
        const bool whole = config_.batchMode == BatchMode::BATCH_LESS_THAN_L1;
        if (!whole && config_.batchMode != BatchMode::BATCH_LARGE_THAN_L1) return;
        const int64_t bytes = (whole ? of_a : 1) * bytes_in_l1(job_.a, job_.single.m, job_.single.k) +
                              (whole ? of_b : 1) * bytes_in_l1(job_.b, job_.single.n, job_.single.k);
        hold(rules::kMatmulBatchFits, call_, bytes <= ascsim_api::kLimits.l1_bytes, "they take %ld bytes", bytes);
    }

private:
    /// Zero for a matrix that the kernel keeps there itself.
    ASCSIM_FN int64_t bytes_in_l1(const Factor& factor, int64_t outer, int64_t k) const {
        return factor.tensor.space == Space::L1 ? 0 : padded(outer, kSide) * k * job_.bits / 8;
    }

    /// A block that does not fit even once ends the launch later, with a plainer message.
    ASCSIM_FN void hold_room(bool batch) const {
        const int64_t factor = most(job_.base.m, job_.base.n) * job_.base.k * job_.bits / 8;
        const int64_t sums = job_.base.m * job_.base.n * kAccumulatorBytes;
        if (factor > AscendC::TOTAL_L0A_SIZE || sums > AscendC::TOTAL_L0C_SIZE) return;
        const bool second_half = blocks_.m * blocks_.n * blocks_.k > 1;
        hold(lenient_if(planned_ || !second_half, rules::kMatmulTwoBlocksFit), call_,
             t_.dbL0A != 2 || t_.dbL0B != 2 || factor * 2 <= AscendC::TOTAL_L0A_SIZE,
             "a base block of A or B takes %ld bytes", factor);
        if (planned_) return;
        // With unit flags the vendor keeps one block in L0C, whatever dbL0C says.
        hold(lenient_if(config_.enUnitFlag || blocks_.m * blocks_.n == 1, rules::kMatmulTwoBlocksFit), call_,
             t_.dbL0C != 2 || sums * 2 <= AscendC::TOTAL_L0C_SIZE, "a base block of C takes %ld bytes", sums);
        const int64_t a = bytes_in_l1(job_.a, job_.base.m, job_.base.k) * t_.depthA1;
        const int64_t b = bytes_in_l1(job_.b, job_.base.n, job_.base.k);
        const bool used_fits = a + b * least(t_.depthB1, blocks_.n * blocks_.k) <= ascsim_api::kLimits.l1_bytes;
        hold(lenient_if(used_fits, rules::kMatmulDepthFits), call_,
             batch || a + b * t_.depthB1 <= ascsim_api::kLimits.l1_bytes, "they take %ld bytes", a + b * t_.depthB1);
    }

    /// False if the steps make no sense.
    ASCSIM_FN bool hold_fields() const {
        const auto up_to = [](int32_t value, int32_t limit) { return value >= 0 && value <= limit; };
        hold(rules::kMatmulSwitches, call_,
             up_to(t_.isBias, 1) && up_to(t_.iterateOrder, 1) && up_to(t_.dbL0A, 2) && up_to(t_.dbL0B, 2) &&
                 up_to(t_.dbL0C, 2));
        const bool positive = t_.depthA1 > 0 && t_.depthB1 > 0 && t_.stepM > 0 && t_.stepN > 0 &&
                              (!config_.doMultiDataLoad || (t_.stepKa > 0 && t_.stepKb > 0));
        hold(lenient_if(blocks_.m * blocks_.n * blocks_.k <= 1, rules::kMatmulStepsPositive), call_, positive,
             "they are %d, %d, %d, %d, %d and %d", t_.depthA1, t_.depthB1, t_.stepM, t_.stepN, t_.stepKa, t_.stepKb);
        return positive;
    }

    ASCSIM_FN void hold_steps() const {
        const bool all_a = t_.stepKa >= blocks_.k;
        const bool all_b = t_.stepKb >= blocks_.k;
        hold(rules::kMatmulMdlOuterSteps, call_, (all_a || t_.stepM == 1) && (all_b || t_.stepN == 1),
             "stepM is %d and stepN is %d", t_.stepM, t_.stepN);
        if (planned_) return;
        hold(rules::kMatmulMdlSteps, call_,
             all_a || all_b || most(t_.stepKa, t_.stepKb) % least(t_.stepKa, t_.stepKb) == 0, "they are %d and %d",
             t_.stepKa, t_.stepKb);
        const auto holds_loads = [](int64_t depth, int64_t load) { return depth == load || depth == 2 * load; };
        hold(rules::kMatmulMdlDepths, call_,
             holds_loads(t_.depthA1, int64_t{t_.stepM} * t_.stepKa) &&
                 holds_loads(t_.depthB1, int64_t{t_.stepN} * t_.stepKb),
             "they are %d and %d", t_.depthA1, t_.depthB1);
        hold(rules::kMatmulPreload, call_,
             (config_.doMTE2Preload != 1 || all_a) && (config_.doMTE2Preload != 2 || all_b));
    }

    ASCSIM_FN void hold_rows(const char* name, const Matrix& matrix, const Factor& factor, int64_t outer) const {
        if (matrix.format != CubeFormat::ND || matrix.by_callback) return;
        const bool several = (factor.k_in_rows ? outer : job_.single.k) > 1;
        // The copy's field for the distance counts pairs of int4b_t.
        const int64_t distance = job_.bits == 4 ? factor.columns / 2 : factor.columns;
        hold(rules::kMatmulLongRows, call_, config_.intrinsicsCheck || !several || distance <= UINT16_MAX,
             "those of %s are %ld apart", name, factor.columns);
        hold(rules::kMatmulInt4Rows, call_, job_.bits != 4 || factor.columns % 2 == 0, "those of %s have %ld", name,
             factor.columns);
    }

    const char* call_;
    const Declared& declared_;
    const MatmulConfig& config_;
    const TCubeTiling& t_;
    const Job& job_;
    /// How many base blocks the share has, each way.
    Sizes blocks_;
    /// Whether GetTiling or GetMatmulApiTiling has filled the tiling in. Code that then changes some fields counts on
    /// the vendor's choice of the others, which ours may not match. Only GetTiling sets the reserved fields.
    bool planned_;
};

}  // namespace ascsim_matmul
