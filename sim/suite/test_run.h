// Tests many projects side by side. Each project is planned in one worker, and each of its cases runs in another.
#pragma once

#include <vector>

#include "sim/suite/case_result.h"
#include "sim/suite/test_request.h"

namespace ascsim {

struct TestResults {
    std::vector<ProjectResult> projects;
    /// Projects under the named folders that are not declared for the chip.
    std::size_t for_other_chips = 0;
    /// Whether the shards before this one have all the cases.
    bool is_spare_shard = false;

    std::size_t count(CaseVerdict verdict) const;
    /// That of the worst case, or `invalid` if no case ran to a verdict and it is no spare shard.
    Status status() const;
};

/// Throws Error if the request names no project.
TestResults run_tests(const TestRequest& request);

}  // namespace ascsim
