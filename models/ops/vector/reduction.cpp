// Sums, maxima and minima of the pairs, blocks or whole of each repeat, and of all repeats together.
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "models/ops/acceptance.h"
#include "models/ops/elements.h"
#include "models/ops/vector/amounts.h"
#include "models/ops/vector/folding.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {
namespace {
namespace reduction {

using Fold = ReduceParameters::Fold;
using Order = ReduceParameters::Order;

const ReduceParameters& given(const Instruction& instruction) {
    return std::get<ReduceParameters>(instruction.parameters);
}
Fold fold_of(const Instruction& instruction) { return given(instruction).fold; }
Order order_of(const Instruction& instruction) {
    return fold_of(instruction) == Fold::Sum ? Order::OnlyValue : given(instruction).order;
}

/// One repeat of the source. A lane that is off holds -0, which changes no sum.
struct Repeat {
    Repeat(const Instruction& instruction, const Storage& memory, const LaneSet& lanes, std::int64_t repeat)
        : active(lanes.in(repeat)) {
        std::array<std::byte, kRepeatBytes> elements{};
        uninit = fetch_lanes(memory, Layout::of(instruction, 1), repeat, active, elements.data());
        load_elements(instruction.src().dtype, elements.data(), values.data(), lanes.width);
        std::fill(values.begin() + lanes_end(active), values.begin() + lanes.width, -0.0F);
        for (LaneMask off = ~active & first_lanes(lanes_end(active)); off != 0; off &= off - 1)
            values[lowest_lane(off)] = -0.0F;
    }

    LaneMask active;
    LaneMask uninit;
    std::array<float, kMaxLanes> values;
};

/// Adds neighbours until one sum is left for each group, rounding every sum to the element type.
void add_as_tree(const Instruction& instruction, float* values, std::int64_t count, std::int64_t group) {
    for (; group > 1; group /= 2) {
        count /= 2;
        for (std::int64_t i = 0; i < count; ++i) values[i] = values[2 * i] + values[2 * i + 1];
        if (instruction.src().dtype != DType::Half) continue;
        for (std::int64_t first = 0; first < count; first += kBatchLanes) {
            round_to_half(values + first, static_cast<int>(std::min<std::int64_t>(kBatchLanes, count - first)),
                          instruction.modes.saturates());
        }
    }
}

/// The first of the best values so far. NaN beats every number.
struct Extreme {
    float value = 0;
    std::int64_t index = -1;

