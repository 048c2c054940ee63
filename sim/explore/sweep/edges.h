// The sizes at which kernels break, and the smallest size at which a failure still shows.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/explore/grid.h"
#include "sim/report/result.h"

namespace ascsim {

/// The counts that a kernel's arithmetic divides a size by: the elements of a 32-byte block, of a repeat and of a
/// tile, the cores, and their products.
using Units = std::set<std::int64_t>;

/// Takes the tiles and the cores from one launch of the run file as it stands, if that gets so far.
Units units_of(const RunSpec& run, const RunResult& launch);

/// The ends of the range, and around the first two and the last multiples of each unit. In rising order.
std::vector<std::int64_t> edge_sizes(const SizeRange& range, const Units& units);

/// For each size, whether it fails in the way that is being shrunk.
using FailureTest = std::function<std::vector<bool>(const std::vector<std::int64_t>& sizes)>;

/// A size from `low` to `failing` that fails, as small as a bounded search finds. Failures need not be monotonic.
std::int64_t shrink_size(std::int64_t failing, std::int64_t low, const Units& units, const FailureTest& fails);

/// A sentence on what sets the passing sizes apart, if something simple does.
std::optional<std::string> pattern_of(const std::set<std::int64_t>& passing, const std::set<std::int64_t>& failing);

}  // namespace ascsim
