// The channel that orders the work of one core's units within a cycle.
//
// It does for them what delta cycles do for processes, without SystemC's events: a channel that changes activates the
// unit that reads it, and the active units advance until none can.
#pragma once

#include <systemc>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "models/isa/machine.h"

namespace ascsim {

constexpr Cycles kNever{std::numeric_limits<std::int64_t>::max()};

/// A unit as its scheduler sees it.
class Scheduled {
public:
    virtual ~Scheduled() = default;

    /// Readies the unit for a block.
    virtual void reset() = 0;
    /// Does all that can be done at the current cycle, and asks to be woken for the rest.
    virtual void advance() = 0;
    /// When its oldest running instruction ends, or kNever; and the call that completes that instruction.
    Cycles next_end() const { return next_end_; }
    virtual void retire_next() {}
    /// The first cycle at which it may be woken.
    Cycles next_wake() const { return awaits_memory_ ? Cycles(0) : alarm_; }

protected:
    Cycles next_end_ = kNever;
    /// The next cycle at which it will be woken.
    Cycles alarm_ = kNever;
    /// Whether memory or another core will wake it, at a cycle that is not known yet.
    bool awaits_memory_ = false;
};

class Scheduler final : public sc_core::sc_prim_channel, public sc_core::sc_interface {
public:
    Scheduler(const char* name, const Machine& machine) : sc_prim_channel(name), machine_(machine) {}

    /// In the order of the pipes, which is the order of instructions that end together.
    void attach(Pipe pipe, Scheduled& unit);
    void reset_units() const;

    /// Notes that a unit may be able to go on.
    void activate(Pipe pipe) { active_ |= 1U << index_of(pipe); }
    /// Lets the active units advance until none can.
    void settle();

    void will_retire_at(Cycles end) { next_end_ = std::min(next_end_, end); }
    /// Completes the instructions that end by `time`, in the order of their ends.
    void retire_until(Cycles time) {
        while (next_end_ <= time && retire_first()) {
        }
    }
    /// Whether no pipe has to be woken up to and including `time`.
    bool quiet_until(Cycles time) const { return next_wake() > time; }
    /// The first cycle at which a pipe may be woken, or completes an instruction.
    Cycles next_activity() const { return std::min(next_wake(), next_end_); }

private:
    /// False if no instruction is running.
    bool retire_first();
    Cycles next_wake() const;

    const Machine& machine_;
    unsigned active_ = 0;
    /// When the first of the running instructions ends.
    Cycles next_end_ = kNever;
    std::array<Scheduled*, kPipeCount> units_{};
    /// All but the scalar unit.
    std::vector<Scheduled*> pipes_;
};

}  // namespace ascsim
