#include "sim/checks/trials/trials.h"

namespace ascsim {

void Trials::take(Snapshot& snapshot) {
    const std::optional<std::string> request = snapshot.take();
    if (!request) return;
    open_ = false;
    in_copy_();
    Archive rest(*request);
    Factory factory = nullptr;
    rest(factory);
    running_ = factory({snapshot, memory_, results_}, rest);
}

void Trials::launch_started(const Launch& launch) {
    open_ = true;
    spent_ = &checkpoints_[launch.kernel];
    covers_reads_ = may_checkpoint_reads();
}

void Trials::checkpoint_read() {
    ++spent_->for_reads;
    take_checkpoint();
}

void Trials::checkpoint_load() {
    if (!open_ || spent_->for_loads == kMostForLoads) return;
    ++spent_->for_loads;
    take_checkpoint();
}

void Trials::take_checkpoint() {
    open_ = false;
    checkpoint_time_ = std::clock();
    take(checkpoint_);
}

double Trials::ample_seconds() const {
    constexpr double kLeast = 3;
    constexpr double kTimesTheRun = 8;
    return kLeast + kTimesTheRun * static_cast<double>(std::clock() - checkpoint_time_) / CLOCKS_PER_SEC;
}

}  // namespace ascsim
