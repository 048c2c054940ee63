// Elementary and special functions of floats. A polynomial is a Taylor series, or else interpolates its function at
// the Chebyshev points of the stated range.
#pragma once

#include "ascsim/library/formula.h"

namespace ascsim_api::library {

ASCSIM_FN Vec sign_of(Vec x) { return clamped(x.take() * 0x1p100 * 0x1p100, -1, 1); }
ASCSIM_FN Vec fraction_of(Vec x) { return x - whole_part_of(x); }
ASCSIM_FN Vec log2_of(Vec x) { return ln_of(x.take()) * kLog2E; }
ASCSIM_FN Vec sigmoid_of(Vec x) { return 1 / (exp_of(-x.take()) + 1); }

/// Minus one to the power of a whole number.
ASCSIM_FN Vec parity_sign(Vec whole) {
    Vec halved = whole.take() * 0.5;
    Vec lower = floor_of(halved);
    return (lower.take() - halved.take()) * 4 + 1;
}

/// For angles up to a right angle.
ASCSIM_FN Vec small_sine(Vec x) {
    return polynomial(x * x, {1, -0.166666672F, 0.00833333097F, -0.00019840835F, 2.75239108e-06F, -2.38649847e-08F}) *
           x.take();
}

/// The first three parts of pi have eight bits, so their products with up to 2^16 quarter turns are exact.
ASCSIM_FN Vec less_half_turns(Vec x, const Vec& turns) {
    constexpr float kParts[] = {0x1.92p1F, 0x1.fcp-11F, -0x1.58p-20F, 1.98418716e-09F};
    for (const float part : kParts) x = x.take() - turns * part;
    return x.take();
}

ASCSIM_FN Vec sine_of(Vec x) {
    Vec turns = nearest_to(x * (1 / kPi));
    Vec value = small_sine(less_half_turns(x.take(), turns));
    return value.take() * parity_sign(turns.take());
}

ASCSIM_FN Vec cosine_of(Vec x) {
    Vec turns = ceiling_of(x * (1 / kPi));
    Vec value = small_sine(less_half_turns(x.take(), turns - 0.5));
    return value.take() * parity_sign(turns.take());
}

ASCSIM_FN Vec tangent_of(Vec x) {
    Vec sine = sine_of(x);
    return sine.take() / cosine_of(x.take());
}

ASCSIM_FN Vec arctangent_of(Vec x) {
    Vec a = magnitude_of(x);
    Vec t = at_most(1 / a, a);
    Vec angle = polynomial(t * t, {1, -0.333332777F, 0.199980751F, -0.142600164F, 0.109323412F, -0.0834972486F,
                                   0.057089556F, -0.0303518642F, 0.0104876496F, -0.00170117011F}) *
                t.take();
    Vec complement = kPi / 2 - angle;
    return signed_like(x.take(), where(a.take() > 1, complement.take(), angle.take()));
}

ASCSIM_FN Vec arcsine_of(Vec x) {
    Vec rest = 1 - x;
    return arctangent_of(x / root_of(rest.take() * (x + 1)));
}

ASCSIM_FN Vec arccosine_of(Vec x) {
    Vec rest = 1 - x;
    return arctangent_of(root_of(rest.take() / (x.take() + 1))) * 2;
}

/// What the sum 1 + x loses by rounding is added back.
ASCSIM_FN Vec ln_of_one_plus(Vec x) {
    Vec sum = x + 1;
    Vec finite = at_most(x.take(), 1e30);
    Vec kept = finite + 1 - 1;
    Vec correction = (finite.take() - kept.take()) / sum;
    return ln_of(sum.take()) + correction.take();
}

/// ln(1 + excess), or ln(2 x) where the square in the excess would overflow.
ASCSIM_FN Vec area_of(Vec x, Vec excess) {
    Vec near = ln_of_one_plus(excess.take());
    Vec far = ln_of(x) + kLn2;
    return where(x.take() > 1e9F, far.take(), near.take());
}

ASCSIM_FN Vec area_sine_of(Vec x) {
    Vec a = magnitude_of(x);
    Vec square = a * a;
    Vec divisor = root_of(square + 1) + 1;
    return signed_like(x.take(), area_of(a, square.take() / divisor.take() + a));
}

ASCSIM_FN Vec area_cosine_of(Vec x) {
    Vec above = x - 1;
    Vec root = root_of(above);
    return area_of(x, root.take() * root_of(x + 1) + above.take());
}

ASCSIM_FN Vec area_tangent_of(Vec x) {
    Vec a = magnitude_of(x);
    Vec rest = 1 - a;
    return signed_like(x.take(), ln_of_one_plus(a.take() * 2 / rest.take()) * 0.5);
}

/// (e^x + sign * e^-x) / 2, from e^(x/2) so that it overflows no sooner than the result.
ASCSIM_FN Vec mean_of_powers(Vec x, double sign) {
    Vec root = exp_of(x.take() * 0.5);
    Vec rising = root * 0.5 * root;
    return rising.take() + sign / 2 / square_of(root.take());
}

ASCSIM_FN Vec hyperbolic_cosine_of(Vec x) { return mean_of_powers(magnitude_of(x.take()), 1); }

ASCSIM_FN Vec hyperbolic_sine_of(Vec x) {
    Vec a = magnitude_of(x);
    Vec near = polynomial(a * a, {1, 1.F / 6, 1.F / 120, 1.F / 5040, 1.F / 362880}) * a;
    Vec far = mean_of_powers(a, -1);
    return signed_like(x.take(), where(a.take() < 1, near.take(), far.take()));
}

/// The manual's formula. Near zero its error is about the smallest half, as on the chip.
ASCSIM_FN Vec hyperbolic_tangent_of(Vec x) {
    Vec power = exp_of(at_most(x.take(), 20) * 2);
    Vec below = power - 1;
    return below.take() / (power.take() + 1);
}

/// erfc(a) e^(a^2), for a from 0 to 10.2.
ASCSIM_FN Vec scaled_erfc_of(Vec a) {
    Vec t = 2 / (a.take() + 2);
    return polynomial(t - 0.5, {0.510791361F, 0.687160969F, 0.558945239F, 0.145741895F, -0.172105819F, -0.102888003F,
                                0.0984107703F, 0.0452372134F, -0.0718601868F, 0.0182356387F}) *
           t.take();
}

/// A quotient of polynomials, as the manual has it, with the least relative error up to where a float's erf is one.
ASCSIM_FN Vec erf_of(Vec x) {
    x = clamped(x.take(), -3.92, 3.92);
    const Vec square = x * x;
    Vec top = polynomial(square,
                         {1.12837911F, 0.190407336F, 0.0527488403F, 0.00376565545F, 0.000284883776F, 2.05008246e-06F}) *
              x.take();
    return top.take() /
           polynomial(square, {1, 0.502076864F, 0.114109479F, 0.014969293F, 0.00116254517F, 3.8091719e-05F});
}

/// The square is taken in two parts, since e^(-a^2) magnifies its error a hundredfold.
ASCSIM_FN Vec erfc_of(Vec x) {
    Vec a = at_most(magnitude_of(x), 10.2);
    Vec value = scaled_erfc_of(a);
    Vec high = high_part_of(a);
    Vec low = high - a;
    value = value.take() * exp_of(low.take() * (a.take() + high));
    value = value.take() * exp_of(-square_of(high.take()));
    Vec mirrored = 2 - value;
    return where(x.take() < 0, mirrored.take(), value.take());
}

/// The distance to the nearest whole number, in radians of a period of two.
ASCSIM_FN Vec angle_from_whole(const Vec& x) { return (x - nearest_to(x)) * kPi; }

/// Below 8 the two roots are factored out, and what is left is smooth in the logarithm. Above, Stirling's series.
ASCSIM_FN Vec positive_lgamma_of(const Vec& a) {
    Vec log = ln_of(a);
    Vec inverse = 1 / a;
    Vec far = polynomial(inverse * inverse, {1.F / 12, -1.F / 360, 1.F / 1260}) * inverse.take() + 0.418938533;
    Vec factor = a - 0.5;
    far = factor.take() * (log - 1) + far.take();
    // Gamma(a) is Gamma(a + 1) / a.
    Vec beyond_one = a - 1;
    beyond_one = where(a < 1, a, beyond_one.take());
    Vec near =
        polynomial(ln_of(beyond_one + 1) - 1, {0.364169419F, -0.181471929F, 0.0308840964F, -0.000795840286F,
                                               -0.000159167859F, -5.58264837e-05F, 2.4392134e-06F, 4.70855821e-06F});
    near = near.take() * beyond_one;
    near = near.take() * (beyond_one.take() - 1);
    near = near.take() - at_most(log.take(), 0);
    return where(a < 8, near.take(), far.take());
}

ASCSIM_FN Vec lgamma_of(Vec x) {
    Vec a = magnitude_of(x);
    Vec value = positive_lgamma_of(a);
    Vec mirrored = ln_of(magnitude_of(small_sine(angle_from_whole(x))) * (1 / kPi)) + value;
    mirrored = -(ln_of(a) + mirrored.take());
    // From 2^23 on, every float is a whole number.
    mirrored = where(a.take() < 0x1p23F, mirrored.take(), kInfinity);
    return where(x.take() < 0, mirrored.take(), value.take());
}

/// Steps up by six to where the asymptotic series holds, and mirrors what is negative.
ASCSIM_FN Vec digamma_of(Vec x) {
    Vec a = 1 - x;
    a = where(x < 0, a.take(), x);
    Vec inverse = 1 / (a + 6);
    Vec value = polynomial(inverse * inverse, {-1.F / 12, 1.F / 120, -1.F / 252}) * inverse - 0.5;
    value = value.take() * inverse.take();
    value = ln_of(a + 6) + value.take();
    for (int step = 5; step > 0; --step) value = value.take() - 1 / (a + step);
    value = value.take() - 1 / a.take();
    Vec angle = angle_from_whole(x);
    Vec mirrored = cosine_of(angle) * kPi;
    mirrored = value - mirrored.take() / small_sine(angle);
    mirrored = where(magnitude_of(angle.take()) > 0, mirrored.take(), kNan);
    return where(x.take() < 0, mirrored.take(), value.take());
}

/// x / (1 + e^(-slope x)).
ASCSIM_FN Vec swish_of(Vec x, float slope) { return x / (exp_of(x * -slope) + 1); }

/// The approximation by tanh.
ASCSIM_FN Vec gelu_of(Vec x) { return x / (exp_of((x * x * -0.0713548163 - 1.59576912) * x) + 1); }

ASCSIM_FN Vec fast_gelu_of(Vec x) { return swish_of(x.take(), 1.702F); }

/// The approximation of erf by a clipped parabola.
ASCSIM_FN Vec quadratic_gelu_of(Vec x) {
    Vec half_erf = square_of(at_most(magnitude_of(x) * 0.7071, 1.769) - 1.769) * -0.1444 + 0.5;
    return (signed_like(x, half_erf.take()) + 0.5) * x;
}

}  // namespace ascsim_api::library
