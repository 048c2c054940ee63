#include "sim/runtime/issue/issuer.h"

#include "models/isa/rule_text.h"

namespace ascsim {

Issuer::Issuer(LaunchState& state, CoreId core, CallStack& calls, ScalarMeter& meter)
    : state_(state),
      core_(core),
      kind_(state.spec.kind_of(core)),
      core_spec_(state.spec.core(kind_)),
      scalar_(state.board.scalar(core)),
      calls_(calls),
      meter_(meter) {
    for (const Pipe from : kPipes) {
        for (const Pipe to : kPipes) {
            if (from != to && core_spec_.has(from) && core_spec_.has(to)) pairs_ |= 1ULL << Flag{from, to}.pair();
        }
    }
    // The device compiler adds nothing on a cube core.
    if (state.launch.auto_sync && core_spec_.has(Space::Ub) && code().accesses_elements)
        auto_sync_.emplace(core_spec_.capacity[index_of(Space::Ub)]);
}

void Issuer::break_rule(const CallRule& rule, std::string_view call, std::string_view found) const {
    if (rule.effect == Effect::Stops) throw breach_of(rule, call, found);
    state_.report(breach_of(rule, call, found), site());
}

void Issuer::set_within_pipe(Flag flag, Cause cause) {
    if (flag.from == flag.to && flag.from != Pipe::Scalar) barrier(flag.from, cause);
}

void Issuer::barrier(Pipe pipe, Cause cause) {
    if (!core_spec_.has(pipe)) return;
    if (auto_sync_ && pipe == Pipe::Scalar) auto_sync_->everything_ordered();
    scalar_.issue({.kind = CommandKind::Barrier, .cause = cause, .pipe = pipe, .site = site()});
}

void Issuer::order(Pipe from, Pipe to, Cause cause) {
    const Flag flag{from, to, Flag::kInternalId};
    set_flag(flag, cause);
    wait_flag(flag, cause);
}

void Issuer::cross_core_set(CrossCoreFlag flag, Pipe pipe) {
    // Mixed kernels name the other kind's pipe in code that both kinds run. Such a set follows the core's stores.
    if (!core_spec_.has(pipe)) pipe = core_spec_.has(Pipe::Fixpipe) ? Pipe::Fixpipe : Pipe::Mte3;
    scalar_.issue({.kind = CommandKind::CrossCoreSet, .pipe = pipe, .cross_core = flag, .site = site()});
}

void Issuer::cross_core_wait(std::uint8_t id, Pipe pipe) {
    scalar_.issue({.kind = CommandKind::CrossCoreWait, .pipe = pipe, .cross_core = {.id = id}, .site = site()});
}

void Issuer::instruction(PlacedInstruction placed) {
    const Pipe pipe = placed.prepared->get().pipe;
    if (pipe == Pipe::Vector) state_.used_vector_unit = true;
    meter_.set_up_instruction(pipe);
    if (auto_sync_) {
        const Instruction& instruction = placed.prepared->get();
        if (auto_sync_->must_follow_scalar(instruction, placed.gm_shift))
            order(Pipe::Scalar, instruction.pipe, Cause::AutoSync);
        auto_sync_->record(instruction, placed.gm_shift);
    }
    scalar_.issue_instruction(placed);
}

void Issuer::body(PlacedInstruction placed) {
    if (state_.launch.auto_sync && !state_.launch.threads.block) order(Pipe::Scalar, Pipe::Vector, Cause::AutoSync);
    if (auto_sync_) {
        Instruction whole;
        whole.footprint = {{.space = Space::Ub,
                            .mode = AccessMode::Write,
                            .approximate = true,
                            .length = core_spec_.capacity[index_of(Space::Ub)]}};
        auto_sync_->record(whole, Bytes(0));
    }
    meter_.set_up_instruction(Pipe::Vector);
    scalar_.issue_instruction(placed);
}

void Issuer::before_tensor_access(Space space, AccessMode mode, Range range, Range bounds) {
    if (!auto_sync_) return;
    const AutoSync::Target target{space, range, bounds.begin};
    if (const AutoSync::Marks pending = auto_sync_->pending_before_scalar(target, mode)) {
        for (const Pipe pipe : AutoSync::kCoveredPipes) {
            if (AutoSync::involves(pending, pipe)) order(pipe, Pipe::Scalar, Cause::AutoSync);
        }
    }
    auto_sync_->record_scalar(target, mode);
}

}  // namespace ascsim
