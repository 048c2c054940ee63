// Kernels whose arguments switch between a slow form and the form that the advice asks for.
#include "fenced.h"
#include "helpers.h"
#include "phased.h"
#include "stream.h"
#include "traps.h"

/// z = x + y through queues. The sum is taken `rounds` times, or with zero rounds by the scalar unit.
extern "C" __global__ __aicore__ void queued(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                             uint32_t buffers, uint32_t rounds, uint32_t bypass, uint32_t extra,
                                             uint32_t y_gap, uint32_t z_gap) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> xs;
    TQue<TPosition::VECIN, 1> ys;
    TQue<TPosition::VECOUT, 1> zs;
    TBuf<> before_y;
    TBuf<> before_z;
    pipe.InitBuffer(xs, buffers, tile * sizeof(half));  // @first-queue
    if (y_gap > 0) pipe.InitBuffer(before_y, y_gap);
    pipe.InitBuffer(ys, buffers, tile * sizeof(half));
    if (z_gap > 0) pipe.InitBuffer(before_z, z_gap);
    pipe.InitBuffer(zs, buffers, tile * sizeof(half));
    const GlobalTensor<half> x_gm = bind(x, bypass != 0), y_gm = bind(y, bypass != 0), z_gm = bind(z);
    constexpr uint32_t kLine = 256;
    const uint32_t end = first_of(GetBlockIdx() + 1, length / kLine, extra / kLine) * kLine;
    for (uint32_t at = first_of(GetBlockIdx(), length / kLine, extra / kLine) * kLine; at < end; at += tile) {
        const uint32_t count = smaller(tile, end - at);
        LocalTensor<half> a = xs.AllocTensor<half>();
        LocalTensor<half> b = ys.AllocTensor<half>();
        DataCopy(a, x_gm[at], count);  // @load
        DataCopy(b, y_gm[at], count);
        xs.EnQue(a);
        ys.EnQue(b);
        a = xs.DeQue<half>();
        b = ys.DeQue<half>();
        LocalTensor<half> sum = zs.AllocTensor<half>();
        for (uint32_t round = 0; round < rounds; ++round) Add(sum, a, b, static_cast<int32_t>(count));  // @sum
        for (uint32_t each = 0; rounds == 0 && each < count; ++each) {
            sum.SetValue(each, static_cast<float>(a.GetValue(each)) + static_cast<float>(b.GetValue(each)));  // @scalar
        }
        zs.EnQue(sum);
        xs.FreeTensor(a);
        ys.FreeTensor(b);
        sum = zs.DeQue<half>();
        DataCopy(z_gm[at], sum, count);  // @store
        zs.FreeTensor(sum);
    }
}

/// z = exp(x + y) on tensors at fixed addresses, ordered by flags or by full barriers.
extern "C" __global__ __aicore__ void flagged(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                              uint32_t buffers, uint32_t barriers) {
    const GlobalTensor<half> x_gm = bind(x), y_gm = bind(y), z_gm = bind(z);
    const auto count = static_cast<int32_t>(tile);
    const uint32_t first = first_of(GetBlockIdx(), length / tile);
    const uint32_t end = first_of(GetBlockIdx() + 1, length / tile);
    for (uint32_t each = first; each < end; ++each) {
        const auto side = static_cast<int32_t>((each - first) % buffers);
        const uint32_t at = each * tile;
        const LocalTensor<half> a(TPosition::VECCALC, side * tile * 2, tile);
        const LocalTensor<half> b(TPosition::VECCALC, (buffers + side) * tile * 2, tile);
        const LocalTensor<half> sum(TPosition::VECCALC, (2 * buffers + side) * tile * 2, tile);
        const bool reused = barriers == 0 && each >= first + buffers;
        const bool reused_later = barriers == 0 && each + buffers < end;

        if (reused) WaitFlag<HardEvent::V_MTE2>(side);  // @reuse
        DataCopy(a, x_gm[at], tile);                    // @static-load
        DataCopy(b, y_gm[at], tile);
        if (barriers != 0) {
            PipeBarrier<PIPE_ALL>();  // @barrier
        } else {
            SetFlag<HardEvent::MTE2_V>(side);
            WaitFlag<HardEvent::MTE2_V>(side);
        }
        if (reused) WaitFlag<HardEvent::MTE3_V>(side);
        Add(sum, a, b, count);
        if (reused_later) SetFlag<HardEvent::V_MTE2>(side);
        Exp(sum, sum, count);
        if (barriers != 0) {
            PipeBarrier<PIPE_ALL>();
        } else {
            SetFlag<HardEvent::V_MTE3>(side);
            WaitFlag<HardEvent::V_MTE3>(side);
        }
        DataCopy(z_gm[at], sum, tile);
        if (reused_later) SetFlag<HardEvent::MTE3_V>(side);
        if (barriers != 0) PipeBarrier<PIPE_ALL>();
    }
}

