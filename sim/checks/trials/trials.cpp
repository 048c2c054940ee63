#include "sim/checks/trials/trials.h"

namespace ascsim {

void Trials::take(Snapshot& snapshot) {
    const std::optional<std::string> request = snapshot.take();
    if (!request) return;
    wants_checkpoint_ = false;
    in_copy_();
    Archive rest(*request);
    Starter starter = nullptr;
    rest(starter);
    running_ = starter({snapshot, memory_, results_}, rest);
}

void Trials::launch_started(const Launch& launch) {
    // A snapshot takes a millisecond or more, which a program's thousands of launches must not pay.
    constexpr int kLaunchesTried = 64;
    wants_checkpoint_ = ++launches_[launch.kernel] <= kLaunchesTried;
}

void Trials::take_checkpoint() {
    wants_checkpoint_ = false;
    checkpoint_time_ = std::clock();
    take(checkpoint_);
}

double Trials::ample_seconds() const {
    constexpr double kLeast = 3;
    constexpr double kTimesTheRun = 8;
    return kLeast + kTimesTheRun * static_cast<double>(std::clock() - checkpoint_time_) / CLOCKS_PER_SEC;
}

}  // namespace ascsim
