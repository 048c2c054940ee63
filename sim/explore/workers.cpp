#include "sim/explore/workers.h"

#include <list>
#include <vector>

#include "models/parallel/host_threads.h"
#include "sim/base/archive.h"

namespace ascsim {

void archive_members(Archive& archive, Input& one) { archive(one.path, one.aspect, one.stamp); }

namespace {

std::string work_on(const Job& job, std::size_t workers) {
    set_host_threads(host_threads() / workers);
    std::string result;
    std::vector<Input> inputs = inputs_read_by([&] { result = encode_result(guarded(job.run)); });
    Archive archive;
    archive(inputs, result);
    return archive.written();
}

struct Worker {
    Worker(Job given, std::size_t workers)
        : job(std::move(given)), process([this, workers] { return work_on(job, workers); }) {}

    Job job;
    ChildProcess process;
};

}  // namespace

void run_jobs(std::size_t workers, const std::function<std::optional<Job>()>& next) {
    std::list<Worker> running;
    while (true) {
        if (std::optional<Job> job = running.size() < workers ? next() : std::nullopt) {
            running.emplace_back(std::move(*job), workers);
            continue;
        }
        if (running.empty()) return;
        std::vector<ChildProcess*> processes;
        for (Worker& worker : running) processes.push_back(&worker.process);
        const auto ended =
            std::next(running.begin(), static_cast<std::ptrdiff_t>(ChildProcess::wait_for_any(processes)));
        ProcessResult end = ended->process.wait();
        std::vector<Input> inputs;
        const std::string output = std::move(end.output);
        Archive{output}(inputs, end.output);
        ended->job.finished(result_of(end), end.ok() ? inputs : std::vector<Input>{});
        running.erase(ended);
    }
}

}  // namespace ascsim
