// The scalar unit's caches, and its ways to reach GM past them.
#pragma once

#include "ascsim/core/call.h"
#include "ascsim/rules/copy_rules.h"

namespace ascsim_api {

template <typename Update>
ASCSIM_FN void access_uncached(const void* pointer, uint32_t bytes, bool reads, bool writes, Update update) {
    ascsim_access_uncached(
        const_cast<void*>(pointer), bytes, reads, writes,
        [](void* value, void* context) { (*static_cast<Update*>(context))(value); }, &update);
}

}  // namespace ascsim_api

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

template <typename T, CacheLine entireType>
ASCSIM_FN void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst) {
    ascsim_api::hold(ascsim::rules::kCacheCleanAbsent, "DataCacheCleanAndInvalid", false);
    ascsim_flush_cache(entireType == CacheLine::ENTIRE_DATA_CACHE ? nullptr : dst.GetPhyAddr());
}

template <typename T, CacheLine entireType, DcciDst dcciDst>
ASCSIM_FN void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst) {
    ascsim_api::hold(ascsim::rules::kCacheCleanWithTarget, "DataCacheCleanAndInvalid", false);
    ascsim_api::hold(ascsim::rules::kCacheCleanTarget, "DataCacheCleanAndInvalid",
                     dcciDst == DcciDst::CACHELINE_OUT || dcciDst == DcciDst::CACHELINE_ALL);
    DataCacheCleanAndInvalid<T, entireType>(dst);
}

/// UB is not cached, so only the form that takes the entire cache has anything to write back.
template <typename T, CacheLine entireType, DcciDst dcciDst>
ASCSIM_FN void DataCacheCleanAndInvalid(const LocalTensor<T>&) {
    ascsim_api::hold(ascsim::rules::kCacheCleanAbsent, "DataCacheCleanAndInvalid", false);
    ascsim_api::hold(ascsim::rules::kCacheCleanWithTarget, "DataCacheCleanAndInvalid", false);
    if (entireType == CacheLine::ENTIRE_DATA_CACHE) ascsim_flush_cache(nullptr);
}

template <typename T>
ASCSIM_FN void DataCachePreload(const GlobalTensor<uint64_t>& src, T cacheOffset) {
    constexpr bool kTaken = std::is_same_v<T, int16_t> || std::is_same_v<T, int64_t>;
    if (!ascsim_api::hold(ascsim::rules::kDataPreloadAbsent, "DataCachePreload", false) ||
        !ascsim_api::hold(ascsim::rules::kDataPreloadOffsetType, "DataCachePreload", kTaken))
        return;
    ascsim_preload_cache(reinterpret_cast<const uint8_t*>(src.GetPhyAddr()) + cacheOffset);
}

/// Instruction fetch takes no time in the model, so a preload is complete as soon as it is asked for.
ASCSIM_FN void ICachePreLoad(int64_t preFetchLen) {
    using namespace ascsim::rules;
    ascsim_api::hold(kCodePreloadAbsent, "ICachePreLoad", false);
    ascsim_api::hold_value(g_coreType == AIC ? kCodePreloadOnCube : kCodePreloadOnVector, "ICachePreLoad", preFetchLen);
}
#define PRELOAD(length) ::AscendC::ICachePreLoad(length)
ASCSIM_FN int64_t GetICachePreloadStatus() {
    ascsim_api::hold(ascsim::rules::kCodePreloadStatusAbsent, "GetICachePreloadStatus", false);
    return 0;
}

/// Holds the scalar unit until its own accesses are complete, which orders them before every pipe's later work.
template <MemDsbT scope>
ASCSIM_FN void DataSyncBarrier() {
    using ascsim_abi::Pipe;
    constexpr Pipe kPipes[] = {Pipe::Vector, Pipe::Mte2, Pipe::Mte3};
    for (const Pipe pipe : kPipes) ascsim_order(Pipe::Scalar, pipe);
}

enum class AtomicDtype { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum class AtomicOp { ATOMIC_SUM };

/// It governs only the scalar unit's own atomic store, which kernels reach through the built-in st_atomic.
template <AtomicDtype type, AtomicOp op>
ASCSIM_FN void SetStoreAtomicConfig() {
    if (!ascsim_api::hold(ascsim::rules::kStoreAtomicAbsent, "SetStoreAtomicConfig", false)) return;
    ascsim_set_register(ascsim_abi::Register::FirstSpare, static_cast<uint64_t>(type));
}
ASCSIM_FN void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp) {
    if (!ascsim_api::hold(ascsim::rules::kStoreAtomicAbsent, "GetStoreAtomicConfig", false)) return;
    atomicType = static_cast<uint16_t>(ascsim_get_register(ascsim_abi::Register::FirstSpare));
    atomicOp = static_cast<uint16_t>(AtomicOp::ATOMIC_SUM);
}

template <typename T>
ASCSIM_FN T ReadGmByPassDCache(__gm__ T* addr) {
    ASCSIM_REFUSE_IF("{api} supports only integers on this chip", "access the bits as an integer of the same size",
                     ascsim_api::kRefusals.library_types && !std::is_integral_v<T>);
    ascsim_api::hold(ascsim::rules::kBypassAbsent, "ReadGmByPassDCache", false);
    std::remove_cv_t<T> result;
    ascsim_api::access_uncached(const_cast<decltype(result)*>(addr), sizeof(T), true, false,
                                [&](void* bytes) { __builtin_memcpy(&result, bytes, sizeof(T)); });
    return result;
}

template <typename T>
ASCSIM_FN void WriteGmByPassDCache(__gm__ T* addr, T value) {
    ASCSIM_REFUSE_IF("{api} supports only integers on this chip", "access the bits as an integer of the same size",
                     ascsim_api::kRefusals.library_types && !std::is_integral_v<T>);
    ascsim_api::hold(ascsim::rules::kBypassAbsent, "WriteGmByPassDCache", false);
    ascsim_api::access_uncached(addr, sizeof(T), false, true,
                                [&](void* bytes) { __builtin_memcpy(bytes, &value, sizeof(T)); });
}

}  // namespace AscendC
