// An instruction's parameters: the struct of whichever operation it has.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "models/isa/opcodes.h"

namespace ascsim {

using Parameters =
    std::variant<NoParameters, LoopedCopyParameters, StridedParameters, PrecisionParameters, LanewiseParameters,
                 FoldParameters, StableSortParameters, PhiloxParameters, CopyParameters, NdToNzParameters,
                 ShiftParameters, CastParameters, DequantParameters, CompareParameters, SelectParameters,
                 ReduceParameters, BlockListParameters, ChannelParameters, OffsetParameters, GatherMaskParameters,
                 MergeParameters, ProposalParameters, FractalParameters, GridParameters, GatherToNzParameters,
                 LocalBurstParameters, Load3dParameters, MmadParameters, FixpipeParameters, ResultCopyParameters>;

/// No struct has more 64-bit fields.
constexpr std::size_t kMostParameterWords = sizeof(Parameters) / sizeof(std::int64_t);

/// A copy of the operation's struct at `fields`, or all zeros for null.
Parameters parameters_for(Opcode opcode, const void* fields = nullptr);

/// For hashing.
std::span<const std::byte> bytes_of(const Parameters& parameters);

/// As the list of operations spells it.
std::string_view name_of(Opcode opcode);

}  // namespace ascsim
