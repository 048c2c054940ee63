// The measured loops of one instruction, whose arguments are all constants.
#include "common.h"

namespace {

constexpr uint32_t kCount = 256, kPlaces = 8;

/// The operands of one vector instruction.
template <typename In, typename Out>
struct Operands {
    LocalTensor<Out> to;
    LocalTensor<In> a, b;
    LocalTensor<uint8_t> bits;
    LocalTensor<uint32_t> offsets;
};

/// Issues the instruction `count` times, to eight destinations in turn. A chain has one, which is also its source.
template <typename In, typename Out = In, bool Chain = false, typename Issue>
__aicore__ inline void repeat(uint32_t count, Issue issue) {
    TPipe pipe;
    Scratch first, second, results, masks, places;
    pipe.InitBuffer(first, kCount * sizeof(In));
    pipe.InitBuffer(second, kCount * sizeof(In));
    pipe.InitBuffer(results, kPlaces * kCount * sizeof(Out));
    pipe.InitBuffer(masks, kPlaces * kCount / 8);
    pipe.InitBuffer(places, kCount * sizeof(uint32_t));
    const LocalTensor<In> a = (Chain ? results : first).template Get<In>(), b = second.Get<In>();
    const LocalTensor<Out> to = results.Get<Out>();
    const LocalTensor<uint8_t> bits = masks.Get<uint8_t>();
    const LocalTensor<uint32_t> offsets = places.Get<uint32_t>();
    CreateVecIndex(places.Get<int32_t>(), 0, kCount);
    Muls(places.Get<int32_t>(), places.Get<int32_t>(), static_cast<int32_t>(sizeof(In)), kCount);
    for (uint32_t round = 0; round < count / kPlaces; ++round) {
#pragma unroll
        for (uint32_t place = 0; place < kPlaces; ++place)
            issue(Operands<In, Out>{to[Chain ? 0 : place * kCount], a, b, bits[place * kCount / 8], offsets});
    }
}

template <typename T>
__aicore__ inline void select(const Operands<T, T>& on, SELMODE mode) {
    Select(on.to, on.bits, on.a, on.b, mode, uint64_t{64}, 2, BinaryRepeatParams(1, 1, 1, 1, 1, 1));
}

/// The loops that were measured for half and for float.
template <typename T>
__aicore__ inline void real_loop(uint32_t which, uint32_t count) {
    using On = const Operands<T, T>&;
    constexpr int32_t kLanes = 256 / sizeof(T);
    const T two = static_cast<T>(2);
    switch (which) {
        case 0: return repeat<T>(count, [](On on) { Add(on.to, on.a, on.b, kCount); });
        case 1: return repeat<T>(count, [](On on) { Mul(on.to, on.a, on.b, kCount); });
        case 2: return repeat<T>(count, [](On on) { Max(on.to, on.a, on.b, kCount); });
        case 3: return repeat<T>(count, [](On on) { Div(on.to, on.a, on.b, kCount); });
        case 4: return repeat<T>(count, [=](On on) { Adds(on.to, on.a, two, kCount); });
        case 5: return repeat<T>(count, [=](On on) { Muls(on.to, on.a, two, kCount); });
        case 6: return repeat<T>(count, [](On on) { Exp(on.to, on.a, kCount); });
        case 7: return repeat<T>(count, [](On on) { Ln(on.to, on.a, kCount); });
        case 8: return repeat<T>(count, [](On on) { Abs(on.to, on.a, kCount); });
        case 9: return repeat<T>(count, [](On on) { Sqrt(on.to, on.a, kCount); });
        case 10: return repeat<T>(count, [](On on) { Rsqrt(on.to, on.a, kCount); });
        case 11: return repeat<T>(count, [=](On on) { Axpy(on.to, on.a, two, kCount); });
        case 12: return repeat<T>(count, [](On on) { WholeReduceSum<T>(on.to, on.a, kLanes, 1, 1, 1, 8); });
        case 13: return repeat<T>(count, [](On on) { WholeReduceMax<T>(on.to, on.a, kLanes, 1, 1, 1, 8); });
        case 14: return repeat<T>(count, [](On on) { BlockReduceSum<T>(on.to, on.a, 1, 64, 1, 1, 256); });
        case 15: return repeat<T>(count, [](On on) { Compare(on.bits, on.a, on.b, CMPMODE::GT, kCount); });
        case 16: return repeat<T>(count, [=](On on) { CompareScalar(on.bits, on.a, two, CMPMODE::GT, kCount); });
        case 17: return repeat<T>(count, [](On on) { Sort32<T>(on.to, on.a, on.offsets, 4); });
        case 18: return repeat<T>(count, [](On on) { Gather(on.to, on.a, on.offsets, 0U, kCount); });
        case 19: return repeat<T>(count, [](On on) { select(on, SELMODE::VSEL_CMPMASK_SPR); });
        case 20: return repeat<T>(count, [](On on) { select(on, SELMODE::VSEL_TENSOR_TENSOR_MODE); });
        case 21: return repeat<T, T, true>(count, [](On on) { Add(on.to, on.a, on.b, kCount); });
        case 22: return repeat<T, T, true>(count, [](On on) { Div(on.to, on.a, on.b, kCount); });
        case 23: return repeat<T, T, true>(count, [=](On on) { Muls(on.to, on.a, two, kCount); });
        case 24: return repeat<T, T, true>(count, [](On on) { Exp(on.to, on.a, kCount); });
        default: Trap();
    }
}

template <typename In, typename Out, RoundMode Mode>
__aicore__ inline void cast_loop(uint32_t count) {
    repeat<In, Out>(count, [](const Operands<In, Out>& on) { Cast(on.to, on.a, Mode, kCount); });
}

/// Accumulates into eight results in turn, with no flag in between.
template <typename In, typename Sum, uint16_t M, uint16_t N, uint16_t K>
__aicore__ inline void products(uint32_t count) {
    const LocalTensor<In> a(TPosition::A2, 0, M * K), b(TPosition::B2, 0, K * N);
    const LocalTensor<Sum> sums(TPosition::CO1, 0, kPlaces * M * N);
    const auto round = [&](bool first) {
#pragma unroll
        for (uint32_t place = 0; place < kPlaces; ++place)
            Mmad(sums[place * M * N], a, b, MmadParams(M, N, K, 0, false, first));
    };
    round(true);
    for (uint32_t done = 1; done < count / kPlaces; ++done) round(false);
}

}  // namespace

