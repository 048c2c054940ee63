// The measured kernels that stream tiles of 8,192 elements through queues with two buffers, and read their plan from
// GM.
#include "common.h"

struct Plan {
    uint32_t blocks;
    uint32_t each, last;
    uint32_t width;
    float real_width;
    float epsilon;
};

namespace {

constexpr uint32_t kTile = 8192;

/// This block's tiles. Only the last block's last one can be short.
class Tiles {
public:
    __aicore__ inline explicit Tiles(GM_ADDR in_gm) {
        const auto* plan = reinterpret_cast<const __gm__ Plan*>(in_gm);
        const uint32_t block = GetBlockIdx();
        if (block >= plan->blocks) return;
        const auto length = static_cast<uint32_t>(block + 1 < plan->blocks ? plan->each : plan->last);
        first_ = block * plan->each;
        count_ = (length + kTile - 1) / kTile;
        last_length_ = length - (count_ - 1) * kTile;
    }

    /// Calls `work` with each tile's first element and length.
    template <typename Work>
    __aicore__ inline void Each(Work work) const {
        for (uint32_t tile = 0; tile < count_; ++tile)
            work(first_ + tile * kTile, tile + 1 == count_ ? last_length_ : kTile);
    }

private:
    uint32_t first_ = 0, count_ = 0, last_length_ = 0;
};

template <typename T, typename... Queues>
__aicore__ inline void two_tiles_each(TPipe& pipe, Queues&... queues) {
    (pipe.InitBuffer(queues, 2, kTile * sizeof(T)), ...);
}

/// `compute` gets the output's tile, the input's and their length.
template <typename In, typename Out, typename Compute>
__aicore__ inline void map_one(const Tiles& tiles, Inbox& xs, GM_ADDR x, Outbox& zs, GM_ADDR z, Compute compute) {
    tiles.Each([&](uint32_t at, uint32_t length) {
        receive<In>(xs, x, at, length);
        LocalTensor<In> in = xs.DeQue<In>();
        const LocalTensor<Out> out = zs.AllocTensor<Out>();
        compute(out, in, length);
        zs.EnQue(out);
        xs.FreeTensor(in);
        send<Out>(zs, z, at, length);
    });
}

/// The same with two inputs, of which the second has one element for every `Spread` of the first.
template <typename In, typename Out, uint32_t Spread = 1, typename InQueue, typename OutQueue, typename Compute>
__aicore__ inline void map_two(const Tiles& tiles, InQueue& xs, GM_ADDR x, InQueue& ys, GM_ADDR y, OutQueue& zs,
                               GM_ADDR z, Compute compute) {
    tiles.Each([&](uint32_t at, uint32_t length) {
        receive<In>(xs, x, at, length);
        receive<In>(ys, y, at / Spread, (length + Spread - 1) / Spread);
        LocalTensor<In> a = xs.template DeQue<In>(), b = ys.template DeQue<In>();
        const LocalTensor<Out> out = zs.template AllocTensor<Out>();
        compute(out, a, b, length);
        zs.EnQue(out);
        xs.FreeTensor(a);
        ys.FreeTensor(b);
        send<Out>(zs, z, at, length);
    });
}

using Halves = const LocalTensor<half>&;
using Bytes = const LocalTensor<uint8_t>&;

}  // namespace

extern "C" __global__ __vector__ void tile_relu(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    const Tiles tiles(in_gm);
    two_tiles_each<half>(pipe, xs, zs);
    map_one<half, half>(tiles, xs, x, zs, z, [](Halves out, Halves in, uint32_t length) { Relu(out, in, length); });
}

