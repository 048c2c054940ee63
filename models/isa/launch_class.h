// The classes of launch whose times are about equally trustworthy, and the version of the model that gives the times.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ascsim {

/// It rises with each release in which the same kernel on the same built-in chip takes another time.
constexpr int kTimingModel = 2;

/// A launch is of the first class that fits it.
enum class LaunchClass : std::uint8_t {
    /// It calls the high-level library or the Matmul object.
    Library,
    /// It uses the cube.
    Cube,
    /// Its busiest pipe is the scalar unit, the vector unit, or one that copies.
    Scalar,
    Vector,
    Copy,
};

/// As in chip files and summary.json.
constexpr std::array<std::string_view, 5> kLaunchClassNames{"library", "cube", "scalar", "vector", "copy"};

constexpr std::string_view name_of(LaunchClass kind) { return kLaunchClassNames[static_cast<std::size_t>(kind)]; }

}  // namespace ascsim
