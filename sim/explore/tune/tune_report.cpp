#include "sim/explore/tune/tune_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/explore/sweep/sweep_report.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// For a winner without a range.
constexpr double kPlainTiePercent = 3;

std::string leaders_table(const Grid& grid, const Tuning& tuning, std::optional<double> tie_percent) {
    const double spread = tuning.rows.at(tuning.leaders.front()).spread;
    const bool by_range = !tie_percent && spread > 0;
    const double tie = by_range ? spread - 1 : tie_percent.value_or(kPlainTiePercent) / 100;
    std::vector<std::vector<std::string>> cells(1, {"rank"});
    for (const Axis& axis : grid.axes()) cells.front().push_back(axis.key);
    cells.front().insert(cells.front().end(), {"duration", "behind", "bound", ""});
    const double best = tuning.rows.at(tuning.leaders.front()).duration_us;
    bool any_tie = false;
    for (const PointNumber point : tuning.leaders) {
        const Measurement& row = tuning.rows.at(point);
        const bool wins = point == tuning.leaders.front();
        const bool ties = !wins && row.duration_us <= best * (1 + tie);
        any_tie = any_tie || ties;
        std::vector<std::string> line{std::to_string(cells.size())};
        for (const Override& setting : grid.settings_of(point)) line.push_back(setting.value);
        line.insert(line.end(), {time_text(row.duration_us), wins ? "" : "+" + percent_text(row.duration_us / best - 1),
                                 row.bound, ties ? "tie" : ""});
        cells.push_back(std::move(line));
    }
    const std::string reach =
        by_range ? fmt::format("the error range of the best point, which is at most {:.0f}% slower", 100 * tie)
                 : fmt::format("{:g}% of the best point", 100 * tie);
    return table(cells, std::string(grid.axes().size() + 3, 'r') + "ll", "") +
           (any_tie
                ? fmt::format("A tie is within {}. The model cannot distinguish times that are this close.\n", reach)
                : "");
}

std::string gain_text(const Measurement& start, const Measurement& best) {
    if (!start.ok()) return fmt::format("The starting point failed, so the gain is unknown:\n  {}\n", start.problem);
    const std::string before = time_text(start.duration_us);
    if (best.duration_us >= start.duration_us) {
        return fmt::format("No gain: the starting point takes {}, and no point is faster.\n", before);
    }
    return fmt::format("Gain: {} less time than the starting point's {}, or {:.2f} times as fast.\n",
                       percent_text(1 - best.duration_us / start.duration_us), before,
                       start.duration_us / best.duration_us);
}

std::string rejected_text(const Tuning& tuning, const Measurement& best) {
    const auto faster = std::ranges::count_if(tuning.rows, [&](const Measurements::value_type& entry) {
        return !entry.second.correct() && entry.second.cycles && entry.second.duration_us < best.duration_us;
    });
    return faster == 0 ? ""
                       : fmt::format("Rejected {} that took less time but had errors.\n", counted(faster, "point"));
}

}  // namespace

std::string tuning_text(const Grid& grid, const Tuning& tuning, std::optional<double> tie_percent) {
    std::string text = tuning.rows.size() == grid.size()
                           ? fmt::format("Tried all {}\n", status_counts(tuning.rows))
                           : fmt::format(
                                 "The budget did not allow all {} points, so tune searched only some of them, and a "
                                 "faster one may exist.\nTried {}\n",
                                 grid.size(), status_counts(tuning.rows));
    if (tuning.ranked_quickly)
        text +=
            "Points were ranked by timing only, and the fastest were then run with values and checks. The others are "
            "unchecked.\n";
    text += failures_text(grid, tuning.rows) + suppressed_text(tuning.rows) + caveats_text(tuning.rows);
    if (tuning.leaders.empty()) return printable(text + "\nNo point is correct.\n");

    const Measurement& best = tuning.rows.at(tuning.leaders.front());
    text +=
        fmt::format("{}\n{}\nBest: {}, {}\n{}", rejected_text(tuning, best), leaders_table(grid, tuning, tie_percent),
                    settings_text(grid.settings_of(tuning.leaders.front())), time_text(best.duration_us),
                    gain_text(tuning.start, best));
    if (tuning.of_program) {
        text += "Its values are checked only by the program itself, through its exit code.\n";
    } else if (!best.values_checked) {
        text += "Its values are not all checked: give each output a `formula` or `expect`, or the run a `reference`.\n";
    }
    return printable(text);
}

}  // namespace ascsim
