// Operations in which data chooses what moves, or where to: gathers and Scatter.
#include <fmt/core.h>

#include <limits>
#include <span>

#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/vector/amounts.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {
namespace {
namespace indexing {

/// The operand that holds the offsets.
constexpr std::size_t kOffsets = 2;
constexpr Bytes kAnyDistance{std::numeric_limits<std::uint32_t>::max()};

Layout offset_layout(const Instruction& instruction, int width) {
    return Layout::packed(instruction, kOffsets, 32, size_of(DType::Uint32, width));
}

/// The bytes that an offset into an operand names. Addresses have 32 bits, so a huge offset reaches back.
Range bytes_at_offset(const Instruction& instruction, const Operand& operand, std::uint32_t offset, Bytes size) {
    const std::int64_t base = std::get<OffsetParameters>(instruction.parameters).base;
    const Address address{static_cast<std::uint32_t>(operand.address.value + base + offset)};
    return {address, address + size};
}

/// The scalar of a Gather or Scatter is its largest offset, or zero for any.
void limit_offsets(Instruction& instruction, const ChipSpec& chip) {
    const Bytes element = size_of(instruction.dst().dtype);
    const bool narrow = element <= Bytes(2) && rules::kNarrowOffset.applies_to(generation_of(chip).names.soc_version);
    instruction.scalar = narrow ? static_cast<std::uint64_t>((element.value << 16) - 1) : 0;
}

/// The rule that an offset breaks, or null.
const CallRule* rule_against(const Instruction& instruction, const Storage& memory, std::uint32_t offset, Range bytes) {
    if (!memory.extent().contains(bytes)) return &rules::kOffsetInUb;
    if ((bytes.begin.value & (bytes.size().value - 1)) != 0) return &rules::kOffsetAligned;
    return instruction.scalar != 0 && offset > instruction.scalar ? &rules::kNarrowOffset : nullptr;
}

[[noreturn]] void reject_offset(const Instruction& instruction, const CallRule& rule, std::uint32_t offset,
                                Range bytes) {
    throw breach_of(rule, instruction.name,
                    fmt::format("one offset is {}, for an access of {} bytes", offset, bytes.size().value));
}

/// Where a gather reads. Nowhere for an uninitialised offset that is no address: its result matters only if it is used.
std::optional<Range> source_bytes(const Instruction& instruction, CoreState& core, std::uint32_t offset, Bytes size,
                                  bool uninit) {
    const Storage& memory = core.memory(Space::Ub);
    const Range bytes = bytes_at_offset(instruction, instruction.src(), offset, size);
    if (const CallRule* broken = rule_against(instruction, memory, offset, bytes)) {
        if (uninit) return std::nullopt;
        reject_offset(instruction, *broken, offset, bytes);
    }
    if (!uninit) core.chosen.push_back(bytes);
    return bytes;
}

Sweep gather_sweep(const Instruction& instruction) {
    Sweep sweep(instruction, 0);
    sweep.read(offset_layout(instruction, sweep.lanes().width));
    return sweep;
}

void prepare_gather(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    limit_offsets(instruction, chip);
    if (instruction.repeats > 1) hold_amount(instruction, chip, rules::kGatherStride, instruction.dst().repeat_stride);
    gather_sweep(instruction).prepare(instruction);
    if (instruction.repeats > 0) touch_somewhere(instruction, 1, AccessMode::Read, kAnyDistance);
}

void gather_lanes(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const Storage& memory = batch.core.memory(Space::Ub);
    with_bits(bits_of(instruction.dst().dtype), [&](auto zero) {
        for (LaneMask lanes = batch.active; lanes != 0; lanes &= lanes - 1) {
            const int lane = lowest_lane(lanes);
            const std::optional<Range> bytes =
                source_bytes(instruction, batch.core, element_at<std::uint32_t>(batch.in[0], lane), Bytes(sizeof(zero)),
                             has_lane(batch.uninit_in[0], lane));
            set_element(batch.out, lane, bytes ? element_at<decltype(zero)>(memory.at(bytes->begin), 0) : zero);
            if (bytes && memory.first_valid(*bytes) == bytes->end) batch.uninit |= LaneMask{1} << lane;
        }
    });
}

void execute_gather(const Instruction& instruction, CoreState& core) {
    gather_sweep(instruction).run_by_repeat(instruction, core, gather_lanes);
}

void prepare_gather_blocks(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    instruction.lanes = {};
    instruction.scalar = 0;
    Layout out = Layout::of(instruction, 0);
    touch_rows(instruction, out, AccessMode::Write, kBlocksPerRepeat * out.lanes_per_block, instruction.repeats);
    touch_start(instruction, kOffsets, AccessMode::Read,
                size_of(DType::Uint32, kBlocksPerRepeat * instruction.repeats));
    if (instruction.repeats > 0) touch_somewhere(instruction, 1, AccessMode::Read, kAnyDistance);
}

void execute_gather_blocks(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const Layout out = Layout::of(instruction, 0);
    const Layout in = offset_layout(instruction, kBlocksPerRepeat);
    for (std::int64_t repeat = 0; repeat < instruction.repeats; ++repeat) {
        std::array<std::uint32_t, kBlocksPerRepeat> offsets{};
        const LaneMask uninit = fetch_lanes(memory, in, repeat, first_lanes(kBlocksPerRepeat), offsets.data());
        for (int block = 0; block < kBlocksPerRepeat; ++block) {
            const Address to = out.address + out.repeat_step * repeat + out.block_step * block;
            const bool unsure = has_lane(uninit, block);
            if (const auto bytes = source_bytes(instruction, core, offsets[block], Bytes(kBlockBytes), unsure))
                memory.copy_from(to, memory, *bytes);
            if (unsure) memory.set_uninit({to, to + Bytes(kBlockBytes)}, true);
        }
    }
}

void prepare_scatter(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    limit_offsets(instruction, chip);
    const LaneSet lanes = LaneSet::of(instruction, width_of(instruction.src().dtype));
    instruction.repeats = lanes.repeats;
    touch_lanes(instruction, Layout::of(instruction, 1), AccessMode::Read, lanes);
    touch_lanes(instruction, offset_layout(instruction, lanes.width), AccessMode::Read, lanes);
    if (lanes.repeats > 0) touch_somewhere(instruction, 0, AccessMode::Write, kAnyDistance);
}

void execute_scatter(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const LaneSet lanes = LaneSet::of(instruction, width_of(instruction.src().dtype));
    const Layout in = Layout::of(instruction, 1);
    std::array<std::byte, kRepeatBytes> elements{};
    std::array<std::uint32_t, kMaxLanes> offsets{};
    for (std::int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const LaneMask unsure =
            fetch_lanes(memory, offset_layout(instruction, lanes.width), repeat, lanes.in(repeat), offsets.data());
        const LaneMask uninit = unsure | fetch_lanes(memory, in, repeat, lanes.in(repeat), elements.data());
        for (LaneMask left = lanes.in(repeat); left != 0; left &= left - 1) {
            const int lane = lowest_lane(left);
            const Range bytes = bytes_at_offset(instruction, instruction.dst(), offsets[lane], in.size(1));
            const CallRule* broken = rule_against(instruction, memory, offsets[lane], bytes);
            if (broken != nullptr && has_lane(unsure, lane)) {
                throw Fault(FaultKind::LocalOutOfBounds,
                            fmt::format("{} reads an offset that is uninitialised", instruction.name));
            }
            if (broken != nullptr) reject_offset(instruction, *broken, offsets[lane], bytes);
            core.chosen.push_back(bytes);
            std::memcpy(memory.at(bytes.begin), elements.data() + in.size(lane).value,
                        static_cast<std::size_t>(bytes.size().value));
            memory.set_uninit(bytes, has_lane(uninit, lane));
        }
    }
}

/// GatherMask keeps the lanes whose bits are set, in a second source or else in a built-in pattern.
/// As for Copy, a count gives the elements of each repeat.
class Sieve {
public:
    explicit Sieve(const Instruction& instruction)
        : instruction_(instruction),
          count_(instruction.lanes.counted ? instruction.lanes.count
                                           : elements_in(kRepeatBytes, instruction.src().dtype)),
          rows_(instruction.rounds),
          lanes_(LaneSet::counted(width_of(instruction.src().dtype), count_)),
          in_(Layout::of(instruction, 1)),
          bits_(Layout::packed(instruction, 2, 1, Bytes(kBlockBytes * instruction.src(1).repeat_stride))) {}

