// The parameters of the SIMT unit, as the chip file's group `simt` gives them. docs/simt.md says what each key means.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "models/isa/units.h"

namespace ascsim {

/// What a thread computes, as far as its time depends on that.
enum class ThreadWork : std::uint8_t { Simple, Special, Divide, LongDivide, Elementary, Intricate, LargeAngle };
inline constexpr auto kThreadWorkKeys = std::to_array<std::string_view>(
    {"simple", "special", "divide", "long_divide", "elementary", "intricate", "large_angle"});

/// Plain integers are in 1/Rate::kScale of a cycle, or of the whole.
struct ThreadCosts {
    int schedulers = 1;
    /// By ThreadWork: how long a warp's instruction holds its scheduler.
    std::array<std::int64_t, kThreadWorkKeys.size()> work{};
    /// How many times longer than that a warp waits for the result.
    std::int64_t dependence = 0;
    /// To start a function, and each of its warps; and to pass a barrier.
    Cycles start;
    std::int64_t warp_start = 0;
    Cycles barrier;
    /// Between a block that has started threads and the next one on its core.
    Cycles next_block;
    /// The share of the shorter of a phase's latency and its busy time that the longer does not hide.
    std::int64_t exposed = 0;

    /// The data cache is what the kernel leaves of UB, within these limits.
    Bytes least_cache;
    Bytes most_cache;
    /// The load and store unit's time for a pass over UB's banks, and for a line of GM.
    std::int64_t bank_pass = 0;
    std::int64_t hit_line = 0;
    std::int64_t miss_line = 0;
    std::int64_t store_line = 0;
    /// From UB or the data cache, from L2, and on top of that from HBM; and until a store has landed.
    Cycles local_latency;
    Cycles load_latency;
    Cycles miss_latency;
    Cycles store_latency;

    /// For each thread's turn at one word of UB.
    std::int64_t local_atomic = 0;
    /// How long an atomic holds its line if its result is unused, and if it is used. The second also holds the wider
    /// line of L2 for `l2_line_atomic`. A core sends its next one to that line `atomic_trip` later.
    Cycles posted_atomic;
    Cycles returned_atomic;
    Cycles l2_line_atomic;
    Cycles atomic_trip;
};

}  // namespace ascsim
