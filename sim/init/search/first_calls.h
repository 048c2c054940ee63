// The calls that a search starts from: the project's own cases, and plain guesses.
#pragma once

#include <vector>

#include "sim/init/search/call_space.h"
#include "sim/shipped/shipped_case.h"

namespace ascsim {

/// What the case does not state is guessed, from `main` if it states no shape. Its dtypes may fit no combination.
GuessedCall call_of_case(const CallSpace& space, const ShippedCase& shipped, const Extents& main = plain_shape(1));

/// Whether the call has all that the case states about its inputs and attributes.
bool follows_case(const CallSpace& space, const GuessedCall& call, const ShippedCase& shipped);

/// Best first: cases that state most, with a size that simulates quickly. A large case is made smaller, and
/// the first few of them also come as they are.
std::vector<GuessedCall> calls_of_cases(const CallSpace& space, const ShippedCases& shipped);

/// Guesses of each rank, likeliest first, with what the case states.
std::vector<GuessedCall> plain_calls(const CallSpace& space, const ShippedCase& stated = {});

}  // namespace ascsim
