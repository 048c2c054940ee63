#include "sim/shipped/cpp/object.h"

#include <cmath>

namespace ascsim::cpp {
namespace {

/// A list that is given itself, over and over, must not fill the memory.
constexpr int kMaxCopyDepth = 10;
constexpr std::size_t kMaxTextBytes = 1 << 16;

using Kind = Object::Kind;

std::optional<bool> are_equal(const Object& left, const Object& right) {
    if (left.is_number() && right.is_number()) return left.number == right.number;
    if (left.kind == right.kind && (left.kind == Kind::Text || left.kind == Kind::Word)) return left.text == right.text;
    if (left.kind == Kind::Unknown || right.kind == Kind::Unknown) return std::nullopt;
    if (left.kind == Kind::Null || right.kind == Kind::Null) return left.kind == right.kind;
    return std::nullopt;
}

Ref make_truth(std::optional<bool> truth) { return truth ? make_number(*truth ? 1 : 0) : make(); }

Ref apply_to_bits(std::string_view symbol, std::int64_t a, std::int64_t b) {
    if (symbol == "&") return make_number(a & b);
    if (symbol == "|") return make_number(a | b);
    if (symbol == "^") return make_number(a ^ b);
    if (b < 0 || b > 63) return make();
    if (symbol == "<<") return make_number(std::ldexp(static_cast<long double>(a), static_cast<int>(b)));
    return symbol == ">>" ? make_number(a >> b) : make();
}

Ref apply_to_numbers(std::string_view symbol, const Object& left, const Object& right) {
    const long double a = left.number;
    const long double b = right.number;
    const bool real = left.kind == Kind::Real || right.kind == Kind::Real;
    if (symbol == "+") return make_number(a + b, real);
    if (symbol == "-") return make_number(a - b, real);
    if (symbol == "*") return make_number(a * b, real);
    if (symbol == "/") return b == 0 ? make() : make_number(a / b, real);
    if (symbol == "%") return b == 0 ? make() : make_number(std::fmod(a, b), real);
    if (symbol == "<") return make_truth(a < b);
    if (symbol == ">") return make_truth(a > b);
    if (symbol == "<=") return make_truth(a <= b);
    if (symbol == ">=") return make_truth(a >= b);
    const auto x = left.integer();
    const auto y = right.integer();
    return x && y ? apply_to_bits(symbol, *x, *y) : make();
}

}  // namespace

const Object& Object::item(std::size_t position) const {
    static const Object unknown;
    return position < size() ? *items[repeats != 0 ? 0 : position] : unknown;
}

Ref Object::member(std::string_view name) const {
    for (auto each = members.rbegin(); each != members.rend(); ++each) {
        if (each->name == name) return each->object;
    }
    return nullptr;
}

std::optional<std::int64_t> Object::integer() const {
    if (!is_number() || number != std::trunc(number) || std::fabs(number) > INT64_MAX) return std::nullopt;
    return static_cast<std::int64_t>(number);
}

std::optional<bool> Object::truth() const {
    if (is_number()) return number != 0;
    if (kind == Kind::Null) return false;
    if (kind == Kind::List || kind == Kind::Record || kind == Kind::Text) return true;
    return std::nullopt;
}

std::optional<std::vector<std::int64_t>> Object::integers() const {
    if (!is_list() || size() > kMaxListItems) return std::nullopt;
    std::vector<std::int64_t> numbers;
    for (std::size_t i = 0; i < size(); ++i) {
        const auto each = item(i).integer();
        if (!each) return std::nullopt;
        numbers.push_back(*each);
    }
    return numbers;
}

Ref make(Object::Kind kind, std::string text, Refs items) {
    return std::make_shared<Object>(Object{.kind = kind, .text = std::move(text), .items = std::move(items)});
}

Ref make_number(long double number, bool real) {
    Ref object = make(real ? Kind::Real : Kind::Integer);
    object->number = real ? number : std::trunc(number);
    return object;
}

Ref make_list(Refs items) { return make(Kind::List, {}, std::move(items)); }

Ref make_filled(std::size_t count, const Object& element) {
    Ref list = make_list({});
    if (count > kMaxListItems / (element.items.size() + element.members.size() + 1)) {
        list->repeats = count;
        count = 1;
    }
    for (std::size_t i = 0; i < count; ++i) list->items.push_back(copy_of(element));
    return list;
}

Ref copy_of(const Object& object, int depth) {
    if (depth > kMaxCopyDepth) return make();
    Ref copy = std::make_shared<Object>(object);
    for (Ref& each : copy->items) each = copy_of(*each, depth + 1);
    for (Member& each : copy->members) each.object = copy_of(*each.object, depth + 1);
    return copy;
}

void forget_items(Object& list) {
    if (!list.is_list() || list.size() == 0) return;
    list.repeats = list.size();
    list.items = {make()};
}

Ref apply_operator(std::string_view symbol, const Object& left, const Object& right) {
    if (symbol == "&&" || symbol == "||") {
        const bool decisive = symbol == "||";
        if (left.truth() == decisive || right.truth() == decisive) return make_truth(decisive);
        return left.truth() && right.truth() ? make_truth(!decisive) : make();
    }
    if (symbol == "==" || symbol == "!=") {
        const auto equal = are_equal(left, right);
        return equal ? make_truth(*equal == (symbol == "==")) : make();
    }
    if (symbol == "+" && left.kind == Kind::Text && right.kind == Kind::Text)
        return make(Kind::Text, (left.text + right.text).substr(0, kMaxTextBytes));
    return left.is_number() && right.is_number() ? apply_to_numbers(symbol, left, right) : make();
}

}  // namespace ascsim::cpp
