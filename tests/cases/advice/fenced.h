// A loop ordered by full barriers, each of which can be switched off, and by flags, each of which can be switched on.
#pragma once

#include "helpers.h"

namespace fences {

/// The bits of `shape`.
constexpr uint32_t kInPlace = 1, kClearsThenAdds = 2, kReadsLastStore = 4, kStoresToOnePlace = 8,
                   kEndsInScalarRead = 16;
/// The bits of `orders`.
constexpr uint32_t kLoaded = 1, kComputed = 2, kInputFree = 4, kOutputFree = 8, kStoredThenLoad = 16, kStores = 32,
                   kVectors = 64;

template <HardEvent kEvent>
__aicore__ inline void signal(bool on, uint32_t id) {
    if (on) SetFlag<kEvent>(static_cast<int32_t>(id));
}

template <HardEvent kEvent>
__aicore__ inline void await(bool on, uint32_t id) {
    if (on) WaitFlag<kEvent>(static_cast<int32_t>(id));
}

template <pipe_t kPipe>
__aicore__ inline void hold(bool on) {
    if (on) PipeBarrier<kPipe>();
}

}  // namespace fences

/// It uses `sides` sets of buffers in turn.
extern "C" __global__ __aicore__ void fenced(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                             uint32_t sides, uint32_t rounds, uint32_t shape, uint32_t barriers,
                                             uint32_t orders) {
    using namespace fences;
    const auto is = [&](uint32_t bit) { return (shape & bit) != 0; };
    const auto has = [&](uint32_t bit) { return (orders & bit) != 0; };
    const GlobalTensor<half> x_gm = bind(x), y_gm = bind(y), z_gm = bind(z);
    const auto count = static_cast<int32_t>(tile);
    const uint32_t first = first_of(GetBlockIdx(), length / tile);
    const uint32_t passes = first_of(GetBlockIdx() + 1, length / tile) - first;
    const uint32_t distance = is(kReadsLastStore) ? 1 : sides;
    const LocalTensor<half> zeros(TPosition::VECCALC, 2 * sides * tile * 2, tile);
    Duplicate(zeros, half(0), count);
    signal<HardEvent::V_MTE3>(true, 0);
    await<HardEvent::V_MTE3>(true, 0);
    for (uint32_t pass = 0; pass < passes; ++pass) {
        const uint32_t side = pass % sides;
        const uint32_t at = (first + pass) * tile;
        const uint32_t to = is(kStoresToOnePlace) ? first * tile : at;
        const LocalTensor<half> in(TPosition::VECCALC, side * tile * 2, tile);
        const LocalTensor<half> out(TPosition::VECCALC, (is(kInPlace) ? side : sides + side) * tile * 2, tile);
        if (is(kClearsThenAdds)) DataCopy(z_gm[to], zeros, tile);
        if (is(kClearsThenAdds) && (barriers & 1) != 0) PipeBarrier<PIPE_ALL>();  // @barrier 0

        await<HardEvent::V_MTE2>(has(kInputFree) && pass >= sides, side);
        await<HardEvent::MTE3_MTE2>(has(kStoredThenLoad) && pass >= distance, pass % distance);
        DataCopy(in, is(kReadsLastStore) && pass > 0 ? z_gm[at - tile] : x_gm[at], tile);
        if ((barriers & 2) != 0) PipeBarrier<PIPE_ALL>();  // @barrier 1
        signal<HardEvent::MTE2_V>(has(kLoaded), side);
        await<HardEvent::MTE2_V>(has(kLoaded), side);

        await<HardEvent::MTE3_V>(has(kOutputFree) && pass >= sides, side);
        Adds(out, in, half(1), count);
        signal<HardEvent::V_MTE2>(has(kInputFree) && pass + sides < passes, side);
        for (uint32_t round = 0; round < rounds; ++round) {
            if ((barriers & 4) != 0) PipeBarrier<PIPE_ALL>();  // @barrier 2
            hold<PIPE_V>(has(kVectors));
            Exp(out, out, count);
        }
        if ((barriers & 8) != 0) PipeBarrier<PIPE_ALL>();  // @barrier 3
        signal<HardEvent::V_MTE3>(has(kComputed), side);
        await<HardEvent::V_MTE3>(has(kComputed), side);

        hold<PIPE_MTE3>(has(kStores));
        if (is(kClearsThenAdds)) SetAtomicAdd<half>();
        DataCopy(z_gm[to], out, tile);
        SetAtomicNone();
        signal<HardEvent::MTE3_V>(has(kOutputFree) && pass + sides < passes, side);
        signal<HardEvent::MTE3_MTE2>(has(kStoredThenLoad) && pass + distance < passes, pass % distance);
        if ((barriers & 16) != 0) PipeBarrier<PIPE_ALL>();  // @barrier 4
    }
    if (!is(kEndsInScalarRead)) return;
    // Auto-sync does not see a raw pointer.
    const uint32_t last = (first + passes - 1) * tile;
    y_gm.SetValue(last, reinterpret_cast<__gm__ half*>(z)[last]);
}
