// The evaluator's reading of a file's functions, structs and tests, and its calls of them.
#include "sim/shipped/cpp/evaluator.h"

namespace ascsim::cpp {
namespace {

/// For one test or one program.
constexpr std::int64_t kMaxSteps = 400'000;
constexpr std::size_t kMaxScopes = 96;

}  // namespace

Evaluator::Evaluator(const std::filesystem::path& file, std::function<void(const Call&)> listener)
    : tokens_(file), listener_(std::move(listener)), scopes_(1), steps_left_(kMaxSteps) {
    read_definitions(tokens_.all(), {});
}

bool Evaluator::exhausted() { return --steps_left_ < 0 || scopes_.size() > kMaxScopes; }

void Evaluator::read_definitions(Span span, const std::string& owner) {
    if (++expression_depth_ > static_cast<int>(kMaxScopes)) span.at = span.end;
    while (!span.empty()) {
        Span unused;
        if (tokens_.is(span, ":", 1) || (tokens_.is(span, "extern") && tokens_.is(span, "{", 2))) {
            span.at += 2;
        } else if (tokens_.take(span, "template")) {
            tokens_.take_template(span, unused);
        } else if (tokens_.take(span, "namespace")) {
            while (tokens_.is_name(span) || tokens_.is(span, "::")) ++span.at;
        } else if (tokens_.is(span, "{")) {
            read_definitions(tokens_.take_brackets(span), owner);
        } else if (!read_alias(span) && !read_struct(span) && !read_function(span)) {
            const Span statement = tokens_.take_until(span, ";");
            if (!owner.empty() && !tokens_.is(statement, "static")) {
                structs_[owner].push_back(statement);
            } else {
                declare(statement);
            }
        }
    }
    --expression_depth_;
}

bool Evaluator::read_alias(Span& span) {
    if (!tokens_.is(span, "using") || !tokens_.is(span, "=", 2)) return false;
    Span alias = tokens_.take_until(span, ";");
    const std::string name = tokens_[alias.at + 1].text;
    alias.at += 3;
    if (const auto type = read_type(alias)) aliases_[name] = *type;
    return true;
}

bool Evaluator::read_struct(Span& span) {
    const bool has_body = tokens_.is(span, "{", 2) || tokens_.is(span, ":", 2);
    if (!has_body || !(tokens_.is(span, "struct") || tokens_.is(span, "class"))) return false;
    const std::string name = tokens_[span.at + 1].text;
    for (; !span.empty() && !tokens_.is(span, "{"); ++span.at) {
        Span argument{span.at + 2, span.end};
        if (!tokens_.is(span, "TestWithParam") && !tokens_.is(span, "WithParamInterface")) continue;
        if (const auto type = read_type(argument)) parameter_types_[name] = *type;
    }
    structs_[name].clear();
    read_definitions(tokens_.take_brackets(span), name);
    for (Span rest = tokens_.take_until(span, ";"); tokens_.is_name(rest); tokens_.take(rest, ","))
        declare_one(rest, {.name = name});
    return true;
}

bool Evaluator::read_function(Span& span) {
    Span rest = span;
    for (Span unused; !tokens_.is(rest, "(") || tokens_[rest.at - 1].text == "__attribute__";) {
        if (rest.empty() || tokens_.is(rest, ";") || tokens_.is(rest, "=") || tokens_.is(rest, "{")) return false;
        if (!tokens_.take_template(rest, unused)) rest.at = tokens_[rest.at].last + 1;
    }
    const Token& name = tokens_[rest.at - 1];
    const bool destructor = tokens_[rest.at - 2].text == "~";
    Function function{.parameters = tokens_.take_brackets(rest)};
    const std::vector<Span> parts = tokens_.split_declarations(function.parameters);
    if (name.text.starts_with("INSTANTIATE_TEST") && parts.size() >= 3) {
        instantiations_.emplace(tokens_[parts[1].at].text, parts[2]);
        span = rest;
        return true;
    }
    while (!rest.empty() && !tokens_.is(rest, "{") && !tokens_.is(rest, ";") && !tokens_.is(rest, ":"))
        rest.at = tokens_[rest.at].last + 1;
    if (tokens_.take(rest, ":")) {
        function.initialisers.at = rest.at;
        for (; tokens_.is_name(rest); tokens_.take(rest, ",")) rest.at = tokens_[rest.at + 1].last + 1;
        function.initialisers.end = rest.at;
    }
    if (!tokens_.is(rest, "{")) return false;
    function.body = tokens_.take_brackets(rest);
    span = rest;
    if ((name.text == "TEST" || name.text == "TEST_F" || name.text == "TEST_P") && parts.size() == 2) {
        tests_.push_back(
            {tokens_[parts[0].at].text, tokens_[parts[1].at].text, name.line, function.body, name.text == "TEST_P"});
    } else if (!destructor) {
        functions_.emplace(name.text, function);
    }
    return true;
}

/// Of overloads, the one with the fewest parameters that takes so many arguments.
const Function* Evaluator::function_for(const std::string& name, std::size_t arguments) const {
    const Function* best = nullptr;
    std::size_t fewest = SIZE_MAX;
    for (auto [each, end] = functions_.equal_range(name); each != end; ++each) {
        const std::size_t count = tokens_.split_declarations(each->second.parameters).size();
        if (count < arguments || count >= fewest) continue;
        best = &each->second;
        fewest = count;
    }
    return best;
}

Ref Evaluator::call(const Function& function, const Refs& arguments, const Ref& self) {
    const Nested fields(*this, self ? self->members : Scope{});
    const Nested parameters(*this);
    if (exhausted()) return make();
    std::size_t position = 0;
    for (Span each : tokens_.split_declarations(function.parameters)) {
        const Ref given = position < arguments.size() ? arguments[position] : nullptr;
        ++position;
        const auto type = read_type(each);
        if (!type || !tokens_.is_name(each)) continue;
        const std::string& name = tokens_[each.at].text;
        const bool shared = type->indirect || tokens_.is(each, "[", 1);
        tokens_.take_until(each, "=");
        const Ref value = given ? given : evaluate(each);
        const bool braces_for_struct = value->is_list() && structs_.contains(type->name);
        Ref bound = shared && !braces_for_struct ? value : convert(*type, value);
        scopes_.back().push_back({name, std::move(bound)});
    }
    for (Span each : tokens_.split_declarations(function.initialisers)) {
        const Ref field = self ? self->member(tokens_[each.at++].text) : nullptr;
        if (field) assign(*field, evaluate(tokens_.take_brackets(each)));
    }
    return run_block(function.body) == Flow::Return ? returned_ : make();
}

Refs Evaluator::parameters_of(const Test& test) {
    Refs parameters;
    steps_left_ = kMaxSteps;
    for (auto [each, end] = instantiations_.equal_range(test.suite); each != end; ++each) {
        const Ref values = evaluate(each->second);
        if (!values->is_list()) continue;
        for (const Ref& value : values->items) parameters.push_back(convert(parameter_types_[test.suite], value));
    }
    return parameters;
}

void Evaluator::run(const Test& test, Ref parameter) {
    steps_left_ = kMaxSteps;
    parameter_ = std::move(parameter);
    call({.body = test.body}, {}, structs_.contains(test.suite) ? construct_record(test.suite, {}) : nullptr);
}

void Evaluator::run_main() {
    steps_left_ = kMaxSteps;
    if (const Function* main = function_for("main", 0)) call(*main, {make_number(1), make_list({make()})});
}

}  // namespace ascsim::cpp
