// Signal handlers and a timer around host code. Frames come from the unwinder, so libraries may lie in between.
#include "sim/host/host_guard.h"

#include <execinfo.h>
#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csetjmp>
#include <csignal>
#include <new>
#include <optional>
#include <span>
#include <thread>
#include <utility>

#include "sim/base/process.h"
#include "sim/compiler/loader/source_lines.h"
#include "sim/runtime/interruption.h"

namespace ascsim {
namespace {

/// The device has SIGALRM for its own timer.
constexpr int kHostTimerSignal = SIGUSR1;
constexpr int kLeaveSignal = SIGUSR2;

struct HostStack {
    std::array<void*, 64> addresses{};
    int depth = 0;
};

struct HostCodeState {
    sigjmp_buf way_out;
    volatile std::sig_atomic_t has_way_out;
    pthread_t thread;
    std::string_view who;
    Interruption stopped_by;
    std::optional<Diagnostic> failure;
    volatile std::sig_atomic_t on_device;
    HostStack stack;
} host_code;

[[noreturn]] void jump_out_of_host_code() {
    if (pthread_equal(pthread_self(), host_code.thread) != 0) siglongjmp(host_code.way_out, 1);
    pthread_kill(host_code.thread, kLeaveSignal);
    for (;;) pause();
}

void on_host_signal(int signal, siginfo_t* information, void* context) {
    if (host_code.has_way_out == 0) {
        if (signal == kHostTimerSignal || signal == kLeaveSignal) return;
        // Our own code has met a heap that earlier host code damaged.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        return;
    }
    if (signal == kLeaveSignal) jump_out_of_host_code();
    const Interruption at = interruption_from(signal, *information, context);
    void* const instruction = std::bit_cast<void*>(at.program_counter);
    // Outside the user's code a lock may be held.
    if (signal == kHostTimerSignal && (host_code.on_device != 0 || !code_address_of(instruction))) return;
    HostStack stack;
    stack.depth = backtrace(stack.addresses.data(), static_cast<int>(stack.addresses.size()));
    // The interrupted instruction is no return address, and must survive the step back that those get.
    std::replace(stack.addresses.begin(), stack.addresses.end(), instruction,
                 static_cast<void*>(static_cast<char*>(instruction) + 1));
    host_code.stopped_by = at;
    host_code.stack = stack;
    jump_out_of_host_code();
}

[[noreturn]] void on_host_terminate();

class HostHandlers {
public:
    explicit HostHandlers(double timeout_seconds)
        : signals_(on_host_signal, kHostTimerSignal, timeout_seconds, {kLeaveSignal}) {
        // The first backtrace loads the unwinder, which a handler could not do safely.
        backtrace(host_code.stack.addresses.data(), 1);
    }
    ~HostHandlers() {
        host_code.has_way_out = 0;
        std::set_terminate(previous_terminate_);
    }
    HostHandlers(const HostHandlers&) = delete;
    HostHandlers& operator=(const HostHandlers&) = delete;

private:
    SignalScope signals_;
    std::terminate_handler previous_terminate_ = std::set_terminate(on_host_terminate);
};

std::vector<SourceFrame> user_frames_in(const HostStack& stack) {
    std::vector<SourceFrame> frames;
    for (const void* returns_to : std::span(stack.addresses).first(static_cast<std::size_t>(stack.depth))) {
        // One byte back lies in the call instruction, and so on the caller's line.
        if (const auto address = code_address_of(static_cast<const char*>(returns_to) - 1))
            std::ranges::copy(user_frames_at(*address), std::back_inserter(frames));
    }
    return frames;
}

void run_catching(std::string_view who, const std::function<void()>& code) {
    try {
        code();
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw Error(out_of_host_memory(std::string(who)));
    } catch (const std::exception& exception) {
        throw Error(Code::KernelCrash, fmt::format("{} threw an uncaught exception: {}", who, exception.what()));
    } catch (...) {
        throw Error(Code::KernelCrash, fmt::format("{} threw an uncaught exception", who));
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
    host_code.stopped_by = {};
    {
        const HostHandlers handlers(timeout_seconds);
        if (sigsetjmp(host_code.way_out, 1) == 0) {
            host_code.has_way_out = 1;
            code();
        }
    }
    if (host_code.stopped_by.signal == 0) return std::exchange(host_code.failure, std::nullopt);
    if (host_code.stopped_by.signal == kHostTimerSignal) {
        return Diagnostic{Code::Limit,
                          fmt::format("{} reached the limit of {} seconds at this line", who, timeout_seconds),
                          "look for an infinite loop; if the run is simply long, raise --timeout",
                          stack_locations(user_frames_in(host_code.stack))};
    }
    return explain_crash(who, {}, host_code.stopped_by, user_frames_in(host_code.stack));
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

std::uintptr_t host_fault_address() { return host_code.stopped_by.address; }

void fail_host_code(Diagnostic diagnostic) {
    for (Location& frame : host_call_stack()) diagnostic.locations.push_back(std::move(frame));
    host_code.failure = std::move(diagnostic);
    jump_out_of_host_code();
}

DeviceTime::DeviceTime() { host_code.on_device = 1; }
DeviceTime::~DeviceTime() { host_code.on_device = 0; }

void leave_host_code() { jump_out_of_host_code(); }

std::vector<Location> host_call_stack() {
    HostStack stack;
    stack.depth = backtrace(stack.addresses.data(), static_cast<int>(stack.addresses.size()));
    return stack_locations(user_frames_in(stack));
}

}  // namespace ascsim
