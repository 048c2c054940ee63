// Holds the lengths, strides and repeats of a vector instruction to their rules.
#pragma once

#include <fmt/core.h>

#include <cstdint>

#include "models/ops/acceptance.h"
#include "models/ops/vector/vector_rules.h"

namespace ascsim {

/// A value that the call does not use is harmless. With a negative one that it does use, it cannot be prepared.
inline void hold_amount(Instruction& instruction, const ChipSpec& chip, CallRule rule, std::int64_t value,
                        bool used = true) {
    if (!used) {
        rule.effect = Effect::Harmless;
        rule.hint = "this call does not use the value";
    } else if (value < 0) {
        rule.effect = Effect::Skipped;
    }
    hold_value(instruction, chip, rule, value);
}

/// Cuts the repeats down to the bits that the chip keeps of them.
inline void hold_repeats(Instruction& instruction, const ChipSpec& chip) {
    const std::int64_t kept = instruction.repeats & rules::kVectorRepeats.allowed.high;
    if (kept == instruction.repeats) return;
    hold(instruction, chip, rules::kVectorRepeats, false,
         fmt::format("it is {}, so the chip uses {}", instruction.repeats, kept));
    instruction.repeats = kept;
}

}  // namespace ascsim
