// Fixpipe: results from L0C to GM, to L1, or to one or both UBs of the group.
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
    bool hybrid = false;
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
    {"QS322BF16_PRE", DType::Int32, {DType::Bfloat16}, Scaling::Scalar},
    {"VQS322BF16_PRE", DType::Int32, {DType::Bfloat16}, Scaling::PerColumn},
    {"QF322F16_PRE", DType::Float, {DType::Half}, Scaling::Scalar},
    {"VQF322F16_PRE", DType::Float, {DType::Half}, Scaling::PerColumn},
    {"QF322BF16_PRE", DType::Float, {DType::Bfloat16}, Scaling::Scalar},
    {"VQF322BF16_PRE", DType::Float, {DType::Bfloat16}, Scaling::PerColumn},
    {"QF322F32_PRE", DType::Float, {DType::Float}, Scaling::Scalar},
    {"VQF322F32_PRE", DType::Float, {DType::Float}, Scaling::PerColumn},
    {"QF322FP8_PRE", DType::Float, {DType::Fp8E4M3}, Scaling::Scalar},
    {"VQF322FP8_PRE", DType::Float, {DType::Fp8E4M3}, Scaling::PerColumn},
    {"QF322HIF8_PRE", DType::Float, {DType::Hifloat8}, Scaling::Scalar},
    {"VQF322HIF8_PRE", DType::Float, {DType::Hifloat8}, Scaling::PerColumn},
    {"QF322HIF8_PRE_HYBRID", DType::Float, {DType::Hifloat8}, Scaling::Scalar, true},
    {"VQF322HIF8_PRE_HYBRID", DType::Float, {DType::Hifloat8}, Scaling::PerColumn, true},
};

std::span<const QuantMode> quant_modes_of(const ChipSpec& chip) {
    constexpr std::size_t kCommonModes = 9;
    return {kQuantModes, generation_of(chip).features.extended_fixpipe ? std::size(kQuantModes) : kCommonModes};
}

constexpr std::int64_t kWidestResult = 4096;
constexpr Bytes kResultRow(kResultFractalBytes / kFractalRows);

const FixpipeParameters& fixpipe_of(const Instruction& instruction) {
    return std::get<FixpipeParameters>(instruction.parameters);
}

/// What one destination gets. That is in strips of `width` columns; one that is not NZ is a single strip.
struct FixpipeShape {
    using Layout = FixpipeParameters::Layout;
    using Halves = FixpipeParameters::Halves;

    Layout layout;
    bool fractal;
    DType to;
    std::int64_t width;
    std::int64_t n;
    std::int64_t m;
    std::int64_t matrices;
    Bytes src_row_pitch;
    Bytes src_strip_pitch;
    Bytes src_matrix_pitch;
    Bytes dst_stride;
    Bytes dst_matrix_pitch;
    Halves halves;

    FixpipeShape(const FixpipeParameters& given, DType type)
        : layout(given.layout),
          fractal(layout == Layout::Nz || layout == Layout::NzSplit),
          to(type),
          width(!fractal                    ? kWidestResult
                : layout == Layout::NzSplit ? 8
                                            : std::max(kFractalRows, row_elements(to))),
          n(round_up(given.n / (given.halves == Halves::OfColumns ? 2 : 1),
                     fractal ? std::min(width, kFractalRows) : 1)),
          m(given.m / (given.halves == Halves::OfRows ? 2 : 1)),
          matrices(fractal ? 1 : given.matrices),
          src_row_pitch(kResultRow * (layout == Layout::ColumnMajor ? given.src_row_stride : 1)),
          src_strip_pitch(kResultRow * given.src_stride),
          src_matrix_pitch(kResultRow * given.src_matrix_stride * (given.fine_strides != 0 ? 1 : kFractalRows)),
          dst_stride(fractal && given.fine_strides == 0 ? Bytes(given.dst_stride * kBlockBytes)
                                                        : size_of(to, given.dst_stride)),
          dst_matrix_pitch(size_of(to, given.dst_matrix_stride)),
          halves(given.halves) {}

