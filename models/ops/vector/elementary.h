// Functions of one lane. They use only IEEE's basic operations, so every host and C library gives the same bits, and
// they have no branches, so loops over them vectorise.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace ascsim {

/// Correctly rounded, but for about one input in a million.
inline float lane_exp(float x) {
    // Past these the result is zero or infinity as a float, but still an ordinary double.
    const float above = x < -110 ? -110 : x;
    const double limited = above > 90 ? 90 : above;
    // Adding this leaves the nearest integer in the low bits.
    constexpr double kShifter = 0x1.8p52;
    const double shifted = limited * std::numbers::log2e + kShifter;
    const double rest = limited - (shifted - kShifter) * std::numbers::ln2;
    const double square = rest * rest;
    const double even =
        1 +
        square * (1. / 2 + square * (1. / 24 + square * (1. / 720 + square * (1. / 40320 + square * (1. / 3628800)))));
    const double odd =
        1 + square * (1. / 6 +
                      square * (1. / 120 + square * (1. / 5040 + square * (1. / 362880 + square * (1. / 39916800)))));
    const auto power = std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
    return static_cast<float>((even + rest * odd) * power);
}

/// As accurate as lane_exp.
inline float lane_log(float x) {
    // x is a power of two times a number between sqrt(1/2) and sqrt(2).
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(x));
    const auto from_root = bits - std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
    const int power = static_cast<std::int32_t>(from_root >> 32) >> 20;
    const auto near_one = std::bit_cast<double>(bits - (from_root >> 52 << 52));
    const double ratio = (near_one - 1) / (near_one + 1);
    const double square = ratio * ratio;
    const double tail = 1. / 9 + square * (1. / 11 + square * (1. / 13 + square * (1. / 15 + square * (1. / 17))));
    const double series = 1 + square * (1. / 3 + square * (1. / 5 + square * (1. / 7 + square * tail)));
    const auto ordinary = static_cast<float>(power * std::numbers::ln2 + 2 * ratio * series);

    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    const float not_positive = x == 0 ? -kInfinity : std::numeric_limits<float>::quiet_NaN();
    const float positive = x == kInfinity ? kInfinity : ordinary;
    return x > 0 ? positive : not_positive;
}

/// The middle of the step in which a normal number lies, if each power of two is cut into 2^bits steps.
inline double middle_of_step(double x, int bits) {
    const std::uint64_t half_step = std::uint64_t{1} << (51 - bits);
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(x) & ~(2 * half_step - 1)) | half_step);
}

/// Rounds to nine significant bits.
inline float round_estimate(double x) {
    constexpr std::uint64_t kHalfStep = std::uint64_t{1} << 43;
    return static_cast<float>(
        std::bit_cast<double>((std::bit_cast<std::uint64_t>(x) + kHalfStep) & ~(2 * kHalfStep - 1)));
}

/// The chip's estimates, as from a table of 256 entries. They give every value of the manual's examples.
inline float lane_reciprocal(float x) {
    const float estimate = round_estimate(1 / middle_of_step(x, 8));
    const float exact = 1 / x;
    return x != 0 && std::isfinite(x) ? estimate : exact;
}
inline float lane_reciprocal_root(float x) {
    const float estimate = round_estimate(1 / std::sqrt(middle_of_step(x, 7)));
    const float exact = 1 / std::sqrt(x);
    return x > 0 && std::isfinite(x) ? estimate : exact;
}

/// NaN wins, and +0 is above -0.
inline float lane_max(float a, float b) {
    const auto tie = std::bit_cast<float>(std::bit_cast<std::uint32_t>(a) & std::bit_cast<std::uint32_t>(b));
    const float larger = a > b ? a : b;
    const float ordered = a == b ? tie : larger;
    return std::isnan(a) ? a : ordered;
}
inline float lane_min(float a, float b) { return -lane_max(-a, -b); }

inline std::int64_t lane_max(std::int64_t a, std::int64_t b) { return a > b ? a : b; }
inline std::int64_t lane_min(std::int64_t a, std::int64_t b) { return a < b ? a : b; }

}  // namespace ascsim
