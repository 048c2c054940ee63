// The time of scalar code, on an in-order pipeline that stalls when it uses a result which is not ready.
#pragma once

#include <span>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/isa/scalar_operation.h"

namespace ascsim {

/// The cycle in which an access to UB or GM reaches the memory. It is spent there, and is no part of a schedule.
constexpr Cycles kAccessIssue{1};

/// In 1/Rate::kScale of a cycle.
struct ScalarCharge {
    std::uint32_t step = 0;
    std::uint32_t line = 0;
    std::int64_t time = 0;
};

/// A stall is charged to the step that stalls, at the line of the operation that it waits for.
std::vector<ScalarCharge> schedule_scalar_code(std::span<const ScalarOperation> code, const ScalarPipeline& pipeline);

}  // namespace ascsim
