// The channel between Mmad and Fixpipe: a full-or-empty bit for each fractal of L0C, which hands it over without a
// flag.
#pragma once

#include <systemc>

#include <optional>
#include <vector>

#include "models/core/scheduler.h"
#include "models/isa/instruction.h"

namespace ascsim {

/// Bits change as instructions are dispatched, and carry the times at which that takes effect.
class UnitFlags final : public sc_core::sc_prim_channel, public sc_core::sc_interface {
public:
    /// When the other pipe lets go of the first fractal, and of the last.
    struct Handover {
        Cycles first;
        Cycles last;
    };

    /// All of an L0C of this size starts empty.
    UnitFlags(const char* name, Bytes capacity, Scheduler& scheduler);

    void reset() { fractals_.assign(fractals_.size(), {}); }
    void empty_all(Cycles time);
    /// Nothing while an Mmad finds one of its fractals full, or a Fixpipe finds one empty.
    std::optional<Handover> handover_to(const Instruction& instruction) const;
    /// Hands an instruction's fractals to the other pipe.
    void flip(const Instruction& instruction, Handover times);

private:
    struct Fractal {
        bool full = false;
        Handover since;
    };

    Scheduler& scheduler_;
    std::vector<Fractal> fractals_;
};

}  // namespace ascsim
