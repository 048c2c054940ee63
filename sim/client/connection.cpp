#include "sim/client/connection.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "sim/client/forward.h"

namespace ascsim {
namespace {

/// This library lies in libexec/ascsim, of a build folder or of a prefix.
std::string find_simulator() {
    Dl_info self{};
    dladdr(reinterpret_cast<const void*>(&find_simulator), &self);
    std::error_code ignored;
    const std::filesystem::path top =
        std::filesystem::canonical(self.dli_fname, ignored).parent_path().parent_path().parent_path();
    return is_regular_file(top / "ascsim", ignored) ? top / "ascsim" : top / "bin/ascsim";
}

/// Found at once, since the caller may change its folder.
const std::string& simulator_path() {
    static const std::string* const path = new std::string(find_simulator());
    return *path;
}

/// The files become the child's from kDeviceChannel on, and it gets none of the caller's others. Gives an errno.
int spawn_device(pid_t& process, std::array<int, 3> files) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int target = kDeviceChannel;
    for (int& file : files) {
        file = fcntl(file, F_DUPFD_CLOEXEC, kDeviceMemoryFile + 1);
        posix_spawn_file_actions_adddup2(&actions, file, target++);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, target);

    // In a session of its own, so that Ctrl-C at a prompt leaves it alone.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    std::string program = simulator_path();
    std::string command = "device";
    const std::array<char*, 3> words{program.data(), command.data(), nullptr};
    const int failure = posix_spawn(&process, program.c_str(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (const int file : files) close(file);
    return failure;
}

/// While it lives, Ctrl-C stops the launch before the caller's handler hears of it. Python's only takes a note, and
/// would wait forever for a kernel that hangs. A caller without a handler dies, which ends the launch too.
class InterruptRelay {
public:
    explicit InterruptRelay(int socket) {
        sigaction(SIGINT, nullptr, &callers);
        if (callers.sa_handler == SIG_DFL || callers.sa_handler == SIG_IGN) return;
        lifeline = socket;
        struct sigaction relay = callers;
        relay.sa_flags |= SA_SIGINFO;
        relay.sa_sigaction = pass_on;
        relays_ = sigaction(SIGINT, &relay, nullptr) == 0;
    }
    ~InterruptRelay() {
        if (relays_) sigaction(SIGINT, &callers, nullptr);
    }
    InterruptRelay(const InterruptRelay&) = delete;
    InterruptRelay& operator=(const InterruptRelay&) = delete;

private:
    static void pass_on(int signal, siginfo_t* information, void* context) {
        const int error = errno;
        send(lifeline, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
        errno = error;
        if ((callers.sa_flags & SA_SIGINFO) != 0) return callers.sa_sigaction(signal, information, context);
        callers.sa_handler(signal);
    }

    static inline struct sigaction callers {};
    static inline int lifeline = -1;
    bool relays_ = false;
};

/// Exit handlers run in reverse order, so ours comes after those of everything that can call us.
[[gnu::constructor]] void prepare_connection() { Connection::get(); }

}  // namespace

Connection& Connection::get() {
    static auto* const only = new Connection;
    return *only;
}

Connection::Connection() {
    simulator_path();
    pthread_atfork(nullptr, nullptr, [] { get().leave_to_parent(); });
    on_exit(
        [](int code, void*) {
            const int ours = get().finish();
            // The C library then runs the remaining handlers, and ends with this code.
            if (code == 0 && ours != 0) std::exit(ours);
        },
        nullptr);
}

bool Connection::start() {
    std::array<int, 2> channel{-1, -1};
    std::array<int, 2> lifeline{-1, -1};
    memory_file_ = memfd_create("ascsim-device", MFD_CLOEXEC);
    const bool opened = memory_file_ >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel.data()) == 0 &&
                        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline.data()) == 0;
    const int failure = opened ? spawn_device(process_, {channel[1], lifeline[1], memory_file_}) : errno;
    channel_ = channel[0];
    lifeline_ = lifeline[0];
    close(channel[1]);
    close(lifeline[1]);
    if (failure != 0)
        std::fprintf(stderr, "error: cannot run %s: %s\n", simulator_path().c_str(), std::strerror(failure));
    return failure == 0;
}

/// A forked caller has a device of its own, which gets a copy of each block that the caller can see.
void Connection::hand_over_inherited_blocks() {
    for (auto& [pointer, block] : std::exchange(mapped_, {})) {
        const std::string bytes(static_cast<const char*>(pointer), block.size);
        munmap(pointer, block.size);
        if (forward<void*>("ascsim_device_place", block.name.c_str(), block.size, pointer) == pointer &&
            map(pointer, block))
            bytes.copy(static_cast<char*>(pointer), bytes.size());
    }
}

DeviceAnswer Connection::exchange(DeviceCall call) {
    const auto turn = lock();
    if (process_ == 0 && !lost_) {
        lost_ = !start();
        hand_over_inherited_blocks();
    }
    // The first library chooses the chip, even for a call that only asks about it.
    for (auto& [base, library] : libraries) {
        if (std::exchange(library.sent, true)) continue;
        forward("ascsim_device_load", library.number, SentBytes{library.contents.data(), library.contents.size()},
                library.contents.size());
    }
    DeviceAnswer answer = send_and_receive(call);
    if (!answer.error.empty()) last_error = answer.error;
    has_failed = has_failed || !answer.error.empty();
    if (answer.memory_size != 0) {
        memory_begin_ = answer.memory_begin;
        memory_size_ = answer.memory_size;
    }
    return answer;
}

DeviceAnswer Connection::send_and_receive(DeviceCall& call) {
    if (!lost_) {
        // What kernels print must come after what the caller has printed.
        std::fflush(stdout);
        const InterruptRelay relay(lifeline_);
        if (send_message(channel_, call)) {
            if (std::optional<DeviceAnswer> answer = receive_message<DeviceAnswer>(channel_)) return *std::move(answer);
        }
        std::fputs("error: the process that simulates the device has ended, so every further call fails\n", stderr);
        lost_ = true;
    }
    return {.error = "there is no process that simulates the device"};
}

bool Connection::map(void* pointer, MappedBlock block) {
    void* const pages =
        mmap(pointer, block.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, memory_file_, offset_of(pointer));
    if (pages != pointer && pages != MAP_FAILED) munmap(pages, block.size);
    if (pages == pointer) mapped_[pointer] = std::move(block);
    return pages == pointer;
}

bool Connection::unmap(void* pointer) {
    const auto block = mapped_.extract(pointer);
    if (block) munmap(pointer, block.mapped().size);
    return !block.empty();
}

void Connection::close_files() {
    for (int* file : {&channel_, &lifeline_, &memory_file_}) close(std::exchange(*file, -1));
}

void Connection::leave_to_parent() {
    // A thread that does not exist here may hold the old one.
    mutex_ = new std::recursive_mutex;
    close_files();
    process_ = 0;
    lost_ = has_failed = false;
    for (auto& [base, library] : libraries) library.sent = false;
}

int Connection::finish() {
    constexpr int kLost = static_cast<int>(Status::Internal);
    // A thread that is still in a launch must not hold up the exit.
    const std::unique_lock turn(*mutex_, std::try_to_lock);
    if (lost_) return kLost;
    if (process_ == 0 || !turn) return 0;
    DeviceCall call{kFinishCall};
    const DeviceAnswer answer = send_and_receive(call);
    close_files();
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
    lost_ = true;
    return answer.completed ? static_cast<int>(answer.word) : kLost;
}

}  // namespace ascsim
