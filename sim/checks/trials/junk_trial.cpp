#include "sim/checks/trials/junk_trial.h"

#include "sim/checks/interval_map.h"

namespace ascsim {

void WrittenResults::add(Range written) {
    const Allocation* allocation = memory_.find(written.begin);
    if (allocation == nullptr || allocation->role != results_ || !allocation->range.overlaps(written)) return;
    written = intersection(written, allocation->range);
    Range& hull = hulls_.try_emplace(allocation->range.begin, written).first->second;
    hull = {std::min(hull.begin, written.begin), std::max(hull.end, written.end)};
}

void WrittenResults::add(const Instruction& instruction) {
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm && access.writes()) add(access.hull());
    }
}

std::vector<Range> WrittenResults::hulls() const {
    std::vector<Range> all;
    all.reserve(hulls_.size());
    for (const auto& [begin, hull] : hulls_) all.push_back(hull);
    return all;
}

JunkTrial::JunkTrial(const TrialBench& given, Question question)
    : Trial(given), question_(std::move(question)), written_(given.memory, given.results) {
    for (const Range range : question_.written) written_.add(range);
}

void JunkTrial::executing(const Step& step, CoreState& /*state*/) {
    patch_.undo();
    written_.add(*step.command.instruction);
}

void JunkTrial::scalar_accessed(const ScalarAccess& access) {
    patch_.undo();
    if (access.space == Space::Gm && access.mode != AccessMode::Read) written_.add(access.range);
}

void JunkTrial::junk_loaded(const ScalarAccess& load, bool all) {
    if (!changes(load.site)) return;
    const auto change = [&](Range run) {
        for (Address at = run.begin; at < run.end; at = at + Bytes(1))
            patch_.set(load.held_in.at(at), question_.pattern);
    };
    const Range held{load.held_at, load.held_at + load.range.size()};
    if (all) return change(held);
    load.held_in.for_each_junk_run(held, change);
}

void JunkTrial::result_read(const ResultRead& read) {
    constexpr std::uint64_t kEveryByte = 0x0101010101010101;
    const std::uint64_t pattern = std::to_integer<std::uint64_t>(question_.pattern) * kEveryByte;
    if (changes(read.site)) read.value = (read.value & ~read.junk_bits) | (pattern & read.junk_bits);
}

void JunkTrial::launch_finished(const LaunchEnd& event) {
    if (event.outcome != LaunchOutcome::Completed) Snapshot::give_up();
    patch_.undo();
    const Storage& storage = bench.memory.storage();
    Answer pieces;
    for (const Range hull : written_.hulls())
        pieces.push_back({hull.begin, {storage.at(hull.begin), storage.at(hull.end)}});
    conclude(std::move(pieces));
}

}  // namespace ascsim
