// The copy instructions: bursts between two memories, with or without padding, and ND to NZ.
#include "models/ops/copy/copy.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "models/isa/chip_spec.h"
#include "models/isa/operation.h"
#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy_rules.h"
#include "models/ops/copy/lattice.h"
#include "models/ops/core_state.h"

namespace ascsim {
namespace {

Pipe pipe_between(Instruction& instruction, const ChipSpec& chip) {
    const Space from = instruction.src().space;
    const Space to = instruction.dst().space;
    hold(instruction, chip, rules::kCopyFromL1ToGm, from != Space::L1 || to != Space::Gm);
    if (to == Space::CubeL1) return from == Space::Gm ? Pipe::Mte2 : Pipe::Mte3;
    if (from == Space::L1 && (is_borrowed(to) || to == Space::L0AScales || to == Space::L0BScales)) return Pipe::Mte1;
    // With separate cores, the vendor's library sends the data through GM and the Matmul object.
    if (from == Space::Ub && to == Space::L1 && !chip.coupled())
        throw Fault(FaultKind::Unsupported, "a DataCopy from UB to L1 is not supported on " + chip.name);
    if (from == Space::Gm && (to == Space::Ub || to == Space::L1)) return Pipe::Mte2;
    if (to == Space::Gm && (from == Space::Ub || from == Space::L1)) return Pipe::Mte3;
    if (from == Space::Ub && to == Space::Ub) return Pipe::Vector;
    if (from == Space::Ub && to == Space::L1) return Pipe::Mte3;
    if (from == Space::L1 && (to == Space::Ub || to == Space::BiasTable)) return Pipe::Mte1;
    if (from == Space::L1 && to == Space::FixpipeBuffer) return Pipe::Fixpipe;
    throw breach_of(rules::kCopyPath, instruction.name,
                    fmt::format("there is no path from {} to {}", name_of(from), name_of(to)));
}

using Padding = CopyParameters::Padding;

/// CopyParameters with their units.
struct Bursts {
    std::int64_t count;
    Bytes length;
    Bytes src_pitch;
    Bytes dst_pitch;
    Padding padding;
    Bytes left;
    Bytes span;

