// The channel with whose counters cores signal one another.
#pragma once

#include <systemc>

#include <array>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "models/core/ring.h"
#include "models/isa/machine.h"
#include "models/isa/mail_lines.h"

namespace ascsim {

class CrossCoreSetIf : public virtual sc_core::sc_interface {
public:
    virtual void set(CoreId setter, const Command& command, Cycles fires) = 0;
};

class CrossCoreWaitIf : public virtual sc_core::sc_interface {
public:
    virtual bool is_set(CoreId core, std::uint8_t id) const = 0;
    /// When the counter rises for the next wait. It is set.
    virtual Cycles next_rise(CoreId core, std::uint8_t id) const = 0;
    /// Completes what the other cores of this one's group have finished by now, so that it finds their results in the
    /// memories that they share. Cores otherwise put that off.
    virtual void catch_up_group(CoreId core) = 0;
    /// The core whose set completed the rise that the next wait will consume.
    virtual CoreId next_setter(CoreId core, std::uint8_t id) const = 0;
    /// Decrements a counter for a wait that begins at `from`, and gives the time at which that wait ends. Throws Fault
    /// if the counter had overflowed by then.
    virtual Cycles consume(CoreId core, std::uint8_t id, Cycles from) = 0;
    /// The cores whose set would be needed to raise a counter, and who have not given it.
    virtual std::vector<CoreId> missing_setters(CoreId waiter, std::uint8_t id) const = 0;
};

class CrossCore final : public sc_core::sc_prim_channel, public CrossCoreSetIf, public CrossCoreWaitIf {
public:
    /// A counter holds no more than this.
    static constexpr std::size_t kLimit = 15;

    /// `wake` is told when a core's counter will rise, and `catch_up` to complete what a core has finished.
    CrossCore(const char* name, Machine& machine, std::function<void(CoreId, Cycles)> wake,
              std::function<void(CoreId)> catch_up);

    /// Clears the counters. If blocks outnumber cores, not all can arrive, so a flag over all cores never rises.
    void begin_launch(std::vector<CoreId> cores, bool more_blocks_than_cores);

    /// Throws Fault if a counter that no one waited for has overflowed.
    void check_leftovers() const;

    void set(CoreId setter, const Command& command, Cycles fires) override;
    bool is_set(CoreId core, std::uint8_t id) const override { return !counters_[index_of(core)][id].empty(); }
    Cycles next_rise(CoreId core, std::uint8_t id) const override { return counters_[index_of(core)][id].front().time; }
    void catch_up_group(CoreId core) override;
    CoreId next_setter(CoreId core, std::uint8_t id) const override {
        return counters_[index_of(core)][id].front().setter;
    }
    Cycles consume(CoreId core, std::uint8_t id, Cycles from) override;
    std::vector<CoreId> missing_setters(CoreId waiter, std::uint8_t id) const override;

private:
    struct Set {
        Command command;
        Cycles time;
        CoreId setter;
    };
    struct Parties {
        std::vector<CoreId> setters;
        std::vector<CoreId> targets;
    };

    Parties parties(CoreId setter, CrossCoreFlag flag) const;
    Parties mail_parties(CoreId setter, std::uint8_t line) const;
    Parties pair_parties(CoreId setter, std::uint8_t id) const;
    bool has_pending(CoreId setter, CrossCoreFlag flag) const;
    void check_overflow(CoreId core, std::uint8_t id, Cycles time) const;

    Machine& machine_;
    std::function<void(CoreId, Cycles)> wake_;
    std::function<void(CoreId)> catch_up_;
    std::vector<CoreId> cores_;
    bool more_blocks_than_cores_ = false;
    /// Sets that wait for the other setters'.
    std::map<std::tuple<CoreId, CrossCoreMode, std::uint8_t>, Ring<Set>> pending_;
    /// For each core and id, the rises that no wait has consumed.
    std::vector<std::array<Ring<Set>, mail::kCounters>> counters_;
};

}  // namespace ascsim
