// muparser parses. Its postfix code is then run a column at a time, which is several times quicker than its own
// evaluator and, unlike its bulk mode, starts no threads.
#include "sim/config/expression.h"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t kMaxExpressionBytes = 2000;

struct ExpressionFunction {
    std::string_view name;
    std::size_t arguments;
    Expression::ColumnFunction apply;
};

template <class Function>
constexpr ExpressionFunction define_function(std::string_view name, Function /*stateless*/) {
    constexpr std::size_t kArguments = std::is_invocable_v<Function, double>           ? 1
                                       : std::is_invocable_v<Function, double, double> ? 2
                                                                                       : 3;
    return {name, kArguments, [](const double* const* arguments, double* results, std::size_t count) {
                for (std::size_t i = 0; i < count; ++i) {
                    if constexpr (kArguments == 1) results[i] = Function{}(arguments[0][i]);
                    if constexpr (kArguments == 2) results[i] = Function{}(arguments[0][i], arguments[1][i]);
                    if constexpr (kArguments == 3)
                        results[i] = Function{}(arguments[0][i], arguments[1][i], arguments[2][i]);
                }
            }};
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

const std::vector<ExpressionFunction>& expression_functions() {
    static const std::vector<ExpressionFunction> functions{
        define_function("+", [](double a, double b) { return a + b; }),
        define_function("-", [](double a, double b) { return a - b; }),
        define_function("*", [](double a, double b) { return a * b; }),
        define_function("/", [](double a, double b) { return a / b; }),
        define_function("//", [](double a, double b) { return floored_quotient(a, b); }),
        define_function("%", [](double a, double b) { return floored_modulo(a, b); }),
        define_function("<", [](double a, double b) { return a < b; }),
        define_function("<=", [](double a, double b) { return a <= b; }),
        define_function(">", [](double a, double b) { return a > b; }),
        define_function(">=", [](double a, double b) { return a >= b; }),
        define_function("==", [](double a, double b) { return a == b; }),
        define_function("!=", [](double a, double b) { return a != b; }),
        define_function("&&", [](double a, double b) { return a != 0 && b != 0; }),
        define_function("||", [](double a, double b) { return a != 0 || b != 0; }),
        define_function("negative", [](double x) { return -x; }),
        define_function("abs", [](double x) { return std::abs(x); }),
        define_function("sign", [](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); }),
        define_function("floor", [](double x) { return std::floor(x); }),
        define_function("ceil", [](double x) { return std::ceil(x); }),
        define_function("trunc", [](double x) { return std::trunc(x); }),
        define_function("rint", [](double x) { return std::nearbyint(x); }),
        define_function("round", [](double x) { return std::nearbyint(x); }),
        define_function("round_away", [](double x) { return std::round(x); }),
        define_function("square", [](double x) { return x * x; }),
        define_function("reciprocal", [](double x) { return 1 / x; }),
        define_function("sqrt", [](double x) { return std::sqrt(x); }),
        define_function("rsqrt", [](double x) { return 1 / std::sqrt(x); }),
        define_function("exp", [](double x) { return std::exp(x); }),
        define_function("exp2", [](double x) { return std::exp2(x); }),
        define_function("expm1", [](double x) { return std::expm1(x); }),
        define_function("log", [](double x) { return std::log(x); }),
        define_function("ln", [](double x) { return std::log(x); }),
        define_function("log2", [](double x) { return std::log2(x); }),
        define_function("log10", [](double x) { return std::log10(x); }),
        define_function("log1p", [](double x) { return std::log1p(x); }),
        define_function("sin", [](double x) { return std::sin(x); }),
        define_function("cos", [](double x) { return std::cos(x); }),
        define_function("tan", [](double x) { return std::tan(x); }),
        define_function("asin", [](double x) { return std::asin(x); }),
        define_function("acos", [](double x) { return std::acos(x); }),
        define_function("atan", [](double x) { return std::atan(x); }),
        define_function("sinh", [](double x) { return std::sinh(x); }),
        define_function("cosh", [](double x) { return std::cosh(x); }),
        define_function("tanh", [](double x) { return std::tanh(x); }),
        define_function("asinh", [](double x) { return std::asinh(x); }),
        define_function("acosh", [](double x) { return std::acosh(x); }),
        define_function("atanh", [](double x) { return std::atanh(x); }),
        define_function("erf", [](double x) { return std::erf(x); }),
        define_function("erfc", [](double x) { return std::erfc(x); }),
        define_function("lgamma", [](double x) { return std::lgamma(x); }),
        define_function("relu", [](double x) { return larger_of(x, 0); }),
        define_function("sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }),
        define_function("silu", [](double x) { return x / (1 + std::exp(-x)); }),
        define_function("gelu", [](double x) { return x * std::erfc(-x / std::numbers::sqrt2) / 2; }),
        define_function("isnan", [](double x) { return std::isnan(x); }),
        define_function("isinf", [](double x) { return std::isinf(x); }),
        define_function("isfinite", [](double x) { return std::isfinite(x); }),
        define_function("bitnot", [](double x) { return -1 - x; }),
        define_function("pow", [](double a, double b) { return std::pow(a, b); }),
        define_function("atan2", [](double a, double b) { return std::atan2(a, b); }),
        define_function("hypot", [](double a, double b) { return std::hypot(a, b); }),
        define_function("fmod", [](double a, double b) { return std::fmod(a, b); }),
        define_function("min", [](double a, double b) { return smaller_of(a, b); }),
        define_function("max", [](double a, double b) { return larger_of(a, b); }),
        define_function("minimum", [](double a, double b) { return smaller_of(a, b); }),
        define_function("maximum", [](double a, double b) { return larger_of(a, b); }),
        define_function("ceil_div", [](double a, double b) { return std::ceil(a / b); }),
        define_function("align_up", [](double a, double b) { return std::ceil(a / b) * b; }),
        define_function("bitand", [](double a, double b) { return double(integer_bits(a) & integer_bits(b)); }),
        define_function("bitor", [](double a, double b) { return double(integer_bits(a) | integer_bits(b)); }),
        define_function("bitxor", [](double a, double b) { return double(integer_bits(a) ^ integer_bits(b)); }),
        define_function("clip", [](double x, double low, double high) { return smaller_of(larger_of(x, low), high); }),
        define_function("where", [](double condition, double a, double b) { return condition != 0 ? a : b; }),
    };
    return functions;
}

const ExpressionFunction& function_named(std::string_view name) {
    return *std::ranges::find(expression_functions(), name, &ExpressionFunction::name);
}

/// Each function is given to muparser as a stand-in that returns its position in the table, which is how a call in
/// the postfix code is recognised.
template <class... Arguments>
double position_of_function(void* function, Arguments... /*ignored*/) {
    return static_cast<double>(static_cast<const ExpressionFunction*>(function) - expression_functions().data());
}

double position_of(std::string_view name) {
    return static_cast<double>(&function_named(name) - expression_functions().data());
}

void declare_functions(mu::Parser& parser) {
    parser.EnableOptimizer(false);
    parser.ClearFun();
    parser.ClearConst();
    parser.ClearInfixOprt();
    parser.DefineNameChars("0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]");
    parser.DefineInfixOprt("-", [](double) { return position_of("negative"); });
    parser.DefineOprt(
        "//", [](double, double) { return position_of("//"); }, mu::prMUL_DIV);
    parser.DefineOprt(
        "%", [](double, double) { return position_of("%"); }, mu::prMUL_DIV);
    for (const ExpressionFunction& function : expression_functions()) {
        if (!is_identifier(function.name)) continue;
        const std::string name(function.name);
        void* data = const_cast<ExpressionFunction*>(&function);
        if (function.arguments == 1) parser.DefineFunUserData(name, position_of_function<double>, data);
        if (function.arguments == 2) parser.DefineFunUserData(name, position_of_function<double, double>, data);
        if (function.arguments == 3) parser.DefineFunUserData(name, position_of_function<double, double, double>, data);
    }
}

/// Null for a token that calls nothing. Both sides of `c ? a : b` are computed, so only its end is a call.
const ExpressionFunction* function_of(const mu::SToken& token) {
    static const std::map<mu::ECmdCode, std::string_view> operators{
        {mu::cmADD, "+"},  {mu::cmSUB, "-"},   {mu::cmMUL, "*"},  {mu::cmDIV, "/"},      {mu::cmPOW, "pow"},
        {mu::cmLT, "<"},   {mu::cmLE, "<="},   {mu::cmGT, ">"},   {mu::cmGE, ">="},      {mu::cmEQ, "=="},
        {mu::cmNEQ, "!="}, {mu::cmLAND, "&&"}, {mu::cmLOR, "||"}, {mu::cmENDIF, "where"}};
    if (token.Cmd != mu::cmFUNC) {
        const auto found = operators.find(token.Cmd);
        return found == operators.end() ? nullptr : &function_named(found->second);
    }
    const auto& call = token.Fun.cb;
    const double position = token.Fun.argc == 1   ? call.call_fun<1>(0.0)
                            : token.Fun.argc == 2 ? call.call_fun<2>(0.0, 0.0)
                                                  : call.call_fun<3>(0.0, 0.0, 0.0);
    return &expression_functions()[static_cast<std::size_t>(position)];
}

/// From the spellings of Python to muparser's, which also wants no space before a call's bracket.
std::string respell_expression(std::string_view original) {
    std::string text;
    for (const char c : original) {
        if (c == '(') text = trim(text);
        text += c == '\n' || c == '\t' ? ' ' : c;
        if (text.ends_with("**")) text.replace(text.size() - 2, 2, "^");
        if (text.ends_with("np.") && (text.size() == 3 || !is_identifier(text.substr(text.size() - 4, 2))))
            text.resize(text.size() - 3);
    }
    return text;
}

/// A hint for the first name that is called but is no function.
std::string unknown_function_hint(std::string_view text) {
    std::vector<std::string> names;
    for (const ExpressionFunction& function : expression_functions()) {
        if (is_identifier(function.name)) names.emplace_back(function.name);
    }
    for (std::size_t end = text.find('('); end != std::string_view::npos; end = text.find('(', end + 1)) {
        const std::size_t start = text.substr(0, end).find_last_of(" (),+-*/%^<>=!&|?:") + 1;
        const std::string_view name = text.substr(start, end - start);
        if (is_identifier(name) && std::ranges::find(names, name) == names.end())
            return fmt::format("there is no function '{}'; {}", name, suggest_name(name, names));
    }
    return "";
}

}  // namespace