    void prepare(Instruction& instruction) const {
        instruction.repeats = rows_ * lanes_.repeats;
        touch_rows(instruction, in_, AccessMode::Read, count_, rows_);
        if (built_in()) {
            const std::int64_t kept =
                count_ / kMaxLanes * lanes_on(pattern()) + lanes_on(pattern() & first_lanes(count_ % kMaxLanes));
            return touch_start(instruction, 0, AccessMode::Write, in_.size(kept * rows_));
        }
        touch_rows(instruction, bits_, AccessMode::Read, count_, rows_);
        touch_somewhere(instruction, 0, AccessMode::Write, in_.size(count_ * rows_));
    }

    void run(CoreState& core) const {
        Storage& memory = core.memory(Space::Ub);
        std::int64_t kept = 0;
        // After an uninitialised bit, no later element is known to be in its place.
        bool lost = false;
        for (std::int64_t row = 0; row < rows_; ++row) {
            Layout bits = bits_.row(row);
            bits.repeat_step = bits.size(lanes_.width);
            for (std::int64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
                LaneMask chosen = built_in() ? pattern() : 0;
                const LaneMask unsure = built_in() ? 0 : fetch_lanes(memory, bits, repeat, lanes_.in(repeat), &chosen);
                const LaneMask misplaced = ~first_lanes(lost ? 0 : lowest_lane(unsure));
                kept += keep(memory, in_.row(row), repeat, chosen & lanes_.in(repeat), misplaced, kept);
                lost = lost || unsure != 0;
            }
        }
        core.set_result(ResultRegister::GatheredCount, static_cast<std::uint64_t>(kept), CoreState::all_bits_if(lost));
        if (!built_in()) core.chosen = {{instruction_.dst().address, instruction_.dst().address + in_.size(kept)}};
    }

private:
    static int lanes_on(LaneMask mask) {
        return std::popcount(static_cast<std::uint64_t>(mask)) + std::popcount(static_cast<std::uint64_t>(mask >> 64));
    }

