// The operators of a formula, each of which is one instruction or a few.
//
// C++ leaves the order of a call's arguments open, so in a formula at most one of them may issue instructions: cycle
// counts must not depend on the compiler.
#pragma once

#include "ascsim/library/tiles.h"

namespace ascsim_api::library {

constexpr float kInfinity = __builtin_inff();
constexpr float kNan = __builtin_nanf("");
constexpr float kPi = 3.14159265F;
constexpr float kLn2 = 0.693147181F;
constexpr float kLog2E = 1.44269504F;
constexpr float kLog10E = 0.434294482F;

#define ASCSIM_OF_ONE(name, operation, rounding) \
    ASCSIM_FN Vec name(Vec x) { return x.tiles->compute(Opcode::operation, x.take(), {}, 0, RoundMode::rounding); }
#define ASCSIM_OF_TWO(name, operation) \
    ASCSIM_FN Vec name(Vec a, Vec b) { return a.tiles->compute(Opcode::operation, a.take(), b.take()); }
#define ASCSIM_WITH_NUMBER(name, operation) \
    ASCSIM_FN Vec name(Vec a, double b) { return a.tiles->compute(Opcode::operation, a.take(), {}, b); }
#define ASCSIM_RELATION(name, mode)                                                                              \
    ASCSIM_FN Vec name(Vec a, Vec b) { return a.tiles->compare(AscendC::CMPMODE::mode, a.take(), b.take(), 0); } \
    ASCSIM_FN Vec name(Vec a, float b) { return a.tiles->compare(AscendC::CMPMODE::mode, a.take(), {}, b); }

ASCSIM_OF_ONE(exp_of, Exp, CAST_NONE)
ASCSIM_OF_ONE(ln_of, Ln, CAST_NONE)
ASCSIM_OF_ONE(root_of, Sqrt, CAST_NONE)
ASCSIM_OF_ONE(magnitude_of, Abs, CAST_NONE)
ASCSIM_OF_ONE(copy_of, Copy, CAST_NONE)
ASCSIM_OF_ONE(floor_of, Cast, CAST_FLOOR)
ASCSIM_OF_ONE(ceiling_of, Cast, CAST_CEIL)
ASCSIM_OF_ONE(nearest_to, Cast, CAST_RINT)
ASCSIM_OF_ONE(whole_part_of, Cast, CAST_TRUNC)
ASCSIM_OF_TWO(operator+, Add)
ASCSIM_OF_TWO(operator-, Sub)
ASCSIM_OF_TWO(operator*, Mul)
ASCSIM_OF_TWO(operator/, Div)
ASCSIM_OF_TWO(operator&, And)
ASCSIM_OF_TWO(operator|, Or)
ASCSIM_OF_TWO(at_least, Max)
ASCSIM_OF_TWO(at_most, Min)
ASCSIM_WITH_NUMBER(operator+, Adds)
ASCSIM_WITH_NUMBER(operator*, Muls)
ASCSIM_WITH_NUMBER(operator<<, ShiftLeft)
ASCSIM_WITH_NUMBER(operator>>, ShiftRight)
ASCSIM_WITH_NUMBER(at_least, Maxs)
ASCSIM_WITH_NUMBER(at_most, Mins)
ASCSIM_RELATION(operator<, LT)
ASCSIM_RELATION(operator>, GT)
ASCSIM_RELATION(operator==, EQ)

#undef ASCSIM_OF_ONE
#undef ASCSIM_OF_TWO
#undef ASCSIM_WITH_NUMBER
#undef ASCSIM_RELATION

ASCSIM_FN Vec operator-(Vec x) { return x.take() * -1; }
ASCSIM_FN Vec operator-(Vec a, double b) { return a.take() + -b; }
ASCSIM_FN Vec operator-(double a, Vec b) { return -b.take() + a; }
/// Reciprocal only approximates, so this divides.
ASCSIM_FN Vec operator/(double a, Vec b) { return b.tiles->constant(a, b.per) / b.take(); }
ASCSIM_FN Vec square_of(Vec x) {
    const Vec same(x.tiles, x.view, x.per);
    return x.take() * same;
}
ASCSIM_FN Vec clamped(Vec x, double low, double high) { return at_most(at_least(x.take(), low), high); }

ASCSIM_FN Vec where(Vec bits, Vec a, Vec b) { return a.tiles->select(bits.take(), a.take(), b.take(), 0); }
ASCSIM_FN Vec where(Vec bits, Vec a, float b) { return a.tiles->select(bits.take(), a.take(), {}, b); }

/// A value that is not negative, with the sign of `x`.
ASCSIM_FN Vec signed_like(Vec x, Vec value) {
    Vec negated = -value;
    return where(x.take() < 0, negated.take(), value.take());
}

ASCSIM_FN Vec exclusive_or(Vec a, Vec b) {
    Vec not_both = a.tiles->compute(Opcode::Not, a & b);
    return (a.take() | b.take()) & not_both.take();
}

/// The coefficients start with the constant term.
template <int count>
ASCSIM_FN Vec polynomial(const Vec& x, const float (&coefficients)[count]) {
    Vec sum = x * coefficients[count - 1] + coefficients[count - 2];
    for (int i = count - 3; i >= 0; --i) sum = sum.take() * x + coefficients[i];
    return sum.take();
}

/// The first twelve significant bits. The product of two such numbers is exact.
ASCSIM_FN Vec high_part_of(Vec x) { return (x.as(DType::Uint32) >> 12 << 12).as(DType::Float); }

/// The quotient of whole numbers below 2^22, rounded down.
ASCSIM_FN Vec quotient_of(Vec x, int64_t divisor) { return floor_of((x.take() + 0.5) * (1.0 / divisor)); }

/// An operand that is a tensor, or one number for every element.
struct Term {
    ASCSIM_FN Term(const View& values) : tensor(values) {}
    template <typename T>
    ASCSIM_FN Term(const AscendC::LocalTensor<T>& values) : tensor(values) {}
    template <typename T>
    ASCSIM_FN Term(const T& value) : number(static_cast<double>(value)) {}

    ASCSIM_FN Vec load(Tiles& tiles, DType type) const {
        return tensor.absent() ? tiles.constant(number, Per::Element, type)
                               : tiles.convert(tiles.piece_of(tensor), type);
    }
    ASCSIM_FN Vec added_to(Vec x) const {
        return tensor.absent() ? x.take() + number : x.take() + load(*x.tiles, x.view.type);
    }
    ASCSIM_FN Vec times(Vec x) const {
        return tensor.absent() ? x.take() * number : x.take() * load(*x.tiles, x.view.type);
    }

    View tensor;
    double number = 0;
};

/// Stores a function of each element of `src`, which is worked out in float.
template <typename Function>
ASCSIM_FN void map(Tiles& tiles, const View& dst, const View& src, uint32_t count, const Function& function) {
    tiles.require(dst.type, kReals);
    tiles.allow_short_slots();
    tiles.by_elements(count_of(count, src), [&] { tiles.store(dst, function(tiles.load(src))); });
}

template <typename Function>
ASCSIM_FN void map(Tiles& tiles, const View& dst, const View& a, const View& b, uint32_t count,
                   const Function& function, uint32_t types = kReals) {
    tiles.require(dst.type, types);
    tiles.by_elements(count_of(count, a), [&] {
        Vec first = tiles.load(a);
        tiles.store(dst, function(first.take(), tiles.load(b)));
    });
}

}  // namespace ascsim_api::library
