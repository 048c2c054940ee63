// The ways out of L0C: Fixpipe to GM or L1, and on coupled chips the vector pipe's copy to UB.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/cube/fixpipe_conversion.h"
#include "models/ops/cube/fractal.h"
#include "models/ops/elements.h"

namespace ascsim {
namespace {

enum class Scaling : std::uint8_t { None, Scalar, PerColumn };

struct QuantMode {
    std::string_view name;
    DType from;
    DTypeSet to;
    Scaling scaling;
};

/// In the order of QuantMode_t. The first keeps any type as it is.
constexpr QuantMode kQuantModes[] = {
    {"NoQuant", DType::None, {}, Scaling::None},
    {"F322F16", DType::Float, {DType::Half}, Scaling::None},
    {"F322BF16", DType::Float, {DType::Bfloat16}, Scaling::None},
    {"DEQF16", DType::Int32, {DType::Half}, Scaling::Scalar},
    {"VDEQF16", DType::Int32, {DType::Half}, Scaling::PerColumn},
    {"QF322B8_PRE", DType::Float, kByteTypes, Scaling::Scalar},
    {"VQF322B8_PRE", DType::Float, kByteTypes, Scaling::PerColumn},
    {"REQ8", DType::Int32, kByteTypes, Scaling::Scalar},
    {"VREQ8", DType::Int32, kByteTypes, Scaling::PerColumn},
};

constexpr std::int64_t kWidestResult = 4096;
constexpr Bytes kResultRow(kResultFractalBytes / kFractalRows);

const FixpipeParameters& fixpipe_of(const Instruction& instruction) {
    return std::get<FixpipeParameters>(instruction.parameters);
}

/// The destination is in strips of `width` columns; a row-major one is a single strip.
struct FixpipeShape {
    using Layout = FixpipeParameters::Layout;

    Layout layout;
    DType to;
    std::int64_t width;
    std::int64_t n;
    std::int64_t m;
    std::int64_t matrices;
    Bytes src_strip_pitch;
    Bytes src_matrix_pitch;
    Bytes dst_stride;
    Bytes dst_matrix_pitch;

    FixpipeShape(const FixpipeParameters& given, DType type)
        : layout(given.layout),
          to(type),
          width(layout == Layout::RowMajor  ? kWidestResult
                : layout == Layout::NzSplit ? 8
                                            : std::max(kFractalRows, row_elements(to))),
          n(round_up(given.n, layout == Layout::RowMajor ? 1 : std::min(width, kFractalRows))),
          m(given.m),
          matrices(layout == Layout::RowMajor ? given.matrices : 1),
          src_strip_pitch(kResultRow * given.src_stride),
          src_matrix_pitch(kResultFractalBytes * given.src_matrix_stride),
          dst_stride(layout == Layout::RowMajor ? size_of(to, given.dst_stride)
                                                : Bytes(given.dst_stride * kBlockBytes)),
          dst_matrix_pitch(size_of(to, given.dst_matrix_stride)) {}

