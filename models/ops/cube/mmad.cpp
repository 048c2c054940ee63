// Mmad: the product of a matrix in L0A and one in L0B, added to zero, to a bias row or to what L0C holds.
//
// The chip's order of summation is not published. Here the products are summed in float, 256 at a time in the order of
// k, and each such sum is added to the result. For integer factors that is exact. An MX product takes 32 at a time,
// and multiplies each sum by its two scales.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/cube/cube_factors.h"
#include "models/ops/cube/cube_kernel.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/elements.h"
#include "models/ops/simd.h"

namespace ascsim {
namespace {

constexpr std::int64_t kTermsAtOnce = 256;

std::string product_name(DType left, DType right, DType result) {
    return fmt::format("{} x {} into {}", name_of(left), name_of(right), name_of(result));
}

void require_product_types(const Instruction& instruction, const ChipSpec& chip) {
    const LegalTypes& types = generation_of(chip).types;
    const std::span products(types.products(), types.product_count());
    for (const ProductTypes& row : products) {
        if (row.left == instruction.src(0).dtype && row.right == instruction.src(1).dtype &&
            row.result == instruction.dst().dtype)
            return;
    }
    std::string hint;
    for (const ProductTypes& row : products)
        hint.append(hint.empty() ? "it takes " : ", ").append(product_name(row.left, row.right, row.result));
    reject_call(instruction,
                fmt::format("does not take {} on {}",
                            product_name(instruction.src(0).dtype, instruction.src(1).dtype, instruction.dst().dtype),
                            chip.name),
                hint);
}

/// Where the result lies: strips of 16 columns, each with all its rows.
struct ResultStrips {
    Address first;
    Bytes row;
    Bytes length;
    Bytes pitch;

    ResultStrips(const Instruction& instruction, const ProductShape& shape)
        : first(instruction.dst().address),
          row(size_of(instruction.dst().dtype, kFractalRows)),
          length(row * shape.rows()),
          pitch(row * round_up(shape.m, kFractalRows)) {}

