// A vector core's part of a step, for half of the task's rows: the online softmax, and later the running output.
#pragma once

#include "plan.h"

class VectorSide {
public:
    __aicore__ inline VectorSide(AscendC::TPipe& pipe, const Plan& plan, GM_ADDR out)
        : plan_(plan), firstRow_(AscendC::GetSubBlockIdx() * kRows) {
        out_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(out));
        pipe.InitBuffer(scores_, 1, kRows * BLOCK_KV * sizeof(float));
        pipe.InitBuffer(partial_, 1, kRows * kHeadSize * sizeof(float));
        pipe.InitBuffer(outgoing_, 1, kRows * (BLOCK_KV > kHeadSize ? BLOCK_KV : kHeadSize) * sizeof(half));
        output_ = Reserve(pipe, kRows * kHeadSize);
        folded_ = Reserve(pipe, kRows * kLanes);
        spread_ = Reserve(pipe, kRows * kBlock);
        largest_ = Reserve(pipe, kRows);
        candidate_ = Reserve(pipe, kRows);
        total_ = Reserve(pipe, kRows);
        shrinks_ = Reserve(pipe, kSlots * kRows);
        sums_ = Reserve(pipe, kSlots * kRows);
    }

    /// weights = exp(scores - the largest score so far). When that grows, what the task has gathered must shrink.
    __aicore__ inline void Begin(const Step& step) {
        constexpr uint32_t kCount = kRows * BLOCK_KV;
        constexpr float kScale = 0.08838834764831845f;  // 1 / sqrt(kHeadSize)
        const uint32_t offset = step.slot * Plan::kScoreCount + firstRow_ * BLOCK_KV;
        AscendC::CrossCoreWaitFlag(kScoresReady);
        AscendC::LocalTensor<float> scores = Load(scores_, plan_.scores[offset], kCount);
        AscendC::Muls(scores, scores, kScale, kCount);

        AscendC::WholeReduceMax(step.first ? largest_ : candidate_, Fold<true>(scores), kLanes, kRows, 1, 1,
                                kLanes / kBlock, AscendC::ReduceOrder::ORDER_ONLY_VALUE);
        if (!step.first) {
            const AscendC::LocalTensor<float> shrink = shrinks_[step.slot * kRows];
            AscendC::Max(candidate_, candidate_, largest_, kRows);
            AscendC::Sub(shrink, largest_, candidate_, kRows);
            AscendC::Exp(shrink, shrink, kRows);
            AscendC::Adds(largest_, candidate_, 0.0f, kRows);
        }
        ByRows<Operation::kSubtract>(scores, BLOCK_KV, largest_);
        AscendC::Exp(scores, scores, kCount);
        Store(plan_.weights[offset], scores, kCount);
        AscendC::CrossCoreSetFlag<2, PIPE_MTE3>(kWeightsReady);

        AscendC::WholeReduceSum(sums_[step.slot * kRows], Fold<false>(scores), kLanes, kRows, 1, 1, kLanes / kBlock);
        scores_.FreeTensor(scores);
    }

    __aicore__ inline void Finish(const Step& step) {
        constexpr uint32_t kCount = kRows * kHeadSize;
        const uint32_t offset = firstRow_ * kHeadSize;
        AscendC::CrossCoreWaitFlag(kPartialReady);
        AscendC::LocalTensor<float> partial =
            Load(partial_, plan_.partials[step.slot * Plan::kPartialCount + offset], kCount);
        if (step.first) {
            AscendC::Adds(output_, partial, 0.0f, kCount);
            AscendC::Adds(total_, sums_[step.slot * kRows], 0.0f, kRows);
        } else {
            ByRows<Operation::kMultiply>(output_, kHeadSize, shrinks_[step.slot * kRows]);
            AscendC::Add(output_, output_, partial, kCount);
            AscendC::Mul(total_, total_, shrinks_[step.slot * kRows], kRows);
            AscendC::Add(total_, total_, sums_[step.slot * kRows], kRows);
        }
        partial_.FreeTensor(partial);
        if (!step.last) return;
        ByRows<Operation::kDivide>(output_, kHeadSize, total_);
        Store(out_[step.query + offset], output_, kCount);
    }

