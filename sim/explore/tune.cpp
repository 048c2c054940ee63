#include "sim/explore/tune.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/explore/progress.h"
#include "sim/explore/search.h"
#include "sim/explore/sweep_report.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

constexpr std::size_t kLeaderCount = 6;

using Ranking = std::set<std::pair<double, PointNumber>>;

/// With so much data, values cost far more host time than timing does.
bool has_large_tensors(const RunRequest& request) {
    constexpr Bytes kLarge{64 << 20};
    try {
        Bytes total;
        const RunSpec run = request.load();
        for (const TensorSpec* tensor : run.all_tensors()) total += tensor->size();
        return total > kLarge;
    } catch (const Error&) {
        return false;
    }
}

class Tuner {
public:
    Tuner(const Experiment& experiment, const Grid& grid, double budget)
        : quick_(experiment), thorough_(experiment), grid_(grid), budget_(budget), search_(grid) {
        quick_.options.timing_only = experiment.options.timing_only || has_large_tensors(experiment.request);
        thorough_.options.timing_only = false;
        thorough_.options.checks = true;
        tuning_.ranked_quickly = !quick_.options.runs_checks();
    }

    Tuning run() {
        tuning_.start = thorough_.measure_all({{}}, "starting point").front();
        limit_each_run();
        Progress progress("tune", grid_.size(), budget_);
        run_jobs(quick_.workers, [&] { return next_job(progress); });
        for (const auto& [duration, point] : checked_) tuning_.leaders.push_back(point);
        return std::move(tuning_);
    }

private:
    /// A point that never ends must not use up the budget.
    void limit_each_run() {
        constexpr double kLeastSeconds = 5;
        const double limit = std::max({kLeastSeconds, budget_ / 4, 10 * clock_.seconds()});
        for (RunOptions* options : {&quick_.options, &thorough_.options}) {
            if (options->timeout_seconds == RunOptions::kDefaultTimeout) options->timeout_seconds = limit;
        }
    }

    bool would_lead(double duration) const {
        return checked_.size() < kLeaderCount || duration <= checked_.rbegin()->first;
    }

    std::optional<Job> next_job(Progress& progress) {
        while (!unchecked_.empty()) {
            const auto [duration, point] = unchecked_.extract(unchecked_.begin()).value();
            if (would_lead(duration)) return checking_job(point);
            search_.found(point, duration);
        }
        const std::optional<PointNumber> point = started_ && clock_.seconds() > budget_ ? std::nullopt : search_.next();
        if (!point) return std::nullopt;
        started_ = true;
        Job job = tuning_.ranked_quickly ? ranking_job(*point) : checking_job(*point);
        job.finished = [&progress, record = std::move(job.finished)](const RunResult& result) {
            record(result);
            progress.advance();
        };
        return job;
    }

    Job ranking_job(PointNumber point) {
        return quick_.job(grid_.settings_of(point), [this, point](const Measurement& row) {
            tuning_.rows[point] = row;
            if (row.ok()) unchecked_.emplace(row.duration_us, point);
        });
    }

    Job checking_job(PointNumber point) {
        return thorough_.job(grid_.settings_of(point), [this, point](const Measurement& row) {
            tuning_.rows[point] = row;
            if (!row.ok()) return;
            search_.found(point, row.duration_us);
            checked_.emplace(row.duration_us, point);
            if (checked_.size() > kLeaderCount) checked_.erase(std::prev(checked_.end()));
        });
    }

    Experiment quick_;
    Experiment thorough_;
    const Grid& grid_;
    double budget_;
    Stopwatch clock_;
    Search search_;
    bool started_ = false;
    Ranking unchecked_;
    Ranking checked_;
    Tuning tuning_;
};

std::string leaders_table(const Grid& grid, const Tuning& tuning, double tie) {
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
    return table(cells, std::string(grid.axes().size() + 3, 'r') + "ll", "") +
           (any_tie
                ? fmt::format("A tie is within {:g}% of the best, too close for the model to tell apart.\n", 100 * tie)
                : "");
}

std::string gain_text(const Measurement& start, const Measurement& best) {
    if (!start.ok())
        return fmt::format("The starting point is not ok, so there is no gain to give:\n  {}\n", start.problem);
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
        return !entry.second.ok() && entry.second.cycles && entry.second.duration_us < best.duration_us;
    });
    return faster == 0 ? ""
                       : fmt::format("Rejected {} that took less time but had errors.\n", counted(faster, "point"));
}

}  // namespace

Tuning tune(const Experiment& experiment, const Grid& grid, double budget_seconds) {
    experiment.reject_if_hopeless(grid);
    return Tuner(experiment, grid, budget_seconds).run();
}

std::string tuning_text(const Grid& grid, const Tuning& tuning, double tie) {
    std::string text =
        tuning.rows.size() == grid.size()
            ? fmt::format("Tried all {}\n", status_counts(tuning.rows))
            : fmt::format(
                  "The budget did not allow all {} points, so tune searched, and a faster one may exist.\n"
                  "Tried {}\n",
                  grid.size(), status_counts(tuning.rows));
    if (tuning.ranked_quickly)
        text += "Points were ranked by timing; the leading ones were then run with values and checks.\n";
    text += failures_text(grid, tuning.rows);
    if (tuning.leaders.empty()) return printable(text + "\nNo point is correct.\n");

    const Measurement& best = tuning.rows.at(tuning.leaders.front());
    text += fmt::format("{}\n{}\nBest: {}, {}\n{}", rejected_text(tuning, best), leaders_table(grid, tuning, tie),
                        settings_text(grid.settings_of(tuning.leaders.front())), time_text(best.duration_us),
                        gain_text(tuning.start, best));
    if (!best.values_checked) {
        text += "Its values are not all checked: give each output a `formula` or `expect`, or the run a `reference`.\n";
    }
    return printable(text);
}

}  // namespace ascsim
