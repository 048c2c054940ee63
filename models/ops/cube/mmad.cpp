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
#include "models/parallel/backlog.h"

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

/// Replaces what a sum of floats may not give: a host's own NaN, and with `saturate` any NaN or infinity.
void limit_floats(float* results, std::int64_t count, bool saturate) {
    const float largest = saturate ? std::numeric_limits<float>::max() : std::numeric_limits<float>::infinity();
    const float for_nan = saturate ? 0 : std::bit_cast<float>(kFloatFormat.nan());
    run_vectorised([=] {
        for (std::int64_t i = 0; i < count; ++i) {
            const float value = results[i];
            results[i] = value != value ? for_nan : value > largest ? largest : value < -largest ? -largest : value;
        }
    });
}

void add_to_floats(float* results, const float* sums, std::int64_t count, bool saturate) {
    run_vectorised([=] {
        for (std::int64_t i = 0; i < count; ++i) results[i] += sums[i];
    });
    limit_floats(results, count, saturate);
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
void scale_sums(const ProductShape& shape, const ProductSources& sources, std::int64_t strip, std::int64_t group,
                float* sums) {
    const auto scale_of = [&](bool left, std::int64_t line) {
        const std::byte bits = sources[left ? 3 : 4][ScaleLayout(shape, left).offset(line, group).value];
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

/// The values of one Mmad. It touches no uninit marks, and no memory but its sources and the bytes of L0C, so that any
/// thread can compute it.
class ProductValues {
public:
    ProductValues(const Instruction& instruction, const ProductSources& sources,
                  std::span<const std::uint8_t> sparse_indices, std::byte* l0c)
        : instruction_(instruction), sources_(sources), l0c_(l0c) {
        std::ranges::for_each(sources, prefetch_bytes);
        unpack_values(instruction, sources, sparse_indices, factors_);
    }

    const Factors& factors() const { return factors_; }

    void compute() {
        const std::int64_t terms = shape_.scaled ? ScaleLayout::kTerms : kTermsAtOnce;
        for (std::int64_t first = 0; first < shape_.strips(); first += StripProduct::kMostStrips) {
            const std::int64_t strips = std::min(StripProduct::kMostStrips, shape_.strips() - first);
            for (std::int64_t strip = first; strip < first + strips; ++strip) start(strip);
            for (std::int64_t done = 0; done < shape_.k; done += terms)
                add_terms(first, strips, done, std::min(terms, shape_.k - done));
        }
    }

private:
    std::byte* results(std::int64_t strip) const { return l0c_ + result_[strip].begin.value; }

    void start(std::int64_t strip) const {
        const auto row = static_cast<std::size_t>(result_.row.value);
        if (shape_.start == ProductShape::Start::Zero) std::fill_n(results(strip), result_.length.value, std::byte{});
        if (shape_.start != ProductShape::Start::Bias) return;
        for (std::int64_t each = 0; each < shape_.rows(); ++each)
            std::memcpy(results(strip) + each * row, &sources_[2][strip * row], row);
    }

    void add_terms(std::int64_t first, std::int64_t strips, std::int64_t done, std::int64_t depth) {
        const DType type = instruction_.src().dtype;
        const std::int64_t rows = round_up(shape_.rows(), StripProduct::kRowsAtOnce);
        const std::int64_t count = shape_.rows() * kFractalRows;
        // Otherwise the sums are scaled or converted on their way to L0C.
        const bool in_place = instruction_.dst().dtype == DType::Float && !shape_.scaled && !shape_.gemv();
        const StripProduct product{.left = &factors_.left[done],
                                   .left_pitch = factors_.pitch,
                                   .rows = rows,
                                   .right = factors_.strip(first) + done * kFractalRows,
                                   .right_pitch = factors_.pitch * kFractalRows,
                                   .strips = strips,
                                   .depth = depth,
                                   .exact_products = type != DType::Float && type != DType::Bfloat16,
                                   .sums = in_place ? reinterpret_cast<float*>(results(first)) : factors_.sums.data(),
                                   .adds = in_place};
        const bool all_finite = multiply_strips(product);
        if (in_place && !all_finite) limit_floats(product.sums, strips * count, instruction_.modes.saturates());
        for (std::int64_t each = 0; each < strips && !in_place; ++each) {
            float* sums = product.sums + each * rows * kFractalRows;
            if (shape_.scaled) scale_sums(shape_, sources_, first + each, done / ScaleLayout::kTerms, sums);
            add_sums(instruction_, results(first + each), sums, count);
        }
    }

    const Instruction& instruction_;
    const ProductSources& sources_;
    std::byte* const l0c_;
    const ProductShape shape_{instruction_};
    const ResultStrips result_{instruction_, shape_};
    Factors factors_{shape_};
};

/// Gives the results the uninit marks of what they start from.
void start_marks(const Instruction& instruction, const ProductShape& shape, const CoreState& state) {
    if (shape.start == ProductShape::Start::Accumulate) return;
    const ResultStrips result(instruction, shape);
    Storage& target = state.memory(Space::L0C);
    for (std::int64_t strip = 0; strip < shape.strips(); ++strip) {
        target.set_uninit(result[strip], false);
        if (shape.start != ProductShape::Start::Bias) continue;
        const Address bias = instruction.src(2).address + result.row * strip;
        state.memory(Space::BiasTable).for_each_uninit_run({bias, bias + result.row}, [&](Range run) {
            for (Address row = result[strip].begin; row < result[strip].end; row = row + result.row)
                target.set_uninit({row + (run.begin - bias), row + (run.end - bias)}, true);
        });
    }
}

void execute_mmad(const Instruction& instruction, CoreState& state) {
    const ProductShape shape(instruction);
    ProductSources sources;
    bool has_uninit_factor = false;
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::L0C) continue;
        const Storage& storage = state.memory(access.space);
        sources[access.operand - 1] = {storage.at(access.hull().begin), storage.at(access.hull().end)};
        has_uninit_factor |= access.space != Space::BiasTable && storage.any_uninit(access.hull());
    }
    start_marks(instruction, shape, state);
    const Storage& target = state.memory(Space::L0C);
    if (!has_uninit_factor && !shape.sparse) {
        return Backlog::run(&target, shape.rows() * shape.n * shape.k, sources,
                            [instruction, l0c = target.at({})](const ProductSources& bytes) {
                                ProductValues(instruction, bytes, {}, l0c).compute();
                            });
    }
    Backlog::finish(&target);
    ProductValues values(instruction, sources, state.sparse_indices, target.at({}));
    values.compute();
    if (has_uninit_factor) spread_uninit(instruction, shape, values.factors(), state);
}

constexpr Operation kProducts[] = {{Opcode::Mmad, Pipe::Cube, {}, {}, prepare_mmad, execute_mmad}};

}  // namespace

std::span<const Operation> mmad_operations() { return kProducts; }

}  // namespace ascsim
