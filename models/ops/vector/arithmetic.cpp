// Arithmetic, logic and their compounds: the operations that a Recipe describes.
#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/vector/amounts.h"
#include "models/ops/vector/elementary.h"
#include "models/ops/vector/recipe.h"

namespace ascsim {
namespace {
namespace arithmetic {

using Int = std::int64_t;

using Word = std::uint64_t;
using Complex = std::complex<float>;

float add(float a, float b) { return a + b; }
Int add(Int a, Int b) { return static_cast<Int>(static_cast<Word>(a) + static_cast<Word>(b)); }
Complex add(Complex a, Complex b) { return a + b; }
float subtract(float a, float b) { return a - b; }
Int subtract(Int a, Int b) { return static_cast<Int>(static_cast<Word>(a) - static_cast<Word>(b)); }
Complex subtract(Complex a, Complex b) { return a - b; }
float multiply(float a, float b) { return a * b; }
/// The product of two uint32_t may not fit.
Int multiply(Int a, Int b) { return static_cast<Int>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b)); }
Complex multiply(Complex a, Complex b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}
float divide(float a, float b) { return a / b; }
/// A division by zero sets every bit.
Int divide(Int a, Int b) { return b == 0 ? -1 : b == -1 ? subtract(Int{0}, a) : a / b; }
Int divide_unsigned(Int a, Int b) {
    return b == 0 ? -1 : static_cast<Int>(static_cast<Word>(a) / static_cast<Word>(b));
}
Complex divide(Complex a, Complex b) {
    const double re = b.real();
    const double im = b.imag();
    const double norm = re * re + im * im;
    return {static_cast<float>((a.real() * re + a.imag() * im) / norm),
            static_cast<float>((a.imag() * re - a.real() * im) / norm)};
}
Int max_unsigned(Int a, Int b) { return static_cast<Word>(a) > static_cast<Word>(b) ? a : b; }
Int min_unsigned(Int a, Int b) { return static_cast<Word>(a) < static_cast<Word>(b) ? a : b; }
/// The chip goes by the sign bit, so -0 is scaled too.
float leak(float x, float slope) {
    const float scaled = x * slope;
    return std::signbit(x) ? scaled : x;
}
float magnitude(float x) { return std::fabs(x); }
Int magnitude(Int x, Int /*unused*/) { return x < 0 ? subtract(Int{0}, x) : x; }
float rectify(float x) { return lane_max(x, 0.0F); }
Int rectify(Int x, Int /*unused*/) { return x < 0 ? 0 : x; }
float root(float x) { return std::sqrt(x); }
float reciprocal(float x) { return 1 / x; }
Int reciprocal(Int x, Int /*unused*/) { return divide(Int{1}, x); }
Int reciprocal_unsigned(Int x, Int /*unused*/) { return divide_unsigned(1, x); }
float reciprocal_root(float x) { return 1 / std::sqrt(x); }

Int both(Int a, Int b) { return a & b; }
Int either(Int a, Int b) { return a | b; }
Int invert(Int a, Int /*unused*/) { return ~a; }
/// The manual says that a signed element keeps its sign bit, but the vendor's operators rely on losing it.
Int shift_left(Int a, Int distance) {
    return static_cast<Word>(distance) < 64 ? static_cast<Int>(static_cast<Word>(a) << distance) : 0;
}
Int shift_right(Int a, Int distance) { return a >> std::min<Word>(distance, 63); }
Int shift_right_unsigned(Int a, Int distance) {
    return static_cast<Word>(distance) < 64 ? static_cast<Int>(static_cast<Word>(a) >> distance) : 0;
}
Int shift_right_rounded(Int a, Int distance) { return shift_right(a + shift_left(1, distance) / 2, distance); }

template <float (*kFunction)(float)>
constexpr Formula kTabulated{apply_to_reals<kFunction>, nullptr, half_table_of<kFunction>};
template <Int (*kFunction)(Int, Int)>
constexpr Formula kBitwise{nullptr, apply_to_lanes<Int, kFunction>};

constexpr Formula kAdd{apply_to_lanes<float, add>, apply_to_lanes<Int, add>, nullptr, false, nullptr, add};
constexpr Formula kSubtract{
    apply_to_lanes<float, subtract>, apply_to_lanes<Int, subtract>, nullptr, false, nullptr, subtract};
constexpr Formula kMultiply{
    apply_to_lanes<float, multiply>, apply_to_lanes<Int, multiply>, nullptr, true, nullptr, multiply};
constexpr Formula kDivide{apply_to_lanes<float, divide>,
                          apply_to_lanes<Int, divide>,
                          nullptr,
                          false,
                          apply_to_lanes<Int, divide_unsigned>,
                          divide};
constexpr Formula kMax{apply_to_lanes<float, lane_max>, apply_to_lanes<Int, lane_max>, nullptr, false,
                       apply_to_lanes<Int, max_unsigned>};
constexpr Formula kMin{apply_to_lanes<float, lane_min>, apply_to_lanes<Int, lane_min>, nullptr, false,
                       apply_to_lanes<Int, min_unsigned>};
constexpr Formula kReciprocal{apply_to_reals<reciprocal>, apply_to_lanes<Int, reciprocal>, half_table_of<reciprocal>,
                              false, apply_to_lanes<Int, reciprocal_unsigned>};
constexpr Formula kShiftRight{nullptr, apply_to_lanes<Int, shift_right>, nullptr, false,
                              apply_to_lanes<Int, shift_right_unsigned>};
constexpr Formula kLeak{apply_to_lanes<float, leak>};
constexpr Formula kMagnitude{apply_to_reals<magnitude>, apply_to_lanes<Int, magnitude>};
constexpr Formula kRectify{apply_to_reals<rectify>, apply_to_lanes<Int, rectify>};
constexpr Formula kBoth{nullptr, apply_to_lanes<Int, both>, nullptr, true};

bool same_or_widened(DType dst, DType src) { return dst == src || (dst == DType::Float && src == DType::Half); }
bool narrowed(DType dst, DType src) {
    return src == DType::Half ? bits_of(dst) == 8 : src == DType::Int64 && dst == DType::Int32;
}
bool halved(DType dst, DType src) {
    if (bits_of(dst) == 32) return src == DType::Int64;
    return dst == DType::Half ? src == DType::Float : src == DType::Half || src == DType::Int16;
}

template <const Formula& kFormula>
constexpr Recipe kUnary{&kFormula};
template <const Formula& kFormula>
constexpr Recipe kBinary{&kFormula, Term::Src0, Term::Src1};
template <const Formula& kFormula>
constexpr Recipe kWithScalar{&kFormula, Term::Src0, Term::Scalar};
template <const Formula& kFormula>
constexpr Recipe kThenRelu{&kFormula, Term::Src0, Term::Src1, Term::None, true};
template <const Formula& kFormula>
constexpr Recipe kThenReluAndCast{&kFormula, Term::Src0, Term::Src1, Term::None, true, halved};

constexpr Recipe kAxpy{&kMultiply, Term::Src0, Term::Scalar, Term::Dst, false, same_or_widened};
constexpr Recipe kMulAddDst{&kMultiply, Term::Src0, Term::Src1, Term::Dst, false, same_or_widened};
constexpr Recipe kFusedMulAdd{&kMultiply, Term::Src0, Term::Dst, Term::Src1};
constexpr Recipe kMulAddRelu{&kMultiply, Term::Src0, Term::Dst, Term::Src1, true};
constexpr Recipe kMulCast{&kMultiply, Term::Src0, Term::Src1, Term::None, false, narrowed};
constexpr Recipe kCountUp{&kAdd, Term::Scalar, Term::Index};

template <const Recipe& kRecipe>
void prepare_shift(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.dst().dtype;
    const auto distance = static_cast<std::int32_t>(instruction.scalar);
    hold_amount(instruction, chip, bits_of(type) == 16 ? rules::kShortShift : rules::kLongShift,
                type == DType::Int16 ? static_cast<std::int16_t>(distance) : distance);
    prepare_recipe(kRecipe, instruction, chip);
}

void prepare_shift_right(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.dst().dtype;
    YesOrNo& rounds = std::get<ShiftParameters>(instruction.parameters).rounds;
    if (type != DType::Int16 && type != DType::Int32) rounds = 0;
    if (!hold(instruction, chip, rules::kShiftRounding, rounds == 0)) rounds = 0;
    prepare_shift<kWithScalar<kShiftRight>>(instruction, chip);
}

void execute_shift_right(const Instruction& instruction, CoreState& core) {
    if (std::get<ShiftParameters>(instruction.parameters).rounds != 0) {
        return execute_with<kWithScalar<kBitwise<shift_right_rounded>>>(instruction, core);
    }
    execute_with<kWithScalar<kShiftRight>>(instruction, core);
}

/// An integer less itself is zero whatever it held, and kernels clear a buffer that way.
void execute_subtract(const Instruction& instruction, CoreState& core) {
    const Operand& a = instruction.operands[1];
    const Operand& b = instruction.operands[2];
    if (is_real(a.dtype) || a.address != b.address || a.block_stride != b.block_stride ||
        a.repeat_stride != b.repeat_stride) {
        return execute_with<kBinary<kSubtract>>(instruction, core);
    }
    sweep_of(kBinary<kSubtract>, instruction).run(instruction, core, [](Batch& batch) {
        evaluate_recipe(kBinary<kSubtract>, batch);
        batch.uninit = 0;
    });
}

/// A library call that has no room to divide asks for the exact result, with a scalar other than zero.
void execute_reciprocal(const Instruction& instruction, CoreState& core) {
    if (instruction.scalar != 0) return execute_with<kUnary<kReciprocal>>(instruction, core);
    execute_with<kUnary<kTabulated<lane_reciprocal>>>(instruction, core);
}

void execute_reciprocal_root(const Instruction& instruction, CoreState& core) {
    if (instruction.scalar != 0) return execute_with<kUnary<kTabulated<reciprocal_root>>>(instruction, core);
    execute_with<kUnary<kTabulated<lane_reciprocal_root>>>(instruction, core);
}

void prepare_estimate(Instruction& instruction, const ChipSpec& chip) {
    if (generation_of(chip).features.exact_reciprocals) instruction.scalar = 1;
    prepare_recipe(kUnary<kReciprocal>, instruction, chip);
}

/// Of a floating-point type, it inverts the bits.
void prepare_not(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.dst().dtype;
    for (Operand& operand : std::span(instruction.operands).first(is_real(type) ? 2 : 0))
        operand.dtype = type == DType::Half ? DType::Uint16 : DType::Uint32;
    prepare_recipe(kUnary<kBitwise<invert>>, instruction, chip);
}

/// On some chips the count form takes 32-bit tensors too, but counts 16-bit elements in them.
template <const Recipe& kRecipe>
void prepare_logic(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.dst().dtype;
    if (bits_of(type) == 32 && !generation_of(chip).types.added(instruction.operation->opcode).contains(type)) {
        if (!generation_of(chip).features.casts_to_16_bits || !instruction.lanes.counted) {
            reject_call(instruction, "supports only 16-bit elements on this chip",
                        "use ReinterpretCast<uint16_t>(), and double the count");
        }
        for (Operand& operand : std::span(instruction.operands).first(3)) operand.dtype = DType::Uint16;
    }
    prepare_recipe(kRecipe, instruction, chip);
}

template <const Recipe& kRecipe>
constexpr Operation row(Opcode opcode, DTypeSet types, std::string_view cost, Traits traits = {},
                        decltype(Operation::prepare) prepare = prepare_with<kRecipe>) {
    return {opcode, Pipe::Vector, types, cost, prepare, execute_with<kRecipe>, traits};
}

constexpr DTypeSet kRealsAndInt16 = kRealTypes | DTypeSet{DType::Int16};
constexpr Traits kFolding{Trait::AccumulatesOverRepeats, Trait::Combinable};
constexpr Traits kLogical{Trait::Combinable, Trait::CountFormOn16Bits};

constexpr Operation kRows[] = {
    row<kBinary<kAdd>>(Opcode::Add, kArithmeticTypes, "binary", kFolding),
    {Opcode::Sub, Pipe::Vector, kArithmeticTypes, "binary", prepare_with<kBinary<kSubtract>>, execute_subtract,
     kFolding},
    row<kBinary<kMultiply>>(Opcode::Mul, kArithmeticTypes, "multiply", {Trait::AccumulatesOverRepeats}),
    row<kBinary<kDivide>>(Opcode::Div, kRealTypes, "divide"),
    row<kBinary<kMax>>(Opcode::Max, kArithmeticTypes, "compare", kFolding),
    row<kBinary<kMin>>(Opcode::Min, kArithmeticTypes, "compare", kFolding),
    row<kWithScalar<kAdd>>(Opcode::Adds, kArithmeticTypes, "binary"),
    row<kWithScalar<kMultiply>>(Opcode::Muls, kArithmeticTypes, "multiply"),
    row<kWithScalar<kMax>>(Opcode::Maxs, kArithmeticTypes, "compare"),
    row<kWithScalar<kMin>>(Opcode::Mins, kArithmeticTypes, "compare"),
    row<kWithScalar<kLeak>>(Opcode::LeakyRelu, kRealTypes, "multiply"),
    row<kUnary<kTabulated<lane_exp>>>(Opcode::Exp, kRealTypes, "exp"),
    row<kUnary<kTabulated<lane_log>>>(Opcode::Ln, kRealTypes, "exp"),
    row<kUnary<kTabulated<root>>>(Opcode::Sqrt, kRealTypes, "sqrt"),
    {Opcode::Rsqrt, Pipe::Vector, kRealTypes, "unary", prepare_estimate, execute_reciprocal_root},
    {Opcode::Reciprocal, Pipe::Vector, kRealTypes, "unary", prepare_estimate, execute_reciprocal},
    row<kUnary<kMagnitude>>(Opcode::Abs, kRealsAndInt16, "unary"),
    row<kUnary<kRectify>>(Opcode::Relu, kRealTypes | DTypeSet{DType::Int32}, "unary"),
    row<kAxpy>(Opcode::Axpy, kRealTypes, "fused", {Trait::Combinable}),
    row<kMulAddDst>(Opcode::MulAddDst, kRealTypes | kIntegerTypes, "multiply_add", {Trait::Combinable}),
    row<kFusedMulAdd>(Opcode::FusedMulAdd, kRealTypes, "fused"),
    row<kMulAddRelu>(Opcode::MulAddRelu, kRealTypes, "fused"),
    row<kThenRelu<kAdd>>(Opcode::AddRelu, kRealsAndInt16, "binary", {Trait::AccumulatesOverRepeats}),
    row<kThenRelu<kSubtract>>(Opcode::SubRelu, kRealsAndInt16, "binary", {Trait::AccumulatesOverRepeats}),
    row<kThenReluAndCast<kAdd>>(Opcode::AddReluCast, {DType::Int8, DType::Half}, "cast"),
    row<kThenReluAndCast<kSubtract>>(Opcode::SubReluCast, {DType::Int8, DType::Half}, "cast"),
    row<kMulCast>(Opcode::MulCast, kByteTypes, "cast"),
    row<kCountUp>(Opcode::CreateVecIndex, kArithmeticTypes, "unary"),
    row<kBinary<kBoth>>(Opcode::And, kIntegerTypes, "logic", kLogical, prepare_logic<kBinary<kBoth>>),
    row<kBinary<kBitwise<either>>>(Opcode::Or, kIntegerTypes, "logic", kLogical,
                                   prepare_logic<kBinary<kBitwise<either>>>),
    row<kUnary<kBitwise<invert>>>(Opcode::Not, kShortTypes, "logic", {Trait::CountFormOn16Bits}, prepare_not),
    row<kWithScalar<kBitwise<shift_left>>>(Opcode::ShiftLeft, kIntegerTypes, "unary", {},
                                           prepare_shift<kWithScalar<kBitwise<shift_left>>>),
    {Opcode::ShiftRight, Pipe::Vector, kIntegerTypes, "unary", prepare_shift_right, execute_shift_right},
};

}  // namespace arithmetic
}  // namespace

std::span<const Operation> arithmetic_operations() { return arithmetic::kRows; }

}  // namespace ascsim
