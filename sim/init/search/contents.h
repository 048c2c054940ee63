// Values for the inputs that a call says nothing about: indices that are in range, offsets that add up, and so on.
#pragma once

#include "sim/init/search/call_space.h"

namespace ascsim {

/// An input that is left without contents gets the default random values.
GuessedCall with_contents(const CallSpace& space, GuessedCall call);

/// Whether the call has an input such as an index, whose values decide what the kernel touches, without contents.
bool lacks_integers(const CallSpace& space, const GuessedCall& call);

}  // namespace ascsim
