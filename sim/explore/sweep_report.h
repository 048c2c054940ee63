// What sweep, merge and tune make of their rows: sweep.csv, sweep.svg, and text for the terminal.
#pragma once

#include <filesystem>
#include <string>

#include "sim/explore/journal.h"

namespace ascsim {

void write_sweep_files(const std::filesystem::path& folder, const Grid& grid, const Measurements& rows);
void remove_sweep_files(const std::filesystem::path& folder);
/// `Results: FOLDER/sweep.csv` and so on.
std::string sweep_files_text(const std::filesystem::path& folder);

/// `24 points: 18 ok, 6 failed`
std::string status_counts(const Measurements& rows);
/// For each cause of failure, how many points have it and the first of them.
std::string failures_text(const Grid& grid, const Measurements& rows);
std::string sweep_text(const SweepRecord& record);

}  // namespace ascsim
