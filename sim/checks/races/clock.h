// A vector clock: how much of each pipe's work, on this core and on others, is known to be complete.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/isa/events.h"

namespace ascsim {

/// A place in a core's program. The low bits tell apart the scalar unit's stores between two commands.
using Stamp = std::uint64_t;
constexpr int kStampTickBits = 16;
constexpr Stamp stamp_of(const Command& command) { return command.order << kStampTickBits; }

/// One lane for each pipe, and one for the scalar unit's stores to UB. Issuing a command is enough to put it after the
/// scalar unit's other accesses, but only a flag puts it after those.
constexpr std::size_t kStoreLane = kPipeCount;
using LaneStamps = std::array<Stamp, kPipeCount + 1>;

/// What a core has learnt from others. It never changes, so clocks share it.
struct ForeignKnowledge {
    /// How many of the things that each of the core's pipes has learnt by its own waits it holds.
    std::array<std::uint64_t, kPipeCount> lessons{};
    std::vector<LaneStamps> cores;
};

/// What both hold. They are of one core.
std::shared_ptr<const ForeignKnowledge> united(const std::shared_ptr<const ForeignKnowledge>& a,
                                               const std::shared_ptr<const ForeignKnowledge>& b);

struct Clock {
    LaneStamps complete{};
    std::shared_ptr<const ForeignKnowledge> foreign;

    /// Takes in a clock of the same core.
    void merge(const Clock& other) {
        for (std::size_t lane = 0; lane < complete.size(); ++lane)
            complete[lane] = std::max(complete[lane], other.complete[lane]);
        if (other.foreign && other.foreign != foreign)
            foreign = foreign ? united(foreign, other.foreign) : other.foreign;
    }

    /// Whether an access on any core is complete, as seen by this clock of the core `own`.
    bool knows(CoreId own, CoreId core, Pipe pipe, Stamp stamp) const {
        if (core == own) return complete[index_of(pipe)] >= stamp;
        return was_told(core, pipe, stamp);
    }
    /// Whether it knows that from a cross-core flag or a polled word.
    bool was_told(CoreId core, Pipe pipe, Stamp stamp) const {
        return foreign && foreign->cores[index_of(core)][index_of(pipe)] >= stamp;
    }
};

}  // namespace ascsim
