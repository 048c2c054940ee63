// c = leaky_relu(a @ b + bias) for any shape. The cube core runs ahead and leaves blocks of the product in the
// workspace, while its two vector cores take them from there, apply the activation and write them out.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr int32_t kBufferCount = 2;
constexpr int32_t kFloatsPerBlock = 8;

__aicore__ inline int32_t Smaller(int32_t a, int32_t b) { return a < b ? a : b; }

class MatmulReluKernel {
public:
    // ND_ALIGN pads each row of a block to 32 bytes, which is how DataCopyPad expects to find it.
    Matmul<MatmulType<TPosition::GM, CubeFormat::ND, half>, MatmulType<TPosition::GM, CubeFormat::ND, half>,
           MatmulType<TPosition::VECIN, CubeFormat::ND_ALIGN, float>, MatmulType<TPosition::GM, CubeFormat::ND, float>,
           CFG_MDL>
        product;

    __aicore__ inline explicit MatmulReluKernel(const MatmulReluTiling& tiling)
        : tiling_(tiling.cube), slope_(tiling.slope) {}

    __aicore__ inline void Init(TPipe& pipe, GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, GM_ADDR workspace) {
        const int32_t coresDown = Ceil(tiling_.M, tiling_.singleCoreM);
        const int64_t row = GetBlockIdx() % coresDown * tiling_.singleCoreM;
        const int64_t column = GetBlockIdx() / coresDown * tiling_.singleCoreN;
        rows_ = Smaller(tiling_.singleCoreM, tiling_.M - row);
        columns_ = Smaller(tiling_.singleCoreN, tiling_.N - column);
        const int64_t share = tiling_.singleCoreM * AlignUp(tiling_.singleCoreN, kFloatsPerBlock);

        product.SetTail(rows_, columns_);
        product.SetTensorA(At<half>(a, row * tiling_.Ka));
        product.SetTensorB(At<half>(b, column));
        product.SetBias(At<float>(bias, column));
        GlobalTensor<float> blocks = At<float>(workspace, GetBlockIdx() * share);
        product.SetWorkspace(blocks);
        c_ = At<float>(c, row * tiling_.N + column);
        pipe.InitBuffer(inputs_, kBufferCount, tiling_.baseM * tiling_.baseN * sizeof(float));
        pipe.InitBuffer(outputs_, kBufferCount, tiling_.baseM * tiling_.baseN * sizeof(float));
    }

    __aicore__ inline void Process() {
        product.Iterate<false>();
        for (int32_t column = 0; column < columns_; column += tiling_.baseN) {
            for (int32_t row = 0; row < rows_; row += tiling_.baseM) {
                const int32_t rows = Smaller(tiling_.baseM, rows_ - row);
                const int32_t columns = Smaller(tiling_.baseN, columns_ - column);
                CopyIn();
                Compute(rows * AlignUp(columns, kFloatsPerBlock));
                CopyOut(row, column, rows, columns);
            }
        }
        product.End();
    }

private:
    template <typename T>
    static __aicore__ inline GlobalTensor<T> At(GM_ADDR address, int64_t offset) {
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address) + offset);
        return tensor;
    }

    __aicore__ inline void CopyIn() {
        const LocalTensor<float> block = inputs_.AllocTensor<float>();
        product.GetTensorC<false>(block, 0, true);
        inputs_.EnQue(block);
    }

    __aicore__ inline void Compute(int32_t count) {
        LocalTensor<float> block = inputs_.DeQue<float>();
        const LocalTensor<float> result = outputs_.AllocTensor<float>();
        LeakyRelu(result, block, slope_, count);
        outputs_.EnQue(result);
        inputs_.FreeTensor(block);
    }

    __aicore__ inline void CopyOut(int64_t row, int32_t column, int32_t rows, int32_t columns) {
        LocalTensor<float> result = outputs_.DeQue<float>();
        const DataCopyExtParams params(rows, columns * sizeof(float), 0, (tiling_.N - columns) * sizeof(float), 0);
        DataCopyPad(c_[row * tiling_.N + column], result, params);
        outputs_.FreeTensor(result);
    }

    const TCubeTiling& tiling_;
    float slope_;
    int32_t rows_ = 0;
    int32_t columns_ = 0;
    GlobalTensor<float> c_;
    TQue<TPosition::VECIN, 1> inputs_;
    TQue<TPosition::VECOUT, 1> outputs_;
};

extern "C" __global__ __aicore__ void matmul_relu(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    MatmulReluKernel kernel(tilingData);
    // The cube core goes no further: from here on it serves the vector cores.
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), kernel.product, &tilingData.cube);
    if (GetBlockIdx() >= tilingData.cube.usedCoreNum) return;
    kernel.Init(pipe, a, b, bias, c, workspace);
    kernel.Process();
}
