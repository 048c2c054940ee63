// The bytes that a nest of loops reaches, as few accesses.
#pragma once

#include <vector>

#include "models/isa/instruction.h"

namespace ascsim {

/// Adds runs of `length` bytes at every sum of the loops' strides to the footprint. A stride may be negative.
void touch_lattice(Instruction& instruction, std::size_t operand, AccessMode mode, Address address, Bytes length,
                   std::vector<Repetition> loops);

/// Whether two of those runs share a byte. A lattice of very many interleaved runs counts as free of that.
bool overlaps_itself(Bytes length, std::vector<Repetition> loops);

}  // namespace ascsim
