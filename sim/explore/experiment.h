// One run file or program, run under many settings: what sweep and tune have in common.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/driver/request.h"
#include "sim/explore/grid.h"
#include "sim/explore/input_watch.h"
#include "sim/explore/measurement.h"
#include "sim/explore/workers.h"

namespace ascsim {

using Settings = std::vector<Override>;
using Measurements = std::map<PointNumber, Measurement>;

/// A few points that have, between them, the first values of every axis and the last. Keys that name files have few.
std::vector<Settings> sample_of(const Grid& grid);

struct Experiment {
    RunRequest request;
    /// Quiet, and without an output folder.
    RunOptions options;
    std::size_t workers = 1;
    /// Copies share it. Every run goes past it, and so may throw.
    std::shared_ptr<InputWatch> inputs = std::make_shared<InputWatch>(request.file);

    RunResult run(const Settings& settings) const;
    Job job(const Settings& settings, std::function<void(const Measurement&)> finished) const;
    /// The results are in the order of the settings.
    std::vector<Measurement> measure_all(const std::vector<Settings>& points, const std::string& label) const;
    /// The diagnostics of the first point with each set of codes, which runs again for them. A message names its point.
    std::vector<Diagnostic> typical_diagnostics(const Grid& grid, const Measurements& rows) const;

    /// Throws the error that every point would have, whatever its values: a misspelt key, or a broken run file.
    void reject_if_hopeless(const Grid& grid) const;

    /// Differs if ascsim does, or the run file, the chip, the sources, the data or the options. It is the same on
    /// another machine and in another folder. What only a run brings to light is left to `inputs`.
    std::string fingerprint(const Grid& grid) const;
    /// The same for what belongs to this machine: the compiler, Python, and the folders that they search.
    std::string host_fingerprint() const;
};

}  // namespace ascsim
