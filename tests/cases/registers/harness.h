// Brings x into UB, runs a vector function on it, and takes y out. Between them lies a buffer of ones.
#pragma once

#include "kernel_operator.h"

using namespace AscendC::Reg;
using AscendC::CMPMODE;
using AscendC::RoundMode;

template <typename X, typename Y, typename Body>
__aicore__ inline void on_tile(GM_ADDR x, uint32_t x_count, GM_ADDR y, uint32_t y_count, Body body) {
    AscendC::GlobalTensor<X> in;
    AscendC::GlobalTensor<Y> out;
    in.SetGlobalBuffer(reinterpret_cast<__gm__ X*>(x), x_count);
    out.SetGlobalBuffer(reinterpret_cast<__gm__ Y*>(y), y_count);
    AscendC::TPipe pipe;
    AscendC::TBuf<> first, between, second, last;
    pipe.InitBuffer(first, x_count * sizeof(X));
    pipe.InitBuffer(between, 1024);
    pipe.InitBuffer(second, y_count * sizeof(Y));
    pipe.InitBuffer(last, 1024);
    AscendC::DataCopy(first.Get<X>(), in, x_count);
    AscendC::Duplicate(between.Get<float>(), 1.0f, 256);
    AscendC::PipeBarrier<PIPE_ALL>();
    body((__ubuf__ Y*)second.Get<Y>().GetPhyAddr(), (__ubuf__ X*)first.Get<X>().GetPhyAddr());
    AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::DataCopy(out, second.Get<Y>(), y_count);
}

/// An entry whose body is one vector function. With `fixed`, a faulty one runs its corrected version.
#define VECTOR_FUNCTION(name, X, x_count, Y, y_count)                                                       \
    __simd_vf__ inline void name##_body(__ubuf__ Y* y, __ubuf__ X* x, uint32_t fixed);                      \
    extern "C" __global__ __vector__ void name(GM_ADDR x, GM_ADDR y, uint32_t fixed) {                      \
        on_tile<X, Y>(x, x_count, y, y_count, [=](auto* to, auto* from) { name##_body(to, from, fixed); }); \
    }                                                                                                       \
    __simd_vf__ inline void name##_body(__ubuf__ Y* y, __ubuf__ X* x, [[maybe_unused]] uint32_t fixed)

template <typename T, typename U>
__simd_callee__ inline void put(__ubuf__ T*& y, U& result) {
    MaskReg all = CreateMask<uint8_t>();
    auto& bits = reinterpret_cast<RegTensor<T>&>(result);
    StoreAlign<T, PostLiteral::POST_MODE_UPDATE>(y, bits, 256 / sizeof(T), all);
}

/// The result of a call into `r`.
#define ROW(...) __VA_ARGS__, put(y, r)
