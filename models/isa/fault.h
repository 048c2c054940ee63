// What the machine throws when a kernel asks for something that it cannot do. Whoever catches it knows the call.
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

class Fault : public std::runtime_error {
public:
    Fault(FaultKind what_kind, const std::string& message, std::string how_to_mend = {})
        : std::runtime_error(message), kind(what_kind), hint(std::move(how_to_mend)) {}

    FaultKind kind;
    std::string hint;
    /// Set on the way out of a pipe, where the kernel has long moved on.
    SiteId site = SiteId::None;
};

}  // namespace ascsim
