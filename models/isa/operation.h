// One row of the instruction set: what an operation accepts, touches and computes.
#pragma once

#include <string_view>

#include "models/isa/dtype.h"
#include "models/isa/instruction.h"

namespace ascsim {

struct ChipSpec;
struct CoreState;

/// What checks and advice may assume of an operation.
enum class Trait : std::uint8_t {
    /// Its repeats may build on one another, if a repeat stride of zero keeps them in one place.
    AccumulatesOverRepeats,
    /// Results for parts of the data can be combined afterwards.
    Combinable,
    /// A result depends on many lanes, as in a reduction or a sort.
    AcrossLanes,
    /// It has an Instruction::body and no footprint.
    HasBody,
    /// The device's code for it uses the reserved top of UB.
    UsesReservedUb,
    /// On a generation with casts_to_16_bits: any type is run as 16-bit elements, in the count form only or always.
    CountFormOn16Bits,
    AlwaysOn16Bits,
    /// Whether it breaks a rule depends on the values in memory, so a timing-only run cannot judge it.
    NeedsValues,
};
using Traits = EnumSet<Trait>;

struct Operation {
    Opcode opcode{};
    Pipe pipe = Pipe::Vector;
    /// Element types of the destination, on any generation. Empty if `prepare` judges the types itself.
    DTypeSet types;
    /// Its row in the chip file's table of vector costs. Empty for operations of the other pipes.
    std::string_view cost;
    /// Runs at issue. Fills in the footprint and the repeats, and corrects the pipe where that depends on the operands.
    /// It notes a broken rule in the instruction, or throws Fault if it cannot go on. It reads no memory. Its result is
    /// reused for calls that differ only by whole blocks in their GM address.
    void (*prepare)(Instruction&, const ChipSpec&) = nullptr;
    /// Runs when the pipe completes the instruction: computes the values, and which of them are uninitialised. The
    /// footprint is known to lie inside the memories. It throws Fault for an address that data chose badly. It is not
    /// called for an instruction whose result is undefined.
    void (*execute)(const Instruction&, CoreState&) = nullptr;
    Traits traits;

    constexpr bool has(Trait trait) const { return traits.contains(trait); }
};

}  // namespace ascsim