Expression::Expression(std::string_view text, const std::vector<std::string>& names, const Value& place,
                       const NameKinds& kinds) {
    if (text.size() > kMaxExpressionBytes) {
        throw place.error(fmt::format("the expression is over the limit of {} bytes", kMaxExpressionBytes), {},
                          Code::Limit);
    }
    const std::string respelt = respell_expression(text);
    try {
        compile(respelt, names, place);
    } catch (const mu::ParserError& error) {
        throw place.error(fmt::format("cannot read '{}': {}", text, to_utf8(error.GetMsg())),
                          unknown_function_hint(respelt));
    }
    refuse_ambiguity(text, kinds, place);
}

void Expression::compile(const std::string& text, const std::vector<std::string>& names, const Value& place) {
    static const std::map<std::string, double> constants{{"pi", std::numbers::pi},
                                                         {"e", std::numbers::e},
                                                         {"inf", std::numeric_limits<double>::infinity()},
                                                         {"nan", kNotANumber}};
    mu::Parser parser;
    declare_functions(parser);
    parser.SetExpr(text);
    const mu::varmap_type used = parser.GetUsedVar();
    // A variable is recognised by its address.
    std::vector<double> slots(used.size());
    for (const auto& [name, address] : used) {
        if (std::ranges::find(names, name) != names.end()) {
            if (constants.contains(name)) {
                throw place.error(
                    fmt::format("'{}' is both a name in the run file and the constant {}", name, constants.at(name)),
                    "rename it; a tensor with another name is bound by its order");
            }
            parser.DefineVar(name, &slots[variables_.size()]);
            variables_.push_back(name);
        } else if (constants.contains(name)) {
            parser.DefineConst(name, constants.at(name));
        } else {
            throw place.error(fmt::format("unknown name '{}'", name), suggest_name(name, names));
        }
    }
    parser.Eval();

    std::size_t depth = 0;
    for (const mu::SToken* token = parser.GetByteCode().GetBase(); token->Cmd != mu::cmEND; ++token) {
        if (token->Cmd == mu::cmIF || token->Cmd == mu::cmELSE) continue;
        Step step;
        if (const ExpressionFunction* function = function_of(*token)) {
            step = {function->apply, function->arguments};
        } else if (token->Cmd == mu::cmVAR) {
            step.variable = static_cast<int>(token->Val.ptr - slots.data());
        } else if (token->Cmd == mu::cmVAL) {
            step.constant = token->Val.data2;
        } else {
            throw mu::ParserError("'=' assigns; compare with '=='");
        }
        if (depth < step.arguments) throw mu::ParserError("an operand is missing");
        depth = depth - step.arguments + 1;
        scratch_.resize(std::max(scratch_.size(), depth));
        steps_.push_back(step);
    }
    if (depth != 1) throw mu::ParserError("a comma stands outside a call");
}

void Expression::evaluate(std::span<const double* const> columns, std::span<double> results, const StepVisitor& visit) {
    for (std::vector<double>& column : scratch_) column.resize(results.size());
    std::vector<const double*> stack(scratch_.size());
    std::size_t depth = 0;
    for (const Step& step : steps_) {
        depth -= step.arguments;
        double* out = depth == 0 ? results.data() : scratch_[depth].data();
        if (step.function != nullptr) {
            step.function(&stack[depth], out, results.size());
        } else if (step.variable < 0) {
            std::fill_n(out, results.size(), step.constant);
        }
        if (visit && step.variable < 0) visit({out, results.size()});
        stack[depth++] = step.variable < 0 ? out : columns[static_cast<std::size_t>(step.variable)];
    }
    if (stack[0] != results.data()) std::copy_n(stack[0], results.size(), results.data());
}

}  // namespace ascsim
