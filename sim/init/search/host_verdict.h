// Puts calls to an operator's inference and tiling functions, many in one process.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/host/operator/operator_def.h"
#include "sim/host/operator/process/comparison_log.h"
#include "sim/init/search/call_space.h"

namespace ascsim {

struct HostVerdict {
    /// With the outputs that inference gave.
    GuessedCall call;
    std::optional<Diagnostic> refusal;
    ComparisonLog log;
    HostWish wish = HostWish::None;
    std::string symbol;
    std::size_t library = 0;
};

void archive_members(Archive& archive, HostVerdict& one);

/// For the process that has loaded the host code. They are judged in a forked copy, and a crash or a hang is a refusal.
std::vector<HostVerdict> judge_calls(const CallSpace& space, const Operator& op, std::span<const GuessedCall> calls);

}  // namespace ascsim
