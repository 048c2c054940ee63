// How to simulate, as opposed to what: the choices that the command line makes and a run file does not.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>

namespace ascsim {

class RunMemory;
class RuntimeListener;
struct TensorSpec;

struct RunOptions {
    static constexpr double kDefaultTimeout = 300;

    /// An existing folder for the trace and the saved tensors. Empty to write no file.
    std::filesystem::path out;
    bool trace = true;
    /// A file in a private folder, for the waveform. Empty for none.
    std::filesystem::path waveform;
    /// Race and initialisation tracking.
    bool checks = true;
    /// The checks of bounds, operands and flags, which need no tracking.
    bool plain_checks = true;
    /// No values and no checks, unless the kernel turns out to read tensor data.
    bool timing_only = false;
    /// Compile a program's host code optimised, as kernels are.
    bool optimise = false;
    /// One of many runs that nobody looks at singly: no timelines, no advice, and what the kernel prints is dropped.
    bool quiet = false;
    /// Show all that kernels print, and not only the first lines.
    bool all_prints = false;
    /// Build unoptimised, and simulate in this process, where a debugger is. It can do so only once.
    bool in_process = false;
    /// Wall-clock seconds for one simulation. Zero for no limit.
    double timeout_seconds = kDefaultTimeout;
    /// One more listener. It runs in the simulating process, which is a child of the caller's.
    RuntimeListener* listener = nullptr;
    /// Warnings fail the run.
    bool strict = false;
    /// Give a digest of the tensors instead of checking them, to tell whether two runs did the same.
    bool digest_tensors = false;
    /// Gets each tensor once the kernel has run to its end, in the simulating process.
    std::function<void(const TensorSpec&, std::span<const std::byte>)> take_tensor;
    /// For a caller that makes many runs of run files.
    RunMemory* memory = nullptr;

    bool runs_checks() const { return checks && !timing_only; }
    /// --timing-only with --no-trace asks for speed alone, even from a kernel that turns out to need values.
    bool gives_advice() const { return !quiet && (trace || (plain_checks && !timing_only)); }
};

}  // namespace ascsim