    void offer(Fold fold, float other, std::int64_t other_index) {
        const bool no_better = fold == Fold::Max ? other <= value : other >= value;
        if (index < 0 || (!no_better && !std::isnan(value))) *this = {other, other_index};
    }
};

Extreme extreme_of(Fold fold, const Repeat& repeat, LaneMask lanes) {
    Extreme best;
    const bool unbroken = lanes == lanes_between(lowest_lane(lanes), lanes_end(lanes));
    for (int lane = lowest_lane(lanes), end = lanes_end(lanes); lane < end; ++lane) {
        if (unbroken || has_lane(lanes, lane)) best.offer(fold, repeat.values[lane], lane);
    }
    return best;
}

std::uint64_t encode_result(const Instruction& instruction, float value) {
    std::uint32_t bits = 0;
    store_elements(instruction.dst().dtype, &value, &bits, 1, instruction.modes.saturates());
    return bits;
}

/// The bytes that an order puts in memory for one result.
Bytes result_size(const Instruction& instruction) {
    if (order_of(instruction) == Order::OnlyIndex) return size_of(DType::Uint32);
    return size_of(instruction.dst().dtype, order_of(instruction) == Order::OnlyValue ? 1 : 2);
}

void write_result(const Instruction& instruction, Storage& memory, Address address, const Extreme& result,
                  bool uninit) {
    const int bits = bits_of(instruction.dst().dtype);
    const std::uint64_t value = encode_result(instruction, result.value);
    const auto index = static_cast<std::uint64_t>(result.index);
    const std::array<std::uint64_t, 4> by_order{value | index << bits, index | value << bits, value, index};
    const Bytes size = result_size(instruction);
    std::memcpy(memory.at(address), &by_order[index_of(order_of(instruction))], static_cast<std::size_t>(size.value));
    memory.set_uninit({address, address + size}, uninit);
}

void remember_extreme(const Instruction& instruction, CoreState& core, const Extreme& best, bool uninit) {
    core.set_result(ResultRegister::ReduceExtreme,
                    encode_result(instruction, best.value) | static_cast<std::uint64_t>(best.index) << 32,
                    CoreState::all_bits_if(uninit));
}

LaneSet source_lanes(const Instruction& instruction) {
    return LaneSet::of(instruction, width_of(instruction.src().dtype));
}

LaneSet prepare_source(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    const bool sums_integers = !is_real(instruction.src().dtype) && fold_of(instruction) == Fold::Sum;
    if (sums_integers ? bits_of(instruction.dst().dtype) != 32 : instruction.src().dtype != instruction.dst().dtype)
        reject_call(instruction, "needs a source and a destination of the same type");
    require_choice(instruction, "a ReduceType", static_cast<std::int64_t>(fold_of(instruction)), 0,
                   index_of(Fold::Min));
    require_choice(instruction, "a ReduceOrder", static_cast<std::int64_t>(given(instruction).order), 0,
                   index_of(Order::OnlyIndex));
    if (!instruction.lanes.counted && given(instruction).first_pass == 0) hold_repeats(instruction, chip);
    const LaneSet lanes = source_lanes(instruction);
    hold_amount(instruction, chip, rules::kReductionStride, instruction.src().block_stride);
    for (const std::int64_t stride : {given(instruction).dst_stride, std::int64_t{instruction.src().repeat_stride}})
        hold_amount(instruction, chip, rules::kReductionStride, stride, lanes.repeats > 1);
    instruction.repeats = lanes.repeats;
    touch_lanes(instruction, Layout::of(instruction, 1), AccessMode::Read, lanes);
    return lanes;
}

void hold_advance(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kReductionAdvances, instruction.repeats <= 1 || given(instruction).dst_stride != 0);
}

void prepare_whole(Instruction& instruction, const ChipSpec& chip) {
    const LaneSet lanes = prepare_source(instruction, chip);
    hold_advance(instruction, chip);
    hold(instruction, chip, rules::kReductionOrder,
         fold_of(instruction) == Fold::Sum || generation_of(chip).limits.reduce_orders.contains(order_of(instruction)));
    const Bytes size = result_size(instruction);
    Layout out = Layout::packed(instruction, 0, static_cast<int>(size.value * 8), size * given(instruction).dst_stride);
    out.alignment = size;
    touch_lanes(instruction, out, AccessMode::Write, LaneSet::whole(1, lanes.repeats));
}

void reduce_integer_repeats(const Instruction& instruction, Storage& memory) {
    const LaneSet lanes = source_lanes(instruction);
    const Bytes size = result_size(instruction);
    const int bits = bits_of(instruction.dst().dtype);
    for (std::int64_t r = 0; r < lanes.repeats; ++r) {
        LaneValues values(instruction.src().dtype);
        values.add(memory, Layout::of(instruction, 1), lanes, r);
        const Folded result = values.fold(static_cast<FoldParameters::Fold>(fold_of(instruction)), instruction.modes);
        const std::uint64_t value = result.bits & (~0ULL >> (64 - bits));
        const auto index = static_cast<std::uint64_t>(result.index - r * lanes.width);
        const std::array<std::uint64_t, 4> by_order{value | index << bits, index | value << bits, value, index};
        const Address address = instruction.dst().address + size * (given(instruction).dst_stride * r);
        std::memcpy(memory.at(address), &by_order[index_of(order_of(instruction))],
                    static_cast<std::size_t>(size.value));
        memory.set_uninit({address, address + size}, result.uninit);
    }
}

void execute_whole(const Instruction& instruction, CoreState& core) {
    if (!is_real(instruction.src().dtype)) return reduce_integer_repeats(instruction, core.memory(Space::Ub));
    Storage& memory = core.memory(Space::Ub);
    const LaneSet lanes = source_lanes(instruction);
    const Fold fold = fold_of(instruction);
    const Bytes step = result_size(instruction) * given(instruction).dst_stride;
    Extreme overall;
    bool uninit = false;
    for (std::int64_t r = 0; r < lanes.repeats; ++r) {
        Repeat repeat(instruction, memory, lanes, r);
        if (fold == Fold::Sum) add_as_tree(instruction, repeat.values.data(), lanes.width, lanes.width);
        const Extreme result =
            fold == Fold::Sum ? Extreme{repeat.values[0], 0} : extreme_of(fold, repeat, repeat.active);
        write_result(instruction, memory, instruction.dst().address + step * r, result, repeat.uninit != 0);
        overall.offer(fold, result.value, r * lanes.width + result.index);
        uninit = uninit || repeat.uninit != 0;
    }
    if (fold != Fold::Sum) remember_extreme(instruction, core, overall, uninit);
}

/// Reduces each group of neighbouring lanes: a pair or a block.
class Groups {
public:
    Groups(const Instruction& instruction, bool pairs)
        : instruction_(instruction),
          lanes_(source_lanes(instruction)),
          size_(pairs ? 2 : lanes_.width / static_cast<int>(kBlocksPerRepeat)),
          count_(lanes_.width / size_) {
        const Bytes results = size_of(instruction.dst().dtype, count_);
        out_ =
            Layout::packed(instruction, 0, bits_of(instruction.dst().dtype), results * given(instruction).dst_stride);
        out_.alignment = std::min(results, Bytes(kBlockBytes));
        written_ = {count_, lanes_.repeats, written_for(lanes_.mask), written_for(lanes_.last)};
    }

