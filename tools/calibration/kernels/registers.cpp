// The measured vector functions of the Ascend 950: a GELU, and a row softmax in several arrangements.
#include "common.h"

constexpr uint32_t kLanes = GetVecLen() / sizeof(float);
constexpr auto kKeep = Reg::MaskMergeMode::MERGING;
using Floats = Reg::RegTensor<float>;

/// Runs `work(y, x)` on tiles of `rows` rows in two pairs of buffers. A row has `width` of the `pitch` elements of a
/// row in GM.
template <typename Work>
__aicore__ inline void each_tile(GM_ADDR x, GM_ADDR y, uint64_t first, uint32_t tiles, uint16_t rows, uint32_t width,
                                 uint32_t pitch, Work work) {
    const GlobalTensor<float> in = bind<float>(x)[first];
    const GlobalTensor<float> out = bind<float>(y)[first];
    const uint32_t bytes = rows * width * sizeof(float);
    const uint32_t row_bytes = width * sizeof(float);
    const uint32_t gap = (pitch - width) * sizeof(float);
    for (uint32_t side = 0; side < 2; ++side) {
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::MTE3_V>(side);
    }
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        const uint32_t side = tile % 2;
        const LocalTensor<float> from(TPosition::VECCALC, side * bytes, rows * width);
        const LocalTensor<float> to(TPosition::VECCALC, (2 + side) * bytes, rows * width);
        WaitFlag<HardEvent::V_MTE2>(side);
        DataCopyPad(from, in[tile * rows * pitch], DataCopyExtParams{rows, row_bytes, gap, 0, 0},
                    DataCopyPadExtParams<float>{});
        SetFlag<HardEvent::MTE2_V>(side);
        WaitFlag<HardEvent::MTE2_V>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
        work((__ubuf__ float*)to.GetPhyAddr(), (__ubuf__ float*)from.GetPhyAddr());
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::V_MTE3>(side);
        WaitFlag<HardEvent::V_MTE3>(side);
        DataCopyPad(out[tile * rows * pitch], to, DataCopyExtParams{rows, row_bytes, 0, gap, 0});
        SetFlag<HardEvent::MTE3_V>(side);
    }
    for (uint32_t side = 0; side < 2; ++side) {
        WaitFlag<HardEvent::V_MTE2>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
    }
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

/// Each core takes half the width of `rows` rows.
extern "C" __global__ __vector__ void register_gelu(GM_ADDR x, GM_ADDR y, uint32_t rows, uint32_t width) {
    const uint32_t bands = GetBlockNum() / 2;
    const uint64_t first = GetBlockIdx() % bands * rows * width + GetBlockIdx() / bands * width / 2;
    each_tile(x, y, first, rows / 2, 2, width / 2, width,
              [=](__ubuf__ float* to, __ubuf__ float* from) { gelu_tile(to, from, width); });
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

/// Three functions on one row (0), on its even and odd registers (1) or on two rows (2); or one function on two rows,
/// which computes the exponentials again (3) or loads them (4).
extern "C" __global__ __vector__ void register_softmax(GM_ADDR x, GM_ADDR y, uint32_t rows, uint32_t width,
                                                       uint32_t tile_rows, uint32_t form) {
    const LocalTensor<float> spare(TPosition::VECCALC, 4 * tile_rows * width * sizeof(float), 8);
    auto* scratch = (__ubuf__ float*)spare.GetPhyAddr();
    each_tile(x, y, GetBlockIdx() * rows * width, rows / tile_rows, tile_rows, width, width,
              [=](__ubuf__ float* to, __ubuf__ float* from) {
                  for (uint32_t at = 0; at < tile_rows * width; at += form < 2 ? width : 2 * width) {
                      if (form == 0) Softmax<1, 1>{to + at, from + at, width}.in_three_functions(scratch);
                      if (form == 1) Softmax<1, 2>{to + at, from + at, width}.in_three_functions(scratch);
                      if (form == 2) Softmax<2, 1>{to + at, from + at, width}.in_three_functions(scratch);
                      if (form > 2) Softmax<2, 1>{to + at, from + at, width}.in_one_function(form == 4);
                  }
              });
}
