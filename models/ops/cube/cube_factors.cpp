#include "models/ops/cube/cube_factors.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/ops/cube/cube_kernel.h"
#include "models/ops/elements.h"
#include "models/ops/simd.h"

namespace ascsim {
namespace {

constexpr std::size_t kHostLine = 64;

using FractalValues = std::array<float, kFractalBytes * 2>;

/// Turns at most a fractal's elements into floats.
void read_element_values(DType type, const std::byte* elements, int count, float* values) {
    if (is_real(type)) return load_elements(type, elements, values, count);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(elements);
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

void spread_rows(std::int64_t step, const float* fractal, float* rows, std::int64_t pitch) {
    constexpr std::int64_t kShortestRow = 8;
    run_vectorised([=] {
        for (std::int64_t done = 0; done < step; done += kShortestRow) {
            for (std::int64_t row = 0; row < kFractalRows; ++row)
                std::memcpy(rows + row * pitch + done, fractal + row * step + done, kShortestRow * sizeof(float));
        }
    });
}

/// `read(offset, count, values)` gives elements of the factor, here and below.
template <class Reader>
void unpack_left(DType type, const ProductShape& shape, Factors& factors, Reader read) {
    const std::int64_t per_fractal = kFractalRows * shape.step;
    if (shape.gemv()) {
        std::ranges::fill(factors.left, 0.0F);
        for (std::int64_t done = 0; done < shape.k; done += per_fractal)
            read(size_of(type, done), static_cast<int>(std::min(per_fractal, shape.k - done)), &factors.left[done]);
        return;
    }
    alignas(kHostLine) FractalValues values;
    const std::int64_t steps = shape.steps();
    for (std::int64_t top = 0; top < shape.rows(); top += kFractalRows) {
        for (std::int64_t step = 0; step < steps; ++step) {
            read(shape.left_pitch * (top / kFractalRows) + shape.left_step_pitch * step, static_cast<int>(per_fractal),
                 values.data());
            spread_rows(shape.step, values.data(), &factors.left[top * factors.pitch + step * shape.step],
                        factors.pitch);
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

/// Calls `visit(offset, rows)` with the place of each fractal in the right factor, and that of its rows in `factors`.
template <class Visitor>
void for_each_right_fractal(const ProductShape& shape, const Factors& factors, Visitor visit) {
    const std::int64_t steps = shape.right_steps();
    const std::int64_t rows_per_step = factors.pitch / steps;
    for (std::int64_t step = 0; step < steps; ++step) {
        for (std::int64_t strip = 0; strip < shape.strips(); ++strip) {
            visit(Bytes((step * shape.strips() + strip) * kFractalBytes),
                  &factors.right[(strip * factors.pitch + step * rows_per_step) * kFractalRows]);
        }
    }
}

template <class Reader>
void unpack_right(const Operand& right, const ProductShape& shape, std::span<const std::uint8_t> indices,
                  Factors& factors, Reader read) {
    alignas(kHostLine) FractalValues values;
    for_each_right_fractal(shape, factors, [&](Bytes offset, float* rows) {
        read(offset, static_cast<int>(kFractalRows * shape.step), values.data());
        if (!shape.sparse) return transpose_right(shape.step, values.data(), rows);
        spread_sparse(values.data(), indices.empty() ? nullptr : &indices[(right.address + offset).value / 4],
                      shape.step, rows);
    });
}

/// Elements of 16 bits are quicker to transpose before they are widened.
void unpack_narrow_right(DType type, const ProductShape& shape, const std::byte* fractals, Factors& factors) {
    alignas(kHostLine) std::array<std::byte, kFractalBytes> turned;
    for_each_right_fractal(shape, factors, [&](Bytes offset, float* rows) {
        transpose_square(type, fractals + offset.value, turned.data(), Bytes(kFractalBytes));
        read_element_values(type, turned.data(), kFractalRows * kFractalRows, rows);
    });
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
    const auto sums_size = static_cast<std::size_t>(rows * kFractalRows * StripProduct::kMostStrips);
    const std::size_t size = left_size + right_size + sums_size;
    room_ = std::make_unique_for_overwrite<float[]>(size + kHostLine / sizeof(float));
    void* start = room_.get();
    std::size_t space = size * sizeof(float) + kHostLine;
    left = {static_cast<float*>(std::align(kHostLine, size * sizeof(float), start, space)), left_size};
    right = {left.data() + left_size, right_size};
    sums = {right.data() + right_size, sums_size};
}

void unpack_values(const Instruction& instruction, const ProductSources& sources,
                   std::span<const std::uint8_t> sparse_indices, Factors& factors) {
    const ProductShape shape(instruction);
    const auto values_of = [&](std::size_t source) {
        return [type = instruction.src(source).dtype, bytes = sources[source].data()](Bytes offset, int count,
                                                                                      float* values) {
            read_element_values(type, bytes + offset.value, count, values);
        };
    };
    unpack_left(instruction.src(0).dtype, shape, factors, values_of(0));
    if (bits_of(instruction.src(1).dtype) == 16 && shape.step == kFractalRows && !shape.sparse) {
        unpack_narrow_right(instruction.src(1).dtype, shape, sources[1].data(), factors);
    } else {
        unpack_right(instruction.src(1), shape, sparse_indices, factors, values_of(1));
    }
    if (instruction.src().dtype != DType::Float || !uses_hf32(instruction.modes)) return;
    const std::int64_t bits = std::get<MmadParameters>(instruction.parameters).hf32_fraction_bits;
    round_to_hf32(factors.left, bits, hf32_ties_to_zero(instruction.modes));
    round_to_hf32(factors.right, bits, hf32_ties_to_zero(instruction.modes));
}

void unpack_uninit(const Instruction& instruction, const CoreState& state, Factors& factors) {
    const ProductShape shape(instruction);
    const auto marks_of = [&](const Operand& factor) {
        return [&state, &factor](Bytes offset, int count, float* values) {
            read_element_uninit(state.memory(factor), factor.dtype, factor.address + offset, count, values);
        };
    };
    unpack_left(instruction.src(0).dtype, shape, factors, marks_of(instruction.src(0)));
    unpack_right(instruction.src(1), shape, state.sparse_indices, factors, marks_of(instruction.src(1)));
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
