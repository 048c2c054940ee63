#include "models/ops/cube/cube_factors.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/ops/cube/cube_kernel.h"
#include "models/ops/elements.h"
#include "models/ops/simd.h"

namespace ascsim {
namespace {

using FractalValues = std::array<float, kFractalBytes * 2>;
/// Turns at most a fractal's elements into floats.
using ElementReader = void (*)(const Storage& storage, DType type, Address address, int count, float* values);

void read_element_values(const Storage& storage, DType type, Address address, int count, float* values) {
    if (is_real(type)) return load_elements(type, storage.at(address), values, count);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(storage.at(address));
    run_vectorised([=] {
        const int sign = type == DType::Uint8 ? 0 : 1 << (bits_of(type) - 1);
        if (type == DType::Int4) {
            for (int i = 0; i < count; ++i)
                values[i] = static_cast<float>(((bytes[i / 2] >> (i % 2 * 4) & 15) ^ sign) - sign);
        } else {
            for (int i = 0; i < count; ++i) values[i] = static_cast<float>((bytes[i] ^ sign) - sign);
        }
    });
}

void read_element_uninit(const Storage& storage, DType type, Address address, int count, float* values) {
    std::fill_n(values, count, 0.0F);
    storage.for_each_uninit_run({address, address + size_of(type, count)}, [&](Range run) {
        const std::int64_t end = std::min<std::int64_t>(divide_up((run.end - address).value * 8, bits_of(type)), count);
        std::fill(values + (run.begin - address).value * 8 / bits_of(type), values + end, 1.0F);
    });
}

void unpack_left(const Operand& left, const ProductShape& shape, const Storage& storage, ElementReader read,
                 Factors& factors) {
    const std::int64_t per_fractal = kFractalRows * shape.step;
    if (shape.gemv()) {
        std::ranges::fill(factors.left, 0.0F);
        for (std::int64_t done = 0; done < shape.k; done += per_fractal) {
            read(storage, left.dtype, left.address + size_of(left.dtype, done),
                 static_cast<int>(std::min(per_fractal, shape.k - done)), factors.left.data() + done);
        }
        return;
    }
    FractalValues values;
    for (std::int64_t top = 0; top < shape.rows(); top += kFractalRows) {
        for (std::int64_t step = 0; step < shape.steps(); ++step) {
            const Address fractal =
                left.address + shape.left_pitch * (top / kFractalRows) + shape.left_step_pitch * step;
            read(storage, left.dtype, fractal, static_cast<int>(per_fractal), values.data());
            for (std::int64_t row = 0; row < kFractalRows; ++row)
                std::copy_n(values.data() + row * shape.step, shape.step,
                            factors.left.data() + (top + row) * factors.pitch + step * shape.step);
        }
    }
}

/// A row of a fractal in L0B is part of a column of the factor.
void transpose_right(std::int64_t step, const float* fractal, float* rows) {
    run_vectorised([=] {
        switch (step) {
            case 8: return transpose<float, kFractalRows, 8>(fractal, rows);
            case 16: return transpose<float, kFractalRows, 16>(fractal, rows);
            case 32: return transpose<float, kFractalRows, 32>(fractal, rows);
            default: return transpose<float, kFractalRows, 64>(fractal, rows);
        }
    });
}

/// Puts each pair of weights where its indices say, among four rows: the first in rows 0 to 2, the second in 1 to 3.
void spread_sparse(const float* fractal, const std::uint8_t* indices, std::int64_t step, float* rows) {
    std::fill_n(rows, 2 * step * kFractalRows, 0.0F);
    for (std::int64_t each = 0; each < kFractalRows * step; ++each) {
        const std::int64_t index = indices == nullptr ? 0 : indices[each / 4] >> (each % 4 * 2) & 3;
        const std::int64_t row = each % step / 2 * 4 + std::min<std::int64_t>(index + each % 2, 3);
        rows[row * kFractalRows + each / step] += fractal[each];
    }
}

void unpack_right(const Operand& right, const ProductShape& shape, const CoreState& state, ElementReader read,
                  Factors& factors) {
    const std::int64_t rows_per_step = factors.pitch / shape.right_steps();
    FractalValues values;
    for (std::int64_t each = 0; each < shape.right_steps() * shape.strips(); ++each) {
        const Address fractal = right.address + Bytes(each * kFractalBytes);
        read(state.memory(right), right.dtype, fractal, static_cast<int>(kFractalRows * shape.step), values.data());
        float* rows = factors.right.data() +
                      (each % shape.strips() * factors.pitch + each / shape.strips() * rows_per_step) * kFractalRows;
        if (!shape.sparse) {
            transpose_right(shape.step, values.data(), rows);
            continue;
        }
        const std::uint8_t* indices =
            state.sparse_indices.empty() ? nullptr : state.sparse_indices.data() + fractal.value / 4;
        spread_sparse(values.data(), indices, shape.step, rows);
    }
}

void unpack_factors(const Instruction& instruction, const CoreState& state, ElementReader read, Factors& factors) {
    const ProductShape shape(instruction);
    unpack_left(instruction.src(0), shape, state.memory(Space::L0A), read, factors);
    unpack_right(instruction.src(1), shape, state, read, factors);
}

/// HF32 is a float with fewer bits of fraction.
void round_to_hf32(std::span<float> values, std::int64_t fraction_bits, bool ties_to_zero) {
    const std::uint32_t unit = 1U << (kFloatFormat.fraction_bits - fraction_bits);
    for (float& value : values) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        const std::uint32_t tie_goes_up = !ties_to_zero && (bits & unit) != 0 ? 1 : 0;
        value = std::isnan(value) ? value : std::bit_cast<float>((bits + unit / 2 - 1 + tie_goes_up) & ~(unit - 1));
    }
}

}  // namespace

