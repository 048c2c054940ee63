// Copies the start of x to each output.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void some_outputs(GM_ADDR x, GM_ADDR y, GM_ADDR extra, GM_ADDR workspace,
                                                   GM_ADDR tiling) {
    GET_TILING_DATA(counts, tiling);
    GlobalTensor<float> input, first, second;
    input.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
    first.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
    second.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(extra));
    const LocalTensor<float> tile(TPosition::VECCALC, 0, 16);
    DataCopy(tile, input, 16);
    PipeBarrier<PIPE_ALL>();
    if (counts.first > 0) DataCopy(first, tile, counts.first);
    if (counts.second > 0) DataCopy(second, tile, counts.second);
}
