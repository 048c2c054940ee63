// c = a @ b in the five stages of a matrix kernel on a coupled chip: CopyIn, Split, Compute, Aggregate and CopyOut.
//
// Each core takes an equal band of a's rows and keeps it in L0A. b and c stream past in strips of 16 columns, so all
// five stages are at work at once. Every side of a band is a multiple of 16.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

using namespace AscendC;

constexpr uint32_t kSide = BLOCK_CUBE;
constexpr uint32_t kFractal = kSide * kSide;

class FiveStageMatmul {
public:
    __aicore__ inline FiveStageMatmul(TPipe& pipe, GM_ADDR a, GM_ADDR b, GM_ADDR c, uint16_t rows, uint16_t n,
                                      uint16_t k)
        : rows_(rows), n_(n), k_(k) {
        a_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(a) + GetBlockIdx() * rows * k, uint64_t{rows} * k);
        b_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(b), uint64_t{k} * n);
        c_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(c) + GetBlockIdx() * rows * n, uint64_t{rows} * n);
        pipe.InitBuffer(a1_, 1, sizeof(half) * rows * k);
        pipe.InitBuffer(a2_, 1, sizeof(half) * rows * k);
        pipe.InitBuffer(b1_, BUFFER_NUM, sizeof(half) * k * kSide);
        pipe.InitBuffer(b2_, BUFFER_NUM, sizeof(half) * k * kSide);
        pipe.InitBuffer(co1_, BUFFER_NUM, sizeof(float) * rows * kSide);
        pipe.InitBuffer(co2_, BUFFER_NUM, sizeof(float) * rows * kSide);
    }

    __aicore__ inline void Process() {
        CopyInA();
        SplitA();
        LocalTensor<half> a = a2_.DeQue<half>();
        for (uint32_t column = 0; column < n_; column += kSide) {
            CopyInB(column);
            SplitB();
            Compute(a);
            Aggregate();
            CopyOut(column);
        }
        a2_.FreeTensor(a);
    }

private:
    /// A strip of 16 columns has one block in each row. Strips one after another are the NZ layout.
    static __aicore__ inline void CopyStrip(const LocalTensor<half>& to, const GlobalTensor<half>& from, uint16_t rows,
                                            uint16_t rowLength) {
        DataCopy(to, from, DataCopyParams(rows, 1, rowLength / kSide - 1, 0));
    }

    __aicore__ inline void CopyInA() {
        LocalTensor<half> a = a1_.AllocTensor<half>();
        for (uint32_t column = 0; column < k_; column += kSide) CopyStrip(a[column * rows_], a_[column], rows_, k_);
        a1_.EnQue(a);
    }

    __aicore__ inline void CopyInB(uint32_t column) {
        LocalTensor<half> b = b1_.AllocTensor<half>();
        CopyStrip(b, b_[column], k_, n_);
        b1_.EnQue(b);
    }

    /// L1 has the fractals by columns, and L0A wants them by rows.
    __aicore__ inline void SplitA() {
        LocalTensor<half> from = a1_.DeQue<half>();
        LocalTensor<half> to = a2_.AllocTensor<half>();
        for (uint32_t row = 0; row < rows_ / kSide; ++row)
            LoadData(to[row * kSide * k_], from[row * kFractal],
                     LoadData2DParams(0, k_ / kSide, rows_ / kSide, 0, 0, false, 0));
        a2_.EnQue(to);
        a1_.FreeTensor(from);
    }

    /// L0B wants each fractal transposed.
    __aicore__ inline void SplitB() {
        LocalTensor<half> from = b1_.DeQue<half>();
        LocalTensor<half> to = b2_.AllocTensor<half>();
        LoadData(to, from, LoadData2DParams(0, k_ / kSide, 1, 0, 0, true, 0));
        b2_.EnQue(to);
        b1_.FreeTensor(from);
    }

    __aicore__ inline void Compute(const LocalTensor<half>& a) {
        LocalTensor<half> b = b2_.DeQue<half>();
        LocalTensor<float> c = co1_.AllocTensor<float>();
        Mmad(c, a, b, MmadParams(rows_, kSide, k_, 0, false, true));
        co1_.EnQue(c);
        b2_.FreeTensor(b);
    }

    __aicore__ inline void Aggregate() {
        LocalTensor<float> from = co1_.DeQue<float>();
        LocalTensor<float> to = co2_.AllocTensor<float>();
        DataCopyEnhancedParams fractals;
        fractals.blockMode = BlockMode::BLOCK_MODE_MATRIX;
        DataCopy(to, from, DataCopyParams(1, rows_ / kSide, 0, 0), fractals);
        co2_.EnQue(to);
        co1_.FreeTensor(from);
    }

    /// 16 floats are two blocks.
    __aicore__ inline void CopyOut(uint32_t column) {
        LocalTensor<float> c = co2_.DeQue<float>();
        DataCopy(c_[column], c, DataCopyParams(rows_, 2, 0, 2 * (n_ / kSide - 1)));
        co2_.FreeTensor(c);
    }

    GlobalTensor<half> a_, b_;
    GlobalTensor<float> c_;
    TQue<TPosition::A1, 1> a1_;
    TQue<TPosition::A2, 1> a2_;
    TQue<TPosition::B1, 1> b1_;
    TQue<TPosition::B2, 1> b2_;
    TQue<TPosition::CO1, 1> co1_;
    TQue<TPosition::CO2, 1> co2_;
    uint16_t rows_, n_, k_;
};

extern "C" __global__ __aicore__ void five_stage_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t m, uint16_t n,
                                                        uint16_t k) {
    TPipe pipe;
    FiveStageMatmul(pipe, a, b, c, m / GetBlockNum(), n, k).Process();
}
