// A kernel reduced to what ordering depends on, and a slow, independent way to find its races.
#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "models/isa/events.h"

namespace ascsim::test {

/// A command; or, as an Instruction on Pipe::Scalar, a load or store of UB.
struct Op {
    CommandKind kind = CommandKind::Instruction;
    Pipe pipe = Pipe::Scalar;
    Flag flag;
    CrossCoreFlag cross_core;
    std::vector<Access> accesses;
    /// Tells it from the others, from 1.
    int number = 0;
};

struct Program {
    /// Every core takes part in every cross-core flag.
    std::vector<std::vector<Op>> cores;
    bool auto_sync = true;
    /// A GM address counts from the start of one allocation of this size.
    Bytes gm_size;
};

/// The numbers of two ops, the lower first.
using RacingPairs = std::set<std::pair<int, int>>;

/// Builds the whole happens-before graph from the documented rules, and tries every pair of accesses.
RacingPairs races_by_graph(const Program& program);

}  // namespace ascsim::test
