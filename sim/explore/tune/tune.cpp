#include "sim/explore/tune/tune.h"

#include <algorithm>
#include <set>

#include "sim/explore/progress.h"
#include "sim/explore/tune/search.h"
#include "sim/explore/tune/unused_keys.h"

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
        tuning_.of_program = experiment.request.program.has_value();
        tuning_.ranked_quickly = !quick_.options.runs_checks();
    }

    Tuning run() {
        tuning_.start = thorough_.measure_all({{}}, "starting point").front();
        start_seconds_ = clock_.seconds();
        reject_unused_keys(limited(thorough_, 0), grid_);
        quick_ = limited(quick_, budget_ / 4);
        thorough_ = limited(thorough_, budget_ / 4);
        Progress progress("tune", grid_.size(), budget_);
        run_jobs(quick_.workers, [&] { return next_job(progress); });
        for (const auto& [duration, point] : checked_) tuning_.leaders.push_back(point);
        return std::move(tuning_);
    }

private:
    /// A point that never ends must not use up the budget.
    Experiment limited(Experiment experiment, double allowance) const {
        constexpr double kLeastSeconds = 5;
        double& limit = experiment.options.timeout_seconds;
        if (limit == RunOptions::kDefaultTimeout) limit = std::max({kLeastSeconds, allowance, 10 * start_seconds_});
        return experiment;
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
        job.finished = [&progress, record = std::move(job.finished)](const RunResult& result,
                                                                     const std::vector<Input>& read) {
            record(result, read);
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
            if (!row.correct()) return;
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
    double start_seconds_ = 0;
    Search search_;
    bool started_ = false;
    Ranking unchecked_;
    Ranking checked_;
    Tuning tuning_;
};

}  // namespace

Tuning tune(const Experiment& experiment, const Grid& grid, double budget_seconds) {
    experiment.reject_if_hopeless(grid);
    return Tuner(experiment, grid, budget_seconds).run();
}

}  // namespace ascsim
