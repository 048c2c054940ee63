// What only a coupled chip has: results of half, and conversions on the way from CO1 to CO2.
#include "bench.h"

extern "C" __global__ __aicore__ void to_ub(GM_ADDR a, GM_ADDR bt, GM_ADDR relu, GM_ADDR first_rows, GM_ADDR in_half) {
    const LocalTensor<half> result = placed<half>(TPosition::CO2);
    const auto store = [&](GM_ADDR to, uint32_t count) {
        settle();
        DataCopy(global<half>(to), result, count);
        settle();
    };
    DataCopyEnhancedParams how;
    how.blockMode = BlockMode::BLOCK_MODE_MATRIX;
    DataCopy(result, product<half, half>(a, bt, 16, 32, 24), DataCopyParams(1, 2, 0, 0), how);
    store(in_half, 512);

    const LocalTensor<float> sum = product<half, float>(a, bt, 16, 32, 24);
    how.isRelu = true;
    DataCopy(result, sum, DataCopyParams(2, 1, 0, 0), how);
    store(relu, 512);
    how.isRelu = false;
    how.blockMode = BlockMode::BLOCK_MODE_VECTOR;
    DataCopy(result, sum, DataCopyParams(1, 2, 0, 0), how);
    store(first_rows, 32);
}
