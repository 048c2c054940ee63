#include "sim/checks/trials/uninit_trial.h"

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

UninitTrial::UninitTrial(const TrialBench& given, Question question)
    : Trial(given), question_(std::move(question)), written_(given.memory, given.results) {
    for (const Range range : question_.written) written_.add(range);
}

void UninitTrial::executing(const Step& step, CoreState& /*state*/) {
    patch_.undo();
    written_.add(*step.command.instruction);
}

void UninitTrial::scalar_accessed(const ScalarAccess& access) {
    patch_.undo();
    if (access.space == Space::Gm && access.mode != AccessMode::Read) written_.add(access.range);
}

std::byte UninitTrial::byte_of(std::int64_t element, std::int64_t position) const {
    constexpr std::byte kLarge{0x7B};
    switch (question_.pattern) {
        case Pattern::Rising: return position == 0 ? static_cast<std::byte>(element) : kLarge;
        case Pattern::Falling: return position == 0 ? static_cast<std::byte>(~element) : kLarge;
        case Pattern::AllOnes: return ~std::byte{0};
        case Pattern::One: return static_cast<std::byte>(position == 0);
        case Pattern::Zero: break;
    }
    return std::byte{0};
}

void UninitTrial::uninit_loaded(const ScalarAccess& load, Range tensor) {
    if (!changes(load.site)) return;
    const std::int64_t size = load.range.size().value;
    for (std::int64_t position = 0; position < size; ++position) {
        const Address at = load.held_at + Bytes(position);
        const Address byte = load.range.begin + Bytes(position);
        const std::byte uninit =
            tensor.contains({byte, byte + Bytes(1)}) ? load.held_in.uninit_bits(at) : ~std::byte{0};
        std::byte* held = load.held_in.at(at);
        patch_.set(held, (*held & ~uninit) | (byte_of(load.range.begin.value / size, position) & uninit));
    }
}

std::uint64_t UninitTrial::word_of_pattern() const {
    std::uint64_t pattern = 0;
    for (int position = 0; position < 8; ++position)
        pattern |= std::to_integer<std::uint64_t>(byte_of(0, position)) << (8 * position);
    return pattern;
}

void UninitTrial::result_read(const ResultRead& read) {
    if (changes(read.site)) read.value = (read.value & ~read.uninit_bits) | (word_of_pattern() & read.uninit_bits);
}

void UninitTrial::undefined_value_made(const UndefinedValue& value) {
    if (changes(value.site)) value.bits = word_of_pattern();
}

void UninitTrial::launch_finished(const LaunchEnd& event) {
    if (event.outcome != LaunchOutcome::Completed) Snapshot::give_up();
    patch_.undo();
    const Storage& storage = bench.memory.storage();
    Answer pieces;
    for (const Range hull : written_.hulls())
        pieces.push_back({hull.begin, {storage.at(hull.begin), storage.at(hull.end)}});
    conclude(std::move(pieces));
}

}  // namespace ascsim
