#include "sim/base/snapshot.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "sim/base/diagnostic.h"

namespace ascsim {
namespace {

/// Comes before the bytes of a question or an answer.
struct MessageHead {
    /// Negative in place of an answer that did not come.
    std::int64_t size = -1;
    std::int64_t microseconds = 0;
};

template <class Byte, class Transfer>
bool transfer_all(Byte* bytes, std::size_t size, Transfer&& transfer) {
    while (size > 0) {
        const ssize_t moved = transfer(bytes, size);
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) return false;
        bytes += moved;
        size -= static_cast<std::size_t>(moved);
    }
    return true;
}

bool send_message(int socket, MessageHead head, std::string_view bytes) {
    const auto put = [socket](const char* from, std::size_t size) { return send(socket, from, size, MSG_NOSIGNAL); };
    return transfer_all(reinterpret_cast<const char*>(&head), sizeof head, put) &&
           transfer_all(bytes.data(), bytes.size(), put);
}

std::optional<std::string> receive_message(int socket, MessageHead& head) {
    const auto get = [socket](char* to, std::size_t size) { return recv(socket, to, size, 0); };
    if (!transfer_all(reinterpret_cast<char*>(&head), sizeof head, get) || head.size < 0) return std::nullopt;
    std::string bytes(static_cast<std::size_t>(head.size), '\0');
    return transfer_all(bytes.data(), bytes.size(), get) ? std::optional(std::move(bytes)) : std::nullopt;
}

/// Unlike the other forks, it leaves the standard streams alone: a copy never flushes them to anywhere.
pid_t fork_copy() {
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) _exit(EXIT_FAILURE);
    return child;
}

bool ends_well(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
}

void limit_processor_time(std::int64_t microseconds) {
    constexpr std::int64_t kPerSecond = 1'000'000;
    const itimerval limit{{}, {microseconds / kPerSecond, microseconds % kPerSecond}};
    setitimer(ITIMER_PROF, &limit, nullptr);
}

[[noreturn]] void throw_no_copy() {
    throw Error(Code::Limit, std::string("cannot start a process for the checks: ") + std::strerror(errno));
}

}  // namespace

std::optional<std::string> Snapshot::take() {
    discard();
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_no_copy();
    sleeper_ = fork_copy();
    if (sleeper_ < 0) throw_no_copy();
    const bool in_copy = sleeper_ == 0;
    socket_ = ends[in_copy ? 1 : 0];
    close(ends[in_copy ? 0 : 1]);
    return in_copy ? std::optional(serve()) : std::nullopt;
}

std::string Snapshot::serve() const {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    // A copy may well crash, and should leave no core file.
    prctl(PR_SET_DUMPABLE, 0);
    for (const int signal : {SIGPROF, SIGCHLD}) std::signal(signal, SIG_DFL);
    MessageHead head;
    while (std::optional<std::string> question = receive_message(socket_, head)) {
        const pid_t copy = fork_copy();
        if (copy == 0) {
            limit_processor_time(head.microseconds);
            return std::move(*question);
        }
        if (copy < 0 || !ends_well(copy)) send_message(socket_, {}, {});
    }
    _exit(0);
}

void Snapshot::discard() {
    if (!taken()) return;
    close(socket_);
    kill(sleeper_, SIGKILL);
    ends_well(sleeper_);
    sleeper_ = -1;
}

std::optional<std::string> Snapshot::ask(std::string_view question, double seconds) const {
    MessageHead head{std::ssize(question), static_cast<std::int64_t>(seconds * 1e6)};
    return send_message(socket_, head, question) ? receive_message(socket_, head) : std::nullopt;
}

void Snapshot::answer(std::string_view reply) const {
    limit_processor_time(0);
    send_message(socket_, {std::ssize(reply)}, reply);
    _exit(0);
}

void Snapshot::give_up() { _exit(EXIT_FAILURE); }

}  // namespace ascsim
