// The vector pipe. An instruction streams its repeats and then drains; the next one follows its last repeat if it
// touches other buffers, and otherwise waits for it to drain, as the barrier that the device compiler puts there makes
// it.
#pragma once

#include "models/core/pipe_unit.h"
#include "models/core/scalar_port.h"
#include "models/memory/bus_interface.h"
#include "models/timing/vector_timing.h"

namespace ascsim {

/// The registers that vector instructions write.
class ResultsIf : public virtual sc_core::sc_interface {
public:
    virtual ResultValue read(ResultRegister which) const = 0;
};

class VectorUnit final : public PipeUnit, private ResultsIf {
public:
    /// UB's banks.
    sc_core::sc_port<BanksIf> banks{"banks"};
    /// For instructions with a body.
    sc_core::sc_port<MemoryIf> memory{"memory"};
    sc_core::sc_export<ResultsIf> results{"results"};

    VectorUnit(const sc_core::sc_module_name& name, const UnitPlace& place, const VectorPipeCosts& costs);

private:
    void reset() override;
    Cycles earliest_start(const Instruction& instruction, Cycles ready) override;
    Timing start(const Command& command, PreparedInstruction& prepared, Cycles time) override;
    /// Gives the body at the head of the queue its turn. Its start once it has finished, and kNever until then.
    Cycles run_body(Body& body, Cycles ready);
    bool continues_chain(const Instruction& instruction, Cycles time) const;
    ResultValue read(ResultRegister which) const override {
        return {state_.results[index_of(which)], state_.uninit_results[index_of(which)]};
    }

    const VectorPipeCosts& costs_;
    VectorTiming timing_;
    /// What the next instruction takes on top of its own cost.
    Cycles lead_in_;
    /// Of the body that is running: when it began, and when its latest turn ends.
    Cycles body_start_ = kNever;
    Cycles body_until_;
    /// What the latest instruction writes, and when it ends.
    Range last_result_;
    Cycles last_end_;
};

}  // namespace ascsim
