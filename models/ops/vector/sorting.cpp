// Sorts and merges of records by their scores, largest first, and the moves into and out of region proposals.
#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <span>

#include "models/isa/fault.h"
#include "models/ops/acceptance.h"
#include "models/ops/elements.h"
#include "models/ops/vector/amounts.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {
namespace {
namespace sorting {

/// The elements that the cost table counts as one repeat.
constexpr int kSortLanes = 32;
constexpr int kProposalsPerRepeat = 16;
constexpr int kProposalFields = 8;

struct RecordShape {
    Bytes size;
    Bytes score;
};

/// A score with a 32-bit index above it.
RecordShape indexed_score(const Instruction& /*instruction*/) { return {Bytes(8), Bytes(0)}; }
/// x1, y1, x2, y2, the score, a label and two spare elements.
RecordShape region_proposal(const Instruction& instruction) {
    return {size_of(instruction.dst().dtype, kProposalFields), size_of(instruction.dst().dtype, 4)};
}

/// NaN comes before every number.
bool outranks(float a, float b) { return a > b || (std::isnan(a) && !std::isnan(b)); }

/// The positions of the scores in sorted order. Equal ones keep theirs.
std::array<int, kSortLanes> ranking(const std::array<float, kSortLanes>& scores, int count) {
    std::array<int, kSortLanes> order{};
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.begin() + count,
              [&](int a, int b) { return a < b ? !outranks(scores[b], scores[a]) : outranks(scores[a], scores[b]); });
    return order;
}

std::int64_t accept_repeats(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    hold_repeats(instruction, chip);
    return instruction.repeats;
}

/// Whether Sort32 overwrites some of a source before the repeat that reads it.
bool overtakes(const Instruction& instruction, const Operand& source, Bytes step) {
    const Address start = instruction.dst().address;
    for (std::int64_t repeat = 1; repeat < instruction.repeats; ++repeat) {
        const Address from = source.address + step * repeat;
        if (Range{start, start + Bytes(kRepeatBytes) * repeat}.overlaps({from, from + step})) return true;
    }
    return false;
}

void prepare_sort32(Instruction& instruction, const ChipSpec& chip) {
    const std::int64_t count = accept_repeats(instruction, chip) * kSortLanes;
    touch_start(instruction, 0, AccessMode::Write, indexed_score(instruction).size * count);
    touch_start(instruction, 1, AccessMode::Read, size_of(instruction.src().dtype, count));
    touch_start(instruction, 2, AccessMode::Read, size_of(DType::Uint32, count));
    hold(instruction, chip, rules::kSortApart,
         !overtakes(instruction, instruction.src(), size_of(instruction.src().dtype, kSortLanes)) &&
             !overtakes(instruction, instruction.src(1), size_of(DType::Uint32, kSortLanes)));
}

/// One uninitialised score could rank anywhere, so it taints its whole repeat.
void execute_sort32(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const DType type = instruction.src().dtype;
    const Layout scores_in = Layout::packed(instruction, 1, bits_of(type), size_of(type, kSortLanes));
    const Layout indices_in = Layout::packed(instruction, 2, 32, size_of(DType::Uint32, kSortLanes));
    const Layout out = Layout::packed(instruction, 0, 32, Bytes(kRepeatBytes));
    for (std::int64_t repeat = 0; repeat < instruction.repeats; ++repeat) {
        std::array<std::byte, kSortLanes * sizeof(float)> elements{};
        std::array<std::uint32_t, kSortLanes> indices{};
        std::array<float, kSortLanes> scores{};
        const bool tainted = fetch_lanes(memory, scores_in, repeat, first_lanes(kSortLanes), elements.data()) != 0;
        const LaneMask uninit_indices =
            fetch_lanes(memory, indices_in, repeat, first_lanes(kSortLanes), indices.data());
        load_elements(type, elements.data(), scores.data(), kSortLanes);
        std::array<std::uint32_t, std::size_t{2} * kSortLanes> records{};
        LaneMask uninit = tainted ? ~LaneMask{0} : 0;
        int word = 0;
        for (const int from : ranking(scores, kSortLanes)) {
            records[word++] = type == DType::Half ? element_at<std::uint16_t>(elements.data(), from)
                                                  : element_at<std::uint32_t>(elements.data(), from);
            uninit |= (uninit_indices >> from & 1) << word;
            records[word++] = indices[from];
        }
        deposit_lanes(memory, out, repeat, first_lanes(word), records.data(), uninit);
    }
}

struct Score {
    float value = 0;
    bool uninit = false;
};

Score score_at(const Instruction& instruction, const Storage& memory, RecordShape shape, Address record) {
    const DType type = instruction.dst().dtype;
    const Address address = record + shape.score;
    Score score{0, memory.any_uninit({address, address + size_of(type)})};
    load_elements(type, memory.at(address), &score.value, 1);
    return score;
}

void prepare_sort16(Instruction& instruction, const ChipSpec& chip) {
    const Bytes size = region_proposal(instruction).size * (accept_repeats(instruction, chip) * kProposalsPerRepeat);
    touch_start(instruction, 0, AccessMode::Write, size);
    touch_start(instruction, 1, AccessMode::Read, size);
}

void execute_sort16(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const RecordShape shape = region_proposal(instruction);
    const Bytes size = shape.size * kProposalsPerRepeat;
    // The destination may be the source.
    Storage held(size, memory.tracks_uninit());
    for (std::int64_t repeat = 0; repeat < instruction.repeats; ++repeat) {
        const Address from = instruction.src().address + size * repeat;
        const Address to = instruction.dst().address + size * repeat;
        held.copy_from({}, memory, {from, from + size});
        std::array<float, kSortLanes> scores{};
        bool tainted = false;
        for (int i = 0; i < kProposalsPerRepeat; ++i) {
            const Score score = score_at(instruction, memory, shape, from + shape.size * i);
            scores[i] = score.value;
            tainted = tainted || score.uninit;
        }
        const auto order = ranking(scores, kProposalsPerRepeat);
        for (int i = 0; i < kProposalsPerRepeat; ++i) {
            const Address record = Address{} + shape.size * order[i];
            memory.copy_from(to + shape.size * i, held, {record, record + shape.size});
        }
        if (tainted) memory.set_uninit({to, to + size}, true);
    }
}

/// Merges up to four sorted lists, which are the sources.
class Merge {
public:
    static constexpr std::size_t kLists = 4;

