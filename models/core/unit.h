// A part of a core that acts on its own: one SC_METHOD, which runs at the cycles that the unit asks for.
#pragma once

#include <systemc>

#include <cstdint>

#include "models/core/flags.h"
#include "models/core/local_buffer.h"
#include "models/core/scheduler.h"
#include "models/isa/machine.h"
#include "models/ops/core_state.h"

namespace ascsim {

/// A port that some kinds of core leave unbound.
template <class Interface, int kMostChannels = 1>
using OptionalPort = sc_core::sc_port<Interface, kMostChannels, sc_core::SC_ZERO_OR_MORE_BOUND>;

/// Where a unit is.
struct UnitPlace {
    Machine& machine;
    CoreId core;
    Pipe pipe;
    /// Each unit wakes this many steps of the time resolution into a cycle. That orders the units of one cycle by core
    /// and pipe, whatever order SystemC's version gives to simultaneous events.
    std::uint64_t phase;
};

class Unit : public sc_core::sc_module, public Scheduled {
public:
    sc_core::sc_port<Scheduler> scheduler{"scheduler"};
    sc_core::sc_port<Flags> flags{"flags"};
    /// The core's own memories.
    OptionalPort<BufferIf, 0> buffers{"buffers"};

    /// `time` is later than the current cycle. An earlier alarm stays, and the unit must ask again when it rings.
    void wake_at(Cycles time) {
        if (time < alarm_) set_alarm(time);
    }

    void reset() override;

protected:
    Unit(const sc_core::sc_module_name& name, const UnitPlace& place);

    /// Other cores' memories are left out of `state_` until an instruction needs them, since few kernels do.
    void reach_borrowed_memories();

    Machine& machine_;
    const CoreId core_;
    const Pipe pipe_;
    /// The memories behind the unit's ports, and its own registers.
    CoreState state_;

private:
    void reach(BufferIf& buffer) { state_.memories[index_of(buffer.space())] = &buffer.storage(); }
    void set_alarm(Cycles time);
    void wake();

    const std::uint64_t phase_;
    sc_core::sc_event alarm_event_;
};

}  // namespace ascsim
