// The arithmetic of atomics and of reductions over a warp, on the bits of elements.
#pragma once

#include "sim/include/ascsim/simt/abi.h"

namespace ascsim {

std::uint64_t combine_bits(ascsim_abi::ThreadAtomic operation, DType type, std::uint64_t old, std::uint64_t value);

}  // namespace ascsim
