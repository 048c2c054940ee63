// The first Ascend 910, by how it differs from the 310P.
#pragma once

#include "ascend_310p.h"

namespace ascsim {

constexpr Generation ascend_910a() {
    Generation chip = ascend_310p();
    chip.names = {"Ascend 910A", 1001, "C100", "Ascend910", 0};

    chip.units.extreme_register = false;

    chip.features.load_2d_gap = false;
    chip.features.gather_mask_counts_all = false;
    chip.features.select_uses_scratch = false;
    chip.features.brcb_transposes = false;
    chip.features.has_extra_vector_cores = false;
    chip.features.init_resets_only_atomics = false;
    chip.features.mask_after_maskless_call = MaskAfter::Unchanged;
    chip.features.bilinear_interpolation = Presence::Absent;
    chip.features.vector_padding = Presence::Absent;

    chip.limits.matmul_event_ids = 2;
    chip.limits.reserved_workspace = 16 << 20;
    chip.limits.last_select_mode = SelectParameters::Mode::RepeatedBits;
    chip.limits.reduce_orders = {ReduceParameters::Order::ValueIndex};

    chip.refusals.calls = {};

    chip.types.lack({Opcode::Maxs, Opcode::Mins, Opcode::LeakyRelu, Opcode::AddRelu, Opcode::SubRelu,
                     Opcode::AddReluCast, Opcode::SubReluCast, Opcode::MulCast, Opcode::MulAddDst, Opcode::FusedMulAdd,
                     Opcode::MulAddRelu, Opcode::AddDeqRelu, Opcode::CastDequant, Opcode::CreateVecIndex});
    chip.types.lack({Opcode::Compares, Opcode::CompareToRegister, Opcode::GetCmpMask, Opcode::SetCmpMask});
    chip.types.lack(
        {Opcode::Brcb, Opcode::Gather, Opcode::GatherMask, Opcode::Scatter, Opcode::TransposeChannels, Opcode::Load3d});
    chip.types.take({Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Max, Opcode::Min},
                    kRealTypes | DTypeSet{DType::Int32});
    chip.types.take({Opcode::Adds, Opcode::Muls}, kRealTypes);
    chip.types.take({Opcode::Relu, Opcode::ReduceRepeat, Opcode::ReduceDataBlock, Opcode::ReducePairElem,
                     Opcode::ProposalConcat, Opcode::ProposalExtract, Opcode::RpSort16, Opcode::MrgSort4},
                    {DType::Half});
    chip.types.take({Opcode::TransDataTo5HD}, kByteTypes | kShortTypes | DTypeSet{DType::Half});
    chip.types.multiply({{DType::Half, DType::Half, DType::Float},
                         {DType::Int8, DType::Int8, DType::Int32},
                         {DType::Half, DType::Half, DType::Half},
                         {DType::Uint8, DType::Int8, DType::Int32},
                         {DType::Uint8, DType::Uint8, DType::Uint32}});

    chip.types.cast(DType::Half, {DType::Int4, DType::Int16}, {});
    chip.types.cast(DType::Int32, {DType::Int16, DType::Half}, {});
    return chip;
}

}  // namespace ascsim
