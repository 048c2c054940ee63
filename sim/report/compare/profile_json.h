// Two profiles as JSON, for scripts that want msprof's figures without reading its many layouts.
#pragma once

#include <string>

#include "sim/report/compare/profile.h"

namespace ascsim {

std::string profiles_json(const Profile& a, const Profile& b);

}  // namespace ascsim
