// Races between the cores of a group, in a UB that its cube core writes or in the L1 that its vector cores write. Each
// core keeps its own history of such a memory, under its own name for it.
#include <fmt/core.h>

#include "sim/checks/overlap.h"
#include "sim/checks/races/local_races.h"

namespace ascsim {

void LocalRaces::check_group(CoreId core, const Shape& shape, const Clock& clock) {
    if (shape.access.approximate) return;
    const ChipSpec& chip = context_.chip;
    const Space space = shape.access.space;
    const CoreId cube = chip.owner_of(core, Space::CubeL1);
    if (is_borrowed(space)) check_other_core(core, shape, clock, chip.owner_of(core, space), owners_name(space));
    for (const Space ub : {Space::FirstUb, Space::SecondUb}) {
        if (!chip.core(CoreKind::Cube).has(ub)) continue;
        const CoreId vector = chip.owner_of(core, ub);
        if (space == Space::Ub && vector == core) check_other_core(core, shape, clock, cube, ub);
        if (owners_name(space) == Space::L1 && vector != core)
            check_other_core(core, shape, clock, vector, Space::CubeL1);
    }
}

void LocalRaces::check_other_core(CoreId core, const Shape& shape, const Clock& clock, CoreId other, Space space) {
    const CoreHistory* theirs = cores_[index_of(other)].get();
    if (theirs == nullptr || theirs->round != cores_[index_of(core)]->round || !theirs->memories[index_of(space)])
        return;
    const Memory& memory = *theirs->memories[index_of(space)];
    for (std::size_t which = 0; which < memory.histories.size(); ++which) {
        const History& history = memory.histories[which];
        // A flag between cores takes longer than a scalar store, so the store's own lane does not count here.
        const Stamp known = clock.foreign ? clock.foreign->cores[index_of(other)][which / 2] : 0;
        if (history.latest <= known || (which % 2 == 0 && !shape.touch.writes)) continue;
        history.dense.for_each_in(shape.window, [&](Range part, const Touch& old) {
            if (old.stamp <= known) return;
            if (const auto bytes = shared_bytes(shape.access, part)) report_in_group(core, shape, other, old, *bytes);
        });
        for (auto old = history.strided.rbegin(); old != history.strided.rend() && old->touch.stamp > known; ++old) {
            if (!old->window.overlaps(shape.window)) continue;
            if (const auto bytes = shared_bytes(shape.access, old->access, intersection(old->window, shape.window)))
                report_in_group(core, shape, other, old->touch, *bytes);
        }
    }
}

void LocalRaces::report_in_group(CoreId core, const Shape& shape, CoreId other, const Touch& old, Range bytes) {
    const Touch& touch = shape.touch;
    // Two vector cores that make the same copy into L1 most likely bring the same data.
    const bool repeated = touch.writes && old.writes && touch.site == old.site;
    context_.findings.add(
        Code::Race, repeated ? Severity::Warning : Severity::Error, std::max(touch.site, old.site),
        std::min(touch.site, old.site), [&] {
            const ChipSpec& chip = context_.chip;
            const auto actor = [&](CoreId id, const Touch& each) {
                return fmt::format("{} on {} of {}", context_.call_at(each.site), name_of(each.pipe),
                                   chip.core_name(id));
            };
            const Space space = shape.access.space;
            return Diagnostic{
                .message = fmt::format(
                    "{} {} {} while {} at {} may be {} them: no cross-core flag synchronises the two",
                    actor(core, touch), touch.writes ? "writes" : "reads",
                    context_.local_bytes(chip.owner_of(core, space), owners_name(space), bytes), actor(other, old),
                    context_.line_of(old.site, touch.site), old.writes ? "writing" : "reading"),
                .hint =
                    "set a cross-core flag on the pipe that must run first, and wait for it on the other pipe; "
                    "CrossCoreWaitFlag blocks only the pipe that it names",
                .locations = {context_.sites.locate(touch.site),
                              context_.sites.locate(old.site, fmt::format("{} {} them here", actor(other, old),
                                                                          old.writes ? "writes" : "reads"))}};
        });
}

}  // namespace ascsim
