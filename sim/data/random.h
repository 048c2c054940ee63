// `init: random`: uniform values that depend only on the seed, the tensor's name and the element's position.
#pragma once

#include <cstdint>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// Both ends of the range can occur, and nothing outside it.
Elements random_elements(const TensorSpec& tensor, std::uint64_t seed);

}  // namespace ascsim