extern "C" __global__ __vector__ void tile_sum(GM_ADDR w, GM_ADDR x, GM_ADDR y, GM_ADDR v, GM_ADDR z, GM_ADDR in_gm) {
    TPipe pipe;
    Inbox ws, xs, ys, vs;
    Outbox zs;
    Scratch scratch;
    const Tiles tiles(in_gm);
    two_tiles_each<half>(pipe, ws, xs, ys, vs);
    pipe.InitBuffer(scratch, kTile * sizeof(half));
    two_tiles_each<half>(pipe, zs);
    tiles.Each([&](uint32_t at, uint32_t length) {
        receive<half>(ws, w, at, length);
        receive<half>(xs, x, at, length);
        receive<half>(ys, y, at, length);
        receive<half>(vs, v, at, length);
        LocalTensor<half> a = ws.DeQue<half>(), b = xs.DeQue<half>(), c = ys.DeQue<half>(), d = vs.DeQue<half>();
        const LocalTensor<half> partial = scratch.Get<half>(), sum = zs.AllocTensor<half>();
        Add(partial, a, b, length);
        Add(partial, partial, c, length);
        Add(sum, partial, d, length);
        zs.EnQue(sum);
        ws.FreeTensor(a);
        xs.FreeTensor(b);
        ys.FreeTensor(c);
        vs.FreeTensor(d);
        send<half>(zs, z, at, length);
    });
}

/// 1 - x for bytes, computed in half.
extern "C" __global__ __vector__ void tile_not(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    Scratch scratch;
    const Tiles tiles(in_gm);
    two_tiles_each<uint8_t>(pipe, xs, zs);
    pipe.InitBuffer(scratch, 3 * kTile * sizeof(half));
    map_one<uint8_t, uint8_t>(tiles, xs, x, zs, z, [&](Bytes out, Bytes in, uint32_t length) {
        const LocalTensor<half> wide = scratch.Get<half>(), ones = wide[kTile], rest = wide[2 * kTile];
        Cast(wide, in, RoundMode::CAST_NONE, length);
        Duplicate(ones, static_cast<half>(1), length);
        Sub(rest, ones, wide, length);
        Cast(out, rest, RoundMode::CAST_NONE, length);
    });
}

/// The larger of two bytes, computed in half.
extern "C" __global__ __vector__ void tile_or(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR in_gm) {
    TPipe pipe;
    Inbox xs, ys;
    Outbox zs;
    Scratch scratch;
    const Tiles tiles(in_gm);
    two_tiles_each<uint8_t>(pipe, xs, ys, zs);
    pipe.InitBuffer(scratch, 3 * kTile * sizeof(half));
    map_two<uint8_t, uint8_t>(tiles, xs, x, ys, y, zs, z, [&](Bytes out, Bytes a, Bytes b, uint32_t length) {
        const LocalTensor<half> wide_a = scratch.Get<half>(), wide_b = wide_a[kTile], larger = wide_a[2 * kTile];
        Cast(wide_a, a, RoundMode::CAST_NONE, length);
        Cast(wide_b, b, RoundMode::CAST_NONE, length);
        Max(larger, wide_a, wide_b, length);
        Cast(out, larger, RoundMode::CAST_NONE, length);
    });
}

/// Divides each row of 256 by its own element of y.
extern "C" __global__ __vector__ void tile_divide(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR in_gm) {
    constexpr uint32_t kRow = 256;
    TPipe pipe;
    TQue<TPosition::VECIN, 2> xs, ys;
    TQue<TPosition::VECOUT, 2> zs;
    const Tiles tiles(in_gm);
    two_tiles_each<half>(pipe, xs);
    pipe.InitBuffer(ys, 2, kTile / kRow * sizeof(half));
    two_tiles_each<half>(pipe, zs);
    map_two<half, half, kRow>(tiles, xs, x, ys, y, zs, z, [](Halves out, Halves a, Halves divisors, uint32_t length) {
        for (uint32_t row = 0; row < (length + kRow - 1) / kRow; ++row) {
            const half divisor = divisors.GetValue(row);
            const uint32_t at = row * kRow, width = at + kRow <= length ? kRow : length - at;
            Duplicate(out[at], divisor, width);
            Div(out[at], a[at], out[at], width);
        }
    });
}

/// Compares 128 elements at a time, and the scalar unit spreads the bits over bytes in place, from the last down.
extern "C" __global__ __vector__ void tile_equal(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR in_gm) {
    constexpr uint32_t kStep = 128;
    TPipe pipe;
    Inbox xs, ys;
    Outbox zs;
    const Tiles tiles(in_gm);
    two_tiles_each<half>(pipe, xs, ys);
    two_tiles_each<uint8_t>(pipe, zs);
    map_two<half, uint8_t>(tiles, xs, x, ys, y, zs, z, [](Bytes out, Halves a, Halves b, uint32_t length) {
        for (uint32_t step = 0; step < length / kStep; ++step) {
            const LocalTensor<uint8_t> part = out[step * kStep];
            Compare(part, a[step * kStep], b[step * kStep], CMPMODE::EQ, kStep);
            for (int32_t byte = kStep / 8 - 1; byte >= 0; --byte) {
                const uint8_t bits = part.GetValue(byte);
                for (uint32_t bit = 0; bit < 8; ++bit) part[byte * 8 + bit].SetValue(0, bits >> bit & 1);
            }
        }
    });
}

