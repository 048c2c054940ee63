// The cube core's part of a step: scores = q k^T, and later partial = weights v.
#pragma once

#include "plan.h"

class CubeSide {
public:
    __aicore__ inline CubeSide(AscendC::TPipe& pipe, const Plan& plan, GM_ADDR q, GM_ADDR k, GM_ADDR v) : plan_(plan) {
        q_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(q));
        k_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(k));
        v_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(v));
        constexpr uint32_t kLeftCount = BLOCK_Q * (BLOCK_KV > kHeadSize ? BLOCK_KV : kHeadSize);
        constexpr uint32_t kRightCount = BLOCK_KV * kHeadSize;
        // The largest blocks fill L0 by themselves.
        constexpr uint8_t kL0Buffers = BLOCK_KV > kHeadSize ? 1 : 2;
        pipe.InitBuffer(a1_, 2, kLeftCount * sizeof(half));
        pipe.InitBuffer(b1_, 2, kRightCount * sizeof(half));
        pipe.InitBuffer(a2_, kL0Buffers, kLeftCount * sizeof(half));
        pipe.InitBuffer(b2_, kL0Buffers, kRightCount * sizeof(half));
        pipe.InitBuffer(co1_, kL0Buffers, kLeftCount * sizeof(float));
    }

    __aicore__ inline void Begin(const Step& step) {
        LoadLeft(q_[step.query], kHeadSize);
        LoadRight(k_[step.key], false);
        Multiply(plan_.scores[step.slot * Plan::kScoreCount], BLOCK_KV, kHeadSize);
        AscendC::CrossCoreSetFlag<2, PIPE_FIX>(kScoresReady);
    }

    __aicore__ inline void Finish(const Step& step) {
        LoadRight(v_[step.key], true);
        AscendC::CrossCoreWaitFlag(kWeightsReady);
        LoadLeft(plan_.weights[step.slot * Plan::kScoreCount], BLOCK_KV);
        Multiply(plan_.partials[step.slot * Plan::kPartialCount], kHeadSize, BLOCK_KV);
        AscendC::CrossCoreSetFlag<2, PIPE_FIX>(kPartialReady);
    }

private:
    static constexpr uint32_t kSide = AscendC::BLOCK_CUBE;
    static constexpr uint32_t kFractal = kSide * kSide;

    template <class Queue>
    static __aicore__ inline AscendC::LocalTensor<half> ToL1(Queue& queue, const AscendC::GlobalTensor<half>& from,
                                                             uint16_t rows, uint16_t columns) {
        const AscendC::LocalTensor<half> to = queue.template AllocTensor<half>();
        AscendC::DataCopy(to, from, AscendC::Nd2NzParams(1, rows, columns, 0, columns, rows, 1, 0));
        queue.EnQue(to);
        return queue.template DeQue<half>();
    }

    /// L1 has the fractals by columns, and L0A wants them by rows.
    __aicore__ inline void LoadLeft(const AscendC::GlobalTensor<half>& matrix, uint16_t columns) {
        AscendC::LocalTensor<half> from = ToL1(a1_, matrix, BLOCK_Q, columns);
        const AscendC::LocalTensor<half> to = a2_.AllocTensor<half>();
        for (uint32_t row = 0; row < BLOCK_Q / kSide; ++row) {
            AscendC::LoadData(to[row * kSide * columns], from[row * kFractal],
                              AscendC::LoadData2DParams(0, columns / kSide, BLOCK_Q / kSide, 0, 0, false, 0));
        }
        a2_.EnQue(to);
        a1_.FreeTensor(from);
    }

    /// L0B holds its matrix transposed. So k goes in as it lies in L1, and v has to be turned.
    __aicore__ inline void LoadRight(const AscendC::GlobalTensor<half>& matrix, bool turn) {
        constexpr uint32_t kDown = BLOCK_KV / kSide;
        constexpr uint32_t kAcross = kHeadSize / kSide;
        AscendC::LocalTensor<half> from = ToL1(b1_, matrix, BLOCK_KV, kHeadSize);
        const AscendC::LocalTensor<half> to = b2_.AllocTensor<half>();
        if (turn) {
            for (uint32_t row = 0; row < kDown; ++row) {
                AscendC::LoadData(to[row * kAcross * kFractal], from[row * kFractal],
                                  AscendC::LoadData2DParams(0, kAcross, kDown, 0, 0, true, 0));
            }
        } else {
            AscendC::LoadData(to, from, AscendC::LoadData2DParams(0, kDown * kAcross, 1, 0, 0, false, 0));
        }
        b2_.EnQue(to);
        b1_.FreeTensor(from);
    }

    __aicore__ inline void Multiply(const AscendC::GlobalTensor<float>& result, uint16_t columns, uint16_t depth) {
        AscendC::LocalTensor<half> a = a2_.DeQue<half>();
        AscendC::LocalTensor<half> b = b2_.DeQue<half>();
        AscendC::LocalTensor<float> c = co1_.AllocTensor<float>();
        AscendC::Mmad(c, a, b, AscendC::MmadParams(BLOCK_Q, columns, depth, 0, false, true));
        co1_.EnQue(c);
        a2_.FreeTensor(a);
        b2_.FreeTensor(b);

        c = co1_.DeQue<float>();
        AscendC::Fixpipe(result, c, AscendC::FixpipeParamsV220(columns, BLOCK_Q, BLOCK_Q, columns, false));
        co1_.FreeTensor(c);
    }

    const Plan& plan_;
    AscendC::GlobalTensor<half> q_, k_, v_;
    AscendC::TQue<AscendC::TPosition::A1, 1> a1_;
    AscendC::TQue<AscendC::TPosition::B1, 1> b1_;
    AscendC::TQue<AscendC::TPosition::A2, 1> a2_;
    AscendC::TQue<AscendC::TPosition::B2, 1> b2_;
    AscendC::TQue<AscendC::TPosition::CO1, 1> co1_;
};
