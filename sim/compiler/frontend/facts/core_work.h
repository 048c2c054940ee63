// Which units an entry gives work to, and the kernel type that follows, as the device compiler judges by the
// instructions that it emits.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/runtime/launch.h"

namespace ascsim {

struct LiveCode;

struct CoreWork {
    bool cube = false;
    /// Vector instructions, or the Unified Buffer.
    bool vector = false;
    /// A Matmul object whose calls go from the vector cores to a cube core.
    bool served_matmul = false;
    /// Whether the source defines ASCENDC_CUBE_ONLY.
    bool cube_only = false;
    /// A hash of the place of each API call, sorted.
    std::vector<std::uint64_t> calls;
};

CoreWork work_of(const LiveCode& code);

/// From what each kind of core sees of an entry. One is null if that core does not see it, or was not asked.
KernelType deduced_type(const CoreWork* on_vector, const CoreWork* on_cube);

}  // namespace ascsim
