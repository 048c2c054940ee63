// Uninitialised and foreign bytes on their way to an output, or to nowhere. `fixed` takes the harm out of each.
#include "../faults/bench.h"

/// 104 elements of x in a buffer of 128.
struct Ragged : Bench {
    __aicore__ inline Ragged(GM_ADDR input, GM_ADDR output, GM_ADDR scratch) : Bench(input, output, scratch) {
        row = Local(128);
        result = Local(64);
        work = Local(64);
        DataCopy(row, x, 104);
        PipeBarrier<PIPE_ALL>();
    }
    __aicore__ inline void Subtract(float value) {
        Adds(row, row, -value, 104);
        Store(row, 104);
    }

    LocalTensor<float> row, result, work;
};

KERNEL(maximum_by_getvalue) {
    Ragged b(x, z, workspace);
    ReduceMax(b.result, b.row, b.work, fixed ? 104 : 128);
    b.Subtract(b.result.GetValue(0));  // @largest
}

KERNEL(maximum_by_pointer) {
    Ragged b(x, z, workspace);
    ReduceMax(b.result, b.row, b.work, fixed ? 104 : 128);
    PipeBarrier<PIPE_ALL>();
    b.Subtract(*reinterpret_cast<__ubuf__ float*>(b.result.GetPhyAddr()));  // @pointed
}

KERNEL(maximum_by_register) {
    Ragged b(x, z, workspace);
    WholeReduceMax(b.result, b.row[64], fixed ? 40 : 64, 1, 1, 1, 8);
    float largest = 0, index = 0;
    GetReduceMaxMinCount(largest, index);  // @register
    b.Subtract(largest);
}

/// The fill pattern loses every comparison, so the values come out right.
KERNEL(maximum_by_branches) {
    Ragged b(x, z, workspace);
    float largest = 0;
    for (uint32_t i = 0; i < 128; ++i) {
        const float element = b.row.GetValue(i);  // @compared
        if ((i < 104 || !fixed) && element > largest) largest = element;
    }
    b.Subtract(largest);
}

/// The workspace is negative here, so the loop does not run.
KERNEL(count_from_the_workspace) {
    Ragged b(x, z, workspace);
    const int32_t count = b.flags.GetValue(0);  // @count
    for (int32_t i = 0; i < count && !fixed; ++i) b.row.SetValue(128 + i * 64, 0.0f);
    b.Subtract(103);
}

KERNEL(harmless_beside_harmful) {
    Ragged b(x, z, workspace);
    b.work.SetValue(0, b.row.GetValue(120));
    b.Subtract(fixed ? 103 : b.row.GetValue(110) > 0 ? 0 : 103);  // @decides
}

KERNEL(selected_by_register) {
    Ragged b(x, z, workspace);
    Duplicate(b.work, 1.0f, 64);
    Compare(b.row[fixed ? 0 : 64], b.work, CMPMODE::GT, 64, {});  // @to_register
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(b.result, b.work, b.work, 1, {});
    b.Store(b.result, 64);
}

