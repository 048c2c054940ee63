// The few figures that bench, sweep and tune keep of each run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/report/result.h"

namespace ascsim {

struct Measurement {
    Status status = Status::Ok;
    /// Nothing unless the kernel ran to its end. The duration and the bound then mean nothing either.
    std::optional<std::int64_t> cycles;
    /// Rounded as in summary.json.
    double duration_us = 0;
    std::string bound;
    /// Of errors and warnings, sorted, each once.
    std::vector<std::string> codes;
    /// The code of the first error, and that error on one line.
    std::string cause;
    std::string problem;
    /// Whether it has outputs, and each was compared with expected values.
    bool values_checked = false;
    /// Also where `suppress` hides the mismatch, so that the status is ok.
    bool values_wrong = false;
    std::vector<std::string> caveats;
    /// As LaunchReport::spread. A journal does not keep it.
    double spread = 0;

    bool ok() const { return status == Status::Ok && cycles.has_value(); }
    bool correct() const { return ok() && !values_wrong; }
};

Measurement measure(const RunResult& result);

}  // namespace ascsim
