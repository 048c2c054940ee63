// An operator project: its host code is built and run, and says how to build and launch its kernel.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/compiler/kernel.h"
#include "sim/config/run_spec.h"
#include "sim/host/operator/host_process.h"

namespace ascsim {

struct OperatorLaunch {
    /// The name in OP_ADD.
    std::string type;
    KernelRequest kernel;
    std::int64_t block_dim = 1;
    std::vector<std::byte> tiling;
    /// The kernel's own part, without the system's.
    Bytes workspace;
    std::vector<OperatorSlot> slots;
    std::vector<std::string> notes;
    /// What is suspect about the tiling, for a launch that then fails.
    std::vector<std::string> clues;
    bool batch_mode = false;
};

/// `build` has what the run file says for host code and kernel alike. The run gets what its file leaves to the
/// operator: the outputs' shapes and dtypes, and the attributes' names and defaults. Throws Error.
OperatorLaunch tile_operator(RunSpec& run, const ChipSpec& chip, const BuildOptions& build, const HostOptions& options);

/// Reads the OpDef. In a project with several operators, `entry` picks one, or else it is the first. Throws Error.
OperatorOutline outline_operator(const std::filesystem::path& folder, const std::string& entry, const ChipSpec& chip,
                                 const BuildOptions& build);

}  // namespace ascsim
