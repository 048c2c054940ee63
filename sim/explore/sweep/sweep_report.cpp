#include "sim/explore/sweep/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/explore/sweep/edges.h"
#include "sim/explore/sweep/plot.h"
#include "sim/report/caveats.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/folder/unlisted_files.h"
#include "sim/report/formats/vendor_csv.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

using Cells = std::vector<std::vector<std::string>>;

Cells cells_of(const Grid& grid, const Measurements& rows) {
    Cells cells(1);
    for (const Axis& axis : grid.axes()) cells.front().push_back(axis.key);
    cells.front().insert(cells.front().end(), {"status", "cycles", "duration_us", "bound", "codes"});
    for (const auto& [point, row] : rows) {
        std::vector<std::string>& line = cells.emplace_back();
        for (const Override& setting : grid.settings_of(point)) line.push_back(setting.value);
        line.insert(line.end(),
                    {std::string(name_of(row.status)), row.cycles ? std::to_string(*row.cycles) : "",
                     row.cycles ? fmt::format("{:.6f}", row.duration_us) : "", row.bound, join(row.codes, " ")});
    }
    return cells;
}

std::string sweep_csv(const Grid& grid, const Measurements& rows) {
    std::string text;
    for (std::vector<std::string>& line : cells_of(grid, rows)) {
        for (std::string& cell : line) {
            // A negative number is no formula.
            if (!Value{.kind = Value::Kind::Scalar, .text = cell}.number()) cell = csv_field(cell);
        }
        text += join(line, ",") + "\n";
    }
    return text;
}

std::string fastest_text(const SweepRecord& record) {
    const Measurements::value_type* fastest = nullptr;
    for (const auto& entry : record.rows) {
        if (entry.second.correct() && (fastest == nullptr || entry.second.duration_us < fastest->second.duration_us))
            fastest = &entry;
    }
    if (fastest == nullptr) return "";
    return fmt::format("Fastest: {}, {}{}\n", settings_text(record.grid.settings_of(fastest->first)),
                       time_text(fastest->second.duration_us),
                       fastest->second.values_checked ? "" : " (values unchecked)");
}

/// A misspelt define is no error, but it shows as an axis along which nothing changes.
std::string idle_axes_text(const SweepRecord& record) {
    if (record.rows.size() != record.grid.size()) return "";
    std::string text;
    for (std::size_t axis = 0; axis < record.grid.axes().size(); ++axis) {
        const auto equals_first_on_axis = [&](const Measurements::value_type& entry) {
            std::vector<std::size_t> positions = record.grid.positions_of(entry.first);
            positions[axis] = 0;
            const Measurement& first = record.rows.at(record.grid.point_at(positions));
            return entry.second.ok() && first.ok() && entry.second.duration_us == first.duration_us;
        };
        if (record.grid.axes()[axis].values.size() > 1 && std::ranges::all_of(record.rows, equals_first_on_axis)) {
            text += fmt::format("{} made no difference to any point.\n", record.grid.axes()[axis].key);
        }
    }
    return text;
}

std::string unchecked_text(const SweepRecord& record) {
    std::string text;
    if (!record.shortcut.empty()) {
        text = fmt::format("Not checked, because of {}: races{} and uninitialised data.\n", record.shortcut,
                           record.shortcut == "--timing-only" ? ", bounds, operands" : "");
    }
    const auto unchecked = std::ranges::count_if(
        record.rows, [](const auto& entry) { return entry.second.ok() && !entry.second.values_checked; });
    if (unchecked == 0) return text;
    return text + fmt::format("Values are unchecked at {} with the status ok: {}.\n", counted(unchecked, "point"),
                              record.shortcut == "--timing-only"
                                  ? "--timing-only computes no values"
                                  : "give each output a `formula` or `expect`, or the run a `reference`");
}

