// The list of operations, each with its parameter struct. Their rows are in models/ops/.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stddef.h>

#include "parameter_structs.h"

#define ASCSIM_OPERATIONS(X)                \
    X(DataCopy, CopyParameters)             \
    X(NdToNz, NdToNzParameters)             \
    X(LoopedCopy, LoopedCopyParameters)     \
    X(NdDma, StridedParameters)             \
    X(Add, NoParameters)                    \
    X(Sub, NoParameters)                    \
    X(Mul, NoParameters)                    \
    X(Div, PrecisionParameters)             \
    X(Max, NoParameters)                    \
    X(Min, NoParameters)                    \
    X(Adds, NoParameters)                   \
    X(Muls, NoParameters)                   \
    X(Maxs, NoParameters)                   \
    X(Mins, NoParameters)                   \
    X(LeakyRelu, NoParameters)              \
    X(Exp, PrecisionParameters)             \
    X(Ln, PrecisionParameters)              \
    X(Sqrt, PrecisionParameters)            \
    X(Rsqrt, PrecisionParameters)           \
    X(Reciprocal, PrecisionParameters)      \
    X(Abs, NoParameters)                    \
    X(Relu, NoParameters)                   \
    X(Axpy, NoParameters)                   \
    X(MulAddDst, NoParameters)              \
    X(FusedMulAdd, NoParameters)            \
    X(MulAddRelu, NoParameters)             \
    X(AddRelu, NoParameters)                \
    X(SubRelu, NoParameters)                \
    X(AddReluCast, NoParameters)            \
    X(SubReluCast, NoParameters)            \
    X(MulCast, NoParameters)                \
    X(CreateVecIndex, NoParameters)         \
    X(And, NoParameters)                    \
    X(Or, NoParameters)                     \
    X(Not, NoParameters)                    \
    X(ShiftLeft, NoParameters)              \
    X(ShiftRight, ShiftParameters)          \
    X(Cast, CastParameters)                 \
    X(CastDequant, DequantParameters)       \
    X(AddDeqRelu, NoParameters)             \
    X(Compare, CompareParameters)           \
    X(Compares, CompareParameters)          \
    X(CompareToRegister, CompareParameters) \
    X(GetCmpMask, NoParameters)             \
    X(SetCmpMask, NoParameters)             \
    X(Select, SelectParameters)             \
    X(ReduceRepeat, ReduceParameters)       \
    X(ReduceDataBlock, ReduceParameters)    \
    X(ReducePairElem, ReduceParameters)     \
    X(ReduceSum, ReduceParameters)          \
    X(ReduceLastPass, ReduceParameters)     \
    X(Duplicate, NoParameters)              \
    X(RunThreads, NoParameters)             \
    X(Copy, NoParameters)                   \
    X(Brcb, NoParameters)                   \
    X(Transpose, NoParameters)              \
    X(TransDataTo5HD, BlockListParameters)  \
    X(TransposeChannels, ChannelParameters) \
    X(Gather, OffsetParameters)             \
    X(Gatherb, OffsetParameters)            \
    X(GatherMask, GatherMaskParameters)     \
    X(Scatter, OffsetParameters)            \
    X(Sort32, NoParameters)                 \
    X(MrgSort, MergeParameters)             \
    X(RpSort16, NoParameters)               \
    X(MrgSort4, MergeParameters)            \
    X(ProposalConcat, ProposalParameters)   \
    X(ProposalExtract, ProposalParameters)  \
    X(Lanewise, LanewiseParameters)         \
    X(LanewiseQuotient, LanewiseParameters) \
    X(LanewiseFunction, LanewiseParameters) \
    X(ReduceWhole, ReduceParameters)        \
    X(FoldMatrix, FoldParameters)           \
    X(Rearrange, StridedParameters)         \
    X(StableSort, StableSortParameters)     \
    X(Philox, PhiloxParameters)             \
    X(VectorFunction, NoParameters)         \
    X(Load2d, FractalParameters)            \
    X(LoadTransposed, FractalParameters)    \
    X(LoadGrid, GridParameters)             \
    X(GatherToNz, GatherToNzParameters)     \
    X(LoadSparse, FractalParameters)        \
    X(WidenBias, LocalBurstParameters)      \
    X(FillLocal, LocalBurstParameters)      \
    X(Load3d, Load3dParameters)             \
    X(Mmad, MmadParameters)                 \
    X(Fixpipe, FixpipeParameters)           \
    X(ClearUnitFlags, NoParameters)         \
    X(CopyResults, ResultCopyParameters)

namespace ascsim {

#define ASCSIM_OPCODE(name, Struct) name,
enum class Opcode : uint8_t { ASCSIM_OPERATIONS(ASCSIM_OPCODE) };
inline constexpr size_t kOpcodeCount = [] {
    enum Counted : size_t { ASCSIM_OPERATIONS(ASCSIM_OPCODE) kCount };
    return size_t{kCount};
}();
#undef ASCSIM_OPCODE

template <Opcode>
struct ParameterStruct;
#define ASCSIM_PARAMETER_STRUCT(name, Struct) \
    template <>                               \
    struct ParameterStruct<Opcode::name> {    \
        using Type = Struct;                  \
    };
ASCSIM_OPERATIONS(ASCSIM_PARAMETER_STRUCT)
#undef ASCSIM_PARAMETER_STRUCT

template <Opcode kOpcode>
using ParametersOf = typename ParameterStruct<kOpcode>::Type;

}  // namespace ascsim
