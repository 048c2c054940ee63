// One instruction of a vector function, as the kernel's headers hand it over. The rows are in models/ops/register/.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stdint.h>

#include "dtype_table.h"

namespace ascsim {

/// `a`, `b` and `c` are the sources. A mask is a register too, in which each bit has become a byte of 0 or 255.
enum class RegisterOp : uint8_t {
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    AbsSub,
    /// a if it is above zero, and otherwise a * b.
    Leak,
    /// a * b + c, rounded once.
    MulAdd,
    Abs,
    Neg,
    Relu,
    Exp,
    ExpSub,
    Ln,
    Log2,
    Log10,
    Sqrt,
    /// `mode` is a RoundMode.
    Truncate,
    And,
    Or,
    Xor,
    Not,
    ShiftLeft,
    ShiftRight,
    /// a + b + the mask c, or with `mode` 1, a + ~b + c. The second result is the mask of the carries.
    AddCarry,
    /// The low and the high half of a * b.
    MulWide,
    /// `mode` is a CMPMODE.
    Compare,
    Duplicate,
    /// Counts up from `scalar`, or with `mode` 1 down to it.
    Arange,
    Select,
    /// From `lane` to `type`. `mode` is a RoundMode, and `slot` a RegLayout.
    Cast,
    /// Two results from a and b, by the LanePattern in `mode`.
    Shuffle,
    /// The bits from byte `scalar` of a, as a mask, by the LanePattern in `mode`.
    MaskFromBits,
    /// The lanes of a that b names.
    Permute,
    /// With `mode` 1 it keeps the count for the next StoreSqueezed.
    Squeeze,
    Unsqueeze,
    /// Adds to c. `slot` is the half of the values, and `mode` 1 accumulates.
    Histogram,
    /// These take groups of `length` lanes of the type `lane`.
    ReduceSum,
    ReduceMax,
    ReduceMin,
    /// `length` bytes, by the LanePattern in `mode`.
    Load,
    LoadMask,
    /// Eight blocks that are `scalar` blocks apart.
    LoadBlocks,
    /// Elements of `type`, at the indices of the type `lane` in b.
    Gather,
    GatherBlocks,
    BeginStream,
    ScalarLoad,
    /// The mask is read for lanes of the type `lane`.
    Store,
    StoreMask,
    StoreBlocks,
    Scatter,
    /// At the offset in the register AR, which `mode` 1 advances.
    StoreSqueezed,
    EndStream,
    ScalarStore,
    /// The accesses in `slot` wait for those in `mode`. Both are sets of AccessKind.
    Barrier,
    ClearAr,
    /// UpdateMask, whose result is a constant. It only takes time.
    CountLanes,
};

/// Where element j of a result comes from, with n elements in a register. Both sides may be two registers long.
enum class LanePattern : uint8_t {
    Same,
    First,
    Last,
    /// j / 2 and j / 4.
    Twice,
    FourTimes,
    /// Those two, with zeros in place of the repeats.
    Spread2,
    Spread4,
    /// The even elements, then the odd ones; and its inverse.
    Split,
    Zip,
    Fourth,
    /// The first block in every block, and element k all over block k.
    Block,
    ElementPerBlock,
};

enum AccessKind : uint8_t { kVectorStore = 1, kVectorLoad = 2, kScalarStore = 4, kScalarLoad = 8 };

enum RegisterFlag : uint8_t {
    /// `scalar` stands in for b.
    kWithScalar = 1,
    /// It stands for no instruction of the chip, and takes no time.
    kFree = 2,
    /// Its result is a mask, which is worked out ahead if its sources are constants.
    kOnMasks = 4,
    /// It belongs to a stream of unaligned accesses, whose state is `link` and then its second result.
    kInStream = 8,
    /// The stream's next access need not follow on.
    kLooseStream = 16,
    kKeepsSubnormals = 32,
    /// A longer sequence of instructions gives a better result.
    kPrecise = 64,
    kSaturates = 128,
};

/// A result, numbered within its vector function, or a constant. The second result of an instruction follows its first.
using RegisterValue = uint32_t;

inline constexpr int kRegisterBytes = 256;
inline constexpr RegisterValue kUnwritten = 0;
inline constexpr RegisterValue kConstantBit = 1U << 31;

/// The mask that enables every `period`th of the first `count` lanes of `width` bytes.
constexpr RegisterValue constant_mask(uint32_t width, uint32_t count, uint32_t period = 1) {
    return kConstantBit | width << 16 | period << 12 | count;
}

inline constexpr RegisterValue kZeros = constant_mask(1, 0);
inline constexpr RegisterValue kAllLanes = constant_mask(1, kRegisterBytes);

struct RegisterCall {
    RegisterOp op{};
    DType type = DType::Uint8;
    RegisterValue a = kZeros;
    RegisterValue b = kZeros;
    RegisterValue c = kZeros;
    RegisterValue mask = kAllLanes;
    /// None if it is `type`.
    DType lane = DType::None;
    uint8_t mode = 0;
    uint8_t slot = 0;
    uint8_t flags = 0;
    uint16_t length = 0;
    /// A stream's state, or what the destination of a load held before.
    RegisterValue link = kUnwritten;
    /// For an unaligned load: how many bytes further on the stream's next one starts.
    uint64_t scalar = 0;
};

}  // namespace ascsim
