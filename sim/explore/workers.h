// Many runs side by side, each in a process of its own.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "sim/base/inputs.h"
#include "sim/driver/isolation.h"

namespace ascsim {

struct Job {
    /// Runs in the worker.
    RunStep run;
    /// Runs here, when the worker has ended. It gets the result, and what the run read.
    std::function<void(const RunResult&, const std::vector<Input>&)> finished;
};

/// Asks `next` whenever a worker is free, and returns once it has no job to give and none is running.
void run_jobs(std::size_t workers, const std::function<std::optional<Job>()>& next);

}  // namespace ascsim
