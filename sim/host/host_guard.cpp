// Signal handlers and a timer around host code. Frames come from the unwinder, so libraries may lie in between.
#include "sim/host/host_guard.h"

#include <execinfo.h>
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <ctime>
#include <optional>
#include <thread>
#include <utility>

#include "models/numerics/storage.h"
#include "sim/compiler/source_lines.h"

namespace ascsim {
namespace {

/// The device has SIGALRM for its own timer.
constexpr int kHostTimerSignal = SIGUSR1;
constexpr int kLeaveSignal = SIGUSR2;
constexpr std::array kHostSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, kHostTimerSignal, kLeaveSignal};
constexpr std::uintptr_t kNullPage = 4096;

struct Backtrace {
    std::array<void*, 64> addresses{};
    int depth = 0;
};

struct HostCodeState {
    sigjmp_buf way_out;
    pthread_t thread;
    std::string_view who;
    int signal;
    std::uintptr_t fault_address;
    std::optional<Diagnostic> failure;
    volatile std::sig_atomic_t on_device;
    Backtrace stack;
} host_code;

[[noreturn]] void jump_out_of_host_code() {
    if (pthread_equal(pthread_self(), host_code.thread) != 0) siglongjmp(host_code.way_out, 1);
    pthread_kill(host_code.thread, kLeaveSignal);
    for (;;) pause();
}

void* interrupted_instruction(const ucontext_t& context) {
#if defined(__x86_64__)
    return std::bit_cast<void*>(context.uc_mcontext.gregs[REG_RIP]);
#else
    return std::bit_cast<void*>(context.uc_mcontext.pc);
#endif
}

/// The unwinder cannot start where there is no code, so a call that led there is taken back.
void return_into_call(ucontext_t& context) {
#if defined(__x86_64__)
    greg_t* const registers = context.uc_mcontext.gregs;
    registers[REG_RIP] = *std::bit_cast<const greg_t*>(registers[REG_RSP]) - 1;
    registers[REG_RSP] += sizeof(greg_t);
#else
    context.uc_mcontext.pc = context.uc_mcontext.regs[30] - 4;
#endif
}

void on_host_signal(int signal, siginfo_t* information, void* context) {
    if (signal == kLeaveSignal) jump_out_of_host_code();
    if (signal == SIGSEGV) {
        auto& state = *static_cast<ucontext_t*>(context);
        // The kernel gives no address for one that is not canonical.
        host_code.fault_address =
            information->si_code == SI_KERNEL ? UINTPTR_MAX : std::bit_cast<std::uintptr_t>(information->si_addr);
        if (information->si_addr == interrupted_instruction(state)) return_into_call(state);
    }
    void* const instruction = interrupted_instruction(*static_cast<const ucontext_t*>(context));
    // Outside the user's code a lock may be held.
    if (signal == kHostTimerSignal && (host_code.on_device != 0 || !code_address_of(instruction))) return;
    Backtrace stack;
    stack.depth = backtrace(stack.addresses.data(), static_cast<int>(stack.addresses.size()));
    // The interrupted instruction is no return address, and must survive the step back that those get.
    std::replace(stack.addresses.begin(), stack.addresses.end(), instruction,
                 static_cast<void*>(static_cast<char*>(instruction) + 1));
    host_code.signal = signal;
    host_code.stack = stack;
    jump_out_of_host_code();
}

[[noreturn]] void on_host_terminate();

class HostHandlers {
public:
    explicit HostHandlers(double timeout_seconds) {
        // The first backtrace loads the unwinder, which a handler could not do safely.
        backtrace(host_code.stack.addresses.data(), 1);
        const stack_t stack{stack_.data(), 0, static_cast<std::size_t>(stack_.size().value)};
        sigaltstack(&stack, &previous_stack_);
        struct sigaction action {};
        action.sa_sigaction = on_host_signal;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
        for (std::size_t i = 0; i < kHostSignals.size(); ++i) sigaction(kHostSignals[i], &action, &previous_[i]);

        sigevent event{};
        event.sigev_notify = SIGEV_SIGNAL;
        event.sigev_signo = kHostTimerSignal;
        timer_create(CLOCK_MONOTONIC, &event, &timer_);
        // It keeps ringing, until it finds the code somewhere that it can be stopped.
        constexpr std::int64_t kBillion = 1'000'000'000;
        const std::int64_t nanoseconds = std::llround(std::min(timeout_seconds, 1e8) * kBillion);
        const itimerspec when{{0, kBillion / 500}, {nanoseconds / kBillion, nanoseconds % kBillion}};
        timer_settime(timer_, 0, &when, nullptr);
    }

