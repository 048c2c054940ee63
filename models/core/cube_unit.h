// The matrix pipe. One Mmad follows the last fractal of another, and with unit flags it trails the Fixpipe that empties
// its part of L0C.
#pragma once

#include "models/core/pipe_unit.h"

namespace ascsim {

class CubeUnit final : public PipeUnit {
public:
    CubeUnit(const sc_core::sc_module_name& name, Core& core);

private:
    Cycles earliest_start(const Instruction& instruction, Cycles ready) const override;
    Timing start(SharedInstruction& instruction, Cycles time) override;

    const CubeCosts& costs_;
};

}  // namespace ascsim
