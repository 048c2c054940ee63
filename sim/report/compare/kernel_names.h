// How the vendor's profiler spells a kernel's name.
#pragma once

#include <string>

namespace ascsim {

/// The profiler changes a name's letter case and underscores, mangles it, and adds a scope, a hash, a tiling key and
/// the like. So add_custom is AddCustom_9f2c_1, add_custom_0_mix_aiv or _Z10add_customPh, but not AddCustomV2.
bool profiler_calls_it(const std::string& kernel, const std::string& listed);

}  // namespace ascsim
