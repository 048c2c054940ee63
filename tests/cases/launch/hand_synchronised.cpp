// Doubles 256 floats with flags of its own. Without WAIT_FOR_LOAD the vector unit does not wait for its input.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y) {
    constexpr int32_t kLength = 256;
    GlobalTensor<float> input;
    GlobalTensor<float> output;
    input.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), kLength);
    output.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), kLength);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 2 * sizeof(float) * kLength);
    const LocalTensor<float> loaded = buffer.Get<float>();
    const LocalTensor<float> doubled = loaded[kLength];

    DataCopy(loaded, input, kLength);
#ifdef WAIT_FOR_LOAD
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
#endif
    Add(doubled, loaded, loaded, kLength);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    DataCopy(output, doubled, kLength);
}
