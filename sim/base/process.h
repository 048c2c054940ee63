// Child processes: another program, started without a shell, or a function in a forked copy of this one.
// A child never outlives its parent, nor do the programs that it starts in turn.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct ProcessSpec {
    /// The program, which is looked for in $PATH, and its arguments.
    std::vector<std::string> arguments;
    /// NAME=VALUE settings on top of this process's.
    std::vector<std::string> environment;
    /// Empty for the current folder.
    std::filesystem::path folder;
    /// Zero for no limit.
    double timeout_seconds = 0;
};

struct ProcessResult {
    /// 127 if the program could not be started; `errors` then says why.
    int exit_code = 0;
    /// The signal that ended it, or zero.
    int signal = 0;
    bool timed_out = false;
    /// A program's standard output, or what a forked function returned.
    std::string output;
    /// A program's standard error. A forked function shares the parent's streams.
    std::string errors;

    bool ok() const { return exit_code == 0 && signal == 0 && !timed_out; }
};

/// A running child, which is killed if it is destroyed unfinished.
class ChildProcess {
public:
    explicit ChildProcess(const ProcessSpec& spec);
    /// The child ends without running destructors or exit handlers. If `work` throws, it prints why and exits with 70.
    explicit ChildProcess(const std::function<std::string()>& work, double timeout_seconds = 0);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Until wait() returns.
    pid_t id() const { return pid_; }
    ProcessResult wait();
    /// The index of a child whose wait() will not block. There must be at least one child.
    static std::size_t wait_for_any(std::span<ChildProcess* const> children);

private:
    using Clock = std::chrono::steady_clock;

    void set_deadline(double timeout_seconds);
    void read_stream(std::size_t which);
    void stop();
    bool finished();

    pid_t pid_ = -1;
    bool leads_group_ = false;
    std::array<int, 2> streams_{-1, -1};
    std::optional<Clock::time_point> deadline_;
    ProcessResult result_;
};

inline ProcessResult run_process(const ProcessSpec& spec) { return ChildProcess(spec).wait(); }
inline ProcessResult run_forked(const std::function<std::string()>& work, double timeout_seconds = 0) {
    return ChildProcess(work, timeout_seconds).wait();
}

/// Whether a process that this signal ended was at fault itself, rather than stopped from outside.
bool is_crash_signal(int signal);

/// The `limit` for memory that the host has refused. It names a `ulimit` that is set. `purpose` may be empty.
Diagnostic out_of_host_memory(const std::string& purpose = {});

std::size_t usable_processors();

/// The executable file that a name stands for in $PATH, or a path itself if it is executable.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace ascsim
