// What `ascsim test` is asked to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "sim/driver/run_options.h"
#include "sim/explore/grid.h"
#include "sim/init/guess.h"

namespace ascsim {

struct TestRequest {
    static constexpr std::size_t kDefaultMaxCases = 8;
    static constexpr std::int64_t kDefaultMaxElements = 2'000'000;

    /// Operator projects, and folders that hold some.
    std::vector<std::filesystem::path> folders;
    /// The chip, macros, include folders and overrides. Its `kernel` is empty.
    GuessRequest settings;
    RunOptions options;
    /// For each project, and for each case. Zero for no limit.
    std::size_t max_cases = kDefaultMaxCases;
    std::int64_t max_elements = kDefaultMaxElements;
    /// Only the cases whose names have this in them.
    std::string filter;
    std::size_t workers = 1;
    Shard shard;
    /// Each project's run files go in a folder under it.
    std::filesystem::path out;
};

}  // namespace ascsim
