// A tensor's bytes on their way into and out of device memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// What `init` or `file` gives, which must be one of them. Throws `invalid-input` if that does not fit the tensor.
Elements initial_contents(const TensorSpec& tensor, std::uint64_t seed);

/// Writes the contents that `init` or `file` gives; `bytes` has tensor.size(). Does nothing for Contents::Uninit.
void fill_tensor(const TensorSpec& tensor, std::uint64_t seed, std::span<std::byte> bytes);

/// Writes tensor.save under the output folder: .npy by its extension, and otherwise raw. Does nothing without `save`.
void save_tensor(const TensorSpec& tensor, std::span<const std::byte> bytes, const std::filesystem::path& folder);

/// Writes a scalar of the run file as one element of a type, as for a tiling field or an argument. A value that the
/// type cannot hold throws `invalid-input` at its line.
void store_value(const Value& value, DType type, std::byte* element);

}  // namespace ascsim
