// The table of a chip file's keys, and the rules that make a chip one that the model can run.
#pragma once

#include "models/isa/chip_spec.h"
#include "sim/config/chip_reader.h"

namespace ascsim {

ChipSpec read_chip(ChipReader& reader);

}  // namespace ascsim
