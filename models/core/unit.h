// A part of a core that acts on its own: one SC_METHOD, which runs at the cycles that the unit asks for.
#pragma once

#include <systemc>

#include <cstdint>
#include <limits>

#include "models/isa/machine.h"

namespace ascsim {

class Core;

class Unit : public sc_core::sc_module {
public:
    static constexpr Cycles kNever{std::numeric_limits<std::int64_t>::max()};

    /// Does all that can be done at the current cycle, and asks to be woken for the rest.
    virtual void advance() = 0;

    Pipe pipe() const { return pipe_; }
    /// The next cycle at which the unit will be woken.
    Cycles alarm() const { return alarm_; }
    /// `time` is later than the current cycle. An earlier alarm stays, and the unit must ask again when it rings.
    void wake_at(Cycles time) {
        if (time < alarm_) set_alarm(time);
    }

protected:
    Unit(const sc_core::sc_module_name& name, Core& core, Pipe pipe);

    Core& core_;
    Machine& machine_;
    const Pipe pipe_;

private:
    void set_alarm(Cycles time);
    void ring();

    /// Each unit wakes a few femtoseconds of its own into a cycle. That orders the units of one cycle by core and pipe,
    /// whatever order SystemC's version gives to simultaneous events.
    const std::uint64_t phase_;
    Cycles alarm_ = kNever;
    sc_core::sc_event bell_;
};

}  // namespace ascsim
