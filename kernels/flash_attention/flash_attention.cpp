// out = softmax(q k^T / sqrt(128)) v for each head, without ever holding a whole row of scores.
//
// A step goes from the cube core to its two vector cores, back to the cube core and to the vector cores again, each
// time through the workspace. With AHEAD at 1 or more, the next step begins before this one is finished, so both sides
// work at once. The length must be a multiple of BLOCK_Q and of BLOCK_KV.
#include "cube_side.h"
#include "vector_side.h"

template <class Side>
__aicore__ inline void RunSteps(Side& side, const Plan& plan) {
    for (uint32_t index = 0; index < plan.steps + AHEAD; ++index) {
        if (index < plan.steps) side.Begin(plan.At(index));
        if (index + 1 > AHEAD) side.Finish(plan.At(index - AHEAD));
    }
}

extern "C" __global__ __aicore__ void flash_attention(GM_ADDR q, GM_ADDR k, GM_ADDR v, GM_ADDR out, GM_ADDR workspace,
                                                      uint32_t heads, uint32_t length) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    AscendC::TPipe pipe;
    const Plan plan(workspace, AscendC::GetBlockIdx() / AscendC::GetTaskRation(), heads, length);
    if ASCEND_IS_AIC {
        CubeSide side(pipe, plan, q, k, v);
        RunSteps(side, plan);
    }
    if ASCEND_IS_AIV {
        VectorSide side(pipe, plan, out);
        RunSteps(side, plan);
    }
}
