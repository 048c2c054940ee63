// An operator project: its host code is built and run, and says how to build and launch its kernel.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/compiler/kernel.h"
#include "sim/config/run_spec.h"
#include "sim/host/operator/process/host_process.h"

namespace ascsim {

struct Operator;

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
    /// Zero if the tiling function does not say.
    Bytes dynamic_ub;
};

/// `build` has what the run file says for host code and kernel alike. The run gets what its file leaves to the
/// operator: the outputs' shapes and dtypes, and the attributes' names and defaults. Throws Error.
OperatorLaunch tile_operator(RunSpec& run, const ChipSpec& chip, const BuildOptions& build, const HostOptions& options);

/// A project's host code with its inference, built once for many questions. What it prints is dropped.
class OperatorHost {
public:
    /// Of the run only the project, the entry and the build's settings count. Throws Error.
    OperatorHost(const RunSpec& run, const ChipSpec& chip);
    ~OperatorHost();

    /// In a project with several operators, the run's `entry` picks one, or else it is the first.
    OperatorOutline outline();
    /// Does the work in a process that has loaded the code. A wish in the reply could not be granted. Throws Error.
    HostReply ask(const std::function<HostReply(const Operator&)>& work);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ascsim
