#include "sim/runtime/guard.h"

#include <fmt/core.h>

#include "sim/runtime/interruption.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

Interruption stopped_by;
Backtrace stopped_in;

}  // namespace

void Guard::on_signal(int signal, siginfo_t* information, void* context) {
    Worker* const worker = Worker::current();
    const bool in_kernel = worker != nullptr && worker->in_kernel != 0;
    const Interruption at = interruption_from(signal, *information, context);
    if (ThreadFunction::running != nullptr) ThreadFunction::running->interrupt(signal, at);
    if (signal == SIGALRM) {
        expired = 1;
        // The C library may hold a lock.
        if (!in_kernel || !worker->calls().in_kernel(at.program_counter)) return;
    } else if (!in_kernel) {
        // The simulator's own bug.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    stopped_by = at;
    stopped_in = worker->calls().interrupted_at(at.program_counter, at.frame_pointer, at.stack_pointer);
    worker->interrupt();
}

void Guard::run(const std::function<void()>& simulate, double seconds) {
    expired = 0;
    const SignalScope handlers(on_signal, SIGALRM, seconds);
    simulate();
}

Diagnostic Guard::explain_interruption(Worker& worker) {
    LaunchState& state = worker.state();
    const SiteId site = stopped_in.site(state.sites);
    if (stopped_by.signal == SIGALRM) return timeout_diagnostic(worker, site);
    return explain_crash("the kernel", state.spec.core_name(worker.core()), stopped_by, state.sites.frames(site));
}

Diagnostic Guard::timeout_diagnostic(Worker& worker, SiteId site) {
    LaunchState& state = worker.state();
    // Without a limit, the signal stands for Ctrl-C in a library's caller.
    const double seconds = state.options.timeout_seconds;
    return {Code::Limit,
            fmt::format("the simulation {}, with {} at this line",
                        seconds > 0 ? fmt::format("reached its limit of {} seconds", seconds) : "was interrupted",
                        state.spec.core_name(worker.core())),
            "look for an infinite loop, or a loop that polls a value which no core writes; if the run is simply long, "
            "raise --timeout",
            stack_locations(state.sites.frames(site))};
}

}  // namespace ascsim
