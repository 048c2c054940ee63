// What the cube core and its two vector cores agree on: the order of the steps, the flags, and the workspace.
#pragma once

#include "kernel_operator.h"

/// Rows of q in a task: 32, 64 or 128.
#ifndef BLOCK_Q
#define BLOCK_Q 128
#endif
/// Rows of k and v in a step: 64, 128 or 256.
#ifndef BLOCK_KV
#define BLOCK_KV 64
#endif
/// By how many steps the scores and their softmax run ahead of the second product.
#ifndef AHEAD
#define AHEAD 0
#endif

constexpr uint32_t kHeadSize = 128;
constexpr uint32_t kSlots = AHEAD + 1;

enum Flag : uint8_t { kScoresReady, kWeightsReady, kPartialReady };

/// A task is BLOCK_Q rows of one head's output, and takes one step for each block of k and v.
struct Step {
    /// The first element in q and in the output.
    uint64_t query;
    /// The first element in k and in v.
    uint64_t key;
    uint32_t slot;
    bool first;
    bool last;
};

class Plan {
public:
    static constexpr uint32_t kScoreCount = BLOCK_Q * BLOCK_KV;
    static constexpr uint32_t kPartialCount = BLOCK_Q * kHeadSize;
    static constexpr uint32_t kSlotBytes = kScoreCount * (sizeof(float) + sizeof(half)) + kPartialCount * sizeof(float);

    __aicore__ inline Plan(GM_ADDR workspace, uint32_t block, uint32_t heads, uint32_t length)
        : block_(block), length_(length), stepsInTask_(length / BLOCK_KV) {
        const uint32_t tasks = heads * length / BLOCK_Q;
        steps = (tasks + AscendC::GetBlockNum() - 1 - block) / AscendC::GetBlockNum() * stepsInTask_;
        auto* own = reinterpret_cast<__gm__ float*>(workspace + uint64_t{block} * kSlots * kSlotBytes);
        scores.SetGlobalBuffer(own);
        partials.SetGlobalBuffer(own + kSlots * kScoreCount);
        weights.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(own + kSlots * (kScoreCount + kPartialCount)));
    }

    __aicore__ inline Step At(uint32_t index) const {
        const uint32_t row = (index / stepsInTask_ * AscendC::GetBlockNum() + block_) * BLOCK_Q;
        const uint32_t inTask = index % stepsInTask_;
        const uint32_t keyRow = row / length_ * length_ + inTask * BLOCK_KV;
        return {uint64_t{row} * kHeadSize, uint64_t{keyRow} * kHeadSize, index % kSlots, inTask == 0,
                inTask + 1 == stepsInTask_};
    }

    uint32_t steps;
    /// Each has kSlots slots, which the steps use in turn.
    AscendC::GlobalTensor<float> scores, partials;
    AscendC::GlobalTensor<half> weights;

private:
    uint32_t block_, length_, stepsInTask_;
};
