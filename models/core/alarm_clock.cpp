#include "models/core/alarm_clock.h"

#include <bit>

#include "models/core/unit.h"

namespace ascsim {

AlarmClock::AlarmClock(const sc_core::sc_module_name& name, Machine& machine, std::uint64_t phases)
    : sc_module(name),
      machine_(machine),
      phase_bits_(std::countr_zero(std::bit_ceil(phases))),
      units_(std::size_t{1} << phase_bits_),
      tree_(2 * units_.size(), kNone) {
    using SC_CURRENT_USER_MODULE [[maybe_unused]] = AlarmClock;
    SC_METHOD(ring);
    sensitive << due_;
    dont_initialize();
}

void AlarmClock::notify_at(Alarm alarm) {
    const std::uint64_t instant = (alarm >> phase_bits_) * machine_.period + phase_of(alarm);
    due_.notify(sc_core::sc_time::from_value(instant - simcontext()->time_stamp().value()));
}

void AlarmClock::ring() {
    if (first() == kNone) return;
    // The rest of the simulation may go on around a chip that has stopped.
    const bool was_running = !machine_.stopped;
    ringing_ = true;
    Alarm alarm = kNone;
    do {
        alarm = first();
        put(phase_of(alarm), kNone);
        units_[phase_of(alarm)]->wake();
    } while (runs_ahead_ && first() != kNone && !machine_.stopped);
    ringing_ = false;
    if (first() != kNone || runs_ahead_) notify_at(first() != kNone ? first() : alarm);
    if (was_running && machine_.stopped) sc_core::sc_pause();
}

}  // namespace ascsim
