// Which cores an entry runs on.
#pragma once

#include <optional>
#include <span>

#include "sim/compiler/declarations.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// What its qualifiers or KERNEL_TASK_TYPE say.
std::optional<KernelType> declared_type(const TokenList& tokens, const Declarations& declarations,
                                        const Declaration& entry);

/// What the names that an entry can reach suggest, as the device compiler judges by the instructions that it emits.
KernelType deduced_type(const TokenList& tokens, std::span<const std::size_t> reachable_names);

}  // namespace ascsim
