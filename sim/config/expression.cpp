#include "sim/config/expression.h"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t kMaxExpressionBytes = 2000;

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
std::string unknown_function_hint(std::string_view text, const mu::Parser& parser) {
    std::vector<std::string> names;
    for (const auto& [name, function] : parser.GetFunDef()) names.push_back(name);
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
    mu::Parser parser;
    try {
        compile(parser, respelt, names, place);
    } catch (const mu::ParserError& error) {
        throw place.error(fmt::format("cannot read '{}': {}", text, to_utf8(error.GetMsg())),
                          unknown_function_hint(respelt, parser));
    }
    refuse_ambiguity(text, kinds, place);
}

void Expression::compile(mu::Parser& parser, const std::string& text, const std::vector<std::string>& names,
                         const Value& place) {
    static const std::map<std::string, double> constants{{"pi", std::numbers::pi},
                                                         {"e", std::numbers::e},
                                                         {"inf", std::numeric_limits<double>::infinity()},
                                                         {"nan", kNotANumber}};
    define_expression_functions(parser);
    parser.DefineNameChars("0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]");
    parser.SetExpr(text);
    // This also checks the syntax.
    const mu::varmap_type used = parser.GetUsedVar();
    std::vector<double> placeholders;
    placeholders.reserve(used.size());
    for (const auto& [name, address] : used) {
        if (std::ranges::find(names, name) != names.end()) {
            if (constants.contains(name)) {
                throw place.error(
                    fmt::format("'{}' is both a name in the run file and the constant {}", name, constants.at(name)),
                    "rename it; a tensor with another name is bound by its order");
            }
            parser.DefineVar(name, &placeholders.emplace_back(placeholder_for(variables_.size())));
            variables_.push_back(name);
        } else if (constants.contains(name)) {
            parser.DefineConst(name, constants.at(name));
        } else {
            throw place.error(fmt::format("unknown name '{}'", name), suggest_name(name, names));
        }
    }
    steps_ = record_steps(parser, variables_.size());
}

void Expression::evaluate(std::span<const double* const> columns, std::span<double> results, const StepVisitor& visit) {
    if (steps_.empty()) {
        std::copy_n(columns.front(), results.size(), results.data());
        return;
    }
    scratch_.resize(steps_.size() * results.size());
    std::vector<const double*> known(columns.begin(), columns.end());
    known.reserve(known.size() + steps_.size());
    double* next = scratch_.data();
    for (const ExpressionStep& step : steps_) {
        const std::span out(&step == &steps_.back() ? results.data() : next, results.size());
        next += results.size();
        if (step.function == nullptr) {
            std::ranges::fill(out, step.constant);
        } else {
            const auto [a, b, c] = step.arguments;
            step.function({known[a], known[b], known[c]}, out.data(), out.size());
        }
        if (visit) visit(out);
        known.push_back(out.data());
    }
}

}  // namespace ascsim
