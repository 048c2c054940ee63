// Child processes: starting them, collecting their output, and making sure that none is left behind.
#include "sim/base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <memory>
#include <string_view>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr int kCannotStart = 127;

[[noreturn]] void throw_cannot_start() {
    throw Error(Code::Limit, std::string("cannot start a process: ") + std::strerror(errno));
}

/// Returns the end to write to.
int open_pipe(int& read_end) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_cannot_start();
    read_end = ends[0];
    return ends[1];
}

void flush_standard_streams() {
    std::cout.flush();
    std::fflush(nullptr);
}

/// Forks a child that gets `farewell` when this process ends.
pid_t fork_dependent(int farewell) {
    flush_standard_streams();
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) throw_cannot_start();
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, farewell) != 0 || getppid() != parent)) _exit(kCannotStart);
    return child;
}

int wait_for_status(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

/// Stays between the parent and the program, to kill the program's whole group: a compiler has children of its own.
[[noreturn]] void supervise(ProcessSpec spec, int output, int errors) {
    setpgid(0, 0);
    std::signal(SIGTERM, [](int) { kill(0, SIGKILL); });
    std::signal(SIGPIPE, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    for (std::string& setting : spec.environment) putenv(setting.data());
    std::vector<char*> words;
    words.reserve(spec.arguments.size() + 1);
    for (std::string& word : spec.arguments) words.push_back(word.data());
    words.push_back(nullptr);

    pid_t program = 0;
    const int failure = !spec.folder.empty() && chdir(spec.folder.c_str()) != 0
                            ? errno
                            : posix_spawnp(&program, words[0], nullptr, nullptr, words.data(), environ);
    if (failure != 0) {
        dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], std::strerror(failure));
        _exit(kCannotStart);
    }
    const int status = wait_for_status(program);
    if (WIFSIGNALED(status)) {
        prctl(PR_SET_DUMPABLE, 0);
        std::signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

[[noreturn]] void work_and_exit(const std::function<std::string()>& work, int output) {
    std::string bytes;
    try {
        bytes = work();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ascsim: internal error: %s\n", error.what());
        flush_standard_streams();
        _exit(static_cast<int>(Status::Internal));
    } catch (...) {
        _exit(static_cast<int>(Status::Internal));
    }
    flush_standard_streams();
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t written = write(output, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) _exit(static_cast<int>(Status::Internal));
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    _exit(0);
}

}  // namespace

bool is_crash_signal(int signal) {
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT || signal == SIGILL || signal == SIGFPE ||
           signal == SIGTRAP;
}

Diagnostic out_of_host_memory(const std::string& purpose) {
    Diagnostic diagnostic{
        Code::Limit, "the host is out of memory" + (purpose.empty() ? "" : " for " + purpose),
        "use smaller tensors; with a run file, you can also use --timing-only, which allocates no memory for them"};
    for (const auto& [resource, command] : {std::pair{RLIMIT_AS, "ulimit -v"}, std::pair{RLIMIT_DATA, "ulimit -d"}}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
        diagnostic.message +=
            std::string(": `") + command + "` allows " + std::to_string(limit.rlim_cur >> 20) + " MiB";
        diagnostic.hint = "raise that limit, or " + diagnostic.hint;
    }
    return diagnostic;
}

std::size_t usable_processors() {
    if (const char* setting = std::getenv("ASCSIM_THREADS"); setting != nullptr && *setting != '\0') {
        std::size_t count = 0;
        const auto [end, problem] = std::from_chars(setting, setting + std::strlen(setting), count);
        if (problem == std::errc() && *end == '\0' && count > 0) return count;
        throw Error(Code::InvalidInput,
                    "ASCSIM_THREADS must be a whole number of at least 1, but it is '" + to_utf8(setting) + "'", {},
                    "unset it to use every processor");
    }
    cpu_set_t set;
    return sched_getaffinity(0, sizeof set, &set) == 0 ? static_cast<std::size_t>(CPU_COUNT(&set)) : 1;
}

ChildProcess::ChildProcess(const ProcessSpec& spec) : leads_group_(true) {
    const int output = open_pipe(streams_[0]);
    const int errors = open_pipe(streams_[1]);
    pid_ = fork_dependent(SIGTERM);
    if (pid_ == 0) supervise(spec, output, errors);
    setpgid(pid_, pid_);
    close(output);
    close(errors);
    set_deadline(spec.timeout_seconds);
}

ChildProcess::ChildProcess(const std::function<std::string()>& work, double timeout_seconds) {
    const int output = open_pipe(streams_[0]);
    pid_ = fork_dependent(SIGKILL);
    if (pid_ == 0) work_and_exit(work, output);
    close(output);
    set_deadline(timeout_seconds);
}

ChildProcess::~ChildProcess() {
    if (pid_ < 0) return;
    stop();
    wait_for_status(pid_);
}

void ChildProcess::set_deadline(double timeout_seconds) {
    constexpr double kLongest = 1e9;
    if (timeout_seconds <= 0) return;
    const std::chrono::duration<double> timeout(std::min(timeout_seconds, kLongest));
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
}

void ChildProcess::stop() {
    kill(leads_group_ ? -pid_ : pid_, SIGKILL);
    for (int& stream : streams_) {
        if (stream >= 0) close(stream);
        stream = -1;
    }
}

bool ChildProcess::finished() {
    if (streams_[0] < 0 && streams_[1] < 0) return true;
    if (!deadline_ || Clock::now() < *deadline_) return false;
    result_.timed_out = true;
    stop();
    return true;
}

void ChildProcess::read_stream(std::size_t which) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(streams_[which], buffer.data(), buffer.size());
    if (count > 0) {
        (which == 0 ? result_.output : result_.errors).append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
        close(streams_[which]);
        streams_[which] = -1;
    }
}

std::size_t ChildProcess::wait_for_any(std::span<ChildProcess* const> children) {
    constexpr int kDeadlineCheckMilliseconds = 20;
    for (;;) {
        std::vector<pollfd> watched;
        int patience = -1;
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (children[i]->finished()) return i;
            if (children[i]->deadline_) patience = kDeadlineCheckMilliseconds;
            for (const int stream : children[i]->streams_) watched.push_back({stream, POLLIN, 0});
        }
        if (poll(watched.data(), watched.size(), patience) <= 0) continue;
        for (std::size_t i = 0; i < watched.size(); ++i) {
            if (watched[i].revents != 0) children[i / 2]->read_stream(i % 2);
        }
    }
}

ProcessResult ChildProcess::wait() {
    wait_for_any(std::array{this});
    const int status = wait_for_status(pid_);
    pid_ = -1;
    result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    return std::move(result_);
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
    const auto executable = [](const std::filesystem::path& file) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string::npos) {
        return executable(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;
    }
    const char* setting = std::getenv("PATH");
    for (std::string_view rest = setting != nullptr ? setting : "/usr/bin:/bin"; !rest.empty();) {
        const std::size_t length = std::min(rest.find(':'), rest.size());
        const std::filesystem::path file = std::filesystem::path(rest.substr(0, length)) / name;
        if (executable(file)) return std::filesystem::absolute(file);
        rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    return std::nullopt;
}

}  // namespace ascsim
