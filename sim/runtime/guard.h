// Turns a crash in a kernel's code, and a kernel that never ends, into diagnostics.
#pragma once

#include <csignal>
#include <functional>

#include "sim/base/diagnostic.h"
#include "sim/runtime/worker.h"

namespace ascsim {

class Guard {
public:
    /// Runs `simulate`, for at most `seconds` if that is above zero. A crash or a timeout in a kernel's own code
    /// interrupts its worker.
    static void run(const std::function<void()>& simulate, double seconds);
    static Diagnostic explain_interruption(Worker& worker);

    /// The simulator's own code is never cut short. It asks this instead, at each API call.
    static bool timed_out() { return expired != 0; }
    static Diagnostic timeout_diagnostic(Worker& worker, SiteId site);

private:
    static void on_signal(int signal, siginfo_t* information, void* context);

    static inline volatile std::sig_atomic_t expired = 0;
};

}  // namespace ascsim