    Range operator[](std::int64_t strip) const { return {first + pitch * strip, first + pitch * strip + length}; }
};

void touch_product(Instruction& instruction, const ProductShape& shape) {
    const ResultStrips result(instruction, shape);
    instruction.touch(0, AccessMode::Write, result.first, result.length, {shape.strips(), result.pitch});
    if (shape.start == ProductShape::Start::Accumulate)
        instruction.touch(0, AccessMode::Read, result.first, result.length, {shape.strips(), result.pitch});
    const Operand& left = instruction.src(0);
    if (shape.gemv()) {
        instruction.touch(1, AccessMode::Read, left.address, size_of(left.dtype, shape.k));
    } else if (shape.left_pitch == Bytes(kFractalBytes)) {
        instruction.touch(
            1, AccessMode::Read, left.address,
            shape.left_step_pitch * (shape.steps() - 1) + shape.left_pitch * (shape.rows() / kFractalRows));
    } else {
        instruction.touch(1, AccessMode::Read, left.address, Bytes(shape.steps() * kFractalBytes),
                          {shape.rows() / kFractalRows, shape.left_pitch});
    }
    instruction.touch(2, AccessMode::Read, instruction.src(1).address,
                      Bytes(shape.right_steps() * shape.strips() * kFractalBytes));
    if (shape.start == ProductShape::Start::Bias)
        instruction.touch(3, AccessMode::Read, instruction.src(2).address, result.row * shape.strips());
    if (!shape.scaled) return;
    instruction.touch(4, AccessMode::Read, instruction.src(3).address, ScaleLayout(shape, true).size(shape.m));
    instruction.touch(5, AccessMode::Read, instruction.src(4).address, ScaleLayout(shape, false).size(shape.n));
}

void check_scaled_product(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.src().dtype;
    hold(instruction, chip, rules::kMmadScaledTypes, (kFp8Types | kFp4Types).contains(type));
    // The scales of 64 terms must start on a fractal of their own.
    const std::int64_t alignment = size_of(type, kFractalRows * 2 * ScaleLayout::kTerms).value;
    require_aligned(instruction, instruction.src(0), "left matrix", alignment);
    require_aligned(instruction, instruction.src(1), "right matrix", alignment);
}

void prepare_mmad(Instruction& instruction, const ChipSpec& chip) {
    require_product_types(instruction, chip);
    auto& given = std::get<MmadParameters>(instruction.parameters);
    given.left_in_nz = generation_of(chip).features.left_in_nz ? 1 : 0;
    given.hf32_fraction_bits = generation_of(chip).limits.hf32_fraction_bits;
    const ProductShape shape(instruction);
    const GenerationUnits& units = generation_of(chip).units;
    hold(instruction, chip, rules::kMmadSparseAbsent, !shape.sparse || units.sparse_cube);
    hold(instruction, chip, rules::kMmadSparseTypes, !shape.sparse || instruction.src().dtype == DType::Int8);
    hold_value(instruction, chip, rules::kMmadRows, shape.m);
    hold_value(instruction, chip, rules::kMmadColumns, shape.n);
    hold_value(instruction, chip, rules::kMmadDepth, shape.k);
    if (std::min({shape.m, shape.n, shape.k}) <= 0) return;

    set_unit_flag(instruction, chip, given.unit_flag);
    require_place(instruction, rules::kMmadPlaces, instruction.dst(), "result", {Space::L0C});
    require_aligned(instruction, instruction.dst(), "result",
                    size_of(instruction.dst().dtype, kFractalRows * kFractalRows).value);
    require_place(instruction, rules::kMmadPlaces, instruction.src(0), "left matrix", {Space::L0A});
    require_place(instruction, rules::kMmadPlaces, instruction.src(1), "right matrix", {Space::L0B});
    if (shape.start == ProductShape::Start::Bias) {
        hold(instruction, chip, rules::kMmadBiasAbsent, units.bias_table);
        require_place(instruction, rules::kMmadPlaces, instruction.src(2), "bias", {Space::BiasTable});
    }
    if (shape.scaled) check_scaled_product(instruction, chip);
    instruction.repeats = divide_up(shape.m, kFractalRows) * shape.strips() * shape.steps();
    touch_product(instruction, shape);
}

void start_strip(const Instruction& instruction, const ProductShape& shape, std::int64_t strip, CoreState& state) {
    const ResultStrips result(instruction, shape);
    const Range range = result[strip];
    Storage& target = state.memory(Space::L0C);
    if (shape.start == ProductShape::Start::Zero) {
        std::fill(target.at(range.begin), target.at(range.end), std::byte{});
        target.set_uninit(range, false);
    } else if (shape.start == ProductShape::Start::Bias) {
        const Address bias = instruction.src(2).address + result.row * strip;
        for (Address row = range.begin; row < range.end; row = row + result.row)
            target.copy_from(row, state.memory(Space::BiasTable), {bias, bias + result.row});
    }
}

void add_to_floats(float* results, const float* sums, std::int64_t count, bool saturate) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    const float for_nan = saturate ? 0 : std::bit_cast<float>(kFloatFormat.nan());
    run_vectorised([=] {
        for (std::int64_t i = 0; i < count; ++i) {
            const float sum = results[i] + sums[i];
            results[i] = sum == sum ? sum : for_nan;
        }
    });
    if (saturate)
        std::for_each_n(results, count, [=](float& value) { value = std::clamp(value, -kLargest, kLargest); });
}

template <class Integer>
void add_to_integers(Integer* results, const float* sums, std::int64_t count) {
    using Limits = std::numeric_limits<Integer>;
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t sum = results[i] + static_cast<std::int64_t>(sums[i]);
        results[i] = static_cast<Integer>(std::clamp<std::int64_t>(sum, Limits::min(), Limits::max()));
    }
}

void add_sums(const Instruction& instruction, void* results, const float* sums, std::int64_t count) {
    const bool saturate = instruction.modes.saturates();
    switch (instruction.dst().dtype) {
        case DType::Float: return add_to_floats(static_cast<float*>(results), sums, count, saturate);
        case DType::Int32: return add_to_integers(static_cast<std::int32_t*>(results), sums, count);
        case DType::Uint32: return add_to_integers(static_cast<std::uint32_t*>(results), sums, count);
        default: break;
    }
    auto* halves = static_cast<std::uint16_t*>(results);
    for (std::int64_t i = 0; i < count; ++i)
        halves[i] = encode_narrow(kHalfFormat, half_to_float(halves[i]) + sums[i], saturate);
}

/// For each k, a bit for each column of a strip.
struct ColumnBits {
    std::vector<std::uint16_t> uninit;
    /// Uninitialised, or not zero.
    std::vector<std::uint16_t> live;

    ColumnBits(const float* values, const float* marks, std::size_t depth) : uninit(depth), live(depth) {
        for (std::size_t each = 0; each < depth * kFractalRows; ++each) {
            const auto bit = static_cast<std::uint16_t>(1U << each % kFractalRows);
            if (marks[each] != 0) uninit[each / kFractalRows] |= bit;
            if (marks[each] != 0 || values[each] != 0) live[each / kFractalRows] |= bit;
        }
    }

