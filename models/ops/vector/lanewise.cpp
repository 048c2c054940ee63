// The lane-wise calls that are one vector function on the chip, and whose terms may be tensors or scalars of any type.
#include <algorithm>
#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/vector/elementary.h"
#include "models/ops/vector/number.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {
namespace {
namespace lanewise {

using Function = LanewiseParameters::Function;
using From = LanewiseParameters::From;
using Terms = std::array<Number, kMaxInputs>;

Number truth(bool holds) { return Number::of_integer(holds ? 1 : 0); }

/// A negative distance shifts the other way.
WideInteger shifted_left(WideInteger value, WideInteger distance) {
    const auto places = static_cast<int>(std::min<WideInteger>(distance < 0 ? -distance : distance, 64));
    return distance < 0 ? value >> places : static_cast<WideInteger>(static_cast<__uint128_t>(value) << places);
}

WideInteger product_of(WideInteger a, WideInteger b) {
    return static_cast<WideInteger>(static_cast<__uint128_t>(a) * static_cast<__uint128_t>(b));
}

WideInteger power_of(WideInteger base, WideInteger exponent) {
    if (exponent < 0) return base == 1 || base == -1 ? (exponent % 2 == 0 ? 1 : base) : 0;
    WideInteger result = 1;
    for (; exponent != 0; exponent /= 2, base = product_of(base, base)) {
        if (exponent % 2 != 0) result = product_of(result, base);
    }
    return result;
}

WideInteger of_integers(Function function, WideInteger a, WideInteger b, WideInteger c) {
    switch (function) {
        case Function::Add: return a + b;
        case Function::Subtract: return a - b;
        case Function::Multiply: return product_of(a, b);
        case Function::Divide: return b == 0 ? -1 : a / b;
        case Function::Max: return std::max(a, b);
        case Function::Min: return std::min(a, b);
        case Function::Negate: return -a;
        case Function::HighProduct: return product_of(a, b) >> 32;
        case Function::MultiplyAdd: return product_of(a, b) + c;
        case Function::Sign: return std::clamp<WideInteger>(a, -1, 1);
        case Function::And: return a & b;
        case Function::Or: return a | b;
        case Function::Xor: return a ^ b;
        case Function::Not: return ~a;
        case Function::ShiftLeft: return shifted_left(a, b);
        case Function::ShiftRight: return shifted_left(a, -b);
        case Function::Clamp: return std::min(std::max(a, b), c);
        case Function::Power: return power_of(a, b);
        default: return a;
    }
}

/// The library's functions are worked out in double, so a host's last bit does not show in a float.
double of_reals(Function function, double a, double b, double c) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    switch (function) {
        case Function::Add: return a + b;
        case Function::Subtract: return a - b;
        case Function::Multiply: return a * b;
        case Function::Divide: return a / b;
        case Function::Max: return lane_max(narrow(a), narrow(b));
        case Function::Min: return lane_min(narrow(a), narrow(b));
        case Function::Negate: return -a;
        case Function::MultiplyAdd: return std::fma(narrow(a), narrow(b), narrow(c));
        case Function::Sign: return a > 0 ? 1 : a < 0 ? -1 : 0;
        case Function::Prelu: return a >= 0 ? a : a * b;
        case Function::AbsSub: return std::fabs(a - b);
        case Function::ExpSub: return lane_exp(narrow(a - b));
        case Function::Clamp: return lane_min(lane_max(narrow(a), narrow(b)), narrow(c));
        case Function::Rint: return std::nearbyint(a);
        case Function::Floor: return std::floor(a);
        case Function::Ceil: return std::ceil(a);
        case Function::Round: return std::round(a);
        case Function::Trunc: return std::trunc(a);
        case Function::Sin: return std::sin(a);
        case Function::Cos: return std::cos(a);
        case Function::Tanh: return std::tanh(a);
        case Function::Atan: return std::atan(a);
        case Function::Erf: return std::erf(a);
        case Function::Hypot: return std::hypot(a, b);
        case Function::Power: return std::pow(a, b);
        case Function::Fmod: return std::fmod(a, b);
        default: return a;
    }
}

Number of_complex(Function function, const Number& a, const Number& b) {
    const double norm = b.real * b.real + b.imaginary * b.imaginary;
    switch (function) {
        case Function::Add: return {a.real + b.real, 0, a.imaginary + b.imaginary};
        case Function::Subtract: return {a.real - b.real, 0, a.imaginary - b.imaginary};
        case Function::Multiply:
            return {a.real * b.real - a.imaginary * b.imaginary, 0, a.real * b.imaginary + a.imaginary * b.real};
        case Function::Divide:
            return {(a.real * b.real + a.imaginary * b.imaginary) / norm, 0,
                    (a.imaginary * b.real - a.real * b.imaginary) / norm};
        case Function::Magnitude: return {std::hypot(a.real, a.imaginary)};
        default: return a;
    }
}

/// `type` is that of the first term.
Number evaluate(Function function, DType type, const Terms& terms) {
    const auto& [a, b, c] = terms;
    switch (function) {
        case Function::LogicalAnd: return truth(a.real != 0 && b.real != 0);
        case Function::LogicalOr: return truth(a.real != 0 || b.real != 0);
        case Function::LogicalXor: return truth((a.real != 0) != (b.real != 0));
        case Function::LogicalNot: return truth(a.real == 0);
        case Function::IsInf: return truth(std::isinf(a.real));
        case Function::IsNan: return truth(std::isnan(a.real));
        case Function::IsFinite: return truth(std::isfinite(a.real));
        case Function::Where: return c.real != 0 ? a : b;
        default: break;
    }
    if (is_complex(type)) return of_complex(function, a, b);
    if (is_real(type)) return {of_reals(function, a.real, b.real, c.real)};
    return Number::of_integer(of_integers(function, a.integer, b.integer, c.integer));
}

const LanewiseParameters& given(const Instruction& instruction) {
    return std::get<LanewiseParameters>(instruction.parameters);
}

Sweep sweep_over(const Instruction& instruction) {
    int width = width_of(instruction.dst().dtype);
    for (std::size_t term = 0; term < kMaxInputs; ++term) {
        if (given(instruction).terms[term] == From::Lane)
            width = std::min(width, width_of(instruction.src(term).dtype));
    }
    Sweep sweep(LaneSet::of(instruction, width), Layout::of(instruction, 0));
    for (std::size_t term = 0; term < kMaxInputs; ++term) {
        if (given(instruction).terms[term] == From::Lane) sweep.read(Layout::of(instruction, term + 1));
    }
    return sweep;
}

Range first_element(const Operand& source) { return {source.address, source.address + size_of(source.dtype)}; }

void prepare(Instruction& instruction, const ChipSpec& /*chip*/) {
    sweep_over(instruction).prepare(instruction);
    for (std::size_t term = 0; term < kMaxInputs && instruction.repeats > 0; ++term) {
        const Bytes size = size_of(instruction.src(term).dtype);
        if (given(instruction).terms[term] == From::FirstElement)
            touch_start(instruction, term + 1, AccessMode::Read, size, size);
    }
}

/// By now a term that is a tensor's first element is among the numbers, and a bit of the scalar marks it as
/// uninitialised.
void evaluate_lanes(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const LanewiseParameters& call = given(instruction);
    const DType to = instruction.dst().dtype;
    Terms terms;
    std::array<const std::byte*, kMaxInputs> lanes{};
    std::array<LaneMask, kMaxInputs> uninit{};
    for (std::size_t term = 0, input = 0; term < kMaxInputs; ++term) {
        if (call.terms[term] == From::Lane) {
            uninit[term] = batch.uninit_in[input];
            lanes[term] = batch.in[input++];
        } else if (call.terms[term] != From::Nowhere) {
            terms[term] = read_number(instruction.src(term).dtype, &call.numbers[term]);
            uninit[term] = (instruction.scalar >> term & 1) != 0 ? batch.active : 0;
        }
    }
    batch.uninit = uninit[0] | uninit[1] | uninit[2];
    for (int lane = 0; lane < batch.count; ++lane) {
        for (std::size_t term = 0; term < kMaxInputs; ++term) {
            const DType type = instruction.src(term).dtype;
            if (lanes[term] != nullptr) terms[term] = read_number(type, lanes[term] + size_of(type, lane).value);
            if (call.terms[term] == From::Index) terms[term] = Number::of_integer(batch.first + lane);
        }
        if (call.function == Function::Where && batch.uninit != 0 &&
            !has_lane(uninit[2] | uninit[terms[2].real != 0 ? 0 : 1], lane)) {
            batch.uninit &= ~(LaneMask{1} << lane);
        }
        write_number(to, batch.out + size_of(to, lane).value, evaluate(call.function, instruction.src().dtype, terms),
                     instruction.modes.saturates());
    }
}

void execute(const Instruction& instruction, CoreState& core) {
    // The destination may cover a first element, so those are read before all else.
    Instruction settled = instruction;
    auto& call = std::get<LanewiseParameters>(settled.parameters);
    const Storage& memory = core.memory(Space::Ub);
    settled.scalar = 0;
    for (std::size_t term = 0; term < kMaxInputs; ++term) {
        if (call.terms[term] != From::FirstElement) continue;
        const Range bytes = first_element(instruction.src(term));
        std::memcpy(&call.numbers[term], memory.at(bytes.begin), static_cast<std::size_t>(bytes.size().value));
        if (memory.first_valid(bytes) == bytes.end) settled.scalar |= 1U << term;
    }
    const Sweep sweep = sweep_over(settled);
    settled.scalar != 0 ? sweep.run_by_repeat(settled, core, evaluate_lanes) : sweep.run(settled, core, evaluate_lanes);
}

/// They differ only in what they cost.
constexpr Operation kRows[] = {
    {Opcode::Lanewise, Pipe::Vector, {}, "binary", prepare, execute},
    {Opcode::LanewiseQuotient, Pipe::Vector, {}, "divide", prepare, execute},
    {Opcode::LanewiseFunction, Pipe::Vector, {}, "function", prepare, execute},
};

}  // namespace lanewise
}  // namespace

std::span<const Operation> lanewise_operations() { return lanewise::kRows; }

}  // namespace ascsim
