// Ordering: flags and barriers within a core, and flags between cores.
#pragma once

#include "ascsim/core/call.h"

namespace ascsim_api {

constexpr auto kSyncBaseRegister = static_cast<Register>(static_cast<int>(Register::FirstSpare) + 7);

constexpr uint8_t event_code(pipe_t from, pipe_t to) {
    return static_cast<uint8_t>(static_cast<int>(pipe_of(from)) * 8 + static_cast<int>(pipe_of(to)));
}

}  // namespace ascsim_api

namespace AscendC {

#define ASCSIM_EVENTS_FROM(from)                                                                                    \
    from##_S = ascsim_api::event_code(PIPE_##from, PIPE_S), from##_V = ascsim_api::event_code(PIPE_##from, PIPE_V), \
    from##_M = ascsim_api::event_code(PIPE_##from, PIPE_M),                                                         \
    from##_MTE1 = ascsim_api::event_code(PIPE_##from, PIPE_MTE1),                                                   \
    from##_MTE2 = ascsim_api::event_code(PIPE_##from, PIPE_MTE2),                                                   \
    from##_MTE3 = ascsim_api::event_code(PIPE_##from, PIPE_MTE3),                                                   \
    from##_FIX = ascsim_api::event_code(PIPE_##from, PIPE_FIX)

enum class HardEvent : uint8_t {
    ASCSIM_EVENTS_FROM(S),
    ASCSIM_EVENTS_FROM(V),
    ASCSIM_EVENTS_FROM(M),
    ASCSIM_EVENTS_FROM(MTE1),
    ASCSIM_EVENTS_FROM(MTE2),
    ASCSIM_EVENTS_FROM(MTE3),
    ASCSIM_EVENTS_FROM(FIX),
    MAX = 63,
};
#undef ASCSIM_EVENTS_FROM

}  // namespace AscendC

namespace ascsim_api {

template <AscendC::HardEvent event>
constexpr Pipe kFrom = static_cast<Pipe>(static_cast<int>(event) / 8);
template <AscendC::HardEvent event>
constexpr Pipe kTo = static_cast<Pipe>(static_cast<int>(event) % 8);

}  // namespace ascsim_api

ASCSIM_FN void pipe_barrier(pipe_t pipe) { ascsim_barrier(ascsim_api::pipe_of(pipe)); }
ASCSIM_FN void set_flag(pipe_t from, pipe_t to, int32_t id) {
    ascsim_set_flag(ascsim_api::pipe_of(from), ascsim_api::pipe_of(to), id);
}
ASCSIM_FN void wait_flag(pipe_t from, pipe_t to, int32_t id) {
    ascsim_wait_flag(ascsim_api::pipe_of(from), ascsim_api::pipe_of(to), id);
}

/// `message` holds the mode in bits 4 and 5, and the flag's id in bits 8 to 11.
ASCSIM_FN void ffts_cross_core_sync(pipe_t pipe, uint64_t message) {
    ascsim_cross_core_set(static_cast<int32_t>(message >> 4 & 3), ascsim_api::pipe_of(pipe),
                          static_cast<int32_t>(message >> 8 & 15));
}
ASCSIM_FN void wait_flag_dev(int64_t id) { ascsim_cross_core_wait(static_cast<int32_t>(id)); }
#ifdef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_FN void wait_flag_dev(pipe_t pipe, int32_t id) { ascsim_cross_core_wait_in(0, ascsim_api::pipe_of(pipe), id); }
/// The flags of mode 4.
ASCSIM_FN void set_intra_block(pipe_t pipe, int32_t id) { ascsim_cross_core_set(4, ascsim_api::pipe_of(pipe), id); }
ASCSIM_FN void wait_intra_block(pipe_t pipe, int32_t id) {
    ascsim_cross_core_wait_in(4, ascsim_api::pipe_of(pipe), id);
}
#endif

/// Where the chip keeps the flags between cores. A launch sets it, so ours work whatever a kernel stores here.
ASCSIM_FN void set_ffts_base_addr(uint64_t address) { ascsim_set_register(ascsim_api::kSyncBaseRegister, address); }
ASCSIM_FN uint64_t get_ffts_base_addr() { return ascsim_get_register(ascsim_api::kSyncBaseRegister); }