    /// The columns that a row of the left factor spoils. A valid zero cancels uninitialised data, since kernels often
    /// pad k with zeros in one factor only.
    unsigned spoilt_by(const float* values, const float* marks) const {
        unsigned columns = 0;
        for (std::size_t k = 0; k < uninit.size(); ++k)
            columns |= (marks[k] != 0 ? live[k] : 0U) | (values[k] != 0 ? uninit[k] : 0U);
        return columns;
    }
};

void spread_uninit(const Instruction& instruction, const ProductShape& shape, const Factors& values, CoreState& state) {
    Factors marks(shape);
    unpack_uninit(instruction, state, marks);
    const ResultStrips result(instruction, shape);
    const Bytes element = size_of(instruction.dst().dtype);
    for (std::int64_t strip = 0; strip < shape.strips(); ++strip) {
        const ColumnBits bits(values.strip(strip), marks.strip(strip), static_cast<std::size_t>(shape.k));
        for (std::int64_t row = 0; row < shape.rows(); ++row) {
            unsigned columns =
                bits.spoilt_by(values.left.data() + row * values.pitch, marks.left.data() + row * marks.pitch);
            while (columns != 0) {
                const int first = std::countr_zero(columns);
                const int count = std::countr_one(columns >> first);
                const Address begin = result[strip].begin + result.row * row + element * first;
                state.memory(Space::L0C).set_uninit({begin, begin + element * count}, true);
                columns &= ~0U << (first + count);
            }
        }
    }
}

/// Multiplies the sums of one strip over one group of terms by their scales.
void scale_sums(const Instruction& instruction, const ProductShape& shape, const CoreState& state, std::int64_t strip,
                std::int64_t group, float* sums) {
    const auto scale_of = [&](bool left, std::int64_t line) {
        const Operand& scales = instruction.src(left ? 3 : 4);
        const std::byte bits = *state.memory(scales).at(scales.address + ScaleLayout(shape, left).offset(line, group));
        return static_cast<double>(tiny_to_float(DType::Fp8E8M0, std::to_integer<std::uint32_t>(bits)));
    };
    std::array<double, kFractalRows> columns;
    for (std::int64_t each = 0; each < kFractalRows; ++each)
        columns[each] = scale_of(false, strip * kFractalRows + each);
    for (std::int64_t row = 0; row < shape.rows(); ++row, sums += kFractalRows) {
        const double scale = scale_of(true, row);
        for (std::int64_t each = 0; each < kFractalRows; ++each)
            sums[each] = static_cast<float>(sums[each] * scale * columns[each]);
    }
}

void execute_mmad(const Instruction& instruction, CoreState& state) {
    const ProductShape shape(instruction);
    const ResultStrips result(instruction, shape);
    Factors factors(shape);
    unpack_values(instruction, state, factors);

    const std::int64_t rows = round_up(shape.rows(), StripProduct::kRowsAtOnce);
    const bool exact = instruction.src().dtype != DType::Float && instruction.src().dtype != DType::Bfloat16;
    const std::int64_t terms = shape.scaled ? ScaleLayout::kTerms : kTermsAtOnce;
    for (std::int64_t strip = 0; strip < shape.strips(); ++strip) {
        start_strip(instruction, shape, strip, state);
        for (std::int64_t done = 0; done < shape.k; done += terms) {
            multiply_strip({factors.left.data() + done, factors.pitch, rows, factors.strip(strip) + done * kFractalRows,
                            std::min(terms, shape.k - done), exact},
                           factors.sums.data());
            if (shape.scaled) scale_sums(instruction, shape, state, strip, done / terms, factors.sums.data());
            add_sums(instruction, state.memory(Space::L0C).at(result[strip].begin), factors.sums.data(),
                     shape.rows() * kFractalRows);
        }
    }

    const auto is_factor_with_uninit = [&](const Access& access) {
        return access.space != Space::L0C && access.space != Space::BiasTable &&
               state.memory(access.space).any_uninit(access.hull());
    };
    if (std::ranges::any_of(instruction.footprint, is_factor_with_uninit))
        spread_uninit(instruction, shape, factors, state);
}

constexpr Operation kProducts[] = {{Opcode::Mmad, Pipe::Cube, {}, {}, prepare_mmad, execute_mmad}};

}  // namespace

std::span<const Operation> mmad_operations() { return kProducts; }

}  // namespace ascsim
