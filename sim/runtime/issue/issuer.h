// The way from API calls into one core's scalar unit. It knows the call's site, and adds what auto-sync would add.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/runtime/issue/auto_sync.h"
#include "sim/runtime/issue/call_stack.h"
#include "sim/runtime/issue/scalar_meter.h"
#include "sim/runtime/launch_state.h"

namespace ascsim {

class Issuer {
public:
    Issuer(LaunchState& state, CoreId core, CallStack& calls, ScalarMeter& meter);

    LaunchState& state() const { return state_; }
    CoreId core() const { return core_; }
    CoreKind core_kind() const { return kind_; }
    const CoreSpec& core_spec() const { return core_spec_; }
    ScalarPort& scalar() const { return scalar_; }
    ScalarMeter& meter() const { return meter_; }
    const LoadedKernel& code() const { return calls_.code(); }
    SiteId site() const { return calls_.site(); }
    Location here() const { return state_.sites.locate(site()); }

    /// Reports a rule that the current call breaks, or throws Fault if that ends the launch. See breach_of.
    [[gnu::cold]] void break_rule(const CallRule& rule, std::string_view call, std::string_view found = {}) const;

    /// A command for a pipe that this kind of core lacks is dropped: in a mixed kernel it is meant for the other kind.
    void set_flag(Flag flag, Cause cause) {
        if (!joins_two_pipes(flag)) [[unlikely]]
            return set_within_pipe(flag, cause);
        if (flag.from == Pipe::Scalar || flag.to == Pipe::Scalar) [[unlikely]] {
            if (auto_sync_) auto_sync_->flag_set(flag);
        }
        scalar_.set_flag(flag, cause, site());
    }
    void wait_flag(Flag flag, Cause cause) {
        if (!joins_two_pipes(flag)) [[unlikely]]
            return;
        if (flag.from == Pipe::Scalar || flag.to == Pipe::Scalar) [[unlikely]] {
            if (auto_sync_) auto_sync_->flag_waited(flag);
        }
        scalar_.wait_flag(flag, cause, site());
    }
    /// On Pipe::Scalar it is PIPE_ALL.
    void barrier(Pipe pipe, Cause cause);
    /// Makes `to` wait for all that `from` has been given.
    void order(Pipe from, Pipe to, Cause cause);
    void cross_core_set(CrossCoreFlag flag, Pipe pipe);
    void cross_core_wait(std::uint8_t id, Pipe pipe = Pipe::Scalar);

    /// The instruction is prepared, and this core has its pipe.
    void instruction(PlacedInstruction placed);
    /// The same for one with a body, of which auto-sync knows only that it may touch all of UB.
    void body(PlacedInstruction placed);
    /// Inserts the flags that a scalar access through a tensor needs.
    void before_tensor_access(Space space, AccessMode mode, Range range, Range bounds);
    /// Whether it would insert any.
    bool orders_tensor_access(Space space, AccessMode mode, Range range, Range bounds) const {
        return auto_sync_ && auto_sync_->pending_before_scalar({space, range, bounds.begin}, mode) != 0;
    }

private:
    bool joins_two_pipes(Flag flag) const { return (pairs_ >> flag.pair() & 1U) != 0; }
    /// A set from a pipe to itself is a barrier.
    void set_within_pipe(Flag flag, Cause cause);

    LaunchState& state_;
    CoreId core_;
    CoreKind kind_;
    /// A bit for each Flag::pair() of two different pipes that this core has.
    std::uint64_t pairs_ = 0;
    const CoreSpec& core_spec_;
    ScalarPort& scalar_;
    CallStack& calls_;
    ScalarMeter& meter_;
    std::optional<AutoSync> auto_sync_;
};

}  // namespace ascsim
