// A rule of the chip that a kernel breaks, and what comes of that. Whoever reports it knows the call.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "models/isa/units.h"

namespace ascsim {

enum class FaultKind : std::uint8_t {
    BadParameter,
    Misaligned,
    LocalOutOfBounds,
    GmOutOfBounds,
    CounterOverflow,
    Unsupported,
};

/// What the chip does about a fault, from the worst to the mildest. All but the last are errors, and only the first
/// ends the launch.
enum class Effect : std::uint8_t {
    /// It traps or hangs, or the kernel does not build for it.
    Stops,
    /// The call issues nothing.
    Skipped,
    /// The call leaves no particular value in its destination.
    Undefined,
    /// The call does something else than it was asked to, and the prepared instruction says what.
    Altered,
    /// No result can change.
    Harmless,
};

/// It is thrown where the work on a call cannot go on, and is otherwise kept in Instruction::fault.
class Fault : public std::runtime_error {
public:
    Fault(FaultKind what_kind, const std::string& message, std::string how_to_fix = {}, Effect on_chip = Effect::Stops)
        : std::runtime_error(message), kind(what_kind), effect(on_chip), hint(std::move(how_to_fix)) {}

    FaultKind kind;
    Effect effect;
    std::string hint;
    /// Set on the way out of a pipe, where the kernel has long moved on.
    SiteId site = SiteId::None;
};

}  // namespace ascsim
