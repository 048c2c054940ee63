#include "sim/driver/isolation.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <optional>
#include <utility>

#include "sim/base/files.h"

namespace ascsim {
namespace {

RunResult internal_error(std::string_view what) {
    RunResult result;
    result.status = Status::Internal;
    result.notes.push_back(fmt::format("internal error: {}. This is a bug in ascsim; please report it.", what));
    return result;
}

/// The device ends a launch at the timeout itself, and names the line. This is for a child that hangs elsewhere, and
/// leaves time to fill and check large tensors.
double backstop_seconds(const RunOptions& options) {
    return options.timeout_seconds > 0 ? 2 * options.timeout_seconds + 10 : 0;
}

void drop_standard_output() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) dup2(nowhere, STDOUT_FILENO);
}

std::atomic<pid_t> interruptible_child = 0;
std::atomic<int> deferred_signal = 0;

/// While it lives, a signal to stop kills the child at once, and reaches this process only in the destructor.
class DeferredInterrupt {
public:
    DeferredInterrupt() {
        for (auto& [signal, handler] : handlers_) {
            handler = std::signal(signal, defer);
            if (handler == SIG_IGN) std::signal(signal, SIG_IGN);
        }
    }
    ~DeferredInterrupt() {
        for (const auto& [signal, handler] : handlers_) std::signal(signal, handler);
        if (deferred_signal != 0) std::raise(deferred_signal.exchange(0));
    }
    DeferredInterrupt(const DeferredInterrupt&) = delete;
    DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;

private:
    static void defer(int signal) {
        deferred_signal = signal;
        if (interruptible_child != 0) kill(interruptible_child, SIGKILL);
    }

    std::array<std::pair<int, void (*)(int)>, 3> handlers_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

}  // namespace

RunResult result_of(Diagnostic diagnostic) {
    RunResult result;
    result.diagnostics.push_back(std::move(diagnostic));
    result.status = status_of(result.diagnostics);
    return result;
}

RunResult guarded(const RunStep& step) {
    try {
        return step();
    } catch (const Error& error) {
        return result_of(error.diagnostic);
    } catch (const std::bad_alloc&) {
        return result_of(out_of_host_memory());
    } catch (const std::exception& error) {
        return internal_error(error.what());
    }
}

RunResult result_of(const ProcessResult& end) {
    if (end.ok()) {
        if (std::optional<RunResult> result = decode_result(end.output)) return std::move(*result);
    }
    if (end.timed_out) {
        return result_of(Diagnostic{Code::Limit, "the run exceeded its time limit", "raise it with --timeout"});
    }
    if (end.exit_code == static_cast<int>(Status::Internal))
        return internal_error("the simulation stopped with an internal error");
    if (end.signal == 0) {
        return result_of(Diagnostic{
            Code::KernelCrash, fmt::format("the code under test ended the process, with exit code {}", end.exit_code)});
    }
    const std::string cause = fmt::format("signal {} ({})", end.signal, strsignal(end.signal));
    if (is_crash_signal(end.signal)) return internal_error("the simulation crashed with " + cause);
    return result_of(Diagnostic{Code::Limit, "the simulation was killed by " + cause,
                                end.signal == SIGKILL ? "the host may have run out of memory" : ""});
}

RunResult isolate(const RunOptions& options, const RunStep& step) {
    if (options.in_process) return guarded(step);
    // From before the fork, since the child may have made files by the time that this process runs again.
    std::optional<DeferredInterrupt> interrupt(std::in_place);
    ChildProcess child(
        [&] {
            interrupt.reset();
            // A reader that has seen enough of what the kernel prints must not cost the results.
            std::signal(SIGPIPE, SIG_IGN);
            // Nor may a crash or a kill cost the lines that it has printed.
            setlinebuf(stdout);
            if (options.quiet) drop_standard_output();
            return encode_result(guarded(step));
        },
        backstop_seconds(options));
    const pid_t id = child.id();
    interruptible_child = id;
    if (deferred_signal != 0) kill(id, SIGKILL);
    const ProcessResult end = child.wait();
    interruptible_child = 0;
    if (!options.out.empty()) remove_temporary_files_of(id, options.out);
    return result_of(end);
}

}  // namespace ascsim
