// The way out of L0C on coupled chips: the vector pipe's copy to UB.
#include <fmt/core.h>

#include <span>
#include <utility>

#include "models/ops/acceptance.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/cube/fixpipe_conversion.h"
#include "models/ops/cube/fractal.h"

namespace ascsim {
namespace {

struct ResultBursts : ResultCopyParameters {
    explicit ResultBursts(const Instruction& instruction)
        : ResultCopyParameters(std::get<ResultCopyParameters>(instruction.parameters)) {}

    /// From one piece to the next, and from one burst to the next.
    std::pair<Repetition, Repetition> steps(const Operand& operand, std::int64_t gap) const {
        const bool in_fractals = operand.space == Space::L0C;
        const Bytes piece = size_of(operand.dtype, in_fractals ? kFractalRows * kFractalRows : piece_elements);
        return {{pieces, piece}, {bursts, piece * pieces + (in_fractals ? piece : Bytes(kBlockBytes)) * gap}};
    }
};

void prepare_copy_results(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kResultCopyAbsent, chip.coupled());
    const ResultBursts shape(instruction);
    if (shape.bursts * shape.pieces == 0) return;
    const Operand& dst = instruction.dst();
    const Operand& src = instruction.src();
    require_place(instruction, rules::kResultCopyPlaces, src, "source", {Space::L0C, Space::Ub});
    require_place(instruction, rules::kResultCopyPlaces, dst, "destination",
                  {src.space == Space::Ub ? Space::L0C : Space::Ub});
    const bool narrows =
        dst.dtype == DType::Half && (shape.scaled != 0 ? src.dtype != DType::Float : src.dtype == DType::Float);
    if (!narrows && (dst.dtype != src.dtype || shape.scaled != 0))
        hold(instruction, chip, rules::kResultCopyTypes, false,
             fmt::format("it cannot convert {} to {}", name_of(src.dtype), name_of(dst.dtype)));

    instruction.pipe = Pipe::Vector;
    instruction.repeats =
        divide_up(size_of(src.dtype, shape.bursts * shape.pieces * shape.piece_elements).value, kRepeatBytes);
    const auto [dst_pieces, dst_bursts] = shape.steps(dst, shape.dst_gap);
    const auto [src_pieces, src_bursts] = shape.steps(src, shape.src_gap);
    instruction.touch(0, AccessMode::Write, dst.address, size_of(dst.dtype, shape.piece_elements), dst_pieces,
                      dst_bursts);
    instruction.touch(1, AccessMode::Read, src.address, size_of(src.dtype, shape.piece_elements), src_pieces,
                      src_bursts);
}

void execute_copy_results(const Instruction& instruction, CoreState& state) {
    const ResultBursts shape(instruction);
    const Operand& dst = instruction.dst();
    const Operand& src = instruction.src();
    const ResultConversion conversion{src.dtype, dst.dtype, shape.relu != 0, instruction.modes.saturates()};
    const std::vector<std::uint64_t> settings(static_cast<std::size_t>(shape.piece_elements), instruction.scalar);
    const auto [dst_pieces, dst_bursts] = shape.steps(dst, shape.dst_gap);
    const auto [src_pieces, src_bursts] = shape.steps(src, shape.src_gap);
    for (std::int64_t burst = 0; burst < shape.bursts; ++burst) {
        for (std::int64_t piece = 0; piece < shape.pieces; ++piece) {
            conversion.apply(state.memory(dst), dst.address + dst_bursts.stride * burst + dst_pieces.stride * piece,
                             state.memory(src), src.address + src_bursts.stride * burst + src_pieces.stride * piece,
                             static_cast<int>(shape.piece_elements), shape.scaled != 0 ? settings.data() : nullptr);
        }
    }
}

constexpr Operation kResultCopies[] = {
    {Opcode::CopyResults, Pipe::Fixpipe, {}, "copy", prepare_copy_results, execute_copy_results},
};

}  // namespace

std::span<const Operation> result_copy_operations() { return kResultCopies; }

}  // namespace ascsim
