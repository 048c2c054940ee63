#include "sim/runtime/guard.h"

#include <fmt/core.h>
#include <sys/time.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ascsim {
namespace {

constexpr std::array kGuardedSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};

struct Interruption {
    int signal = 0;
    Worker* worker = nullptr;
    std::uintptr_t address = 0;
    std::uintptr_t program_counter = 0;
    std::uintptr_t frame_pointer = 0;
    std::uintptr_t stack_pointer = 0;
    Backtrace frames;
};

Interruption stopped_by;

void read_registers(const ucontext_t& context, Interruption& into) {
#if defined(__x86_64__)
    into.program_counter = static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RIP]);
    into.frame_pointer = static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RBP]);
    into.stack_pointer = static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
#elif defined(__aarch64__)
    into.program_counter = context.uc_mcontext.pc;
    into.frame_pointer = context.uc_mcontext.regs[29];
    into.stack_pointer = context.uc_mcontext.sp;
#else
#error "ascsim runs on x86-64 and AArch64"
#endif
}

/// Handlers on a stack of their own, since the kernel may have used up its one, and a timer.
class Handlers {
public:
    Handlers(void (*handler)(int, siginfo_t*, void*), double seconds) {
        const stack_t stack{stack_.data(), 0, static_cast<std::size_t>(stack_.size().value)};
        sigaltstack(&stack, &previous_stack_);
        struct sigaction action {};
        action.sa_sigaction = handler;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
        for (std::size_t each = 0; each < kGuardedSignals.size(); ++each)
            sigaction(kGuardedSignals[each], &action, &previous_[each]);
        if (seconds <= 0) return;
        // It keeps ringing, until it finds the kernel somewhere that it can be stopped.
        constexpr std::int64_t kMillion = 1'000'000;
        const std::int64_t microseconds = std::max<std::int64_t>(std::llround(std::min(seconds, 1e8) * kMillion), 1);
        const itimerval timer{{0, 2000}, {microseconds / kMillion, microseconds % kMillion}};
        setitimer(ITIMER_REAL, &timer, nullptr);
    }

    ~Handlers() {
        const itimerval off{};
        setitimer(ITIMER_REAL, &off, nullptr);
        for (std::size_t each = 0; each < kGuardedSignals.size(); ++each)
            sigaction(kGuardedSignals[each], &previous_[each], nullptr);
        sigaltstack(&previous_stack_, nullptr);
    }
    Handlers(const Handlers&) = delete;
    Handlers& operator=(const Handlers&) = delete;

private:
    Mapping stack_{Bytes(256 << 10)};
    stack_t previous_stack_{};
    std::array<struct sigaction, kGuardedSignals.size()> previous_{};
};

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
    if (crash.address - crash.stack_pointer + kNear < 2 * kNear) {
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
    Interruption interruption{signal, worker, reinterpret_cast<std::uintptr_t>(information->si_addr)};
    read_registers(*static_cast<const ucontext_t*>(context), interruption);
    if (signal == SIGALRM) {
        expired = 1;
        // The C library may hold a lock.
        if (!in_kernel || !worker->calls().in_kernel(interruption.program_counter)) return;
    } else if (!in_kernel) {
        // The simulator's own bug.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    interruption.frames = worker->calls().interrupted_at(interruption.program_counter, interruption.frame_pointer,
                                                         interruption.stack_pointer);
    stopped_by = interruption;
    worker->interrupt();
}

void Guard::run(const std::function<void()>& simulate, double seconds) {
    expired = 0;
    const Handlers handlers(on_signal, seconds);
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
