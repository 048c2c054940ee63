// The two kinds of case that JSON files hold.
#pragma once

#include <filesystem>

#include "sim/shipped/stated_case.h"

namespace ascsim {

void read_atk_cases(const std::filesystem::path& file, const Value& cases, StatedCases& found);
void read_msopst_cases(const std::filesystem::path& file, const Value& cases, StatedCases& found);

}  // namespace ascsim
