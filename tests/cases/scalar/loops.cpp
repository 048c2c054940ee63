// Loops whose time is that of the scalar unit. Each runs `turns` times, and leaves a result in `out`.
#include "kernel_operator.h"

using namespace AscendC;

namespace {

__aicore__ inline void Leave(GM_ADDR out, uint32_t value) { *reinterpret_cast<__gm__ uint32_t*>(out) = value; }

__aicore__ inline uint32_t Quotient(uint32_t top, uint32_t bottom) { return top / bottom; }

struct Span {
    float low;
    float high;
};
struct Sides {
    uint32_t rows;
    uint32_t columns;
    uint32_t depth;
};

__aicore__ inline Span Widened(Span span, float by) { return {span.low - by, span.high + by}; }
__aicore__ inline Sides Turned(Sides shape) { return {shape.columns, shape.depth + 1, shape.rows}; }

class Rows {
public:
    __aicore__ Rows(TPipe& pipe, uint32_t count) : count_(count) { pipe.InitBuffer(space_, kBytes); }

    __aicore__ void Fill(uint32_t turns) {
        for (uint32_t turn = 0; turn < turns; ++turn) {
            Duplicate(space_.Get<float>()[offset_], 1.0F, static_cast<int32_t>(count_));
            offset_ = (offset_ + 64) % 512;
        }
    }
    __aicore__ void FillMore(uint32_t turns) {
        for (uint32_t turn = 0; turn < turns; ++turn)
            Duplicate(space_.Get<float>(), 1.0F, static_cast<int32_t>(count_ + turn));
    }
    __aicore__ LocalTensor<uint32_t> Zeros() {
        const LocalTensor<uint32_t> all = space_.Get<uint32_t>();
        Duplicate(all, 0U, kBytes / 4);
        PipeBarrier<PIPE_ALL>();
        return all;
    }

private:
    static constexpr uint32_t kBytes = 16384;

    TBuf<TPosition::VECCALC> space_;
    uint32_t count_;
    uint32_t offset_ = 0;
};

}  // namespace

extern "C" __global__ __aicore__ void chain(GM_ADDR out, uint32_t turns) {
    uint32_t state = turns;
    for (uint32_t turn = 0; turn < turns; ++turn) {
        state = state * 5 + turn;
        state %= turns + 3;  // @divide
    }
    Leave(out, state);
}

extern "C" __global__ __aicore__ void two_callers(GM_ADDR out, uint32_t turns) {
    uint32_t sum = 0;
    for (uint32_t turn = 0; turn < turns; ++turn) sum += Quotient(turn + sum, 7) + Quotient(sum, turns);
    Leave(out, sum);
}

extern "C" __global__ __aicore__ void invariant(GM_ADDR out, uint32_t turns) {
    uint32_t sum = 0;
    for (uint32_t turn = 0; turn < turns; ++turn) sum = sum * 3 + Quotient(1000000, turns);
    Leave(out, sum);
}

extern "C" __global__ __aicore__ void rare_branch(GM_ADDR out, uint32_t turns) {
    uint32_t sum = 1;
    for (uint32_t turn = 0; turn < turns; ++turn) {
        if (turn % 4 == 0) sum += Quotient(turn, sum | 1U);
    }
    Leave(out, sum);
}

namespace {

// NOLINTNEXTLINE(misc-no-recursion)
__aicore__ __attribute__((noinline)) uint32_t Halvings(uint32_t value, uint32_t by) {
    uint32_t count = 0;
    for (; value != 0; value /= by) ++count;
    return count;
}

}  // namespace

extern "C" __global__ __aicore__ void not_inlined(GM_ADDR out, uint32_t turns) { Leave(out, Halvings(turns, 2)); }

extern "C" __global__ __aicore__ void stack_table(GM_ADDR out, uint32_t turns) {
    uint32_t table[4] = {turns + 1, 2, 3, 0};
    uint32_t at = 0;
    for (uint32_t turn = 0; turn < turns; ++turn) at = table[at % 4];
    Leave(out, at);
}

