// The way from API calls into one core's scalar unit. It knows the call's site, and adds what auto-sync would add.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/runtime/auto_sync.h"
#include "sim/runtime/call_stack.h"
#include "sim/runtime/launch_state.h"

namespace ascsim {

class Issuer {
public:
    Issuer(LaunchState& state, CoreId core, CallStack& calls);

    LaunchState& state() const { return state_; }
    CoreId core() const { return core_; }
    const CoreSpec& core_spec() const { return core_spec_; }
    ScalarPort& scalar() const { return scalar_; }
    const LoadedKernel& code() const { return calls_.code(); }
    SiteId site() const { return calls_.site(); }
    Location here() const { return state_.sites.locate(site()); }

    /// A command for a pipe that this kind of core lacks is dropped: in a mixed kernel it is meant for the other kind.
    void set_flag(Flag flag, Cause cause);
    void wait_flag(Flag flag, Cause cause);
    /// On Pipe::Scalar it is PIPE_ALL.
    void barrier(Pipe pipe, Cause cause);
    /// Makes `to` wait for all that `from` has been given.
    void order(Pipe from, Pipe to, Cause cause);
    void cross_core_set(CrossCoreFlag flag, Pipe pipe);
    void cross_core_wait(std::uint8_t id);

    /// The instruction is prepared, and this core has its pipe.
    void instruction(Instruction& instruction);
    /// Inserts the flags that a scalar access through a tensor needs.
    void before_tensor_access(Space space, AccessMode mode, Range range, Range bounds);

private:
    LaunchState& state_;
    CoreId core_;
    const CoreSpec& core_spec_;
    ScalarPort& scalar_;
    CallStack& calls_;
    std::optional<AutoSync> auto_sync_;
};

}  // namespace ascsim
