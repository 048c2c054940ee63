// The Ascend 310P.
#pragma once

#include "generation.h"

namespace ascsim {

constexpr Generation ascend_310p() {
    Generation chip;
    chip.names = {"Ascend 310P", 2002, "M200", "Ascend310P", 2};

    chip.units.extreme_register = true;
    chip.units.deq_scale_register = true;

    chip.features.load_2d_gap = true;
    chip.features.mmad_convolution_modes = true;
    chip.features.gather_mask_counts_all = true;
    chip.features.select_uses_scratch = true;
    chip.features.brcb_transposes = true;
    chip.features.has_extra_vector_cores = true;
    chip.features.init_resets_only_atomics = true;
    chip.features.mask_after_maskless_call = MaskAfter::AllLanesInNormalMode;
    chip.features.bilinear_interpolation = Presence::NotSimulated;
    chip.features.vector_padding = Presence::NotSimulated;

    chip.limits.ub_bytes = 256 << 10;
    chip.limits.l1_bytes = 1024 << 10;
    chip.limits.l0c_bytes = 256 << 10;
    chip.limits.reserved_workspace = 2 << 20;
    chip.limits.matmul_event_ids = 4;
    chip.limits.last_gather_pattern = 6;
    chip.limits.last_select_mode = SelectParameters::Mode::WithTensor;
    chip.limits.reduce_orders = {ReduceParameters::Order::ValueIndex, ReduceParameters::Order::IndexValue};

    chip.refusals.half_arithmetic = true;
    chip.refusals.unsigned_float_casts = true;
    chip.refusals.global_variables = true;
    chip.refusals.stack_above = 16000;
    chip.refusals.calls = checked_arithmetic();
    chip.refusals.calls.only({Opcode::Duplicate}, kIntegerTypes | kRealTypes);

    chip.types.lack({Opcode::ShiftLeft, Opcode::ShiftRight, Opcode::Copy, Opcode::Gatherb, Opcode::Sort32,
                     Opcode::MrgSort, Opcode::LoadTransposed});
    chip.types.take({Opcode::Abs, Opcode::MulAddDst, Opcode::Compare, Opcode::Compares, Opcode::CompareToRegister,
                     Opcode::ProposalConcat, Opcode::ProposalExtract, Opcode::RpSort16, Opcode::MrgSort4},
                    kRealTypes);
    chip.types.take({Opcode::AddReluCast, Opcode::SubReluCast}, kRealTypes | DTypeSet{DType::Int16});
    chip.types.take({Opcode::CastDequant}, {DType::Int16});
    chip.types.take({Opcode::Brcb, Opcode::Gather, Opcode::GatherMask}, kIntegerTypes | kRealTypes);
    chip.types.take({Opcode::Scatter}, kRealTypes | DTypeSet{DType::Uint16, DType::Uint32});
    chip.types.multiply({{DType::Half, DType::Half, DType::Float},
                         {DType::Int8, DType::Int8, DType::Int32},
                         {DType::Int4, DType::Int4, DType::Int32},
                         {DType::Half, DType::Half, DType::Half},
                         {DType::Uint8, DType::Int8, DType::Int32},
                         {DType::Uint8, DType::Uint8, DType::Int32}});

    chip.types.cast(DType::Float, {DType::Half}, kCastNone | kCastOdd);
    chip.types.cast(DType::Float, {DType::Int32}, kCastRounded);
    chip.types.cast(DType::Half, {DType::Float, DType::Int4}, kCastNone);
    chip.types.cast(DType::Half, {DType::Int8, DType::Uint8}, kCastNone | kCastDirected);
    chip.types.cast(DType::Half, {DType::Int16}, kCastRint);
    chip.types.cast(DType::Half, {DType::Int32}, kCastRounded);
    chip.types.cast(DType::Int8, {DType::Half}, kCastNone);
    chip.types.cast(DType::Uint8, {DType::Half}, kCastNone);
    chip.types.cast(DType::Int16, {DType::Half}, kCastNone);
    chip.types.cast(DType::Int32, {DType::Int16, DType::Float}, kCastNone);
    chip.types.cast(DType::Int32, {DType::Half}, kCastAny);
    return chip;
}

}  // namespace ascsim
