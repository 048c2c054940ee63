// What listeners hear of SIMT functions.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "models/isa/events.h"
#include "models/simt/thread_totals.h"
#include "models/simt/warp.h"

namespace ascsim {

class ThreadMemory;

/// The threads of a warp have each run until they had to meet, or had ended.
struct WarpRound {
    enum class End : std::uint8_t { Other, Fence };

    CoreId core;
    int warp;
    /// How many barriers the block has passed in this function.
    std::uint32_t phase;
    std::span<const WarpAccess> accesses;
    End end;
    /// For the names of __ubuf__ variables.
    const ThreadMemory& variables;
};

/// A thread is about to read bytes that are uninitialised, to leave its tensor, or to change an input.
struct StrayAccess {
    const ScalarAccess& access;
    /// Its bounds are those of the tensor.
    const Operand& tensor;
    /// Where a load's bytes must be put.
    std::byte* value;
};

/// Bytes that the threads have touched at one line, since the last such event. Reads of an input are left out.
struct ThreadFootprint {
    CoreId core;
    const Command& command;
    /// It has the line's site, and a footprint without operands.
    const Instruction& part;
    /// Whether other pipes may work beside the threads. In a pure SIMT kernel there are none.
    bool mixed;
};

/// It comes just before the function's `dispatched`.
struct ThreadsFinished {
    CoreId core;
    const Command& command;
    int threads;
    int bound;
    Cycles duration;
    const ThreadTotals& totals;
    const std::map<SiteId, ThreadLine>& lines;
};

}  // namespace ascsim
