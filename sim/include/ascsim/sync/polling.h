// Ordering between cores through flag words in GM, which one core writes and another polls.
#pragma once

#include "ascsim/scalar/cache.h"
#include "ascsim/scalar/system.h"
#include "ascsim/sync/sync.h"

namespace ascsim_api {

/// Each core's flag words have a block of their own.
constexpr int64_t kWordsPerCore = 8;

ASCSIM_FN int32_t poll(int32_t* word) {
    ascsim_will_poll(word);
    return AscendC::ReadGmByPassDCache(word);
}

ASCSIM_FN void poll_until_at_least(int32_t* word, int32_t value) {
    while (poll(word) < value) {
    }
}

/// Gives the new value.
ASCSIM_FN int32_t increment(int32_t* word) {
    const int32_t value = AscendC::ReadGmByPassDCache(word) + 1;
    AscendC::WriteGmByPassDCache(word, value);
    return value;
}

ASCSIM_FN int32_t* words_of(const AscendC::GlobalTensor<int32_t>& workspace, int64_t core) {
    return workspace.GetPhyAddr(core * kWordsPerCore);
}

/// The chip's software barriers keep a copy of every core's words in UB. Ours need none.
ASCSIM_FN void hold_barrier_scratch(const char* api, const AscendC::LocalTensor<int32_t>& scratch, int64_t cores) {
    const int64_t room = scratch.raw.origin + scratch.raw.capacity - scratch.raw.address;
    hold(ascsim::rules::kBarrierScratch, api, room >= cores * AscendC::ONE_BLK_SIZE, "it has %ld for %ld cores", room,
         cores);
}

/// Waits for an IB flag to hold `expected`, then flips it.
ASCSIM_FN void flip_ib_flag(const char* api, const AscendC::GlobalTensor<int32_t>& workspace, bool vectors_only,
                            int32_t block, int32_t event, int32_t expected) {
    if (g_coreType == AscendC::AIC) return;
    ascsim_needs_all_blocks(api);
    const int64_t cores = AscendC::GetBlockNum() * (vectors_only ? AscendC::GetTaskRatio() : 2);
    hold(ascsim::rules::kFlagBlock, api, block >= 0 && block < cores, "it is %d, with %ld cores", block, cores);
    int32_t* word = words_of(workspace, AscendC::GetBlockNum() * (vectors_only ? 1 : 2) * event + block);
    pipe_barrier(PIPE_ALL);
    while (poll(word) != expected) {
    }
    AscendC::WriteGmByPassDCache(word, 1 - expected);
}

}  // namespace ascsim_api

namespace AscendC {

/// The software barrier. Each core's word counts the barriers that it has reached, so the workspace serves again.
template <bool isAIVOnly = true>
ASCSIM_FN void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace,
                       int32_t usedCores = 0) {
    if (g_coreType == AIC) return;
    const int64_t launched = GetBlockNum() * GetTaskRatio();
    const int64_t cores = usedCores > 0 ? usedCores : launched;
    ascsim_needs_all_blocks("SyncAll");
    ascsim_api::hold(ascsim::rules::kUsedCores, "SyncAll", cores <= launched, "it is %ld, with %ld", cores, launched);
    ascsim_api::hold_barrier_scratch("SyncAll", ubWorkspace, usedCores == 0 && isAIVOnly ? GetBlockNum() : cores);
    int32_t* own = ascsim_api::words_of(gmWorkspace, GetBlockIdx());
    PipeBarrier<PIPE_ALL>();
    const int32_t round = ascsim_api::increment(own);
    for (int64_t core = 0; core < cores; ++core) {
        while (ascsim_api::poll(ascsim_api::words_of(gmWorkspace, core)) < round) {
            // Kernels may have every core zero the whole workspace first, so a late one can wipe this core's word.
            if (ReadGmByPassDCache(own) < round) WriteGmByPassDCache(own, round);
        }
    }
    if (ReadGmByPassDCache(own) < round) WriteGmByPassDCache(own, round);
}

template <bool isAIVOnly = true>
ASCSIM_FN void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& /*ubWorkspace*/,
                     int32_t blockIdx, int32_t eventID) {
    ascsim_api::flip_ib_flag("IBSet", gmWorkspace, isAIVOnly, blockIdx, eventID, 0);
}

