// The text of a kernel's printf and DumpTensor.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "models/isa/dtype.h"
#include "sim/include/ascsim/abi.h"

namespace ascsim {

/// As printf, but each argument is printed as what it is. A conversion without an argument stays as it was written.
std::string format_printf(std::string_view format, std::span<const ascsim_abi::Printable> arguments);

/// `[1, 2, 3]`, with a line for each `row` elements if that is not zero.
std::string format_elements(const std::byte* bytes, DType type, std::size_t count, std::size_t row);

}  // namespace ascsim
