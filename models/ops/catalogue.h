// The instruction set: every operation, gathered from the table of each family.
#pragma once

#include <span>
#include <string_view>

#include "models/isa/operation.h"

namespace ascsim {

std::span<const Operation* const> all_operations();

/// Null if there is none of that name.
const Operation* find_operation(std::string_view name);

}  // namespace ascsim
