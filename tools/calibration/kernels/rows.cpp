// The measured kernels that copy one short row at a time, or move single elements with the scalar unit.
#include "common.h"

struct RowPlan {
    uint32_t blocks, rows, width, matrices, side;
    /// For the kernels whose host shares the rows out.
    uint32_t each, last;
    float real_width, epsilon;
};

namespace {

using Plan = const __gm__ RowPlan*;

__aicore__ inline Share given_share(Plan plan) {
    const uint32_t block = GetBlockIdx();
    if (block >= plan->blocks) return {0, 0};
    return {block * plan->each, block + 1 == plan->blocks ? plan->last : plan->each};
}

__aicore__ inline Share even_share(Plan plan, uint64_t total) {
    const uint32_t block = GetBlockIdx();
    return block < plan->blocks ? share_of(total, plan->blocks, block) : Share{0, 0};
}

/// Each row goes to float in `wide`, and `compute` leaves its result in `result`. The output is never enqueued: the
/// compiler's automatic synchronisation orders its copy.
template <typename Compute>
__aicore__ inline void map_rows(Share rows, uint32_t width, Inbox& xs, GM_ADDR x, Outbox& zs, GM_ADDR z, Scratch& wide,
                                Scratch& result, Compute compute) {
    for (uint32_t row = 0; row < rows.count; ++row) {
        const uint32_t at = (rows.first + row) * width;
        receive<half>(xs, x, at, width);
        LocalTensor<half> in = xs.DeQue<half>();
        const LocalTensor<float> a = wide.Get<float>(), b = result.Get<float>();
        Cast(a, in, RoundMode::CAST_NONE, width);
        xs.FreeTensor(in);
        compute(b, a);
        LocalTensor<half> out = zs.AllocTensor<half>();
        Cast(out, b, RoundMode::CAST_RINT, width);
        copy_out(z, at, out, width);
        zs.FreeTensor(out);
    }
}

template <typename... Buffers>
__aicore__ inline void floats_each(TPipe& pipe, uint32_t count, Buffers&... buffers) {
    (pipe.InitBuffer(buffers, count * sizeof(float)), ...);
}

/// Turns rows of `in_width` elements into rows of `out_width`.
template <typename Compute>
__aicore__ inline void resize_rows(Share rows, Inbox& xs, GM_ADDR x, uint32_t in_width, Outbox& zs, GM_ADDR z,
                                   uint32_t out_width, Compute compute) {
    for (uint32_t done = 0; done < rows.count; ++done) {
        const uint64_t row = rows.first + done;
        receive<half>(xs, x, row * in_width, in_width);
        LocalTensor<half> in = xs.DeQue<half>();
        const LocalTensor<half> out = zs.AllocTensor<half>();
        compute(out, in);
        zs.EnQue(out);
        xs.FreeTensor(in);
        send<half>(zs, z, row * out_width, out_width);
    }
}

/// Joins each element of x with that of y in one word. Eight loads come before their four stores.
template <typename Part, typename Word>
__aicore__ inline void join_parts(GM_ADDR x, GM_ADDR y, GM_ADDR z, int64_t length, int64_t tile) {
    constexpr int kGroup = 4, kShift = 8 * sizeof(Part);
    TPipe pipe;
    TQue<TPosition::VECIN, 2> xs, ys;
    TQue<TPosition::VECOUT, 2> zs;
    pipe.InitBuffer(xs, 2, tile * sizeof(Part));
    pipe.InitBuffer(ys, 2, tile * sizeof(Part));
    pipe.InitBuffer(zs, 2, tile * sizeof(Word));
    for (int64_t first = 0; first < length; first += tile) {
        const int64_t count = min(tile, length - first);
        receive<Part>(xs, x, first, count);
        receive<Part>(ys, y, first, count);
        LocalTensor<Part> lows = xs.DeQue<Part>(), highs = ys.DeQue<Part>();
        const LocalTensor<Part> out = zs.AllocTensor<Part>();
        const LocalTensor<Word> words = out.template ReinterpretCast<Word>();
        int64_t at = 0;
        for (; at + kGroup <= count; at += kGroup) {
            const Word low[kGroup] = {lows.GetValue(at), lows.GetValue(at + 1), lows.GetValue(at + 2),
                                      lows.GetValue(at + 3)};
            const Word high[kGroup] = {highs.GetValue(at), highs.GetValue(at + 1), highs.GetValue(at + 2),
                                       highs.GetValue(at + 3)};
            words.SetValue(at, high[0] << kShift | low[0]);
            words.SetValue(at + 1, high[1] << kShift | low[1]);
            words.SetValue(at + 2, high[2] << kShift | low[2]);
            words.SetValue(at + 3, high[3] << kShift | low[3]);
        }
        for (; at < count; ++at) words.SetValue(at, Word{highs.GetValue(at)} << kShift | lows.GetValue(at));
        zs.EnQue(out);
        xs.FreeTensor(lows);
        ys.FreeTensor(highs);
        send<Part>(zs, z, 2 * first, 2 * count);
    }
}

using Halves = const LocalTensor<half>&;
using Floats = const LocalTensor<float>&;

}  // namespace

