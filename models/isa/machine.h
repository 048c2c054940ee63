// What every unit of one chip shares: the parameters, the clock and the listeners.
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
    /// A cycle, in steps of SystemC's time resolution.
    const std::uint64_t period;
    std::vector<Listener*> listeners;

    /// The cycle at which a unit last woke. Units plan ahead of it, but nothing happens before it.
    Cycles now;
    bool stopped = false;
    /// What a unit threw. SystemC cannot pass an exception out of a process.
    std::exception_ptr failure;

    void fail(const std::exception_ptr& cause) {
        failure = cause;
        stopped = true;
    }

    template <class... Parameters, class... Arguments>
    [[gnu::always_inline]] void announce(void (Listener::*event)(Parameters...), const Arguments&... arguments) const {
        for (Listener* listener : listeners) (listener->*event)(arguments...);
    }
};

}  // namespace ascsim
