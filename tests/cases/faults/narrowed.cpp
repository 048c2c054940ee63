// Counts and strides that reach the API's narrow fields in different ways.
#include "kernel_operator.h"

using namespace AscendC;

namespace {

class Rows {
public:
    __aicore__ explicit Rows(uint32_t gap) : gap_(gap) {}  // @member

    __aicore__ void Load(const LocalTensor<half>& to, const GlobalTensor<half>& from, uint16_t blocks) const {
        DataCopy(to, from, {1, blocks, gap_, 0});
    }

private:
    uint16_t gap_;
};

}  // namespace

// `extra` is 0 or 65536, which every field loses.
__global__ __aicore__ void fields(GM_ADDR x, GM_ADDR y, uint32_t extra) {
    GlobalTensor<half> in;
    GlobalTensor<half> out;
    in.SetGlobalBuffer((__gm__ half*)x);
    out.SetGlobalBuffer((__gm__ half*)y);
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 512);
    const LocalTensor<half> tile = buffer.Get<half>();
    Rows(extra).Load(tile, in, extra + 8);  // @parameter
    PipeBarrier<PIPE_ALL>();
    Adds(tile, tile, half(1), 128, extra + 1, {1, 1, 8, 8});  // @argument
    const uint8_t repeats = extra + 1;                        // @variable
    Adds(tile, tile, half(1), 128, repeats, {1, 1, 8, 8});
    // Data may wrap.
    Duplicate(tile[128].ReinterpretCast<uint16_t>(), static_cast<uint16_t>(extra + 5), 128);
    PipeBarrier<PIPE_ALL>();
    DataCopyParams store{static_cast<uint16_t>(extra + 1), 8, 0, 0};  // @cast
    store.dstStride = extra;                                          // @field
    DataCopy(out, tile, store);
}

// Block 2 adds one too many.
__global__ __aicore__ void one_wrong_block(GM_ADDR y) {
    GlobalTensor<float> out;
    out.SetGlobalBuffer((__gm__ float*)y + 128 * GetBlockIdx());
    const LocalTensor<float> tile(TPosition::VECCALC, 0, 128);
    Duplicate(tile, 1.0F, 128);
    Duplicate(tile[64], GetBlockIdx() == 2 ? 2.0F : 1.0F, 64);
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, tile, 64);
    DataCopy(out[64], tile[64], 64);  // @second_half
}
