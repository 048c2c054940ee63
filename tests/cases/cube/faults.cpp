// Faults of cube kernels. Each entry is correct if `fixed` is set.
#include "bench.h"

extern "C" __global__ __cube__ void small_sums(GM_ADDR a, GM_ADDR bt, GM_ADDR c, uint16_t k, bool fixed) {
    const Loader<half> load;
    const LocalTensor<float> sum = product<half, float>(a, bt, 16, 16, k);
    Mmad(sum, load.left, load.right, MmadParams(16, 16, k, 0, false, true));  // @first_sum
    if (fixed) PipeBarrier<PIPE_M>();
    Mmad(sum, load.left, load.right, MmadParams(16, 16, k, 0, false, false));  // @second_sum
    settle();
    Fixpipe(global<float>(c), sum, row_major(16, 16));
}

/// Three products go through one place in L0C, with nothing but unit flags between the two pipes.
extern "C" __global__ __cube__ void unit_flags(GM_ADDR a, GM_ADDR bt, GM_ADDR c, uint8_t making, uint8_t reading,
                                               bool clears) {
    const Loader<half> load;
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    load.left_from_rows(a, 48, 16);
    load.right_from_columns(bt, 16, 16);
    FixpipeParamsV220 out = row_major(16, 16);
    out.unitFlag = reading;
    for (uint32_t band = 0; band < 3; ++band) {
        Mmad(sum, load.left[band * 256], load.right, MmadParams(16, 16, 16, making, false, true));  // @make
        PipeBarrier<PIPE_M>();
        Fixpipe(global<float>(c)[band * 256], sum, out);  // @read
        if (clears) SetFixPipeConfig(sum, true);
    }
}

/// The next load into L0A waits only for Fixpipe, which has by then taken `rows` of the product's 32.
extern "C" __global__ __cube__ void through_fixpipe(GM_ADDR a, GM_ADDR bt, GM_ADDR c, uint16_t rows, bool waits) {
    const Loader<half> load;
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    load.left_from_rows(a, 32, 16);
    load.right_from_columns(bt, 16, 16);
    // Only Mmad waits for this copy, whose source Fixpipe overwrites.
    DataCopy(load.l1[4096], global<half>(c), 16);
    SetFlag<HardEvent::MTE2_M>(0);
    WaitFlag<HardEvent::MTE2_M>(0);
    Mmad(sum, load.left, load.right, MmadParams(32, 16, 16, 3, false, true));  // @reads_factor
    FixpipeParamsV220 out = row_major(rows, 16);
    out.unitFlag = 3;
    Fixpipe(global<float>(c), sum, out);
    if (waits) SetFlag<HardEvent::FIX_MTE1>(0);
    if (waits) WaitFlag<HardEvent::FIX_MTE1>(0);
    LoadData(load.left, load.l1, LoadData2DParams(0, 1, 1, 0, 0, false, 0));  // @next_factor
    if (rows == 16) Fixpipe(global<float>(c)[256], sum[256], out);
}

/// k is 20, and Mmad is told 32. The copy pads a's rows with zeros, but leaves the rows below b as they are.
extern "C" __global__ __cube__ void padded_depth(GM_ADDR a, GM_ADDR b, GM_ADDR c, bool fixed) {
    const Loader<half> load;
    load.right_from_rows(b, 16, 20);
    load.left_from_rows(a, 16, 20);
    if (!fixed) Fill(load.left[256], {1, 1, 0, half(1)});
    settle();
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    Mmad(sum, load.left, load.right, MmadParams(16, 16, 32, 0, false, true));
    settle();
    Fixpipe(global<float>(c), sum, row_major(16, 16));  // @store_uninit
}

