// Tensors in files: raw little-endian bytes, or .npy.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

enum class DataUse : std::uint8_t {
    /// The file must hold the tensor's dtype, since converting it would hide a mistake.
    Contents,
    /// The file may hold any dtype, which the elements then have: results are often computed in a wider one.
    Expected,
    /// As Expected, but a script computed it. As in a formula, a value may overflow where the kernel's does.
    Computed,
};

struct DataFile {
    std::filesystem::path path;
    /// What messages call it.
    std::string title;
    /// The value that asked for it, where errors point.
    Value place;
};

/// Checks that the file fits the tensor, and reads its data only if a value might not. The elements come with the last
/// axis fastest.
Elements open_data_file(const DataFile& file, const TensorSpec& tensor, DataUse use);

/// The type is numpy_type() of the elements'.
void write_npy(const std::filesystem::path& path, const TensorSpec& tensor, Elements elements);

bool has_npy_extension(const std::filesystem::path& path);

}  // namespace ascsim
