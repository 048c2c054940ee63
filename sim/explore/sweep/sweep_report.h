// What sweep, merge and tune make of their rows: sweep.csv, sweep.svg, and text for the terminal.
#pragma once

#include <filesystem>
#include <string>

#include "sim/explore/sweep/journal.h"
#include "sim/report/folder/owned_folder.h"

namespace ascsim {

/// The output folder of a sweep, a merge or a search.
class SweepFolder {
public:
    /// Removes the earlier table and plot, and for a search the earlier winner. Throws if a file is in their way.
    explicit SweepFolder(const std::filesystem::path& path, bool for_search = false);

    void write(const Grid& grid, const Measurements& rows);
    void write_winner(std::string_view run_file);

private:
    OwnedFolder folder_;
};

/// `Results: FOLDER/sweep.csv` and so on.
std::string sweep_files_text(const std::filesystem::path& folder);

/// `24 points: 18 ok, 6 failed`
std::string status_counts(const Measurements& rows);
/// For each cause of failure, how many points have it and the first of them.
std::string failures_text(const Grid& grid, const Measurements& rows);
/// How many points are ok only because their mismatch is suppressed.
std::string suppressed_text(const Measurements& rows);
/// Why to trust their times less.
std::string caveats_text(const Measurements& rows);
std::string sweep_text(const SweepRecord& record);

}  // namespace ascsim