extern "C" __global__ __cube__ void refused(GM_ADDR a, GM_ADDR bt, GM_ADDR c, int32_t which) {
    const Loader<half> load;
    const LocalTensor<float> sum = product<half, float>(a, bt, 16, 16, 16);
    const MmadParams square(16, 16, 16, 0, false, true);
    if (which == 0) Fixpipe(global<half>(c), sum, row_major(16, 16));                            // @no_mode
    if (which == 1) Mmad(sum, load.left[16], load.right, square);                                // @within_fractal
    if (which == 2) Mmad(sum, load.right, load.left, square);                                    // @swapped
    if (which == 3) Mmad(sum.ReinterpretCast<half>(), load.left, load.right, square);            // @half_result
    if (which == 4) Mmad(sum, load.left, load.right, MmadParams(256, 256, 16, 0, false, true));  // @too_large
    const LocalTensor<float> floats = placed<float>(TPosition::A1);
    if (which == 5) LoadData(placed<float>(TPosition::A2), floats, {0, 1, 1, 0, 0, true, 0});  // @wide
}

/// The product is stored whatever comes before it.
extern "C" __global__ __cube__ void goes_on(GM_ADDR a, GM_ADDR bt, GM_ADDR c, int32_t which) {
    const Loader<half> load;
    const LocalTensor<float> sum = product<half, float>(a, bt, 16, 16, 16);
    FixpipeParamsV220 out = row_major(16, 16);
    if (which == 0) Mmad(sum[256], load.left, load.right, MmadParams(16, 16, 5000, 0, false, true));  // @too_deep
    if (which == 1) Mmad(sum[256], load.left, load.right, MmadParams(0, 16, 5000, 0, false, true));   // @no_rows
    if (which == 2) Mmad(sum, load.right, load.left, MmadParams(16, 16, 16, 3, false, true));         // @flagged
    if (which == 2) out.unitFlag = 3;
    if (which == 3) {
        TPipe pipe;
        TBuf<TPosition::C2PIPE2GM> scales;
        pipe.InitBuffer(scales, 7 * 1024);
    }
    settle();
    Fixpipe(global<float>(c), sum, out);
}

/// The cube stores a tile 32 times and says so each time. The vector cores are busy at first, and then take each in
/// turn.
extern "C" __global__ __mix__(1, 2) void hand_over(GM_ADDR a, GM_ADDR bt, GM_ADDR c, GM_ADDR workspace, bool fixed) {
    constexpr uint16_t kReady = 0, kTaken = 1;
    constexpr uint32_t kTiles = 32, kAhead = 8;
    if ASCEND_IS_AIC {
        const LocalTensor<float> sum = product<half, float>(a, bt, 16, 16, 16);
        for (uint32_t tile = 0; tile < kTiles; ++tile) {
            if (fixed && tile >= kAhead) CrossCoreWaitFlag(kTaken);
            Fixpipe(global<float>(workspace)[tile * 256], sum, row_major(16, 16));
            CrossCoreSetFlag<2, PIPE_FIX>(kReady);  // @ready
        }
    } else {
        const LocalTensor<float> ub = placed<float>(TPosition::VECCALC);
        for (uint32_t chore = 0; chore < 100; ++chore) Duplicate(ub, 0.0F, 16384);
        const uint32_t half_tile = GetSubBlockIdx() * 128;
        for (uint32_t tile = 0; tile < kTiles; ++tile) {
            settle();
            CrossCoreWaitFlag(kReady);  // @take
            DataCopy(ub, global<float>(workspace)[tile * 256 + half_tile], 128);
            settle();
            DataCopy(global<float>(c)[half_tile], ub, 128);
            if (fixed && tile + kAhead < kTiles) CrossCoreSetFlag<2, PIPE_MTE3>(kTaken);
        }
    }
}

extern "C" __global__ __vector__ void no_cube_core(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    const Loader<half> load;
    Mmad(placed<float>(TPosition::CO1), load.left, load.right, MmadParams(16, 16, 16, 0, false, true));  // @lost
}

extern "C" __global__ __vector__ void signals_no_cube(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    CrossCoreSetFlag<2, PIPE_MTE3>(0);  // @to_nobody
}

extern "C" __global__ __mix__(1, 2) void idle_mixed(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {}

extern "C" __global__ __cube__ void unset_sum(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    const Loader<half> load;
    const LocalTensor<float> sum;
    load.left_from_rows(a, 16, 16);
    load.right_from_columns(bt, 16, 16);
    Mmad(sum, load.left, load.right, MmadParams(16, 16, 16, 0, false, true));  // @unset_made
    settle();
    Fixpipe(global<float>(c), sum, row_major(16, 16));  // @unset_read
}
