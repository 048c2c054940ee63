// Runs a run file's `reference` script in Python, and holds the arrays that it returned.
#pragma once

#include <optional>

#include "sim/base/files.h"
#include "sim/config/run_spec.h"
#include "sim/data/comparison.h"

namespace ascsim {

class ReferenceResults {
public:
    /// Throws `invalid-input`, at the script's line where it has one.
    explicit ReferenceResults(const RunSpec& run);

    /// Empty if the script returned nothing for this output. Valid as long as this object is.
    std::optional<Expectation> expectation(const TensorSpec& output) const;

private:
    const RunSpec& run_;
    TemporaryFolder folder_;
};

}  // namespace ascsim