extern "C" __global__ __vector__ void half_loop(uint32_t which, uint32_t count) { real_loop<half>(which, count); }

extern "C" __global__ __vector__ void float_loop(uint32_t which, uint32_t count) { real_loop<float>(which, count); }

extern "C" __global__ __vector__ void other_loop(uint32_t which, uint32_t count) {
    using Shorts = const Operands<uint16_t, uint16_t>&;
    using Words = const Operands<int32_t, int32_t>&;
    switch (which) {
        case 0: return repeat<uint16_t>(count, [](Shorts on) { And(on.to, on.a, on.b, kCount); });
        case 1: return repeat<uint16_t>(count, [](Shorts on) { Xor(on.to, on.a, on.b, kCount); });
        case 2: return repeat<int32_t>(count, [](Words on) { ShiftLeft(on.to, on.a, 1, kCount); });
        case 3: return cast_loop<half, float, RoundMode::CAST_NONE>(count);
        case 4: return cast_loop<float, half, RoundMode::CAST_RINT>(count);
        case 5: return cast_loop<float, int32_t, RoundMode::CAST_FLOOR>(count);
        case 6: return cast_loop<float, bfloat16_t, RoundMode::CAST_RINT>(count);
        default: Trap();
    }
}

extern "C" __global__ __cube__ void mmad_loop(uint32_t which, uint32_t count) {
    switch (which) {
        case 0: return products<half, float, 16, 16, 16>(count);
        case 1: return products<half, float, 32, 32, 32>(count);
        case 2: return products<half, float, 64, 64, 64>(count);
        case 3: return products<half, float, 16, 16, 64>(count);
        case 4: return products<half, float, 64, 16, 16>(count);
        case 5: return products<float, float, 32, 32, 32>(count);
        case 6: return products<float, float, 64, 64, 64>(count);
        case 7: return products<int8_t, int32_t, 32, 32, 32>(count);
        case 8: return products<int8_t, int32_t, 64, 64, 64>(count);
        default: Trap();
    }
}
