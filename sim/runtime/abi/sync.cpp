// The kernel's calls that order pipes and cores.
#include <fmt/core.h>

#include <optional>

#include "models/arch/lookup.h"
#include "models/isa/rule_text.h"
#include "sim/include/ascsim/rules/core_rules.h"
#include "sim/runtime/abi/api_call.h"

namespace ascsim {
namespace {

static_assert(index_of(ascsim_abi::Pipe::Mte3) == index_of(Pipe::Mte3));

Pipe single_pipe(ascsim_abi::Pipe pipe) {
    if (pipe >= ascsim_abi::Pipe::All) throw breach_of(rules::kFlagPipes, "SetFlag or WaitFlag", {});
    return static_cast<Pipe>(pipe);
}

Flag checked_flag(const Block& block, const char* call, ascsim_abi::Pipe from, ascsim_abi::Pipe to, std::int32_t id) {
    const int ids = block.issuer.state().spec.event_ids;
    if (id < 0 || id >= ids)
        block.issuer.break_rule(rules::kEventId, call, fmt::format("it is {}, and this chip has {} ids", id, ids));
    return {single_pipe(from), single_pipe(to), static_cast<std::uint8_t>(id)};
}

std::uint8_t cross_core_id(const Issuer& issuer, const char* call, std::int32_t id) {
    if (issuer.state().spec.coupled()) issuer.break_rule(rules::kHardwareFlags, call);
    if (!rules::kCrossCoreId.allowed.contains(id))
        issuer.break_rule(rules::kCrossCoreId, call, fmt::format("it is {}", id));
    return static_cast<std::uint8_t>(static_cast<std::uint32_t>(id) % CrossCoreFlag::kIds);
}

void refuse_scalar_barrier(const Issuer& issuer) {
    const bool ignored = generation_of(issuer.state().spec).features.ignores_scalar_barrier;
    issuer.break_rule(ignored ? rules::kIgnoredScalarBarrier : rules::kScalarBarrier, "PipeBarrier");
}

const char* only_kind_of(const LaunchState& state) {
    return state.type.cube_cores > 0 ? "this one starts only cube cores" : "this one starts only vector cores";
}

/// On a chip whose pipes wait for other cores, the mode and the pipe of both ends count. Empty if the call does
/// nothing.
std::optional<CrossCoreFlag> flag_of_pipe(const Issuer& issuer, const char* call, std::int32_t mode,
                                          ascsim_abi::Pipe pipe, std::int32_t id) {
    const bool pairs = mode == static_cast<int>(CrossCoreMode::CubeAndOneVector);
    if (!pairs && !rules::kCrossCoreMode.allowed.contains(mode))
        issuer.break_rule(rules::kCrossCoreModeOfPipes, call, fmt::format("it is {}", mode));
    if (pipe == ascsim_abi::Pipe::All || !issuer.core_spec().has(single_pipe(pipe))) {
        // Code that both kinds of core run commonly has a call for each.
        if (pipe == ascsim_abi::Pipe::All || !issuer.state().type.mixed())
            issuer.break_rule(rules::kCrossCoreOwnPipe, call);
        return std::nullopt;
    }
    if (!pairs) return CrossCoreFlag{static_cast<CrossCoreMode>(mode), cross_core_id(issuer, call, id)};
    const bool on_cube = issuer.core_kind() == CoreKind::Cube;
    if (id < 0 || id >= CrossCoreFlag::kIds * (on_cube ? 2 : 1))
        issuer.break_rule(rules::kCrossCorePairId, call, fmt::format("it is {}", id));
    const ChipSpec& chip = issuer.state().spec;
    const int vector = on_cube ? 0 : chip.position_of(issuer.core()) % chip.vectors_per_group() % 2;
    return CrossCoreFlag{CrossCoreMode::CubeAndOneVector,
                         static_cast<std::uint8_t>(CrossCoreFlag::kIds * (1 + vector) + id)};
}

void set_flag_of_pipe(Issuer& issuer, const char* call, std::int32_t mode, ascsim_abi::Pipe pipe, std::int32_t id) {
    const std::optional<CrossCoreFlag> flag = flag_of_pipe(issuer, call, mode, pipe, id);
    if (!flag) return;
    if (!CrossCoreFlag::joins_pair(flag->id)) check_flag_against_matmul(issuer, flag->id);
    issuer.cross_core_set(*flag, single_pipe(pipe));
    if (flag->mode >= CrossCoreMode::CubeAndVectors && !issuer.state().type.mixed())
        issuer.break_rule(rules::kCrossCorePartner, call, only_kind_of(issuer.state()));
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_set_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id) {
    api_call([&](Block& block) { block.issuer.set_flag(checked_flag(block, "SetFlag", from, to, id), Cause::Kernel); });
}

void ascsim_wait_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id) {
    api_call(
        [&](Block& block) { block.issuer.wait_flag(checked_flag(block, "WaitFlag", from, to, id), Cause::Kernel); });
}

void ascsim_barrier(ascsim_abi::Pipe pipe) {
    api_call([&](Block& block) {
        if (pipe == ascsim_abi::Pipe::Scalar) return refuse_scalar_barrier(block.issuer);
        block.issuer.barrier(pipe == ascsim_abi::Pipe::All ? Pipe::Scalar : single_pipe(pipe), Cause::Kernel);
    });
}

void ascsim_order(ascsim_abi::Pipe from, ascsim_abi::Pipe to) {
    api_call([&](Block& block) { block.issuer.order(single_pipe(from), single_pipe(to), Cause::Library); });
}

int32_t ascsim_event_id(ascsim_abi::Pipe from, ascsim_abi::Pipe to, bool take) {
    return api_call([&](Block& block) -> int32_t {
        block.issuer.scalar().spend(block.issuer.state().spec.scalar.register_access);
        EventIds& ids = block.pipes.event_ids();
        return (take ? ids.take(single_pipe(from), single_pipe(to))
                     : ids.lowest_free(single_pipe(from), single_pipe(to)))
            .id;
    });
}

void ascsim_release_event_id(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id) {
    api_call([&](Block& block) {
        if (id >= 0 && id < block.issuer.state().spec.event_ids)
            return block.pipes.event_ids().release(checked_flag(block, "ReleaseEventID", from, to, id));
        block.issuer.break_rule(rules::kReleasedId, "ReleaseEventID", fmt::format("it is {}", id));
    });
}

void ascsim_cross_core_set(int32_t mode, ascsim_abi::Pipe pipe, int32_t id) {
    api_call([&](Block& block) {
        constexpr const char* kCall = "CrossCoreSetFlag";
        Issuer& issuer = block.issuer;
        if (issuer.state().spec.shares_memories()) return set_flag_of_pipe(issuer, kCall, mode, pipe, id);
        if (!rules::kCrossCoreMode.allowed.contains(mode))
            issuer.break_rule(rules::kCrossCoreMode, kCall, fmt::format("it is {}", mode));
        if (pipe == ascsim_abi::Pipe::Scalar || pipe == ascsim_abi::Pipe::All)
            issuer.break_rule(rules::kCrossCorePipe, kCall);
        const auto flag = cross_core_id(issuer, kCall, id);
        check_flag_against_matmul(issuer, flag);
        issuer.cross_core_set({static_cast<CrossCoreMode>(mode), flag}, single_pipe(pipe));
        if (mode == static_cast<int>(CrossCoreMode::CubeAndVectors) && !issuer.state().type.mixed())
            issuer.break_rule(rules::kCrossCorePartner, kCall, only_kind_of(issuer.state()));
    });
}

void ascsim_cross_core_wait(int32_t id) {
    api_call([&](Block& block) { block.issuer.cross_core_wait(cross_core_id(block.issuer, "CrossCoreWaitFlag", id)); });
}

void ascsim_cross_core_wait_in(int32_t mode, ascsim_abi::Pipe pipe, int32_t id) {
    api_call([&](Block& block) {
        constexpr const char* kCall = "CrossCoreWaitFlag";
        Issuer& issuer = block.issuer;
        if (!issuer.state().spec.shares_memories()) return issuer.cross_core_wait(cross_core_id(issuer, kCall, id));
        if (const auto flag = flag_of_pipe(issuer, kCall, mode, pipe, id))
            issuer.cross_core_wait(flag->id, single_pipe(pipe));
    });
}

void ascsim_needs_all_blocks(const char* api) {
    api_call([&](Block& block) {
        const LaunchState& state = block.issuer.state();
        if (state.launch.block_dim <= state.blocks_at_once) return;
        block.issuer.break_rule(
            rules::kBlocksAtOnce, api,
            fmt::format("only {} of its {} blocks can run at once", state.blocks_at_once, state.launch.block_dim));
    });
}

void ascsim_needs_both_kinds(const char* api) {
    api_call([&](Block& block) {
        const LaunchState& state = block.issuer.state();
        // The device compiler may deduce another type than we do.
        if (!state.type.mixed() && !state.launch.type_deduced)
            block.issuer.break_rule(rules::kSyncAllKinds, api, only_kind_of(state));
    });
}