namespace AscendC {

template <HardEvent event>
ASCSIM_FN void SetFlag(int32_t eventID) {
    ascsim_set_flag(ascsim_api::kFrom<event>, ascsim_api::kTo<event>, eventID);
}

template <HardEvent event>
ASCSIM_FN void WaitFlag(int32_t eventID) {
    ascsim_wait_flag(ascsim_api::kFrom<event>, ascsim_api::kTo<event>, eventID);
}

template <pipe_t pipe>
ASCSIM_FN void PipeBarrier() {
    constexpr ascsim_abi::Pipe kPipe = ascsim_api::pipe_of(pipe);
    ascsim_barrier(kPipe);
}

template <pipe_t src, pipe_t dst>
class TQueSync {
public:
    ASCSIM_FN void SetFlag(TEventID id) {
        ASCSIM_REFUSE_IF("a TQueSync needs two different pipes", "use PipeBarrier within one pipe", src == dst);
        set_flag(src, dst, id);
    }
    ASCSIM_FN void WaitFlag(TEventID id) { wait_flag(src, dst, id); }
};

template <uint8_t modeId, pipe_t pipe>
ASCSIM_FN void CrossCoreSetFlag(uint16_t flagId) {
    ascsim_cross_core_set(modeId, ascsim_api::pipe_of(pipe), flagId);
}

/// On the Ascend 950 it holds the pipe. Other chips ignore the template arguments, and the wait stops all issue.
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
ASCSIM_FN void CrossCoreWaitFlag(uint16_t flagId) {
    ascsim_cross_core_wait_in(modeId, ascsim_api::pipe_of(pipe), flagId);
}

template <pipe_t pipe>
ASCSIM_FN void NotifyEvent(uint16_t flagId) {
    CrossCoreSetFlag<2, pipe>(flagId);
}

template <pipe_t pipe = PIPE_S>
ASCSIM_FN void WaitEvent(uint16_t flagId) {
    CrossCoreWaitFlag<2, pipe>(flagId);
}

ASCSIM_FN void SetSyncBaseAddr(uint64_t config) { set_ffts_base_addr(config); }

// The undocumented layer under those calls.
/// The message of ffts_cross_core_sync.
constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t flagId) { return 1 | (mode & 3) << 4 | (flagId & 15) << 8; }
ASCSIM_FN void SetSyncBaseAddrImpl(uint64_t config) { set_ffts_base_addr(config); }
template <uint8_t modeId, pipe_t pipe>
ASCSIM_FN void NotifyEventImpl(uint16_t flagId) {
    CrossCoreSetFlag<modeId, pipe>(flagId);
}
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
ASCSIM_FN void WaitEventImpl(uint16_t flagId) {
    CrossCoreWaitFlag<modeId, pipe>(flagId);
}

template <HardEvent event>
ASCSIM_FN void SetFlagImpl(int32_t eventID) {
    SetFlag<event>(eventID);
}
ASCSIM_FN void WaitFlagImpl(HardEvent event, int32_t eventID) {
    using ascsim_abi::Pipe;
    ascsim_wait_flag(static_cast<Pipe>(static_cast<int>(event) / 8), static_cast<Pipe>(static_cast<int>(event) % 8),
                     eventID);
}
template <pipe_t pipe>
ASCSIM_FN void PipeBarrierImpl() {
    PipeBarrier<pipe>();
}

/// It only stops the device compiler from moving memory accesses across it. Ours are simulated in the source's order.
ASCSIM_FN void Barrier() {}

// The cross-core ids that SyncAll owns. Kernels that build a barrier of their own borrow them.
constexpr uint16_t SYNC_AIC_FLAG = 11;
constexpr uint16_t SYNC_AIV_FLAG = 12;
constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

/// The hardware barrier.
template <bool isAIVOnly = true>
ASCSIM_FN void SyncAll() {
    ascsim_api::hold(ascsim::rules::kHardwareFlags, "SyncAll", ASCSIM_SPLIT_CORES);
    if (!isAIVOnly) ascsim_needs_both_kinds("SyncAll");
    PipeBarrier<PIPE_ALL>();
    const bool with_cubes = !isAIVOnly && ascsim_get_register(ascsim_abi::Register::CubeCoresPerBlock) != 0;
    const bool with_vectors = ascsim_get_register(ascsim_abi::Register::VectorCoresPerBlock) != 0;
    if constexpr (g_coreType == AIC) {
        if (!with_cubes) return;
        if (with_vectors) CrossCoreWaitFlag(SYNC_AIV_FLAG);
        CrossCoreSetFlag<0, PIPE_FIX>(SYNC_AIC_FLAG);
        CrossCoreWaitFlag(SYNC_AIC_FLAG);
        if (with_vectors) CrossCoreSetFlag<2, PIPE_MTE3>(SYNC_AIC_AIV_FLAG);
    } else if (with_cubes) {
        CrossCoreSetFlag<2, PIPE_MTE3>(SYNC_AIV_FLAG);
        CrossCoreWaitFlag(SYNC_AIC_AIV_FLAG);
    } else {
        CrossCoreSetFlag<0, PIPE_MTE3>(SYNC_AIV_ONLY_ALL);
        CrossCoreWaitFlag(SYNC_AIV_ONLY_ALL);
    }
}

template <bool isAIVOnly = true>
ASCSIM_FN void SyncAllImpl() {
    SyncAll<isAIVOnly>();
}

}  // namespace AscendC
