// The register instructions, each one row: how lanes flow through it, what it costs, and what it computes.
#pragma once

#include <span>

#include "models/ops/core_state.h"
#include "models/ops/register/program.h"

namespace ascsim::reg {

/// X(name, key under registers.costs in a chip file, unit)
#define ASCSIM_REGISTER_COSTS(X)               \
    X(Load, "load", Load)                      \
    X(WideLoad, "wide_load", OneLoad)          \
    X(Gather, "gather", OneLoad)               \
    X(Store, "store", Store)                   \
    X(Scatter, "scatter", Store)               \
    X(Simple, "simple", Either)                \
    X(Add, "add", Either)                      \
    X(Multiply, "multiply", Either)            \
    X(Integer, "integer", Either)              \
    X(Convert, "convert", Either)              \
    X(Exp, "exp", Slow)                        \
    X(Divide, "divide", Slow)                  \
    X(Precise, "precise", Either)              \
    X(Emulated, "emulated", Either)            \
    X(IntegerDivide, "integer_divide", Either) \
    X(Shuffle, "shuffle", First)               \
    X(Permute, "permute", First)               \
    X(Squeeze, "squeeze", First)               \
    X(Histogram, "histogram", First)           \
    X(ReduceSum, "reduce_sum", First)          \
    X(ReduceExtreme, "reduce_extreme", First)  \
    X(Count, "count", Front)                   \
    X(Barrier, "barrier", Front)

#define ASCSIM_REGISTER_COST(name, key, unit) name,
enum class Cost : std::uint8_t { ASCSIM_REGISTER_COSTS(ASCSIM_REGISTER_COST) };
#undef ASCSIM_REGISTER_COST
#define ASCSIM_REGISTER_COST(name, key, unit) key,
inline constexpr auto kCostKeys = std::to_array<std::string_view>({ASCSIM_REGISTER_COSTS(ASCSIM_REGISTER_COST)});
#undef ASCSIM_REGISTER_COST

/// Which bytes of the sources a byte of the result depends on. Those from Store on have an effect beyond their results.
enum class Flow : std::uint8_t {
    /// Its own lane, or its own byte. A lane that the mask disables becomes zero.
    Lanes,
    Bytes,
    Select,
    Cast,
    Shuffle,
    /// A group of enabled lanes.
    Groups,
    /// Any enabled lane.
    Across,
    Load,
    Store,
    Effect,
};

/// One run of a program.
struct Run {
    const Instruction& instruction;
    const Program& program;
    CoreState& core;
    Storage& ub;
    RegisterFile& file;
};

/// The results are never sources too.
struct Operands {
    const Step& step;
    const Register& a;
    const Register& b;
    const Register& c;
    const Register& mask;
    Register& out;
    Register& second;
    Modes modes;
    /// Null while constants are worked out.
    const Run* run = nullptr;

    /// The bits of the mask, and the lanes of so many bytes that it enables.
    ByteSet mask_bits() const;
    ByteSet enabled(int width) const { return step.all_lanes ? ByteSet::all() : mask_bits().lanes_on(width); }
};

struct Row {
    RegisterOp op{};
    Flow flow = Flow::Lanes;
    /// On floating-point elements, and on integers.
    Cost cost = Cost::Simple;
    Cost integer_cost = Cost::Simple;
    void (*compute)(const Operands&) = nullptr;
    /// Empty for any.
    DTypeSet types{};
};

const Row& row_of(RegisterOp op);

/// Computes a step's results with their uninitialised bytes, and applies its mask.
void compute(const Operands& operands);

constexpr int width_of(DType type) { return bits_of(type) < 8 ? 1 : bits_of(type) / 8; }
constexpr bool has(const RegisterCall& call, RegisterFlag flag) { return (call.flags & flag) != 0; }
/// Zero for a step that does not touch UB.
std::uint8_t access_kind(RegisterOp op);

ByteSet bits_of_mask(const Register& mask);
Register mask_of_bits(const ByteSet& bits);

/// A Cast works on lanes of `wide` bytes. Its source and its result start so many bytes into each.
struct CastLayout {
    int wide = 0;
    int from = 0;
    int to = 0;
};
CastLayout layout_of_cast(const RegisterCall& call);

// Each family's table is in the file of its name.
std::span<const Row> arithmetic_rows();
std::span<const Row> conversion_rows();
std::span<const Row> movement_rows();
std::span<const Row> reduction_rows();
std::span<const Row> memory_rows();

}  // namespace ascsim::reg
