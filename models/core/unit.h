// A part of a core that acts on its own: a module that is woken at the cycles that it asks for.
#pragma once

#include <systemc>

#include <cstdint>

#include "models/core/alarm_clock.h"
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
    AlarmClock& clock;
    CoreId core;
    Pipe pipe;
    /// See AlarmClock.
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
        if (time >= alarm_) return;
        alarm_ = time;
        clock_.set(phase_, time);
    }
    /// For the clock, when the unit's alarm rings.
    void wake();

    void reset() override;

protected:
    Unit(const sc_core::sc_module_name& name, const UnitPlace& place);

    /// Other cores' memories are left out of `state_` until an instruction needs them, since few kernels do.
    void reach_borrowed_memories();

    /// The memories behind the unit's ports, and its own registers.
    CoreState state_;
    Machine& machine_;
    const CoreId core_;
    const Pipe pipe_;

private:
    void reach(BufferIf& buffer) { state_.memories[index_of(buffer.space())] = &buffer.storage(); }

    AlarmClock& clock_;
    const std::uint64_t phase_;
};

}  // namespace ascsim
