// Where the matrices of a batch lie, in each of the layouts.
#pragma once

#include "ascsim/matmul/request.h"

namespace ascsim_matmul {

/// The axes B, S, N, G and D of a tensor. Each matrix is S by D, and there are N times G heads to a B.
struct Axes {
    int64_t b;
    int64_t s;
    int64_t n;
    int64_t g;
    int64_t d;
};

class BatchLayout {
public:
    /// `rows` and `columns` are those of one matrix as stored. `stride` overrides the distance between two, if not
    /// zero.
    ASCSIM_FN BatchLayout(LayoutMode mode, const Axes& axes, int64_t rows, int64_t columns, int64_t stride)
        : mode_(mode), axes_(axes), heads_(most(axes.n * axes.g, 1)), rows_(rows), columns_(columns), stride_(stride) {}

    ASCSIM_FN int64_t rows() const { return rows_; }

    /// The elements from one row of a matrix to the next.
    ASCSIM_FN int64_t pitch() const {
        if (mode_ == LayoutMode::BSNGD) return heads_ * axes_.d;
        return mode_ == LayoutMode::SBNGD ? axes_.b * heads_ * axes_.d : columns_;
    }

    /// In elements.
    ASCSIM_FN int64_t offset(int64_t matrix) const {
        if (stride_ != 0) return matrix * stride_;
        if (mode_ == LayoutMode::BSNGD) return matrix / heads_ * axes_.s * pitch() + matrix % heads_ * axes_.d;
        return matrix * (mode_ == LayoutMode::SBNGD ? axes_.d : rows_ * columns_);
    }

private:
    LayoutMode mode_;
    Axes axes_;
    int64_t heads_;
    int64_t rows_;
    int64_t columns_;
    int64_t stride_;
};

/// One call's batch. The factor with fewer matrices repeats each of them.
struct Batch {
    int64_t a = 1;
    int64_t b = 1;
    int64_t stride_a = 0;
    int64_t stride_b = 0;
    /// Which of IterateNBatch's rounds it is.
    int64_t round = 0;

    ASCSIM_FN int64_t count() const { return most(a, b); }
};

struct Layouts {
    LayoutMode a;
    LayoutMode b;
    LayoutMode c;
};

class BatchPlan {
public:
    ASCSIM_FN BatchPlan(const TCubeTiling& t, const Job& job, const Options& options, const Batch& batch, Layouts modes)
        : batch_(batch),
          c_bytes_(options.c_bytes),
          a_(of_factor(job, job.a, job.single.m, modes.a,
                       {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD},
                       batch.stride_a)),
          b_(of_factor(job, job.b, job.single.n, modes.b,
                       {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD},
                       batch.stride_b)),
          c_(modes.c, {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2}, job.single.m,
             padded(job.single.n, most(options.strip, options.column_unit)), 0) {
        hold(rules::kMatmulBatchCounts, "Matmul",
             batch.a > 0 && batch.b > 0 && batch.count() % least(batch.a, batch.b) == 0, "they are %ld and %ld",
             batch.a, batch.b);
        if (modes.a != LayoutMode::NORMAL && t.CLayoutInfoG == 1)
            summed_ = most(most(t.ALayoutInfoG, t.BLayoutInfoG), 1);
    }

    /// Points a request for the whole batch at one product. `bias_bytes` is zero if they all have the same bias.
    ASCSIM_FN void select(int64_t index, int64_t bias_bytes, Request& request) const {
        Job& job = request.job;
        const int64_t product = batch_.round * batch_.count() + index;
        select(job, job.a, a_, product / (batch_.count() / batch_.a));
        select(job, job.b, b_, product / (batch_.count() / batch_.b));
        job.bias = advanced(job.bias, product * job.single.n * bias_bytes);
        request.target.tensor = advanced(request.target.tensor, c_.offset(product / summed_) * c_bytes_);
        if (summed_ > 1) request.target.atomic = static_cast<uint8_t>(ascsim_api::Atomic::Add);
        request.target.rows = c_.rows();
        request.target.columns = c_.pitch();
    }

private:
    static ASCSIM_FN BatchLayout of_factor(const Job& job, const Factor& factor, int64_t outer, LayoutMode mode,
                                           const Axes& axes, int64_t stride) {
        const int64_t rows = factor.k_in_rows ? outer : job.single.k;
        const int64_t columns = factor.k_in_rows ? job.single.k : outer;
        if (!factor.fractal) return {mode, axes, rows, columns, stride};
        return {mode, axes, padded(rows, kSide), padded(columns, strip_of(job.bits)), stride};
    }

    static ASCSIM_FN void select(const Job& job, Factor& factor, const BatchLayout& layout, int64_t matrix) {
        factor.tensor = advanced(factor.tensor, layout.offset(matrix) * job.bits / 8);
        factor.rows = layout.rows();
        factor.columns = layout.pitch();
    }

    Batch batch_;
    int64_t c_bytes_;
    BatchLayout a_;
    BatchLayout b_;
    BatchLayout c_;
    /// How many products in a row are added to one matrix of C, which is so if it has no G axis.
    int64_t summed_ = 1;
};

}  // namespace ascsim_matmul
