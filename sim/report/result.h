// The outcome of one run. It crosses from the forked simulation to its parent as JSON text.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/report/launch_report.h"

namespace ascsim {

class LaunchStore;

struct OutputReport {
    std::string name;
    /// Whether it was compared with expected values.
    bool checked = false;
    std::int64_t elements = 0;
    std::int64_t mismatches = 0;
    double max_abs_error = 0;
};

/// What trace.json holds.
struct TraceTotals {
    std::int64_t events = 0;
    std::int64_t slices = 0;
    std::int64_t arrows = 0;
    /// If the trace reached its cap: the time up to which it is complete.
    std::optional<double> cut_at_us;
};

struct RunResult {
    Status status = Status::Ok;
    /// The chip's name. Empty if the run ended before it was known.
    std::string chip;
    /// A program's repeated launches have their details in `launch_store`. for_each_launch() gives them whole.
    std::vector<LaunchReport> launches;
    std::vector<OutputReport> outputs;
    std::vector<Diagnostic> diagnostics;
    /// Sentences for the user about how the run went, such as that it had to start again with values.
    std::vector<std::string> notes;
    std::optional<TraceTotals> trace;
    std::shared_ptr<const LaunchStore> launch_store;
    /// Of every tensor after the launch, if the run's options asked for it.
    std::string tensor_digest;
    /// As ChipSpec::timing_changes.
    std::string chip_changes;
    /// What a program's main() returned.
    int exit_code = 0;
};

/// Only decode_result of the same build can read it.
std::string encode_result(RunResult result);
/// Nothing for bytes that are cut short, as a killed child leaves them.
std::optional<RunResult> decode_result(std::string_view bytes);
std::string encode_launch(LaunchReport launch);
LaunchReport decode_launch(std::string_view bytes);

}  // namespace ascsim
