#include "models/timing/vector_timing.h"

#include <algorithm>
#include <string>

#include "models/isa/fault.h"
#include "models/isa/operation.h"

namespace ascsim {

VectorTime VectorTiming::work_out(const Instruction& instruction, const Known& key) const {
    const auto row = chip_.vector_costs.find(instruction.operation->cost);
    if (row == chip_.vector_costs.end()) {
        Fault fault(FaultKind::Unsupported, "the chip file has no cost vector." +
                                                std::string(instruction.operation->cost) + " for " + instruction.name);
        fault.site = instruction.site;
        throw Fault(fault);
    }
    const VectorCost& cost = row->second;
    const Cycles per_repeat = key.wide ? cost.per_repeat_32bit : cost.per_repeat_16bit;
    const Cycles repeats = repeat_time_(key.pattern, per_repeat);
    return {cost.fixed, repeats, repeats - per_repeat * instruction.repeats};
}

VectorTime VectorTiming::of(const Instruction& instruction) {
    constexpr std::size_t kRemembered = 127;
    const int bits = std::max(bits_of(instruction.dst().dtype), bits_of(instruction.src().dtype));
    Known key{instruction.operation, bits > 16, bank_pattern(instruction)};
    auto hash = static_cast<std::size_t>(instruction.site);
    for (const BlockStream& stream : key.pattern.streams) hash = hash * 31 + static_cast<std::size_t>(stream.first);
    known_.resize(kRemembered);
    Known& known = known_[hash % kRemembered];
    if (known.operation != key.operation || known.wide != key.wide || known.pattern != key.pattern) {
        key.time = work_out(instruction, key);
        known = key;
    }

    VectorTime time = known.time;
    const bool two_sources = instruction.src(1).space != Space::None;
    if (two_sources && instruction.lanes.counted && instruction.lanes.count * bits % (kRepeatBytes * 8) != 0) {
        time.fixed += chip_.vector_pipe.partial_repeat;
    }
    return time;
}

}  // namespace ascsim
