// What the kernels of several measured cases have in common.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

using Inbox = TQue<TPosition::VECIN, 1>;
using Outbox = TQue<TPosition::VECOUT, 1>;
using Scratch = TBuf<TPosition::VECCALC>;

struct Share {
    uint32_t first;
    uint32_t count;
};

/// One part of `total` items. The first parts take one more each if they do not divide.
template <typename Count>
__aicore__ inline Share share_of(Count total, uint32_t parts, uint32_t part) {
    const auto each = static_cast<uint32_t>(total / parts);
    const auto extra = static_cast<uint32_t>(total - each * parts);
    return {each * part + (part < extra ? part : extra), each + (part < extra ? 1 : 0)};
}

template <typename T = half>
__aicore__ inline GlobalTensor<T> bind(GM_ADDR address, bool past_l2 = false) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    if (past_l2) tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    return tensor;
}

template <typename T>
__aicore__ inline void copy_in(const LocalTensor<T>& to, GM_ADDR from, uint64_t at, uint32_t count) {
    GlobalTensor<T> source;
    source.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(from) + at, count);
    DataCopyPad(to, source, DataCopyParams(1, count * sizeof(T), 0, 0), DataCopyPadParams(false, 0, 0, 0));
}

template <typename T>
__aicore__ inline void copy_out(GM_ADDR to, uint64_t at, const LocalTensor<T>& from, uint32_t count) {
    GlobalTensor<T> target;
    target.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(to) + at, count);
    DataCopyPad(target, from, DataCopyParams(1, count * sizeof(T), 0, 0));
}

/// Loads `count` elements into the queue's next buffer.
template <typename T, typename Queue>
__aicore__ inline void receive(Queue& queue, GM_ADDR from, uint64_t at, uint32_t count) {
    const LocalTensor<T> buffer = queue.template AllocTensor<T>();
    copy_in(buffer, from, at, count);
    queue.EnQue(buffer);
}

/// Stores `count` elements of the queue's oldest buffer.
template <typename T, typename Queue>
__aicore__ inline void send(Queue& queue, GM_ADDR to, uint64_t at, uint32_t count) {
    LocalTensor<T> buffer = queue.template DeQue<T>();
    copy_out(to, at, buffer, count);
    queue.FreeTensor(buffer);
}