/// Packs the first `width` elements of each row of x into z, `height` rows at a time.
extern "C" __global__ __aicore__ void rows(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t count, uint32_t width,
                                           uint32_t pitch, uint32_t height, uint32_t strided) {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> tiles;
    const uint32_t tile = height * width;
    const uint32_t row_bytes = width * 2;
    pipe.InitBuffer(tiles, 2, tile * sizeof(half));
    const GlobalTensor<half> x_gm = bind(x), z_gm = bind(z);
    const uint32_t end = first_of(GetBlockIdx() + 1, count / height);
    for (uint32_t each = first_of(GetBlockIdx(), count / height); each < end; ++each) {
        LocalTensor<half> local = tiles.AllocTensor<half>();
        const DataCopyExtParams shape{static_cast<uint16_t>(strided != 0 ? height : 1), row_bytes, (pitch - width) * 2,
                                      0, 0};
        for (uint32_t row = 0; row < height; row += shape.blockCount) {
            const uint32_t from = (each * height + row) * pitch;
            const uint32_t to = row * width;
            DataCopyPad(local[to], x_gm[from], shape, DataCopyPadExtParams<half>());  // @row
        }
        tiles.EnQue(local);
        local = tiles.DeQue<half>();
        const uint32_t at = each * tile;
        DataCopy(z_gm[at], local, tile);
        tiles.FreeTensor(local);
    }
}

/// The largest of the tiles of x, `passes` times over each of its `parts`. The blocks share it out, or each reads all
/// of it.
extern "C" __global__ __aicore__ void rereads(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                              uint32_t passes, uint32_t parts, uint32_t shared, uint32_t stagger) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> xs;
    TBuf<> total;
    pipe.InitBuffer(xs, 2, tile * sizeof(half));
    pipe.InitBuffer(total, tile * sizeof(half));
    const LocalTensor<half> sum = total.Get<half>();
    const auto count = static_cast<int32_t>(tile);
    Duplicate(sum, half(0), count);
    const GlobalTensor<half> x_gm = bind(x), z_gm = bind(z);
    const auto block = static_cast<uint32_t>(GetBlockIdx());
    const uint32_t first = shared != 0 ? 0 : first_of(block, length / tile);
    const uint32_t tiles = (shared != 0 ? length / tile : first_of(block + 1, length / tile) - first) / parts;
    for (uint32_t each = 0; each < parts * passes * tiles; ++each) {
        const uint32_t at = (first + each / (passes * tiles) * tiles + (each + stagger * block) % tiles) * tile;
        LocalTensor<half> in = xs.AllocTensor<half>();
        DataCopy(in, x_gm[at], tile);  // @reread
        xs.EnQue(in);
        in = xs.DeQue<half>();
        Max(sum, sum, in, count);
        xs.FreeTensor(in);
    }
    PipeBarrier<PIPE_ALL>();
    const uint32_t at = block * tile;
    DataCopy(z_gm[at], sum, tile);
}

/// Walks down the columns of a tile in UB whose rows are `stride` blocks apart.
extern "C" __global__ __aicore__ void columns(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t stride, uint32_t rounds) {
    TPipe pipe;
    TBuf<> source;
    TBuf<> target;
    constexpr uint8_t kRepeats = 16;
    constexpr int32_t kLanes = 128;
    // A whole layer of banks, so that the target shares none with it.
    pipe.InitBuffer(source, 65536);
    pipe.InitBuffer(target, kRepeats * 256);
    Duplicate(source.Get<half>(), half(1), static_cast<int32_t>(stride * 8 + kRepeats) * 16);
    const UnaryRepeatParams strides{1, static_cast<uint16_t>(stride), 8, 1};
    for (uint32_t round = 0; round < rounds; ++round)
        Abs(target.Get<half>(), source.Get<half>(), uint64_t{kLanes}, kRepeats, strides);  // @column
    PipeBarrier<PIPE_ALL>();
    DataCopy(bind(z), target.Get<half>(), kRepeats * kLanes);
}