/// The scalar unit picks each element from x or y.
extern "C" __global__ __vector__ void tile_where(GM_ADDR choice, GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR in_gm) {
    TPipe pipe;
    Inbox choices, xs, ys;
    Outbox zs;
    const Tiles tiles(in_gm);
    two_tiles_each<uint8_t>(pipe, choices);
    two_tiles_each<half>(pipe, xs, ys, zs);
    tiles.Each([&](uint32_t at, uint32_t length) {
        receive<uint8_t>(choices, choice, at, length);
        receive<half>(xs, x, at, length);
        receive<half>(ys, y, at, length);
        LocalTensor<uint8_t> bytes = choices.DeQue<uint8_t>();
        LocalTensor<half> a = xs.DeQue<half>(), b = ys.DeQue<half>();
        const LocalTensor<half> out = zs.AllocTensor<half>();
        Cast(out, bytes, RoundMode::CAST_NONE, length);
        for (uint32_t each = 0; each < length; ++each) {
            const auto chosen = static_cast<float>(out.GetValue(each));
            const half if_set = a.GetValue(each), if_clear = b.GetValue(each);
            out.SetValue(each, chosen != 0.0F ? if_set : if_clear);
        }
        zs.EnQue(out);
        choices.FreeTensor(bytes);
        xs.FreeTensor(a);
        ys.FreeTensor(b);
        send<half>(zs, z, at, length);
    });
}

/// Normalises the rows of a tile one by one. Like its source, it loads a weight and a bias and does not apply them.
extern "C" __global__ __vector__ void tile_norm(GM_ADDR x, GM_ADDR weight, GM_ADDR bias, GM_ADDR z, GM_ADDR in_gm) {
    const auto* plan = reinterpret_cast<const __gm__ Plan*>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    Scratch wide_in, wide_out, totals, one_row, spare, affine;
    const Tiles tiles(in_gm);
    two_tiles_each<half>(pipe, xs, zs);
    pipe.InitBuffer(wide_in, kTile * sizeof(float));
    pipe.InitBuffer(wide_out, kTile * sizeof(float));
    pipe.InitBuffer(totals, sizeof(float));
    pipe.InitBuffer(one_row, plan->width * sizeof(float));
    pipe.InitBuffer(spare, plan->width * sizeof(float));
    pipe.InitBuffer(affine, 2 * plan->width * sizeof(half));
    map_one<half, half>(tiles, xs, x, zs, z, [&](Halves out, Halves in, uint32_t length) {
        const LocalTensor<float> a = wide_in.Get<float>(), b = wide_out.Get<float>();
        const LocalTensor<float> total = totals.Get<float>(), row = one_row.Get<float>();
        Cast(a, in, RoundMode::CAST_NONE, length);
        const uint32_t width = plan->width, rows = length / width;
        const float share = 1.0F / plan->real_width, epsilon = plan->epsilon;
        DataCopy(affine.Get<half>(), bind(weight), width);
        DataCopy(affine.Get<half>()[width], bind(bias), width);
        for (uint32_t number = 0; number < rows; ++number) {
            const uint32_t at = number * width;
            ReduceSum<float, true>(total, a[at], b[at], width);
            Adds(b[at], a[at], -(total.GetValue(0) * share), width);
            Mul(row, b[at], b[at], width);
            ReduceSum<float, true>(total, row, b[at], width);
            Duplicate(row, total.GetValue(0) * share + epsilon, width);
            Sqrt(row, row, width);
            Duplicate(row, 1.0F / row.GetValue(0), width);
            Mul(b[at], b[at], row, width);
        }
        Cast(out, b, RoundMode::CAST_RINT, length);
    });
}
