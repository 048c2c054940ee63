// Stops a trial launch after an amount of simulated work, which is the same on every host and under any load.
#pragma once

#include <csignal>
#include <cstdint>

#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class WorkLimit : public RuntimeListener {
public:
    void issued(CoreId /*core*/, const Command& /*command*/) override { add(kWorkOfCommand); }
    void retired(const Step& step) override {
        // A copy's cycles are mostly latency, which takes no time to simulate.
        const bool computes = step.command.pipe == Pipe::Vector || step.command.pipe == Pipe::Cube;
        add((step.end - step.start).value / (computes ? 1 : 16));
    }
    void scalar_accessed(const ScalarAccess& /*access*/) override { add(kWorkOfScalarAccess); }
    void elements_accessed(const ElementRun& run) override { add(run.count * kWorkOfScalarAccess); }
    void warp_ran(const WarpRound& round) override { add(std::ssize(round.accesses) * kWorkOfCommand); }

private:
    /// In cycles of the vector or cube unit that take as long to simulate.
    static constexpr std::int64_t kWorkOfCommand = 20;
    static constexpr std::int64_t kWorkOfScalarAccess = 4;
    static constexpr std::int64_t kMostWork = 30'000'000;

    void add(std::int64_t work) {
        // It is the signal of the timeout, so the launch ends in the same way.
        if (work_ <= kMostWork && work_ + work > kMostWork) std::raise(SIGALRM);
        work_ += work;
    }

    std::int64_t work_ = 0;
};

}  // namespace ascsim
