// A rule that the vendor's manual states for a call, as a row of data. tools/api-doc lists the rows under their calls.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stdint.h>

#include "enum_set.h"

namespace ascsim {

enum class FaultKind : uint8_t {
    BadParameter,
    Misaligned,
    OperandOverlap,
    LocalOutOfBounds,
    GmOutOfBounds,
    CopyTruncated,
    CounterOverflow,
    StateLeftOn,
    Unsupported,
};

/// What the chip does about a fault, from the worst to the mildest. All but the last are errors, and only the first
/// ends the launch.
enum class Effect : uint8_t {
    /// It traps or hangs, or the kernel does not build for it.
    Stops,
    /// The call issues nothing.
    Skipped,
    /// The call leaves no particular value in its destination.
    Undefined,
    /// The call does something else than it was asked to, and the prepared instruction says what.
    Altered,
    /// No result can change.
    Harmless,
};

/// With the values of GenerationNames::soc_version.
enum class Family : uint8_t { Ascend910A, AtlasA2, Ascend310P, Ascend310B, Ascend950 };
using Families = EnumSet<Family>;
/// The generations whose vector unit computes in UB, without registers.
inline constexpr Families kBefore950{Family::Ascend910A, Family::AtlasA2, Family::Ascend310P, Family::Ascend310B};

/// The values that a rule allows.
struct Allowed {
    int64_t low = INT64_MIN;
    int64_t high = INT64_MAX;
    int64_t multiple_of = 1;

    constexpr bool is_any() const { return low == INT64_MIN && high == INT64_MAX && multiple_of == 1; }
    constexpr bool contains(int64_t value) const { return value >= low && value <= high && value % multiple_of == 0; }
};

struct CallRule {
    /// The calls that it is checked for, between spaces, such as "Compare TPipe::InitBuffer".
    const char* calls = "";
    /// With `allowed`, what has those values: "srcDValue". Otherwise the whole rule: "dst must not overlap src".
    const char* text = "";
    Allowed allowed;
    Effect effect = Effect::Altered;
    FaultKind kind = FaultKind::BadParameter;
    /// Empty for all.
    Families only_on;
    const char* hint = "";

    constexpr bool applies_to(int soc_version) const {
        return only_on.empty() || only_on.contains(static_cast<Family>(soc_version));
    }
};

}  // namespace ascsim