    void touch(Instruction& instruction) const { touch_lanes(instruction, out_, AccessMode::Write, written_); }

    void run(Storage& memory) const {
        const Fold fold = fold_of(instruction_);
        for (std::int64_t r = 0; r < lanes_.repeats; ++r) {
            Repeat repeat(instruction_, memory, lanes_, r);
            if (fold == Fold::Sum) add_as_tree(instruction_, repeat.values.data(), lanes_.width, size_);
            // Result g replaces lane g, which no later group needs.
            for (int g = 0; g < count_ && (fold != Fold::Sum || repeat.active != first_lanes(lanes_.width)); ++g) {
                const LaneMask members = repeat.active & group(g);
                if (members == 0) {
                    repeat.values[g] = neutral(fold);
                } else if (fold != Fold::Sum) {
                    repeat.values[g] = extreme_of(fold, repeat, members).value;
                }
            }
            std::array<std::byte, kRepeatBytes> elements;
            store_elements(instruction_.dst().dtype, repeat.values.data(), elements.data(), count_,
                           instruction_.modes.saturates());
            deposit_lanes(memory, out_, r, written_.in(r), elements.data(), groups_with(repeat.uninit));
        }
    }

private:
    LaneMask group(int g) const { return first_lanes(size_) << (g * size_); }

    LaneMask groups_with(LaneMask lanes) const {
        if (lanes == first_lanes(lanes_end(lanes))) return first_lanes(divide_up(lanes_end(lanes), size_));
        LaneMask groups = 0;
        for (int g = 0; g < count_; ++g) groups |= LaneMask{(lanes & group(g)) != 0} << g;
        return groups;
    }

    LaneMask written_for(LaneMask lanes) const {
        return given(instruction_).fills_empty != 0 ? first_lanes(count_) : groups_with(lanes);
    }

    float neutral(Fold fold) const {
        const float largest = instruction_.dst().dtype == DType::Half && instruction_.scalar == 0
                                  ? half_to_float(kHalfFormat.largest())
                                  : std::numeric_limits<float>::infinity();
        return std::array{0.0F, -largest, largest}[index_of(fold)];
    }

