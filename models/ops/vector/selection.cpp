// Comparisons, which make one bit for each lane, Select, which consumes such bits, and the register between them.
#include <fmt/core.h>

#include <span>

#include "models/isa/fault.h"
#include "models/ops/acceptance.h"
#include "models/ops/elements.h"
#include "models/ops/simd.h"
#include "models/ops/vector/sweep.h"
#include "models/ops/vector/vector_rules.h"

namespace ascsim {
namespace {
namespace selection {

using Relation = CompareParameters::Relation;
using SelectMode = SelectParameters::Mode;

constexpr Bytes kRegisterBytes{16};

LaneMask compare_register(const CoreState& core) {
    return mask_of(core.results[index_of(ResultRegister::CompareMaskLow)],
                   core.results[index_of(ResultRegister::CompareMaskHigh)]);
}

LaneMask uninit_in_compare_register(const CoreState& core) {
    return mask_of(core.uninit_results[index_of(ResultRegister::CompareMaskLow)],
                   core.uninit_results[index_of(ResultRegister::CompareMaskHigh)]);
}

void set_compare_register(CoreState& core, LaneMask bits, LaneMask uninit) {
    core.set_result(ResultRegister::CompareMaskLow, static_cast<std::uint64_t>(bits),
                    static_cast<std::uint64_t>(uninit));
    core.set_result(ResultRegister::CompareMaskHigh, static_cast<std::uint64_t>(bits >> 64),
                    static_cast<std::uint64_t>(uninit >> 64));
}

Layout register_layout(const Instruction& instruction, std::size_t operand) {
    return Layout::packed(instruction, operand, 1, kRegisterBytes);
}

/// One bit for each lane of a repeat, and no gap between repeats.
Layout bit_layout(const Instruction& instruction, std::size_t operand, const LaneSet& lanes) {
    return Layout::packed(instruction, operand, 1, Bytes(lanes.width / 8));
}

template <class T>
void load_compared(DType type, const void* elements, T* values, int count) {
    if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::uint64_t>) {
        std::memcpy(values, elements, sizeof(T) * static_cast<std::size_t>(count));
    } else {
        load_elements(type, elements, values, count);
    }
}

template <class T>
void compare_as(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const DType type = instruction.src().dtype;
    const int count = batch.count;
    std::array<T, kBatchLanes> a;
    std::array<T, kBatchLanes> b;
    load_compared(type, batch.in[0], a.data(), count);
    if (instruction.src(1).space != Space::None) {
        load_compared(type, batch.in[1], b.data(), count);
    } else {
        load_compared(type, &instruction.scalar, b.data(), 1);
        std::fill_n(b.begin() + 1, count - 1, b[0]);
    }
    // Every relation is a choice among three outcomes. NaN has none of them, so on most chips it is not even unequal.
    constexpr std::array<unsigned, 6> kOutcomes{0b001, 0b100, 0b010, 0b011, 0b110, 0b101};
    const auto [relation, nan_differs] = std::get<CompareParameters>(instruction.parameters);
    const bool negated = relation == Relation::NotEqual && nan_differs != 0;
    const unsigned wanted = kOutcomes[index_of(negated ? Relation::Equal : relation)];
    std::array<std::byte, kBatchLanes> holds{};
    run_vectorised([&, count, wanted, negated] {
        for (int i = 0; i < count; ++i) {
            const unsigned outcome = (a[i] < b[i] ? 1U : 0U) | (a[i] == b[i] ? 2U : 0U) | (a[i] > b[i] ? 4U : 0U);
            holds[i] = static_cast<std::byte>(((outcome & wanted) != 0) != negated);
        }
    });
    for (int byte = 0; byte * 8 < count; ++byte) {
        // The product gathers the low bits of eight bytes in its top byte.
        const std::uint64_t bits = element_at<std::uint64_t>(holds.data(), byte) * 0x0102040810204080ULL >> 56;
        batch.out[byte] =
            static_cast<std::byte>(bits & static_cast<std::uint64_t>(batch.active >> (byte * 8 % kMaxLanes)));
    }
}

void compare_lanes(Batch& batch) {
    if (batch.instruction.src().dtype == DType::Double) return compare_as<double>(batch);
    if (batch.instruction.src().dtype == DType::Uint64) return compare_as<std::uint64_t>(batch);
    if (is_real(batch.instruction.src().dtype)) return compare_as<float>(batch);
    compare_as<std::int64_t>(batch);
}

void require_relation(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    Relation& relation = std::get<CompareParameters>(instruction.parameters).relation;
    std::get<CompareParameters>(instruction.parameters).nan_differs = generation_of(chip).features.nan_differs;
    require_choice(instruction, "a CMPMODE", static_cast<std::int64_t>(relation), 0, index_of(Relation::NotEqual));
    if (!is_real(instruction.src().dtype) && !generation_of(chip).features.orders_integers) {
        hold(instruction, chip, rules::kIntegerRelation, relation == Relation::Equal);
        relation = Relation::Equal;
    }
}

Sweep compare_sweep(const Instruction& instruction) {
    const LaneSet lanes = LaneSet::of(instruction, width_of(instruction.src().dtype));
    Sweep sweep(lanes, bit_layout(instruction, 0, lanes));
    sweep.read(Layout::of(instruction, 1));
    if (instruction.src(1).space != Space::None) sweep.read(Layout::of(instruction, 2));
    return sweep;
}

void prepare_compare(Instruction& instruction, const ChipSpec& chip) {
    require_relation(instruction, chip);
    if (!generation_of(chip).features.compare_obeys_mask) instruction.lanes = {};
    compare_sweep(instruction).prepare(instruction);
}

void execute_compare(const Instruction& instruction, CoreState& core) {
    compare_sweep(instruction).run(instruction, core, compare_lanes);
}

LaneSet first_repeat(const Instruction& instruction) {
    const LaneSet lanes = LaneSet::of(instruction, width_of(instruction.src().dtype));
    return {lanes.width, std::min<std::int64_t>(lanes.repeats, 1), lanes.in(0), lanes.in(0)};
}

void prepare_compare_to_register(Instruction& instruction, const ChipSpec& chip) {
    require_relation(instruction, chip);
    const LaneSet lanes = first_repeat(instruction);
    instruction.repeats = lanes.repeats;
    for (const std::size_t source : {1, 2})
        touch_lanes(instruction, Layout::of(instruction, source), AccessMode::Read, lanes);
}

void execute_compare_to_register(const Instruction& instruction, CoreState& core) {
    const LaneMask lanes = first_repeat(instruction).mask;
    std::array<std::array<std::byte, kRepeatBytes>, 2> sources{};
    LaneMask uninit = 0;
    for (const std::size_t i : {0, 1})
        uninit |= fetch_lanes(core.memory(Space::Ub), Layout::of(instruction, i + 1), 0, lanes, sources[i].data());
    LaneMask bits = 0;
    Batch batch{instruction,
                core,
                0,
                lanes_end(lanes),
                {sources[0].data(), sources[1].data()},
                reinterpret_cast<std::byte*>(&bits),
                lanes};
    compare_lanes(batch);
    set_compare_register(core, bits, uninit);
}

template <std::size_t kOperand>
void prepare_register_move(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    instruction.repeats = 1;
    touch_start(instruction, kOperand, kOperand == 0 ? AccessMode::Write : AccessMode::Read, kRegisterBytes,
                kRegisterBytes);
}

void execute_get_register(const Instruction& instruction, CoreState& core) {
    const LaneMask bits = compare_register(core);
    deposit_lanes(core.memory(Space::Ub), register_layout(instruction, 0), 0, first_lanes(kMaxLanes), &bits,
                  uninit_in_compare_register(core));
}

void execute_set_register(const Instruction& instruction, CoreState& core) {
    LaneMask bits = 0;
    const LaneMask uninit =
        fetch_lanes(core.memory(Space::Ub), register_layout(instruction, 1), 0, first_lanes(kMaxLanes), &bits);
    set_compare_register(core, bits, uninit);
}

constexpr std::size_t kBitsOperand = 3;
/// Present if the call passes its bits, its scalar or its bits' address through the compare register.
constexpr std::size_t kScratchOperand = 4;

SelectMode mode_of(const Instruction& instruction) { return std::get<SelectParameters>(instruction.parameters).mode; }
bool uses_register(const Instruction& instruction) {
    return std::get<SelectParameters>(instruction.parameters).from_register != 0;
}
bool register_gives(const Instruction& instruction, SelectMode mode) {
    return uses_register(instruction) && mode_of(instruction) == mode;
}

void select_lanes(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const bool with_scalar = mode_of(instruction) == SelectMode::WithScalar;
    const std::size_t bits_input = with_scalar ? 1 : 2;
    const LaneMask held = compare_register(batch.core);
    const std::byte* bits = register_gives(instruction, SelectMode::RepeatedBits)
                                ? reinterpret_cast<const std::byte*>(&held)
                                : batch.in[bits_input];
    if (batch.uninit != 0) {
        const auto chosen = element_at<LaneMask>(bits, 0);
        batch.uninit = (batch.uninit_in[0] & chosen) | (with_scalar ? 0 : batch.uninit_in[1] & ~chosen) |
                       batch.uninit_in[bits_input];
    }
    if (register_gives(instruction, SelectMode::RepeatedBits)) batch.uninit |= uninit_in_compare_register(batch.core);
    const auto scalar =
        register_gives(instruction, SelectMode::WithScalar) ? static_cast<std::uint64_t>(held) : instruction.scalar;
    with_bits(bits_of(instruction.dst().dtype), [&, count = batch.count, in = batch.in, out = batch.out](auto zero) {
        using T = decltype(zero);
        for (int i = 0; i < count; ++i) {
            const T other = with_scalar ? static_cast<T>(scalar) : element_at<T>(in[1], i);
            const auto first = static_cast<T>(T{0} - (std::to_integer<unsigned>(bits[i >> 3]) >> (i & 7) & 1));
            set_element(out, i, static_cast<T>((element_at<T>(in[0], i) & first) | (other & ~first)));
        }
    });
}

Sweep select_sweep(const Instruction& instruction) {
    Sweep sweep(instruction, mode_of(instruction) == SelectMode::WithScalar ? 1 : 2);
    if (instruction.operands[kBitsOperand].space == Space::None) return sweep;
    Layout bits = bit_layout(instruction, kBitsOperand, sweep.lanes());
    if (mode_of(instruction) == SelectMode::RepeatedBits) bits.repeat_step = Bytes(0);
    sweep.read(bits);
    return sweep;
}

void prepare_select(Instruction& instruction, const ChipSpec& chip) {
    require_choice(instruction, "a SELMODE", static_cast<std::int64_t>(mode_of(instruction)), 0,
                   index_of(SelectMode::WithTensor));
    hold(instruction, chip, rules::kSelectModes, mode_of(instruction) <= generation_of(chip).limits.last_select_mode);
    const bool with_scalar = mode_of(instruction) == SelectMode::WithScalar;
    hold(instruction, chip, rules::kSelectScalar, !with_scalar || instruction.src(1).space == Space::None);
    select_sweep(instruction).prepare(instruction);
    if (instruction.repeats > 0 && (with_scalar || !uses_register(instruction)))
        require_aligned(instruction, kBitsOperand);
}

/// The register holds the low 32 bits of a pointer that GetPhyAddr gave.
Layout bits_at_register(const Instruction& instruction, const CoreState& core, const LaneSet& lanes) {
    const Storage& memory = core.memory(Space::Ub);
    Layout bits = bit_layout(instruction, kBitsOperand, lanes);
    bits.address = {
        static_cast<std::uint32_t>(compare_register(core) - reinterpret_cast<std::uintptr_t>(memory.at({})))};
    if (!memory.extent().contains({bits.address, bits.address + bits.size(lanes.total())})) {
        throw Fault(FaultKind::LocalOutOfBounds,
                    fmt::format("{} finds no UB address in the compare register", instruction.name),
                    "give SetCmpMask a tensor that holds the address of the selection bits");
    }
    return bits;
}

void load_register_for(const Instruction& instruction, CoreState& core, const LaneSet& lanes) {
    const Storage& memory = core.memory(Space::Ub);
    const Layout bits = bit_layout(instruction, kBitsOperand, lanes);
    LaneMask held = instruction.scalar;
    LaneMask uninit = 0;
    if (mode_of(instruction) == SelectMode::WithTensor)
        held = reinterpret_cast<std::uintptr_t>(memory.at(bits.address));
    if (mode_of(instruction) == SelectMode::RepeatedBits) uninit = fetch_lanes(memory, bits, 0, lanes.in(0), &held);
    set_compare_register(core, held, uninit);
}

void execute_select(const Instruction& instruction, CoreState& core) {
    Sweep sweep = select_sweep(instruction);
    if (instruction.operands[kScratchOperand].space != Space::None) load_register_for(instruction, core, sweep.lanes());
    if (register_gives(instruction, SelectMode::WithTensor))
        sweep.read(bits_at_register(instruction, core, sweep.lanes()));
    if (register_gives(instruction, SelectMode::RepeatedBits))
        return sweep.run_by_repeat(instruction, core, select_lanes);
    sweep.run(instruction, core, select_lanes);
}

constexpr Operation kRows[] = {
    {Opcode::Compare, Pipe::Vector, {}, "compare", prepare_compare, execute_compare},
    {Opcode::Compares, Pipe::Vector, {}, "compare", prepare_compare, execute_compare},
    {Opcode::CompareToRegister, Pipe::Vector, {}, "compare", prepare_compare_to_register, execute_compare_to_register},
    {Opcode::GetCmpMask, Pipe::Vector, {}, "mask_move", prepare_register_move<0>, execute_get_register},
    {Opcode::SetCmpMask, Pipe::Vector, {}, "mask_move", prepare_register_move<1>, execute_set_register},
    {Opcode::Select, Pipe::Vector, kRealTypes, "select", prepare_select, execute_select, {Trait::UsesReservedUb}},
};

}  // namespace selection
}  // namespace

std::span<const Operation> selection_operations() { return selection::kRows; }

}  // namespace ascsim