// The hosts' calling conventions pack small structs in different ways, which can leave a few operations.
#ifndef ON_TWO_TARGETS
extern "C" __global__ __aicore__ void by_value(GM_ADDR out, uint32_t turns) {
    Span span{0, 1};
    Sides shape{turns, 2, 3};
    for (uint32_t turn = 0; turn < turns; ++turn) {
        span = Widened(span, span.high * 0.001F);
        shape = Turned(shape);
    }
    Leave(out, shape.rows + static_cast<uint32_t>(static_cast<int32_t>(span.high - span.low)));
}
#endif

extern "C" __global__ __aicore__ void changing_count(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    Rows(pipe, 1).FillMore(turns);
}

extern "C" __global__ __aicore__ void placed_tensor(GM_ADDR /*out*/, uint32_t turns) {
    const LocalTensor<float> all(TPosition::VECCALC, 0, 4096);
    for (uint32_t turn = 0; turn < turns; ++turn) Duplicate(all[turn % 8 * 8], 1.0F, static_cast<int32_t>(turn + 1));
}

/// A destructor is pending at each call.
extern "C" __global__ __aicore__ void two_calls(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> space;
    pipe.InitBuffer(space, 8192);
    const LocalTensor<float> all = space.Get<float>();
    for (uint32_t turn = 0; turn < turns; ++turn) {
        Duplicate(all, 1.0F, static_cast<int32_t>(turns));
        Abs(all, all, static_cast<int32_t>(turns));
    }
}

extern "C" __global__ __aicore__ void unrolled(GM_ADDR out, uint32_t turns) {
    uint32_t state = turns;
    for (uint32_t turn = 0; turn < turns; ++turn) {
#pragma unroll
        for (uint32_t part = 0; part < 4; ++part) state = part == 0 ? (state + turn) / turns : state ^ (turn << part);
    }
    Leave(out, state);
}

extern "C" __global__ __aicore__ void constant_count(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    Rows(pipe, 64).Fill(turns);
}

extern "C" __global__ __aicore__ void run_time_count(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    Rows(pipe, turns % 64 + 1).Fill(turns);
}

extern "C" __global__ __aicore__ void one_by_one(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    const LocalTensor<uint32_t> words = Rows(pipe, 0).Zeros();
    for (uint32_t at = 0; at < turns; ++at) words.SetValue(at + turns, words.GetValue(at) + 1);
}

extern "C" __global__ __aicore__ void four_at_once(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    const LocalTensor<uint32_t> words = Rows(pipe, 0).Zeros();
    for (uint32_t at = 0; at < turns; at += 4) {
        uint32_t loaded[4];
        for (uint32_t each = 0; each < 4; ++each) loaded[each] = words.GetValue(at + each);
        for (uint32_t each = 0; each < 4; ++each) words.SetValue(at + each + turns, loaded[each] + 1);
    }
}

extern "C" __global__ __aicore__ void through_pointer(GM_ADDR /*out*/, uint32_t turns) {
    TPipe pipe;
    auto* words = reinterpret_cast<__ubuf__ uint32_t*>(Rows(pipe, 0).Zeros().GetPhyAddr());
    for (uint32_t at = 0; at < turns; ++at) words[at + turns] = words[at] + 1;
}

/// Its division needs a value that it must first wait for.
extern "C" __global__ __aicore__ void after_wait(GM_ADDR out, uint32_t turns) {
    TPipe pipe;
    const LocalTensor<int32_t> words = Rows(pipe, 0).Zeros().ReinterpretCast<int32_t>();
    int32_t next = 1;
    for (uint32_t turn = 0; turn < turns; ++turn) {
        Duplicate(words, next, 4096);
        next = 1000 / words.GetValue(0);
    }
    Leave(out, next);
}

template <int kCalls>
__aicore__ inline void FillMany(const LocalTensor<uint32_t>& words) {
    Duplicate(words, 1U, 64);
    if constexpr (kCalls > 1) FillMany<kCalls - 1>(words);
}

/// Sixteen places that issue an instruction.
extern "C" __global__ __aicore__ void long_body(GM_ADDR /*out*/, uint32_t turns) {
    const LocalTensor<uint32_t> words(TPosition::VECCALC, 0, 64);
    for (uint32_t turn = 0; turn < turns; ++turn) FillMany<16>(words);
}
