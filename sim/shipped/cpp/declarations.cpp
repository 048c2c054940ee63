// The evaluator's types, variables and constructors.
#include <algorithm>
#include <array>
#include <utility>

#include "sim/shipped/cpp/evaluator.h"
#include "sim/shipped/cpp/library.h"

namespace ascsim::cpp {
namespace {

constexpr std::array kQualifiers{"const",    "constexpr", "static", "inline",  "volatile",
                                 "typename", "struct",    "enum",   "mutable", "thread_local"};

}  // namespace

bool Evaluator::take_indirection(Span& span) const {
    bool indirect = false;
    while (tokens_.is(span, "*") || tokens_.is(span, "&") || tokens_.is(span, "&&") || tokens_.is(span, "const")) {
        indirect = indirect || !tokens_.is(span, "const");
        ++span.at;
    }
    return indirect;
}

std::optional<Evaluator::Type> Evaluator::read_type(Span& span) const {
    while (tokens_.is_name(span) && std::ranges::count(kQualifiers, tokens_[span.at].text) != 0) ++span.at;
    Type type;
    tokens_.take(span, "::");
    do {
        if (!tokens_.is_name(span)) return std::nullopt;
        type = {.name = tokens_[span.at++].text};
        tokens_.take_template(span, type.arguments);
    } while (tokens_.take(span, "::"));
    // As in `unsigned long long`.
    while (is_real_type(type.name) && tokens_.is_name(span) && is_real_type(tokens_[span.at].text))
        type.name = tokens_[span.at++].text;
    if (const auto alias = aliases_.find(type.name); alias != aliases_.end()) type = alias->second;
    type.indirect = take_indirection(span) || type.indirect;
    return type;
}

bool Evaluator::declare(Span span) {
    if (tokens_.is_name(span) && !tokens_.is(span, "::", 1) && find_variable(tokens_[span.at].text)) return false;
    auto type = read_type(span);
    if (!type || !tokens_.is_name(span) || type->name == "using" || type->name == "delete") return false;
    declare_one(span, *type);
    while (tokens_.take(span, ",")) {
        type->indirect = take_indirection(span);
        if (tokens_.is_name(span)) declare_one(span, *type);
    }
    return true;
}

void Evaluator::declare_one(Span& span, const Type& type) {
    const std::string& name = tokens_[span.at++].text;
    Ref value;
    if (tokens_.is(span, "[")) {
        const auto length = evaluate(tokens_.take_brackets(span))->integer();
        while (tokens_.is(span, "[")) tokens_.take_brackets(span);
        value = initial_value(span, {.name = "auto"});
        if (type.name == "char" && !type.indirect && value->is_list()) {
            const Ref letters = std::exchange(value, make(Object::Kind::Text));
            for (const Ref& each : letters->items) value->text += each->text;
        } else if (value->kind != Object::Kind::Text) {
            Refs given = value->is_list() ? value->items : Refs{};
            for (Ref& each : given) each = convert(type, each);
            const auto count = std::max<std::int64_t>(length.value_or(0), std::ssize(given));
            value = make_filled(count, *construct(type, {}, true, 0));
            if (value->repeats == 0) std::ranges::copy(given, value->items.begin());
            value->text = type.name;
        }
    } else {
        value = initial_value(span, type);
    }
    scopes_.back().push_back({name, std::move(value)});
}

Ref Evaluator::initial_value(Span& span, const Type& type) {
    const int line = tokens_[span.at].line;
    if (tokens_.take(span, "=") && !tokens_.is(span, "{")) {
        const Ref value = assignment(span);
        return type.indirect ? value : convert(type, value);
    }
    const bool braces = tokens_.is(span, "{");
    if (!braces && !tokens_.is(span, "(")) return construct(type, {}, false, line);
    return construct(type, evaluate_list(tokens_.take_brackets(span)), braces, line);
}

Ref Evaluator::construct(const Type& type, const Refs& arguments, bool braces, int line) {
    if (type.name == "auto") return braces ? copy_of(*make_list(arguments)) : make();
    if (type.indirect) return arguments.empty() ? make(Object::Kind::Null) : arguments[0];
    if (is_real_type(type.name)) return convert(type, arguments.empty() ? make_number(0) : arguments[0]);
    if (type.name == "string") return arguments.empty() ? make(Object::Kind::Text) : copy_of(*arguments[0]);
    if (type.name.ends_with("_ptr")) return arguments.empty() ? make(Object::Kind::Null) : arguments[0];
    if (is_container(type.name)) return construct_container(type, arguments, braces);
    if (structs_.contains(type.name)) return construct_record(type.name, arguments);
    if (is_plain_aggregate(type.name))
        return copy_of(!braces && arguments.size() == 1 ? *arguments[0] : *make_list(arguments));
    if (arguments.size() == 1 && arguments[0]->kind == Object::Kind::Word) return copy_of(*arguments[0]);
    listener_({type.name, arguments, nullptr, line});
    return copy_of(*make(Object::Kind::Made, type.name, arguments));
}

Ref Evaluator::construct_container(const Type& type, const Refs& arguments, bool braces) {
    const Nested nested(*this);
    Span inner = type.arguments;
    const Type element = read_type(inner).value_or(Type{.name = "auto"});
    Ref list = make_list({});
    if (exhausted()) return make();
    if (braces || arguments.empty()) {
        for (const Ref& each : arguments) list->items.push_back(convert(element, each));
    } else if (arguments[0]->is_list()) {
        list = copy_of(*arguments[0]);
    } else if (const auto count = arguments[0]->integer(); count && *count >= 0) {
        list = make_filled(*count,
                           *(arguments.size() > 1 ? convert(element, arguments[1]) : construct(element, {}, true, 0)));
    } else {
        return make();
    }
    list->text = element.name;
    return list;
}

Ref Evaluator::construct_record(const std::string& name, const Refs& arguments) {
    if (arguments.size() == 1 && arguments[0]->kind == Object::Kind::Record && arguments[0]->text == name)
        return copy_of(*arguments[0]);
    Ref record = make(Object::Kind::Record, name);
    {
        const Nested fields(*this);
        if (exhausted()) return make();
        // A copy, since a field's initialiser may define the struct again.
        for (const Span& field : std::vector(structs_[name])) declare(field);
        record->members = scopes_.back();
    }
    for (Member& field : record->members) field.object = copy_of(*field.object);
    if (const Function* constructor = function_for(name, arguments.size())) {
        call(*constructor, arguments, record);
        return record;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        // `.name = value` is a list with that one member.
        const Object& given = *arguments[i];
        if (given.is_list() && given.members.size() == 1) {
            if (const Ref field = record->member(given.members[0].name)) assign(*field, given.members[0].object);
        } else if (i < record->members.size()) {
            assign(*record->members[i].object, arguments[i]);
        }
    }
    return record;
}

Ref Evaluator::convert(const Type& type, const Ref& value) {
    if (type.indirect) return copy_of(*value);
    if (const auto real = is_real_type(type.name); real && value->is_number())
        return make_number(type.name == "bool" ? value->number != 0 : value->number, *real);
    // Braces have no element type yet.
    if (value->is_list() && value->text.empty() && value->repeats == 0) {
        if (is_real_type(type.name) && value->size() == 1) return convert(type, value->items[0]);
        const bool has_parts = is_container(type.name) || structs_.contains(type.name);
        if (has_parts || type.name.ends_with("Para")) return construct(type, value->items, true, 0);
    }
    return copy_of(*value);
}

Ref Evaluator::find_variable(const std::string& name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        for (auto each = scope->rbegin(); each != scope->rend(); ++each) {
            if (each->name == name) return each->object;
        }
    }
    return nullptr;
}

}  // namespace ascsim::cpp
