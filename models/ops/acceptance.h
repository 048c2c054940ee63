// Holds a call against its operation's row and its generation's table, and makes the faults for what it breaks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "models/arch/lookup.h"
#include "models/isa/operation.h"
#include "models/isa/rule.h"

namespace ascsim {

/// In the order of CastParameters::Mode.
constexpr std::array<std::string_view, 8> kRoundModeNames{"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                                          "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};

/// As in "half, float".
std::string names_in(DTypeSet types);

/// Holds the destination's type against Operation::types. Where the device's code casts the operands to a type that it
/// has, so does this. Otherwise it throws Fault.
void require_type(Instruction& instruction, const ChipSpec& chip);
/// Throws Fault if the table of the chip's generation rules the instruction out.
void require_on_chip(const Instruction& instruction, const ChipSpec& chip);

/// Reports the rule unless it `holds`, and gives false if it did. It throws Fault if the effect is Stops or Skipped,
/// and otherwise notes it in the instruction. `found` tells what the call has instead.
bool hold(Instruction& instruction, const ChipSpec& chip, const CallRule& rule, bool holds,
          std::string_view found = {});
/// The same for a rule that allows some values.
bool hold_value(Instruction& instruction, const ChipSpec& chip, const CallRule& rule, std::int64_t value);

// Each of these makes a Fault that says "<API call> <complaint>".

/// Throws it, for a call that traps or does not build.
[[noreturn]] void reject_call(const Instruction& instruction, std::string_view complaint, std::string_view hint = {});
/// Throws it, for a call that the chip gets past and that cannot be prepared.
[[noreturn]] void skip_call(const Instruction& instruction, std::string_view complaint, std::string_view hint = {});
/// Notes it, for a call that can still be prepared. If that touches nothing, Skipped and Undefined become Harmless.
void tolerate(Instruction& instruction, Effect effect, std::string_view complaint, std::string_view hint = {});

/// For a value that chooses what the call does. With any other, the call is skipped.
void require_choice(const Instruction& instruction, std::string_view what, std::int64_t value, std::int64_t low,
                    std::int64_t high);

}  // namespace ascsim
