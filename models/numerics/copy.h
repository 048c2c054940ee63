// What every instruction that moves bytes between memories shares.
#pragma once

#include "models/isa/instruction.h"
#include "models/numerics/storage.h"

namespace ascsim {

/// Throws Fault unless a local operand starts on a multiple of `alignment`, or one in GM on a multiple of its element.
/// The bias table and the Fixpipe buffer take multiples of 64.
void require_aligned(const Instruction& instruction, const Operand& operand, const char* role,
                     std::int64_t alignment = kBlockBytes);

/// How an instruction writes its destination: atomically if that is GM and an atomic mode is on. Throws Fault for an
/// atomic type that the chip lacks.
AccessMode destination_mode(const Instruction& instruction);

/// Writes a run of bytes to an instruction's destination, combining them with what is there if destination_mode() says
/// so.
void deliver(const Instruction& instruction, Storage& target, Address to, const Storage& source, Range from);

}  // namespace ascsim
