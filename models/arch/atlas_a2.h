// Atlas A2 and A3: the 910B and its relatives.
#pragma once

#include "generation.h"

namespace ascsim {

constexpr Generation atlas_a2() {
    Generation chip;
    chip.names = {"Atlas A2", 2201, "C220", "Ascend910B", 1, "arch32", "Ascend910_93"};

    chip.units.fixpipe = true;
    chip.units.bias_table = true;
    chip.units.sparse_cube = true;
    chip.units.sum_register = true;
    chip.units.extreme_register = true;
    chip.units.deq_scale_register = true;

    chip.features.padded_copy = true;
    chip.features.narrow_last_strip = true;
    chip.features.load_2d_gap = true;
    chip.features.fill_by_blocks = true;
    chip.features.casts_to_16_bits = true;
    chip.features.reduction_ends_in_scalar = true;
    chip.features.gather_mask_v2 = true;
    chip.features.transpose_uses_scratch = true;
    chip.features.add_deq_relu_uses_scratch = true;
    chip.features.select_uses_scratch = true;
    chip.features.indices_by_adding = true;
    chip.features.reduction_leaves_last_mask = true;
    chip.features.mask_after_maskless_call = MaskAfter::AllLanes;
    chip.features.bilinear_interpolation = Presence::Present;

    chip.limits.ub_bytes = 192 << 10;
    chip.limits.l1_bytes = 512 << 10;
    chip.limits.l0c_bytes = 128 << 10;
    chip.limits.matmul_event_ids = 4;
    chip.limits.message_bytes = 256;
    chip.limits.group_workspace = 1 << 20;
    chip.limits.last_gather_pattern = 7;
    chip.limits.last_select_mode = SelectParameters::Mode::WithTensor;
    chip.limits.reduce_orders = {ReduceParameters::Order::ValueIndex, ReduceParameters::Order::IndexValue,
                                 ReduceParameters::Order::OnlyValue, ReduceParameters::Order::OnlyIndex};

    chip.refusals.half_arithmetic = true;
    chip.refusals.unsigned_float_casts = true;
    chip.refusals.stack_above = 32 << 10;
    chip.refusals.calls = checked_arithmetic();
    chip.refusals.calls.only({Opcode::ShiftLeft, Opcode::ShiftRight}, kIntegerTypes);
    chip.refusals.calls.only({Opcode::Axpy, Opcode::ReduceRepeat, Opcode::ReduceDataBlock, Opcode::ReducePairElem},
                             kRealTypes);
    chip.refusals.calls.only({Opcode::Duplicate}, kMovableTypes);
    chip.refusals.library_types = true;

    chip.types.lack(
        {Opcode::Scatter, Opcode::ProposalConcat, Opcode::ProposalExtract, Opcode::RpSort16, Opcode::MrgSort4});
    chip.types.take({Opcode::Abs, Opcode::MulAddDst, Opcode::CompareToRegister}, kRealTypes);
    chip.types.take({Opcode::AddReluCast, Opcode::SubReluCast}, kRealTypes | DTypeSet{DType::Int16});
    chip.types.take({Opcode::Compare, Opcode::Compares}, kRealTypes | DTypeSet{DType::Int32});
    chip.types.take({Opcode::Gather}, kMovableTypes);
    chip.types.take({Opcode::Gatherb}, {DType::Uint16, DType::Uint32});
    chip.types.multiply({{DType::Half, DType::Half, DType::Float},
                         {DType::Bfloat16, DType::Bfloat16, DType::Float},
                         {DType::Float, DType::Float, DType::Float},
                         {DType::Int8, DType::Int8, DType::Int32},
                         {DType::Int4, DType::Int4, DType::Int32}});

    chip.types.cast(DType::Float, {DType::Half}, kCastAny);
    chip.types.cast(DType::Float, {DType::Bfloat16, DType::Float, DType::Int16, DType::Int32, DType::Int64},
                    kCastRounded);
    chip.types.cast(DType::Half, {DType::Float}, kCastNone);
    chip.types.cast(DType::Half, {DType::Int4, DType::Int8, DType::Uint8}, kCastNone | kCastRounded);
    chip.types.cast(DType::Half, {DType::Int16, DType::Int32}, kCastRounded);
    chip.types.cast(DType::Bfloat16, {DType::Float}, kCastNone);
    chip.types.cast(DType::Bfloat16, {DType::Int32}, kCastRounded);
    chip.types.cast(DType::Int4, {DType::Half}, kCastNone);
    chip.types.cast(DType::Int8, {DType::Half}, kCastNone);
    chip.types.cast(DType::Uint8, {DType::Half}, kCastNone);
    chip.types.cast(DType::Int16, {DType::Half}, kCastNone | kCastRounded);
    chip.types.cast(DType::Int16, {DType::Float}, kCastNone);
    chip.types.cast(DType::Int32, {DType::Int16, DType::Int64}, kCastNone);
    chip.types.cast(DType::Int32, {DType::Half}, kCastAny);
    chip.types.cast(DType::Int32, {DType::Float}, kCastNone | kCastRounded);
    chip.types.cast(DType::Int64, {DType::Int32}, kCastNone);
    chip.types.cast(DType::Int64, {DType::Float}, kCastRounded);
    return chip;
}

}  // namespace ascsim
