// Calls and types that only some generations have.
#include "../cube/bench.h"

extern "C" __global__ __aicore__ void scalar_side(GM_ADDR z) {
    const auto words = reinterpret_cast<__gm__ uint32_t*>(z);
    uint32_t version = 0;
    GetArchVersion(version);         // @version
    WriteGmByPassDCache(words, 1U);  // @write
    ReadGmByPassDCache(words);       // @read
    CrossCoreWaitFlag(0);            // @wait
}

extern "C" __global__ __aicore__ void wide_elements(GM_ADDR z) {
    DataCopyPad(placed<int64_t>(TPosition::VECCALC), global<int64_t>(z), DataCopyExtParams(1, 8, 0, 0, 0), {});  // @pad
    LoadData(placed<float>(TPosition::A2), global<float>(z), {0, 1, 1, 0, 0, false, 0});  // @load
}

/// Loads 16 columns twice, one step apart, and multiplies them.
extern "C" __global__ __aicore__ void repeat_step(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    const Loader<half> load;
    const LocalTensor<half> map = placed<half>(TPosition::A1);
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    const uint8_t none[PAD_SIZE] = {};
    load.right_from_columns(bt, 16, 32);
    DataCopy(map, global<half>(a), Nd2NzParams(1, 16, 64, 0, 64, 16, 1, 0));
    settle();
    SetLoadDataRepeat({1, 2, 1});
    LoadData(load.left, map,
             LoadData3DParamsV2<half>(none, 1, 16, 64, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0));
    SetLoadDataRepeat({0, 1, 0});
    settle();
    Mmad(sum, load.left, load.right, MmadParams(16, 16, 32, 0, false, true));
    settle();
    Fixpipe(global<float>(c), sum, row_major(16, 16));
}

__aicore__ inline DataCopyEnhancedParams by_matrix() {
    DataCopyEnhancedParams params;
    params.blockMode = BlockMode::BLOCK_MODE_MATRIX;
    return params;
}

extern "C" __global__ __aicore__ void older_cube(GM_ADDR z) {
    const auto left = placed<half>(TPosition::A2), right = placed<half>(TPosition::B2),
               l1 = placed<half>(TPosition::A1);
    const auto sum = placed<float>(TPosition::CO1);
    const auto weights = placed<int8_t>(TPosition::B2);
    const MmadParams square(16, 16, 16, 0, false, true);
    const uint8_t none[PAD_SIZE] = {};
    const LoadData3DParamsV2<half> line(none, 1, 16, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0);
    LoadData(left, l1, line);  // @unfold
    settle();
    LoadDataWithTranspose(right, l1, {0, 1, 1, 0, 0});  // @turn
    const auto indices = l1.ReinterpretCast<uint8_t>();
    LoadDataWithSparse(weights, l1.ReinterpretCast<int8_t>(), indices, {0, 1, 0, 0, 0, false, 0});  // @sparse_load
    Mmad(sum, left, right, MmadParams(16, 16, 16, 3, false, true));                                 // @unit_flag
    settle();
    Mmad(sum, left, right, MmadParams(16, 16, 16, 0, true, false));                                   // @bias
    Fixpipe(global<float>(z), sum, row_major(16, 16));                                                // @fixpipe
    DataCopy(placed<float>(TPosition::A1), sum, {1, 1, 0, 0}, by_matrix());                           // @to_l1
    DataCopy(placed<int32_t>(TPosition::CO2), sum, {1, 1, 0, 0}, by_matrix());                        // @to_integers
    MmadWithSparse(sum.ReinterpretCast<int32_t>(), left.ReinterpretCast<int8_t>(), weights, square);  // @sparse_product
}
