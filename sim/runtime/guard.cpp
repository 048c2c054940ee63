#include "sim/runtime/guard.h"

#include <fmt/core.h>

#include "sim/runtime/signals.h"

namespace ascsim {
namespace {

struct Interruption {
    int signal = 0;
    Worker* worker = nullptr;
    std::uintptr_t address = 0;
    InterruptedAt registers;
    Backtrace frames;
};

Interruption stopped_by;

std::vector<Location> user_frames(SiteTable& sites, SiteId site) {
    constexpr std::size_t kMaxFrames = 8;
    std::vector<Location> locations;
    for (const SourceFrame& frame : sites.frames(site)) {
        if (locations.size() == kMaxFrames) break;
        locations.push_back({frame.file, frame.line, locations.empty() ? "" : "called from " + frame.function});
    }
    return locations;
}

std::pair<const char*, const char*> cause_and_hint(const Interruption& crash) {
    constexpr std::uintptr_t kNear = 1 << 20;
    switch (crash.signal) {
        case SIGFPE: return {"an integer division by zero", "check the tiling values that the divisor comes from"};
        case SIGABRT: return {"a call of abort", ""};
        case SIGILL:
        case SIGTRAP: return {"a trap", ""};
        default: break;
    }
    if (crash.address < kNear)
        return {"an access through a null pointer", "an absent optional input is a null pointer"};
    if (crash.address - crash.registers.stack_pointer + kNear < 2 * kNear) {
        return {"a stack overflow", "look for endless recursion or a huge local array; the chip's stack has 32 KiB"};
    }
    return {"an access through an invalid pointer",
            "look for an index that is out of range, or a pointer that was never set"};
}

Diagnostic crash_diagnostic(const Interruption& crash, SiteId site) {
    LaunchState& state = crash.worker->state();
    const auto [cause, hint] = cause_and_hint(crash);
    return {Code::KernelCrash,
            fmt::format("the kernel crashed on {} with {}", state.spec.core_name(crash.worker->core()), cause), hint,
            user_frames(state.sites, site)};
}

}  // namespace

void Guard::on_signal(int signal, siginfo_t* information, void* context) {
    Worker* const worker = Worker::current();
    const bool in_kernel = worker != nullptr && worker->in_kernel != 0;
    const InterruptedAt registers = interrupted_at(context);
    if (signal == SIGALRM) {
        expired = 1;
        // The C library may hold a lock.
        if (!in_kernel || !worker->calls().in_kernel(registers.program_counter)) return;
    } else if (!in_kernel) {
        // The simulator's own bug.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    stopped_by = {
        signal, worker, reinterpret_cast<std::uintptr_t>(information->si_addr), registers,
        worker->calls().interrupted_at(registers.program_counter, registers.frame_pointer, registers.stack_pointer)};
    worker->interrupt();
}

void Guard::run(const std::function<void()>& simulate, double seconds) {
    expired = 0;
    const SignalScope handlers(on_signal, SIGALRM, seconds);
    simulate();
}

Diagnostic Guard::explain_interruption(Worker& worker) {
    const SiteId site = stopped_by.frames.site(worker.state().sites);
    return stopped_by.signal == SIGALRM ? timeout_diagnostic(worker, site) : crash_diagnostic(stopped_by, site);
}

Diagnostic Guard::timeout_diagnostic(Worker& worker, SiteId site) {
    LaunchState& state = worker.state();
    return {Code::Limit,
            fmt::format("the simulation reached its limit of {} seconds, with {} at this line",
                        state.options.timeout_seconds, state.spec.core_name(worker.core())),
            "look for a loop that never ends, or that polls for something which no core writes; if the run is just "
            "long, raise --timeout",
            user_frames(state.sites, site)};
}

}  // namespace ascsim