    Merge(const Instruction& instruction, RecordShape shape) : instruction_(instruction), shape_(shape) {
        for (std::size_t list = 0; list < kLists; ++list) {
            lengths_[list] = is_valid(list) ? given().lengths[list] : 0;
            total_ += lengths_[list];
        }
    }

    void prepare(Instruction& instruction, const ChipSpec& chip) const {
        hold(instruction, chip, rules::kMergeRepeats, instruction.repeats <= 1 || total_ == 0 || can_repeat());
        const std::int64_t rounds = can_repeat() ? instruction.repeats : std::min<std::int64_t>(instruction.repeats, 1);
        instruction.rounds = rounds;
        instruction.repeats = divide_up(rounds * total_, kSortLanes);
        if (instruction.repeats == 0) return;
        const Bytes round_size = shape_.size * total_;
        if (stops_early()) {
            touch_somewhere(instruction, 0, AccessMode::Write, round_size);
        } else {
            touch_start(instruction, 0, AccessMode::Write, round_size * rounds);
        }
        for (std::size_t list = 0; list < kLists; ++list) {
            if (lengths_[list] == 0) continue;
            require_aligned(instruction, list + 1, shape_.size);
            instruction.touch(list + 1, AccessMode::Read, instruction.src(list).address, shape_.size * lengths_[list],
                              {rounds, round_size});
            hold(instruction, chip, rules::kMergeApart, !overtakes_list(list, rounds));
        }
    }

