// Refuses arithmetic that C, Python and mathematics would read in different ways.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "sim/config/value.h"

namespace ascsim {

/// What a name stands for, as far as it decides whether `^` could mean xor.
enum class NameKind : std::uint8_t { WholeNumber, Integers, Real };

using NameKinds = std::map<std::string, NameKind>;

/// For text that is known to parse. A name that is not listed counts as a whole number.
void refuse_ambiguity(std::string_view text, const NameKinds& kinds, const Value& place);

}  // namespace ascsim
