// The kernel's calls that order pipes and cores.
#include <fmt/core.h>

#include "models/arch/lookup.h"
#include "sim/runtime/api_call.h"

namespace ascsim {
namespace {

static_assert(index_of(ascsim_abi::Pipe::Mte3) == index_of(Pipe::Mte3));

Pipe single_pipe(ascsim_abi::Pipe pipe) {
    if (pipe >= ascsim_abi::Pipe::All)
        throw Fault(FaultKind::BadParameter, "a flag runs between two single pipes, and PIPE_ALL is not one");
    return static_cast<Pipe>(pipe);
}

Flag checked_flag(const Block& block, ascsim_abi::Pipe from, ascsim_abi::Pipe to, std::int32_t id) {
    const int ids = block.issuer.state().spec.event_ids;
    if (id < 0 || id >= ids)
        throw Fault(FaultKind::BadParameter, fmt::format("the event id is {}, but this chip has 0 to {}", id, ids - 1));
    return {single_pipe(from), single_pipe(to), static_cast<std::uint8_t>(id)};
}

std::uint8_t cross_core_id(const Block& block, std::int32_t id) {
    if (block.issuer.state().spec.coupled()) throw Fault(FaultKind::BadParameter, "this chip has no cross-core flags");
    return static_cast<std::uint8_t>(static_cast<std::uint32_t>(id) % CrossCoreFlag::kIds);
}

void refuse_scalar_barrier(const Issuer& issuer) {
    const char* hint = "remove it: the scalar unit keeps its own order";
    if (!generation_of(issuer.state().spec).features.ignores_scalar_barrier)
        throw Fault(FaultKind::BadParameter, "a barrier on PIPE_S is a hardware error", hint);
    issuer.state().report(
        {FaultKind::BadParameter, "a barrier on PIPE_S does nothing on this chip, and is an error on others", hint,
         Effect::Harmless},
        issuer.site());
}

void warn_of_missing_partner(Issuer& issuer) {
    const LaunchState& state = issuer.state();
    const SiteId site = issuer.site();
    state.findings.add(Code::BadParameter, Severity::Warning, site, SiteId::None, [&] {
        return Diagnostic{
            .message = "a cross-core flag of mode 2 goes to the other kind of core, which this kernel does not start",
            .hint = "use KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2), or mode 0 between cores of one kind",
            .locations = {state.sites.locate(site)}};
    });
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_set_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id) {
    api_call([&](Block& block) { block.issuer.set_flag(checked_flag(block, from, to, id), Cause::Kernel); });
}

void ascsim_wait_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id) {
    api_call([&](Block& block) { block.issuer.wait_flag(checked_flag(block, from, to, id), Cause::Kernel); });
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
        const LaunchState& state = block.issuer.state();
        if (id >= 0 && id < state.spec.event_ids)
            return block.pipes.event_ids().release(checked_flag(block, from, to, id));
        state.report({FaultKind::BadParameter,
                      fmt::format("ReleaseEventID is given {}, which is no event id, and releases nothing", id),
                      "release what AllocEventID gave", Effect::Harmless},
                     block.issuer.site());
    });
}

void ascsim_cross_core_set(int32_t mode, ascsim_abi::Pipe pipe, int32_t id) {
    api_call([&](Block& block) {
        if (mode < 0 || mode > static_cast<int>(CrossCoreMode::CubeAndVectors)) {
            throw Fault(FaultKind::BadParameter,
                        fmt::format("the cross-core mode is {}, but this chip has 0 to 2", mode));
        }
        if (pipe == ascsim_abi::Pipe::Scalar || pipe == ascsim_abi::Pipe::All) {
            throw Fault(FaultKind::BadParameter, "a cross-core flag cannot be set on PIPE_S or PIPE_ALL",
                        "name the pipe whose work the other core waits for");
        }
        check_flag_against_matmul(block.issuer, cross_core_id(block, id));
        block.issuer.cross_core_set({static_cast<CrossCoreMode>(mode), cross_core_id(block, id)}, single_pipe(pipe));
        if (mode == static_cast<int>(CrossCoreMode::CubeAndVectors) && !block.issuer.state().type.mixed())
            warn_of_missing_partner(block.issuer);
    });
}

void ascsim_cross_core_wait(int32_t id) {
    api_call([&](Block& block) { block.issuer.cross_core_wait(cross_core_id(block, id)); });
}
