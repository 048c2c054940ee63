// The matrix pipe. One Mmad follows the last fractal of another, and with unit flags it trails the Fixpipe that empties
// its part of L0C.
#pragma once

#include "models/core/pipe_unit.h"
#include "models/core/unit_flags.h"

namespace ascsim {

class CubeUnit final : public PipeUnit {
public:
    sc_core::sc_port<UnitFlags> unit_flags{"unit_flags"};

    CubeUnit(const sc_core::sc_module_name& name, const UnitPlace& place, const CubeCosts& costs)
        : PipeUnit(name, place), costs_(costs) {}

private:
    void reset() override;
    Cycles earliest_start(const Instruction& instruction, Cycles ready) override;
    Timing start(const Command& command, PreparedInstruction& prepared, Cycles time) override;
    void complete(const Instruction& instruction) override { execute_with_side_bits(instruction); }

    const CubeCosts& costs_;
};

}  // namespace ascsim
