// Register instructions that work on each lane by itself. They share their elementary functions and their rounding with
// the calls on tensors.
#include <cmath>
#include <type_traits>

#include "models/ops/elements.h"
#include "models/ops/register/rows.h"
#include "models/ops/simd.h"
#include "models/ops/vector/elementary.h"

namespace ascsim::reg {
namespace {
namespace lanewise {

using Signed = std::int64_t;
using Unsigned = std::uint64_t;
template <class T>
using Values = std::array<T, kRegisterBytes>;

/// Rounds to odd in a double, so that the rounding to float is the only one that counts.
float fused(float a, float b, float c) {
    const double product = static_cast<double>(a) * b;
    const double sum = product + c;
    const double share = sum - product;
    const double lost = (product - (sum - share)) + (c - share);
    const auto bits = std::bit_cast<std::uint64_t>(sum);
    const std::uint64_t toward_zero = bits - ((lost < 0) != (sum < 0) ? 1 : 0);
    return static_cast<float>(lost < 0 || lost > 0 ? std::bit_cast<double>(toward_zero | 1) : sum);
}

/// Integers wrap around, and so are added and multiplied without their sign.
template <class T>
using Wrapping = std::conditional_t<std::is_same_v<T, float>, float, Unsigned>;

template <class T>
T negated(T a) {
    return static_cast<T>(-static_cast<Wrapping<T>>(a));
}

template <class T>
T magnitude(T a) {
    if constexpr (std::is_same_v<T, float>) return std::fabs(a);
    if constexpr (std::is_same_v<T, Signed>) return a < 0 ? negated(a) : a;
    return a;
}

/// The chip does not trap, and gives all ones for a divisor of zero.
template <class T>
T quotient(T a, T b) {
    if constexpr (std::is_integral_v<T>) {
        if (b == 0) return static_cast<T>(-1);
        if (std::is_signed_v<T> && b == static_cast<T>(-1)) return negated(a);
    }
    return a / b;
}

template <class T>
T larger(T a, T b) {
    if constexpr (std::is_same_v<T, float>) return lane_max(a, b);
    return a > b ? a : b;
}

template <class T>
T smaller(T a, T b) {
    if constexpr (std::is_same_v<T, float>) return lane_min(a, b);
    return a < b ? a : b;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ASCSIM_LANE_FUNCTION(Name, sources, ...)                       \
    struct Name {                                                      \
        static constexpr int kSources = sources;                       \
        template <class T, class W = Wrapping<T>>                      \
        static T of(T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { \
            return static_cast<T>(__VA_ARGS__);                        \
        }                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

ASCSIM_LANE_FUNCTION(Sum, 2, W(a) + W(b));
ASCSIM_LANE_FUNCTION(Difference, 2, W(a) - W(b));
ASCSIM_LANE_FUNCTION(Product, 2, W(a) * W(b));
ASCSIM_LANE_FUNCTION(Quotient, 2, quotient(a, b));
ASCSIM_LANE_FUNCTION(Larger, 2, larger(a, b));
ASCSIM_LANE_FUNCTION(Smaller, 2, smaller(a, b));
ASCSIM_LANE_FUNCTION(Distance, 2, magnitude(static_cast<T>(W(a) - W(b))));
ASCSIM_LANE_FUNCTION(Leaked, 2, a > 0 ? a : a * b);
ASCSIM_LANE_FUNCTION(Fused, 3, fused(a, b, c));
ASCSIM_LANE_FUNCTION(ProductSum, 3, W(a) * W(b) + W(c));
ASCSIM_LANE_FUNCTION(Magnitude, 1, magnitude(a));
ASCSIM_LANE_FUNCTION(Negated, 1, negated(a));
ASCSIM_LANE_FUNCTION(Rectified, 1, larger(a, T{0}));
ASCSIM_LANE_FUNCTION(Exponential, 1, lane_exp(a));
ASCSIM_LANE_FUNCTION(ExpOfDifference, 2, lane_exp(a - b));
ASCSIM_LANE_FUNCTION(Logarithm, 1, lane_log(a));
ASCSIM_LANE_FUNCTION(BinaryLogarithm, 1, lane_log(a) * std::numbers::log2e_v<float>);
ASCSIM_LANE_FUNCTION(CommonLogarithm, 1, lane_log(a) * std::numbers::log10e_v<float>);
ASCSIM_LANE_FUNCTION(Root, 1, std::sqrt(a));
/// As on tensors, a signed element loses its sign bit.
ASCSIM_LANE_FUNCTION(ShiftedLeft, 2, W(b) < 64 ? W(a) << W(b) : 0);
ASCSIM_LANE_FUNCTION(ShiftedRight, 2, W(b) < 64 ? a >> W(b) : a >> 63 >> 1);
#undef ASCSIM_LANE_FUNCTION

/// An integer is held as a Signed, whether it has a sign or not.
template <class T>
struct Sources {
    int count;
    alignas(32) Values<T> a;
    alignas(32) Values<T> b;
    alignas(32) Values<T> c;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only what is loaded is used.
    Sources(const Operands& each, int how_many) : count(kRegisterBytes / width_of(each.step.call.type)) {
        const RegisterCall& call = each.step.call;
        load_elements(call.type, each.a.bytes.data(), a.data(), count);
        if (how_many > 2) load_elements(call.type, each.c.bytes.data(), c.data(), count);
        if (how_many < 2) return;
        if (!has(call, kWithScalar)) {
            load_elements(call.type, each.b.bytes.data(), b.data(), count);
            return;
        }
        load_elements(call.type, &call.scalar, b.data(), 1);
        std::fill_n(b.begin(), count, T{b[0]});
    }

    /// Leaves the results in `a`.
    template <class Function, class As>
    void apply() {
        run_vectorised([this, lanes = count] {
            for (int i = 0; i < lanes; ++i) {
                a[i] = static_cast<T>(Function::template of<As>(static_cast<As>(a[i]),
                                                                Function::kSources > 1 ? static_cast<As>(b[i]) : 0,
                                                                Function::kSources > 2 ? static_cast<As>(c[i]) : 0));
            }
        });
    }
};

void flush_subnormals(Values<float>& values, int count, DType type) {
    // What rounds to the smallest normal half stays.
    const float least = type == DType::Half ? 0x1.ffcp-15F : std::numeric_limits<float>::min();
    run_vectorised([&values, count, least] {
        for (int i = 0; i < count; ++i) values[i] = std::fabs(values[i]) < least ? values[i] * 0 : values[i];
    });
}

template <class Function, bool kFlushes = false>
void on_reals(const Operands& each) {
    const RegisterCall& call = each.step.call;
    Sources<float> sources(each, Function::kSources);
    const bool flushes = kFlushes && !has(call, kKeepsSubnormals);
    if (flushes) flush_subnormals(sources.a, sources.count, call.type);
    if (flushes && Function::kSources > 1) flush_subnormals(sources.b, sources.count, call.type);
    sources.template apply<Function, float>();
    if (flushes) flush_subnormals(sources.a, sources.count, call.type);
    store_elements(call.type, sources.a.data(), each.out.bytes.data(), sources.count, each.modes.saturates());
}

template <class Function, bool kMaySaturate = false>
void on_integers(const Operands& each) {
    const DType type = each.step.call.type;
    Sources<Signed> sources(each, Function::kSources);
    if (type == DType::Uint64) {
        sources.template apply<Function, Unsigned>();
    } else {
        sources.template apply<Function, Signed>();
    }
    store_elements(type, sources.a.data(), each.out.bytes.data(), sources.count,
                   kMaySaturate && integer_arithmetic_saturates(each.modes));
}

template <auto kOnReals, auto kOnIntegers>
void by_kind(const Operands& each) {
    (is_real(each.step.call.type) ? kOnReals : kOnIntegers)(each);
}

template <class Function, bool kMaySaturate = false>
constexpr auto kOnAny = by_kind<on_reals<Function>, on_integers<Function, kMaySaturate>>;

template <class Function>
void on_bits(const Operands& each) {
    for (int word = 0; word < kRegisterBytes / 8; ++word) {
        set_element<Unsigned>(each.out.bytes.data(), word,
                              Function()(element_at<Unsigned>(each.a.bytes.data(), word),
                                         element_at<Unsigned>(each.b.bytes.data(), word)));
    }
}

struct Inverted {
    Unsigned operator()(Unsigned a, Unsigned /*unused*/) const { return ~a; }
};

void truncate_lanes(const Operands& each) {
    const RegisterCall& call = each.step.call;
    Sources<float> sources(each, 1);
    round_to_integral(sources.a.data(), sources.count, static_cast<Rounding>(std::max(call.mode - 1, 0)));
    store_elements(call.type, sources.a.data(), each.out.bytes.data(), sources.count, each.modes.saturates());
}

void add_with_carry(const Operands& each) {
    const std::uint32_t flip = each.step.call.mode != 0 ? ~0U : 0;
    for (int i = 0; i < kRegisterBytes / 4; ++i) {
        const Unsigned sum = Unsigned{element_at<std::uint32_t>(each.a.bytes.data(), i)} +
                             (element_at<std::uint32_t>(each.b.bytes.data(), i) ^ flip) +
                             (element_at<std::uint32_t>(each.c.bytes.data(), i) & 1);
        set_element(each.out.bytes.data(), i, static_cast<std::uint32_t>(sum));
        set_element<std::uint32_t>(each.second.bytes.data(), i, sum >> 32 != 0 ? 0xff : 0);
    }
}

void multiply_wide(const Operands& each) {
    Sources<Signed> sources(each, 2);
    sources.apply<Product, Unsigned>();
    for (int i = 0; i < sources.count; ++i) {
        set_element(each.out.bytes.data(), i, static_cast<std::uint32_t>(sources.a[i]));
        set_element(each.second.bytes.data(), i, static_cast<std::uint32_t>(sources.a[i] >> 32));
    }
}

template <class T, class As>
void compare_as(const Operands& each) {
    const Sources<T> sources(each, 2);
    const int width = kRegisterBytes / sources.count;
    // In the order of CMPMODE, a bit each for less, equal, greater and unordered.
    constexpr std::array<int, 6> kTrueFor{1, 4, 2, 3, 6, 13};
    const int true_for = kTrueFor[each.step.call.mode];
    each.out.bytes = {};
    for (int i = 0, byte = 0; i < sources.count; ++i, byte += width) {
        const auto a = static_cast<As>(sources.a[i]);
        const auto b = static_cast<As>(sources.b[i]);
        const int relation = a < b ? 1 : a == b ? 2 : a > b ? 4 : 8;
        each.out.bytes[byte] = (relation & true_for) != 0 ? std::byte{0xff} : std::byte{0};
    }
}

void compare_lanes(const Operands& each) {
    const DType type = each.step.call.type;
    if (is_real(type)) return compare_as<float, float>(each);
    type == DType::Uint64 ? compare_as<Signed, Unsigned>(each) : compare_as<Signed, Signed>(each);
}

void fill_lanes(const Operands& each) {
    const int bits = 8 * width_of(each.step.call.type);
    const Unsigned ones = ~0ULL >> (64 - bits);
    const Unsigned word = (each.step.call.scalar & ones) * (~0ULL / ones);
    for (int i = 0; i < kRegisterBytes / 8; ++i) set_element(each.out.bytes.data(), i, word);
}

template <class T>
void count_lanes(const Operands& each) {
    Sources<T> sources(each, 2);
    const bool down = each.step.call.mode != 0;
    for (int i = 0; i < sources.count; ++i) sources.a[i] = static_cast<T>(down ? sources.count - 1 - i : i);
    sources.template apply<Sum, T>();
    store_elements(each.step.call.type, sources.a.data(), each.out.bytes.data(), sources.count, false);
}

constexpr DTypeSet kWhole = kByteTypes | kIntegerTypes | DTypeSet{DType::Int64, DType::Uint64};
constexpr DTypeSet kFloating = kRealTypes | DTypeSet{DType::Bfloat16};
constexpr DTypeSet kNumbers = kWhole | kFloating;
constexpr DTypeSet kWords{DType::Int32, DType::Uint32};

constexpr Row kRows[] = {
    {RegisterOp::Add, Flow::Lanes, Cost::Add, Cost::Integer, kOnAny<Sum, true>, kNumbers},
    {RegisterOp::Sub, Flow::Lanes, Cost::Add, Cost::Integer, kOnAny<Difference, true>, kNumbers},
    {RegisterOp::Mul, Flow::Lanes, Cost::Multiply, Cost::Integer, kOnAny<Product>, kNumbers},
    {RegisterOp::Div, Flow::Lanes, Cost::Divide, Cost::IntegerDivide,
     by_kind<on_reals<Quotient, true>, on_integers<Quotient>>, kWhole | kRealTypes},
    {RegisterOp::Max, Flow::Lanes, Cost::Simple, Cost::Simple, kOnAny<Larger>, kNumbers},
    {RegisterOp::Min, Flow::Lanes, Cost::Simple, Cost::Simple, kOnAny<Smaller>, kNumbers},
    {RegisterOp::AbsSub, Flow::Lanes, Cost::Add, Cost::Integer, kOnAny<Distance>, kNumbers},
    {RegisterOp::Leak, Flow::Lanes, Cost::Multiply, Cost::Multiply, on_reals<Leaked>, kRealTypes},
    {RegisterOp::MulAdd, Flow::Lanes, Cost::Multiply, Cost::Integer, by_kind<on_reals<Fused>, on_integers<ProductSum>>,
     kNumbers},
    {RegisterOp::Abs, Flow::Lanes, Cost::Simple, Cost::Integer, kOnAny<Magnitude>, kNumbers},
    {RegisterOp::Neg, Flow::Lanes, Cost::Simple, Cost::Integer, kOnAny<Negated>, kNumbers},
    {RegisterOp::Relu, Flow::Lanes, Cost::Simple, Cost::Simple, kOnAny<Rectified>, kNumbers},
    {RegisterOp::Exp, Flow::Lanes, Cost::Exp, Cost::Exp, on_reals<Exponential, true>, kRealTypes},
    {RegisterOp::ExpSub, Flow::Lanes, Cost::Exp, Cost::Exp, on_reals<ExpOfDifference, true>, kRealTypes},
    {RegisterOp::Ln, Flow::Lanes, Cost::Exp, Cost::Exp, on_reals<Logarithm, true>, kRealTypes},
    {RegisterOp::Log2, Flow::Lanes, Cost::Divide, Cost::Divide, on_reals<BinaryLogarithm, true>, kRealTypes},
    {RegisterOp::Log10, Flow::Lanes, Cost::Divide, Cost::Divide, on_reals<CommonLogarithm, true>, kRealTypes},
    {RegisterOp::Sqrt, Flow::Lanes, Cost::Divide, Cost::Divide, on_reals<Root, true>, kRealTypes},
    {RegisterOp::Truncate, Flow::Lanes, Cost::Integer, Cost::Integer, truncate_lanes, kFloating},
    {RegisterOp::And, Flow::Bytes, Cost::Simple, Cost::Simple, on_bits<std::bit_and<>>},
    {RegisterOp::Or, Flow::Bytes, Cost::Simple, Cost::Simple, on_bits<std::bit_or<>>},
    {RegisterOp::Xor, Flow::Bytes, Cost::Simple, Cost::Simple, on_bits<std::bit_xor<>>},
    {RegisterOp::Not, Flow::Bytes, Cost::Simple, Cost::Simple, on_bits<Inverted>},
    {RegisterOp::ShiftLeft, Flow::Lanes, Cost::Simple, Cost::Simple, on_integers<ShiftedLeft>, kWhole},
    {RegisterOp::ShiftRight, Flow::Lanes, Cost::Simple, Cost::Simple, on_integers<ShiftedRight>, kWhole},
    {RegisterOp::AddCarry, Flow::Lanes, Cost::Integer, Cost::Integer, add_with_carry, kWords},
    {RegisterOp::MulWide, Flow::Lanes, Cost::Integer, Cost::Integer, multiply_wide, kWords},
    {RegisterOp::Compare, Flow::Lanes, Cost::Simple, Cost::Simple, compare_lanes, kNumbers},
    {RegisterOp::Duplicate, Flow::Lanes, Cost::Simple, Cost::Simple, fill_lanes},
    {RegisterOp::Arange, Flow::Lanes, Cost::Add, Cost::Integer, by_kind<count_lanes<float>, count_lanes<Signed>>,
     kWhole | kRealTypes},
};

}  // namespace lanewise
}  // namespace

std::span<const Row> arithmetic_rows() { return lanewise::kRows; }

}  // namespace ascsim::reg
