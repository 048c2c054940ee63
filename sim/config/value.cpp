#include "sim/config/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// Up to here a double holds every integer.
constexpr double kLargestExactInteger = 0x1p53;

template <class Number, class... Base>
std::optional<Number> parse_whole(std::string_view text, Base... base) {
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
    return number;
}

/// A numeral without its sign, in lower case, and without the underscores that may group its digits.
struct Numeral {
    bool negative = false;
    std::string digits;

    explicit Numeral(std::string_view text) {
        text = trim(text);
        negative = text.starts_with('-');
        if (negative || text.starts_with('+')) text.remove_prefix(1);
        digits = to_lower(text);
        if (!digits.starts_with('_')) std::erase(digits, '_');
    }

    std::optional<std::uint64_t> as_integer() const {
        for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
            if (digits.starts_with(prefix)) return parse_whole<std::uint64_t>(digits.substr(2), base);
        }
        return parse_whole<std::uint64_t>(digits, 10);
    }

    std::optional<double> as_real() const {
        if (digits == ".inf") return std::numeric_limits<double>::infinity();
        if (digits == ".nan") return std::numeric_limits<double>::quiet_NaN();
        if (digits.starts_with('-')) return std::nullopt;
        if (const auto whole = as_integer()) return static_cast<double>(*whole);
        // 0.5f, as C++ writes it.
        const bool suffixed = digits.ends_with('f') && digits.find_first_of(".e") != std::string::npos;
        return parse_whole<double>(std::string_view(digits).substr(0, digits.size() - (suffixed ? 1 : 0)));
    }

    std::optional<std::uint64_t> magnitude() const {
        if (const auto whole = as_integer()) return whole;
        const std::optional<double> real = as_real();
        if (!real || *real != std::floor(*real) || *real > kLargestExactInteger) return std::nullopt;
        return static_cast<std::uint64_t>(*real);
    }
};

std::string quote_briefly(std::string_view text) {
    constexpr std::size_t kShown = 60;
    std::size_t end = std::min({text.size(), text.find('\n'), kShown});
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
    return fmt::format("'{}{}'", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string describe_found(const Value& value) {
    if (value.is_scalar()) return quote_briefly(value.text);
    if (value.is_list()) return "a list";
    return value.is_map() ? "a map" : "nothing";
}

/// For text that was meant as YAML's own punctuation but became part of a scalar.
std::string punctuation_hint(std::string_view text) {
    if (text.find("：") != std::string_view::npos || text.find("，") != std::string_view::npos)
        return "a full-width colon or comma does not separate values; use the ASCII ones";
    if (text.find("\xEF\xBC") != std::string_view::npos || text.find("\xEF\xBD") != std::string_view::npos)
        return "it has full-width characters; type them in ASCII";
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos && is_identifier(text.substr(0, colon))) return "put a space after the colon";
    return "";
}

}  // namespace