    /// The last strip of 8-bit results has 16 columns if no more are left.
    Bytes row_bytes(std::int64_t column) const { return size_of(to, std::min(width, n - column)); }
    /// Where a row of the strip that starts at `column` goes.
    Bytes dst_offset(std::int64_t matrix, std::int64_t row, std::int64_t column) const {
        if (layout == Layout::RowMajor) return dst_matrix_pitch * matrix + dst_stride * row;
        return dst_stride * (column / width) + row_bytes(column) * row;
    }
};

const QuantMode& quant_mode_of(const Instruction& instruction) {
    const auto index = static_cast<std::size_t>(fixpipe_of(instruction).quant_mode);
    if (index >= std::size(kQuantModes))
        throw breach_of(rules::kFixpipeQuantMode, instruction.name, "it is one of a later chip");
    return kQuantModes[index];
}

void require_quant_types(const Instruction& instruction) {
    const DType from = instruction.src().dtype;
    const DType to = instruction.dst().dtype;
    const auto fits = [&](const QuantMode& mode) {
        if (mode.from == DType::None) return from == to && (from == DType::Float || from == DType::Int32);
        return mode.from == from && mode.to.contains(to);
    };
    const QuantMode& mode = quant_mode_of(instruction);
    if (fits(mode)) return;
    std::string hint;
    for (const QuantMode& other : kQuantModes) {
        if (fits(other)) hint.append(hint.empty() ? "set quantPre to " : " or ").append(other.name);
    }
    Fault fault = breach_of(rules::kFixpipeQuantMode, instruction.name,
                            fmt::format("{} cannot turn {} into {}", mode.name, name_of(from), name_of(to)));
    fault.hint = hint;
    throw Fault(fault);
}

void touch_results(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape) {
    const Address dst = instruction.dst().address;
    const AccessMode mode = destination_mode(instruction, chip);
    if (shape.layout == FixpipeShape::Layout::RowMajor) {
        instruction.touch(0, mode, dst, shape.row_bytes(0), {shape.m, shape.dst_stride},
                          {shape.matrices, shape.dst_matrix_pitch});
    } else {
        const std::int64_t whole = shape.n / shape.width;
        instruction.touch(0, mode, dst, shape.row_bytes(0) * shape.m, {whole, shape.dst_stride});
        instruction.touch(0, mode, dst + shape.dst_stride * whole, shape.row_bytes(whole * shape.width) * shape.m);
    }
    instruction.touch(1, AccessMode::Read, instruction.src().address, kResultRow * shape.m,
                      {divide_up(shape.n, kFractalRows), shape.src_strip_pitch},
                      {shape.matrices, shape.src_matrix_pitch});
}

void check_result_layout(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape) {
    const FixpipeParameters& given = fixpipe_of(instruction);
    const bool row_major = shape.layout == FixpipeShape::Layout::RowMajor;
    if (row_major ? shape.m > 1 : shape.n > shape.width)
        hold_value(instruction, chip, rules::kFixpipeStride, given.dst_stride);
    if (row_major) return;
    if (shape.n != given.n) hold(instruction, chip, rules::kFixpipeNzColumns, false, fmt::format("it is {}", given.n));
    hold(instruction, chip, rules::kFixpipeNzAddress, instruction.dst().address.value % kBlockBytes == 0);
    if (shape.layout != FixpipeShape::Layout::NzSplit) return;
    hold(instruction, chip, rules::kFixpipeSplitTypes, shape.to == DType::Float);
    hold_value(instruction, chip, rules::kFixpipeSplitUnitFlag, given.unit_flag);
}

void prepare_result_scales(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape) {
    const Scaling scaling = quant_mode_of(instruction).scaling;
    const auto scale = std::bit_cast<float>(static_cast<std::uint32_t>(instruction.scalar));
    if (scaling == Scaling::Scalar && scale != 0 && !std::isnormal(scale))
        hold(instruction, chip, rules::kFixpipeScale, false, fmt::format("it is {}", scale));
    if (scaling != Scaling::PerColumn) return;
    hold(instruction, chip, rules::kFixpipeScaleTable, instruction.src(1).space != Space::None);
    require_place(instruction, rules::kFixpipePlaces, instruction.src(1), "table of scales",
                  {Space::L1, Space::FixpipeBuffer});
    instruction.touch(2, AccessMode::Read, instruction.src(1).address, size_of(DType::Uint64, shape.n));
}

void prepare_fixpipe(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kFixpipeAbsent, generation_of(chip).units.fixpipe);
    const FixpipeShape shape(fixpipe_of(instruction), instruction.dst().dtype);
    hold_value(instruction, chip, rules::kFixpipeColumns, fixpipe_of(instruction).n);
    if (shape.layout == FixpipeShape::Layout::RowMajor) hold_value(instruction, chip, rules::kFixpipeRows, shape.m);
    if (std::min({shape.n, shape.m, shape.matrices}) <= 0) return;

