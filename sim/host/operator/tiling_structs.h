// The tiling structs that loaded host code has defined with BEGIN_TILING_DATA_DEF, and the kernel's copies of them.
#pragma once

#include <cstdint>
#include <string>

namespace ascsim {

struct KernelStructs {
    /// Of the structs that are registered for the operator, and of those that they hold.
    std::string declarations;
    /// The one for this tiling key. Empty if none is registered.
    std::string chosen;
};

KernelStructs kernel_structs(const std::string& operator_type, std::uint64_t key);

/// Copies each live struct that was given a buffer with SetDataPtr into it.
void flush_mirrored_tilings();

}  // namespace ascsim
