// Operations that move elements to places known in advance: fills, masked copies, broadcasts and transposes.
#include <cstdlib>
#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/simd.h"
#include "models/ops/vector/amounts.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {
namespace {
namespace movement {

void fill_elements(std::byte* elements, int bits, std::uint64_t value, int count) {
    with_bits(bits, [=](auto zero) {
        run_vectorised([=] {
            for (int i = 0; i < count; ++i) set_element(elements, i, static_cast<decltype(zero)>(value));
        });
    });
}

void prepare_duplicate(Instruction& instruction, const ChipSpec& /*chip*/) {
    Sweep(instruction, 0).prepare(instruction);
}

void execute_duplicate(const Instruction& instruction, CoreState& core) {
    Sweep(instruction, 0).run(instruction, core, [](Batch& batch) {
        fill_elements(batch.out, bits_of(batch.instruction.dst().dtype), batch.instruction.scalar, batch.count);
    });
}

void copy_lanes(Batch& batch) {
    std::memmove(batch.out, batch.in[0],
                 static_cast<std::size_t>(size_of(batch.instruction.dst().dtype, batch.count).value));
}

/// Unlike any other, Copy's counter mode gives the elements of each repeat.
void prepare_masked_copy(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    for (const std::int64_t stride : {instruction.dst().repeat_stride, instruction.src().repeat_stride})
        hold_amount(instruction, chip, rules::kMaskedCopyStride, stride, instruction.repeats > 1);
    const Sweep sweep(instruction, 1);
    if (!instruction.lanes.counted) return sweep.prepare(instruction);
    const std::int64_t rows = instruction.repeats;
    instruction.rounds = rows;
    instruction.repeats = rows * sweep.lanes().repeats;
    touch_rows(instruction, Layout::of(instruction, 0), AccessMode::Write, instruction.lanes.count, rows);
    touch_rows(instruction, Layout::of(instruction, 1), AccessMode::Read, instruction.lanes.count, rows);
}

void execute_masked_copy(const Instruction& instruction, CoreState& core) {
    const Sweep whole(instruction, 1);
    if (!instruction.lanes.counted) return whole.run(instruction, core, copy_lanes);
    for (std::int64_t row = 0; row < instruction.rounds; ++row) {
        Sweep sweep(whole.lanes(), Layout::of(instruction, 0).row(row));
        sweep.read(Layout::of(instruction, 1).row(row));
        sweep.run(instruction, core, copy_lanes);
    }
}

Layout broadcast_source(const Instruction& instruction) {
    const DType type = instruction.src().dtype;
    return Layout::packed(instruction, 1, bits_of(type), size_of(type, kBlocksPerRepeat));
}

/// Bytes are written in pairs, since a repeat has at most 128 lanes.
Layout broadcast_target(const Instruction& instruction) {
    Layout out = Layout::of(instruction, 0);
    if (out.bits == 8) {
        out.bits = 16;
        out.lanes_per_block /= 2;
    }
    return out;
}

void prepare_broadcast(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    instruction.lanes = {};
    hold(instruction, chip, rules::kBroadcastInPlace,
         instruction.repeats <= 1 || instruction.dst().address != instruction.src().address);
    touch_lanes(instruction, broadcast_target(instruction), AccessMode::Write,
                LaneSet::whole(kBlocksPerRepeat * broadcast_target(instruction).lanes_per_block, instruction.repeats));
    touch_lanes(instruction, broadcast_source(instruction), AccessMode::Read,
                LaneSet::whole(kBlocksPerRepeat, instruction.repeats));
}

void execute_broadcast(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const Layout in = broadcast_source(instruction);
    const Layout out = broadcast_target(instruction);
    std::array<std::byte, 2 * kBlockBytes> sources{};
    std::array<std::byte, kRepeatBytes> blocks;
    for (std::int64_t repeat = 0; repeat < instruction.repeats; ++repeat) {
        const LaneMask uninit_sources = fetch_lanes(memory, in, repeat, first_lanes(kBlocksPerRepeat), sources.data());
        LaneMask uninit = 0;
        for (int block = 0; block < kBlocksPerRepeat; ++block) {
            const auto value = element_at<std::uint64_t>(sources.data() + in.size(block).value, 0);
            fill_elements(blocks.data() + block * kBlockBytes, in.bits, value, kBlockBytes * 8 / in.bits);
            if (has_lane(uninit_sources, block))
                uninit |= first_lanes(out.lanes_per_block) << (block * out.lanes_per_block);
        }
        deposit_lanes(memory, out, repeat, first_lanes(kBlocksPerRepeat * out.lanes_per_block), blocks.data(), uninit);
    }
}

constexpr int kSide = 16;
using BlockList = std::array<Address, kSide>;

/// Transposes the 16 runs of `length` bytes at `from` into those at `to`: read in order, the latter hold one column
/// after another. Everything is read before anything is written.
void transpose_runs(Storage& memory, const BlockList& to, const BlockList& from, Bytes length, int bits) {
    const int columns = static_cast<int>(length.value * 8 / bits);
    const auto layout_at = [&](Address address) { return Layout{0, address, bits, columns, length}; };
    std::array<std::array<std::byte, kBlockBytes>, kSide> rows;
    std::array<LaneMask, kSide> uninit_in{};
    LaneMask any_uninit = 0;
    for (int row = 0; row < kSide; ++row) {
        uninit_in[row] = fetch_lanes(memory, layout_at(from[row]), 0, first_lanes(columns), rows[row].data());
        any_uninit |= uninit_in[row];
    }
    for (int run = 0; run < kSide; ++run) {
        const int column = run * columns / kSide;
        const int first_row = run * columns % kSide;
        std::array<std::byte, kBlockBytes> result;
        with_bits(bits, [&](auto zero) {
            for (int i = 0; i < columns; ++i)
                set_element(result.data(), i, element_at<decltype(zero)>(rows[first_row + i].data(), column));
        });
        LaneMask uninit = 0;
        for (int i = 0; i < columns && any_uninit != 0; ++i) uninit |= (uninit_in[first_row + i] >> column & 1) << i;
        deposit_lanes(memory, layout_at(to[run]), 0, first_lanes(columns), result.data(), uninit);
    }
}

constexpr Bytes kSquareBytes{kSide * kBlockBytes};

void prepare_square(Instruction& instruction, const ChipSpec& /*chip*/) {
    instruction.repeats = 1;
    touch_start(instruction, 0, AccessMode::Write, kSquareBytes);
    touch_start(instruction, 1, AccessMode::Read, kSquareBytes);
}

void execute_square(const Instruction& instruction, CoreState& core) {
    BlockList to;
    BlockList from;
    for (int i = 0; i < kSide; ++i) {
        to[i] = instruction.dst().address + Bytes(i * kBlockBytes);
        from[i] = instruction.src().address + Bytes(i * kBlockBytes);
    }
    transpose_runs(core.memory(Space::Ub), to, from, Bytes(kBlockBytes), bits_of(instruction.dst().dtype));
}

/// For TransDataTo5HD: bytes fill only half of each block.
Bytes listed_length(const Instruction& instruction) {
    return Bytes(bits_of(instruction.dst().dtype) == 8 ? kBlockBytes / 2 : kBlockBytes);
}

Address listed_address(const Instruction& instruction, std::size_t which, std::int64_t repeat) {
    const auto& given = std::get<BlockListParameters>(instruction.parameters);
    const bool upper = listed_length(instruction) < Bytes(kBlockBytes) &&
                       (which < kSide ? given.dst_upper_half : given.src_upper_half) != 0;
    // The hardware steps before a lone repeat, but after each of several.
    return instruction.listed[which].block(instruction.repeats == 1 ? 1 : repeat, 0) +
           Bytes(upper ? kBlockBytes / 2 : 0);
}

void prepare_listed(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    require_choice(instruction, "lists with a total length", std::ssize(instruction.listed), 2L * kSide, 2L * kSide);
    if (instruction.repeats == 0) return;
    for (std::size_t which = 0; which < instruction.listed.size(); ++which) {
        const std::size_t operand = Instruction::kMaxOperands + which;
        const Bytes step(kBlockBytes * instruction.listed[which].repeat_stride);
        require_aligned(instruction, operand);
        instruction.touch(operand, which < kSide ? AccessMode::Write : AccessMode::Read,
                          listed_address(instruction, which, 0), listed_length(instruction),
                          step == Bytes(0) ? Repetition{} : Repetition{instruction.repeats, step});
    }
    for (const std::size_t list : {2, 3}) {
        if (instruction.operands[list].space != Space::None)
            touch_start(instruction, list, AccessMode::Read, size_of(DType::Uint64, kSide));
    }
}

void execute_listed(const Instruction& instruction, CoreState& core) {
    for (std::int64_t repeat = 0; repeat < instruction.repeats; ++repeat) {
        BlockList to;
        BlockList from;
        for (std::size_t i = 0; i < kSide; ++i) {
            to[i] = listed_address(instruction, i, repeat);
            from[i] = listed_address(instruction, kSide + i, repeat);
        }
        transpose_runs(core.memory(Space::Ub), to, from, listed_length(instruction), bits_of(instruction.dst().dtype));
    }
}

struct Channels : ChannelParameters {
    explicit Channels(const Instruction& instruction)
        : ChannelParameters(std::get<ChannelParameters>(instruction.parameters)),
          element(size_of(instruction.dst().dtype)) {}

