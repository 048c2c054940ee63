// The chip's one SC_METHOD. It wakes each unit at the cycle that the unit has asked for.
//
// Each unit has a phase: it wakes that many steps of the time resolution into a cycle. This orders the units of one
// cycle by core and pipe, whatever order SystemC's version gives to simultaneous events.
#pragma once

#include <systemc>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "models/isa/machine.h"

namespace ascsim {

class Unit;

class AlarmClock final : public sc_core::sc_module {
public:
    AlarmClock(const sc_core::sc_module_name& name, Machine& machine, std::uint64_t phases);

    void attach(std::uint64_t phase, Unit& unit) { units_[phase] = &unit; }

    /// `time` is earlier than the alarm that the unit at `phase` has, if it has one.
    void set(std::uint64_t phase, Cycles time) {
        put(phase, static_cast<Alarm>(time.value) << phase_bits_ | phase);
        if (!ringing_) notify_at(first());
    }

    /// From now on one alarm follows another without a return to SystemC, whose time catches up after the last.
    void run_ahead() { runs_ahead_ = true; }

private:
    /// A cycle, with a phase in its low bits.
    using Alarm = std::uint64_t;
    static constexpr Alarm kNone = std::numeric_limits<Alarm>::max();

    Alarm first() const { return tree_[1]; }
    std::uint64_t phase_of(Alarm alarm) const { return alarm & (units_.size() - 1); }
    void put(std::uint64_t phase, Alarm alarm) {
        Alarm* const tree = tree_.data();
        for (std::size_t node = units_.size() + phase; node > 1; node /= 2) {
            tree[node] = alarm;
            alarm = std::min(alarm, tree[node ^ 1U]);
        }
        tree[1] = alarm;
    }
    void notify_at(Alarm alarm);
    void ring();

    Machine& machine_;
    const int phase_bits_;
    /// By phase. Its size is a power of two.
    std::vector<Unit*> units_;
    /// A tournament tree: the second half has each unit's alarm, and node n the earlier of nodes 2n and 2n + 1.
    std::vector<Alarm> tree_;
    bool ringing_ = false;
    bool runs_ahead_ = false;
    sc_core::sc_event due_;
};

}  // namespace ascsim
