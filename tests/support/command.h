// Runs build/ascsim, or any other program, as a user would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tests/support/folders.h"

namespace ascsim::test {

struct Finished {
    /// 128 plus the signal's number if a signal ended it.
    int exit_code = 0;
    std::string out;
    std::string err;
    /// What `-o` or `--out` named, or the default.
    std::filesystem::path output_folder;

    /// Include <nlohmann/json.hpp> to use these. They throw if the file is missing.
    nlohmann::json summary() const;
    nlohmann::json trace() const;
};

/// A program that runs in a process group of its own while the test goes on.
class Started {
public:
    /// `environment` holds NAME=VALUE entries to add.
    Started(std::vector<std::string> command, const std::filesystem::path& folder,
            const std::vector<std::string>& environment = {});
    /// Kills the group if nobody waited.
    ~Started();
    Started(const Started&) = delete;
    Started& operator=(const Started&) = delete;

    pid_t id() const { return id_; }
    std::string out_so_far() const { return streams_.read("out"); }
    std::string err_so_far() const { return streams_.read("err"); }
    Finished wait();

private:
    Scratch streams_;
    std::filesystem::path output_folder_;
    pid_t id_ = 0;
    bool waited_ = false;
};

std::filesystem::path ascsim_program();
/// Whether $PATH has it.
bool is_installed(const std::string& program);

Finished run_command(std::vector<std::string> command, const std::filesystem::path& folder,
                     const std::vector<std::string>& environment = {});
/// Runs `ascsim ARGUMENTS` in `folder`.
Finished run_ascsim(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::vector<std::string>& environment = {});

}  // namespace ascsim::test