    ~HostHandlers() {
        timer_delete(timer_);
        std::set_terminate(previous_terminate_);
        for (std::size_t i = 0; i < kHostSignals.size(); ++i) sigaction(kHostSignals[i], &previous_[i], nullptr);
        sigaltstack(&previous_stack_, nullptr);
    }
    HostHandlers(const HostHandlers&) = delete;
    HostHandlers& operator=(const HostHandlers&) = delete;

private:
    Mapping stack_{Bytes(256 << 10)};
    stack_t previous_stack_{};
    std::array<struct sigaction, kHostSignals.size()> previous_{};
    std::terminate_handler previous_terminate_ = std::set_terminate(on_host_terminate);
    timer_t timer_{};
};

std::vector<Location> user_locations_in(const Backtrace& stack) {
    constexpr std::size_t kFramesShown = 8;
    std::vector<Location> locations;
    for (int i = 0; i < stack.depth && locations.size() < kFramesShown; ++i) {
        // One byte back lies in the call instruction, and so on the caller's line.
        const auto address =
            code_address_of(static_cast<const char*>(stack.addresses[static_cast<std::size_t>(i)]) - 1);
        for (const SourceFrame& frame : address ? user_frames_at(*address) : std::vector<SourceFrame>{}) {
            locations.push_back({frame.file, frame.line, locations.empty() ? "" : "called from " + frame.function});
        }
    }
    return locations;
}

std::string_view host_crash_cause(int signal) {
    switch (signal) {
        case SIGFPE: return "an integer division by zero";
        case SIGABRT: return "a call of abort";
        case SIGILL:
        case SIGTRAP: return "a trap";
        default: return "an invalid memory access";
    }
}

void run_catching(std::string_view who, const std::function<void()>& code) {
    try {
        code();
    } catch (const Error&) {
        throw;
    } catch (const std::exception& exception) {
        throw Error(Code::KernelCrash,
                    fmt::format("{} threw an exception that nothing caught: {}", who, exception.what()));
    } catch (...) {
        throw Error(Code::KernelCrash, fmt::format("{} threw an exception that nothing caught", who));
    }
}

[[noreturn]] void on_host_terminate() {
    Diagnostic diagnostic{Code::KernelCrash, fmt::format("{} called std::terminate", host_code.who)};
    try {
        if (const auto thrown = std::current_exception())
            run_catching(host_code.who, [&] { std::rethrow_exception(thrown); });
    } catch (const Error& error) {
        diagnostic = error.diagnostic;
    }
    fail_host_code(std::move(diagnostic));
}

std::optional<Diagnostic> run_guarded(std::string_view who, const std::function<void()>& code, double timeout_seconds) {
    host_code.thread = pthread_self();
    host_code.who = who;
    host_code.signal = 0;
    host_code.fault_address = 0;
    {
        const HostHandlers handlers(timeout_seconds);
        if (sigsetjmp(host_code.way_out, 1) == 0) code();
    }
    if (host_code.signal == 0) return std::exchange(host_code.failure, std::nullopt);
    if (host_code.signal == kHostTimerSignal) {
        return Diagnostic{Code::Limit,
                          fmt::format("{} reached the limit of {} seconds at this line", who, timeout_seconds),
                          "look for a loop that never ends; if the run is just long, raise --timeout",
                          user_locations_in(host_code.stack)};
    }
    const bool null = host_code.signal == SIGSEGV && host_code.fault_address < kNullPage;
    return Diagnostic{Code::KernelCrash, fmt::format("{} crashed with {}", who, host_crash_cause(host_code.signal)),
                      null ? "a pointer here is null" : "", user_locations_in(host_code.stack)};
}

void mask_host_timer(int how) {
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, kHostTimerSignal);
    pthread_sigmask(how, &timer, nullptr);
}

}  // namespace

void run_host_code(std::string_view who, const std::function<void()>& code, double timeout_seconds) {
    if (auto failure = run_guarded(
            who, [&] { run_catching(who, code); }, timeout_seconds))
        throw Error(*failure);
}

void call_host_function(std::string_view who, const std::function<void()>& code, double timeout_seconds) {
    std::optional<Diagnostic> failure;
    mask_host_timer(SIG_BLOCK);
    std::thread([&] {
        mask_host_timer(SIG_UNBLOCK);
        failure = run_guarded(who, code, timeout_seconds);
    }).join();
    mask_host_timer(SIG_UNBLOCK);
    if (failure) throw Error(*failure);
}

std::uintptr_t host_fault_address() { return host_code.fault_address; }

void fail_host_code(Diagnostic diagnostic) {
    for (Location& frame : host_call_stack()) diagnostic.locations.push_back(std::move(frame));
    host_code.failure = std::move(diagnostic);
    jump_out_of_host_code();
}

DeviceTime::DeviceTime() { host_code.on_device = 1; }
DeviceTime::~DeviceTime() { host_code.on_device = 0; }

void leave_host_code() { jump_out_of_host_code(); }

std::vector<Location> host_call_stack() {
    Backtrace stack;
    stack.depth = backtrace(stack.addresses.data(), static_cast<int>(stack.addresses.size()));
    return user_locations_in(stack);
}

}  // namespace ascsim