    explicit Bursts(const CopyParameters& given)
        : count(given.bursts),
          length(given.length),
          src_pitch(given.src_pitch),
          dst_pitch(given.dst_pitch),
          padding(given.padding),
          left(given.left),
          span(padding == Padding::None ? given.length : given.span) {}
};

/// Chooses the pipe, and checks the addresses. Gives how the destination is written.
AccessMode prepare_path(Instruction& instruction, const ChipSpec& chip, const CopyParameters& copy) {
    instruction.pipe = pipe_between(instruction, chip);
    const bool any_gm_address = copy.bytewise != 0;
    const AccessMode writing = destination_mode(instruction, chip);
    for (const Operand* operand : {&instruction.dst(), &instruction.src()}) {
        if (operand->space == Space::Gm && any_gm_address) continue;
        check_copy_address(instruction, chip, *operand, operand == &instruction.dst() ? "destination" : "source",
                           writing == AccessMode::Atomic);
    }
    if (instruction.dst().space == Space::FixpipeBuffer)
        hold_value(instruction, chip, rules::kCopyScaleTableAlignment, instruction.dst().address.value);
    return writing;
}

void prepare_copy(Instruction& instruction, const ChipSpec& chip) {
    const Bursts bursts(std::get<CopyParameters>(instruction.parameters));
    if (bursts.count == 0 || bursts.length == Bytes(0)) return;
    const AccessMode writing = prepare_path(instruction, chip, std::get<CopyParameters>(instruction.parameters));
    instruction.repeats = bursts.count * divide_up(bursts.length.value, kRepeatBytes);
    instruction.touch(0, writing, instruction.dst().address, bursts.span, {bursts.count, bursts.dst_pitch});
    instruction.touch(1, AccessMode::Read, instruction.src().address, bursts.length, {bursts.count, bursts.src_pitch});
}

void pad(const Instruction& instruction, Padding padding, Storage& target, Range gap, Address data) {
    if (padding == Padding::Arbitrary) return target.scramble(gap);
    const Range first{data, data + size_of(instruction.dst().dtype)};
    const auto element = static_cast<std::size_t>(std::min<std::int64_t>(first.size().value, sizeof(std::uint64_t)));
    std::uint64_t value = instruction.scalar;
    if (padding == Padding::FirstElement) std::memcpy(&value, target.at(data), element);
    for (Address at = gap.begin; at < gap.end; at = at + Bytes(1)) {
        *target.at(at) = static_cast<std::byte>(value >> (static_cast<std::size_t>(at.value) % element * 8));
    }
    target.set_uninit(gap, padding == Padding::FirstElement && target.any_uninit(first));
}

void move_bursts(const Instruction& instruction, CoreState& state, const Bursts& bursts, Address first_to,
                 Address first_from) {
    Storage& target = state.memory(instruction.dst());
    const Storage& source = state.memory(instruction.src());
    for (std::int64_t burst = 0; burst < bursts.count; ++burst) {
        const Address from = first_from + bursts.src_pitch * burst;
        const Address to = first_to + bursts.dst_pitch * burst;
        const Address data = to + bursts.left;
        deliver(instruction, target, data, source, {from, from + bursts.length});
        if (bursts.span == bursts.length) continue;
        pad(instruction, bursts.padding, target, {to, data}, data);
        pad(instruction, bursts.padding, target, {data + bursts.length, to + bursts.span}, data);
    }
}

void execute_copy(const Instruction& instruction, CoreState& state) {
    move_bursts(instruction, state, Bursts(std::get<CopyParameters>(instruction.parameters)), instruction.dst().address,
                instruction.src().address);
}

/// What a compact copy into UB adds after the last burst of a round.
Bytes compact_padding(const LoopedCopyParameters& looped) {
    const std::int64_t packed = looped.copy.bursts * looped.copy.length;
    return Bytes(looped.compact != 0 && looped.copy.padding != Padding::None ? round_up(packed, kBlockBytes) - packed
                                                                             : 0);
}

void prepare_looped_copy(Instruction& instruction, const ChipSpec& chip) {
    const auto& looped = std::get<LoopedCopyParameters>(instruction.parameters);
    const Bursts bursts(looped.copy);
    const auto& [inner, outer] = looped.loops;
    if (bursts.count == 0 || bursts.length == Bytes(0) || inner.count == 0 || outer.count == 0) return;
    const AccessMode writing = prepare_path(instruction, chip, looped.copy);
    instruction.repeats = inner.count * outer.count * bursts.count * divide_up(bursts.length.value, kRepeatBytes);
    std::vector<Repetition> writes{{inner.count, Bytes(inner.dst_pitch)}, {outer.count, Bytes(outer.dst_pitch)}};
    const Bytes padding = compact_padding(looped);
    if (padding == Bytes(0)) writes.push_back({bursts.count, bursts.dst_pitch});
    const Bytes run = padding == Bytes(0) ? bursts.span : bursts.length * bursts.count + padding;
    touch_lattice(instruction, 0, writing, instruction.dst().address, run, writes);
    if (writing == AccessMode::Write && inner.count * outer.count > 1)
        hold(instruction, chip, rules::kLoopModeOverlap, !overlaps_itself(run, writes));
    touch_lattice(instruction, 1, AccessMode::Read, instruction.src().address, bursts.length,
                  {{bursts.count, bursts.src_pitch},
                   {inner.count, Bytes(inner.src_pitch)},
                   {outer.count, Bytes(outer.src_pitch)}});
}

void execute_looped_copy(const Instruction& instruction, CoreState& state) {
    const auto& looped = std::get<LoopedCopyParameters>(instruction.parameters);
    const Bursts bursts(looped.copy);
    const auto& [inner, outer] = looped.loops;
    const Bytes padding = compact_padding(looped);
    for (std::int64_t round = 0; round < inner.count * outer.count; ++round) {
        const std::int64_t i = round % inner.count;
        const std::int64_t j = round / inner.count;
        const Address to = instruction.dst().address + Bytes(i * inner.dst_pitch + j * outer.dst_pitch);
        move_bursts(instruction, state, bursts, to,
                    instruction.src().address + Bytes(i * inner.src_pitch + j * outer.src_pitch));
        const Address end = to + bursts.length * bursts.count;
        if (padding != Bytes(0))
            pad(instruction, bursts.padding, state.memory(instruction.dst()), {end, end + padding}, to);
    }
}

/// NdToNzParameters with their units.
struct NdToNz {
    std::int64_t matrices;
    std::int64_t rows;
    Bytes row_length;
    Bytes src_matrix_pitch;
    Bytes src_row_pitch;
    Bytes dst_strip_pitch;
    Bytes dst_row_pitch;
    Bytes dst_matrix_pitch;

    explicit NdToNz(const NdToNzParameters& given)
        : matrices(given.matrices),
          rows(given.rows),
          row_length(given.row_length),
          src_matrix_pitch(given.src_matrix_pitch),
          src_row_pitch(given.src_row_pitch),
          dst_strip_pitch(given.dst_strip_pitch),
          dst_row_pitch(given.dst_row_pitch),
          dst_matrix_pitch(given.dst_matrix_pitch) {}

