// The measured GELU and row softmax of the Ascend 950, in tensor calls and in several arrangements of vector functions.
#include "common.h"

constexpr uint32_t kLanes = GetVecLen() / sizeof(float);
constexpr auto kKeep = Reg::MaskMergeMode::MERGING;
using Floats = Reg::RegTensor<float>;
using Tile = LocalTensor<float>;

__aicore__ inline __ubuf__ float* start_of(const Tile& tile) { return (__ubuf__ float*)tile.GetPhyAddr(); }

/// Runs `work(y, x)` on tiles of `kRows` rows in two pairs of buffers, which `buffer(number)` gives. A row has `kWidth`
/// of the `kPitch` elements of a row in GM. With `kAhead`, each load is issued before the work on the tile before it.
template <uint16_t kRows, uint32_t kWidth, uint32_t kPitch, bool kAhead = false, typename Buffer, typename Work>
__aicore__ inline void each_tile(GM_ADDR x, GM_ADDR y, uint64_t first, uint32_t tiles, Buffer buffer, Work work) {
    constexpr uint32_t kRowBytes = kWidth * sizeof(float), kGap = (kPitch - kWidth) * sizeof(float);
    const GlobalTensor<float> in = bind<float>(x)[first];
    const GlobalTensor<float> out = bind<float>(y)[first];
    const auto load = [&](uint32_t tile) {
        WaitFlag<HardEvent::V_MTE2>(tile % 2);
        DataCopyPad(buffer(tile % 2), in[tile * kRows * kPitch], DataCopyExtParams{kRows, kRowBytes, kGap, 0, 0},
                    DataCopyPadExtParams<float>{});
        SetFlag<HardEvent::MTE2_V>(tile % 2);
    };
    for (uint32_t side = 0; side < 2; ++side) {
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::MTE3_V>(side);
    }
    if (kAhead) load(0);
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        const uint32_t side = tile % 2;
        if (!kAhead || tile + 1 < tiles) load(kAhead ? tile + 1 : tile);
        WaitFlag<HardEvent::MTE2_V>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
        work(buffer(2 + side), buffer(side));
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::V_MTE3>(side);
        WaitFlag<HardEvent::V_MTE3>(side);
        DataCopyPad(out[tile * kRows * kPitch], buffer(2 + side), DataCopyExtParams{kRows, kRowBytes, 0, kGap, 0});
        SetFlag<HardEvent::MTE3_V>(side);
    }
    for (uint32_t side = 0; side < 2; ++side) {
        WaitFlag<HardEvent::V_MTE2>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
    }
}

template <uint32_t kCount>
__aicore__ inline Tile placed(uint32_t number) {
    return Tile(TPosition::VECCALC, number * kCount * sizeof(float), kCount);
}

/// Calls `body(chain, offset, mask)` for each register of `kRows` rows. Each row has `kSplit` chains, which take its
/// registers in turn.
template <int kRows, int kSplit, typename Body>
__aicore__ inline void each_register(uint32_t width, Body body) {
    uint32_t left = width;
    const auto turns = static_cast<uint16_t>(width / kLanes / kSplit);
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        for (int chain = 0; chain < kRows * kSplit; ++chain)
            body(chain, chain / kSplit * width + (turn * kSplit + chain % kSplit) * kLanes, live);
    }
}

__simd_vf__ inline void gelu_tile(__ubuf__ float* y, __ubuf__ float* x, uint32_t count) {
    each_register<1, 1>(count, [=](int, uint32_t at, Reg::MaskReg live) {
        Floats value, inner;
        Reg::LoadAlign(value, x + at);
        Reg::Mul(inner, value, value, live);
        Reg::Mul(inner, inner, value, live);
        Reg::Muls(inner, inner, 0.044715f, live);
        Reg::Add(inner, inner, value, live);
        Reg::Muls(inner, inner, -1.595769f, live);
        Reg::Exp(inner, inner, live);
        Reg::Adds(inner, inner, 1.0f, live);
        Reg::Div(inner, value, inner, live);
        Reg::StoreAlign(y + at, inner, live);
    });
}

__aicore__ inline void gelu_in_calls(const Tile& y, const Tile& x, uint32_t count) {
    const auto in_order = [](auto... steps) { ((steps(), PipeBarrier<PIPE_V>()), ...); };
    in_order([&] { Mul(y, x, x, count); }, [&] { Mul(y, y, x, count); }, [&] { Muls(y, y, 0.044715F, count); },
             [&] { Add(y, x, y, count); }, [&] { Muls(y, y, -1.595769F, count); }, [&] { Exp(y, y, count); },
             [&] { Adds(y, y, 1.0F, count); });
    Div(y, x, y, count);
}