    set_unit_flag(instruction, chip, fixpipe_of(instruction).unit_flag);
    require_quant_types(instruction);
    require_place(instruction, rules::kFixpipePlaces, instruction.src(), "source", {Space::L0C});
    require_aligned(instruction, instruction.src(), "source", kResultRow.value);
    require_place(instruction, rules::kFixpipePlaces, instruction.dst(), "destination", {Space::Gm, Space::L1});
    hold(instruction, chip, rules::kFixpipeConvertsToL1,
         instruction.dst().space != Space::L1 || shape.to != instruction.src().dtype);
    check_result_layout(instruction, chip, shape);
    touch_results(instruction, chip, shape);
    hold(instruction, chip, rules::kFixpipeOverlap, !overwrites_itself(instruction));
    prepare_result_scales(instruction, chip, shape);
}

/// Empty without scaling. Fixpipe keeps ten bits of a scale's fraction.
std::vector<std::uint64_t> column_settings(const Instruction& instruction, std::int64_t columns,
                                           const CoreState& state) {
    const Scaling scaling = quant_mode_of(instruction).scaling;
    if (scaling == Scaling::None) return {};
    std::vector<std::uint64_t> settings(static_cast<std::size_t>(columns), instruction.scalar);
    if (scaling == Scaling::PerColumn)
        std::memcpy(settings.data(), state.memory(instruction.src(1)).at(instruction.src(1).address),
                    settings.size() * sizeof(std::uint64_t));
    for (std::uint64_t& setting : settings) setting &= ~std::uint64_t{0x1FFF};
    return settings;
}

void spoil_unscaled_columns(const Instruction& instruction, const FixpipeShape& shape, const CoreState& state,
                            Storage& row) {
    const Operand& table = instruction.src(1);
    if (quant_mode_of(instruction).scaling != Scaling::PerColumn) return;
    state.memory(table).for_each_uninit_run(
        {table.address, table.address + size_of(DType::Uint64, shape.n)}, [&](Range run) {
            row.set_uninit({Address{} + size_of(shape.to, (run.begin - table.address).value / 8),
                            Address{} + size_of(shape.to, divide_up((run.end - table.address).value, 8))},
                           true);
        });
}

void gather_result_row(const Storage& source, Address first, const FixpipeShape& shape, bool any_uninit, Storage& row) {
    const std::int64_t strips = divide_up(shape.n, kFractalRows);
    row.set_uninit({{}, Address{} + kResultRow * strips}, false);
    for (std::int64_t strip = 0; strip < strips; ++strip) {
        const Address from = first + shape.src_strip_pitch * strip;
        const Address to = Address{} + kResultRow * strip;
        if (any_uninit) {
            row.copy_from(to, source, {from, from + kResultRow});
        } else {
            std::memcpy(row.at(to), source.at(from), kResultRow.value);
        }
    }
}

Storage& result_row(std::unique_ptr<Storage>& row) {
    if (row == nullptr) row = std::make_unique<Storage>(size_of(DType::Float, kWidestResult), true);
    return *row;
}

void execute_fixpipe(const Instruction& instruction, CoreState& state) {
    Storage& gathered = result_row(state.gathered_row);
    Storage& converted = result_row(state.converted_row);
    const FixpipeShape shape(fixpipe_of(instruction), instruction.dst().dtype);
    const ResultConversion conversion{instruction.src().dtype, shape.to, fixpipe_of(instruction).relu != 0,
                                      instruction.modes.saturates()};
    const std::vector<std::uint64_t> settings = column_settings(instruction, shape.n, state);
    const Storage& source = state.memory(Space::L0C);
    const bool any_uninit = std::ranges::any_of(instruction.footprint, [&](const Access& access) {
        return access.space == Space::L0C && source.any_uninit(access.hull());
    });

    for (std::int64_t line = 0; line < shape.matrices * shape.m; ++line) {
        const std::int64_t matrix = line / shape.m;
        const std::int64_t row = line % shape.m;
        gather_result_row(source, instruction.src().address + shape.src_matrix_pitch * matrix + kResultRow * row, shape,
                          any_uninit, gathered);
        conversion.apply(converted, {}, gathered, {}, static_cast<int>(shape.n),
                         settings.empty() ? nullptr : settings.data());
        spoil_unscaled_columns(instruction, shape, state, converted);
        for (std::int64_t column = 0; column < shape.n; column += shape.width) {
            const Address from = Address{} + size_of(shape.to, column);
            deliver(instruction, state.memory(instruction.dst()),
                    instruction.dst().address + shape.dst_offset(matrix, row, column), converted,
                    {from, from + shape.row_bytes(column)});
        }
    }
}

/// The Fixpipe unit does the work. An empty access gets the instruction to it.
void prepare_clear_unit_flags(Instruction& instruction, const ChipSpec& /*chip*/) {
    instruction.footprint.push_back({.space = Space::L0C, .address = instruction.dst().address});
}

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
             fmt::format("it cannot turn {} into {}", name_of(src.dtype), name_of(dst.dtype)));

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

constexpr Operation kResultMoves[] = {
    {Opcode::Fixpipe, Pipe::Fixpipe, {}, {}, prepare_fixpipe, execute_fixpipe},
    {Opcode::ClearUnitFlags, Pipe::Fixpipe, {}, {}, prepare_clear_unit_flags, [](const Instruction&, CoreState&) {}},
    {Opcode::CopyResults, Pipe::Fixpipe, {}, "copy", prepare_copy_results, execute_copy_results},
};

}  // namespace

std::span<const Operation> fixpipe_operations() { return kResultMoves; }

}  // namespace ascsim
