#include "models/timing/bank_conflicts.h"

#include <algorithm>
#include <bit>

namespace ascsim {
namespace {

/// The distinct blocks that one repeat reads, or writes. A block that is asked for twice is fetched once.
class BlockSet {
public:
    void add(const BlockStream& stream, std::int64_t repeat) {
        for (std::int64_t each = 0; each < stream.blocks; ++each) {
            const std::int64_t block = stream.first + repeat * stream.repeat_stride + each * stream.block_stride;
            if (std::find(begin(), end(), block) == end()) blocks_[count_++] = block;
        }
    }

    const std::int64_t* begin() const { return blocks_.data(); }
    const std::int64_t* end() const { return blocks_.data() + count_; }

    std::int64_t fullest_of(int groups) const {
        std::int64_t most = 0;
        for (const std::int64_t block : *this) {
            most = std::max(
                most, std::count_if(begin(), end(), [&](std::int64_t other) { return (other - block) % groups == 0; }));
        }
        return most;
    }

private:
    std::array<std::int64_t, 3 * kBlocksPerRepeat> blocks_{};
    std::size_t count_ = 0;
};

bool share_a_bank(const BlockSet& reads, const BlockSet& writes, const BankSpec& banks) {
    const std::int64_t layer = banks.layer.value / kBlockBytes;
    return std::any_of(reads.begin(), reads.end(), [&](std::int64_t read) {
        return std::any_of(writes.begin(), writes.end(), [&](std::int64_t write) {
            return (read - write) % (banks.groups * banks.ways) == 0 && read / layer == write / layer;
        });
    });
}

struct RepeatCost {
    std::int64_t cycles = 0;
    bool meets_write = false;
};

RepeatCost cost_of_repeat(const BankPattern& pattern, std::int64_t repeat, const BankSpec& banks, Cycles least) {
    BlockSet reads;
    reads.add(pattern.streams[1], repeat);
    reads.add(pattern.streams[2], repeat);
    if (pattern.accumulates) reads.add(pattern.streams[0], repeat);
    BlockSet writes;
    writes.add(pattern.streams[0], std::max<std::int64_t>(repeat - 1, 0));
    const std::int64_t cycles =
        std::max({least.value, reads.fullest_of(banks.groups * banks.ways), writes.fullest_of(banks.groups)});
    // A repeat that takes longer anyway has a cycle to spare for the write.
    return {cycles, cycles == 1 && repeat > 0 && share_a_bank(reads, writes, banks)};
}

}  // namespace

BankPattern bank_pattern(const Instruction& instruction) {
    std::array<std::int64_t, Instruction::kMaxOperands> read{};
    std::int64_t written = 0;
    for (const Access& access : instruction.footprint) {
        if (access.approximate || access.operand >= Instruction::kMaxOperands) continue;
        if (!access.writes()) read[access.operand] += access.bytes().value;
        if (access.writes() && access.operand == 0) written += access.bytes().value;
    }
    const auto stream_of = [&](const Operand& operand, std::int64_t bytes) -> BlockStream {
        const std::int64_t per_repeat = bytes / std::max<std::int64_t>(instruction.repeats, 1);
        if (per_repeat < kBlockBytes) return {};
        // A last, partial repeat lowers the mean, so it is rounded up to the widths that an operand can have.
        const auto blocks = std::bit_ceil(static_cast<std::uint64_t>(divide_up(per_repeat, kBlockBytes)));
        return {static_cast<std::int32_t>(operand.address.value / kBlockBytes), operand.block_stride,
                operand.repeat_stride, static_cast<std::int32_t>(std::min<std::uint64_t>(blocks, kBlocksPerRepeat))};
    };
    BankPattern pattern{{stream_of(instruction.dst(), written)}, instruction.repeats, read[0] > 0};
    std::size_t sources = 1;
    for (std::size_t operand = 1; operand < read.size() && sources < pattern.streams.size(); ++operand) {
        if (read[operand] == 0) continue;
        pattern.streams[sources] = stream_of(instruction.operands[operand], read[operand]);
        if (pattern.streams[sources].blocks > 0) ++sources;
    }
    return pattern;
}

Cycles repeat_time(const BankPattern& pattern, const BankSpec& banks, Cycles per_repeat) {
    if (banks.groups == 0 || pattern.repeats == 0) return per_repeat * pattern.repeats;
    // The groups come round again after as many repeats as there are groups, so that many from the middle stand for
    // all.
    const std::int64_t sampled = std::min<std::int64_t>(pattern.repeats, banks.groups * banks.ways);
    const std::int64_t first = (pattern.repeats - sampled) / 2;
    std::int64_t total = 0;
    const std::int64_t writing = std::max<std::int64_t>(pattern.repeats - banks.write_lag, 0);
    for (std::int64_t repeat = first; repeat < first + sampled; ++repeat) {
        const RepeatCost cost = cost_of_repeat(pattern, repeat, banks, per_repeat);
        total += cost.cycles * Rate::kScale * pattern.repeats;
        if (cost.meets_write) total += banks.read_write_conflict * writing;
    }
    return Cycles(divide_up(total, sampled * Rate::kScale));
}

}  // namespace ascsim
