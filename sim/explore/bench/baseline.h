// The baseline file of `ascsim bench`: JSON, sorted, with one case on each line so that it diffs well.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace ascsim {

struct BaselineCase {
    std::string chip;
    std::int64_t cycles = 0;
    double duration_us = 0;
    /// As ChipSpec::timing_changes.
    std::string chip_changes;
    /// The kTimingModel that gave the times.
    std::int64_t model = 0;
};

using Baseline = std::map<std::string, BaselineCase>;

/// Throws `invalid-input` for a file that is missing or is no baseline. An empty file has no cases.
Baseline read_baseline(const std::filesystem::path& file);
std::string format_baseline(const Baseline& baseline);

/// The run file's path from the baseline's folder.
std::string case_name(const std::filesystem::path& run_file, const std::filesystem::path& baseline);

}  // namespace ascsim
