#include "sim/runtime/signals.h"

#include <ucontext.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/base/diagnostic.h"

namespace ascsim {

#if defined(__x86_64__)
InterruptedAt interrupted_at(const void* context) {
    const greg_t* const registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
    const auto read = [&](int which) { return static_cast<std::uintptr_t>(registers[which]); };
    return {read(REG_RIP), read(REG_RBP), read(REG_RSP)};
}

void return_into_call(void* context) {
    greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    registers[REG_RIP] = *std::bit_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
}
#elif defined(__aarch64__)
InterruptedAt interrupted_at(const void* context) {
    const mcontext_t& state = static_cast<const ucontext_t*>(context)->uc_mcontext;
    return {state.pc, state.regs[29], state.sp};
}

void return_into_call(void* context) {
    mcontext_t& state = static_cast<ucontext_t*>(context)->uc_mcontext;
    state.pc = state.regs[30] - 4;
}
#else
#error "ascsim runs on x86-64 and AArch64"
#endif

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
