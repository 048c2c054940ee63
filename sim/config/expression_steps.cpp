#include "sim/config/expression_steps.h"

#include <muParser.h>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <type_traits>
#include <utility>

namespace ascsim {
namespace {

/// muparser's operators are plain functions, with no place for a context.
thread_local struct StepRecording {
    std::size_t variables = 0;
    std::vector<ExpressionStep> steps;
    /// Each `b` of a `c ? a : b`, from its `:` until its `?`.
    std::vector<double> alternatives;

    std::size_t add(const ExpressionStep& step) {
        steps.push_back(step);
        return variables + steps.size() - 1;
    }
    std::size_t column_of(double value) {
        return value < 0 ? static_cast<std::size_t>(-1 - value) : add({.constant = value});
    }
} recording;

template <class Function, std::size_t... kPositions>
void apply_to_columns(const ExpressionStep::Arguments& arguments, double* results, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) results[i] = Function{}(arguments[kPositions][i]...);
}

template <class Function, std::size_t... kPositions>
double record_call(const std::array<double, sizeof...(kPositions)>& values) {
    return placeholder_for(
        recording.add({apply_to_columns<Function, kPositions...>, {recording.column_of(values[kPositions])...}}));
}

/// What muparser calls in place of a stateless function.
template <class Function>
auto recorder_for(Function /*function*/) {
    if constexpr (std::is_invocable_v<Function, double>) {
        return +[](double a) { return record_call<Function, 0>({a}); };
    } else if constexpr (std::is_invocable_v<Function, double, double>) {
        return +[](double a, double b) { return record_call<Function, 0, 1>({a, b}); };
    } else {
        return +[](double a, double b, double c) { return record_call<Function, 0, 1, 2>({a, b, c}); };
    }
}

template <class Function>
void define_function(mu::Parser& parser, const char* name, Function function) {
    parser.DefineFun(name, recorder_for(function));
}

template <class Function>
void define_operator(mu::Parser& parser, const char* name, unsigned priority, Function function) {
    parser.DefineOprt(name, recorder_for(function), priority);
}

/// As in NumPy, a NaN on either side gives NaN.
double larger_of(double a, double b) { return a > b || std::isnan(a) ? a : b; }
double smaller_of(double a, double b) { return a < b || std::isnan(a) ? a : b; }

/// The result has the divisor's sign, as in Python.
double floored_modulo(double a, double b) {
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// It agrees with floored_modulo: 1 // 0.1 is 9, as in Python, although 1 / 0.1 rounds to 10.
double floored_quotient(double a, double b) {
    const double quotient = std::nearbyint((a - floored_modulo(a, b)) / b);
    return std::isnan(quotient) ? std::floor(a / b) : quotient;
}

std::int64_t integer_bits(double value) { return std::abs(value) < 0x1p63 ? static_cast<std::int64_t>(value) : 0; }

constexpr auto kNegationOf = [](double x) { return -x; };
constexpr auto kPowerOf = [](double a, double b) { return std::pow(a, b); };
constexpr auto kChoiceOf = [](double condition, double a, double b) { return condition != 0 ? a : b; };

double record_alternative(double chosen, double otherwise) {
    recording.alternatives.push_back(otherwise);
    return chosen;
}

double record_choice(double condition, double chosen) {
    if (recording.alternatives.empty()) throw mu::ParserError("a '?' lacks its ':'");
    const double otherwise = recording.alternatives.back();
    recording.alternatives.pop_back();
    return recorder_for(kChoiceOf)(condition, chosen, otherwise);
}

/// muparser's own operators would compute with the placeholders.
void replace_operators(mu::Parser& parser) {
    parser.EnableBuiltInOprt(false);
    parser.DefineOprtChars("+-*/%^<>=!&|?:");
    define_operator(parser, "+", mu::prADD_SUB, [](double a, double b) { return a + b; });
    define_operator(parser, "-", mu::prADD_SUB, [](double a, double b) { return a - b; });
    define_operator(parser, "*", mu::prMUL_DIV, [](double a, double b) { return a * b; });
    define_operator(parser, "/", mu::prMUL_DIV, [](double a, double b) { return a / b; });
    define_operator(parser, "<", mu::prCMP, [](double a, double b) { return a < b; });
    define_operator(parser, "<=", mu::prCMP, [](double a, double b) { return a <= b; });
    define_operator(parser, ">", mu::prCMP, [](double a, double b) { return a > b; });
    define_operator(parser, ">=", mu::prCMP, [](double a, double b) { return a >= b; });
    define_operator(parser, "==", mu::prCMP, [](double a, double b) { return a == b; });
    define_operator(parser, "!=", mu::prCMP, [](double a, double b) { return a != b; });
    define_operator(parser, "&&", mu::prLAND, [](double a, double b) { return a != 0 && b != 0; });
    define_operator(parser, "||", mu::prLOR, [](double a, double b) { return a != 0 || b != 0; });
    parser.DefineOprt("^", recorder_for(kPowerOf), mu::prPOW, mu::oaRIGHT);
    parser.DefineOprt("?", record_choice, 0, mu::oaRIGHT);
    parser.DefineOprt(":", record_alternative, 0, mu::oaRIGHT);
    parser.DefineOprt("=", [](double, double) -> double { throw mu::ParserError("'=' assigns; compare with '=='"); });
}

}  // namespace

void define_expression_functions(mu::Parser& parser) {
    parser.EnableOptimizer(false);
    parser.ClearFun();
    parser.ClearConst();
    parser.ClearInfixOprt();
    parser.DefineInfixOprt("-", recorder_for(kNegationOf));
    define_operator(parser, "//", mu::prMUL_DIV, [](double a, double b) { return floored_quotient(a, b); });
    define_operator(parser, "%", mu::prMUL_DIV, [](double a, double b) { return floored_modulo(a, b); });
    define_function(parser, "negative", kNegationOf);
    define_function(parser, "pow", kPowerOf);
    define_function(parser, "where", kChoiceOf);
    define_function(parser, "abs", [](double x) { return std::abs(x); });
    define_function(parser, "sign", [](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); });
    define_function(parser, "floor", [](double x) { return std::floor(x); });
    define_function(parser, "ceil", [](double x) { return std::ceil(x); });
    define_function(parser, "trunc", [](double x) { return std::trunc(x); });
    define_function(parser, "rint", [](double x) { return std::nearbyint(x); });
    define_function(parser, "round", [](double x) { return std::nearbyint(x); });
    define_function(parser, "round_away", [](double x) { return std::round(x); });
    define_function(parser, "square", [](double x) { return x * x; });
    define_function(parser, "reciprocal", [](double x) { return 1 / x; });
    define_function(parser, "sqrt", [](double x) { return std::sqrt(x); });
    define_function(parser, "rsqrt", [](double x) { return 1 / std::sqrt(x); });
    define_function(parser, "exp", [](double x) { return std::exp(x); });
    define_function(parser, "exp2", [](double x) { return std::exp2(x); });
    define_function(parser, "expm1", [](double x) { return std::expm1(x); });
    define_function(parser, "log", [](double x) { return std::log(x); });
    define_function(parser, "ln", [](double x) { return std::log(x); });
    define_function(parser, "log2", [](double x) { return std::log2(x); });
    define_function(parser, "log10", [](double x) { return std::log10(x); });
    define_function(parser, "log1p", [](double x) { return std::log1p(x); });
    define_function(parser, "sin", [](double x) { return std::sin(x); });
    define_function(parser, "cos", [](double x) { return std::cos(x); });
    define_function(parser, "tan", [](double x) { return std::tan(x); });
    define_function(parser, "asin", [](double x) { return std::asin(x); });
    define_function(parser, "acos", [](double x) { return std::acos(x); });
    define_function(parser, "atan", [](double x) { return std::atan(x); });
    define_function(parser, "sinh", [](double x) { return std::sinh(x); });
    define_function(parser, "cosh", [](double x) { return std::cosh(x); });
    define_function(parser, "tanh", [](double x) { return std::tanh(x); });
    define_function(parser, "asinh", [](double x) { return std::asinh(x); });
    define_function(parser, "acosh", [](double x) { return std::acosh(x); });
    define_function(parser, "atanh", [](double x) { return std::atanh(x); });
    define_function(parser, "erf", [](double x) { return std::erf(x); });
    define_function(parser, "erfc", [](double x) { return std::erfc(x); });
    define_function(parser, "lgamma", [](double x) { return std::lgamma(x); });
    define_function(parser, "relu", [](double x) { return larger_of(x, 0); });
    define_function(parser, "sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); });
    define_function(parser, "silu", [](double x) { return x / (1 + std::exp(-x)); });
    define_function(parser, "gelu", [](double x) { return x * std::erfc(-x / std::numbers::sqrt2) / 2; });
    define_function(parser, "isnan", [](double x) { return std::isnan(x); });
    define_function(parser, "isinf", [](double x) { return std::isinf(x); });
    define_function(parser, "isfinite", [](double x) { return std::isfinite(x); });
    define_function(parser, "bitnot", [](double x) { return -1 - x; });
    define_function(parser, "atan2", [](double a, double b) { return std::atan2(a, b); });
    define_function(parser, "hypot", [](double a, double b) { return std::hypot(a, b); });
    define_function(parser, "fmod", [](double a, double b) { return std::fmod(a, b); });
    define_function(parser, "min", [](double a, double b) { return smaller_of(a, b); });
    define_function(parser, "max", [](double a, double b) { return larger_of(a, b); });
    define_function(parser, "minimum", [](double a, double b) { return smaller_of(a, b); });
    define_function(parser, "maximum", [](double a, double b) { return larger_of(a, b); });
    define_function(parser, "ceil_div", [](double a, double b) { return std::ceil(a / b); });
    define_function(parser, "align_up", [](double a, double b) { return std::ceil(a / b) * b; });
    define_function(parser, "bitand", [](double a, double b) { return double(integer_bits(a) & integer_bits(b)); });
    define_function(parser, "bitor", [](double a, double b) { return double(integer_bits(a) | integer_bits(b)); });
    define_function(parser, "bitxor", [](double a, double b) { return double(integer_bits(a) ^ integer_bits(b)); });
    define_function(parser, "clip",
                    [](double x, double low, double high) { return smaller_of(larger_of(x, low), high); });
}

std::vector<ExpressionStep> record_steps(mu::Parser& parser, std::size_t variables) {
    replace_operators(parser);
    recording = {.variables = variables};
    const double result = parser.Eval();
    if (parser.GetNumResults() != 1) throw mu::ParserError("there is a comma outside a function call");
    // A lone number has no step yet.
    recording.column_of(result);
    return std::move(recording.steps);
}

}  // namespace ascsim
