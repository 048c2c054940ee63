// The engine that converts products on their way from L0C to GM or L1. With unit flags it trails the Mmad that makes
// them.
#pragma once

#include "models/core/mte.h"

namespace ascsim {

class FixpipeUnit final : public Mte {
public:
    FixpipeUnit(const sc_core::sc_module_name& name, Core& core, const PortSpec& port);

private:
    Cycles earliest_start(const Instruction& instruction, Cycles ready) const override;
    Timing start(SharedInstruction& instruction, Cycles time) override;

    const CubeCosts& costs_;
};

}  // namespace ascsim