/// Each core takes half the width of `rows` rows.
extern "C" __global__ __vector__ void register_gelu(GM_ADDR x, GM_ADDR y, uint32_t rows, bool in_registers) {
    constexpr uint32_t kWidth = 8192;
    const uint32_t bands = GetBlockNum() / 2;
    const uint64_t first = GetBlockIdx() % bands * rows * kWidth + GetBlockIdx() / bands * kWidth / 2;
    const auto run = [&](auto work) {
        each_tile<2, kWidth / 2, kWidth>(
            x, y, first, rows / 2, [](uint32_t at) { return placed<kWidth>(at); }, work);
    };
    if (!in_registers) return run([](const Tile& to, const Tile& from) { gelu_in_calls(to, from, kWidth); });
    run([](const Tile& to, const Tile& from) { gelu_tile(start_of(to), start_of(from), kWidth); });
}

/// The three passes over `kRows` rows. Each leaves its results in registers.
template <int kRows, int kSplit>
struct Softmax {
    __ubuf__ float* y;
    __ubuf__ float* x;
    uint32_t width;
    Floats largest[kRows];
    Floats sum[kRows];

    __aicore__ inline void find_maxima() {
        Reg::MaskReg all = Reg::CreateMask<float>();
        Floats chains[kRows * kSplit];
        for (Floats& chain : chains) Reg::Duplicate(chain, -3.4e38f);
        each_register<kRows, kSplit>(width, [&](int chain, uint32_t at, Reg::MaskReg live) {
            Floats value;
            Reg::LoadAlign(value, x + at);
            Reg::Max<float, kKeep>(chains[chain], chains[chain], value, live);
        });
        if (kSplit == 2) Reg::Max<float, kKeep>(chains[0], chains[0], chains[kSplit - 1], all);
        for (int row = 0; row < kRows; ++row) Reg::Reduce<Reg::ReduceType::MAX>(largest[row], chains[row], all);
    }

    __aicore__ inline void exponential(Floats& value, int row, uint32_t at, Reg::MaskReg live) {
        Reg::LoadAlign(value, x + at);
        Reg::Sub(value, value, largest[row], live);
        Reg::Exp(value, value, live);
    }

    __aicore__ inline void find_sums(bool stores) {
        Reg::MaskReg all = Reg::CreateMask<float>();
        Floats chains[kRows * kSplit];
        for (Floats& chain : chains) Reg::Duplicate(chain, 0.0f);
        each_register<kRows, kSplit>(width, [&](int chain, uint32_t at, Reg::MaskReg live) {
            Floats value;
            exponential(value, chain / kSplit, at, live);
            if (stores) Reg::StoreAlign(y + at, value, live);
            Reg::Add<float, kKeep>(chains[chain], chains[chain], value, live);
        });
        if (kSplit == 2) Reg::Add<float, kKeep>(chains[0], chains[0], chains[kSplit - 1], all);
        for (int row = 0; row < kRows; ++row) Reg::Reduce<Reg::ReduceType::SUM>(sum[row], chains[row], all);
    }

    __aicore__ inline void divide(bool reloads) {
        each_register<kRows, 1>(width, [&](int row, uint32_t at, Reg::MaskReg live) {
            Floats value;
            reloads ? Reg::LoadAlign(value, y + at) : exponential(value, row, at, live);
            Reg::Div(value, value, sum[row], live);
            Reg::StoreAlign(y + at, value, live);
        });
    }

    static __aicore__ inline void spread(Floats* results) {
        Reg::MaskReg all = Reg::CreateMask<float>();
        for (int row = 0; row < kRows; ++row) Reg::Duplicate(results[row], results[row], all);
    }
    static __aicore__ inline void save(__ubuf__ float* to, Floats* results) {
        Reg::UnalignRegForStore stream;
        for (int row = 0; row < kRows; ++row) Reg::StoreUnAlign(to, results[row], stream, 1);
        Reg::StoreUnAlignPost(to, stream, 0);
    }
    static __aicore__ inline void restore(Floats* results, __ubuf__ float* from) {
        for (int row = 0; row < kRows; ++row)
            Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(results[row], from + row);
    }

