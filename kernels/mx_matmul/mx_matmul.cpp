// c = a @ b.T in MXFP8 on the cube cores of an Ascend 950.
//
// The factors have 8-bit elements, and every 32 of them along k share a scale that is a power of two. The scales travel
// beside their elements, and the cube applies them as it sums. m and n are multiples of 128, and k is one of 256.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

using namespace AscendC;
using Element = fp8_e4m3fn_t;

constexpr uint32_t kTile = 128;
constexpr uint32_t kSliceK = 256;
/// The chip moves scales in pairs, and a pair serves 64 elements.
constexpr uint32_t kPairs = kSliceK / 64;

/// Brings slices of one factor, with their scales, through L1 to L0A or L0B.
template <TPosition inL1, TPosition inL0>
class Factor {
public:
    __aicore__ inline Factor(TPipe& pipe, GM_ADDR elements, GM_ADDR scales, uint32_t rows, uint32_t k) : k_(k) {
        elements_.SetGlobalBuffer(reinterpret_cast<__gm__ Element*>(elements), uint64_t{rows} * k);
        pairs_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(scales), uint64_t{rows} * k / 64);
        pipe.InitBuffer(fetched_, BUFFER_NUM, kTile * (kSliceK + 2 * kPairs));
        pipe.InitBuffer(loaded_, BUFFER_NUM, kTile * kSliceK);
    }

    __aicore__ inline void Fetch(uint32_t top, uint32_t done) {
        const LocalTensor<Element> slice = fetched_.template AllocTensor<Element>();
        DataCopy(slice, elements_[uint64_t{top} * k_ + done], Nd2NzParams(1, kTile, kSliceK, 0, k_, kTile, 1, 0));
        // L1 wants the pairs of 16 rows side by side, which is a transposing copy of 16-bit elements.
        DataCopy(slice[kTile * kSliceK].ReinterpretCast<half>(), pairs_[(uint64_t{top} * k_ + done) / 64],
                 Dn2NzParams(1, kPairs, kTile, 0, k_ / 64, kPairs, 1, 0));
        fetched_.EnQue(slice);
    }

    /// The caller passes the result to Free.
    __aicore__ inline LocalTensor<Element> Load() {
        constexpr uint32_t kDown = kTile / BLOCK_CUBE;
        LocalTensor<Element> slice = fetched_.template DeQue<Element>();
        const LocalTensor<Element> factor = loaded_.template AllocTensor<Element>();
        LoadData(factor, slice, slice[kTile * kSliceK].ReinterpretCast<fp8_e8m0_t>(),
                 LoadData2DParamsV2(0, 0, kDown, kSliceK / 32, kDown, kDown, false, 0),
                 LoadData2DMxParams(0, 0, kDown, kPairs, kPairs, kPairs));
        fetched_.FreeTensor(slice);
        loaded_.EnQue(factor);
        return loaded_.template DeQue<Element>();
    }

    __aicore__ inline void Free(LocalTensor<Element>& factor) { loaded_.FreeTensor(factor); }

private:
    GlobalTensor<Element> elements_;
    GlobalTensor<half> pairs_;
    TQue<inL1, BUFFER_NUM> fetched_;
    TQue<inL0, BUFFER_NUM> loaded_;
    uint32_t k_;
};

extern "C" __global__ __cube__ void mx_matmul(GM_ADDR a, GM_ADDR a_scales, GM_ADDR b, GM_ADDR b_scales, GM_ADDR c,
                                              uint32_t m, uint32_t n, uint32_t k) {
    TPipe pipe;
    Factor<TPosition::A1, TPosition::A2> left(pipe, a, a_scales, m, k);
    Factor<TPosition::B1, TPosition::B2> right(pipe, b, b_scales, n, k);
    TQue<TPosition::CO1, BUFFER_NUM> results;
    pipe.InitBuffer(results, BUFFER_NUM, sizeof(float) * kTile * kTile);
    GlobalTensor<float> product;
    product.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(c), uint64_t{m} * n);

    const uint32_t across = n / kTile;
    for (uint32_t tile = GetBlockIdx(); tile < m / kTile * across; tile += GetBlockNum()) {
        const uint32_t row = tile / across * kTile, column = tile % across * kTile;
        LocalTensor<float> sum = results.AllocTensor<float>();
        for (uint32_t done = 0; done < k; done += kSliceK) {
            left.Fetch(row, done);
            right.Fetch(column, done);
            LocalTensor<Element> x = left.Load(), y = right.Load();
            MmadMx(sum, x, y, MmadParams(kTile, kTile, kSliceK, 0, false, done == 0));
            left.Free(x);
            right.Free(y);
        }
        results.EnQue(sum);
        sum = results.DeQue<float>();
        Fixpipe(product[uint64_t{row} * n + column], sum, FixpipeParamsArch3510<>(kTile, kTile, kTile, n));
        results.FreeTensor(sum);
    }
}