    bool built_in() const { return instruction_.src(1).space == Space::None; }

    LaneMask pattern() const {
        constexpr std::array<std::uint64_t, 8> kNibbles{0, 0b0101, 0b1010, 0b0001, 0b0010, 0b0100, 0b1000, 0b1111};
        const std::int64_t which = std::get<GatherMaskParameters>(instruction_.parameters).pattern;
        const std::uint64_t word = kNibbles[static_cast<std::size_t>(which)] * 0x1111111111111111ULL;
        return mask_of(word, word);
    }

    int keep(Storage& memory, const Layout& in, std::int64_t repeat, LaneMask chosen, LaneMask misplaced,
             std::int64_t before) const {
        if (chosen == 0) return 0;
        std::array<std::byte, kRepeatBytes> elements{};
        const LaneMask uninit_in = fetch_lanes(memory, in, repeat, chosen, elements.data()) | misplaced;
        LaneMask uninit = 0;
        int kept = 0;
        with_bits(in.bits, [&](auto zero) {
            for (LaneMask left = chosen; left != 0; left &= left - 1, ++kept) {
                const int lane = lowest_lane(left);
                set_element(elements.data(), kept, element_at<decltype(zero)>(elements.data(), lane));
                if (uninit_in != 0) uninit |= (uninit_in >> lane & 1) << kept;
            }
        });
        Layout out = Layout::packed(instruction_, 0, in.bits, Bytes(0));
        out.address = out.address + out.size(before);
        const Range bytes{out.address, out.address + out.size(kept)};
        if (!memory.extent().contains(bytes)) {
            throw Fault(FaultKind::LocalOutOfBounds,
                        fmt::format("{} keeps at least {} elements, which extend past the end of UB", instruction_.name,
                                    before + kept));
        }
        deposit_lanes(memory, out, 0, first_lanes(kept), elements.data(), uninit);
        return kept;
    }

    const Instruction& instruction_;
    std::int64_t count_;
    std::int64_t rows_;
    LaneSet lanes_;
    Layout in_;
    Layout bits_;
};

void prepare_sieve(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    const Generation& generation = generation_of(chip);
    if (instruction.src(1).space == Space::None) {
        const std::int64_t pattern = std::get<GatherMaskParameters>(instruction.parameters).pattern;
        hold(instruction, chip, rules::kBuiltInPattern,
             pattern >= 1 && pattern <= generation.limits.last_gather_pattern, fmt::format("it is {}", pattern));
    }
    if (!instruction.lanes.counted) instruction.lanes = {};
    const bool one_row = instruction.lanes.counted && generation.features.gather_mask_counts_all;
    if (one_row && instruction.src().repeat_stride != kBlocksPerRepeat * instruction.src().block_stride) {
        throw Fault(FaultKind::Unsupported,
                    "GatherMask in counter mode with gaps between repeats is not supported on " + chip.name);
    }
    instruction.rounds = one_row ? 1 : instruction.repeats;
    Sieve(instruction).prepare(instruction);
}

void execute_sieve(const Instruction& instruction, CoreState& core) { Sieve(instruction).run(core); }

constexpr Operation kRows[] = {
    {Opcode::Gather, Pipe::Vector, kMovableTypes | kByteTypes, "gather", prepare_gather, execute_gather},
    {Opcode::Gatherb, Pipe::Vector, {}, "gather_block", prepare_gather_blocks, execute_gather_blocks},
    {Opcode::GatherMask, Pipe::Vector, kMovableTypes, "gather_mask", prepare_sieve, execute_sieve},
    {Opcode::Scatter, Pipe::Vector, {}, "gather", prepare_scatter, execute_scatter},
};

}  // namespace indexing
}  // namespace

std::span<const Operation> indexing_operations() { return indexing::kRows; }

}  // namespace ascsim