ProductShape::ProductShape(const MmadParameters& given, DType type)
    : m(given.m),
      n(given.n),
      k(given.k),
      start(given.start),
      sparse(given.sparse != 0),
      scaled(given.scaled != 0),
      no_gemv(given.no_gemv != 0),
      step(row_elements(type)),
      left_pitch(divide_up(given.aligns_k != 0 ? round_up(k, kFractalRows) : k, step) * kFractalBytes),
      left_step_pitch(kFractalBytes) {
    if (given.left_in_nz == 0) return;
    left_pitch = Bytes(kFractalBytes);
    left_step_pitch = Bytes(divide_up(m, kFractalRows) * kFractalBytes);
}

Factors::Factors(const ProductShape& shape) : pitch(shape.right_steps() * shape.step * (shape.sparse ? 2 : 1)) {
    const std::int64_t rows = round_up(shape.rows(), StripProduct::kRowsAtOnce);
    const auto left_size = static_cast<std::size_t>(rows * pitch);
    const auto right_size = static_cast<std::size_t>(shape.strips() * pitch * kFractalRows);
    const auto sums_size = static_cast<std::size_t>(rows * kFractalRows);
    room_ = std::make_unique_for_overwrite<float[]>(left_size + right_size + sums_size);
    left = {room_.get(), left_size};
    right = {left.data() + left_size, right_size};
    sums = {right.data() + right_size, sums_size};
}

void unpack_values(const Instruction& instruction, const CoreState& state, Factors& factors) {
    unpack_factors(instruction, state, read_element_values, factors);
    if (instruction.src().dtype != DType::Float || !uses_hf32(instruction.modes)) return;
    const std::int64_t bits = std::get<MmadParameters>(instruction.parameters).hf32_fraction_bits;
    round_to_hf32(factors.left, bits, hf32_ties_to_zero(instruction.modes));
    round_to_hf32(factors.right, bits, hf32_ties_to_zero(instruction.modes));
}

void unpack_uninit(const Instruction& instruction, const CoreState& state, Factors& factors) {
    unpack_factors(instruction, state, read_element_uninit, factors);
    const ProductShape shape(instruction);
    if (!shape.scaled) return;
    const auto lacks_scale = [&](bool left, std::int64_t line, std::int64_t k) {
        const Operand& scales = instruction.src(left ? 3 : 4);
        const Address address = scales.address + ScaleLayout(shape, left).offset(line, k / ScaleLayout::kTerms);
        return state.memory(scales).any_uninit({address, address + Bytes(1)});
    };
    for (std::int64_t k = 0; k < shape.k; k += ScaleLayout::kTerms) {
        for (std::int64_t row = 0; row < shape.rows(); ++row) {
            if (lacks_scale(true, row, k))
                std::fill_n(&factors.left[row * factors.pitch + k], ScaleLayout::kTerms, 1.0F);
        }
        for (std::int64_t column = 0; column < shape.strips() * kFractalRows; ++column) {
            if (!lacks_scale(false, column, k)) continue;
            for (std::int64_t term = k; term < k + ScaleLayout::kTerms; ++term)
                factors.right[(column / kFractalRows * factors.pitch + term) * kFractalRows + column % kFractalRows] =
                    1;
        }
    }
}

}  // namespace ascsim
