// The channel of a core's flags. Each carries the time at which it rises, so no SystemC event is needed to hand it
// over.
#pragma once

#include <systemc>

#include <algorithm>
#include <optional>

#include "models/core/flag_table.h"
#include "models/core/mailbox.h"
#include "models/core/scheduler.h"

namespace ascsim {

/// A flag is one bit. A set that finds the bit up lingers until a wait has cleared it, without holding up its pipe.
class Flags final : public sc_core::sc_prim_channel, public sc_core::sc_interface {
public:
    /// `latency` is the time from a set to the end of its wait.
    Flags(const char* name, Cycles latency, Scheduler& scheduler)
        : sc_prim_channel(name), latency_(latency), scheduler_(scheduler) {}

    void set(Flag flag, Cycles fires) {
        Bit& bit = bits_[flag];
        if (!bit.sets.empty()) ++lingering_;
        bit.sets.push() = fires;
        scheduler_.activate(bit.lockers.empty() ? flag.to : bit.lockers.front());
    }

    /// A mutex is granted in the order in which the waits for it are issued.
    void line_up(Flag mutex) { bits_[mutex].lockers.push() = mutex.to; }

    bool is_set(Flag flag) {
        Bit& bit = bits_[flag];
        return !bit.sets.empty() && (!flag.is_mutex() || bit.lockers.front() == flag.to);
    }

    /// Consumes a set for a wait that begins at `from`, and gives the time at which that wait ends.
    [[gnu::always_inline]] Cycles consume(Flag flag, Cycles from) {
        Bit& bit = bits_[flag];
        if (flag.is_mutex()) [[unlikely]] {
            bit.lockers.pop();
            // A pipe does not wait for its own Unlock.
            if (flag.from == flag.to) {
                bit.sets.pop();
                return from;
            }
        }
        bit.cleared = std::max(from, std::max(bit.sets.front(), bit.cleared) + latency_);
        if (bit.sets.size() > 1) --lingering_;
        bit.sets.pop();
        return bit.cleared;
    }

    /// A barrier over all pipes cannot pass while a set lingers.
    bool any_lingering() const { return lingering_ > 0; }

    std::optional<Flag> first_lingering() const {
        std::optional<Flag> first;
        bits_.for_each([&](Flag flag, const Bit& bit) {
            if (!first && flag.id < Flag::kMaxIds && bit.sets.size() > 1) first = flag;
        });
        return first;
    }

    void clear() {
        bits_.for_each([](Flag /*flag*/, Bit& bit) {
            bit.sets.clear();
            bit.lockers.clear();
        });
        lingering_ = 0;
    }

private:
    struct Bit {
        Mailbox<Cycles> sets;
        Cycles cleared;
        Mailbox<Pipe> lockers;
    };

    const Cycles latency_;
    Scheduler& scheduler_;
    int lingering_ = 0;
    FlagTable<Bit> bits_;
};

}  // namespace ascsim
