// The header of NumPy's .npy format, versions 1 to 3.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/isa/dtype.h"
#include "models/isa/tiny_float.h"

namespace ascsim {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr std::size_t kMaxNpyHeaderBytes = std::size_t{1} << 17;

struct NpyHeader {
    /// NumPy lacks bfloat16; the libraries that add it save it as two untyped bytes. Their narrower types come as
    /// one, which is read as a uint8.
    DType dtype = DType::None;
    bool big_endian = false;
    /// The first axis varies fastest.
    bool fortran_order = false;
    std::vector<std::int64_t> shape;
    std::int64_t elements = 1;
    /// Where the data starts.
    std::int64_t offset = 0;
};

/// From the start of a file. Throws std::invalid_argument, whose text says what is wrong.
NpyHeader parse_npy_header(std::string_view bytes);

/// For little-endian data with the last axis fastest. The type must be one that NumPy has.
std::string format_npy_header(DType type, const std::vector<std::int64_t>& shape);

/// The type in which NumPy gets a tensor: float for bfloat16 and narrower ones, int8 for int4, uint8 for uint1,
/// and complex64 for complex32.
constexpr DType numpy_type(DType type) {
    if (type == DType::Complex32) return DType::Complex64;
    if (type == DType::Uint1) return DType::Uint8;
    return type == DType::Bfloat16 || is_tiny_float(type) ? DType::Float : type == DType::Int4 ? DType::Int8 : type;
}

/// As in run files: [8, 2048].
std::string format_shape(const std::vector<std::int64_t>& shape);

}  // namespace ascsim
