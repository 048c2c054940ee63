// TQue, TQueBind and TBuf: buffers, and the flags that hand them from one pipe to the next.
#pragma once

#include "ascsim/core/call.h"

namespace ascsim_api {

using AscendC::TPosition;

/// Where data at a position comes from, and where it goes, when a TQue names only the position.
constexpr TPosition upstream(TPosition position) {
    switch (position) {
        case TPosition::VECIN:
        case TPosition::A1:
        case TPosition::B1:
        case TPosition::C1: return TPosition::GM;
        case TPosition::A2: return TPosition::A1;
        case TPosition::B2: return TPosition::B1;
        case TPosition::C2:
        case TPosition::C2PIPE2GM: return TPosition::C1;
        default: return position;
    }
}

constexpr TPosition downstream(TPosition position) {
    if (position == TPosition::CO1) return TPosition::CO2;
    return position == TPosition::VECOUT || position == TPosition::CO2 ? TPosition::GM : position;
}

/// The ready event depends on the two positions alone, never on what really touches the buffer.
constexpr QueueKind queue_kind(TPosition src, TPosition dst, int32_t depth) {
    const Space from = space_of(src);
    const Space to = space_of(dst);
    const bool lies_at_source = to == Space::Gm || from == Space::L0C;
    QueueKind kind{lies_at_source ? from : to, static_cast<uint8_t>(lies_at_source ? src : dst), Pipe::Mte2, Pipe::Mte3,
                   depth};
    if (from == Space::L0C) {
        kind.producer = Pipe::Cube;
        kind.consumer = kUnits.fixpipe ? Pipe::Fixpipe : Pipe::Vector;
    } else if (to == Space::Gm) {
        if (from == Space::Ub) kind.producer = Pipe::Vector;
    } else if (to == Space::Ub) {
        if (from == Space::Gm) kind.consumer = Pipe::Vector;
    } else if (to == Space::L1) {
        if (from == Space::Ub) kind.producer = Pipe::Mte3;
        kind.consumer = Pipe::Mte1;
    } else {
        if (from != Space::Gm) kind.producer = Pipe::Mte1;
        kind.consumer = to == Space::FixpipeBuffer ? Pipe::Fixpipe : Pipe::Cube;
    }
    return kind;
}

/// For an EnQue that names its own positions. A mutex is locked by each position's pipe, and that of VECCALC is V.
constexpr QueueKind handover_kind(TPosition src, TPosition dst) {
    QueueKind kind = queue_kind(src, dst, 1);
    if (kFeatures.mutexes && src == TPosition::VECCALC) kind.producer = Pipe::Vector;
    if (kFeatures.mutexes && dst == TPosition::VECCALC) kind.consumer = Pipe::Vector;
    return kind;
}

constexpr bool is_gm_or_vector(TPosition position) {
    return position == TPosition::GM || position == TPosition::VECIN || position == TPosition::VECOUT ||
           position == TPosition::VECCALC;
}

#define ASCSIM_REFUSE_POSITIONS                                                                          \
    ASCSIM_REFUSE_IF("the positions of {api} must be GM, VECIN, VECOUT or VECCALC, and not both GM", "", \
                     !is_gm_or_vector(src) || !is_gm_or_vector(dst) || (src == TPosition::GM && dst == src))

/// What every queue shares, whatever its positions.
class QueueBase {
public:
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> AllocTensor() {
        AscendC::LocalTensor<T> tensor;
        ascsim_alloc_tensor(number, &tensor.raw);
        return tensor;
    }
    template <typename T>
    ASCSIM_FN void AllocTensor(AscendC::LocalTensor<T>& tensor) {
        ascsim_alloc_tensor(number, &tensor.raw);
    }

    template <typename T>
    ASCSIM_FN bool EnQue(const AscendC::LocalTensor<T>& tensor) {
        tags_[tensor.raw.buffer % kTags] = tensor.GetUserTag();
        ascsim_enque(number, &tensor.raw, Pipe::All, Pipe::All);
        return true;
    }
    template <TPosition src, TPosition dst, typename T>
    ASCSIM_FN bool EnQue(const AscendC::LocalTensor<T>& tensor) {
        ASCSIM_REFUSE_POSITIONS;
        constexpr QueueKind kKind = handover_kind(src, dst);
        tags_[tensor.raw.buffer % kTags] = tensor.GetUserTag();
        ascsim_enque(number, &tensor.raw, kKind.producer, kKind.consumer);
        return true;
    }

    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> DeQue() {
        AscendC::LocalTensor<T> tensor;
        ascsim_deque(number, &tensor.raw);
        tensor.SetUserTag(tags_[tensor.raw.buffer % kTags]);
        return tensor;
    }
    template <typename T>
    ASCSIM_FN void DeQue(AscendC::LocalTensor<T>& tensor) {
        ascsim_deque(number, &tensor.raw);
    }
    ASCSIM_FN AscendC::TBufHandle DeQue() { return DeQue<uint8_t>().GetBufferHandle(); }
    /// It waits for whichever event the EnQue set.
    template <TPosition src, TPosition dst, typename T>
    ASCSIM_FN AscendC::LocalTensor<T> DeQue() {
        ASCSIM_REFUSE_POSITIONS;
        return DeQue<T>();
    }

