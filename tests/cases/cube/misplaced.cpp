// Calls with an operand in the wrong memory, or with a value that their instruction cannot hold.
#include "bench.h"

constexpr FixpipeConfig kByColumns{CO2Layout::COLUMN_MAJOR};

__aicore__ inline LocalTensor<int8_t> Bytes(const LocalTensor<half>& tensor) {
    return tensor.ReinterpretCast<int8_t>();
}
__aicore__ inline LocalTensor<int64_t> Wide(const LocalTensor<half>& tensor) {
    return tensor.ReinterpretCast<int64_t>();
}

/// With `which` 0, the calls that the chip gets past.
extern "C" __global__ __cube__ void on_cube(GM_ADDR z, int32_t which) {
    const auto l1 = placed<half>(TPosition::A1), left = placed<half>(TPosition::A2),
               right = placed<half>(TPosition::B2);
    const auto sum = placed<float>(TPosition::CO1);
    const auto out = global<float>(z);
    if (which == 1) Mmad(sum, left, right, MmadParams(16, 16, 16, 1, false, true));             // @unit_flag
    if (which == 2) LoadDataWithTranspose(Wide(right), Wide(l1), {0, 1, 1, 0, 0});              // @wide
    if (which == 3) DataCopy(placed<int32_t>(TPosition::C2), l1, DataCopyParams(1, 1, 0, 0));   // @bias_type
    if (which == 4) Mmad(sum, left, right, MmadParams(16, 4096, 16, 0, false, true));           // @columns
    if (which == 5) MmadWithSparse(sum, left, right, MmadParams(16, 16, 16, 0, false, true));   // @sparse_type
    if (which == 6) Fixpipe(out, sum, FixpipeParamsV220(4096, 16, 16, 4096, false));            // @n_size
    if (which == 7) Fixpipe(out, sum, FixpipeParamsV220(16, 8193, 16, 16, false));              // @m_size
    if (which == 8) Fixpipe<float, float, kByColumns>(out, sum, row_major(16, 16));             // @format
    if (which == 9) DataCopy(placed<float>(TPosition::A1), sum, {1, 1, 0, 0}, {});              // @block_mode
    if (which == 10) DataCopy(l1, global<half>(z), Nd2NzParams(1, 16385, 16, 0, 16, 1, 1, 0));  // @rows
    if (which != 0) return;

    const auto indices = l1.ReinterpretCast<uint8_t>();
    const uint8_t none[PAD_SIZE] = {};
    const LoadData2DParams one{0, 1, 1, 0, 0, false, 0};
    const LoadData3DParamsV2<half> line(none, 1, 16, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0);
    DataCopyEnhancedParams by_matrix;
    by_matrix.blockMode = BlockMode::BLOCK_MODE_MATRIX;
    LoadData(l1[512], l1, one);                                            // @load
    LoadDataWithTranspose(l1[512], l1, {0, 1, 1, 0, 0});                   // @turn
    LoadDataWithSparse(Bytes(left), Bytes(l1), indices, one);              // @sparse
    DataCopy(sum, l1, DataCopyParams(1, 1, 0, 0));                         // @widen
    Fill(sum, {1, 1, 0, 0.0F});                                            // @fill
    LoadData(l1[512], l1, line);                                           // @unfold
    Fixpipe(out, l1.ReinterpretCast<float>(), row_major(16, 16));          // @fixpipe
    DataCopy(placed<float>(TPosition::A1), sum, {1, 1, 0, 0}, by_matrix);  // @to_ub
}

extern "C" __global__ __vector__ void on_vector(GM_ADDR z, int32_t which) {
    const auto a = placed<half>(TPosition::VECCALC), b = placed<half>(TPosition::VECCALC, 65536);
    const auto bytes = placed<uint8_t>(TPosition::VECCALC, 131072, 4096);
    const auto shorts = a.ReinterpretCast<uint16_t>();
    const auto words = a.ReinterpretCast<int32_t>();
    const auto offsets = a.ReinterpretCast<uint32_t>();
    const uint16_t lengths[4] = {4096, 1, 0, 0};
    const SliceInfo slice[9] = {{0, 15, 0, 0, 16}};
    Duplicate(words, 1, 64);
    if (which == 0) ShiftLeft(shorts, shorts, uint16_t{17}, 16);                                  // @shift
    if (which == 1) Compare(bytes, words, words, CMPMODE::LT, 64);                                // @relation
    if (which == 2) Transpose(b, a, bytes, {1, 4096, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC});  // @channels
    if (which == 3) Gather(b, a, offsets, 0, 16);                                                 // @offset
    if (which == 4) MrgSort<half>(b, {a, a, a, a}, {lengths, false, 3, 1});                       // @merge
    if (which == 5) BilinearInterpolation(b, a, offsets, a, 128, 0, false, 1, 128, 1, bytes);     // @repeats
    if (which == 6) BilinearInterpolation(b, a, offsets, a, 128, 1, false, 1, 64, 1, bytes);      // @row_offset
    if (which == 7) ScalarCast<float, half, RoundMode::CAST_RINT>(1.0F);                          // @scalar
    if (which == 8) DataCopy(a, global<half>(z), slice, slice, 9);                                // @dimensions
    if (which == 9) DataCopy(a, global<half>(z), slice, slice, 1);                                // @burst
}
