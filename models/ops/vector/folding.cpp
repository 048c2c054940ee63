// The reductions of a vector unit with registers, which need no scratch space: of a whole tensor, and of a matrix.
#include "models/ops/vector/folding.h"

#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/core_state.h"

namespace ascsim {

void LaneValues::add(const Storage& memory, const Layout& layout, const LaneSet& lanes, std::int64_t repeat) {
    std::array<std::byte, kRepeatBytes> elements{};
    uninit_ = fetch_lanes(memory, layout, repeat, lanes.in(repeat), elements.data()) != 0 || uninit_;
    for (LaneMask left = lanes.in(repeat); left != 0; left &= left - 1) {
        values_.push_back(read_number(type_, elements.data() + layout.size(lowest_lane(left)).value));
        indices_.push_back(repeat * lanes.width + lowest_lane(left));
    }
}

void LaneValues::add(const Storage& memory, Address element) {
    const Range bytes{element, element + size_of(type_)};
    uninit_ = uninit_ || memory.first_valid(bytes) == bytes.end;
    indices_.push_back(std::ssize(values_));
    values_.push_back(read_number(type_, memory.at(element)));
}

void LaneValues::clear() {
    values_.clear();
    indices_.clear();
    uninit_ = false;
}

/// NaN beats every number.
std::size_t LaneValues::place_of_extreme(bool largest) const {
    std::size_t best = 0;
    for (std::size_t each = 1; each < values_.size() && !std::isnan(values_[best].real); ++each) {
        const Number& low = values_[largest ? best : each];
        const Number& high = values_[largest ? each : best];
        if (is_integer(type_) ? low.integer < high.integer : !(low.real >= high.real)) best = each;
    }
    return best;
}

Number LaneValues::combine_by_pairs(bool multiplies, const Modes& modes) {
    for (std::size_t step = 1; step < values_.size(); step *= 2) {
        for (std::size_t first = 0; first + step < values_.size(); first += 2 * step) {
            Number& a = values_[first];
            const Number& b = values_[first + step];
            const auto x = static_cast<std::uint64_t>(a.integer);
            const auto y = static_cast<std::uint64_t>(b.integer);
            a.integer = multiplies ? x * y : x + y;
            auto rounded = static_cast<float>(multiplies ? a.real * b.real : a.real + b.real);
            if (type_ == DType::Half) round_to_half(&rounded, 1, modes.saturates());
            a.real = rounded;
        }
    }
    return values_.front();
}

Folded LaneValues::fold(FoldParameters::Fold how, const Modes& modes) {
    using Fold = FoldParameters::Fold;
    const bool picks = how == Fold::Max || how == Fold::Min;
    const std::size_t place = picks ? place_of_extreme(how == Fold::Max) : 0;
    Number value = picks ? values_[place] : combine_by_pairs(how == Fold::Product, modes);
    if (how == Fold::Mean) value.real *= 1.0F / static_cast<float>(values_.size());
    Folded result{0, indices_[place], uninit_};
    write_number(is_integer(type_) ? DType::Uint64 : type_, &result.bits, value, modes.saturates());
    return result;
}

namespace {
namespace folding {

void write_element(Storage& memory, Address address, Bytes size, std::uint64_t bits, bool uninit) {
    std::memcpy(memory.at(address), &bits, static_cast<std::size_t>(size.value));
    memory.set_uninit({address, address + size}, uninit);
}

bool gives_index(const Instruction& instruction) {
    const auto& given = std::get<ReduceParameters>(instruction.parameters);
    return given.fold != ReduceParameters::Fold::Sum && given.order == ReduceParameters::Order::ValueIndex;
}

void prepare_whole(Instruction& instruction, const ChipSpec& /*chip*/) {
    const DType type = instruction.src().dtype;
    const LaneSet lanes = LaneSet::of(instruction, width_of(type));
    instruction.repeats = lanes.repeats;
    if (lanes.repeats == 0) return;
    touch_lanes(instruction, Layout::of(instruction, 1), AccessMode::Read, lanes);
    touch_start(instruction, 0, AccessMode::Write, size_of(type, gives_index(instruction) ? 2 : 1), size_of(type));
}

void execute_whole(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const DType type = instruction.src().dtype;
    const LaneSet lanes = LaneSet::of(instruction, width_of(type));
    LaneValues values(type);
    for (std::int64_t repeat = 0; repeat < lanes.repeats; ++repeat)
        values.add(memory, Layout::of(instruction, 1), lanes, repeat);
    const auto how = static_cast<FoldParameters::Fold>(std::get<ReduceParameters>(instruction.parameters).fold);
    const Folded result = values.fold(how, instruction.modes);
    const Address address = instruction.dst().address;
    write_element(memory, address, size_of(type), result.bits, result.uninit);
    if (gives_index(instruction))
        write_element(memory, address + size_of(type), size_of(type), result.index, result.uninit);
    if (how == FoldParameters::Fold::Sum)
        core.set_result(ResultRegister::ReduceSum, result.bits, CoreState::all_bits_if(result.uninit));
}

void prepare_matrix(Instruction& instruction, const ChipSpec& /*chip*/) {
    const auto& matrix = std::get<FoldParameters>(instruction.parameters);
    if (matrix.rows <= 0 || matrix.columns <= 0) return;
    const DType type = instruction.src().dtype;
    instruction.repeats = divide_up(size_of(type, matrix.rows * matrix.pitch).value, kRepeatBytes);
    require_aligned(instruction, 1, size_of(type));
    instruction.touch(1, AccessMode::Read, instruction.src().address, size_of(type, matrix.columns),
                      {matrix.rows, size_of(type, matrix.pitch)});
    touch_start(instruction, 0, AccessMode::Write, size_of(type, matrix.of_columns != 0 ? matrix.columns : matrix.rows),
                size_of(type));
}

void execute_matrix(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const auto& matrix = std::get<FoldParameters>(instruction.parameters);
    const DType type = instruction.src().dtype;
    const bool down = matrix.of_columns != 0;
    // The destination may lie in the source.
    std::vector<Folded> results;
    LaneValues values(type);
    for (std::int64_t line = 0; line < (down ? matrix.columns : matrix.rows); ++line) {
        values.clear();
        for (std::int64_t each = 0; each < (down ? matrix.rows : matrix.columns); ++each) {
            const std::int64_t element = down ? each * matrix.pitch + line : line * matrix.pitch + each;
            values.add(memory, instruction.src().address + size_of(type, element));
        }
        results.push_back(values.fold(matrix.fold, instruction.modes));
    }
    Address to = instruction.dst().address;
    for (const Folded& result : results) {
        write_element(memory, to, size_of(type), result.bits, result.uninit);
        to = to + size_of(type);
    }
}

constexpr DTypeSet kFoldedTypes = kRealTypes | kIntegerTypes | kLongTypes;

constexpr Operation kRows[] = {
    {Opcode::ReduceWhole,
     Pipe::Vector,
     kFoldedTypes,
     "reduce_whole",
     prepare_whole,
     execute_whole,
     {Trait::AcrossLanes}},
    {Opcode::FoldMatrix, Pipe::Vector, {}, "reduce_block", prepare_matrix, execute_matrix, {Trait::AcrossLanes}},
};

}  // namespace folding
}  // namespace

std::span<const Operation> folding_operations() { return folding::kRows; }

}  // namespace ascsim
