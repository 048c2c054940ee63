// What the threads of one warp did between two meetings, gathered into the warp's instructions.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/isa/pipe.h"
#include "models/isa/thread_costs.h"

namespace ascsim {

constexpr int kWarpSize = 32;
constexpr int kMostThreads = 2048;
/// Threads reach GM in lines of this size.
constexpr int kThreadLineBits = 7;
constexpr Bytes kThreadLine{1 << kThreadLineBits};

enum class ThreadUse : std::uint8_t {
    Load,
    /// It goes past the data cache: volatile, or asc_ldcg.
    FreshLoad,
    Store,
    /// An atomic that combines, such as an addition; and one that replaces: exchange, and compare and swap.
    Update,
    Exchange,
    /// No access.
    None,
};

/// A place in a thread's code: an access, a call, or the arithmetic of one line in one basic block.
struct ThreadPoint {
    SiteId site = SiteId::None;
    ThreadUse use = ThreadUse::None;
    bool is_volatile = false;
    /// For a load: a loop waits on it. For an atomic: its result is used.
    bool awaited = false;
    /// For a load: it goes out together with the load before it, since it does not need that one's result.
    bool overlaps = false;
    /// In 1/Rate::kScale of a cycle: how long one pass holds a scheduler.
    std::int64_t issue = 0;

    bool reads() const { return use != ThreadUse::Store; }
    bool writes() const { return use >= ThreadUse::Store; }
    bool is_atomic() const { return use >= ThreadUse::Update; }
};

/// One load, store or atomic of a warp.
struct WarpAccess {
    const ThreadPoint* point = nullptr;
    Space space = Space::None;
    std::int32_t bytes = 0;
    std::int32_t count = 0;
    /// A bit for each of the `count` accesses: it stores what the memory held; it is the first store after a fence.
    std::uint32_t unchanged = 0;
    std::uint32_t signals = 0;
    std::array<std::uint8_t, kWarpSize> lanes{};
    std::array<Address, kWarpSize> addresses{};

    std::span<const Address> used() const { return {addresses.data(), static_cast<std::size_t>(count)}; }
};

}  // namespace ascsim