KERNEL(mask_of_another_place) {
    Bench b(x, z, workspace);
    TBuf<> bitBuf, inBuf;
    b.pipe.InitBuffer(bitBuf, 256);
    b.pipe.InitBuffer(inBuf, 256);
    const auto in = inBuf.Get<float>();
    DataCopy(in, b.x, 64);
    PipeBarrier<PIPE_ALL>();
    CompareScalar(bitBuf.Get<uint8_t>(), in, 10.0f, CMPMODE::GT, 64);
    Select(in, bitBuf.Get<uint8_t>()[fixed ? 0 : 64], in, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    b.Store(in, 64);
}

/// The first operand's gap is discarded, and the second one's is stored.
KERNEL(two_gaps) {
    Bench b(x, z, workspace);
    TBuf<> first, second;
    b.pipe.InitBuffer(first, 256);
    b.pipe.InitBuffer(second, 256);
    const auto sum = b.Local(64);
    Duplicate(first.Get<float>(), 1.0f, 32);
    Duplicate(second.Get<float>()[fixed ? 0 : 8], 1.0f, 56);
    Add(sum, first.Get<float>(), second.Get<float>(), 64);
    b.Store(sum, 32);
}

KERNEL(sum_over_the_padding) {
    Ragged b(x, z, workspace);
    DataCopy(b.row, b.x, 112);  // @rounded
    PipeBarrier<PIPE_ALL>();
    ReduceSum(b.result, b.row, b.work, fixed ? 104 : 112);
    b.Store(b.result, 0);
    DataCopyPad(b.z, b.result, {1, 4, 0, 0, 0});
}

KERNEL(tile_past_the_end) {
    Bench b(x, z, workspace);
    const auto tile = b.Local(256);
    DataCopy(tile, b.x, 256);  // @whole_tile
    b.Store(tile[fixed ? 0 : 128], 104);
}

KERNEL(one_element_ahead) {
    Bench b(x, z, workspace);
    TBuf<> row, behind;
    b.pipe.InitBuffer(row, 32);
    b.pipe.InitBuffer(behind, 32);
    Duplicate(row.Get<float>(), 1.0f, 8);
    Duplicate(behind.Get<float>(), 0.0f, 8);
    float sum = 0, ahead = row.Get<float>().GetValue(0);
    for (uint32_t i = 1; i <= 8; ++i) {
        sum += ahead;
        ahead = row.Get<float>().GetValue(i);  // @ahead
    }
    b.z.SetValue(0, fixed ? sum : sum + ahead);
}

/// The first operand runs into the second, which is read rightly too.
KERNEL(into_the_other_operand) {
    Bench b(x, z, workspace);
    const auto left = b.Loaded(40), right = b.Loaded(64), sum = b.Local(64);
    Add(sum, left, right, 64);  // @neighbour
    b.Store(sum, fixed ? 40 : 64);
}

KERNEL(free_space) {
    Bench b(x, z, workspace);
    const auto area = b.Local(16);
    Duplicate(area, 5.0f, 64);  // @free_space
    area.SetValue(63, area.GetValue(62));
    if (fixed) PipeBarrier<PIPE_ALL>();
    DataCopy(b.z, area, 64);
}

KERNEL(spill_feeds_a_gather) {
    Bench b(x, z, workspace);
    const auto table = b.Loaded(64);
    const auto offsets = b.Local<int32_t>(96);
    const auto result = b.Local(64);
    CreateVecIndex(offsets, 0, 64);
    Muls(offsets[64], offsets, 3, 64);       // @spill
    Add(offsets, offsets, offsets[64], 64);  // @spill_back
    Gather(result, table, offsets.ReinterpretCast<uint32_t>(), 0, 64);
    b.Store(result, 64);
}

KERNEL(gather_from_the_late_half) {
    Bench b(x, z, workspace);
    const auto both = b.Local(128), out = b.Local(64);
    const auto offsets = b.Local<uint32_t>(64);
    Duplicate(both, 1.0f, 128);
    Duplicate(offsets, 4U * 100, 64);
    PipeBarrier<PIPE_ALL>();
    DataCopy(both[64], b.x, 64);  // @late_half
    if (fixed) Order<HardEvent::MTE2_V>();
    Gather(out, both, offsets, 0, 64);  // @gathered
    b.Store(out, 64);
}

KERNEL(two_on_one_line) {
    Bench b(x, z, workspace);
    TBuf<> left, right;
    constexpr uint32_t kTile = 32;
    // clang-format off
    b.pipe.InitBuffer(left, kTile * sizeof(float)); b.pipe.InitBuffer(right, 256);
    // clang-format on
    Duplicate(left.Get<float>(), 1.0f, fixed ? kTile : 128);  // @left
}

KERNEL(stores_over_its_input) {
    Bench b(x, z, workspace);
    const auto tile = b.Loaded(64);
    if (!fixed) Adds(tile, tile, 1.0f, 64);
    PipeBarrier<PIPE_ALL>();
    DataCopy(b.x, tile, 64);  // @over_input
}

KERNEL(scratch_in_its_input) {
    Bench b(x, z, workspace);
    const float kept = b.x.GetValue(3);
    b.x(3) = -1.0f;  // @borrowed
    if (fixed) b.x.SetValue(3, kept);
}

KERNEL(store_then_another_flag) {
    Bench b(x, z, workspace);
    const auto tile = b.Loaded(8);
    *reinterpret_cast<__ubuf__ float*>(tile.GetPhyAddr()) = 1.0f;
    if (fixed) Order<HardEvent::S_V>();
    DataCopy(b.z, tile, 8);  // @after_store
}

KERNEL(store_then_vector_work) {
    Bench b(x, z, workspace);
    const auto tile = b.Loaded(8), other = b.Local(8);
    if (!fixed) Duplicate(other, 1.0f, 8);
    *reinterpret_cast<__ubuf__ float*>(tile.GetPhyAddr()) = 1.0f;
    if (fixed) Duplicate(other, 1.0f, 8);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.z, tile, 8);  // @after_work
}

KERNEL(two_unwritten_elements) {
    Ragged b(x, z, workspace);
    const float first = b.row.GetValue(fixed ? 0 : 110), second = b.row.GetValue(fixed ? 0 : 111);  // @two
    b.Subtract(first > second ? 0 : 103);
}

/// Of the last byte of the comparison's bits, four are of unwritten elements.
KERNEL(half_a_byte_of_bits) {
    Bench b(x, z, workspace);
    const auto row = b.Local(64), ones = b.Local(64);
    const auto bits = b.Local<uint8_t>(32);
    Duplicate(row, 2.0f, 60);
    Duplicate(ones, 1.0f, 64);
    CompareScalar(bits, row, 0.0f, CMPMODE::GT, 64);  // @bits
    Select(ones, bits, ones, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(b.z, ones, {1, (fixed ? 60U : 64U) * 4, 0, 0, 0});
}
