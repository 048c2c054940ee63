// What to try after a call that the host code accepted has failed in its launch.
#pragma once

#include <vector>

#include "sim/init/search/call_space.h"

namespace ascsim {

/// Likeliest first. They change only what was guessed, and none hides a part of an output that the kernel leaves out.
std::vector<GuessedCall> repaired_calls(const CallSpace& space, const GuessedCall& call,
                                        const std::vector<Diagnostic>& diagnostics);

}  // namespace ascsim