std::string edges_text(const SweepRecord& record) {
    std::set<std::int64_t> passing;
    std::set<std::int64_t> failing;
    Measurements not_run;
    for (const auto& [point, row] : record.rows) {
        const std::int64_t size = std::atoll(record.grid.settings_of(point).back().value.c_str());
        if (row.ok()) {
            passing.insert(size);
        } else if (row.status == Status::Failed) {
            failing.insert(size);
        } else {
            not_run[point] = row;
        }
    }
    std::erase_if(passing, [&](std::int64_t size) { return failing.contains(size); });
    std::string text = failures_text(record.grid, not_run);
    if (const std::optional<std::string> pattern = pattern_of(passing, failing)) text += *pattern + "\n";
    for (const ShrunkFailure& failure : record.failures) {
        text +=
            fmt::format("\nThe smallest size found with {} is {}={}:\n  {}\nReproduce it with:\n  {}\n", failure.cause,
                        record.grid.axes().back().key, failure.size, failure.problem, failure.command);
    }
    return text;
}

}  // namespace

SweepFolder::SweepFolder(const std::filesystem::path& path, bool for_search) : folder_(path, "sweep") {
    adopt_sweep_files(folder_);
    std::vector<std::string> names{kSweepTableFile, kSweepPlotFile};
    if (for_search) names.emplace_back(kWinnerFile);
    for (const std::string& name : names) folder_.require_replaceable(name);
    folder_.remove(names);
}

void SweepFolder::write(const Grid& grid, const Measurements& rows) {
    write_atomically(folder_.staging() / kSweepTableFile, sweep_csv(grid, rows));
    write_atomically(folder_.staging() / kSweepPlotFile, sweep_plot(grid, rows));
    folder_.publish({kSweepPlotFile, kSweepTableFile});
}

void SweepFolder::write_winner(std::string_view run_file) {
    write_atomically(folder_.staging() / kWinnerFile, run_file);
    folder_.publish({kWinnerFile});
}

std::string sweep_files_text(const std::filesystem::path& folder) {
    return printable(fmt::format("Results: {}\nPlot:    {}\n", (folder / kSweepTableFile).string(),
                                 (folder / kSweepPlotFile).string()));
}

std::string status_counts(const Measurements& rows) {
    std::map<Status, int> counts;
    for (const auto& [point, row] : rows) ++counts[row.status];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, name_of(status)));
    return counted(std::ssize(rows), "point") + (parts.empty() ? "" : ": " + join(parts));
}

std::string failures_text(const Grid& grid, const Measurements& rows) {
    std::map<std::string, std::vector<PointNumber>> by_cause;
    for (const auto& [point, row] : rows) {
        if (!row.ok()) by_cause[row.cause].push_back(point);
    }
    std::string text;
    for (const auto& [cause, points] : by_cause) {
        text += fmt::format("{} at {}, such as {}:\n  {}\n", cause, counted(std::ssize(points), "point"),
                            settings_text(grid.settings_of(points.front())), rows.at(points.front()).problem);
    }
    return text;
}

std::string caveats_text(const Measurements& rows) {
    // A sweep over a key of the chip has one for each value.
    constexpr std::size_t kMostShown = 3;
    std::vector<Measurement> points;
    for (const auto& [point, row] : rows) points.push_back(row);
    std::vector<std::string> caveats = caveats_of(points);
    caveats.resize(std::min(caveats.size(), kMostShown));
    return caveat_lines(caveats, {});
}

std::string suppressed_text(const Measurements& rows) {
    const auto wrong =
        std::ranges::count_if(rows, [](const auto& entry) { return entry.second.ok() && entry.second.values_wrong; });
    return wrong == 0 ? ""
                      : fmt::format("Values are wrong at {} with the status ok: the mismatch is suppressed.\n",
                                    counted(wrong, "point"));
}

std::string sweep_text(const SweepRecord& record) {
    constexpr std::size_t kMostRowsShown = 40;
    std::string text;
    if (!record.rows.empty() && record.rows.size() <= kMostRowsShown) {
        text =
            table(cells_of(record.grid, record.rows), std::string(record.grid.axes().size(), 'r') + "lrrll", "") + "\n";
    }
    if (record.shard.count > 1) text += fmt::format("Shard {}/{}, ", record.shard.number, record.shard.count);
    text += status_counts(record.rows) + "\n" + suppressed_text(record.rows) + caveats_text(record.rows) +
            unchecked_text(record) + idle_axes_text(record);
    text += record.has_edges ? edges_text(record) : fastest_text(record) + failures_text(record.grid, record.rows);
    return printable(text);
}

}  // namespace ascsim
