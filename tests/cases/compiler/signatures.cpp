// Kernels that depend on the exact parameter types of the API, and on what the device compiler has built in.
#include "kernel_operator.h"

using namespace AscendC;

struct Tiles {
    __aicore__ inline Tiles(GM_ADDR input, GM_ADDR output) {
        x.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(input), 64);
        z.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(output), 64);
        DataCopy(a, x, 64);
        PipeBarrier<PIPE_ALL>();
    }
    __aicore__ inline void Store(const LocalTensor<float>& result) const {
        PipeBarrier<PIPE_ALL>();
        DataCopy(z, result, 64);
    }

    GlobalTensor<float> x, z;
    LocalTensor<float> a{TPosition::VECCALC, 0, 64}, b{TPosition::VECCALC, 256, 64};
};

using Floats = const LocalTensor<float>&;
using Counted = void(Floats, Floats, Floats, const int32_t&);
using WithScalar = void(Floats, Floats, const float&, const int32_t&);
using ByLanes = void(Floats, Floats, uint64_t, uint8_t, const UnaryRepeatParams&);
using ByBits = void(Floats, Floats, Floats, uint64_t*, uint8_t, const BinaryRepeatParams&);
using OnAll = void(Floats, Floats);

template <Counted* first, ByLanes* second, ByBits* third, WithScalar* fourth, OnAll* fifth>
__aicore__ inline void chain(const Tiles& t) {
    uint64_t bits[] = {~0ULL, 0};
    first(t.b, t.a, t.a, 64);
    second(t.b, t.b, 64, 1, {});
    third(t.b, t.b, t.a, bits, 1, {});
    fourth(t.b, t.b, 3, 64);
    fifth(t.a, t.b);
}

extern "C" __global__ __aicore__ void calls_as_arguments(GM_ADDR x, GM_ADDR z) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> both;
    pipe.InitBuffer(both, 512);
    const Tiles t(x, z);
    chain<Mul, Sqrt, Add, Muls, Log>(t);
    t.Store(t.a);
}

/// With the element type named, the scalar converts to it.
extern "C" __global__ __aicore__ void converted_scalar(GM_ADDR x, GM_ADDR z) {
    const Tiles t(x, z);
    Adds<float>(t.b, t.a, 2, 64);
    t.Store(t.b);
}

extern "C" __global__ __aicore__ void chosen_half(GM_ADDR x, GM_ADDR z) {
    const Tiles t(x, z);
    const half step = 2.5;
    Adds(t.b, t.a, static_cast<float>(GetBlockIdx() == 0 ? step : 0), 64);
    t.Store(t.b);
}

static_assert(IsSameType<__bf16, bfloat16_t>::value && ASC_UB_SIZE == 192 * 1024 - 256 && ASC_BT_SIZE == 1024);

extern "C" __global__ __aicore__ void scalar_built_ins(GM_ADDR /*x*/, GM_ADDR z) {
    const int64_t one = GetBlockNum();
    const float tie = 2.5F * static_cast<float>(one);
    printf("bits %ld %ld\n", clz(16 * one), sflbits(-16 * one));
    printf("casts %d %d %d %d\n", conv_f322s32r(tie), conv_f322s32a(tie), conv_f322s32f(-tie), conv_f322s32c(-tie));
    printf("odd %f\n", conv_f322f16o(2048 + tie / 5));
    auto* words = reinterpret_cast<__gm__ uint32_t*>(z);
    st_dev(7, words, 4);
    printf("stored %u\n", ld_dev(words + 1, 0));
}

extern "C" __global__ __aicore__ void tensors_of_layouts(GM_ADDR /*x*/, GM_ADDR /*z*/) {
    const auto layout = MakeLayout(MakeShape(4, MakeShape(2, 8)), MakeStride(16, MakeStride(8, 1)));
    using Trait = decltype(MakeTensorTrait<float, TPosition::VECIN>(layout));
    LocalMemAllocator<> allocator;
    const LocalTensor<Trait> allocated = allocator.Alloc<Trait>(layout), placed(256, layout);
    printf("sizes %u %u, next %u\n", allocated.GetSize(), placed.GetSize(), allocator.GetCurAddr());
    printf("parts %d %d\n", layout.GetShape<1, 1>(), layout.GetStride<0>());
}