    const Instruction& instruction_;
    LaneSet lanes_;
    int size_;
    int count_;
    Layout out_;
    LaneSet written_;
};

template <bool kPairs>
void prepare_groups(Instruction& instruction, const ChipSpec& chip) {
    prepare_source(instruction, chip);
    hold_advance(instruction, chip);
    if (kPairs && fold_of(instruction) != Fold::Sum) reject_call(instruction, "has only ReduceType::SUM");
    std::get<ReduceParameters>(instruction.parameters).fills_empty = generation_of(chip).features.reduction_fills_empty;
    // With a scalar other than zero, the neutral value of a half is infinite too.
    instruction.scalar = generation_of(chip).units.vector_functions ? 1 : 0;
    Groups(instruction, kPairs).touch(instruction);
}

template <bool kPairs>
void execute_groups(const Instruction& instruction, CoreState& core) {
    Groups(instruction, kPairs).run(core.memory(Space::Ub));
}

void prepare_total(Instruction& instruction, const ChipSpec& chip) {
    if (prepare_source(instruction, chip).repeats == 0) return;
    // vcadd has no destination when its sum goes to the register.
    if (instruction.dst().space == Space::None) return;
    touch_start(instruction, 0, AccessMode::Write, result_size(instruction), size_of(instruction.dst().dtype));
    // A second source is where the device keeps one more value and index.
    if (instruction.src(1).space != Space::None)
        touch_start(instruction, 2, AccessMode::Write, result_size(instruction));
}

/// Atlas A2 adds the sums of the repeats in order. The accumulator's width is not published; here it is a float.
void execute_accumulate(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const LaneSet lanes = source_lanes(instruction);
    float total = -0.0F;
    bool uninit = false;
    for (std::int64_t r = 0; r < lanes.repeats; ++r) {
        Repeat repeat(instruction, memory, lanes, r);
        add_as_tree(instruction, repeat.values.data(), lanes.width, lanes.width);
        total += repeat.values[0];
        uninit = uninit || repeat.uninit != 0;
    }
    if (instruction.dst().space != Space::None)
        write_result(instruction, memory, instruction.dst().address, {total, 0}, uninit);
    core.set_result(ResultRegister::ReduceSum, encode_result(instruction, total), CoreState::all_bits_if(uninit));
}

/// Reduces what a first pass left: a sum, or a value and its lane, for each of its repeats.
void execute_last_pass(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const DType type = instruction.src().dtype;
    const Address start = instruction.src().address;
    const std::int64_t count = instruction.lanes.count;
    const Fold fold = fold_of(instruction);
    std::vector<float> values(std::bit_ceil(static_cast<std::size_t>(count)), -0.0F);
    for (std::int64_t i = 0; i < count; ++i) load_elements(type, memory.at(start + size_of(type, i)), &values[i], 1);
    const bool uninit = memory.any_uninit({start, start + size_of(type, count)});
    Extreme result;
    if (fold == Fold::Sum) {
        add_as_tree(instruction, values.data(), std::ssize(values), std::ssize(values));
        result = {values[0], 0};
        core.set_result(ResultRegister::ReduceSum, encode_result(instruction, result.value),
                        CoreState::all_bits_if(uninit));
    } else {
        for (std::int64_t i = 0; i + 1 < count; i += 2) {
            const std::int64_t lane = std::to_integer<int>(*memory.at(start + size_of(type, i + 1)));
            result.offer(fold, values[i], i / 2 * width_of(type) + lane);
        }
        // The register has the index within the last pass, which is the real one only after a lone repeat.
        const std::int64_t in_last_pass = count > 2 ? result.index / width_of(type) * 2 : result.index;
        remember_extreme(instruction, core, {result.value, in_last_pass}, uninit);
    }
    if (instruction.src(1).space != Space::None)
        write_result(instruction, memory, instruction.src(1).address, result, uninit);
    write_result(instruction, memory, instruction.dst().address, result, uninit);
}

constexpr Operation kRows[] = {
    {Opcode::ReduceRepeat,
     Pipe::Vector,
     kRealTypes,
     "reduce_repeat",
     prepare_whole,
     execute_whole,
     {Trait::AcrossLanes}},
    {Opcode::ReduceDataBlock,
     Pipe::Vector,
     kRealTypes,
     "reduce_block",
     prepare_groups<false>,
     execute_groups<false>,
     {Trait::AcrossLanes}},
    {Opcode::ReducePairElem,
     Pipe::Vector,
     kRealTypes,
     "reduce_pair",
     prepare_groups<true>,
     execute_groups<true>,
     {Trait::AcrossLanes}},
    {Opcode::ReduceSum,
     Pipe::Vector,
     kRealTypes,
     "reduce_repeat",
     prepare_total,
     execute_accumulate,
     {Trait::AcrossLanes}},
    {Opcode::ReduceLastPass,
     Pipe::Vector,
     kRealTypes,
     "reduce_repeat",
     prepare_total,
     execute_last_pass,
     {Trait::AcrossLanes}},
};

}  // namespace reduction
}  // namespace

std::span<const Operation> reduction_operations() { return reduction::kRows; }

}  // namespace ascsim
