#include "sim/suite/test_run.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <deque>

#include "sim/base/archive.h"
#include "sim/driver/simulate.h"
#include "sim/explore/progress.h"
#include "sim/explore/workers.h"
#include "sim/report/path_names.h"
#include "sim/suite/project_plan.h"

namespace ascsim {
namespace {

/// A plan travels as the one note of a run's result, which also carries a failure or a crash.
RunResult plan_in_worker(const FoundProject& project, const TestRequest& request, const Shard& shard) {
    // What host code prints would be mixed with that of other projects.
    if (const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) dup2(nowhere, STDOUT_FILENO);
    ProjectResult plan = plan_project(project, request, shard);
    Archive archive;
    archive(plan);
    return {.notes = {archive.written()}};
}

class TestRunner {
public:
    TestRunner(const TestRequest& request, const std::vector<FoundProject>& all) : request_(request) {
        // Too few projects are split by their cases instead.
        const bool by_project = all.size() >= request.shard.count;
        case_shard_ = by_project ? Shard{} : request.shard;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!by_project || request.shard.has(i)) projects_.push_back(all[i]);
            // Shards may share an output folder.
            if (!by_project) projects_.back().out += fmt::format(".shard-{}", request.shard.number);
        }
        results_.resize(projects_.size());
    }

    std::vector<ProjectResult> run() {
        progress_.emplace("test", projects_.size());
        run_jobs(request_.workers, [&]() -> std::optional<Job> {
            if (ready_.empty()) return started_ < projects_.size() ? std::optional(plan_job(started_++)) : std::nullopt;
            Job job = std::move(ready_.front());
            ready_.pop_front();
            return job;
        });
        progress_.reset();
        return results_;
    }

private:
    Job plan_job(std::size_t index) {
        return {[this, index] { return plan_in_worker(projects_[index], request_, case_shard_); },
                [this, index](const RunResult& end, const std::vector<Input>&) {
                    ProjectResult& project = results_[index];
                    if (end.status == Status::Ok) {
                        Archive{end.notes.at(0)}(project);
                    } else {
                        judge_run(project.cases.emplace_back(), end, request_.options.strict);
                    }
                    project.name = short_path(projects_[index].folder);
                    for (CaseResult& each : project.cases) {
                        if (each.verdict == CaseVerdict::Planned) ready_.push_back(case_job(project, each));
                    }
                    advance_if_done(project);
                }};
    }

    Job case_job(const ProjectResult& project, CaseResult& planned) {
        return {[this, &planned] { return simulate(RunRequest{planned.run_file}, request_.options); },
                [this, &project, &planned](const RunResult& end, const std::vector<Input>&) {
                    judge_run(planned, end, request_.options.strict);
                    advance_if_done(project);
                }};
    }

    void advance_if_done(const ProjectResult& project) {
        if (progress_ && std::ranges::count(project.cases, CaseVerdict::Planned, &CaseResult::verdict) == 0)
            progress_->advance();
    }

    const TestRequest& request_;
    Shard case_shard_;
    std::vector<FoundProject> projects_;
    std::vector<ProjectResult> results_;
    std::size_t started_ = 0;
    std::deque<Job> ready_;
    std::optional<Progress> progress_;
};

}  // namespace

std::size_t TestResults::count(CaseVerdict verdict) const {
    std::size_t total = 0;
    for (const ProjectResult& each : projects) total += std::ranges::count(each.cases, verdict, &CaseResult::verdict);
    return total;
}

Status TestResults::status() const {
    Status worst = Status::Ok;
    for (const ProjectResult& project : projects) {
        for (const CaseResult& each : project.cases) worst = std::max(worst, each.status);
    }
    const bool tested = count(CaseVerdict::Passed) + count(CaseVerdict::Unchecked) != 0;
    return worst == Status::Ok && !tested && !is_spare_shard ? Status::Invalid : worst;
}

TestResults run_tests(const TestRequest& request) {
    const FoundProjects found = find_projects(request);
    TestResults results{TestRunner(request, found.projects).run(), found.for_other_chips};
    results.is_spare_shard = request.shard.number > 1 && found.projects.size() < request.shard.count &&
                             std::ranges::all_of(results.projects, [](const auto& each) { return each.cases.empty(); });
    return results;
}

}  // namespace ascsim
