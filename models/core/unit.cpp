#include "models/core/unit.h"

namespace ascsim {

Unit::Unit(const sc_core::sc_module_name& name, const UnitPlace& place)
    : sc_module(name),
      machine_(place.machine),
      core_(place.core),
      pipe_(place.pipe),
      clock_(place.clock),
      phase_(place.phase) {
    clock_.attach(phase_, *this);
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

void Unit::wake() {
    machine_.now = alarm_;
    alarm_ = kNever;
    if (machine_.stopped) return;
    try {
        Scheduler& core = *scheduler.operator->();
        core.retire_until(machine_.now);
        core.activate(pipe_);
        core.settle();
    } catch (...) {
        machine_.fail(std::current_exception());
    }
}

}  // namespace ascsim
