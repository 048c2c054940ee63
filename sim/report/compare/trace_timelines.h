// `ascsim compare --timeline`: the pipes of simulated runs, one run above the other, read back from their traces.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/report/style.h"

namespace ascsim {

/// Each run is an output folder or a trace.json. Throws Error if one has no trace that ascsim wrote.
std::string trace_timelines_text(const std::vector<std::filesystem::path>& runs, const Style& style);

}  // namespace ascsim
