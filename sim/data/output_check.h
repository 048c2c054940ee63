// Checks a run's outputs against `expect`, `formula` and `reference`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct RunSpec;
struct TensorSpec;

struct OutputCheck {
    /// False if the run file gives nothing to check this output against.
    bool checked = false;
    std::int64_t mismatches = 0;
    /// Infinite if an element differs because one of its values is NaN or infinite.
    double max_abs_error = 0;
    /// The `mismatch` diagnostic, if any element differs.
    std::optional<Diagnostic> mismatch;
    /// The position of the first element that differs.
    std::int64_t first_mismatch = 0;
};

/// It derives the inputs' original values from the run file again, so the kernel may overwrite them. Check every output
/// before saving any, since a saved file may replace an input's.
class OutputChecker {
public:
    /// Construct it before simulating: it throws `invalid-input` for a bad formula, data file or initial value.
    /// The run must outlive it.
    explicit OutputChecker(const RunSpec& run);
    ~OutputChecker();
    OutputChecker(const OutputChecker&) = delete;
    OutputChecker& operator=(const OutputChecker&) = delete;

    /// The first call runs the reference script, and throws if that fails.
    OutputCheck check(const TensorSpec& output, std::span<const std::byte> bytes);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ascsim
