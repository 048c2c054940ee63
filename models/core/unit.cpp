#include "models/core/unit.h"

namespace ascsim {

Unit::Unit(const sc_core::sc_module_name& name, const UnitPlace& place)
    : sc_module(name), machine_(place.machine), core_(place.core), pipe_(place.pipe), phase_(place.phase) {
    using SC_CURRENT_USER_MODULE [[maybe_unused]] = Unit;
    SC_METHOD(wake);
    sensitive << alarm_event_;
    dont_initialize();
}

void Unit::reset() {
    state_.results = state_.uninit_results = {};
    for (int each = 0; each < buffers.size(); ++each) {
        if (!is_borrowed(buffers[each]->space())) reach(*buffers[each]);
    }
}

void Unit::reach_borrowed_memories() {
    for (int each = 0; each < buffers.size(); ++each) reach(*buffers[each]);
}

void Unit::set_alarm(Cycles time) {
    alarm_ = time;
    const std::uint64_t instant = static_cast<std::uint64_t>(time.value) * machine_.period + phase_;
    alarm_event_.notify(sc_core::sc_time::from_value(instant - simcontext()->time_stamp().value()));
}

void Unit::wake() {
    machine_.now = alarm_;
    alarm_ = kNever;
    // The rest of the simulation may go on around a chip that has stopped.
    if (machine_.stopped) return;
    try {
        Scheduler& core = *scheduler.operator->();
        core.retire_until(machine_.now);
        core.activate(pipe_);
        core.settle();
    } catch (...) {
        machine_.fail(std::current_exception());
    }
    if (machine_.stopped) sc_core::sc_pause();
}

}  // namespace ascsim
