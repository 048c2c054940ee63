#include "sim/explore/workers.h"

#include <list>
#include <vector>

namespace ascsim {
namespace {

struct Worker {
    explicit Worker(Job given) : job(std::move(given)), process([this] { return encode_result(guarded(job.run)); }) {}

    Job job;
    ChildProcess process;
};

}  // namespace

void run_jobs(std::size_t workers, const std::function<std::optional<Job>()>& next) {
    std::list<Worker> running;
    while (true) {
        if (std::optional<Job> job = running.size() < workers ? next() : std::nullopt) {
            running.emplace_back(std::move(*job));
            continue;
        }
        if (running.empty()) return;
        std::vector<ChildProcess*> processes;
        for (Worker& worker : running) processes.push_back(&worker.process);
        const auto ended =
            std::next(running.begin(), static_cast<std::ptrdiff_t>(ChildProcess::wait_for_any(processes)));
        ended->job.finished(result_of(ended->process.wait()));
        running.erase(ended);
    }
}

}  // namespace ascsim
