// Chip files for a program that embeds the model. It is installed as <ascsim/installed_chips.h>, for
// ascsim::chip_files.
#pragma once

#include <string>

#include "models/isa/chip_spec.h"

namespace ascsim {

/// A built-in chip such as "910B1", or else a chip file. `data_folder` is the installed share/ascsim, which the CMake
/// target gives as ASCSIM_DATA_DIR; the first call's counts. Throws std::runtime_error, with the cause and its place.
ChipSpec read_chip_spec(const std::string& name_or_file, const std::string& data_folder);

}  // namespace ascsim
