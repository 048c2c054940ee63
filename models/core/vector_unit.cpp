#include "models/core/vector_unit.h"

#include <algorithm>
#include <utility>

#include "models/core/core.h"

namespace ascsim {
namespace {

/// By whole buffers: the compiler decides without knowing offsets.
bool depends_on(const Instruction& later, const Instruction& earlier) {
    for (const Access& first : earlier.footprint) {
        for (const Access& second : later.footprint) {
            if (!first.writes() && !second.writes()) continue;
            if (earlier.operand_of(first).bounds.overlaps(later.operand_of(second).bounds) ||
                first.hull().overlaps(second.hull()))
                return true;
        }
    }
    return false;
}

}  // namespace

VectorUnit::VectorUnit(const sc_core::sc_module_name& name, Core& core)
    : PipeUnit(name, core, Pipe::Vector), costs_(machine_.spec.vector_pipe), timing_(machine_.spec) {}

Cycles VectorUnit::earliest_start(const Instruction& instruction, Cycles ready) const {
    for (std::size_t position = running().size(); position-- > 0 && running()[position].end > ready;) {
        if (depends_on(instruction, *running()[position].command.instruction)) return running()[position].end;
    }
    return ready;
}

PipeUnit::Timing VectorUnit::start(SharedInstruction& instruction, Cycles time) {
    if (!instruction.vector_time) instruction.vector_time = timing_.of(instruction);
    const VectorTime& cost = *instruction.vector_time;
    time += std::exchange(lead_in_, Cycles(0));
    if (after_queue_wait_) time += costs_.queue_handover;
    const Cycles end = time + cost.fixed + cost.repeats;
    return {std::min(end, time + std::max(cost.repeats, costs_.issue_interval)), end};
}

}  // namespace ascsim
