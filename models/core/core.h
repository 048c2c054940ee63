// One core, assembled from the pipes and memories that the chip file gives its kind.
#pragma once

#include <systemc>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "models/core/cross_core.h"
#include "models/core/flags.h"
#include "models/core/shared_instruction.h"
#include "models/core/unit_flags.h"
#include "models/isa/machine.h"
#include "models/ops/core_state.h"

namespace ascsim {

class GlobalMemory;
class LocalBuffer;
class PipeUnit;
class Scalar;
class Unit;

class Core final : public sc_core::sc_module {
public:
    Core(const sc_core::sc_module_name& name, Machine& machine, CoreId id, GlobalMemory& memory, CrossCore& cross_core,
         InstructionPool& instructions);
    ~Core() override;

    CoreId id() const { return id_; }
    const CoreSpec& spec() const { return machine_.spec.core(machine_.spec.kind_of(id_)); }
    Machine& machine() const { return machine_; }
    CrossCore& cross_core() const { return cross_core_; }
    InstructionPool& instructions() const { return instructions_; }
    Scalar& scalar() const { return *scalar_; }
    PipeUnit& pipe(Pipe which) const { return *pipe_by_name_[index_of(which)]; }
    const std::vector<PipeUnit*>& pipes() const { return pipes_; }
    CoreState& state() { return state_; }
    Flags& flags() { return flags_; }
    UnitFlags& unit_flags() { return unit_flags_; }

    /// Readies the core for a block: its memories hold junk, and no flag is set.
    void reset();

    void set_flag(Flag flag, Cycles fires) {
        flags_.set(flag, fires);
        poke(flag.to);
    }

    /// Units hand work to one another by direct calls: poke() notes that a unit may be able to go on, and settle() lets
    /// them all advance until none can.
    void poke(Pipe which) { poked_ |= 1U << index_of(which); }
    void settle();
    /// Completes the instructions that end by `time`, in the order of their ends.
    void retire_until(Cycles time) {
        while (next_end_ <= time && retire_first()) {
        }
    }
    void will_retire_at(Cycles end) { next_end_ = std::min(next_end_, end); }
    /// Whether no pipe has to be woken up to and including `time`.
    bool quiet_until(Cycles time) const;

private:
    std::unique_ptr<PipeUnit> make_pipe(Pipe which, GlobalMemory& memory);
    /// False if no instruction is running.
    bool retire_first();

    Machine& machine_;
    InstructionPool& instructions_;
    const CoreId id_;
    unsigned poked_ = 0;
    /// When the first of the running instructions ends.
    Cycles next_end_;
    std::vector<PipeUnit*> pipes_;
    std::unique_ptr<Scalar> scalar_;
    std::array<std::unique_ptr<PipeUnit>, kPipeCount> pipe_by_name_;
    Flags flags_;
    UnitFlags unit_flags_;
    CrossCore& cross_core_;
    CoreState state_;
    std::array<std::unique_ptr<LocalBuffer>, kSpaceCount> buffers_;
};

}  // namespace ascsim
