// Finding, reading and printing chip files.
#pragma once

#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/config/value.h"

namespace ascsim {

struct RunSpec;

/// A built-in chip, whatever the letter case and with or without `Ascend`, or else a chip file. The overrides are all
/// the --set pairs: those whose key starts with `chip.` apply, and the rest are ignored.
ChipSpec load_chip(const std::string& name_or_file, const std::vector<Override>& overrides = {});

/// The run's chip, with its overrides.
ChipSpec load_chip(const RunSpec& run);

/// The names of the built-in chips, sorted.
std::vector<std::string> list_chips();

/// A chip file without `extends` that loads as the same chip. Each value keeps the note of its source.
std::string format_chip_file(const std::string& name_or_file, const std::vector<Override>& overrides = {});

}  // namespace ascsim
