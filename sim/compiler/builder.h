// From sources to shared libraries: the cache has them, or else ascsim-compile builds them.
#pragma once

#include <string>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build/build_request.h"

namespace ascsim {

DeviceTarget device_target(const ChipSpec& chip);

/// Changes when Clang does, or a variable that steers it.
std::string clang_identity();
/// The part of that which another machine can share.
std::string clang_settings();

/// Throws Error. A cached build starts no process.
BuiltLibraries build_libraries(BuildRequest request);

}  // namespace ascsim
