// Powers and remainders, whose accuracy takes more than a float's precision on the way.
#pragma once

#include "ascsim/library/functions.h"

namespace ascsim_api::library {

/// For whole numbers from -126 to 127.
ASCSIM_FN Vec two_to_the(Vec whole) {
    return whole.tiles->convert((whole.take() + 127) * 0x1p23, DType::Int32).as(DType::Float);
}

/// ln(a) as `high`, which has twelve bits, plus the result.
ASCSIM_FN Vec split_ln_of(const Vec& a, Vec& high) {
    constexpr float kLn2High = 0x1.62ep-1F;
    constexpr float kLn2Low = 3.19461849e-05F;
    Vec exponent = nearest_to(clamped(log2_of(a), -150, 128));
    Vec part = floor_of(exponent * -0.5);
    Vec excess = a * two_to_the(part);
    excess = excess.take() * two_to_the(-(part.take() + exponent)) - 1;
    // ln(1 + f) is 2 artanh(s), where s is f / (2 + f).
    Vec sum = excess + 2;
    Vec s = high_part_of(excess / sum);
    Vec sum_high = high_part_of(sum);
    Vec low = excess - s * sum_high;
    low = (low.take() - (excess.take() - (sum_high.take() - 2)) * s) / sum.take();
    Vec whole = s + low;
    Vec square = whole * whole;
    low =
        polynomial(square, {1.F / 3, 1.F / 5, 1.F / 7, 1.F / 9, 1.F / 11}) * square.take() * whole.take() + low.take();
    low = low.take() * 2;
    low = exponent * kLn2Low + low.take();
    exponent = exponent.take() * kLn2High;
    s = s.take() * 2;
    high = high_part_of(exponent + s + low);
    return exponent.take() - high + s.take() + low.take();
}

/// For a base that is not negative. The exponent of e is carried in two floats.
ASCSIM_FN Vec exact_power_of(const Vec& a, const Vec& y) {
    Vec high;
    Vec low = split_ln_of(a, high) * y;
    Vec y_high = high_part_of(y);
    low = (y - y_high) * high + low.take();
    high = high.take() * y_high.take();
    Vec sum = high + low;
    low = high.take() - sum + low.take() + 1;
    Vec power = exp_of(sum.take()) * low.take();
    // Past this the result is zero or infinity, and the parts are not finite.
    Vec rough = ln_of(a) * y;
    Vec in_range = magnitude_of(rough) < 110;
    return where(in_range.take(), power.take(), exp_of(rough.take()));
}

/// With the special cases of C's pow.
ASCSIM_FN Vec power_of(const Vec& x, const Vec& y, bool exact) {
    Tiles& tiles = *x.tiles;
    Vec a = magnitude_of(x);
    Vec power = exact ? exact_power_of(a, y) : exp_of(ln_of(a) * y);
    const Vec one = tiles.constant(1);
    power = where(a == 1, one, power.take());
    Vec bounded = clamped(y, -0x1p24, 0x1p24);
    Vec whole = nearest_to(bounded);
    Vec of_negative = power * parity_sign(whole);
    // Minus zero and minus infinity take any exponent.
    Vec of_fraction = where(magnitude_of(ln_of(a.take())) == kInfinity, power, kNan);
    of_negative = where(whole.take() == bounded.take(), of_negative.take(), of_fraction.take());
    power = where(1 / x + x < 0, of_negative.take(), power.take());
    return where(y == 0, one, power.take());
}

/// Squares and multiplies for each of the exponent's `bits`. A negative exponent gives zero, unless the base is 1 or
/// -1.
ASCSIM_FN Vec integer_power_of(Vec base, Vec exponent, int bits) {
    Vec is_not_unit = at_most(square_of(square_of(clamped(base, -2, 2)) - 1), 1);
    Vec power = is_not_unit.take() * (exponent >> 31) + 1;
    for (int bit = 0; bit < bits; ++bit) {
        if (bit > 0) base = square_of(base.take());
        Vec is_set = ((Vec(exponent).as(DType::Uint32) << (31 - bit)) >> 31).as(DType::Int32);
        power = power.take() * ((base - 1) * is_set.take() + 1);
    }
    return power.take();
}

/// Each round is exact, and takes eleven bits off the quotient.
ASCSIM_FN Vec remainder_of(const Vec& x, const Vec& y) {
    // They cover any quotient of halves.
    constexpr int kRounds = 4;
    const Vec divisor = magnitude_of(y);
    Vec rest = magnitude_of(x);
    Vec high = high_part_of(divisor);
    Vec low = divisor - high;
    for (int round = 0; round < kRounds; ++round) {
        Vec quotient = high_part_of(whole_part_of(rest / divisor));
        rest = rest.take() - quotient * high;
        rest = rest.take() - quotient.take() * low;
    }
    high.release();
    low.release();
    // The quotient may have been rounded up to a whole number.
    Vec raised = rest + divisor;
    Vec negative = rest < 0;
    rest = signed_like(x, where(negative.take(), raised.take(), rest.take()));
    return where(magnitude_of(x) < divisor, x, rest.take());
}

/// The chip's first step leaves the power of the base's magnitude in `dst`, and it reads signs and parities only then.
/// Whether that goes wrong depends on the values, so the scalar unit waits for them.
ASCSIM_FN bool loses_a_sign(const View& dst, const Term& base, const Term& exponent, int64_t count) {
    const bool loses_parity = dst.starts_with(exponent.tensor);
    const auto goes_wrong = [&](float y) {
        return __builtin_fabsf(__builtin_fmodf(y, 2)) == 1 || (loses_parity && __builtin_fmodf(y, 2) == 0);
    };
    if (base.tensor.absent() ? base.number >= 0 : exponent.tensor.absent() && !goes_wrong(exponent.number))
        return false;
    float first = 0;
    ascsim_order(Pipe::Vector, Pipe::Scalar);
    ascsim_load(&dst.raw, 0, &first, sizeof(first));
    const auto values_of = [&](const Term& term) -> const float* {
        if (term.tensor.absent()) return nullptr;
        count = least(count, ub_from(term.tensor.raw.address).size / 4);
        return static_cast<const float*>(ascsim_pointer(&term.tensor.raw));
    };
    const float* const bases = values_of(base);
    const float* const exponents = values_of(exponent);
    for (int64_t i = 0; i < count; ++i) {
        const float x = bases == nullptr ? base.number : bases[i];
        const float y = exponents == nullptr ? exponent.number : exponents[i];
        if (x < 0 && bits_of(x) != kUnwritten && bits_of(y) != kUnwritten && goes_wrong(y)) return true;
    }
    return false;
}

ASCSIM_FN void check_power(Work& work, const View& dst, const Term& base, const Term& exponent, uint32_t count) {
    check_elements(work, dst, base.tensor, exponent.tensor, count);
    const int64_t length = count_of(count, base.tensor.absent() ? exponent.tensor : base.tensor);
    if (length == 0 || g_coreType == AscendC::AIC || !applies(rules::kPowerOfNegativeInPlace)) return;
    if (dst.type == DType::Float && (dst.starts_with(base.tensor) || dst.starts_with(exponent.tensor)))
        work.expect(rules::kPowerOfNegativeInPlace, !loses_a_sign(dst, base, exponent, length));
    if (dst.type != DType::Int32 || !dst.starts_with(base.tensor)) return;
    // Squaring needs only the latest result. A negative exponent gives zero for almost every base.
    const auto times = static_cast<int64_t>(exponent.number);
    work.expect(rules::kPowerOfIntegerInPlace, exponent.tensor.absent() && (times <= 0 || (times & (times - 1)) == 0));
}

ASCSIM_FN void raise(Tiles& tiles, const View& dst, const Term& base, const Term& exponent, uint32_t count) {
    tiles.require(dst.type, kReals | kTypes<int32_t>);
    check_power(tiles, dst, base, exponent, count);
    const DType type = dst.type == DType::Int32 ? DType::Int32 : DType::Float;
    if (type == DType::Float) tiles.allow_short_slots();
    int bits = 31;
    if (exponent.tensor.absent() && type == DType::Int32)
        bits = exponent.number <= 0 ? 1 : 32 - __builtin_clz(static_cast<uint32_t>(exponent.number));
    tiles.by_elements(count_of(count, base.tensor.absent() ? exponent.tensor : base.tensor), [&] {
        Vec x = base.load(tiles, type);
        const Vec y = exponent.load(tiles, type);
        tiles.store(
            dst, type == DType::Int32 ? integer_power_of(x.take(), y, bits) : power_of(x, y, dst.type == DType::Float));
    });
}

}  // namespace ascsim_api::library
