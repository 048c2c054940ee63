#include "sim/runtime/interruption.h"

#include <fmt/core.h>
#include <ucontext.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace ascsim {
namespace {

#if defined(__x86_64__)
void read_registers(const void* context, Interruption& into) {
    const greg_t* const registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
    into.program_counter = static_cast<std::uintptr_t>(registers[REG_RIP]);
    into.frame_pointer = static_cast<std::uintptr_t>(registers[REG_RBP]);
    into.stack_pointer = static_cast<std::uintptr_t>(registers[REG_RSP]);
}

void return_into_call(void* context) {
    greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    registers[REG_RIP] = *std::bit_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
}
#elif defined(__aarch64__)
void read_registers(const void* context, Interruption& into) {
    const mcontext_t& state = static_cast<const ucontext_t*>(context)->uc_mcontext;
    into.program_counter = state.pc;
    into.frame_pointer = state.regs[29];
    into.stack_pointer = state.sp;
}

void return_into_call(void* context) {
    mcontext_t& state = static_cast<ucontext_t*>(context)->uc_mcontext;
    state.pc = state.regs[30] - 4;
}
#else
#error "ascsim runs on x86-64 and AArch64"
#endif

std::pair<const char*, const char*> cause_and_hint(const Interruption& crash, bool in_kernel) {
    constexpr std::uintptr_t kNear = 1 << 20;
    switch (crash.signal) {
        case SIGFPE:
            return {"an integer division by zero",
                    in_kernel ? "check the tiling values that the divisor comes from" : ""};
        case SIGABRT: return {"a call of abort", ""};
        case SIGILL:
        case SIGTRAP: return {"a trap", ""};
        default: break;
    }
    if (crash.address < kNear)
        return {"an access through a null pointer", in_kernel ? "an absent optional input is a null pointer" : ""};
    if (crash.address - crash.stack_pointer + kNear < 2 * kNear) {
        return {"a stack overflow",
                in_kernel ? "look for infinite recursion or a very large local array; the chip's stack has 32 KiB"
                          : "look for infinite recursion or a very large local array"};
    }
    return {"an access through an invalid pointer",
            "look for an index that is out of range, or an uninitialised pointer"};
}

}  // namespace

Interruption interruption_from(int signal, const siginfo_t& information, void* context) {
    Interruption result{signal};
    read_registers(context, result);
    if (signal != SIGSEGV && signal != SIGBUS) return result;
    // Linux gives no address for one that is not canonical.
    result.address =
        information.si_code == SI_KERNEL ? UINTPTR_MAX : std::bit_cast<std::uintptr_t>(information.si_addr);
    if (result.address == result.program_counter) {
        return_into_call(context);
        read_registers(context, result);
    }
    return result;
}

std::vector<Location> stack_locations(const std::vector<SourceFrame>& frames) {
    constexpr std::size_t kFramesShown = 8;
    std::vector<Location> locations;
    for (const SourceFrame& frame : frames) {
        if (locations.size() == kFramesShown) break;
        locations.push_back({frame.file, frame.line, locations.empty() ? "" : "called from " + frame.function});
    }
    return locations;
}

Diagnostic explain_crash(std::string_view who, std::string_view core, const Interruption& crash,
                         const std::vector<SourceFrame>& frames) {
    const auto [cause, hint] = cause_and_hint(crash, !core.empty());
    return {Code::KernelCrash, fmt::format("{} crashed{}{} with {}", who, core.empty() ? "" : " on ", core, cause),
            hint, stack_locations(frames)};
}

SignalScope::SignalScope(Handler handler, int timer_signal, double seconds,
                         std::initializer_list<int> further_signals) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = timer_signal;
    if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0) {
        throw Error(Code::Limit, "the system has no timer left for the time limit", {}, "see ulimit -i");
    }

    const stack_t stack{stack_.data(), 0, static_cast<std::size_t>(stack_.size().value)};
    sigaltstack(&stack, &previous_stack_);
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    const auto handle = [&](int signal) {
        struct sigaction previous {};
        sigaction(signal, &action, &previous);
        previous_actions_.emplace_back(signal, previous);
    };
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, timer_signal}) handle(signal);
    for (const int signal : further_signals) handle(signal);

    constexpr std::int64_t kBillion = 1'000'000'000;
    const auto nanoseconds = static_cast<std::int64_t>(std::ceil(std::clamp(seconds, 0.0, 1e8) * kBillion));
    const itimerspec when{{0, kBillion / 500}, {nanoseconds / kBillion, nanoseconds % kBillion}};
    timer_settime(timer_, 0, &when, nullptr);
}

SignalScope::~SignalScope() {
    timer_delete(timer_);
    for (const auto& [signal, action] : previous_actions_) sigaction(signal, &action, nullptr);
    sigaltstack(&previous_stack_, nullptr);
}

}  // namespace ascsim