private:
    static constexpr uint32_t kRows = BLOCK_Q / 2;
    /// The floats in a repeat, and in a block.
    static constexpr uint32_t kLanes = 64;
    static constexpr uint32_t kBlock = 8;

    enum class Operation : uint8_t { kSubtract, kMultiply, kDivide };
    using Incoming = AscendC::TQue<AscendC::TPosition::VECIN, 1>;

    static __aicore__ inline AscendC::LocalTensor<float> Reserve(AscendC::TPipe& pipe, uint32_t count) {
        AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, count * sizeof(float));
        return buffer.Get<float>();
    }

    static __aicore__ inline AscendC::LocalTensor<float> Load(Incoming& queue, const AscendC::GlobalTensor<float>& from,
                                                              uint32_t count) {
        const AscendC::LocalTensor<float> to = queue.AllocTensor<float>();
        AscendC::DataCopy(to, from, count);
        queue.EnQue(to);
        return queue.DeQue<float>();
    }

    __aicore__ inline void Store(const AscendC::GlobalTensor<half>& to, const AscendC::LocalTensor<float>& from,
                                 uint32_t count) {
        AscendC::LocalTensor<half> rounded = outgoing_.AllocTensor<half>();
        AscendC::Cast(rounded, from, AscendC::RoundMode::CAST_RINT, count);
        outgoing_.EnQue(rounded);
        rounded = outgoing_.DeQue<half>();
        AscendC::DataCopy(to, rounded, count);
        outgoing_.FreeTensor(rounded);
    }

    /// A reduction takes one repeat for each row, so longer rows are first folded by their maximum or their sum.
    template <bool kByMaximum>
    __aicore__ inline AscendC::LocalTensor<float> Fold(const AscendC::LocalTensor<float>& rows) {
        for (uint32_t column = kLanes; column < BLOCK_KV; column += kLanes) {
            const bool starts = column == kLanes;
            const AscendC::BinaryRepeatParams strides(1, 1, 1, kLanes / kBlock, (starts ? BLOCK_KV : kLanes) / kBlock,
                                                      BLOCK_KV / kBlock);
            if constexpr (kByMaximum) {
                AscendC::Max(folded_, starts ? rows : folded_, rows[column], kLanes, kRows, strides);
            } else {
                AscendC::Add(folded_, starts ? rows : folded_, rows[column], kLanes, kRows, strides);
            }
        }
        return BLOCK_KV > kLanes ? folded_ : rows;
    }

    /// Applies one value to each row. Brcb gives each value a block, which a block stride of 0 then repeats.
    template <Operation kOperation>
    __aicore__ inline void ByRows(const AscendC::LocalTensor<float>& rows, uint32_t width,
                                  const AscendC::LocalTensor<float>& values) {
        AscendC::Brcb(spread_, values, kRows / kBlock, AscendC::BrcbRepeatParams(1, kBlock));
        const AscendC::BinaryRepeatParams strides(1, 1, 0, width / kBlock, width / kBlock, 1);
        for (uint32_t column = 0; column < width; column += kLanes) {
            if constexpr (kOperation == Operation::kSubtract) {
                AscendC::Sub(rows[column], rows[column], spread_, kLanes, kRows, strides);
            } else if constexpr (kOperation == Operation::kMultiply) {
                AscendC::Mul(rows[column], rows[column], spread_, kLanes, kRows, strides);
            } else {
                AscendC::Div(rows[column], rows[column], spread_, kLanes, kRows, strides);
            }
        }
    }

    const Plan& plan_;
    uint32_t firstRow_;
    AscendC::GlobalTensor<half> out_;
    Incoming scores_, partial_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> outgoing_;
    AscendC::LocalTensor<float> output_, folded_, spread_;
    /// One value for each row. The last two have that for each slot, since Begin runs ahead of Finish.
    AscendC::LocalTensor<float> largest_, candidate_, total_, shrinks_, sums_;
};
