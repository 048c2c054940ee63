// Rules in words.
#pragma once

#include <string>
#include <string_view>

#include "models/isa/fault.h"

namespace ascsim {

/// As in "srcDValue must be from 1 to 65535".
std::string statement_of(const CallRule& rule);
/// Says that a call breaks the rule. `found` tells what the call has instead, and may be empty.
Fault breach_of(const CallRule& rule, std::string_view call, std::string_view found);

}  // namespace ascsim
