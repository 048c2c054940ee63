#include "models/isa/rule_text.h"

#include <fmt/core.h>

namespace ascsim {
namespace {

std::string range_in_words(const Allowed& allowed) {
    const Allowed any;
    if (allowed.low == allowed.high) return fmt::format("{}", allowed.low);
    if (allowed.low == any.low) return allowed.high == any.high ? "" : fmt::format("at most {}", allowed.high);
    if (allowed.high == any.high) return fmt::format("at least {}", allowed.low);
    return fmt::format("from {} to {}", allowed.low, allowed.high);
}

}  // namespace

std::string statement_of(const CallRule& rule) {
    if (rule.allowed.is_any()) return rule.text;
    const std::string range = range_in_words(rule.allowed);
    if (rule.allowed.multiple_of == 1) return fmt::format("{} must be {}", rule.text, range);
    return fmt::format("{} must be a multiple of {}{}{}", rule.text, rule.allowed.multiple_of,
                       range.empty() ? "" : ", ", range);
}

Fault breach_of(const CallRule& rule, std::string_view call, std::string_view found) {
    return {rule.kind, fmt::format("{}: {}{}{}", call, statement_of(rule), found.empty() ? "" : ", but ", found),
            rule.hint, rule.effect};
}

}  // namespace ascsim
