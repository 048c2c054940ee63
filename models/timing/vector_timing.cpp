#include "models/timing/vector_timing.h"

#include <algorithm>
#include <string>

#include "models/arch/lookup.h"
#include "models/isa/fault.h"
#include "models/isa/operation.h"
#include "models/ops/register/program.h"

namespace ascsim {
namespace {

/// A vector function loads and stores each operand through UB's two ports.
Cycles port_time(const BankPattern& pattern) {
    const auto operands =
        std::ranges::count_if(pattern.streams, [](const BlockStream& each) { return each.blocks > 0; });
    return Cycles(divide_up((operands + (pattern.accumulates ? 1 : 0)) * pattern.repeats, 2));
}

}  // namespace

VectorTiming::Variant VectorTiming::variant_of(const Instruction& instruction) {
    if (const auto* reduce = std::get_if<ReduceParameters>(&instruction.parameters))
        return reduce->fold == ReduceParameters::Fold::Sum ? Variant::Plain : Variant::Extreme;
    const auto* select = std::get_if<SelectParameters>(&instruction.parameters);
    if (select == nullptr || select->from_register != 0) return Variant::Plain;
    return select->mode == SelectParameters::Mode::RepeatedBits ? Variant::LoadsMask : Variant::StagesAndLoadsMask;
}

const VectorCost& VectorTiming::cost_of(std::string_view row, const Instruction& instruction) const {
    const auto found = chip_.vector_costs.find(row);
    if (found != chip_.vector_costs.end()) return found->second;
    Fault fault(FaultKind::Unsupported,
                "the chip file has no cost vector." + std::string(row) + " for " + instruction.name);
    fault.site = instruction.site;
    throw Fault(fault);
}

VectorTime VectorTiming::work_out(const Instruction& instruction, const Known& key) const {
    const std::string_view own_row = instruction.operation->cost;
    VectorCost cost = key.variant == Variant::Extreme ? cost_of(std::string(own_row) + "_extreme", instruction)
                                                      : cost_of(own_row, instruction);
    // Select first moves its bits into the compare register. A scalar, or the address of the bits, gets there by way of
    // UB. A vector function needs neither step.
    const bool in_registers = generation_of(chip_).units.vector_functions;
    const auto run_first = [&](std::string_view row) {
        if (in_registers) return;
        const VectorCost& step = cost_of(row, instruction);
        cost.fixed += step.fixed + step.per_repeat_32bit;
    };
    if (key.variant == Variant::StagesAndLoadsMask) run_first("fill");
    if (key.variant == Variant::StagesAndLoadsMask || key.variant == Variant::LoadsMask) run_first("mask_move");
    const Cycles per_repeat = key.wide ? cost.per_repeat_32bit : cost.per_repeat_16bit;
    const Cycles least = std::max(per_repeat * instruction.repeats, in_registers ? port_time(key.pattern) : Cycles(0));
    const Cycles repeats = std::max(repeat_time_(key.pattern, per_repeat), least);
    return {cost.fixed, repeats, repeats - least};
}

VectorTime VectorTiming::of(const Instruction& instruction) {
    if (instruction.program != nullptr)
        return {instruction.program->time.fixed, Cycles(instruction.repeats), Cycles(0)};
    constexpr std::size_t kRemembered = 127;
    const int bits = std::max(bits_of(instruction.dst().dtype), bits_of(instruction.src().dtype));
    Known key{instruction.operation, variant_of(instruction), bits > 16, bank_pattern(instruction)};
    auto hash = static_cast<std::size_t>(instruction.site);
    for (const BlockStream& stream : key.pattern.streams) hash = hash * 31 + static_cast<std::size_t>(stream.first);
    known_.resize(kRemembered);
    Known& known = known_[hash % kRemembered];
    if (known.operation != key.operation || known.variant != key.variant || known.wide != key.wide ||
        known.pattern != key.pattern) {
        key.time = work_out(instruction, key);
        known = key;
    }

    VectorTime time = known.time;
    // The model takes 128 bytes as a repeat, and a register holds twice as many.
    if (bits == 8 && generation_of(chip_).units.vector_functions) {
        time.repeats = Cycles(divide_up(time.repeats.value, 2));
        time.conflicts = Cycles(time.conflicts.value / 2);
    }
    const bool two_sources = instruction.src(1).space != Space::None;
    if (two_sources && instruction.lanes.counted && instruction.lanes.count * bits % (kRepeatBytes * 8) != 0) {
        time.fixed += chip_.vector_pipe.partial_repeat;
    }
    return time;
}

}  // namespace ascsim
