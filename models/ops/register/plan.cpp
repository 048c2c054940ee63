// From the recorded steps of a vector function to a program that can be issued.
#include <fmt/core.h>

#include "models/isa/chip_spec.h"
#include "models/ops/acceptance.h"
#include "models/ops/register/flaws.h"
#include "models/ops/register/footprint.h"
#include "models/ops/register/memory_order.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

void require_step_type(const Step& step) {
    const DTypeSet types = row_of(step.call.op).types;
    if (types.empty() ||
        (types.contains(step.call.type) && (types.contains(step.call.lane) || step.call.op == RegisterOp::Histogram)))
        return;
    Fault fault(FaultKind::BadParameter,
                fmt::format("{} does not support registers of {}", step.name, name_of(step.call.lane)),
                "it takes " + names_in(types));
    fault.site = step.site;
    throw Fault(fault);
}

std::array<RegisterValue, 4> sources_of_step(const Step& step) {
    return {step.call.a, step.call.b, step.call.c, step.call.mask};
}

void locate_sources(const Program& program, LaneFlow& flow, Step& step, bool in_parts) {
    const auto sources = sources_of_step(step);
    for (std::size_t each = 0; each < sources.size(); ++each) {
        const RegisterValue source = sources[each];
        if (const std::optional<std::uint32_t> constant = flow.of(source).constant) {
            step.in[each] = kConstantBit | *constant;
        } else {
            step.in[each] = in_parts ? source : program.steps[producer_of(source)].out[source % 2];
        }
    }
}

/// The parts of a function must agree, so there a value's slot is its number.
void number_slots(Program& program, LaneFlow& flow) {
    program.slots = result_of(program.steps.size());
    for (std::size_t index = program.first; index < program.steps.size(); ++index) {
        Step& step = program.steps[index];
        if (!step.runs) continue;
        step.out = {result_of(index), result_of(index) + 1};
        locate_sources(program, flow, step, true);
    }
}

std::vector<std::size_t> last_uses(const Program& program) {
    std::vector<std::size_t> last_use(result_of(program.steps.size()));
    for (std::size_t index = 0; index < program.steps.size(); ++index) {
        for (const RegisterValue source : sources_of_step(program.steps[index])) {
            if (program.steps[index].runs && is_result(source)) last_use[source] = index;
        }
    }
    return last_use;
}

/// A slot is used again once its value is dead, which keeps the register file in the host's cache.
void share_slots(Program& program, LaneFlow& flow) {
    std::vector<std::size_t> last_use = last_uses(program);
    std::vector<std::uint32_t> spare;
    for (std::size_t index = 0; index < program.steps.size(); ++index) {
        Step& step = program.steps[index];
        if (!step.runs) continue;
        for (std::uint32_t& slot : step.out) {
            if (spare.empty()) spare.push_back(program.slots++);
            slot = spare.back();
            spare.pop_back();
        }
        locate_sources(program, flow, step, false);
        const auto sources = sources_of_step(step);
        for (std::size_t each = 0; each < sources.size(); ++each) {
            if ((step.in[each] & kConstantBit) != 0 || last_use[sources[each]] != index) continue;
            spare.push_back(step.in[each]);
            last_use[sources[each]] = 0;
        }
        for (RegisterValue which = 0; which < 2; ++which) {
            if (last_use[result_of(index) + which] == 0) spare.push_back(step.out[which]);
        }
    }
}

}  // namespace

void plan(Program& program, Instruction& instruction, const ChipSpec& chip, const BufferFinder& find_buffer) {
    for (const Step& step : program.steps) require_step_type(step);
    program.reach = chip.registers.reach;
    check_streams(program);
    LaneFlow flow(program);
    const Range ub{Address{0}, Address{0} + chip.core(CoreKind::Vector).capacity[index_of(Space::Ub)]};
    find_footprint(program, flow, instruction, ub, find_buffer);
    check_masks(program, flow);
    check_memory_order(program, program.touches, program.flaws);
    const bool in_parts = program.first > 0 || !program.is_last_part;
    (in_parts ? number_slots : share_slots)(program, flow);
}

}  // namespace ascsim::reg