extern "C" __global__ __vector__ void row_softmax(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    const auto plan = reinterpret_cast<Plan>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    Scratch wide, result, totals, work;
    const Share rows = given_share(plan);
    const uint32_t width = plan->width;
    pipe.InitBuffer(xs, 2, width * sizeof(half));
    pipe.InitBuffer(zs, 2, width * sizeof(half));
    floats_each(pipe, width, wide, result);
    floats_each(pipe, 1, totals);
    floats_each(pipe, width, work);
    map_rows(rows, width, xs, x, zs, z, wide, result, [&](Floats out, Floats in) {
        const LocalTensor<float> total = totals.Get<float>(), spare = work.Get<float>();
        ReduceMax<float>(total, in, spare, width, false);
        Adds(out, in, -total.GetValue(0), width);
        Exp(out, out, width);
        ReduceSum<float, true>(total, out, spare, width);
        Muls(out, out, 1.0F / total.GetValue(0), width);
    });
}

/// LayerNorm. The scalar unit converts the weight and the bias to float before the first row.
extern "C" __global__ __vector__ void row_norm(GM_ADDR x, GM_ADDR weight, GM_ADDR bias, GM_ADDR z, GM_ADDR in_gm) {
    const auto plan = reinterpret_cast<Plan>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    Scratch wide, result, weights, biases, narrow, totals, work, squares;
    const Share rows = given_share(plan);
    const uint32_t width = plan->width;
    pipe.InitBuffer(xs, 2, width * sizeof(half));
    pipe.InitBuffer(zs, 2, width * sizeof(half));
    floats_each(pipe, width, wide, result, weights, biases, narrow);
    floats_each(pipe, 1, totals);
    floats_each(pipe, width, work, squares);
    const float share = 1.0F / plan->real_width;
    const LocalTensor<float> scale = weights.Get<float>(), shift = biases.Get<float>(), total = totals.Get<float>();
    const LocalTensor<float> spare = work.Get<float>(), square = squares.Get<float>();
    const LocalTensor<half> both = narrow.Get<half>();
    DataCopy(both, bind(weight), width);
    Cast(scale, both, RoundMode::CAST_NONE, width);
    DataCopy(both[width], bind(bias), width);
    for (uint32_t at = 0; at < width; ++at) {
        scale.SetValue(at, static_cast<float>(both.GetValue(at)));
        shift.SetValue(at, static_cast<float>(both.GetValue(width + at)));
    }
    map_rows(rows, width, xs, x, zs, z, wide, result, [&](Floats out, Floats in) {
        ReduceSum<float, true>(total, in, square, width);
        Adds(out, in, -(total.GetValue(0) * share), width);
        Mul(square, out, out, width);
        ReduceSum<float, true>(total, square, spare, width);
        Duplicate(spare, total.GetValue(0) * share + plan->epsilon, width);
        Sqrt(spare, spare, width);
        Duplicate(spare, 1.0F / spare.GetValue(0), width);
        Mul(out, out, spare, width);
        Mul(out, out, scale, width);
        Add(out, out, shift, width);
    });
}

