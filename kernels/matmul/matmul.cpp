// c = a @ b on the cube cores of an Atlas A2, for any shape: half factors and a float result, all row-major.
//
// The cores take the tiles of c in turn. For each tile, slabs of both factors come to L1 in the NZ layout, and go on to
// L0A and L0B in thinner slices. With two buffers in each queue, both moves overlap the cube's work.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

using namespace AscendC;

constexpr uint32_t kTileM = 128;
constexpr uint32_t kTileN = 256;
constexpr uint32_t kSlabK = 256;
constexpr uint32_t kSliceK = 64;

class TiledMatmul {
public:
    __aicore__ inline TiledMatmul(TPipe& pipe, GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t m, uint32_t n, uint32_t k)
        : m_(m), n_(n), k_(k) {
        a_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(a), uint64_t{m} * k);
        b_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(b), uint64_t{k} * n);
        c_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(c), uint64_t{m} * n);
        pipe.InitBuffer(aSlabs_, BUFFER_NUM, sizeof(half) * kTileM * kSlabK);
        pipe.InitBuffer(bSlabs_, BUFFER_NUM, sizeof(half) * kSlabK * kTileN);
        pipe.InitBuffer(aSlices_, BUFFER_NUM, sizeof(half) * kTileM * kSliceK);
        pipe.InitBuffer(bSlices_, BUFFER_NUM, sizeof(half) * kSliceK * kTileN);
        pipe.InitBuffer(results_, 1, sizeof(float) * kTileM * kTileN);
    }

    __aicore__ inline void Process() {
        const uint32_t across = DivCeil(n_, kTileN);
        for (uint32_t tile = GetBlockIdx(); tile < DivCeil(m_, kTileM) * across; tile += GetBlockNum()) {
            top_ = tile / across * kTileM;
            left_ = tile % across * kTileN;
            rows_ = min(kTileM, m_ - top_);
            columns_ = min(kTileN, n_ - left_);
            LocalTensor<float> sum = results_.AllocTensor<float>();
            for (uint32_t done = 0; done < k_; done += kSlabK) {
                CopyIn(done, min(kSlabK, k_ - done));
                AddSlab(sum, min(kSlabK, k_ - done), done == 0);
            }
            results_.EnQue(sum);
            CopyOut();
        }
    }

private:
    __aicore__ inline void CopyIn(uint32_t done, uint16_t depth) {
        LocalTensor<half> a = aSlabs_.AllocTensor<half>();
        DataCopy(a, a_[uint64_t{top_} * k_ + done], Nd2NzParams(1, rows_, depth, 0, k_, kTileM, 1, 0));
        aSlabs_.EnQue(a);
        LocalTensor<half> b = bSlabs_.AllocTensor<half>();
        DataCopy(b, b_[uint64_t{done} * n_ + left_], Nd2NzParams(1, depth, columns_, 0, n_, kSlabK, 1, 0));
        bSlabs_.EnQue(b);
    }

    __aicore__ inline void AddSlab(const LocalTensor<float>& sum, uint32_t depth, bool first) {
        LocalTensor<half> a = aSlabs_.DeQue<half>();
        LocalTensor<half> b = bSlabs_.DeQue<half>();
        for (uint32_t done = 0; done < depth; done += kSliceK) {
            const uint32_t slice = min(kSliceK, depth - done);
            Split(aSlices_, a, kTileM, kSlabK, {0, done, rows_, slice});
            Split(bSlices_, b, kSlabK, kTileN, {done, 0, slice, columns_});
            Compute(sum, slice, first && done == 0);
        }
        aSlabs_.FreeTensor(a);
        bSlabs_.FreeTensor(b);
    }

    struct Window {
        uint32_t top, left, rows, columns;
    };

    /// To the convolution load a slab is a feature map of one line, with a channel for each column. It transposes what
    /// goes to L0B by itself.
    template <typename Queue>
    __aicore__ inline void Split(Queue& slices, const LocalTensor<half>& slab, uint16_t rows, uint16_t columns,
                                 Window part) {
        LoadData3DParamsV2<half> load;
        load.l1H = 1;
        load.l1W = rows;
        load.channelSize = columns;
        load.mStartPt = part.top;
        load.kStartPt = part.left;
        load.mExtension = AlignUp(part.rows, BLOCK_CUBE);
        load.kExtension = AlignUp(part.columns, BLOCK_CUBE);
        LocalTensor<half> slice = slices.template AllocTensor<half>();
        LoadData(slice, slab, load);
        slices.EnQue(slice);
    }

    __aicore__ inline void Compute(const LocalTensor<float>& sum, uint16_t depth, bool first) {
        LocalTensor<half> a = aSlices_.DeQue<half>();
        LocalTensor<half> b = bSlices_.DeQue<half>();
        // With m = 1 the cube would read its left factor as a plain vector.
        Mmad(sum, a, b, MmadParams(max(rows_, 2U), columns_, depth, 0, false, first));
        // The cube orders its own sums only from ten fractals up.
        if (rows_ / BLOCK_CUBE * (columns_ / BLOCK_CUBE) < 10) PipeBarrier<PIPE_M>();
        aSlices_.FreeTensor(a);
        bSlices_.FreeTensor(b);
    }

    __aicore__ inline void CopyOut() {
        LocalTensor<float> sum = results_.DeQue<float>();
        Fixpipe(c_[uint64_t{top_} * n_ + left_], sum,
                FixpipeParamsV220(columns_, rows_, AlignUp(rows_, BLOCK_CUBE), n_, false));
        results_.FreeTensor(sum);
    }

    GlobalTensor<half> a_, b_;
    GlobalTensor<float> c_;
    TQue<TPosition::A1, 1> aSlabs_;
    TQue<TPosition::B1, 1> bSlabs_;
    TQue<TPosition::A2, 1> aSlices_;
    TQue<TPosition::B2, 1> bSlices_;
    TQue<TPosition::CO1, 1> results_;
    uint32_t m_, n_, k_;
    /// The tile in hand.
    uint32_t top_ = 0, left_ = 0, rows_ = 0, columns_ = 0;
};

/// n and k are at most 65535, the longest row that a copy to NZ can step over.
extern "C" __global__ __aicore__ void tiled_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t m, uint16_t n,
                                                   uint16_t k) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
    TPipe pipe;
    TiledMatmul(pipe, a, b, c, m, n, k).Process();
}
