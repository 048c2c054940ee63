#include "sim/explore/sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/explore/progress.h"
#include "sim/explore/sweep/edges.h"
#include "sim/explore/sweep/sweep_report.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

constexpr std::uint64_t kMaxSweepPoints = 1'000'000;

Units probe_units(const Experiment& experiment) {
    Experiment timing = experiment;
    timing.options.timing_only = true;
    const RunSpec run = experiment.request.load();
    return units_of(run, timing.run({}));
}

Grid grid_of(const SweepPlan& plan, const Units& units) {
    std::vector<Axis> axes = plan.axes;
    if (plan.edges) {
        Axis& sizes = axes.emplace_back(Axis{plan.edges->key});
        for (const std::int64_t size : edge_sizes(*plan.edges, units)) sizes.values.push_back(std::to_string(size));
    }
    Grid grid(std::move(axes));
    if (grid.size() > kMaxSweepPoints) {
        throw Error(Code::Limit,
                    fmt::format("the sweep has {} points, and the limit is {}", grid.size(), kMaxSweepPoints), {},
                    "use larger steps, or search with ascsim tune");
    }
    return grid;
}

Measurements rows_to_resume_from(const std::filesystem::path& folder, const SweepRecord& record, InputWatch& inputs,
                                 const std::function<void(std::string_view)>& remark) {
    std::optional<SweepRecord> earlier = read_journal(folder);
    if (!earlier || earlier->finished) return {};
    if (earlier->fingerprint != record.fingerprint || earlier->host_fingerprint != record.host_fingerprint ||
        earlier->shard != record.shard) {
        remark("The unfinished sweep in this folder had different inputs, so this one starts from the beginning.");
        return {};
    }
    if (const std::optional<std::string> changed = inputs.resume(earlier->inputs)) {
        remark(fmt::format(
            "{} has changed since the unfinished sweep in this folder, so this one starts from the beginning.",
            *changed));
        return {};
    }
    // These may be due to the interruption, to a host that was short of time or memory, or to a file that was missing.
    std::erase_if(earlier->rows, [](const auto& row) { return row.second.status >= Status::Invalid; });
    remark(fmt::format("Resuming an interrupted sweep, with {} done.", counted(std::ssize(earlier->rows), "point")));
    return std::move(earlier->rows);
}

void run_missing_points(const Experiment& experiment, SweepRecord& record, Journal& journal) {
    std::vector<PointNumber> missing;
    for (PointNumber point = 0; point < record.grid.size(); ++point) {
        if (record.shard.has(point) && !record.rows.contains(point)) missing.push_back(point);
    }
    Progress progress("sweep", missing.size());
    auto next = missing.begin();
    run_jobs(experiment.workers, [&]() -> std::optional<Job> {
        if (next == missing.end()) return std::nullopt;
        const PointNumber point = *next++;
        return experiment.job(record.grid.settings_of(point), [&, point](const Measurement& row) {
            journal.add(point, record.rows[point] = row, experiment.inputs->take_new());
            progress.advance();
        });
    });
}

/// For each cause of failure, the point with the smallest size that has it.
std::map<std::string, PointNumber> smallest_failures(const SweepRecord& record) {
    std::map<std::string, PointNumber> smallest;
    for (const auto& [point, row] : record.rows) {
        if (row.status != Status::Failed) continue;
        PointNumber& known = smallest.try_emplace(row.cause, point).first->second;
        if (record.grid.positions_of(point).back() < record.grid.positions_of(known).back()) known = point;
    }
    return smallest;
}

ShrunkFailure shrink_failure(const Experiment& experiment, const SweepPlan& plan, std::int64_t low, const Units& units,
                             const Settings& settings, const Measurement& failure) {
    const auto with_size = [&](std::int64_t size) {
        Settings changed = settings;
        changed.back().value = std::to_string(size);
        return changed;
    };
    const std::int64_t start = std::stoll(settings.back().value);
    std::map<std::int64_t, std::string> problems{{start, failure.problem}};
    const std::int64_t size = shrink_size(start, low, units, [&](const std::vector<std::int64_t>& sizes) {
        std::vector<Settings> points(sizes.size());
        std::ranges::transform(sizes, points.begin(), with_size);
        std::vector<bool> failed;
        for (const Measurement& result : experiment.measure_all(points, "shrinking " + failure.cause)) {
            problems[sizes[failed.size()]] = result.problem;
            failed.push_back(result.cause == failure.cause);
        }
        return failed;
    });
    return {failure.cause, size, problems[size], command_for(plan.run_command, with_size(size))};
}

}  // namespace

std::string command_for(std::vector<std::string> words, const Settings& settings) {
    for (const Override& setting : settings)
        words.insert(std::ranges::find(words, "--"), {"--set", setting.key + "=" + setting.value});
    std::ranges::transform(words, words.begin(), shell_word);
    return join(words, " ");
}

SweepRecord run_sweep(const Experiment& experiment, const SweepPlan& plan, const std::filesystem::path& folder,
                      const std::function<void(std::string_view)>& remark) {
    const Units units = plan.edges ? probe_units(experiment) : Units{};
    const Grid grid = grid_of(plan, units);
    experiment.reject_if_hopeless(grid);
    SweepRecord record{experiment.fingerprint(grid), grid, plan.edges.has_value(), plan.shard};
    record.host_fingerprint = experiment.host_fingerprint();
    record.shortcut = experiment.options.timing_only ? "--timing-only" : experiment.options.checks ? "" : "--no-checks";
    SweepFolder files(folder);
    record.rows = rows_to_resume_from(folder, record, *experiment.inputs, remark);
    record.inputs = experiment.inputs->take_new();
    Journal journal(folder, record);
    run_missing_points(experiment, record, journal);
    if (plan.edges) {
        for (const auto& [cause, point] : smallest_failures(record)) {
            record.failures.push_back(
                shrink_failure(experiment, plan, plan.edges->low, units, grid.settings_of(point), record.rows[point]));
        }
    }
    experiment.inputs->check();
    // If these cannot be written, the sweep counts as unfinished and loses no point.
    files.write(record.grid, record.rows);
    journal.finish(record.failures);
    record.finished = true;
    return record;
}

}  // namespace ascsim
