// Transposes a 16 x 16 matrix with the calls that take pointers, and fills a last row with a constant.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void pointers(GM_ADDR x, GM_ADDR y) {
    constexpr int64_t kSide = 16;
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 3 * kSide * kSide * sizeof(int16_t));
    auto* source = (__ubuf__ int16_t*)buffer.Get<int16_t>().GetPhyAddr();  // NOLINT(performance-no-int-to-ptr)
    __ubuf__ int16_t* result = source + kSide * kSide;

    DataCopyPadGm2UBImpl(source, (__gm__ int16_t*)x, {1, kSide * kSide * sizeof(int16_t), 0, 0, 0}, {false, 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
    __ubuf__ int16_t* rows[kSide];
    __ubuf__ int16_t* columns[kSide];
    for (int64_t i = 0; i < kSide; ++i) {
        rows[i] = source + i * kSide;
        columns[i] = result + i * kSide;
    }
    TransDataTo5HDImpl(columns, rows, {false, false, 1, 0, 0});
    DuplicateImpl<int16_t>(result + kSide * kSide, -3, kSide);
    PipeBarrier<PIPE_ALL>();
    DataCopyUB2GMImpl((__gm__ int16_t*)y, result, {1, kSide + 1, 0, 0});
}
