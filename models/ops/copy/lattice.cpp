#include "models/ops/copy/lattice.h"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "models/ops/acceptance.h"

namespace ascsim {

void touch_lattice(Instruction& instruction, std::size_t operand, AccessMode mode, Address address, Bytes length,
                   std::vector<Repetition> loops) {
    std::erase_if(loops, [](const Repetition& loop) { return loop.count == 1 || loop.stride == Bytes(0); });
    for (Repetition& loop : loops) {
        if (loop.stride >= Bytes(0)) continue;
        address = address + loop.stride * (loop.count - 1);
        loop.stride = Bytes(-loop.stride.value);
    }
    std::ranges::sort(loops, {}, &Repetition::stride);
    std::vector<Repetition> merged;
    for (const Repetition& loop : loops) {
        if (merged.empty() && loop.stride <= length) {
            length += loop.stride * (loop.count - 1);
        } else if (!merged.empty() && loop.stride == merged.back().stride * merged.back().count) {
            merged.back().count *= loop.count;
        } else {
            merged.push_back(loop);
        }
    }
    // An access holds two loops, so those are the longest, and each round of the others gets an access of its own.
    if (merged.size() > 2) std::ranges::stable_sort(merged, std::greater{}, &Repetition::count);
    merged.resize(std::max<std::size_t>(merged.size(), 2));
    if (merged[1].count > 1 && merged[1].stride < merged[0].stride) std::swap(merged[0], merged[1]);
    // No local memory has as many bytes.
    constexpr std::int64_t kMostRounds = 1 << 20;
    std::int64_t rounds = 1;
    for (std::size_t each = 2; each < merged.size() && rounds <= kMostRounds; ++each) rounds *= merged[each].count;
    if (rounds > kMostRounds) reject_call(instruction, "copies more bytes than any local memory can hold");
    for (std::int64_t round = 0; round < rounds; ++round) {
        Address start = address;
        std::int64_t rest = round;
        for (std::size_t each = 2; each < merged.size(); rest /= merged[each++].count)
            start = start + merged[each].stride * (rest % merged[each].count);
        instruction.touch(operand, mode, start, length, merged[0], merged[1]);
    }
}

bool overlaps_itself(Bytes length, std::vector<Repetition> loops) {
    std::erase_if(loops, [](const Repetition& loop) { return loop.count <= 1; });
    for (Repetition& loop : loops) loop.stride = Bytes(std::abs(loop.stride.value));
    std::ranges::sort(loops, {}, &Repetition::stride);
    // Only the loops up to the last one that steps inside the loops before it can cause that.
    std::size_t interleaved = 0;
    Bytes extent = length;
    for (std::size_t each = 0; each < loops.size(); ++each) {
        if (loops[each].stride < length) return true;
        if (loops[each].stride < extent) interleaved = each + 1;
        extent += loops[each].stride * (loops[each].count - 1);
    }
    constexpr std::int64_t kMostRuns = 1 << 18;
    std::vector<Bytes> starts{Bytes(0)};
    for (const Repetition& loop : std::span(loops).first(interleaved)) {
        const std::int64_t inner = std::ssize(starts);
        if (inner * loop.count > kMostRuns) return false;
        for (std::int64_t each = 0; each < inner * (loop.count - 1); ++each)
            starts.push_back(starts[static_cast<std::size_t>(each)] + loop.stride);
    }
    std::ranges::sort(starts);
    return std::ranges::adjacent_find(starts, [&](Bytes a, Bytes b) { return b - a < length; }) != starts.end();
}

}  // namespace ascsim
