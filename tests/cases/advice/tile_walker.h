// Loops over tiles through two queues.
#pragma once

#include "helpers.h"

class TileWalker {
public:
    __aicore__ TileWalker(uint32_t tile, uint32_t buffers, uint32_t rounds) : tile_(tile), rounds_(rounds) {
        pipe_.InitBuffer(in_, buffers, tile * sizeof(half));
        pipe_.InitBuffer(out_, buffers, tile * sizeof(half));
        pipe_.InitBuffer(state_, tile * sizeof(half));
        Duplicate(state_.Get<half>(), half(0), static_cast<int32_t>(tile));
    }

    /// With `carry`, each tile's result needs that of the one before.
    __aicore__ void map(const GlobalTensor<half>& to, const GlobalTensor<half>& from, uint32_t first, uint32_t end,
                        bool carry = false) {
        const auto count = static_cast<int32_t>(tile_);
        for (uint32_t at = first * tile_; at < end * tile_; at += tile_) {
            LocalTensor<half> in = load(from[at]);
            LocalTensor<half> out = out_.AllocTensor<half>();
            if (carry) Add(state_.Get<half>(), state_.Get<half>(), in, count);
            for (uint32_t round = 0; round < rounds_; ++round) Add(out, state_.Get<half>(), in, count);
            in_.FreeTensor(in);
            out_.EnQue(out);
            out = out_.DeQue<half>();
            DataCopy(to[at], out, tile_);
            out_.FreeTensor(out);
        }
    }

    __aicore__ void fold(const GlobalTensor<half>& from, uint32_t tiles) {
        for (uint32_t at = 0; at < tiles * tile_; at += tile_) {
            LocalTensor<half> in = load(from[at]);
            Max(state_.Get<half>(), state_.Get<half>(), in, static_cast<int32_t>(tile_));
            in_.FreeTensor(in);
        }
    }

private:
    __aicore__ LocalTensor<half> load(const GlobalTensor<half>& from) {
        const LocalTensor<half> in = in_.AllocTensor<half>();
        DataCopy(in, from, tile_);
        in_.EnQue(in);
        return in_.DeQue<half>();
    }

    TPipe pipe_;
    TQue<TPosition::VECIN, 1> in_;
    TQue<TPosition::VECOUT, 1> out_;
    TBuf<> state_;
    uint32_t tile_;
    uint32_t rounds_;
};