    bool to_last() const { return to_channels_last != 0; }
    Bytes size() const { return element * (images * channels * pixels); }
    Bytes scratch() const {
        return kSquareBytes * (element == Bytes(1) ? 2 : 1) * (to_last() ? channels + 2 : 2 * channels + 1);
    }

    Bytes element;
};

void prepare_channels(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    const Channels shape(instruction);
    for (const std::int64_t extent : {shape.channels, shape.pixels})
        hold_amount(instruction, chip, rules::kTransposedExtent, extent);
    hold_value(instruction, chip, rules::kTransposedPlane, (shape.element * shape.pixels).value);
    if (shape.size() == Bytes(0)) return;
    const std::int64_t distance = std::abs((instruction.dst().address - instruction.src().address).value);
    hold(instruction, chip, rules::kChannelsApart,
         distance >= shape.size().value || (distance == 0 && shape.channels == 1));
    // Every square passes through the scratch space, so it is transposed twice.
    instruction.repeats = 2 * divide_up(shape.size().value, kSquareBytes.value);
    touch_start(instruction, 0, AccessMode::Write, shape.size());
    touch_start(instruction, 1, AccessMode::Read, shape.size());
    if (generation_of(chip).features.transpose_uses_scratch)
        touch_start(instruction, 2, AccessMode::Write, shape.scratch());
}

void execute_channels(const Instruction& instruction, CoreState& core) {
    Storage& memory = core.memory(Space::Ub);
    const Channels shape(instruction);
    const std::int64_t rows = shape.to_last() ? shape.channels : shape.pixels;
    const std::int64_t columns = shape.to_last() ? shape.pixels : shape.channels;
    Address from = instruction.src().address;
    for (std::int64_t row = 0; row < shape.images * rows; ++row) {
        const Address to = instruction.dst().address + shape.element * (row / rows * rows * columns + row % rows);
        for (std::int64_t column = 0; column < columns; ++column, from = from + shape.element) {
            memory.copy_from(to + shape.element * (column * rows), memory, {from, from + shape.element});
        }
    }
    for (const Access& access : instruction.footprint) {
        if (access.operand == 2) memory.scramble(access.hull());
    }
}

constexpr DTypeSet kTransposable = kByteTypes | kIntegerTypes | kRealTypes;

constexpr Operation kRows[] = {
    {Opcode::Duplicate, Pipe::Vector, kMovableTypes, "fill", prepare_duplicate, execute_duplicate},
    {Opcode::Copy, Pipe::Vector, kMovableTypes, "copy", prepare_masked_copy, execute_masked_copy},
    {Opcode::Brcb, Pipe::Vector, kMovableTypes, "copy", prepare_broadcast, execute_broadcast},
    {Opcode::Transpose,
     Pipe::Vector,
     kShortTypes | DTypeSet{DType::Half},
     "transpose",
     prepare_square,
     execute_square,
     {Trait::AlwaysOn16Bits}},
    {Opcode::TransDataTo5HD, Pipe::Vector, kTransposable, "transpose", prepare_listed, execute_listed},
    {Opcode::TransposeChannels, Pipe::Vector, kTransposable, "transpose", prepare_channels, execute_channels},
};

}  // namespace movement
}  // namespace

std::span<const Operation> movement_operations() { return movement::kRows; }

}  // namespace ascsim
