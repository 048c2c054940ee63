// The scalar unit's calls that only the Ascend 950 has: mutexes, atomics, and the bits of its CTRL register.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/rules/mutex_rules.h"
#include "ascsim/scalar/cache.h"
#include "ascsim/scalar/control.h"
#include "ascsim/sync/sync.h"

ASCSIM_FN void get_buf(pipe_t pipe, uint64_t id, bool withoutBlocking) {
    ascsim_lock(ascsim_api::pipe_of(pipe), static_cast<int32_t>(id), !withoutBlocking);
}
ASCSIM_FN void rls_buf(pipe_t pipe, uint64_t id, bool /*withoutBlocking*/) {
    ascsim_unlock(ascsim_api::pipe_of(pipe), static_cast<int32_t>(id));
}
#include "ascsim/simt/abi.h"

namespace ascsim_api {

/// The values of CTRL[8:6].
inline constexpr DType kAtomicTypeCodes[] = {DType::None,  DType::Float, DType::Half,     DType::Int16,
                                             DType::Int32, DType::Int8,  DType::Bfloat16, DType::None};
constexpr uint64_t kAtomicBits = 31 << 6;

/// With the atomic mode, which has registers of its own here.
ASCSIM_FN uint64_t whole_control() {
    uint64_t control = get_ctrl();
    const uint64_t mode = ascsim_get_register(Register::AtomicMode);
    if (mode == 0) return control & ~(7ULL << 6);
    control = (control & ~kAtomicBits) | (mode - 1) << 9;
    for (uint64_t code = 1; code < 7; ++code) {
        if (kAtomicTypeCodes[code] == static_cast<DType>(ascsim_get_register(Register::AtomicType)))
            control |= code << 6;
    }
    return control;
}

/// Gives the mask of the bits.
ASCSIM_FN uint64_t control_field(const char* api, int first, int last) {
    constexpr uint64_t kSingleBits = 1ULL << 45 | 1ULL << 48 | 1ULL << 50 | 1ULL << 53 | 1ULL << 59 | 1ULL << 60;
    const bool exists = first == last && first > 10 && first < 64 ? (kSingleBits >> first & 1) != 0
                                                                  : first >= 6 && first <= last && last <= 10;
    hold(ascsim::rules::kControlBitsOn950, api, exists, "they are %d to %d", first, last);
    return ((2ULL << (last - first)) - 1) << first;
}

ASCSIM_FN void put_control_field(uint64_t field, uint64_t bits) {
    if ((field & kAtomicBits) == 0) return set_ctrl((get_ctrl() & ~field) | (bits & field));
    const uint64_t control = (whole_control() & ~field) | (bits & field);
    const DType type = kAtomicTypeCodes[control >> 6 & 7];
    set_ctrl(control);
    set_atomic(type == DType::None ? Atomic::None : static_cast<Atomic>((control >> 9 & 3) % 3 + 1), type);
}

/// Gives the old bits.
template <typename T, typename Update>
ASCSIM_FN uint64_t update_atomically(__gm__ T* address, Update update) {
    uint64_t bits = 0;
    access_uncached(address, sizeof(T), true, true, [&](void* bytes) {
        T old;
        __builtin_memcpy(&old, bytes, sizeof(T));
        __builtin_memcpy(&bits, bytes, sizeof(T));
        const T next = update(old);
        __builtin_memcpy(bytes, &next, sizeof(T));
    });
    return bits;
}

}  // namespace ascsim_api

// It is inlined, so that ascsim_atomic_result goes if the caller ignores the result.
#define ASCSIM_SCALAR_ATOMIC(Name, takes, result, ...)                                                    \
    template <typename T>                                                                                 \
    __attribute__((always_inline)) ASCSIM_FN T Name(__gm__ T* address, __VA_ARGS__) {                     \
        ASCSIM_REFUSE_TYPES_IF(sizeof(T) < 4 || !(takes));                                                \
        const uint64_t bits = ascsim_atomic_result(                                                       \
            ascsim_api::update_atomically(address, [&]([[maybe_unused]] T old) -> T { return result; })); \
        T found;                                                                                          \
        __builtin_memcpy(&found, &bits, sizeof(T));                                                       \
        return found;                                                                                     \
    }

