// Keeps the details of a program's repeated launches in a file, so that memory does not grow with their number.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "sim/report/result.h"

namespace ascsim {

/// Make it before the fork: the child puts launches away, and the parent reads them back.
class LaunchStore {
public:
    /// The file has no name, so nothing is left behind. An empty `folder` stands for the temporary one.
    explicit LaunchStore(const std::filesystem::path& folder);
    ~LaunchStore();
    LaunchStore(const LaunchStore&) = delete;
    LaunchStore& operator=(const LaunchStore&) = delete;

    /// Takes a launch's cores, blocks, lines, buffers and analysis, unless the terminal or report.html shows them.
    /// Launches come in order. If the file cannot take the details, they stay where they are.
    void offer(LaunchReport& launch);

private:
    friend LaunchReport whole_launch(const RunResult& result, const LaunchReport& launch);

    int file_ = -1;
    std::int64_t size_ = 0;
    std::set<std::string> kernels_;
};

/// One of the run's launches, with all of its details.
LaunchReport whole_launch(const RunResult& result, const LaunchReport& launch);
/// Visits a run's launches in order, each with all of its details.
void for_each_launch(const RunResult& result, const std::function<void(const LaunchReport&)>& visit);

}  // namespace ascsim
