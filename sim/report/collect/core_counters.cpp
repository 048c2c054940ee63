#include "sim/report/collect/core_counters.h"

#include <algorithm>

#include "sim/report/collect/traffic.h"

namespace ascsim {

void CoreCounters::declare(const Buffer& buffer, Cycles time) {
    if (buffer.space != Space::Ub) return;
    uses_.resize(std::max(uses_.size(), index_of(buffer.id) + 1));
    Use& use = uses_[index_of(buffer.id)];
    use.size = buffer.range.size();
    use.reserved_since = time;
}

void CoreCounters::release(const Buffer& buffer, Cycles time) {
    if (index_of(buffer.id) >= uses_.size()) return;
    Use& use = uses_[index_of(buffer.id)];
    if (use.reserved_since) reserved_.add(*use.reserved_since, time, use.size.value);
    use.reserved_since.reset();
}

void CoreCounters::add(const Step& step) {
    const Instruction& instruction = *step.command.instruction;
    const Traffic traffic = traffic_of(instruction);
    if (const std::int64_t cycles = (step.end - step.start).value; cycles > 0) {
        // Bytes per microsecond are MB/s.
        gm_read_.add(step.start, step.end, traffic.gm_read.value * clock_mhz_ / cycles);
        gm_write_.add(step.start, step.end, traffic.gm_written.value * clock_mhz_ / cycles);
    }
    for (const Access& access : instruction.footprint) {
        const BufferId buffer = instruction.operand_of(access).buffer;
        if (access.space != Space::Ub || index_of(buffer) >= uses_.size()) continue;
        const bool reads = std::any_of(
            instruction.footprint.begin(), instruction.footprint.end(),
            [&](const Access& other) { return !other.writes() && instruction.operand_of(other).buffer == buffer; });
        touch(uses_[index_of(buffer)], step, reads);
    }
}

void CoreCounters::touch(Use& use, const Step& step, bool reads) {
    const bool untouched = use.live_until == Cycles(0);
    if (untouched || (use.read && !reads && step.start >= use.live_until)) {
        live_.add(use.live_from, use.live_until, use.size.value);
        use.live_from = step.start;
        use.read = false;
    }
    use.read = use.read || reads;
    use.live_until = std::max(use.live_until, step.end);
}

void CoreCounters::end_block(TraceFile& file, int process, Cycles time) {
    for (const Use& use : uses_) {
        if (use.reserved_since) reserved_.add(*use.reserved_since, time, use.size.value);
        live_.add(use.live_from, use.live_until, use.size.value);
    }
    uses_.clear();
    for (TraceCounter* counter : {&reserved_, &live_, &gm_read_, &gm_write_}) counter->write(file, process);
}

}  // namespace ascsim
