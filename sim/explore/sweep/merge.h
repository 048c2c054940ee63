// Joins the shards of a sweep.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/explore/sweep/journal.h"

namespace ascsim {

/// The whole sweep. Throws `invalid-input`, naming each shard that is missing, unfinished or of another sweep.
SweepRecord merge_shards(const std::vector<std::filesystem::path>& folders);

}  // namespace ascsim
