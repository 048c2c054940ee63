// The step between a run file and the kernel's build: what to compile and how to launch it. For an operator project
// the host's tiling function decides that.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/compiler/kernel.h"
#include "sim/config/run_spec.h"
#include "sim/driver/run_options.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

struct LaunchPlan {
    /// With the tiling key, the DTYPE_ macros and any generated text.
    KernelRequest kernel;
    std::int64_t block_dim = 1;
    /// What the host code wrote. The run file's `tiling` is laid over it.
    std::vector<std::byte> tiling;
    /// The kernel's own part, without the system's.
    Bytes workspace;
    /// What an operator's entry takes before the workspace and the tiling data. Nothing for a bare kernel.
    std::optional<std::vector<OperatorSlot>> operator_slots;
    bool auto_sync = true;
    /// How the launch was set up, where the run file does not show it.
    std::vector<std::string> notes;
    /// Notes for a launch that fails.
    std::vector<std::string> clues;
    /// For an operator whose tiling function has not asked for all blocks to start together.
    bool lacks_batch_mode = false;
    /// Empty if neither the run file nor the tiling function gives it.
    std::optional<Bytes> dynamic_ub{};
};

/// What the run file alone says about the build, for host code and kernel alike.
BuildOptions build_options_of(const RunSpec& run, const RunOptions& options);

/// Completes the run with what its file leaves to the operator. Throws Error.
LaunchPlan plan_launch(RunSpec& run, const ChipSpec& chip, const RunOptions& options);

/// Throws Error if the entry has TILING_KEY_IS branches, but none for the plan's key.
void check_tiling_key(const RunSpec& run, const LaunchPlan& plan, const EntryOutline& entry);

/// Throws Error if the run file and the entry disagree on whether threads start in it.
ThreadLaunch thread_launch_of(const RunSpec& run, const LaunchPlan& plan, const EntryOutline& entry);

}  // namespace ascsim