    /// The result register gets how many records it took from each list, in 16 bits each.
    void run(CoreState& core, std::int64_t round) const {
        Storage& memory = core.memory(Space::Ub);
        const Bytes skipped = shape_.size * (total_ * round);
        std::array<std::int64_t, kLists> taken{};
        std::array<Score, kLists> heads{};
        const auto head_of = [&](std::size_t list) {
            return instruction_.src(list).address + skipped + shape_.size * taken[list];
        };
        bool tainted = false;
        bool exhausted = false;
        const auto advance = [&](std::size_t list) {
            exhausted = exhausted || (taken[list] == lengths_[list] && is_valid(list));
            if (taken[list] == lengths_[list]) return;
            heads[list] = score_at(instruction_, memory, shape_, head_of(list));
            tainted = tainted || heads[list].uninit;
        };
        for (std::size_t list = 0; list < kLists; ++list) advance(list);
        for (std::int64_t done = 0; done < total_ && !(exhausted && stops_early()); ++done) {
            const std::size_t best = best_list(taken, heads);
            put(memory, instruction_.dst().address + skipped + shape_.size * done, head_of(best), tainted);
            ++taken[best];
            advance(best);
        }
        core.set_result(ResultRegister::MergeCounts,
                        static_cast<std::uint64_t>(taken[0] | taken[1] << 16 | taken[2] << 32 | taken[3] << 48),
                        CoreState::all_bits_if(tainted && stops_early()));
        const Address start = instruction_.dst().address + skipped;
        if (stops_early()) core.chosen = {{start, start + shape_.size * (taken[0] + taken[1] + taken[2] + taken[3])}};
    }

private:
    const MergeParameters& given() const { return std::get<MergeParameters>(instruction_.parameters); }
    bool is_valid(std::size_t list) const { return (given().valid_bits >> list & 1) != 0; }
    bool stops_early() const { return given().stops_early != 0; }

    /// Repeats need four lists of one length that follow each other.
    bool can_repeat() const {
        for (std::size_t list = 1; list < kLists; ++list) {
            const Bytes distance = instruction_.src(list).address - instruction_.src(list - 1).address;
            if (lengths_[list] != lengths_[0] || distance != shape_.size * lengths_[0]) return false;
        }
        return !stops_early();
    }

    /// A list is safe if it lies so far on that the records of all the others fit before it.
    bool overtakes_list(std::size_t list, std::int64_t rounds) const {
        const Address to = instruction_.dst().address;
        const Address from = instruction_.src(list).address;
        const Range written{to, to + shape_.size * (stops_early() ? shortest() : total_ * rounds)};
        const Range read{from, from + shape_.size * (total_ * (rounds - 1) + lengths_[list])};
        return !written.empty() && written.overlaps(read) && from - to < shape_.size * (total_ - lengths_[list]);
    }

    std::int64_t shortest() const {
        std::int64_t least = total_;
        for (std::size_t list = 0; list < kLists && is_valid(list); ++list) least = std::min(least, lengths_[list]);
        return least;
    }

    std::size_t best_list(const std::array<std::int64_t, kLists>& taken, const std::array<Score, kLists>& heads) const {
        std::size_t best = kLists;
        for (std::size_t list = 0; list < kLists; ++list) {
            if (taken[list] < lengths_[list] && (best == kLists || outranks(heads[list].value, heads[best].value)))
                best = list;
        }
        return best;
    }

    void put(Storage& memory, Address to, Address from, bool tainted) const {
        const Range bytes{to, to + shape_.size};
        if (!memory.extent().contains(bytes)) {
            throw Fault(FaultKind::LocalOutOfBounds,
                        fmt::format("{} merges more records than its destination holds, and writes past the end of UB",
                                    instruction_.name));
        }
        memory.copy_from(to, memory, {from, from + shape_.size});
        if (tainted) memory.set_uninit(bytes, true);
    }

