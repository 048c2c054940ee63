// Moves elements by a LanePattern, and follows sets of bytes through it in both directions.
#pragma once

#include "models/ops/register/program.h"

namespace ascsim::reg {

/// Two registers, and an element of zeros for the places that have no source.
struct Wide {
    alignas(32) std::array<std::byte, 2 * kRegisterBytes + 8> bytes{};
    BytePair uninit;

    Wide() = default;
    Wide(const Register& first, const Register& second);
};

struct Shuffle {
    LanePattern pattern = LanePattern::Same;
    /// Of an element, in bytes.
    int width = 1;

    /// `which` is 0 or 1.
    void apply(const Wide& from, int which, Register& result) const;
    /// The bytes of the results that come from these bytes of the sources.
    BytePair forward(const BytePair& sources) const;
    /// The bytes of the sources that these bytes of the results come from.
    BytePair backward(const BytePair& results) const;
};

Shuffle shuffle_of(const RegisterCall& call);

/// Of the bytes from the address of a Store on: those that it writes under a mask with these bits.
BytePair stored_bytes(const RegisterCall& call, const ByteSet& mask);

}  // namespace ascsim::reg
