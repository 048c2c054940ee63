// The cube of the Ascend 950, and the floating-point types of 8 and 4 bits that feed it.
#pragma once

#include "generation.h"

namespace ascsim {

constexpr void add_cube_of_950(Generation& chip) {
    chip.units.scale_buffers = true;
    chip.units.paths_between_cores = true;
    chip.features.left_in_nz = true;
    chip.features.extended_fixpipe = true;
    chip.limits.bias_table_bytes = 4 << 10;
    chip.limits.hf32_fraction_bits = 10;

    chip.types.multiply({{DType::Half, DType::Half, DType::Float},
                         {DType::Bfloat16, DType::Bfloat16, DType::Float},
                         {DType::Float, DType::Float, DType::Float},
                         {DType::Int8, DType::Int8, DType::Int32},
                         {DType::Hifloat8, DType::Hifloat8, DType::Float},
                         {DType::Fp8E4M3, DType::Fp8E4M3, DType::Float},
                         {DType::Fp8E4M3, DType::Fp8E5M2, DType::Float},
                         {DType::Fp8E5M2, DType::Fp8E4M3, DType::Float},
                         {DType::Fp8E5M2, DType::Fp8E5M2, DType::Float},
                         {DType::Fp4E2M1, DType::Fp4E2M1, DType::Float},
                         {DType::Fp4E2M1, DType::Fp4E1M2, DType::Float},
                         {DType::Fp4E1M2, DType::Fp4E2M1, DType::Float},
                         {DType::Fp4E1M2, DType::Fp4E1M2, DType::Float}});

    chip.types.cast(DType::Float, {DType::Fp8E4M3, DType::Fp8E5M2}, kCastRint);
    chip.types.cast(DType::Float, {DType::Hifloat8}, kCastHifloat);
    chip.types.cast(DType::Half, {DType::Hifloat8}, kCastHifloat);
    chip.types.cast(DType::Bfloat16, {DType::Fp4E2M1, DType::Fp4E1M2}, kCastRounded);
    chip.types.cast(DType::Fp8E4M3, {DType::Float}, kCastNone);
    chip.types.cast(DType::Fp8E5M2, {DType::Float}, kCastNone);
    chip.types.cast(DType::Hifloat8, {DType::Half, DType::Float}, kCastNone);
    chip.types.cast(DType::Fp4E2M1, {DType::Bfloat16}, kCastNone);
    chip.types.cast(DType::Fp4E1M2, {DType::Bfloat16}, kCastNone);
}

}  // namespace ascsim
