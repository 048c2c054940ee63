// TPipe and the other ways to divide up a local memory.
#pragma once

#include "ascsim/buffers/queue.h"
#include "ascsim/copy/copy.h"
#include "ascsim/core/std.h"
#include "ascsim/sync/sync.h"

namespace ascsim_api {

/// What TPipe and TBufPool share: each gives out buffers from the start of its space, in call order.
class PoolBase {
public:
    template <typename Queue>
    ASCSIM_FN bool InitBuffer(Queue& que, uint8_t num, uint32_t len) {
        static_assert(!std::is_base_of_v<BufferBase, Queue>, "a TBuf has only one buffer: call InitBuffer(buf, bytes)");
        constexpr QueueKind kKind = Queue::kKind;
        HoldToConfig(Queue::kConfig, num, len);
        // The vector cores of a group have one L1 between them, so each gets its own part of a TSCM queue.
        constexpr bool kDivided = kUnits.paths_between_cores && g_coreType == AscendC::AIV &&
                                  kKind.position == static_cast<uint8_t>(TPosition::TSCM);
        const bool second = kDivided && ascsim_get_register(Register::SubBlockIdx) != 0;
        if (second) SkipInL1(num, len);
        que.number = ascsim_init_queue(pool, &kKind, num, len);
        if (kDivided && !second && ascsim_get_register(Register::SubBlockNum) > 1) SkipInL1(num, len);
        return true;
    }
    template <TPosition pos>
    ASCSIM_FN bool InitBuffer(AscendC::TBuf<pos>& buf, uint32_t len) {
        constexpr Space kSpace = space_of(pos);
        ascsim_init_buffer(pool, kSpace, static_cast<uint8_t>(pos), len, &buf.raw);
        return true;
    }
    /// With an address and a length for each buffer. The other forms do not keep clear of these.
    template <typename Queue, typename U, typename V, typename... Addrs>
    ASCSIM_FN bool InitBuffer(Queue& que, const AscendC::Std::tuple<U, V>& addr0, const Addrs&... addrs) {
        constexpr QueueKind kKind = Queue::kKind;
        const Placement places[] = {PlacementOf(addr0), PlacementOf(addrs)...};
        HoldToConfig(Queue::kConfig, 1 + sizeof...(Addrs), Queue::kConfig.bufferLen);
        que.number = ascsim_place_queue(&kKind, places, 1 + sizeof...(Addrs));
        return true;
    }

    template <typename Pool>
    ASCSIM_FN bool InitBufPool(Pool& bufPool, uint32_t len) {
        bufPool.pool = ascsim_init_pool(pool, space_of(Pool::poolPos), len, 0, Pool::kMostBuffers);
        return true;
    }
    template <typename Pool, typename Shared>
    ASCSIM_FN bool InitBufPool(Pool& bufPool, uint32_t len, Shared& shareBuf) {
        bufPool.pool = ascsim_init_pool(pool, space_of(Pool::poolPos), len, shareBuf.pool, Pool::kMostBuffers);
        return true;
    }

    uint32_t pool = 0;

private:
    ASCSIM_FN void SkipInL1(int64_t num, int64_t len) const {
        Tensor skipped;
        ascsim_init_buffer(pool, Space::L1, static_cast<uint8_t>(TPosition::TSCM), num * ((len + 31) / 32 * 32),
                           &skipped);
    }

    template <typename U, typename V>
    ASCSIM_FN static Placement PlacementOf(const AscendC::Std::tuple<U, V>& place) {
        return {static_cast<uint32_t>(place.first), static_cast<uint32_t>(place.rest.first)};
    }
    ASCSIM_FN static void HoldToConfig(const AscendC::TQueConfig& config, uint32_t num, uint32_t len) {
        const bool agrees = (config.bufferNumber == 0 || config.bufferNumber == num) &&
                            (config.bufferLen == 0 || config.bufferLen == len);
        hold(ascsim::rules::kConfiguredBuffers, "InitBuffer", agrees, "they are %u and %u, and it has %u and %u", num,
             len, config.bufferNumber, config.bufferLen);
    }
};

/// The bytes of the SPM buffer that a copy to it spans.
template <typename T>
ASCSIM_FN int64_t spilled_bytes(int32_t count) {
    return int64_t{count} * sizeof(T);
}
template <typename T>
ASCSIM_FN int64_t spilled_bytes(const AscendC::DataCopyParams& copy) {
    return (int64_t{copy.blockCount} * (copy.blockLen + copy.dstStride) - copy.dstStride) * AscendC::ONE_BLK_SIZE;
}

constexpr TPosition position_of(AscendC::Hardware memory) {
    constexpr TPosition kPositions[] = {TPosition::GM, TPosition::VECCALC,   TPosition::A1,
                                        TPosition::A2, TPosition::B2,        TPosition::CO1,
                                        TPosition::C2, TPosition::C2PIPE2GM, TPosition::MAX};
    return kPositions[static_cast<int>(memory)];
}

}  // namespace ascsim_api

