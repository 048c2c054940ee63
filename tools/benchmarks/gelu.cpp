// x / (1 + exp(-1.595769 (x + 0.044715 x^3))): in registers on the Ascend 950, and as calls on tensors elsewhere.
// It is a kernel, and is not linted with the host's code.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 8192;
constexpr float kCubic = 0.044715f;
constexpr float kSlope = -1.595769f;

#if __NPU_ARCH__ == 3510
__simd_vf__ inline void in_registers(__ubuf__ float* y, __ubuf__ float* x, uint32_t left) {
    constexpr uint32_t kLanes = GetVecLen() / sizeof(float);
    Reg::RegTensor<float> value, inner;
    for (uint16_t turn = 0; turn < kTile / kLanes; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        Reg::LoadAlign(value, x + turn * kLanes);
        Reg::Mul(inner, value, value, live);
        Reg::Mul(inner, inner, value, live);
        Reg::Muls(inner, inner, kCubic, live);
        Reg::Add(inner, inner, value, live);
        Reg::Muls(inner, inner, kSlope, live);
        Reg::Exp(inner, inner, live);
        Reg::Adds(inner, inner, 1.0f, live);
        Reg::Div(inner, value, inner, live);
        Reg::StoreAlign(y + turn * kLanes, inner, live);
    }
}

__aicore__ inline void compute(const LocalTensor<float>& y, const LocalTensor<float>& x) {
    asc_vf_call<in_registers>((__ubuf__ float*)y.GetPhyAddr(), (__ubuf__ float*)x.GetPhyAddr(), kTile);
}
#else
__aicore__ inline void compute(const LocalTensor<float>& y, const LocalTensor<float>& x) {
    Mul(y, x, x, kTile);
    Mul(y, y, x, kTile);
    Muls(y, y, kCubic, kTile);
    Add(y, y, x, kTile);
    Muls(y, y, kSlope, kTile);
    Exp(y, y, kTile);
    Adds(y, y, 1.0f, kTile);
    Div(y, x, y, kTile);
}
#endif

extern "C" __global__ __vector__ void gelu(GM_ADDR x, GM_ADDR y, uint32_t share) {
    GlobalTensor<float> in, out;
    in.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + GetBlockIdx() * share, share);
    out.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + GetBlockIdx() * share, share);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inbox;
    TQue<TPosition::VECOUT, 1> outbox;
    pipe.InitBuffer(inbox, 2, kTile * sizeof(float));
    pipe.InitBuffer(outbox, 2, kTile * sizeof(float));
    for (uint32_t at = 0; at < share; at += kTile) {
        LocalTensor<float> from = inbox.AllocTensor<float>();
        DataCopy(from, in[at], kTile);
        inbox.EnQue(from);
        from = inbox.DeQue<float>();
        LocalTensor<float> to = outbox.AllocTensor<float>();
        compute(to, from);
        inbox.FreeTensor(from);
        outbox.EnQue(to);
        to = outbox.DeQue<float>();
        DataCopy(out[at], to, kTile);
        outbox.FreeTensor(to);
    }
}
