#include "models/ops/vector/lanes.h"

#include <fmt/core.h>

#include <cstring>

#include "models/isa/fault.h"

namespace ascsim {
namespace {

/// Lanes that are neighbours in memory, with their bytes.
struct Piece {
    int begin;
    int end;
    Range bytes;
    /// Where the bytes lie when all lanes are packed.
    std::int64_t packed;
};

template <class Visitor>
void for_each_piece(const Layout& layout, std::int64_t repeat, LaneMask lanes, Visitor&& visit) {
    const Address start = layout.address + layout.repeat_step * repeat;
    const bool gapless = layout.gapless();
    while (lanes != 0) {
        const int begin = lowest_lane(lanes);
        int end = lowest_lane(~(lanes | first_lanes(begin)));
        const std::int64_t packed = begin * layout.bits >> 3;
        Address address = start + Bytes(packed);
        if (!gapless) {
            const int block = begin / layout.lanes_per_block;
            end = std::min(end, (block + 1) * layout.lanes_per_block);
            address = address + (layout.block_step - layout.size(layout.lanes_per_block)) * block;
        }
        visit(Piece{begin, end, {address, address + layout.size(end) + Bytes(-packed)}, packed});
        lanes &= ~first_lanes(end);
    }
}

Repetition repetition_of(std::int64_t count, Bytes stride) {
    return count > 1 && stride == Bytes(0) ? Repetition{} : Repetition{count, stride};
}

/// Pieces of one length at even distances become one access, so that a periodic mask stays cheap.
void touch_repeats(Instruction& instruction, const Layout& layout, AccessMode mode, LaneMask lanes, std::int64_t first,
                   std::int64_t count) {
    Range run;
    Repetition copies{0, Bytes(0)};
    const auto flush = [&] {
        instruction.touch(layout.operand, mode, run.begin, run.size(), repetition_of(copies.count, copies.stride),
                          repetition_of(count, layout.repeat_step));
    };
    for_each_piece(layout, first, lanes, [&](const Piece& piece) {
        const Bytes distance = piece.bytes.begin - run.begin;
        if (copies.count == 1 && distance >= Bytes(0)) copies.stride = distance;
        if (copies.count > 0 && piece.bytes.size() == run.size() && distance == copies.stride * copies.count) {
            ++copies.count;
            return;
        }
        flush();
        run = piece.bytes;
        copies = {1, Bytes(0)};
    });
    flush();
}

const Operand& numbered_operand(const Instruction& instruction, std::size_t operand) {
    Access access;
    access.operand = static_cast<std::uint8_t>(operand);
    return instruction.operand_of(access);
}

[[noreturn]] void reject_placement(const Instruction& instruction, std::size_t which, Bytes alignment) {
    const Operand& operand = numbered_operand(instruction, which);
    const char* role = which == 0 ? "the destination" : which < Instruction::kMaxOperands ? "a source" : "an operand";
    if (operand.space != Space::Ub) {
        throw Fault(FaultKind::BadParameter, fmt::format("{} of {} is not a tensor in UB", role, instruction.name),
                    "the vector unit can access only VECIN, VECOUT and VECCALC", Effect::Skipped);
    }
    throw Fault(FaultKind::Misaligned,
                fmt::format("{} of {} starts at UB address {}, which is not a multiple of {} bytes", role,
                            instruction.name, operand.address.value, alignment.value),
                fmt::format("index the tensor in steps of {} elements",
                            std::max<std::int64_t>(1, alignment.value * 8 / bits_of(operand.dtype))));
}

}  // namespace

void LaneSet::reject(const Instruction& instruction, std::int64_t amount) {
    throw Fault(
        FaultKind::BadParameter,
        fmt::format("{} is given {} {}", instruction.name, amount, instruction.lanes.counted ? "elements" : "repeats"),
        "check for a subtraction whose result is negative, or for a bitwise mask that is used while counter mode is "
        "still on");
}

Layout Layout::packed(const Instruction& instruction, std::size_t operand, int bits, Bytes repeat_step) {
    const Address address = numbered_operand(instruction, operand).address;
    return {operand, address, bits, static_cast<int>(kBlockBytes * 8 / bits), Bytes(kBlockBytes), repeat_step};
}

Layout Layout::row(std::int64_t repeat) const {
    Layout result = *this;
    result.address = address + repeat_step * repeat;
    // A repeat has at most 128 lanes, so one of bytes takes four blocks.
    result.repeat_step = block_step * (bits == 8 ? kBlocksPerRepeat / 2 : kBlocksPerRepeat);
    return result;
}

void require_aligned(const Instruction& instruction, std::size_t operand, Bytes alignment) {
    const Operand& given = numbered_operand(instruction, operand);
    if (given.space != Space::Ub || (given.address.value & (alignment.value - 1)) != 0) {
        reject_placement(instruction, operand, alignment);
    }
}

void touch_lanes(Instruction& instruction, const Layout& layout, AccessMode mode, const LaneSet& lanes) {
    if (lanes.repeats == 0) return;
    if (lanes.unbroken() && layout.dense(lanes)) return touch_run(instruction, layout, mode, lanes.total());
    require_aligned(instruction, layout.operand, layout.alignment);
    const std::int64_t alike = lanes.last == lanes.mask ? lanes.repeats : lanes.repeats - 1;
    if (alike > 0) touch_repeats(instruction, layout, mode, lanes.mask, 0, alike);
    if (alike < lanes.repeats) touch_repeats(instruction, layout, mode, lanes.last, alike, 1);
}

void touch_rows(Instruction& instruction, const Layout& layout, AccessMode mode, std::int64_t count,
                std::int64_t rows) {
    if (count == 0 || rows == 0) return;
    require_aligned(instruction, layout.operand, layout.alignment);
    const Repetition each_row = repetition_of(rows, layout.repeat_step);
    const std::int64_t blocks = layout.gapless() ? 0 : count / layout.lanes_per_block;
    instruction.touch(layout.operand, mode, layout.address, layout.size(layout.lanes_per_block),
                      repetition_of(blocks, layout.block_step), each_row);
    instruction.touch(layout.operand, mode, layout.address + layout.block_step * blocks,
                      layout.size(count - blocks * layout.lanes_per_block), each_row);
}

void touch_start(Instruction& instruction, std::size_t operand, AccessMode mode, Bytes length, Bytes alignment) {
    if (length <= Bytes(0)) return;
    require_aligned(instruction, operand, alignment);
    instruction.touch(operand, mode, numbered_operand(instruction, operand).address, length);
}

void touch_somewhere(Instruction& instruction, std::size_t operand, AccessMode mode, Bytes reach) {
    const Operand& given = numbered_operand(instruction, operand);
    const Bytes length = std::min(reach, given.bounds.end - given.address);
    if (length <= Bytes(0)) return;
    touch_start(instruction, operand, mode, length);
    instruction.footprint.back().approximate = true;
}

LaneMask fetch_lanes(const Storage& memory, const Layout& layout, std::int64_t repeat, LaneMask lanes, void* packed) {
    LaneMask uninit = 0;
    const LaneMask span = lanes_between(lowest_lane(lanes), lanes_end(lanes));
    for_each_piece(layout, repeat, span, [&](const Piece& piece) {
        const Range bytes = piece.bytes;
        std::memcpy(static_cast<std::byte*>(packed) + piece.packed, memory.at(bytes.begin),
                    static_cast<std::size_t>(bytes.size().value));
        const auto bit_of = [&](Address address) { return (piece.packed + (address - bytes.begin).value) * 8; };
        memory.for_each_uninit_run(bytes, [&](Range run) {
            uninit |=
                first_lanes(bit_of(run.end) / layout.bits) & ~first_lanes(divide_up(bit_of(run.begin), layout.bits));
        });
        for (Address at = layout.bits == 1 ? memory.first_partly_uninit(bytes) : bytes.end; at < bytes.end;
             at = memory.first_partly_uninit({at + Bytes(1), bytes.end})) {
            uninit |= LaneMask{std::to_integer<unsigned>(memory.uninit_bits(at))} << bit_of(at);
        }
    });
    return uninit & lanes;
}

void deposit_lanes(Storage& memory, const Layout& layout, std::int64_t repeat, LaneMask lanes, const void* packed,
                   LaneMask uninit) {
    for_each_piece(layout, repeat, lanes, [&](const Piece& piece) {
        std::memcpy(memory.at(piece.bytes.begin), static_cast<const std::byte*>(packed) + piece.packed,
                    static_cast<std::size_t>(piece.bytes.size().value));
        memory.set_uninit(piece.bytes, false);
    });
    for_each_piece(layout, repeat, uninit & lanes, [&](const Piece& piece) {
        const Bytes before = layout.size(piece.begin) - Bytes(piece.packed);
        const Bytes until((piece.end * layout.bits >> 3) - piece.packed);
        memory.set_uninit({piece.bytes.begin + before, piece.bytes.begin + until}, true);
        if (layout.bits != 1) return;
        for (const std::int64_t byte : {piece.packed, std::int64_t{(piece.end - 1) / 8}}) {
            const auto bits = static_cast<std::byte>((uninit & lanes) >> (byte * 8));
            if (bits != ~std::byte{0}) memory.set_uninit_bits(piece.bytes.begin + Bytes(byte - piece.packed), bits);
        }
    });
}

}  // namespace ascsim