/// `extent` is a count of elements or a DataCopyParams. The source is free again afterwards.
#define ASCSIM_SPILLS(Extent)                                                                                  \
    template <typename T>                                                                                      \
    ASCSIM_FN void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, Extent extent, int32_t writeOffset = 0) { \
        using ascsim_abi::Pipe;                                                                                \
        const int64_t end = writeOffset + ascsim_api::spilled_bytes<T>(extent);                                \
        ascsim_api::hold(ascsim::rules::kSpillFits, "WriteSpmBuffer", end <= spill_bytes_,                     \
                         "it ends at %ld of %d bytes", end, spill_bytes_);                                     \
        ascsim_order(Pipe::Vector, Pipe::Mte3);                                                                \
        DataCopy(spill_[writeOffset].ReinterpretCast<T>(), writeBuffer, extent);                               \
        ascsim_order(Pipe::Mte3, Pipe::Vector);                                                                \
        ascsim_order(Pipe::Mte3, Pipe::Mte2);                                                                  \
    }                                                                                                          \
    template <typename T>                                                                                      \
    ASCSIM_FN void ReadSpmBuffer(const LocalTensor<T>& readBuffer, Extent extent, int32_t readOffset = 0) {    \
        using ascsim_abi::Pipe;                                                                                \
        ascsim_order(Pipe::Vector, Pipe::Mte2);                                                                \
        DataCopy(readBuffer, spill_[readOffset].ReinterpretCast<T>(), extent);                                 \
        ascsim_order(Pipe::Mte2, Pipe::Vector);                                                                \
        ascsim_order(Pipe::Mte2, Pipe::Mte3);                                                                  \
    }

namespace AscendC {

class TPipe : public ascsim_api::PoolBase {
public:
    ASCSIM_FN TPipe() { Begin(true); }
    ASCSIM_FN ~TPipe() { Destroy(); }

    ASCSIM_FN void Init() { Begin(false); }
    ASCSIM_FN void Reset() {
        ascsim_pipe_end(ascsim_abi::PipeEnd::Reset);
        pool = 0;
    }
    ASCSIM_FN void Destroy() { End(ascsim_abi::PipeEnd::Destroy); }
    ASCSIM_FN void DestroyWithoutPipeAll() { End(ascsim_abi::PipeEnd::DestroyWithoutBarrier); }

    template <HardEvent event>
    ASCSIM_FN TEventID AllocEventID() {
        return static_cast<TEventID>(ascsim_event_id(ascsim_api::kFrom<event>, ascsim_api::kTo<event>, true));
    }
    template <HardEvent event>
    ASCSIM_FN void ReleaseEventID(TEventID id) {
        ascsim_release_event_id(ascsim_api::kFrom<event>, ascsim_api::kTo<event>, id);
    }
    template <HardEvent event>
    ASCSIM_FN TEventID FetchEventID() {
        return FetchEventID(event);
    }
    ASCSIM_FN TEventID FetchEventID(HardEvent event) {
        const int code = static_cast<int>(event);
        return static_cast<TEventID>(
            ascsim_event_id(static_cast<ascsim_abi::Pipe>(code / 8), static_cast<ascsim_abi::Pipe>(code % 8), false));
    }

    template <TPosition pos, typename T>
    ASCSIM_FN LocalTensor<T> GetAbsAddr(int32_t offset, int32_t size) const {
        return LocalTensor<T>(pos, offset, size);
    }
    template <TPosition pos>
    ASCSIM_FN TBuffAddr GetAbsAddr(int32_t offset, int32_t len) const {
        return {GetAbsAddr<pos, uint8_t>(offset, len).raw};
    }

