// Gathers the test cases of an operator project, from every kind of file that may hold them.
#pragma once

#include <filesystem>

#include "models/isa/chip_spec.h"
#include "sim/host/operator/process/host_reply.h"
#include "sim/shipped/shipped_case.h"

namespace ascsim {

/// Only cases that expect success. It compiles nothing, and a file that cannot be read is listed as unusable.
ShippedCases shipped_cases(const std::filesystem::path& project, const OperatorOutline& outline, const ChipSpec& chip);

/// The reference that serves any case of the project, since it takes the kernel's own inputs. There may be none.
ShippedReference golden_reference(const std::filesystem::path& project);

}  // namespace ascsim