    template <typename T>
    ASCSIM_FN void FreeTensor(AscendC::LocalTensor<T>& tensor) {
        ascsim_free_tensor(number, &tensor.raw);
    }
    ASCSIM_FN void FreeAllEvent() { ascsim_free_queue_events(number); }

    ASCSIM_FN int32_t GetTensorCountInQue() { return ascsim_ask_queue(number, QueueQuestion::Enqueued); }
    ASCSIM_FN bool HasTensorInQue() { return GetTensorCountInQue() > 0; }
    ASCSIM_FN bool VacantInQue() { return ascsim_ask_queue(number, QueueQuestion::Vacancies) > 0; }
    ASCSIM_FN bool HasIdleBuffer() { return ascsim_ask_queue(number, QueueQuestion::IdleBuffers) > 0; }

    ASCSIM_FN bool EnQue(AscendC::TBufHandle buf) {
        const Tensor buffer = buffer_of(buf, TPosition::MAX);
        ascsim_enque(number, &buffer, Pipe::All, Pipe::All);
        return true;
    }
    ASCSIM_FN void FreeBuffer(AscendC::TBufHandle buf) {
        const Tensor buffer = buffer_of(buf, TPosition::MAX);
        ascsim_free_tensor(number, &buffer);
    }
    template <typename T>
    ASCSIM_LACKING AscendC::TBufState GetState(const AscendC::LocalTensor<T>& tensor) const;

    /// The runtime's number for it. Zero until InitBuffer.
    uint32_t number = 0;

private:
    /// A queue's buffers have consecutive numbers, and no more of them can be enqueued than there are event ids.
    static constexpr int kTags = 8;
    AscendC::TTagType tags_[kTags] = {};
};

#undef ASCSIM_REFUSE_POSITIONS

/// A queue of depth 0 fills in the caller's tensor, and any other queue returns one. Each refuses the other's calls.
#define ASCSIM_IN_PLACE_CALL(Name)                                                                  \
    using QueueBase::Name;                                                                          \
    template <typename T>                                                                           \
    ASCSIM_FN void Name(AscendC::LocalTensor<T>& tensor) {                                          \
        not_on_device("{api}(tensor) needs a queue of depth 0", "write tensor = queue.{api}<T>()"); \
        QueueBase::Name(tensor);                                                                    \
    }
struct ReturningQueue : QueueBase {
    ASCSIM_IN_PLACE_CALL(AllocTensor)
    ASCSIM_IN_PLACE_CALL(DeQue)
};
#undef ASCSIM_IN_PLACE_CALL

#define ASCSIM_RETURNING_CALL(Name)                                                                          \
    using QueueBase::Name;                                                                                   \
    template <typename T>                                                                                    \
    ASCSIM_FN AscendC::LocalTensor<T> Name() {                                                               \
        not_on_device("a queue of depth 0 has no {api} that returns a tensor", "write queue.{api}(tensor)"); \
        return QueueBase::Name<T>();                                                                         \
    }
#define ASCSIM_COUNTING_CALL(Name)                                                       \
    ASCSIM_FN auto Name() {                                                              \
        not_on_device("a queue of depth 0 has no {api}", "give the queue a depth of 1"); \
        return QueueBase::Name();                                                        \
    }
struct InPlaceQueue : QueueBase {
    ASCSIM_RETURNING_CALL(AllocTensor)
    ASCSIM_RETURNING_CALL(DeQue)
    ASCSIM_COUNTING_CALL(FreeAllEvent)
    ASCSIM_COUNTING_CALL(GetTensorCountInQue)
    ASCSIM_COUNTING_CALL(HasTensorInQue)
    ASCSIM_COUNTING_CALL(VacantInQue)
    ASCSIM_COUNTING_CALL(HasIdleBuffer)
};
#undef ASCSIM_RETURNING_CALL
#undef ASCSIM_COUNTING_CALL

class BufferBase {
public:
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> Get() const {
        AscendC::LocalTensor<T> tensor;
        tensor.raw = raw;
        return tensor;
    }
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> Get(uint32_t len) const {
        return GetWithOffset<T>(len, 0);
    }
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset) const {
        AscendC::LocalTensor<T> tensor = Get<T>();
        tensor.raw.address += bufOffset;
        tensor.SetSize(size);
        return tensor;
    }

