// What every instruction that moves bytes between memories shares.
#pragma once

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"
#include "models/storage/storage.h"

namespace ascsim {

/// Throws Fault unless a local operand starts on a multiple of `alignment`. The bias table and the Fixpipe buffer take
/// multiples of 64.
void require_aligned(const Instruction& instruction, const Operand& operand, const char* role,
                     std::int64_t alignment = kBlockBytes);

/// The same for an operand that may be in GM, where it should start on an element. A copy that only moves bytes does
/// not mind; one that is `typed` does.
void check_copy_address(Instruction& instruction, const ChipSpec& chip, const Operand& operand, const char* role,
                        bool typed);

/// How an instruction writes its destination: atomically if that is GM and an atomic mode is on. With an atomic mode or
/// type that the chip lacks, the result is undefined.
AccessMode destination_mode(Instruction& instruction, const ChipSpec& chip);

/// Whether two runs that the instruction writes share a byte. Atomic writes may, and do not count.
bool overwrites_itself(const Instruction& instruction);

/// Writes a run of bytes to an instruction's destination, combining them with what is there if destination_mode() says
/// so.
void deliver(const Instruction& instruction, Storage& target, Address to, const Storage& source, Range from);

}  // namespace ascsim
