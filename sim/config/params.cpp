#include "sim/config/params.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/base/text.h"
#include "sim/config/expression.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

constexpr std::size_t kMaxComputations = 1000;

/// The length of the name that the text starts with.
std::size_t leading_name(std::string_view text) {
    const auto* end = std::ranges::find_if(text, [](char c) { return !is_identifier(std::string{'_', c}); });
    const auto length = static_cast<std::size_t>(end - text.begin());
    return is_identifier(text.substr(0, length)) ? length : 0;
}

std::size_t closing_bracket(std::string_view text) {
    int depth = 0;
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (text[position] == '(') ++depth;
        if (text[position] == ')' && --depth == 0) return position;
    }
    return std::string_view::npos;
}

/// The copy of a parameter stands where it is used.
void move_to_place(Value& value, const std::string& old_path, const Value& place) {
    value.path = place.path + value.path.substr(value.path.starts_with(old_path) ? old_path.size() : 0);
    value.where = place.where;
    for (Value& item : value.items) move_to_place(item, old_path, place);
}

void require_plain_values(const Value& value, std::size_t depth) {
    if (value.is_null() || value.is_map()) throw value.expected("a value or a list");
    if (depth > kMaxYamlDepth)
        throw value.error(fmt::format("the nesting is over the limit of {} levels", kMaxYamlDepth), {}, Code::Limit);
    for (const Value& item : value.items) require_plain_values(item, depth + 1);
}

}  // namespace

Params::Params(const Value& definitions) : values_(definitions) {
    values_.as_map();
    for (Value& param : values_.items) {
        if (!is_identifier(param.name))
            throw param.error("a parameter's name must be an identifier",
                              "write {NAME: value}, with an ASCII colon and a space after it");
        expand(param, Fractions::Allow);
        require_plain_values(param, 1);
        entries_[param.name] = {names_.size(), param.is_scalar() && inexact_};
        names_.push_back(param.name);
    }
}

void Params::expand(Value& value, Fractions fractions) {
    for (Value& item : value.items) expand(item, fractions);
    inexact_ = false;
    if (value.text.find('$') == std::string::npos) return;
    const std::string written = value.text;
    expand_scalar(value);
    if (inexact_ && fractions == Fractions::Refuse) {
        throw value.error(fmt::format("{} is {}, which is not an integer", written, value.text),
                          "round down with //, or up with ceil_div(a, b); for a fraction, write an operand as 8.0");
    }
}

void Params::expand_scalar(Value& value) {
    const std::string_view rest = std::string_view(value.text).substr(1);
    if (value.text[0] == '$' && is_identifier(rest)) {
        Value copy = use(std::string(rest), value);
        move_to_place(copy, std::string(copy.path), value);
        copy.name = value.name;
        value = std::move(copy);
        return;
    }
    if (value.text.starts_with("$(") && closing_bracket(rest) == rest.size() - 1) value.quoted = false;
    value.text = expand_text(value);
}

std::string Params::expand_text(const Value& value) {
    std::string text;
    for (std::string_view rest = value.text; !rest.empty();) {
        const char first = rest[0];
        rest.remove_prefix(1);
        const std::size_t name = first == '$' ? leading_name(rest) : 0;
        if (name > 0) {
            const Value& param = use(std::string(rest.substr(0, name)), value);
            if (!param.is_scalar()) throw value.error(fmt::format("${} is not a single value", param.name));
            text += param.text;
            rest.remove_prefix(name);
        } else if (first == '$' && rest.starts_with('(')) {
            const std::size_t end = closing_bracket(rest);
            if (end == std::string_view::npos)
                throw value.error("$( is not closed", "inside [ ] or { }, put a value that has a comma in quotes");
            text += compute(rest.substr(1, end - 1), value);
            rest.remove_prefix(end + 1);
        } else {
            text += first;
            if (first == '$' && rest.starts_with('$')) rest.remove_prefix(1);
        }
    }
    return text;
}

const Value& Params::use(const std::string& name, const Value& place) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        const bool too_early = values_.find(name) != nullptr;
        throw place.error(fmt::format("unknown parameter '{}'", name),
                          too_early        ? "a parameter can use only the parameters that are defined before it"
                          : names_.empty() ? "define it under params, or write $$ for a dollar sign"
                                           : suggest_name(name, names_));
    }
    found->second.used = true;
    inexact_ = inexact_ || found->second.inexact;
    const Value& param = values_.items[found->second.position];
    spend(param, place);
    return param;
}

/// Parameters multiply each other as aliases do.
void Params::spend(const Value& copy, const Value& place) {
    spent_bytes_ += copy.text.size() + copy.name.size();
    if (++spent_values_ > kMaxYamlValues || spent_bytes_ > kMaxYamlBytes) {
        throw place.error(fmt::format("parameters expand to more than the limit of {} values or {} MiB of text",
                                      kMaxYamlValues, kMaxYamlBytes >> 20),
                          {}, Code::Limit);
    }
    for (const Value& item : copy.items) spend(item, place);
}

std::string Params::compute(std::string_view arithmetic, const Value& place) {
    if (++computations_ > kMaxComputations)
        throw place.error(fmt::format("$( ) is used more often than the limit of {} times", kMaxComputations), {},
                          Code::Limit);
    std::string text(arithmetic);
    std::erase(text, '$');
    Expression expression(text, names_, place);

    const bool was_inexact = inexact_;
    const auto mentions = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    bool real = std::ranges::any_of(std::array{".", "1e-", "sqrt", "exp(", "log", "pi"}, mentions);
    std::vector<double> operands;
    std::vector<const double*> columns;
    operands.reserve(expression.variables().size());
    for (const std::string& name : expression.variables()) {
        const Value& param = use(name, place);
        columns.push_back(&operands.emplace_back(param.as_number()));
        real = real || (!entries_.at(name).inexact && (!param.integer() || param.text.find('.') != std::string::npos));
    }
    double result = 0;
    bool lost_bits = std::ranges::any_of(operands, is_inexact_integer);
    expression.evaluate(columns, {&result, 1},
                        [&](std::span<double> step) { lost_bits = lost_bits || is_inexact_integer(step[0]); });

    if (!std::isfinite(result)) throw place.error(fmt::format("$({}) is {}", arithmetic, result));
    const bool whole = result == std::floor(result);
    inexact_ = was_inexact || (!whole && !real);
    if (lost_bits && !real) throw place.error(fmt::format("$({}) reaches 2^53, so it would not be exact", arithmetic));
    if (std::abs(result) <= 0x1p53 && whole) return std::to_string(static_cast<std::int64_t>(result));
    return fmt::format("{}", result);
}

}  // namespace ascsim