    std::int64_t destinations() const { return halves == Halves::None ? 1 : 2; }
    /// Which operand a destination is, and where its part starts in L0C.
    static std::size_t operand(std::int64_t destination) { return destination == 0 ? 0 : 3; }
    Bytes src_offset(std::int64_t destination) const {
        return (halves == Halves::OfRows ? kResultRow * m : src_strip_pitch * (n / kFractalRows)) * destination;
    }
    /// The columns of a row that lie side by side in the destination.
    std::int64_t run() const { return layout == Layout::ColumnMajor ? 1 : width; }
    /// The last strip of 8-bit results has 16 columns if no more are left.
    Bytes row_bytes(std::int64_t column) const { return size_of(to, std::min(run(), n - column)); }
    /// Where a row of the run that starts at `column` goes.
    Bytes dst_offset(std::int64_t matrix, std::int64_t row, std::int64_t column) const {
        if (layout == Layout::RowMajor) return dst_matrix_pitch * matrix + dst_stride * row;
        return dst_matrix_pitch * matrix + dst_stride * (column / run()) + row_bytes(column) * row;
    }
};

const QuantMode& quant_mode_of(const Instruction& instruction) {
    return kQuantModes[fixpipe_of(instruction).quant_mode];
}

void require_quant_types(const Instruction& instruction, const ChipSpec& chip) {
    if (static_cast<std::size_t>(fixpipe_of(instruction).quant_mode) >= quant_modes_of(chip).size())
        throw breach_of(rules::kFixpipeQuantMode, instruction.name, "only a later chip has this mode");
    const DType from = instruction.src().dtype;
    const DType to = instruction.dst().dtype;
    const auto fits = [&](const QuantMode& mode) {
        if (mode.from == DType::None) return from == to && (from == DType::Float || from == DType::Int32);
        return mode.from == from && mode.to.contains(to);
    };
    const QuantMode& mode = quant_mode_of(instruction);
    if (fits(mode)) return;
    std::string hint;
    for (const QuantMode& other : quant_modes_of(chip)) {
        if (fits(other)) hint.append(hint.empty() ? "set quantPre to " : " or ").append(other.name);
    }
    Fault fault = breach_of(rules::kFixpipeQuantMode, instruction.name,
                            fmt::format("{} cannot convert {} to {}", mode.name, name_of(from), name_of(to)));
    fault.hint = hint;
    throw Fault(fault);
}

void touch_results(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape,
                   std::int64_t destination) {
    const std::size_t operand = FixpipeShape::operand(destination);
    const Address dst = instruction.operands[operand].address;
    const AccessMode mode = destination_mode(instruction, chip);
    if (shape.layout == FixpipeShape::Layout::RowMajor) {
        instruction.touch(operand, mode, dst, shape.row_bytes(0), {shape.m, shape.dst_stride},
                          {shape.matrices, shape.dst_matrix_pitch});
    } else {
        const std::int64_t whole = shape.n / shape.run();
        instruction.touch(operand, mode, dst, shape.row_bytes(0) * shape.m, {whole, shape.dst_stride},
                          {shape.matrices, shape.dst_matrix_pitch});
        instruction.touch(operand, mode, dst + shape.dst_stride * whole,
                          shape.row_bytes(whole * shape.run()) * shape.m);
    }
    instruction.touch(1, AccessMode::Read, instruction.src().address + shape.src_offset(destination),
                      shape.src_row_pitch * (shape.m - 1) + kResultRow,
                      {divide_up(shape.n, kFractalRows), shape.src_strip_pitch},
                      {shape.matrices, shape.src_matrix_pitch});
}

void check_halves(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape) {
    using Halves = FixpipeShape::Halves;
    const FixpipeParameters& given = fixpipe_of(instruction);
    if (shape.halves == Halves::None) return;
    const bool divides = shape.halves == Halves::OfRows
                             ? given.m % 2 == 0
                             : shape.halves == Halves::OfColumns && given.n % (2 * kFractalRows) == 0;
    hold(instruction, chip, rules::kFixpipeHalves, divides && instruction.dst().space == Space::FirstUb,
         fmt::format("it is {}, for {} x {} in {}", index_of(shape.halves), given.m, given.n,
                     name_of(owners_name(instruction.dst().space))));
    hold(instruction, chip, rules::kFixpipeHalvesPlain,
         given.quant_mode == 0 && shape.layout != FixpipeShape::Layout::ColumnMajor);
    instruction.operands[FixpipeShape::operand(1)] = instruction.dst();
    instruction.operands[FixpipeShape::operand(1)].space = Space::SecondUb;
}

