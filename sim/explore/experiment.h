// One run file, run under many settings: what sweep and tune have in common.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/explore/grid.h"
#include "sim/explore/measurement.h"
#include "sim/explore/workers.h"
#include "sim/run/request.h"

namespace ascsim {

using Settings = std::vector<Override>;
using Measurements = std::map<PointNumber, Measurement>;

struct Experiment {
    RunRequest request;
    /// Quiet, and without an output folder.
    RunOptions options;
    std::size_t workers = 1;

    Job job(const Settings& settings, std::function<void(const Measurement&)> finished) const;
    /// The results are in the order of the settings.
    std::vector<Measurement> measure_all(const std::vector<Settings>& points, const std::string& label) const;
    /// The diagnostics of the first point with each set of codes, which runs again for them. A message names its point.
    std::vector<Diagnostic> typical_diagnostics(const Grid& grid, const Measurements& rows) const;

    /// Throws the error that every point would have, whatever its values: a misspelt key, or a broken run file.
    void reject_if_hopeless(const Grid& grid) const;

    /// Differs if anything does that could change a result: the version, the run file, the chip, the sources, the data
    /// or the options. It is the same on another machine and in another folder.
    std::string fingerprint(const Grid& grid) const;
};

}  // namespace ascsim
