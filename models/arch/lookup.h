// From a chip to the table of its generation.
#pragma once

#include <span>
#include <string>

#include "models/arch/generation.h"
#include "models/isa/chip_spec.h"

namespace ascsim {

std::span<const Generation> generations();

/// Null for a value of __NPU_ARCH__ that has no table.
const Generation* find_generation(int npu_arch);

/// Throws std::invalid_argument if there is none.
const Generation& generation_of(const ChipSpec& chip);

/// Says that a number has no table, and lists those that have one.
std::string unknown_generation_message(int npu_arch);

}  // namespace ascsim
