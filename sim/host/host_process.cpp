#include "sim/host/host_process.h"

#include <cxxabi.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include "sim/base/process.h"
#include "sim/compiler/compile_errors.h"
#include "sim/compiler/source_lines.h"
#include "sim/host/operator_def.h"

namespace ascsim {
namespace {

constexpr std::size_t kShownFrames = 8;
constexpr std::uintptr_t kNullPage = 4096;

/// A dying child writes this, in memory that it shares with its parent. The parent finds the lines, since the child's
/// heap may be damaged.
struct LastWords {
    bool spoken = false;
    /// Zero if the text says what happened.
    int signal = 0;
    std::uintptr_t address = 0;
    Code code = Code::KernelCrash;
    std::array<char, 1024> text{};
    std::size_t frame_count = 0;
    std::array<CodeAddress, 64> frames;
};

LastWords* last_words = nullptr;
double host_time_limit = 0;

_Unwind_Reason_Code note_frame(_Unwind_Context* context, void* /*unused*/) {
    int interrupted = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(context, &interrupted);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (const auto address = code_address_of(reinterpret_cast<const void*>(interrupted != 0 ? next : next - 1))) {
        last_words->frames[last_words->frame_count++] = *address;
    }
    return last_words->frame_count < last_words->frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/// Unwinding may fault in turn, and then the frames so far must do.
[[noreturn]] void die_with_stack() {
    last_words->spoken = true;
    _Unwind_Backtrace(note_frame, nullptr);
    _exit(1);
}

[[noreturn]] void die_saying(Code code, const std::string& text) {
    last_words->code = code;
    text.copy(last_words->text.data(), last_words->text.size() - 1);
    die_with_stack();
}

void on_host_signal(int signal, siginfo_t* info, void* /*context*/) {
    if (last_words->spoken) _exit(1);
    last_words->signal = signal;
    last_words->address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    die_with_stack();
}

[[noreturn]] void on_host_throw() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const Error& error) {
        die_saying(error.diagnostic.code, error.what());
    } catch (const std::exception& error) {
        die_saying(Code::KernelCrash, fmt::format("the host code threw an exception: {}", error.what()));
    } catch (...) {
        die_saying(Code::KernelCrash, "the host code threw an exception");
    }
    die_saying(Code::KernelCrash, "the host code called std::terminate()");
}

void prepare_child(const HostOptions& options) {
    host_time_limit = options.timeout_seconds;
    if (options.quiet) std::ignore = std::freopen("/dev/null", "w", stdout);
    // What the code prints before a crash is often the clue to it.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::set_terminate(on_host_throw);
    std::atexit([] { die_saying(Code::KernelCrash, "the host code called exit()"); });
    struct sigaction action {};
    action.sa_sigaction = on_host_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM})
        sigaction(signal, &action, nullptr);
}

void mask_alarm(int how) {
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(how, &alarm, nullptr);
}

void set_alarm(double seconds) {
    const auto microseconds = static_cast<std::int64_t>(std::min(seconds, 1e9) * 1e6);
    const itimerval timer{{}, {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

Diagnostic explain_signal(const LastWords& words) {
    switch (words.signal) {
        case SIGALRM: return {Code::Limit, "the host code went past the time limit", "raise it with --timeout"};
        case SIGFPE: return {Code::KernelCrash, "the host code divided an integer by zero"};
        case SIGABRT: return {Code::KernelCrash, "the host code aborted"};
        case SIGILL:
        case SIGTRAP:
            return {Code::KernelCrash, "the host code trapped", "check that every function with a result returns one"};
        default: break;
    }
    if (words.address >= kNullPage)
        return {Code::KernelCrash, "the host code used a bad pointer, or overflowed its stack"};
    return {Code::KernelCrash, "the host code used a null pointer",
            "the context gives null for an absent optional input, and for an index past the last tensor or attribute"};
}

std::vector<Location> user_stack(const LastWords& words) {
    std::vector<Location> stack;
    for (std::size_t i = 0; i < words.frame_count; ++i) {
        for (const SourceFrame& frame : user_frames_at(words.frames[i])) {
            if (stack.size() < kShownFrames)
                stack.push_back({frame.file, frame.line, stack.empty() ? "" : "called from here"});
        }
    }
    return stack;
}

HostReply explain_death(const HostLibrary& library, const LastWords& words) {
    const std::string* symbol = words.signal == SIGSEGV ? library.undefined_symbol_at(words.address) : nullptr;
    if (symbol != nullptr) return {explain_undefined_symbol(*symbol), HostWish::Definition, demangled(*symbol)};
    Diagnostic diagnostic = words.signal == 0 ? Diagnostic{words.code, words.text.data()} : explain_signal(words);
    diagnostic.locations = user_stack(words);
    return {diagnostic};
}

HostReply load_and_work(HostLibrary& library, const std::function<HostReply()>& work) {
    try {
        call_host_code([&] {
            library.load();
            define_operators();
        });
        return work();
    } catch (const Error& error) {
        return {error.diagnostic};
    }
}

}  // namespace

/// On a thread of its own nothing catches an exception, so the stack of the throw is still there to be shown.
void call_host_code(const std::function<void()>& code) {
    mask_alarm(SIG_BLOCK);
    std::thread([&] {
        static std::array<std::byte, 1 << 18> handler_stack;
        const stack_t stack{handler_stack.data(), 0, handler_stack.size()};
        stack_t earlier{};
        sigaltstack(&stack, &earlier);
        mask_alarm(SIG_UNBLOCK);
        set_alarm(host_time_limit);
        code();
        set_alarm(0);
        sigaltstack(&earlier, nullptr);
    }).join();
}

HostReply ask_host_code(HostLibrary& library, const HostOptions& options, const std::function<HostReply()>& work) {
    void* const page = mmap(nullptr, sizeof(LastWords), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();
    const auto unmap = [](LastWords* words) { munmap(words, sizeof(LastWords)); };
    const std::unique_ptr<LastWords, void (*)(LastWords*)> words(new (page) LastWords, unmap);

    const ProcessResult end = run_forked(
        [&] {
            last_words = words.get();
            prepare_child(options);
            return encode_reply(load_and_work(library, work));
        },
        options.timeout_seconds > 0 ? 2 * options.timeout_seconds + 10 : 0);
    if (words->spoken) return explain_death(library, *words);
    if (end.ok() && !end.output.empty()) return decode_reply(end.output);
    if (end.timed_out) return {explain_signal({.signal = SIGALRM})};
    if (end.signal != 0) {
        return {Diagnostic{Code::Limit, fmt::format("the host code was killed: {}", strsignal(end.signal))}};
    }
    return {Diagnostic{Code::KernelCrash,
                       fmt::format("the host code ended its process, with exit code {}", end.exit_code)}};
}

}  // namespace ascsim