const Value* Value::find(std::string_view key) const {
    if (!is_map()) return nullptr;
    const auto found = std::ranges::find(items, key, &Value::name);
    return found == items.end() ? nullptr : &*found;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

const Value* Value::given(std::string_view key) const {
    const Value* member = find(key);
    return member != nullptr && !member->is_null() ? member : nullptr;
}

void Value::erase(std::string_view key) {
    if (const Value* member = find(key)) items.erase(items.begin() + (member - items.data()));
}

std::optional<std::int64_t> Value::integer() const {
    const Numeral numeral(text);
    const std::optional<std::uint64_t> magnitude = numeral.magnitude();
    if (!magnitude || *magnitude > std::uint64_t{INT64_MAX} + (numeral.negative ? 1 : 0)) return std::nullopt;
    return static_cast<std::int64_t>(numeral.negative ? 0 - *magnitude : *magnitude);
}

std::optional<std::uint64_t> Value::unsigned_integer() const {
    const Numeral numeral(text);
    const std::optional<std::uint64_t> magnitude = numeral.magnitude();
    return numeral.negative && magnitude != 0U ? std::nullopt : magnitude;
}

std::optional<double> Value::number() const {
    const Numeral numeral(text);
    const std::optional<double> real = numeral.as_real();
    return real && numeral.negative ? -*real : real;
}

std::optional<bool> Value::boolean() const {
    const std::string word = to_lower(trim(text));
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    return std::nullopt;
}

std::int64_t Value::as_integer(std::int64_t low, std::int64_t high) const {
    const std::optional<std::int64_t> result = integer();
    if (result && low <= *result && *result <= high) return *result;
    if (high != INT64_MAX) throw expected(fmt::format("an integer from {} to {}", low, high));
    throw expected(low == INT64_MIN ? "a 64-bit integer" : fmt::format("a 64-bit integer of at least {}", low));
}

std::uint64_t Value::as_unsigned() const {
    if (const auto result = unsigned_integer()) return *result;
    throw expected(fmt::format("an integer from 0 to {}", UINT64_MAX));
}

double Value::as_number() const {
    if (const auto result = number()) return *result;
    throw expected("a number");
}

bool Value::as_boolean() const {
    if (const auto result = boolean()) return *result;
    if (text == "0" || text == "1") return text == "1";
    throw expected("true or false");
}

const std::string& Value::as_text() const {
    if (!is_scalar()) throw expected("text");
    return text;
}

std::int64_t Value::as_size(std::int64_t low, std::int64_t high) const {
    constexpr std::array<std::pair<std::string_view, double>, 5> kUnits{
        {{"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}, {"b", 1}}};
    const std::string word = to_lower(trim(text));
    std::optional<double> bytes = number();
    for (const auto& [unit, factor] : kUnits) {
        if (bytes || !word.ends_with(unit)) continue;
        bytes = Value{.kind = Kind::Scalar, .text = word.substr(0, word.size() - unit.size())}.number();
        if (bytes) *bytes *= factor;
    }
    if (!bytes || *bytes != std::floor(*bytes)) throw expected("a size such as 4096, 192 KiB, 16 MiB or 1 GiB");
    if (*bytes < static_cast<double>(low) || *bytes > static_cast<double>(high))
        throw expected(fmt::format("a size from {} to {} bytes", low, high));
    return static_cast<std::int64_t>(*bytes);
}

const std::vector<Value>& Value::as_list() const {
    if (!is_list() && !is_null()) throw expected("a list, such as [a, b]");
    return items;
}

const std::vector<Value>& Value::as_map() const {
    if (!is_map() && !is_null()) throw expected("a map of keys to values");
    return items;
}

std::size_t Value::as_choice(const std::vector<std::string>& choices) const {
    for (std::size_t position = 0; position < choices.size(); ++position) {
        if (equal_ignoring_case(trim(text), choices[position])) return position;
    }
    Error failure = expected("one of " + join(choices));
    if (nearest_name(text, choices)) failure.diagnostic.hint = suggest_name(text, choices);
    throw Error(std::move(failure));
}

void Value::allow_keys(const std::vector<std::string>& keys) const {
    for (const Value& member : as_map()) {
        if (std::ranges::find(keys, member.name) != keys.end()) continue;
        const std::string hint = punctuation_hint(member.name);
        const Value place{.path = path, .where = member.where};
        throw place.error("unknown key " + quote_briefly(member.name),
                          hint.empty() ? suggest_name(member.name, keys) : hint);
    }
}

const Value& Value::at(std::string_view key) const {
    as_map();
    if (const Value* member = given(key)) return *member;
    if (const Value* empty = find(key)) throw empty->expected("a value");
    throw error(fmt::format("the key '{}' is missing", key));
}

Error Value::error(std::string_view problem, std::string hint, Code code) const {
    std::string message = path.empty() ? std::string(problem) : fmt::format("{}: {}", path, problem);
    if (where.file.empty()) return {code, message + " (on the command line)", {}, std::move(hint)};
    return {code, std::move(message), {where}, std::move(hint)};
}

Error Value::expected(std::string_view what) const {
    return error(fmt::format("expected {}, but found {}", what, describe_found(*this)), punctuation_hint(text));
}

Override parse_override(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos || trim(assignment.substr(0, equals)).empty()) {
        throw Error(Code::InvalidInput, fmt::format("expected KEY=VALUE, but found {}", quote_briefly(assignment)), {},
                    "for example, --set defines.BUFFER_NUM=1");
    }
    return {std::string(trim(assignment.substr(0, equals))), std::string(assignment.substr(equals + 1))};
}

}  // namespace ascsim