    const Instruction& instruction_;
    RecordShape shape_;
    std::array<std::int64_t, kLists> lengths_{};
    std::int64_t total_ = 0;
};

template <RecordShape (*kShape)(const Instruction&)>
void prepare_merge(Instruction& instruction, const ChipSpec& chip) {
    accept_repeats(instruction, chip);
    const auto& given = std::get<MergeParameters>(instruction.parameters);
    const std::int64_t valid = given.valid_bits;
    hold(instruction, chip, rules::kMergedLists, valid == 3 || valid == 7 || valid == 15,
         fmt::format("it is {}", valid));
    for (std::size_t list = 0; (valid >> list) != 0; ++list)
        hold_amount(instruction, chip, rules::kMergedLength, given.lengths[list]);
    Merge(instruction, kShape(instruction)).prepare(instruction, chip);
}

template <RecordShape (*kShape)(const Instruction&)>
void execute_merge(const Instruction& instruction, CoreState& core) {
    const Merge merge(instruction, kShape(instruction));
    for (std::int64_t round = 0; round < instruction.rounds; ++round) merge.run(core, round);
}

std::int64_t field_of(const Instruction& instruction) {
    return std::get<ProposalParameters>(instruction.parameters).field;
}

/// Moves one field of each proposal to or from a plain tensor. `kProposals` is the operand with the proposals.
template <std::size_t kProposals>
void prepare_field(Instruction& instruction, const ChipSpec& chip) {
    const std::int64_t count = accept_repeats(instruction, chip) * kProposalsPerRepeat;
    if (count == 0) return;
    hold_value(instruction, chip, rules::kProposalField, field_of(instruction));
    const Bytes element = size_of(instruction.dst().dtype);
    touch_start(instruction, 1 - kProposals, kProposals == 0 ? AccessMode::Read : AccessMode::Write, element * count);
    require_aligned(instruction, kProposals);
    instruction.touch(kProposals, kProposals == 0 ? AccessMode::Write : AccessMode::Read,
                      instruction.operands[kProposals].address + element * field_of(instruction), element,
                      {count, element * kProposalFields});
}

template <std::size_t kProposals>
void execute_field(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const Bytes element = size_of(instruction.dst().dtype);
    for (std::int64_t i = 0; i < instruction.repeats * kProposalsPerRepeat; ++i) {
        const auto address_in = [&](std::size_t operand) {
            return instruction.operands[operand].address +
                   element * (operand == kProposals ? i * kProposalFields + field_of(instruction) : i);
        };
        memory.copy_from(address_in(0), memory, {address_in(1), address_in(1) + element});
    }
}

constexpr Operation kRows[] = {
    {Opcode::Sort32, Pipe::Vector, kRealTypes, "sort", prepare_sort32, execute_sort32, {Trait::AcrossLanes}},
    {Opcode::MrgSort,
     Pipe::Vector,
     kRealTypes,
     "sort",
     prepare_merge<indexed_score>,
     execute_merge<indexed_score>,
     {Trait::AcrossLanes}},
    {Opcode::RpSort16, Pipe::Vector, kRealTypes, "sort", prepare_sort16, execute_sort16, {Trait::AcrossLanes}},
    {Opcode::MrgSort4,
     Pipe::Vector,
     kRealTypes,
     "sort",
     prepare_merge<region_proposal>,
     execute_merge<region_proposal>,
     {Trait::AcrossLanes}},
    {Opcode::ProposalConcat, Pipe::Vector, kRealTypes, "copy", prepare_field<0>, execute_field<0>},
    {Opcode::ProposalExtract, Pipe::Vector, kRealTypes, "copy", prepare_field<1>, execute_field<1>},
};

}  // namespace sorting
}  // namespace

std::span<const Operation> sorting_operations() { return sorting::kRows; }

}  // namespace ascsim
