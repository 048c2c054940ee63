// From a run file's `tiling` and `args` to the bytes of the kernel's own types.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/compiler/build/build_options.h"
#include "sim/compiler/build/type_layout.h"
#include "sim/config/value.h"

namespace ascsim {

/// Writes a value over an object of `type.size` bytes. Members and elements that it leaves out keep their bytes.
/// Throws `invalid-input` at the value that does not fit.
void pack_value(const Value& value, const TypeLayout& type, std::byte* object);

/// The struct that suits these values: uint32_t where that holds them, as in most tiling structs.
std::vector<TilingField> tiling_fields_of(const Value& tiling);

}  // namespace ascsim
