// Between the chip's cycles and SystemC's time.
#pragma once

#include <systemc>

#include <cstdint>
#include <stdexcept>

#include "models/isa/chip_spec.h"

namespace ascsim {

/// A cycle, rounded to the time resolution. Throws std::invalid_argument if that leaves fewer than `steps` in it.
inline sc_core::sc_time clock_period(const ChipSpec& chip, std::uint64_t steps = 1) {
    if (chip.clock_mhz <= 0) throw std::invalid_argument("the clock_mhz of " + chip.name + " must be above zero");
    const sc_core::sc_time period(1.0 / chip.clock_mhz, sc_core::SC_US);
    if (period.value() >= steps) return period;
    throw std::invalid_argument("the time resolution of " + sc_core::sc_get_time_resolution().to_string() +
                                " is too coarse: a cycle of " + chip.name + " has " + std::to_string(period.value()) +
                                " steps and needs " + std::to_string(steps) +
                                "; call sc_set_time_resolution with a finer one");
}

inline sc_core::sc_time time_of(Cycles cycles, const sc_core::sc_time& period) {
    return sc_core::sc_time::from_value(static_cast<std::uint64_t>(cycles.value) * period.value());
}

}  // namespace ascsim
