// The full-or-empty bit of each fractal of L0C, with which Mmad and Fixpipe hand it over without a flag.
#pragma once

#include <optional>
#include <vector>

#include "models/isa/instruction.h"

namespace ascsim {

/// Bits change as instructions are dispatched, and carry the times at which that takes effect.
class UnitFlags {
public:
    /// When the other pipe lets go of the first fractal, and of the last.
    struct Handover {
        Cycles first;
        Cycles last;
    };

    /// Marks all of an L0C of this size as empty.
    void reset(Bytes capacity);
    void empty_all(Cycles time) { fractals_.assign(fractals_.size(), {false, {time, time}}); }
    /// Nothing while an Mmad finds one of its fractals full, or a Fixpipe finds one empty.
    std::optional<Handover> handover_to(const Instruction& instruction) const;
    /// Hands an instruction's fractals to the other pipe.
    void flip(const Instruction& instruction, Handover times);

private:
    struct Fractal {
        bool full = false;
        Handover since;
    };

    std::vector<Fractal> fractals_;
};

}  // namespace ascsim
