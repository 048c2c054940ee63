// The Ascend 310B, by how it differs from the Atlas A2.
#pragma once

#include "atlas_a2.h"

namespace ascsim {

constexpr Generation ascend_310b() {
    Generation chip = atlas_a2();
    chip.names = {"Ascend 310B", 3002, "M300", "Ascend310B", 3};

    chip.units.sparse_cube = false;
    chip.units.sum_register = false;
    chip.units.extreme_register = false;
    chip.units.deq_scale_register = false;

    chip.features.narrow_last_strip = false;
    chip.features.casts_to_16_bits = false;
    chip.features.reduction_ends_in_scalar = false;
    chip.features.gather_mask_v2 = false;
    chip.features.transpose_uses_scratch = false;
    chip.features.add_deq_relu_uses_scratch = false;
    chip.features.select_uses_scratch = false;
    chip.features.indices_by_adding = false;
    chip.features.reduction_leaves_last_mask = false;
    chip.features.mask_after_maskless_call = MaskAfter::Unchanged;
    chip.features.counts_without_mask = true;
    chip.features.doubles_load_repeat_stride = true;
    chip.features.shares_host_memory = true;
    chip.features.compare_obeys_mask = true;
    chip.features.orders_integers = true;
    chip.features.reduction_fills_empty = true;
    chip.features.ignores_scalar_barrier = true;
    chip.features.hides_reserved_ub = true;
    chip.features.bilinear_interpolation = Presence::Absent;

    chip.limits.ub_bytes = 256 << 10;
    chip.limits.l1_bytes = 1024 << 10;
    chip.limits.message_bytes = 0;
    chip.limits.group_workspace = UINT32_MAX;
    chip.limits.reduce_orders = {ReduceParameters::Order::ValueIndex, ReduceParameters::Order::OnlyValue};

    chip.refusals.half_arithmetic = false;
    chip.refusals.unsigned_float_casts = false;
    chip.refusals.stack_above = 16000;
    chip.refusals.calls = {};
    chip.refusals.library_types = false;

    chip.types.lack({Opcode::AddDeqRelu, Opcode::CastDequant, Opcode::CompareToRegister, Opcode::GetCmpMask,
                     Opcode::SetCmpMask, Opcode::Brcb, Opcode::TransposeChannels});
    chip.types.take({Opcode::Abs}, kRealTypes | DTypeSet{DType::Int16});
    chip.types.take({Opcode::AddRelu, Opcode::SubRelu, Opcode::AddReluCast, Opcode::SubReluCast, Opcode::Compare},
                    kRealTypes);
    chip.types.take({Opcode::MulAddDst, Opcode::Compares, Opcode::GatherMask}, kIntegerTypes | kRealTypes);
    chip.types.take({Opcode::Gather, Opcode::Scatter}, kIntegerTypes | kRealTypes | kByteTypes);
    chip.types.take({Opcode::Gatherb}, kMovableTypes | kByteTypes | DTypeSet{DType::Int64});

    chip.types.cast(DType::Half, {DType::Int4}, {});
    chip.types.cast(DType::Int4, {DType::Half}, {});
    chip.types.cast(DType::Int32, {DType::Half}, kCastNone);
    return chip;
}

}  // namespace ascsim
