// Library calls that make a whole sequence in one vector function: a stable sort, and Philox's random numbers.
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "models/ops/acceptance.h"
#include "models/ops/core_state.h"
#include "models/ops/vector/lanes.h"
#include "models/ops/vector/number.h"

namespace ascsim {
namespace {
namespace sequences {

constexpr std::size_t kSourceIndices = 2;
constexpr std::size_t kResultIndices = 3;

void touch_matrix(Instruction& instruction, std::size_t operand, AccessMode mode, std::int64_t rows,
                  std::int64_t columns, std::int64_t pitch) {
    const Operand& matrix = instruction.operands[operand];
    if (matrix.space == Space::None) return;
    require_aligned(instruction, operand, size_of(matrix.dtype));
    instruction.touch(operand, mode, matrix.address, size_of(matrix.dtype, columns),
                      {pitch == 0 ? 1 : rows, size_of(matrix.dtype, pitch)});
}

void prepare_sort(Instruction& instruction, const ChipSpec& /*chip*/) {
    const auto& sort = std::get<StableSortParameters>(instruction.parameters);
    if (sort.rows <= 0 || sort.kept <= 0) return;
    if (sort.kept > sort.columns) skip_call(instruction, "is asked for more elements than its source has");
    // A radix sort passes over the elements once for each of their bytes.
    const std::int64_t passes = size_of(instruction.src().dtype).value;
    instruction.repeats = sort.rows * passes * divide_up(sort.columns, kBlockBytes);
    touch_matrix(instruction, 0, AccessMode::Write, sort.rows, sort.kept, sort.dst_pitch);
    touch_matrix(instruction, 1, AccessMode::Read, sort.rows, sort.columns, sort.src_pitch);
    touch_matrix(instruction, kSourceIndices, AccessMode::Read, sort.rows, sort.columns, sort.src_index_pitch);
    touch_matrix(instruction, kResultIndices, AccessMode::Write, sort.rows, sort.kept, sort.dst_index_pitch);
}

struct Item {
    Number key;
    std::uint64_t bits = 0;
    std::uint64_t index = 0;
    bool index_uninit = false;
};

Range element_of(const Operand& matrix, std::int64_t place) {
    const Address begin = matrix.address + size_of(matrix.dtype, place);
    return {begin, begin + size_of(matrix.dtype)};
}

std::uint64_t bits_in(const Storage& memory, Range bytes) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, memory.at(bytes.begin), static_cast<std::size_t>(bytes.size().value));
    return bits;
}

void put_bits(Storage& memory, Range bytes, std::uint64_t bits, bool uninit) {
    std::memcpy(memory.at(bytes.begin), &bits, static_cast<std::size_t>(bytes.size().value));
    memory.set_uninit(bytes, uninit);
}

/// NaN is above every number.
bool precedes(const Item& a, const Item& b) {
    if (a.key.integer != b.key.integer) return a.key.integer < b.key.integer;
    return std::isnan(b.key.real) ? !std::isnan(a.key.real) : a.key.real < b.key.real;
}

void execute_sort(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const auto& sort = std::get<StableSortParameters>(instruction.parameters);
    const Operand& given_indices = instruction.operands[kSourceIndices];
    const Operand& result_indices = instruction.operands[kResultIndices];
    std::vector<Item> items(static_cast<std::size_t>(sort.columns));
    for (std::int64_t row = 0; row < sort.rows; ++row) {
        // One uninitialised key can move any of the others.
        bool uninit = false;
        for (std::int64_t column = 0; column < sort.columns; ++column) {
            const Range bytes = element_of(instruction.src(), row * sort.src_pitch + column);
            uninit = uninit || memory.first_valid(bytes) == bytes.end;
            Item& item = items[column] = {read_number(instruction.src().dtype, memory.at(bytes.begin)),
                                          bits_in(memory, bytes), static_cast<std::uint64_t>(column)};
            if (given_indices.space == Space::None) continue;
            const Range index = element_of(given_indices, row * sort.src_index_pitch + column);
            item.index = bits_in(memory, index);
            item.index_uninit = memory.any_uninit(index);
        }
        std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
            return sort.descends != 0 ? precedes(b, a) : precedes(a, b);
        });
        for (std::int64_t place = 0; place < sort.kept; ++place) {
            const Item& item = items[place];
            put_bits(memory, element_of(instruction.dst(), row * sort.dst_pitch + place), item.bits, uninit);
            if (result_indices.space == Space::None) continue;
            put_bits(memory, element_of(result_indices, row * sort.dst_index_pitch + place), item.index,
                     uninit || item.index_uninit);
        }
    }
}

using Words = std::array<std::uint32_t, 4>;

/// Philox4x32, of Salmon, Moraes, Dror and Shaw: "Parallel random numbers: as easy as 1, 2, 3" (2011).
Words philox(__uint128_t counter, std::uint64_t key, std::int64_t rounds) {
    auto words = std::bit_cast<Words>(counter);
    auto keys = std::bit_cast<std::array<std::uint32_t, 2>>(key);
    for (; rounds > 0; --rounds, keys[0] += 0x9E3779B9U, keys[1] += 0xBB67AE85U) {
        const std::uint64_t first = std::uint64_t{0xD2511F53U} * words[0];
        const std::uint64_t second = std::uint64_t{0xCD9E8D57U} * words[2];
        words = {static_cast<std::uint32_t>(second >> 32) ^ words[1] ^ keys[0], static_cast<std::uint32_t>(second),
                 static_cast<std::uint32_t>(first >> 32) ^ words[3] ^ keys[1], static_cast<std::uint32_t>(first)};
    }
    return words;
}

void prepare_philox(Instruction& instruction, const ChipSpec& /*chip*/) {
    const auto& random = std::get<PhiloxParameters>(instruction.parameters);
    const Bytes size = size_of(DType::Uint32, random.rows * random.columns);
    instruction.repeats = divide_up(size.value, kRepeatBytes);
    touch_start(instruction, 0, AccessMode::Write, size);
}

void execute_philox(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const auto& random = std::get<PhiloxParameters>(instruction.parameters);
    const __uint128_t start = mask_of(random.counter[0], random.counter[1]);
    Words words{};
    for (std::int64_t place = 0; place < random.rows * random.columns; ++place) {
        const std::int64_t column = place % random.columns;
        if (column % 4 == 0)
            words = philox(start + (place / random.columns * random.stride + column) / 4, random.key, random.rounds);
        std::uint32_t word = words[column % 4];
        // A float takes 23 bits as the fraction of a number from 1 to 2.
        if (instruction.dst().dtype == DType::Float)
            word = std::bit_cast<std::uint32_t>(std::bit_cast<float>((word & 0x7fffffU) | 0x3f800000U) - 1);
        put_bits(memory, element_of(instruction.dst(), place), word, false);
    }
}

constexpr Operation kRows[] = {
    {Opcode::StableSort, Pipe::Vector, {}, "sort", prepare_sort, execute_sort, {Trait::AcrossLanes}},
    {Opcode::Philox,
     Pipe::Vector,
     {DType::Int32, DType::Uint32, DType::Float},
     "function",
     prepare_philox,
     execute_philox},
};

}  // namespace sequences
}  // namespace

std::span<const Operation> sequence_operations() { return sequences::kRows; }

}  // namespace ascsim