/// Stores each row's sum by itself, so that neighbouring blocks write to one line of GM.
extern "C" __global__ __vector__ void row_sum(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    const auto plan = reinterpret_cast<Plan>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    Scratch work;
    const Share rows = even_share(plan, plan->rows);
    const uint32_t width = plan->width;
    pipe.InitBuffer(xs, 2, width * sizeof(half));
    pipe.InitBuffer(zs, 2, sizeof(half));
    pipe.InitBuffer(work, width * sizeof(half));
    resize_rows(rows, xs, x, width, zs, z, 1,
                [&](Halves out, Halves in) { ReduceSum<half>(out, in, work.Get<half>(), width); });
}

/// Loads each row's one value by itself, so that neighbouring blocks read one line of GM.
extern "C" __global__ __vector__ void row_fill(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    const auto plan = reinterpret_cast<Plan>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    const Share rows = even_share(plan, plan->rows);
    const uint32_t width = plan->width;
    pipe.InitBuffer(xs, 2, sizeof(half));
    pipe.InitBuffer(zs, 2, width * sizeof(half));
    resize_rows(rows, xs, x, 1, zs, z, width, [&](Halves out, Halves in) { Duplicate(out, in.GetValue(0), width); });
}

/// Transposes matrices in squares of `side`, with a copy for each row of a square and the scalar unit in between.
extern "C" __global__ __vector__ void scalar_transpose(GM_ADDR x, GM_ADDR z, GM_ADDR in_gm) {
    const auto plan = reinterpret_cast<Plan>(in_gm);
    TPipe pipe;
    Inbox xs;
    Outbox zs;
    const uint32_t rows = plan->rows, columns = plan->width, side = plan->side;
    const uint32_t across = (columns + side - 1) / side, per_matrix = (rows + side - 1) / side * across;
    const Share squares = even_share(plan, uint64_t{plan->matrices} * per_matrix);
    pipe.InitBuffer(xs, 2, side * side * sizeof(half));
    pipe.InitBuffer(zs, 2, side * side * sizeof(half));
    for (uint32_t square = squares.first; square < squares.first + squares.count; ++square) {
        const uint64_t matrix = square / per_matrix;
        const uint32_t top = square % per_matrix / across * side, left = square % per_matrix % across * side;
        const uint32_t height = min(side, rows - top), width = min(side, columns - left), pitch = (width + 7) / 8 * 8;
        LocalTensor<half> in = xs.AllocTensor<half>();
        for (uint32_t row = 0; row < height; ++row)
            copy_in(in[row * pitch], x, (matrix * rows + top + row) * columns + left, width);
        xs.EnQue(in);
        in = xs.DeQue<half>();
        LocalTensor<half> out = zs.AllocTensor<half>();
        for (uint32_t row = 0; row < height; ++row) {
            for (uint32_t column = 0; column < width; ++column)
                out.SetValue(column * side + row, in.GetValue(row * pitch + column));
        }
        zs.EnQue(out);
        xs.FreeTensor(in);
        out = zs.DeQue<half>();
        for (uint32_t column = 0; column < width; ++column)
            copy_out(z, (matrix * columns + left + column) * rows + top, out[column * side], height);
        zs.FreeTensor(out);
    }
}

/// Makes complex numbers from their two parts, of `bytes` each.
extern "C" __global__ __vector__ void scalar_join(GM_ADDR x, GM_ADDR y, GM_ADDR z, int64_t length, int64_t tile,
                                                  uint32_t bytes) {
    if (bytes == sizeof(uint16_t)) return join_parts<uint16_t, uint32_t>(x, y, z, length, tile);
    join_parts<uint32_t, uint64_t>(x, y, z, length, tile);
}
