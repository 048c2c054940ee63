#include "models/core/unit_flags.h"

#include <algorithm>

#include "models/ops/cube/flagged_fractals.h"

namespace ascsim {

UnitFlags::UnitFlags(const char* name, Bytes capacity, Scheduler& scheduler)
    : sc_prim_channel(name),
      scheduler_(scheduler),
      fractals_(static_cast<std::size_t>(divide_up(capacity.value, kResultFractalBytes))) {}

void UnitFlags::empty_all(Cycles time) {
    fractals_.assign(fractals_.size(), {false, {time, time}});
    scheduler_.activate(Pipe::Cube);
}

std::optional<UnitFlags::Handover> UnitFlags::handover_to(const Instruction& instruction) const {
    const bool needs_full = instruction.pipe == Pipe::Fixpipe;
    bool ready = true;
    Handover latest;
    for_each_flagged_fractal(instruction, [&](std::size_t each) {
        const Fractal& fractal = fractals_[each];
        ready = ready && fractal.full == needs_full;
        latest = {std::max(latest.first, fractal.since.first), std::max(latest.last, fractal.since.last)};
    });
    return ready ? std::optional(latest) : std::nullopt;
}

void UnitFlags::flip(const Instruction& instruction, Handover times) {
    for_each_flagged_fractal(instruction, [&](std::size_t each) {
        fractals_[each] = {instruction.pipe == Pipe::Cube, times};
    });
    scheduler_.activate(instruction.pipe == Pipe::Cube ? Pipe::Fixpipe : Pipe::Cube);
}

}  // namespace ascsim
