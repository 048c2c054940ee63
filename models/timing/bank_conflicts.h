// How the UB's banks slow a vector instruction down, from its real addresses and strides.
//
// Consecutive 32-byte blocks lie in consecutive bank groups, and each group serves one read and one write a cycle. A
// read and a write also collide if they are in the same bank; a repeat's write comes with the next repeat's reads,
// once the first `write_lag` repeats have filled the pipeline.
#pragma once

#include <array>
#include <cstdint>

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"

namespace ascsim {

/// How one operand walks through UB, in blocks.
struct BlockStream {
    std::int32_t first = 0;
    std::int32_t block_stride = 0;
    std::int32_t repeat_stride = 0;
    /// In each repeat. Zero for an operand that does not stream, such as a reduction's result.
    std::int32_t blocks = 0;

    bool operator==(const BlockStream&) const = default;
};

struct BankPattern {
    /// The destination, then two sources.
    std::array<BlockStream, 3> streams;
    std::int64_t repeats = 0;
    /// Whether the destination is read as well, as Axpy's is.
    bool accumulates = false;

    bool operator==(const BankPattern&) const = default;
};

BankPattern bank_pattern(const Instruction& instruction);

/// The time of all the repeats, each of which takes at least `per_repeat`.
Cycles repeat_time(const BankPattern& pattern, const BankSpec& banks, Cycles per_repeat);

}  // namespace ascsim
