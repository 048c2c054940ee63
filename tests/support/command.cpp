#include "tests/support/command.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace ascsim::test {
namespace {

constexpr int kCannotExecute = 127;
constexpr int kSignalBase = 128;

std::filesystem::path output_folder_in(const std::vector<std::string>& command) {
    for (std::size_t i = 1; i + 1 < command.size() && command[i] != "--"; ++i) {
        if (command[i] == "-o" || command[i] == "--out") return command[i + 1];
    }
    return "ascsim-out";
}

[[noreturn]] void become(std::vector<std::string>& command, const std::filesystem::path& folder,
                         std::vector<std::string> environment, const Scratch& streams) {
    setpgid(0, 0);
    // A shell's background jobs inherit an ignored SIGINT, which a test of Ctrl-C cannot use.
    std::signal(SIGINT, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open((streams / "out").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
    dup2(open((streams / "err").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    for (std::string& entry : environment) putenv(entry.data());
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
    _exit(kCannotExecute);
}

}  // namespace

nlohmann::json Finished::summary() const { return nlohmann::json::parse(contents_of(output_folder / "summary.json")); }

nlohmann::json Finished::trace() const { return nlohmann::json::parse(contents_of(output_folder / "trace.json")); }

Started::Started(std::vector<std::string> command, const std::filesystem::path& folder,
                 const std::vector<std::string>& environment)
    : output_folder_(folder / output_folder_in(command)) {
    streams_.write("out", "");
    streams_.write("err", "");
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot fork");
    if (id_ == 0) become(command, folder, environment, streams_);
    setpgid(id_, id_);
}

Started::~Started() {
    if (waited_) return;
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

Finished Started::wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    waited_ = true;
    const int exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status);
    return {exit_code, out_so_far(), err_so_far(), output_folder_};
}

std::filesystem::path ascsim_program() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("ascsim");
}

bool is_installed(const std::string& program) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0) return true;
    }
    return false;
}

Finished run_command(std::vector<std::string> command, const std::filesystem::path& folder,
                     const std::vector<std::string>& environment) {
    return Started(std::move(command), folder, environment).wait();
}

Finished run_ascsim(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::vector<std::string>& environment) {
    arguments.insert(arguments.begin(), ascsim_program());
    return run_command(std::move(arguments), folder, environment);
}

}  // namespace ascsim::test
