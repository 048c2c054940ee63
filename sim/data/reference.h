// Runs a run file's `reference` script in Python, and holds the arrays that it returned.
#pragma once

#include <filesystem>
#include <optional>

#include "sim/config/run_spec.h"
#include "sim/data/comparison.h"

namespace ascsim {

class ReferenceResults {
public:
    /// The arrays pass through files in `folder`. Throws `invalid-input`, at the script's line where it has one.
    ReferenceResults(const RunSpec& run, std::filesystem::path folder);

    /// Empty if the script returned nothing for this output.
    std::optional<Expectation> expectation(const TensorSpec& output) const;

private:
    const RunSpec& run_;
    std::filesystem::path folder_;
};

}  // namespace ascsim
