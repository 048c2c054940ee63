// A rule of the chip that a kernel breaks, and what comes of that. Whoever reports it knows the call.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "models/isa/rule.h"
#include "models/isa/units.h"

namespace ascsim {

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
