// The engine that converts products on their way from L0C to GM or L1. With unit flags it trails the Mmad that makes
// them.
#pragma once

#include "models/core/mte.h"
#include "models/core/unit_flags.h"

namespace ascsim {

class FixpipeUnit final : public Mte {
public:
    sc_core::sc_port<UnitFlags> unit_flags{"unit_flags"};

    FixpipeUnit(const sc_core::sc_module_name& name, const UnitPlace& place, const PortSpec& port,
                const CubeCosts& costs)
        : Mte(name, place, port), costs_(costs) {}

private:
    Cycles earliest_start(const Instruction& instruction, Cycles ready) override;
    Timing start(const Command& command, PreparedInstruction& prepared, Cycles time) override;

    const CubeCosts& costs_;
};

}  // namespace ascsim