template <bool isAIVOnly = true>
ASCSIM_FN void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& /*ubWorkspace*/,
                      int32_t blockIdx, int32_t eventID) {
    ascsim_api::flip_ib_flag("IBWait", gmWorkspace, isAIVOnly, blockIdx, eventID, 1);
}

/// For running blocks in order. A core's first word counts its notifications, and its second its waits.
ASCSIM_FN void InitDetermineComputeWorkspace(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& ubWorkspace) {
    if (g_coreType == AIC) return;
    ascsim_needs_all_blocks("InitDetermineComputeWorkspace");
    ascsim_api::hold_barrier_scratch("InitDetermineComputeWorkspace", ubWorkspace, GetBlockNum());
    WriteGmByPassDCache(ascsim_api::words_of(gmWorkspace, GetBlockIdx()), 0);
    WriteGmByPassDCache(ascsim_api::words_of(gmWorkspace, GetBlockIdx()) + 1, 0);
    if (!ASCSIM_SPLIT_CORES)
        return ascsim_api::unsupported("InitDetermineComputeWorkspace on a chip with coupled cores");
    SyncAll();
}

ASCSIM_FN void WaitPreBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& /*ubWorkspace*/) {
    if (g_coreType == AIC) return;
    ascsim_needs_all_blocks("WaitPreBlock");
    PipeBarrier<PIPE_ALL>();
    if (GetBlockIdx() == 0) return;
    const int32_t round = ascsim_api::increment(ascsim_api::words_of(gmWorkspace, GetBlockIdx()) + 1);
    ascsim_api::poll_until_at_least(ascsim_api::words_of(gmWorkspace, GetBlockIdx() - 1), round);
}

ASCSIM_FN void NotifyNextBlock(GlobalTensor<int32_t>& gmWorkspace, LocalTensor<int32_t>& /*ubWorkspace*/) {
    if (g_coreType == AIC) return;
    ascsim_needs_all_blocks("NotifyNextBlock");
    PipeBarrier<PIPE_ALL>();
    ascsim_api::increment(ascsim_api::words_of(gmWorkspace, GetBlockIdx()));
}

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

/// One group of vector cores waits until every core of another has arrived.
template <PipeMode pipeMode>
class GroupBarrier {
public:
    ASCSIM_FN GroupBarrier(uint8_t* groupWorkspace, uint32_t arriveSizeIn, uint32_t waitSizeIn)
        : workspace_(groupWorkspace), arrivers_(arriveSizeIn), waiters_(waitSizeIn) {}

    ASCSIM_FN void Arrive(uint32_t arriveIndex) {
        if (g_coreType == AIC) return;
        HoldIndex("GroupBarrier::Arrive", arriveIndex, arrivers_);
        PipeBarrier<PIPE_ALL>();
        WriteGmByPassDCache(Word(arriveIndex), ++arrivals_);
    }
    ASCSIM_FN void Wait(uint32_t waitIndex) {
        if (g_coreType == AIC) return;
        HoldIndex("GroupBarrier::Wait", waitIndex, waiters_);
        ++waits_;
        for (uint32_t index = 0; index < arrivers_; ++index) ascsim_api::poll_until_at_least(Word(index), waits_);
    }
    ASCSIM_FN uint64_t GetWorkspaceLen() const { return (arrivers_ > waiters_ ? arrivers_ : waiters_) * kSlotBytes; }

private:
    static constexpr uint64_t kSlotBytes = 512;

    ASCSIM_FN static void HoldIndex(const char* api, uint32_t index, uint32_t size) {
        ascsim_api::hold(ascsim::rules::kGroupIndex, api, index < size, "it is %u, in a group of %u", index, size);
    }
    ASCSIM_FN int32_t* Word(uint32_t index) const {
        return reinterpret_cast<int32_t*>(workspace_ + index * kSlotBytes);
    }

    uint8_t* workspace_;
    uint32_t arrivers_;
    uint32_t waiters_;
    int32_t arrivals_ = 0;
    int32_t waits_ = 0;
};

/// These let a fused kernel's parts overlap. Here each launch ends before the next begins, which is all that they ask.
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX, bool FORCE = false>
ASCSIM_FN void SetNextTaskStart() {}
template <bool FORCE = false>
ASCSIM_FN void WaitPreTaskEnd() {}

}  // namespace AscendC
