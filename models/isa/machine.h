// What every unit of the chip shares: the parameters, the clock and the listeners.
#pragma once

#include <cstdint>
#include <exception>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/isa/events.h"

namespace ascsim {

struct Machine {
    const ChipSpec& spec;
    /// Without values, instructions take their time and compute nothing.
    bool values = true;
    std::vector<Listener*> listeners;

    /// The cycle that the simulation has reached. Units plan ahead of it, but nothing happens before it.
    Cycles now;
    bool stopped = false;
    /// What a unit threw. SystemC cannot pass an exception out of a process.
    std::exception_ptr failure;

    /// A cycle in femtoseconds, SystemC's unit here.
    const std::uint64_t period = 1'000'000'000ULL / static_cast<std::uint64_t>(spec.clock_mhz);

    template <class... Parameters, class... Arguments>
    [[gnu::always_inline]] void announce(void (Listener::*event)(Parameters...), const Arguments&... arguments) const {
        for (Listener* listener : listeners) (listener->*event)(arguments...);
    }
};

}  // namespace ascsim
