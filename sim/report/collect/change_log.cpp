#include "sim/report/collect/change_log.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <queue>
#include <utility>

#include "sim/base/files.h"

namespace ascsim {

struct ChangeLog::Run {
    /// What is still in the file.
    std::size_t next;
    std::size_t end;
    /// What has been read, latest first.
    std::vector<CounterChange> ahead;
};

ChangeLog::ChangeLog(std::filesystem::path scratch, std::size_t run_length)
    : path_(std::move(scratch)),
      run_length_(run_length),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (file_ < 0) throw write_error(path_, errno);
    unlink(path_.c_str());
}

ChangeLog::~ChangeLog() { close(file_); }

void ChangeLog::store_run() {
    std::ranges::sort(latest_, {}, [](const CounterChange& change) { return change.time.value; });
    write_all(file_, {reinterpret_cast<const char*>(latest_.data()), latest_.size() * sizeof(CounterChange)}, path_);
    stored_ += latest_.size();
    latest_.clear();
}

void ChangeLog::refill(Run& run) const {
    constexpr std::size_t kAtOnce = 256;
    run.ahead.resize(std::min(kAtOnce, run.end - run.next));
    const std::size_t bytes = run.ahead.size() * sizeof(CounterChange);
    const ssize_t got = pread(file_, run.ahead.data(), bytes, static_cast<off_t>(run.next * sizeof(CounterChange)));
    if (got != static_cast<ssize_t>(bytes)) throw write_error(path_, got < 0 ? errno : EIO);
    run.next += run.ahead.size();
    std::ranges::reverse(run.ahead);
}

void ChangeLog::for_each_in_order(const std::function<void(const CounterChange&)>& visit) {
    store_run();
    std::vector<Run> runs;
    for (std::size_t first = 0; first < stored_; first += run_length_)
        refill(runs.emplace_back(Run{first, std::min(first + run_length_, stored_)}));

    const auto later = [](const Run* a, const Run* b) { return a->ahead.back().time > b->ahead.back().time; };
    std::priority_queue<Run*, std::vector<Run*>, decltype(later)> earliest(later);
    for (Run& run : runs) earliest.push(&run);
    while (!earliest.empty()) {
        Run& run = *earliest.top();
        earliest.pop();
        visit(run.ahead.back());
        run.ahead.pop_back();
        if (run.ahead.empty() && run.next < run.end) refill(run);
        if (!run.ahead.empty()) earliest.push(&run);
    }
}

}  // namespace ascsim