    /// A TBuf has no events, so on the chip these two do nothing either.
    template <typename T>
    ASCSIM_FN void FreeTensor(AscendC::LocalTensor<T>&) {}
    template <typename T>
    ASCSIM_FN void EnQue(const AscendC::LocalTensor<T>&) {}
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> AllocTensor() const {
        return Get<T>();
    }
    template <typename T>
    ASCSIM_FN AscendC::LocalTensor<T> DeQue() const {
        return Get<T>();
    }

    ASCSIM_FN bool EnQue(AscendC::TBufHandle) { return true; }
    ASCSIM_FN void FreeBuffer(AscendC::TBufHandle) {}
    ASCSIM_FN AscendC::TBufHandle DeQue() const { return handle_of(raw); }
    ASCSIM_FN AscendC::TBuffAddr GetBufferAddr(AscendC::TBufHandle buf) const {
        return {buffer_of(buf, TPosition(raw.position))};
    }
    template <typename T>
    ASCSIM_LACKING AscendC::TBufState GetState(const AscendC::LocalTensor<T>& tensor) const;

    Tensor raw = {};
};

}  // namespace ascsim_api

namespace AscendC {

/// Hints for the device compiler. InitBuffer must agree with them, but they do not change what a queue does here.
struct TQueConfig {
    bool nd2nz = false;
    bool nz2nd = false;
    bool scmBlockGroup = false;
    uint32_t bufferLen = 0;
    uint32_t bufferNumber = 0;
    uint32_t consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false;
    bool enableLoopQueue = false;
};

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind : public std::conditional_t<depth == 0, ascsim_api::InPlaceQueue, ascsim_api::ReturningQueue> {
public:
    static constexpr ascsim_abi::QueueKind kKind = ascsim_api::queue_kind(src, dst, depth);
    static constexpr TQueConfig kConfig = [] {
        if constexpr (std::is_convertible_v<decltype(mask), const TQueConfig*>) {
            return *mask;
        } else {
            return TQueConfig();
        }
    }();

    ASCSIM_FN TBuffAddr GetBufferAddr(TBufHandle buf) const {
        return {ascsim_api::buffer_of(buf, TPosition(kKind.position))};
    }

    /// For a pool of the kernel's own, which calls InitBufHandle next for each buffer.
    ASCSIM_FN void InitStartBufHandle(TBufHandle /*startBufhandle*/, uint8_t num, uint32_t /*len*/) { buffers_ = num; }
    template <typename Pool>
    ASCSIM_FN void InitBufHandle(Pool* bufPool, uint32_t index, TBufHandle /*bufhandle*/, uint32_t curPoolAddr,
                                 uint32_t len) {
        if (index == 0) {
            first_ = curPoolAddr;
            ascsim_seek_pool(bufPool->pool, kKind.space, curPoolAddr);
            const ascsim_abi::QueueKind kind = kKind;
            this->number = ascsim_init_queue(bufPool->pool, &kind, buffers_, len);
        }
        if (curPoolAddr != first_ + index * len)
            ascsim_api::unsupported("InitBufHandle with gaps between a queue's buffers");
    }

private:
    uint32_t first_ = 0;
    uint8_t buffers_ = 0;
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<ascsim_api::upstream(pos), ascsim_api::downstream(pos), depth, mask> {};

/// A queue in L1 for the Matmul object's inputs. `pos` is where they come from.
template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

template <TPosition pos = TPosition::LCM>
class TBuf : public ascsim_api::BufferBase {
public:
    /// For a pool of the kernel's own. A TBuf has one buffer, so InitBufHandle says all that there is to say.
    ASCSIM_FN void InitStartBufHandle(TBufHandle /*startBufhandle*/, uint8_t /*num*/, uint32_t /*len*/) {}
    template <typename Pool>
    ASCSIM_FN void InitBufHandle(Pool* bufPool, uint32_t /*index*/, TBufHandle /*bufhandle*/, uint32_t curPoolAddr,
                                 uint32_t len) {
        ascsim_seek_pool(bufPool->pool, ascsim_api::space_of(pos), curPoolAddr);
        ascsim_init_buffer(bufPool->pool, ascsim_api::space_of(pos), static_cast<uint8_t>(pos), len, &raw);
    }
};

}  // namespace AscendC
