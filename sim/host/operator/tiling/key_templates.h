// Templated tiling keys: from the key that host code packed to the entry's template arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/launch.h"

namespace ascsim {

struct KeyInstance {
    /// As C++ spells them: half, 1.
    std::vector<std::string> arguments;
    /// What the selected combination says of the kernel, if anything.
    std::optional<KernelType> type;
    std::string tiling_struct;
    bool deterministic = false;
};

/// Whether the loaded host code has used ASCENDC_TPL_ARGS_DECL.
bool has_key_template();

/// Nothing if the key stands for no combination that ASCENDC_TPL_SEL lists.
std::optional<KeyInstance> instantiate_key(const std::string& operator_type, std::uint64_t key);

}  // namespace ascsim
