// The times of a run, simulated or measured, in the one form that `ascsim compare` sets side by side.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/pipe.h"

namespace ascsim {

/// Means over the cores of one kind, in microseconds. What a file does not give is absent.
struct KindProfile {
    std::optional<double> core_time;
    std::array<std::optional<double>, kPipeCount> busy;
    /// Of the core's time. A profile may have these and no times.
    std::array<std::optional<double>, kPipeCount> share;

    bool used() const { return core_time || share != decltype(share){}; }
};

struct LineProfile {
    /// file:line
    std::string place;
    std::string pipe;
    /// The API call, `scalar` or `wait`.
    std::string activity;
    double microseconds = 0;
};

struct LaunchProfile {
    /// Empty if the files do not name it.
    std::string kernel;
    std::optional<double> duration;
    std::optional<double> block_dim;
    std::optional<double> overlap;
    std::optional<double> clock_mhz;
    std::string bound;
    std::array<KindProfile, kCoreKindCount> kinds;
    std::vector<LineProfile> lines;
    /// From a whole application's profile: the operator's type, and the shapes and dtypes of its inputs.
    std::string type;
    std::string inputs;
    /// False if a fault stopped it.
    bool completed = true;
    std::vector<std::string> caveats;
};

struct Profile {
    /// The path, as the user gave it.
    std::string name;
    /// From the vendor's profiler.
    bool measured = false;
    std::string chip;
    std::string status;
    /// The outputs that have wrong values, and those that were not checked.
    std::vector<std::string> wrong;
    std::vector<std::string> unchecked;
    /// Of all outputs together. Zero if that is unknown.
    std::int64_t elements = 0;
    /// At least one.
    std::vector<LaunchProfile> launches;
};

/// From an output folder of ours, a folder that holds one of those or msprof's CSV files at any depth, or one file.
Profile load_profile(const std::filesystem::path& path);

}  // namespace ascsim