namespace AscendC {

using MutexID = uint8_t;
using TBufId = uint8_t;
constexpr TBufId MAX_TBUFID = 31, MAX_MUTEXID = 27;

ASCSIM_FN MutexID AllocMutexID() { return ascsim_allocate_mutex(); }
ASCSIM_FN void ReleaseMutexID(MutexID id) { ascsim_release_mutex(id); }

class Mutex {
public:
    template <pipe_t pipe>
    ASCSIM_FN static void Lock(MutexID id) {
        get_buf(pipe, id, false);
    }
    template <pipe_t pipe>
    ASCSIM_FN static void Unlock(MutexID id) {
        rls_buf(pipe, id, false);
    }
};

template <int8_t startBit, int8_t endBit>
ASCSIM_FN void SetCtrlSpr(int64_t value) {
    using namespace ascsim_api;
    const uint64_t field = control_field("SetCtrlSpr", startBit, endBit);
    hold(ascsim::rules::kControlValueOn950, "SetCtrlSpr", static_cast<uint64_t>(value) <= field >> startBit,
         "it is %ld", value);
    put_control_field(field, static_cast<uint64_t>(value) << startBit);
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN int64_t GetCtrlSpr() {
    return (ascsim_api::whole_control() & ascsim_api::control_field("GetCtrlSpr", startBit, endBit)) >> startBit;
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN void ResetCtrlSpr() {
    ascsim_api::put_control_field(ascsim_api::control_field("ResetCtrlSpr", startBit, endBit),
                                  ascsim_api::kLimits.control);
}

enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };

template <OverrideStrategy strategy>
ASCSIM_FN void SetSaturationStrategy() {
    SetCtrlSpr<60, 60>(static_cast<int64_t>(strategy));
}
ASCSIM_FN OverrideStrategy GetSaturationStrategy() { return static_cast<OverrideStrategy>(GetCtrlSpr<60, 60>()); }

ASCSIM_SCALAR_ATOMIC(AtomicAdd, true, old + value, T value)
ASCSIM_SCALAR_ATOMIC(AtomicMax, true, old < value ? value : old, T value)
ASCSIM_SCALAR_ATOMIC(AtomicMin, true, value < old ? value : old, T value)
ASCSIM_SCALAR_ATOMIC(AtomicExch, std::is_unsigned_v<T>, value, T value)
ASCSIM_SCALAR_ATOMIC(AtomicCas, std::is_unsigned_v<T>, old == value1 ? value2 : old, T value1, T value2)

constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
constexpr uint32_t GetVecLen() { return VECTOR_REG_WIDTH; }
ASCSIM_FN uint32_t GetRuntimeUBSize() { return TOTAL_UB_SIZE; }

/// For a division by multiplying, as Granlund and Montgomery describe it.
template <typename T>
ASCSIM_FN void GetUintDivMagicAndShift(T& magic, T& shift, T divisor) {
    ASCSIM_REFUSE_TYPES_IF(sizeof(T) < 4 || !std::is_unsigned_v<T>);
    shift = divisor <= 1 ? 0 : 64 - __builtin_clzll(divisor - 1);
    const __uint128_t excess = (__uint128_t{1} << shift) - divisor;
    magic = divisor == 0 ? 0 : static_cast<T>((excess << 8 * sizeof(T)) / divisor + 1);
}

template <int count = 1>
ASCSIM_FN void Nop() {
    if (count > 0) PipeBarrier<PIPE_ALL>();
}

}  // namespace AscendC

#undef ASCSIM_SCALAR_ATOMIC
