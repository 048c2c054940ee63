// A core's set and wait flags. Each carries the time at which it rises, so no SystemC event is needed to hand it over.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "models/core/ring.h"
#include "models/isa/pipe.h"

namespace ascsim {

/// A flag is one bit. A set that finds the bit up lingers until a wait has cleared it, without holding up its pipe.
class Flags {
public:
    void set(Flag flag, Cycles fires) {
        Bit& bit = bits_[flag.index()];
        if (!bit.sets.empty()) ++lingering_;
        bit.sets.push(fires);
    }

    bool is_set(Flag flag) const { return !bits_[flag.index()].sets.empty(); }

    /// Consumes a set for a wait that begins at `from`, and gives the time at which that wait ends.
    Cycles consume(Flag flag, Cycles from, Cycles latency) {
        Bit& bit = bits_[flag.index()];
        bit.cleared = std::max(from, std::max(bit.sets.front(), bit.cleared) + latency);
        bit.sets.pop();
        if (!bit.sets.empty()) --lingering_;
        return bit.cleared;
    }

    /// A barrier over all pipes cannot pass while a set lingers.
    bool any_lingering() const { return lingering_ > 0; }

    std::optional<Flag> first_lingering() const {
        for (const Pipe from : kPipes) {
            for (const Pipe to : kPipes) {
                for (Flag flag{from, to, 0}; flag.id < Flag::kMaxIds; ++flag.id) {
                    if (bits_[flag.index()].sets.size() > 1) return flag;
                }
            }
        }
        return std::nullopt;
    }

    void clear() {
        for (Bit& bit : bits_) bit.sets.clear();
        lingering_ = 0;
    }

private:
    struct Bit {
        Ring<Cycles> sets;
        Cycles cleared;
    };

    std::array<Bit, Flag::kCount> bits_;
    int lingering_ = 0;
};

}  // namespace ascsim
