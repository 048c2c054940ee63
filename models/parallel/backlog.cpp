#include "models/parallel/backlog.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "models/parallel/host_threads.h"

namespace ascsim {
namespace {

/// A smaller job takes less time than handing it over, and a smaller total less than starting the threads.
constexpr std::int64_t kSmallestJob = 1 << 18;
constexpr std::int64_t kSmallestTotal = 1 << 26;
/// With this many jobs waiting, a thread is worth waking. With that many, the simulation's thread helps.
constexpr std::size_t kJobsToWake = 8;
constexpr std::size_t kMostJobs = 96;

}  // namespace

class Backlog::Jobs {
    struct DeferredJob {
        Work work;
        std::vector<std::byte> copies;
        Inputs inputs;
    };

    struct TargetJobs {
        std::vector<DeferredJob> waiting;
        bool running = false;

        std::size_t ready() const { return running ? 0 : waiting.size(); }
    };

public:
    ~Jobs() { stop(); }

    void add(const void* target, const Inputs& inputs, Work work) {
        if (!helpers_) helpers_.emplace(host_threads() - 1, [this] { help(); });
        DeferredJob job{std::move(work), std::move(next_copies_), {}};
        std::size_t size = 0;
        for (const std::span<const std::byte> input : inputs) size += input.size();
        job.copies.resize(std::max(job.copies.size(), size));
        std::byte* place = job.copies.data();
        for (std::size_t each = 0; each < inputs.size(); ++each) {
            job.inputs[each] = {place, inputs[each].size()};
            place = std::copy(inputs[each].begin(), inputs[each].end(), place);
        }

        Lock lock(mutex_);
        targets_[target].waiting.push_back(std::move(job));
        if (++waiting_ >= kJobsToWake) more_jobs_.notify_one();
        while (waiting_ >= kMostJobs) run_or_wait(lock, fullest());
        next_copies_ = {};
        if (spare_copies_.empty()) return;
        next_copies_ = std::move(spare_copies_.back());
        spare_copies_.pop_back();
    }

    void finish(const void* target) {
        Lock lock(mutex_);
        if (const auto found = targets_.find(target); found != targets_.end()) finish(lock, found->second);
        if (failure_) std::rethrow_exception(failure_);
    }

    /// Finishes every job, and ends the threads until the next add().
    void stop() {
        Lock lock(mutex_);
        stopping_ = true;
        more_jobs_.notify_all();
        for (auto& [target, jobs] : targets_) finish(lock, jobs);
        lock.unlock();
        helpers_.reset();
        stopping_ = false;
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// The jobs of one target run at a stretch, while its bytes are in the host's cache. Null if none can start.
    TargetJobs* fullest() {
        const auto found = std::ranges::max_element(targets_, {}, [](const auto& each) { return each.second.ready(); });
        return found != targets_.end() && found->second.ready() > 0 ? &found->second : nullptr;
    }

    void run(Lock& lock, TargetJobs& target) {
        std::vector<DeferredJob> jobs = std::exchange(target.waiting, {});
        waiting_ -= jobs.size();
        target.running = true;
        lock.unlock();
        std::exception_ptr failure;
        try {
            for (const DeferredJob& job : jobs) job.work(job.inputs);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure) failure_ = failure;
        target.running = false;
        for (DeferredJob& job : jobs) spare_copies_.push_back(std::move(job.copies));
        jobs_done_.notify_one();
    }

    void run_or_wait(Lock& lock, TargetJobs* target) {
        if (target != nullptr) return run(lock, *target);
        jobs_done_.wait(lock);
    }

    void finish(Lock& lock, TargetJobs& target) {
        while (target.running || !target.waiting.empty()) run_or_wait(lock, target.running ? fullest() : &target);
    }

    void help() {
        for (Lock lock(mutex_);;) {
            if (TargetJobs* target = fullest()) {
                run(lock, *target);
            } else if (stopping_) {
                return;
            } else {
                more_jobs_.wait(lock);
            }
        }
    }

    /// For the next add(), which fills it without the lock.
    std::vector<std::byte> next_copies_;
    std::mutex mutex_;
    std::condition_variable more_jobs_;
    std::condition_variable jobs_done_;
    std::map<const void*, TargetJobs> targets_;
    std::size_t waiting_ = 0;
    /// Those of finished jobs. Reusing them saves page faults.
    std::vector<std::vector<std::byte>> spare_copies_;
    std::exception_ptr failure_;
    bool stopping_ = false;
    std::optional<HelperThreads> helpers_;
};

Backlog::Backlog() {
    static const bool is_safe_to_fork = pthread_atfork(before_fork, nullptr, in_forked_child) == 0;
    if (is_safe_to_fork && host_threads() > 1) open = this;
}

Backlog::~Backlog() {
    open = nullptr;
    used = nullptr;
}

void Backlog::run(const void* target, std::int64_t size, const Inputs& inputs, Work work) {
    if (open == nullptr || size < kSmallestJob || (open->offered_ += size) < kSmallestTotal) {
        finish(target);
        return work(inputs);
    }
    if (!open->jobs_) open->jobs_ = std::make_unique<Jobs>();
    used = open->jobs_.get();
    used->add(target, inputs, std::move(work));
}

void Backlog::finish(const void* target) {
    if (used != nullptr) used->finish(target);
}

void Backlog::before_fork() {
    if (open != nullptr && open->jobs_) open->jobs_->stop();
}

void Backlog::in_forked_child() {
    if (open != nullptr) set_host_threads(1);
    open = nullptr;
    used = nullptr;
}

}  // namespace ascsim
