// The copies from GM to NZ that move single elements: from a column-major matrix, and into strips of four elements.
#include <algorithm>
#include <cstring>
#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/copy/copy_rules.h"
#include "models/ops/core_state.h"

namespace ascsim {
namespace {

void prepare_gather_to_nz(Instruction& instruction, const ChipSpec& chip) {
    const auto& [shape, element, element_pitch, strip_width] = std::get<GatherToNzParameters>(instruction.parameters);
    if (shape.matrices == 0 || shape.rows == 0 || shape.row_length == 0) return;
    hold(instruction, chip, rules::kGatherToNzPlaces,
         instruction.src().space == Space::Gm && owners_name(instruction.dst().space) == Space::L1);
    require_aligned(instruction, instruction.dst(), "destination");
    for (std::int64_t matrix = 0; matrix < shape.matrices; ++matrix) {
        const Address dst = instruction.dst().address + Bytes(shape.dst_matrix_pitch * matrix);
        if (strip_width < kBlockBytes) {
            instruction.touch(0, AccessMode::Write, dst, Bytes(round_up(shape.rows * strip_width, kBlockBytes)));
            continue;
        }
        instruction.touch(0, AccessMode::Write, dst, Bytes(kBlockBytes), {shape.rows, Bytes(shape.dst_row_pitch)},
                          {divide_up(shape.row_length, kBlockBytes), Bytes(shape.dst_strip_pitch)});
    }
    hold(instruction, chip, rules::kNdToNzOverlap, !overwrites_itself(instruction));
    const bool by_rows = element_pitch == element;
    instruction.touch(1, AccessMode::Read, instruction.src().address,
                      Bytes(by_rows ? shape.row_length : shape.rows * element),
                      by_rows ? Repetition{shape.rows, Bytes(shape.src_row_pitch)}
                              : Repetition{shape.row_length / element, Bytes(element_pitch)},
                      {shape.matrices, Bytes(shape.src_matrix_pitch)});
}

void execute_gather_to_nz(const Instruction& instruction, CoreState& state) {
    const auto& [shape, element, element_pitch, strip_width] = std::get<GatherToNzParameters>(instruction.parameters);
    Storage& target = state.memory(instruction.dst());
    const Storage& source = state.memory(instruction.src());
    bool clean = true;
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) {
            access.for_each_run([&](Range run) { clean = clean && !source.any_uninit(run); });
            continue;
        }
        access.for_each_run([&](Range run) {
            std::fill(target.at(run.begin), target.at(run.end), std::byte{});
            target.set_uninit(run, false);
        });
    }
    for (std::int64_t line = 0; line < shape.matrices * shape.rows; ++line) {
        const std::int64_t matrix = line / shape.rows;
        const std::int64_t row = line % shape.rows;
        Address from = instruction.src().address + Bytes(shape.src_matrix_pitch * matrix + shape.src_row_pitch * row);
        const Address dst =
            instruction.dst().address + Bytes(shape.dst_matrix_pitch * matrix + shape.dst_row_pitch * row);
        for (std::int64_t done = 0; done < shape.row_length; done += element, from = from + Bytes(element_pitch)) {
            const Address to = dst + Bytes(done / strip_width * shape.dst_strip_pitch + done % strip_width);
            if (clean) {
                std::memcpy(target.at(to), source.at(from), static_cast<std::size_t>(element));
            } else {
                target.copy_from(to, source, {from, from + Bytes(element)});
            }
        }
    }
}

constexpr Operation kGathersToNz[] = {
    {Opcode::GatherToNz, Pipe::Mte2, {}, {}, prepare_gather_to_nz, execute_gather_to_nz}};

}  // namespace

std::span<const Operation> gather_to_nz_operations() { return kGathersToNz; }

}  // namespace ascsim
