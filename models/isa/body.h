// The code of an instruction whose accesses and time depend on its data. Its pipe runs it when it reaches it.
#pragma once

#include "models/isa/units.h"

namespace ascsim {

class DirectMemory;
struct Command;
struct CoreState;

class Body {
public:
    struct Turn {
        /// When it wants its next turn, or when it is complete. Later than the turn's start.
        Cycles until;
        bool finished = false;
    };

    virtual ~Body() = default;

    /// The first turn comes once the pipe's earlier work is complete. Other units and cores go on between turns.
    virtual Turn run(const Command& command, CoreState& state, DirectMemory& memory, Cycles now) = 0;
};

}  // namespace ascsim
