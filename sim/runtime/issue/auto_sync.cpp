#include "sim/runtime/issue/auto_sync.h"

#include <algorithm>

#include "models/isa/events.h"

namespace ascsim {
namespace {

using Marks = AutoSync::Marks;

constexpr Marks kPipeRead = 0x111;
constexpr Marks kPipeWrote = 0x222;
constexpr Marks kScalarRead = 0x444;
constexpr Marks kScalarWrote = 0x888;

/// Zero for a pipe that auto-sync does not cover.
constexpr Marks marks_of(Pipe pipe) {
    return static_cast<Marks>(pipe < Pipe::Mte2 ? 0 : 0xF << (4 * (index_of(pipe) - index_of(Pipe::Mte2))));
}

AutoSync::Target target_of(const Instruction& instruction, const Access& access, Bytes gm_shift) {
    return {access.space, shifted_in_gm(access, gm_shift).hull(), instruction.operand_of(access).bounds.begin};
}

std::size_t block_at(Address address) { return static_cast<std::size_t>(address.value) / kBlockBytes; }
std::size_t block_after(Address end) { return static_cast<std::size_t>(end.value + kBlockBytes - 1) / kBlockBytes; }

}  // namespace

AutoSync::AutoSync(Bytes ub_capacity) : blocks_(block_after(Address{0} + ub_capacity)) {}

bool AutoSync::involves(Marks marks, Pipe pipe) { return (marks & marks_of(pipe)) != 0; }

Marks AutoSync::marks_on(const Target& target) const {
    Marks found = 0;
    if (target.space == Space::Ub) {
        const std::size_t end = block_after(target.range.end);
        for (std::size_t block = block_at(target.range.begin); block < end; ++block) found |= blocks_[block];
    } else if (target.space == Space::Gm) {
        for (const GlobalHull& hull : hulls_) found |= hull.range.overlaps(target.range) ? hull.marks : Marks{0};
    }
    return found;
}

[[gnu::always_inline]] inline void AutoSync::mark(const Target& target, Marks marks, bool overwrites) {
    present_ |= marks;
    if (target.space == Space::Ub) {
        Marks* first = blocks_.data() + block_at(target.range.begin);
        Marks* last = blocks_.data() + block_after(target.range.end);
        marked_blocks_ = std::max(marked_blocks_, block_after(target.range.end));
        // A scalar access, for which the loops below would take longer to start than to run.
        if (target.range.size().value < kBlockBytes && last == first + 1) {
            *first |= marks;
            return;
        }
        // Whoever overwrites whole blocks was ordered after their earlier users, so waiting for it covers those too.
        if (overwrites && (target.range.begin.value | target.range.end.value) % kBlockBytes == 0)
            return std::fill(first, last, marks);
        std::for_each(first, last, [marks](Marks& block) { block |= marks; });
    } else if (target.space == Space::Gm) {
        for (GlobalHull& hull : hulls_) {
            if (hull.allocation != target.allocation || hull.marks != marks) continue;
            hull.range = {std::min(hull.range.begin, target.range.begin), std::max(hull.range.end, target.range.end)};
            return;
        }
        hulls_.push_back({target.allocation, marks, target.range});
    }
}

void AutoSync::forget(Marks marks) {
    if ((present_ & marks) == 0) return;
    const auto kept = static_cast<Marks>(~marks);
    present_ &= kept;
    std::for_each_n(blocks_.begin(), marked_blocks_, [kept](Marks& block) { block &= kept; });
    if (present_ == 0) marked_blocks_ = 0;
    for (GlobalHull& hull : hulls_) hull.marks &= kept;
    std::erase_if(hulls_, [](const GlobalHull& hull) { return hull.marks == 0; });
}

Marks AutoSync::pending_before_scalar(const Target& target, AccessMode mode) const {
    const Marks conflicts = present_ & (mode == AccessMode::Read ? kPipeWrote : kPipeRead | kPipeWrote);
    return conflicts == 0 ? conflicts : marks_on(target) & conflicts;
}

void AutoSync::record_scalar(const Target& target, AccessMode mode) {
    mark(target, mode == AccessMode::Read ? kScalarRead : kScalarWrote, false);
    fresh_from_scalar_ = {};
}

bool AutoSync::must_follow_scalar(const Instruction& instruction, Bytes gm_shift) const {
    const Marks pending = present_ & marks_of(instruction.pipe) & (kScalarRead | kScalarWrote);
    return pending != 0 && std::ranges::any_of(instruction.footprint, [&](const Access& access) {
               return (marks_on(target_of(instruction, access, gm_shift)) & pending &
                       (access.writes() ? pending : kScalarWrote)) != 0;
           });
}

void AutoSync::record(const Instruction& instruction, Bytes gm_shift) {
    const Marks own = marks_of(instruction.pipe);
    if (own == 0) return;
    fresh_to_scalar_[index_of(instruction.pipe)] = 0;
    for (const Access& access : instruction.footprint) {
        const bool overwrites = access.writes() && access.runs() == 1 && !access.approximate;
        mark(target_of(instruction, access, gm_shift), own & (access.writes() ? kPipeWrote : kPipeRead), overwrites);
    }
}

void AutoSync::flag_set(Flag flag) {
    const auto id = static_cast<std::uint16_t>(1U << flag.id);
    if (flag.to == Pipe::Scalar) fresh_to_scalar_[index_of(flag.from)] |= id;
    if (flag.from == Pipe::Scalar) fresh_from_scalar_[index_of(flag.to)] |= id;
}

void AutoSync::flag_waited(Flag flag) {
    const auto id = static_cast<std::uint16_t>(1U << flag.id);
    if (flag.to == Pipe::Scalar && (fresh_to_scalar_[index_of(flag.from)] & id) != 0) {
        forget(marks_of(flag.from) & (kPipeRead | kPipeWrote));
    }
    if (flag.from == Pipe::Scalar && (fresh_from_scalar_[index_of(flag.to)] & id) != 0) {
        forget(marks_of(flag.to) & (kScalarRead | kScalarWrote));
    }
}

}  // namespace ascsim
