// The convolution load, as far as its time depends on it.
#pragma once

#include "models/isa/instruction.h"

namespace ascsim {

/// The bytes of L1 that a strided or narrow window makes the load read without using them. Zero for any other load.
Bytes bytes_passed_over(const Instruction& load);

}  // namespace ascsim
