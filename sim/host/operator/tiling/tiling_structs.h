// The tiling structs that loaded host code has defined with BEGIN_TILING_DATA_DEF, and the kernel's copies of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ascsim {

struct KernelStructs {
    /// Of the structs that are registered for the operator, and of those that they hold.
    std::string declarations;
    /// The one for this tiling key. Empty if none is registered.
    std::string chosen;
};

/// `kernels_own` names the structs that the kernel defines itself, which are then not declared again.
KernelStructs kernel_structs(const std::string& operator_type, std::uint64_t key,
                             const std::vector<std::string>& kernels_own);

/// Whether the address lies in a live struct that was given a buffer with SetDataPtr.
bool is_in_mirrored_tiling(const void* address);

/// Copies each live struct that was given a buffer with SetDataPtr into it.
void flush_mirrored_tilings();

}  // namespace ascsim
