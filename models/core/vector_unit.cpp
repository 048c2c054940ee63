#include "models/core/vector_unit.h"

#include <algorithm>
#include <utility>

#include "models/isa/body.h"
#include "models/isa/operation.h"

namespace ascsim {
namespace {

/// By whole buffers: the compiler decides without knowing offsets.
bool depends_on(const Instruction& later, const Instruction& earlier) {
    // A vector function has the unit to itself.
    if (later.program != nullptr || earlier.program != nullptr) return true;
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

VectorUnit::VectorUnit(const sc_core::sc_module_name& name, const UnitPlace& place, const VectorPipeCosts& costs)
    : PipeUnit(name, place), costs_(costs), timing_(machine_.spec, [this](const BankPattern& pattern, Cycles least) {
          return banks->stream(pattern, least);
      }) {
    results.bind(*this);
}

void VectorUnit::reset() {
    PipeUnit::reset();
    lead_in_ = costs_.start_up;
}

Cycles VectorUnit::run_body(Body& body, Cycles ready) {
    const Cycles due = body_start_ == kNever ? std::max(ready, commands->drained()) : body_until_;
    if (due > machine_.now) {
        wake_at(due);
        return kNever;
    }
    if (memory->direct() == nullptr)
        throw Fault(FaultKind::Unsupported,
                    "SIMT threads require a memory model that grants the chip direct access (DMI)");
    state_.memories[index_of(Space::Gm)] = &memory->direct()->storage();
    scheduler->retire_until(machine_.now);
    body_start_ = std::min(body_start_, machine_.now);
    const Body::Turn turn = body.run(commands->head(), state_, *memory->direct(), machine_.now);
    body_until_ = turn.until;
    if (turn.finished) return std::exchange(body_start_, kNever);
    wake_at(turn.until);
    return kNever;
}

Cycles VectorUnit::earliest_start(const Instruction& instruction, Cycles ready) {
    if (instruction.operation->has(Trait::HasBody)) [[unlikely]]
        return run_body(*instruction.body, ready);
    for (std::size_t position = running().size(); position-- > 0 && running()[position].end > ready;) {
        if (depends_on(instruction, *running()[position].command.instruction)) return running()[position].end;
    }
    return ready;
}

bool VectorUnit::continues_chain(const Instruction& instruction, Cycles time) const {
    const auto meets_result = [this](const Access& access) { return access.hull().overlaps(last_result_); };
    return instruction.lanes.counted && time == last_end_ && std::ranges::any_of(instruction.footprint, meets_result);
}

PipeUnit::Timing VectorUnit::start(const Command& /*command*/, PreparedInstruction& prepared, Cycles time) {
    if (prepared.get().operation->has(Trait::HasBody)) [[unlikely]]
        return {body_until_, body_until_};
    const VectorTime& cost = prepared.vector_time([this](const Instruction& first) { return timing_.of(first); });
    const Instruction& instruction = prepared.get();
    if (continues_chain(instruction, time)) time += costs_.chained_count;
    time += std::exchange(lead_in_, Cycles(0));
    if (after_queue_wait_) time += costs_.queue_handover;
    const Cycles end = time + cost.fixed + cost.repeats;
    // A slow operation leaves the banks idle between its repeats.
    traffic_[index_of(Space::Ub)]->add_stream(time,
                                              std::min(cost.repeats, Cycles(instruction.repeats) + cost.conflicts));
    const auto result = std::ranges::find_if(instruction.footprint, &Access::writes);
    last_result_ = result == instruction.footprint.end() ? Range{} : result->hull();
    last_end_ = end;
    return {std::min(end, time + std::max(cost.repeats, costs_.issue_interval)), end};
}

}  // namespace ascsim