    /// A place in GM for what UB has no room for. Offsets into it count bytes.
    template <typename T>
    ASCSIM_FN void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t bufferSize) {
        spill_bytes_ = bufferSize;
        spill_ = workspace.template ReinterpretCast<uint8_t>();
    }
    ASCSIM_FN void InitSpmBuffer(int32_t /*bufferSize*/) {
        ascsim_api::hold(ascsim::rules::kSpillToL1, "InitSpmBuffer", false);
        ascsim_api::unsupported("InitSpmBuffer in L1");
    }
    ASCSIM_SPILLS(const DataCopyParams&)
    ASCSIM_SPILLS(int32_t)

private:
    ASCSIM_FN void Begin(bool constructed) {
        pool = ascsim_pipe_begin(constructed);
        ascsim_set_register(ascsim_abi::Register::CurrentPipe, reinterpret_cast<uint64_t>(this));
        ended_ = false;
    }
    ASCSIM_FN void End(ascsim_abi::PipeEnd how) {
        if (!ended_) ascsim_pipe_end(how);
        ended_ = true;
    }

    GlobalTensor<uint8_t> spill_;
    int32_t spill_bytes_ = 0;
    bool ended_ = false;
};

#undef ASCSIM_SPILLS

template <TPosition pos, uint32_t bufIDSize = 4>
class TBufPool : public ascsim_api::PoolBase {
public:
    static constexpr TPosition poolPos = pos;
    static constexpr uint32_t kMostBuffers = bufIDSize;

    constexpr TBufPool() { pool = kNotSetUp; }
    ASCSIM_FN void Reset() {
        if (pool != kNotSetUp) ascsim_reset_pool(pool);
    }

private:
    /// No pool has this number.
    static constexpr uint32_t kNotSetUp = 1U << 31;
};

/// Places tensors one after another, with no events and no TPipe.
template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
public:
    ASCSIM_FN uint32_t GetCurAddr() const { return next_; }

    template <TPosition pos, typename T>
    ASCSIM_FN LocalTensor<T> Alloc(uint32_t tileSize) {
        ASCSIM_REFUSE_IF("the position of Alloc is in a different memory than its LocalMemAllocator",
                         "use an allocator for that memory",
                         ascsim_api::space_of(pos) != ascsim_api::space_of(ascsim_api::position_of(hard)));
        const LocalTensor<T> tensor(pos, next_, tileSize);
        next_ += (tensor.GetLength() + ONE_BLK_SIZE - 1) / ONE_BLK_SIZE * ONE_BLK_SIZE;
        return tensor;
    }
    template <TPosition pos, typename T, uint32_t tileSize>
    ASCSIM_FN LocalTensor<T> Alloc() {
        return Alloc<pos, T>(tileSize);
    }
    template <typename T>
    ASCSIM_FN LocalTensor<T> Alloc(uint32_t tileSize) {
        return Alloc<ascsim_api::position_of(hard), T>(tileSize);
    }
    template <typename T, uint32_t tileSize>
    ASCSIM_FN LocalTensor<T> Alloc() {
        return Alloc<T>(tileSize);
    }
    template <typename Trait>
    ASCSIM_FN LocalTensor<Trait> Alloc() {
        return Alloc<Trait>(Trait().GetLayout());
    }
    template <typename Trait, typename Layout, typename = decltype(Layout().GetSize())>
    ASCSIM_FN LocalTensor<Trait> Alloc(const Layout& layout) {
        return LocalTensor<Trait>(Alloc<Trait::tPos, Trait>(layout.GetSize()).raw.address, layout);
    }

private:
    uint32_t next_ = 0;
};

template <typename T, TPosition pos>
ASCSIM_FN bool PopStackBuffer(LocalTensor<T>& popLocal) {
    ascsim_spare_buffer(ascsim_api::space_of(pos), &popLocal.raw);
    popLocal.raw.position = static_cast<uint8_t>(pos);
    return true;
}

template <TPosition pos>
ASCSIM_FN bool PopStackBuffer(TBuf<pos>& popBuffer, TBufType& /*bufStart*/) {
    ascsim_spare_buffer(ascsim_api::space_of(pos), &popBuffer.raw);
    popBuffer.raw.position = static_cast<uint8_t>(pos);
    return true;
}

}  // namespace AscendC

ASCSIM_FN AscendC::TPipe* GetTPipePtr() {
    return reinterpret_cast<AscendC::TPipe*>(ascsim_get_register(ascsim_abi::Register::CurrentPipe));
}

namespace AscendC {
using ::GetTPipePtr;
}
