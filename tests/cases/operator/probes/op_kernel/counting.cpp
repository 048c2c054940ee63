// Adds the last element of each part, times a weight from a table, to a total, and notes each part's size.
#include "kernel_operator_list_tensor_intf.h"
#include "kernel_utils.h"

using namespace AscendC;

struct TallyTiling {
    uint32_t extra;
};

constexpr __gm__ int32_t kWeights[8] = {1, 10, 100, 1000, 0, 0, 0, 0};

extern "C" __global__ __aicore__ void count_up(GM_ADDR parts, GM_ADDR totalIn, GM_ADDR totalOut, GM_ADDR sizesOut,
                                               GM_ADDR shapeOut, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA_WITH_STRUCT(TallyTiling, data, tiling);
    GlobalTensor<int32_t> table, before, after, sizes;
    table.SetGlobalBuffer(const_cast<__gm__ int32_t*>(kWeights), 8);
    before.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(totalIn));
    after.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(totalOut));
    sizes.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(sizesOut));

    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, sizeof kWeights);
    LocalTensor<int32_t> weights = queue.AllocTensor<int32_t>();
    DataCopy(weights, table, 8);
    queue.EnQue(weights);
    queue.DeQue();

    ListTensorDesc list(parts);
    int32_t total = before.GetValue(0);
    for (uint32_t i = 0; i < list.GetSize() + data.extra; ++i) {
        uint64_t shape[8];
        TensorDesc<int32_t> part;
        part.SetShapeAddr(shape);
        list.GetDesc(part, i);  // @describe
        const GlobalTensor<int32_t> values = part.GetDataObj();
        total += weights.GetValue(i) * values.GetValue(values.GetSize() - 1);
        sizes.SetValue(i, static_cast<int32_t>(values.GetSize()));
    }
    after.SetValue(0, total);
    reinterpret_cast<__gm__ uint64_t*>(shapeOut)[8] = 0;
    queue.FreeTensor(weights);
}
