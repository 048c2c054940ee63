#include "models/core/unit.h"

#include "models/core/core.h"

namespace ascsim {

Unit::Unit(const sc_core::sc_module_name& name, Core& core, Pipe pipe)
    : sc_module(name),
      core_(core),
      machine_(core.machine()),
      pipe_(pipe),
      phase_(index_of(core.id()) * kPipeCount + kPipeCount - index_of(pipe)) {
    using SC_CURRENT_USER_MODULE [[maybe_unused]] = Unit;
    SC_METHOD(ring);
    sensitive << bell_;
    dont_initialize();
}

void Unit::set_alarm(Cycles time) {
    alarm_ = time;
    const std::uint64_t instant = static_cast<std::uint64_t>(time.value) * machine_.period + phase_;
    bell_.notify(sc_core::sc_time::from_value(instant - simcontext()->time_stamp().value()));
}

void Unit::ring() {
    machine_.now = alarm_;
    alarm_ = kNever;
    try {
        core_.retire_until(machine_.now);
        core_.poke(pipe_);
        core_.settle();
    } catch (...) {
        machine_.failure = std::current_exception();
        machine_.stopped = true;
    }
    if (machine_.stopped) sc_core::sc_pause();
}

}  // namespace ascsim
