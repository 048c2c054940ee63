// The Ascend 950PR and 950DT.
#pragma once

#include "ascend_950_cube.h"
#include "atlas_a2.h"

namespace ascsim {

/// The element types that the 950's tensor calls take beyond those of the Atlas A2.
constexpr void widen_for_950(LegalTypes& types) {
    constexpr DTypeSet kAllIntegers = kByteTypes | kIntegerTypes | kLongTypes;
    constexpr DTypeSet kBfloat16{DType::Bfloat16};
    constexpr DTypeSet kNumbers = kAllIntegers | kRealTypes | kBfloat16;
    constexpr DTypeSet kStoredBytes{DType::Bool, DType::Fp8E4M3, DType::Fp8E5M2, DType::Fp8E8M0, DType::Hifloat8};
    constexpr DTypeSet kStored = kNumbers | kComplexTypes | kStoredBytes | DTypeSet{DType::Double};

    types.widen({Opcode::Add, Opcode::Sub, Opcode::Adds}, kNumbers | kComplexTypes);
    types.widen({Opcode::Mul, Opcode::Muls}, kIntegerTypes | kLongTypes | kBfloat16 | kComplexTypes);
    types.widen({Opcode::Div}, kIntegerTypes | kLongTypes | kComplexTypes);
    types.widen({Opcode::Max, Opcode::Min, Opcode::Maxs, Opcode::Mins}, kNumbers);
    types.widen({Opcode::Abs, Opcode::CreateVecIndex}, {DType::Int8, DType::Int16, DType::Int32, DType::Int64});
    types.widen({Opcode::Relu, Opcode::Reciprocal, Opcode::AddRelu, Opcode::SubRelu, Opcode::MulAddRelu}, kLongTypes);
    types.widen({Opcode::Axpy, Opcode::FusedMulAdd}, kLongTypes | kBfloat16);
    types.widen({Opcode::MulAddDst}, kIntegerTypes | kLongTypes | kBfloat16);
    types.widen({Opcode::AddReluCast, Opcode::SubReluCast, Opcode::MulCast},
                {DType::Uint8, DType::Int32, DType::Int64, DType::Float});
    types.widen({Opcode::And, Opcode::Or, Opcode::ShiftLeft, Opcode::ShiftRight}, kAllIntegers);
    types.widen({Opcode::Not}, kAllIntegers | kRealTypes);
    types.widen({Opcode::Compare, Opcode::Compares}, kNumbers | DTypeSet{DType::Double});
    types.widen({Opcode::Select, Opcode::Duplicate, Opcode::Copy, Opcode::Brcb, Opcode::Gather, Opcode::Gatherb,
                 Opcode::Scatter, Opcode::TransposeChannels},
                kStored);
    types.widen({Opcode::GatherMask}, kByteTypes);
    types.widen({Opcode::TransDataTo5HD, Opcode::Transpose}, kBfloat16);
    types.widen({Opcode::ReduceRepeat}, kIntegerTypes);
    types.widen({Opcode::Cast}, kAllIntegers | kComplexTypes | DTypeSet{DType::Double});

    types.cast(DType::Int4, {DType::Int16, DType::Bfloat16}, kCastNone);
    types.cast(DType::Int8, {DType::Int16, DType::Int32}, kCastNone);
    types.cast(DType::Uint8, {DType::Uint16, DType::Uint32}, kCastNone);
    types.cast(DType::Int16, {DType::Int4, DType::Uint8, DType::Int32, DType::Uint32}, kCastNone);
    types.cast(DType::Uint16, {DType::Uint8, DType::Uint32}, kCastNone);
    types.cast(DType::Int32, {DType::Uint8, DType::Uint16}, kCastNone);
    types.cast(DType::Uint32, {DType::Uint8, DType::Int16, DType::Uint16}, kCastNone);
    types.cast(DType::Half, {DType::Bfloat16}, kCastRounded);
    types.cast(DType::Bfloat16, {DType::Half}, kCastRounded);
    types.cast(DType::Int64, {DType::Double}, kCastRounded);
    types.cast(DType::Double, {DType::Bfloat16, DType::Float}, kCastRounded);
    types.cast(DType::Double, {DType::Int32, DType::Int64}, {CastParameters::Mode::Trunc});
    types.cast(DType::Complex32, {DType::Complex64}, kCastNone);
    types.cast(DType::Complex64, {DType::Complex32}, kCastAny);
    types.cast(DType::Complex64, {DType::Complex64}, kCastRounded);
}

constexpr Generation ascend_950() {
    Generation chip = atlas_a2();
    chip.names = {"Ascend 950", 3510, "C310", "Ascend950", 4, "", "Ascend910_95"};

    chip.units.sparse_cube = false;
    chip.units.extreme_register = false;
    chip.units.vector_functions = true;

    chip.features.casts_to_16_bits = false;
    chip.features.compare_obeys_mask = true;
    chip.features.orders_integers = true;
    chip.features.reduction_fills_empty = true;
    chip.features.reduction_ends_in_scalar = false;
    chip.features.transpose_uses_scratch = false;
    chip.features.add_deq_relu_uses_scratch = false;
    chip.features.select_uses_scratch = false;
    chip.features.indices_by_adding = false;
    chip.features.reduction_leaves_last_mask = false;
    chip.features.mask_after_maskless_call = MaskAfter::Unchanged;
    chip.features.counts_without_mask = true;
    chip.features.flushes_subnormals = true;
    chip.features.exact_reciprocals = true;
    chip.features.fuses_multiply_add = true;
    chip.features.nan_differs = true;
    chip.features.orders_vector_calls = true;
    chip.features.mutexes = true;
    chip.features.hides_reserved_ub = true;

    chip.limits.message_bytes = 0;
    chip.limits.system_clock_mhz = 1000;
    chip.limits.control = 1ULL << 60 | 1ULL << 3;
    chip.limits.ub_bytes = 248 << 10;
    chip.limits.l0c_bytes = 256 << 10;

    chip.refusals = {};
    chip.refusals.stack_above = 32 << 10;
    widen_for_950(chip.types);
    add_cube_of_950(chip);
    return chip;
}

}  // namespace ascsim
