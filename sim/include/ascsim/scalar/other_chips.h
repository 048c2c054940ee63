// The scalar unit's calls that only other chips have. They compile, so that a kernel which never reaches them runs.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/matmul/link.h"
#include "ascsim/vector/other_chips.h"

/// A kernel's own function of such a name is the better match.
#define ASCSIM_SCALAR_ATOMIC(Name, ...)                                                                     \
    template <typename T>                                                                                   \
    ASCSIM_FN T Name(__gm__ T*, ascsim_api::AnyArgument, ##__VA_ARGS__) {                                   \
        ascsim_api::not_on_this_chip(#Name, "use an atomic mode and a copy, or run with --chip ascend950"); \
        return T();                                                                                         \
    }
/// The last arguments are the template's parameters.
#define ASCSIM_ABSENT(Result, Name, parameters, ...)                \
    template <__VA_ARGS__>                                          \
    ASCSIM_FN Result Name parameters {                              \
        ascsim_api::not_on_this_chip(#Name, ascsim_api::kNeeds950); \
        return Result();                                            \
    }

namespace AscendC {

#ifndef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_SCALAR_ATOMIC(AtomicAdd)
ASCSIM_SCALAR_ATOMIC(AtomicMax)
ASCSIM_SCALAR_ATOMIC(AtomicMin)
ASCSIM_SCALAR_ATOMIC(AtomicExch)
ASCSIM_SCALAR_ATOMIC(AtomicCas, ascsim_api::AnyArgument)

enum class OverrideStrategy : uint8_t { USE_API, USE_GLOBAL };
using MutexID = uint8_t;

ASCSIM_ABSENT(void, SetSaturationStrategy, (), OverrideStrategy)
ASCSIM_ABSENT(OverrideStrategy, GetSaturationStrategy, (), typename = void)
ASCSIM_ABSENT(uint32_t, GetRuntimeUBSize, (), typename = void)
ASCSIM_ABSENT(void, GetUintDivMagicAndShift, (T&, T&, ascsim_api::AnyArgument), typename T)

template <typename T, PaddingMode mode, typename... Arguments>
ASCSIM_FN void DataCopyPad(const Arguments&...) {
    ascsim_api::not_on_this_chip("DataCopyPad with a PaddingMode", ascsim_api::kNeeds950);
}

// The vendor's headers give these a body that is empty, or a result of zero, on the chips before the 950.
constexpr uint32_t GetUBSizeInBytes() { return 0; }
constexpr uint32_t GetVecLen() { return 0; }
constexpr MutexID AllocMutexID() { return 0; }
constexpr void ReleaseMutexID(MutexID /*id*/) {}
struct Mutex {
    template <pipe_t pipe>
    static ASCSIM_FN void Lock(MutexID /*id*/) {
        ascsim_note(
            "Mutex::Lock does nothing on this chip. Only the Ascend 950 has mutexes: run with --chip ascend950.");
    }
    template <pipe_t pipe>
    static constexpr void Unlock(MutexID /*id*/) {}
};
#endif

enum class SpecialPurposeReg { AR };
#ifndef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_ABSENT(int64_t, GetSpr, (), SpecialPurposeReg)
ASCSIM_ABSENT(void, ClearSpr, (), SpecialPurposeReg)
#endif

}  // namespace AscendC

#undef ASCSIM_SCALAR_ATOMIC
#undef ASCSIM_ABSENT