    std::int64_t strips() const { return divide_up(row_length.value, kBlockBytes); }
};

void prepare_nd_to_nz(Instruction& instruction, const ChipSpec& chip) {
    const NdToNz shape(std::get<NdToNzParameters>(instruction.parameters));
    if (shape.matrices * shape.rows * shape.strips() == 0) return;
    instruction.pipe = pipe_between(instruction, chip);
    check_copy_address(instruction, chip, instruction.dst(), "destination", true);
    check_copy_address(instruction, chip, instruction.src(), "source", true);
    instruction.repeats = shape.matrices * shape.rows * divide_up(shape.strips(), kBlocksPerRepeat);
    for (std::int64_t matrix = 0; matrix < shape.matrices; ++matrix) {
        instruction.touch(0, AccessMode::Write, instruction.dst().address + shape.dst_matrix_pitch * matrix,
                          Bytes(kBlockBytes), {shape.rows, shape.dst_row_pitch},
                          {shape.strips(), shape.dst_strip_pitch});
    }
    hold(instruction, chip, rules::kNdToNzOverlap, !overwrites_itself(instruction));
    instruction.touch(1, AccessMode::Read, instruction.src().address, shape.row_length,
                      {shape.rows, shape.src_row_pitch}, {shape.matrices, shape.src_matrix_pitch});
}

/// Moves whole blocks that hold no uninitialised data, a few rows at a time: strips often lie a power of two apart, and
/// then crowd one set of the host's cache.
void cut_clean_rows(const NdToNz shape, std::byte* to, const std::byte* from) {
    constexpr std::int64_t kRowsAtOnce = 8;
    // The host's own prefetcher follows neither side.
    constexpr std::int64_t kRowsAhead = 2 * kRowsAtOnce;
    const std::int64_t from_pitch = shape.src_row_pitch.value;
    const std::int64_t to_pitch = shape.dst_row_pitch.value;
    for (std::int64_t top = 0; top < shape.rows; top += kRowsAtOnce) {
        const std::int64_t rows = std::min(kRowsAtOnce, shape.rows - top);
        const bool has_more = top + rows + kRowsAhead <= shape.rows;
        for (std::int64_t strip = 0; strip < shape.strips(); ++strip) {
            const std::byte* source = from + from_pitch * top + strip * kBlockBytes;
            std::byte* target = to + shape.dst_strip_pitch.value * strip + to_pitch * top;
            for (std::int64_t row = 0; row < rows; ++row) {
                if (has_more && strip % 2 == 0) __builtin_prefetch(source + from_pitch * (row + kRowsAhead), 0, 2);
                if (has_more && row % 2 == 0) __builtin_prefetch(target + to_pitch * (row + kRowsAhead), 1, 2);
                std::memcpy(target + to_pitch * row, source + from_pitch * row, kBlockBytes);
            }
        }
    }
}

void execute_nd_to_nz(const Instruction& instruction, CoreState& state) {
    const NdToNz shape(std::get<NdToNzParameters>(instruction.parameters));
    Storage& target = state.memory(instruction.dst());
    const Storage& source = state.memory(instruction.src());
    for (const Access& access : instruction.footprint) {
        if (access.writes()) access.for_each_run([&](Range run) { target.set_uninit(run, false); });
    }
    bool plain = shape.matrices == 1 && shape.row_length.value % kBlockBytes == 0;
    if (const Access& read = instruction.footprint.back(); source.any_uninit(read.hull()))
        read.for_each_run([&](Range run) { plain = plain && !source.any_uninit(run); });
    if (plain) return cut_clean_rows(shape, target.at(instruction.dst().address), source.at(instruction.src().address));
    for (std::int64_t line = 0; line < shape.matrices * shape.rows; ++line) {
        const std::int64_t matrix = line / shape.rows;
        const std::int64_t row = line % shape.rows;
        Address from = instruction.src().address + shape.src_matrix_pitch * matrix + shape.src_row_pitch * row;
        Address to = instruction.dst().address + shape.dst_matrix_pitch * matrix + shape.dst_row_pitch * row;
        const Address end = from + shape.row_length;
        const bool clean = !source.any_uninit({from, end});
        for (; from < end; from = from + Bytes(kBlockBytes), to = to + shape.dst_strip_pitch) {
            if (clean && end - from >= Bytes(kBlockBytes)) {
                std::memcpy(target.at(to), source.at(from), kBlockBytes);
                continue;
            }
            std::memset(target.at(to), 0, kBlockBytes);
            target.copy_from(to, source, {from, std::min(end, from + Bytes(kBlockBytes))});
        }
    }
}

constexpr Operation kCopies[] = {
    {Opcode::DataCopy, Pipe::Mte2, {}, "copy", prepare_copy, execute_copy, {Trait::Combinable}},
    {Opcode::LoopedCopy, Pipe::Mte2, {}, "copy", prepare_looped_copy, execute_looped_copy},
    {Opcode::NdToNz, Pipe::Mte2, {}, "copy", prepare_nd_to_nz, execute_nd_to_nz},
};

}  // namespace

std::span<const Operation> copy_operations() { return kCopies; }

}  // namespace ascsim
