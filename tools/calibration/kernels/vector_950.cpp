// The tensor-level kernels that were measured on the Ascend 950, beyond those that it shares with the 910B.
#include "common.h"

namespace {

using namespace AscendC;

/// Runs `compute` on each tile of a block's share of the inputs, in `sides` sets of buffers that mutexes guard.
template <typename T, uint32_t inputs, uint32_t sides, typename Compute>
__aicore__ inline void stream(GM_ADDR const (&from)[inputs], GM_ADDR to, uint32_t length, uint32_t tile, bool bypass,
                              Compute compute) {
    const uint32_t count = length / GetBlockNum(), first = count * GetBlockIdx();
    const auto global = [&](GM_ADDR address, bool uncached) {
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address) + first);
        if (uncached) tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
        return tensor;
    };
    for (uint32_t done = 0, side = 0; done < count; done += tile, side = (side + 1) % sides) {
        const uint32_t size = count - done < tile ? count - done : tile;
        const LocalTensor<T> in(TPosition::VECCALC, side * (inputs + 1) * tile * sizeof(T), (inputs + 1) * tile);
        const LocalTensor<T> out = in[inputs * tile];
        const auto in_id = static_cast<MutexID>(side), out_id = static_cast<MutexID>(sides + side);
        Mutex::Lock<PIPE_MTE2>(in_id);
        for (uint32_t each = 0; each < inputs; ++each)
            DataCopy(in[each * tile], global(from[each], bypass)[done], size);
        Mutex::Unlock<PIPE_MTE2>(in_id);
        Mutex::Lock<PIPE_V>(in_id);
        Mutex::Lock<PIPE_V>(out_id);
        compute(out, in, size);
        Mutex::Unlock<PIPE_V>(in_id);
        Mutex::Unlock<PIPE_V>(out_id);
        Mutex::Lock<PIPE_MTE3>(out_id);
        DataCopy(global(to, false)[done], out, size);
        Mutex::Unlock<PIPE_MTE3>(out_id);
    }
}

}  // namespace

extern "C" __global__ __vector__ void add_950(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                              uint32_t buffers, bool bypass) {
    const auto add = [&](const LocalTensor<half>& out, const LocalTensor<half>& in, uint32_t size) {
        Add(out, in, in[tile], size);
    };
    buffers == 1 ? stream<half, 2, 1>({x, y}, z, length, tile, bypass, add)
                 : stream<half, 2, 2>({x, y}, z, length, tile, bypass, add);
}

/// x / (1 + e^(-1.596 (x + 0.044715 x^3))), in eight calls.
extern "C" __global__ __vector__ void gelu_950(GM_ADDR x, GM_ADDR z, uint32_t length, uint32_t tile) {
    stream<float, 1, 2>({x}, z, length, tile, false,
                        [](const LocalTensor<float>& out, const LocalTensor<float>& in, uint32_t size) {
                            Mul(out, in, in, size);
                            Mul(out, out, in, size);
                            Muls(out, out, 0.044715F, size);
                            Add(out, out, in, size);
                            Muls(out, out, -1.595769F, size);
                            Exp(out, out, size);
                            Adds(out, out, 1.0F, size);
                            Div(out, in, out, size);
                        });
}

/// One row at a time. The scalar unit reads each row's maximum and sum.
extern "C" __global__ __vector__ void softmax_950(GM_ADDR x, GM_ADDR z, uint32_t length, uint32_t columns) {
    const LocalTensor<float> result(TPosition::VECCALC, 128 * 1024, 8);
    stream<float, 1, 1>({x}, z, length, columns, false,
                        [&](const LocalTensor<float>& out, const LocalTensor<float>& in, uint32_t size) {
                            ReduceMax(result, in, in, size);
                            Adds(out, in, -result.GetValue(0), size);
                            Exp(out, out, size);
                            ReduceSum(result, out, out, size);
                            Muls(out, out, 1 / result.GetValue(0), size);
                        });
}