void check_result_layout(Instruction& instruction, const ChipSpec& chip, const FixpipeShape& shape) {
    const FixpipeParameters& given = fixpipe_of(instruction);
    const bool row_major = shape.layout == FixpipeShape::Layout::RowMajor;
    if (row_major ? shape.m > 1 : shape.n > shape.run())
        hold_value(instruction, chip, rules::kFixpipeStride, given.dst_stride);
    if (shape.layout == FixpipeShape::Layout::ColumnMajor && shape.m > 1 && given.src_row_stride != 1) {
        hold_value(instruction, chip, rules::kFixpipeRowStride, given.src_row_stride);
        hold_value(instruction, chip, rules::kFixpipeRowStrideUnitFlag, given.unit_flag);
    }
    if (!shape.fractal && is_borrowed(instruction.dst().space))
        hold_value(instruction, chip, rules::kFixpipeLinesInUb, size_of(shape.to, row_major ? shape.n : shape.m).value);
    if (!shape.fractal) return;
    if (shape.n > given.n) hold(instruction, chip, rules::kFixpipeNzColumns, false, fmt::format("it is {}", given.n));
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
    require_quant_types(instruction, chip);
    std::get<FixpipeParameters>(instruction.parameters).shifts = generation_of(chip).features.extended_fixpipe ? 0 : 1;
    require_place(instruction, rules::kFixpipePlaces, instruction.src(), "source", {Space::L0C});
    require_aligned(instruction, instruction.src(), "source", kResultRow.value);
    require_place(instruction, rules::kFixpipePlaces, instruction.dst(), "destination",
                  {Space::Gm, Space::L1, Space::FirstUb, Space::SecondUb});
    hold(instruction, chip, rules::kFixpipeConvertsToL1,
         instruction.dst().space != Space::L1 || shape.to != instruction.src().dtype);
    check_result_layout(instruction, chip, shape);
    check_halves(instruction, chip, shape);
    touch_results(instruction, chip, shape, 0);
    hold(instruction, chip, rules::kFixpipeOverlap, !overwrites_itself(instruction));
    if (shape.destinations() == 2) touch_results(instruction, chip, shape, 1);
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
    const std::uint64_t ignored = 0x1FFF | (fixpipe_of(instruction).shifts != 0 ? 0 : 0x1FULL << 32);
    for (std::uint64_t& setting : settings) setting &= ~ignored;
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
    const ResultConversion conversion{instruction.src().dtype,           shape.to,
                                      fixpipe_of(instruction).relu != 0, instruction.modes.saturates(),
                                      keeps_nan(instruction.modes),      quant_mode_of(instruction).hybrid};
    const std::vector<std::uint64_t> settings = column_settings(instruction, shape.n, state);
    const Storage& source = state.memory(Space::L0C);
    const bool any_uninit = std::ranges::any_of(instruction.footprint, [&](const Access& access) {
        return access.space == Space::L0C && source.any_uninit(access.hull());
    });

    for (std::int64_t line = 0; line < shape.destinations() * shape.matrices * shape.m; ++line) {
        const std::int64_t destination = line / (shape.matrices * shape.m);
        const Operand& dst = instruction.operands[FixpipeShape::operand(destination)];
        const std::int64_t matrix = line / shape.m % shape.matrices;
        const std::int64_t row = line % shape.m;
        gather_result_row(source,
                          instruction.src().address + shape.src_offset(destination) + shape.src_matrix_pitch * matrix +
                              shape.src_row_pitch * row,
                          shape, any_uninit, gathered);
        conversion.apply(converted, {}, gathered, {}, static_cast<int>(shape.n),
                         settings.empty() ? nullptr : settings.data());
        spoil_unscaled_columns(instruction, shape, state, converted);
        for (std::int64_t column = 0; column < shape.n; column += shape.run()) {
            const Address from = Address{} + size_of(shape.to, column);
            deliver(instruction, state.memory(dst), dst.address + shape.dst_offset(matrix, row, column), converted,
                    {from, from + shape.row_bytes(column)});
        }
    }
}

/// The Fixpipe unit does the work. An empty access gets the instruction to it.
void prepare_clear_unit_flags(Instruction& instruction, const ChipSpec& /*chip*/) {
    instruction.footprint.push_back({.space = Space::L0C, .address = instruction.dst().address});
}

constexpr Operation kResultMoves[] = {
    {Opcode::Fixpipe, Pipe::Fixpipe, {}, {}, prepare_fixpipe, execute_fixpipe},
    {Opcode::ClearUnitFlags, Pipe::Fixpipe, {}, {}, prepare_clear_unit_flags, [](const Instruction&, CoreState&) {}},
};

}  // namespace

std::span<const Operation> fixpipe_operations() { return kResultMoves; }

}  // namespace ascsim