    __aicore__ inline void in_three_functions(__ubuf__ float* scratch) {
        __VEC_SCOPE__ {
            find_maxima();
            save(scratch, largest);
        }
        __VEC_SCOPE__ {
            restore(largest, scratch);
            find_sums(true);
            save(scratch, sum);
        }
        __VEC_SCOPE__ {
            restore(sum, scratch);
            divide(true);
        }
    }

    __aicore__ inline void in_one_function(bool reloads) {
        __VEC_SCOPE__ {
            find_maxima();
            spread(largest);
            find_sums(reloads);
            spread(sum);
            if (reloads) Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
            divide(reloads);
        }
    }
};

constexpr uint32_t kSoftmaxRows = 8, kSoftmaxWidth = 2048;

/// Runs `work(y, x)` on `kTogether` rows at a time. A block's rows come in tiles of `kTileRows`.
template <uint16_t kTileRows, uint32_t kTogether, bool kAhead = false, typename Buffer, typename Work>
__aicore__ inline void each_row(GM_ADDR x, GM_ADDR y, Buffer buffer, Work work) {
    // The sources learn their number of rows at run time, so no loop is unrolled.
    const uint32_t rows = 256 / GetBlockNum();
    const uint32_t in_tile = rows < kTileRows ? rows : kTileRows;
    each_tile<kTileRows, kSoftmaxWidth, kSoftmaxWidth, kAhead>(
        x, y, GetBlockIdx() * kSoftmaxRows * kSoftmaxWidth, rows / kTileRows, buffer,
        [&](const Tile& to, const Tile& from) {
            for (uint32_t row = 0; row < in_tile; row += kTogether)
                work(to[row * kSoftmaxWidth], from[row * kSoftmaxWidth]);
        });
}

/// The scalar unit reads each row's maximum and sum.
__aicore__ inline void softmax_in_calls(GM_ADDR x, GM_ADDR y) {
    TPipe pipe;
    Scratch x0, x1, y0, y1, spare, one;
    for (Scratch* each : {&x0, &x1, &y0, &y1}) pipe.InitBuffer(*each, 2 * kSoftmaxWidth * sizeof(float));
    pipe.InitBuffer(spare, kSoftmaxWidth * sizeof(float));
    pipe.InitBuffer(one, ONE_BLK_SIZE);
    const Tile work = spare.Get<float>(), result = one.Get<float>();
    const int32_t count = kSoftmaxWidth;
    each_row<2, 1>(
        x, y,
        [&](uint32_t at) {
            return (at < 2 ? at == 0 ? x0 : x1 : at == 2 ? y0 : y1).Get<float>();
        },
        [&](const Tile& to, const Tile& from) {
            ReduceMax(result, from, work, count);
            Adds(from, from, -result.GetValue(0), count);
            Exp(to, from, count);
            ReduceSum(result, to, work, count);
            Muls(to, to, 1 / result.GetValue(0), count);
        });
}

enum class Functions : uint8_t { Three, OneThatRecomputes, OneThatReloads };

template <uint16_t kTileRows, int kRows, int kSplit, Functions kFunctions, bool kAhead = false>
__aicore__ inline void softmax_in_registers(GM_ADDR x, GM_ADDR y) {
    const auto buffer = [](uint32_t at) { return placed<kTileRows * kSoftmaxWidth>(at); };
    each_row<kTileRows, kRows, kAhead>(x, y, buffer, [&](const Tile& to, const Tile& from) {
        Softmax<kRows, kSplit> rows{start_of(to), start_of(from), kSoftmaxWidth};
        if (kFunctions == Functions::Three) return rows.in_three_functions(start_of(buffer(4)));
        rows.in_one_function(kFunctions == Functions::OneThatReloads);
    });
}

/// The steps of the vendor's ladder, on 256 rows.
extern "C" __global__ __vector__ void register_softmax(GM_ADDR x, GM_ADDR y, uint32_t step) {
    switch (step) {
        case 0: return softmax_in_calls(x, y);
        case 1: return softmax_in_registers<2, 1, 1, Functions::Three>(x, y);
        case 2: return softmax_in_registers<2, 1, 2, Functions::Three>(x, y);
        case 3: return softmax_in_registers<2, 2, 1, Functions::Three>(x, y);
        case 4: return softmax_in_registers<2, 2, 1, Functions::Three, true>(x, y);
        case 5: return softmax_in_registers<4, 2, 1, Functions::Three>(x, y);
        case 6: return softmax_in_registers<4, 2, 1, Functions::OneThatRecomputes>(x, y);
        case 7: return softmax_in_registers<4, 2, 1, Functions::OneThatReloads>(x, y);
        default: Trap();
    }
}
