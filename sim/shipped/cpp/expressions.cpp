// The evaluator's operators, literals and calls.
#include <cstdlib>

#include "sim/shipped/cpp/evaluator.h"
#include "sim/shipped/cpp/library.h"

namespace ascsim::cpp {
namespace {

constexpr int kMaxExpressionDepth = 200;

/// Zero for what is no binary operator.
int precedence_of(const std::string& symbol) {
    static const std::map<std::string, int> table{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                                  {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                                  {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = table.find(symbol);
    return found == table.end() ? 0 : found->second;
}

Ref number_literal(const std::string& text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if (!hexadecimal && text.find_first_of(".eE") != std::string::npos)
        return make_number(std::strtod(text.c_str(), nullptr), true);
    if (text.starts_with("0b")) return make_number(std::strtoull(text.c_str() + 2, nullptr, 2));
    return make_number(std::strtoull(text.c_str(), nullptr, 0));
}

Ref element_of(const Ref& list, const Object& index, bool written) {
    if (list->kind == Object::Kind::Text) return index.integer() == 0 ? list : make();
    if (written && (!index.integer() || list->repeats != 0)) forget_items(*list);
    return call_library_method(list, "at", {copy_of(index)});
}

class Deeper {
public:
    explicit Deeper(int& depth) : depth_(++depth) {}
    ~Deeper() { --depth_; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;

    bool too_deep() const { return depth_ > kMaxExpressionDepth; }

private:
    int& depth_;
};

Ref give_up(Span& span) {
    span.at = span.end;
    return make();
}

}  // namespace

Ref Evaluator::evaluate(Span span) { return assignment(span); }

Refs Evaluator::evaluate_list(Span span) {
    Refs values;
    while (!span.empty()) {
        if (tokens_.is(span, ".") && tokens_.is(span, "=", 2)) {
            const std::string& name = tokens_[span.at + 1].text;
            span.at += 3;
            values.push_back(make_list({}));
            values.back()->members = {{name, assignment(span)}};
        } else {
            values.push_back(assignment(span));
        }
        if (!tokens_.take_until(span, ",").empty()) values.back() = make();
    }
    return values;
}

void Evaluator::assign(Object& target, const Ref& value) {
    if (blind_) {
        target = {};
    } else if (target.is_number() && value->is_number()) {
        target = *make_number(value->number, target.kind == Object::Kind::Real);
    } else if (value->is_list() && value->text.empty() && target.kind == Object::Kind::Record) {
        target = *construct_record(std::string(target.text), value->items);
    } else {
        const std::string element = target.is_list() ? target.text : "";
        target = *copy_of(*value);
        if (!target.is_list() || !target.text.empty()) return;
        target.text = element;
        if (!structs_.contains(element)) return;
        for (Ref& each : target.items) each = convert({.name = element}, each);
    }
}

Ref Evaluator::assignment(Span& span) {
    const Deeper deeper(expression_depth_);
    if (deeper.too_deep()) return give_up(span);
    Ref left = binary(span, 1);
    if (tokens_.take(span, "?")) {
        const Ref yes = assignment(span);
        tokens_.take(span, ":");
        const Ref no = assignment(span);
        const auto truth = left->truth();
        return !truth ? make() : *truth ? yes : no;
    }
    const Token& symbol = tokens_[span.at];
    if (span.empty() || symbol.kind != Token::Kind::Symbol || !symbol.text.ends_with('=')) return left;
    ++span.at;
    const Ref right = assignment(span);
    assign(*left, symbol.text == "=" ? right : apply_operator(symbol.text.substr(0, 1), *left, *right));
    return left;
}

Ref Evaluator::binary(Span& span, int lowest) {
    Ref left = unary(span);
    while (!span.empty() && tokens_[span.at].kind == Token::Kind::Symbol) {
        const bool shift = tokens_.is(span, ">") && tokens_.is(span, ">", 1);
        const std::string symbol = shift ? ">>" : tokens_[span.at].text;
        const int precedence = precedence_of(symbol);
        if (precedence < lowest) break;
        span.at += shift ? 2 : 1;
        const Ref right = binary(span, precedence + 1);
        const bool steps_in_array = symbol == "+" && left->is_list();
        left = steps_in_array ? element_of(left, *right, false) : apply_operator(symbol, *left, *right);
    }
    return left;
}

Ref Evaluator::unary(Span& span) {
    const Deeper deeper(expression_depth_);
    if (deeper.too_deep() || --steps_left_ < 0) return give_up(span);
    if (tokens_.take(span, "&") || tokens_.take(span, "*") || tokens_.take(span, "+")) return unary(span);
    if (tokens_.take(span, "-")) return apply_operator("-", *make_number(0), *unary(span));
    if (tokens_.take(span, "~")) return apply_operator("-", *make_number(-1), *unary(span));
    if (tokens_.take(span, "!")) {
        const auto truth = unary(span)->truth();
        return truth ? make_number(*truth ? 0 : 1) : make();
    }
    if (!tokens_.is(span, "++") && !tokens_.is(span, "--")) return postfix(span);
    const std::string symbol = tokens_[span.at++].text.substr(1);
    Ref variable = unary(span);
    assign(*variable, apply_operator(symbol, *variable, *make_number(1)));
    return variable;
}

Ref Evaluator::postfix(Span& span) {
    Ref object = primary(span);
    while (true) {
        if (tokens_.is(span, "[")) {
            const Ref index = evaluate(tokens_.take_brackets(span));
            const std::string& next = tokens_[span.at].text;
            object = element_of(object, *index, next.ends_with('=') && precedence_of(next) == 0);
        } else if (tokens_.is(span, "(")) {
            const Refs arguments = evaluate_list(tokens_.take_brackets(span));
            object = object->kind == Object::Kind::Lambda ? call(Function(object->function), arguments) : make();
        } else if (tokens_.take(span, ".") || tokens_.take(span, "->")) {
            object = member(span, object);
        } else if (tokens_.is(span, "++") || tokens_.is(span, "--")) {
            Ref before = copy_of(*object);
            assign(*object, apply_operator(tokens_[span.at++].text.substr(1), *object, *make_number(1)));
            object = before;
        } else {
            return object;
        }
    }
}

Ref Evaluator::member(Span& span, const Ref& object) {
    if (!tokens_.is_name(span)) return make();
    const Token& name = tokens_[span.at++];
    const bool record = object->kind == Object::Kind::Record;
    if (Ref field = record ? object->member(name.text) : nullptr) return field;
    Span unused;
    if (Span rest = span; tokens_.take_template(rest, unused) && tokens_.is(rest, "(")) span = rest;
    if (!tokens_.is(span, "(")) {
        const bool of_pair = name.text == "first" || name.text == "second";
        return of_pair ? element_of(object, *make_number(name.text == "first" ? 0 : 1), false) : make();
    }
    Refs arguments = evaluate_list(tokens_.take_brackets(span));
    if (name.text == "push_back" && arguments.size() == 1) arguments[0] = convert({.name = object->text}, arguments[0]);
    if (const Function* method = record ? function_for(name.text, arguments.size()) : nullptr)
        return call(*method, arguments, object);
    if (object->kind != Object::Kind::Made) {
        if (blind_ && name.text.ends_with("_back")) *object = {};
        if (Ref result = call_library_method(object, name.text, arguments)) return result;
    }
    listener_({name.text, arguments, object.get(), name.line});
    if (object->kind != Object::Kind::Made || name.text.starts_with("Get") || name.text == "Build") return make();
    // A builder's method gives the builder.
    object->members.push_back({name.text, copy_of(*make_list(arguments))});
    return object;
}

Ref Evaluator::primary(Span& span) {
    if (span.empty()) return make();
    const Token& token = tokens_[span.at];
    if (token.kind == Token::Kind::Number) return number_literal(tokens_[span.at++].text);
    if (token.kind == Token::Kind::Text) {
        Ref text = make(Object::Kind::Text);
        while (!span.empty() && tokens_[span.at].kind == Token::Kind::Text) text->text += tokens_[span.at++].text;
        return text;
    }
    if (token.text == "{") return make_list(evaluate_list(tokens_.take_brackets(span)));
    if (token.text == "(") return parenthesised(span);
    if (token.text == "[") {
        Ref lambda = make(Object::Kind::Lambda);
        tokens_.take_brackets(span);
        if (tokens_.is(span, "(")) lambda->function.parameters = tokens_.take_brackets(span);
        while (!span.empty() && !tokens_.is(span, "{")) ++span.at;
        lambda->function.body = tokens_.take_brackets(span);
        return lambda;
    }
    return token.kind == Token::Kind::Name || token.text == "::" ? named(span) : make();
}

Ref Evaluator::parenthesised(Span& span) {
    const Span inside = tokens_.take_brackets(span);
    Span rest = inside;
    const auto type = find_variable(tokens_[inside.at].text) ? std::nullopt : read_type(rest);
    if (!type || !rest.empty()) return evaluate(inside);
    const bool operand_follows = !span.empty() && tokens_[span.at].kind != Token::Kind::Symbol;
    if (!type->indirect && !is_real_type(type->name) && !operand_follows) return evaluate(inside);
    const Ref operand = unary(span);
    return type->indirect ? operand : convert(*type, operand);
}

Ref Evaluator::named(Span& span) {
    if (Ref variable = tokens_.is(span, "::", 1) ? nullptr : find_variable(tokens_[span.at].text)) {
        ++span.at;
        return variable;
    }
    if (tokens_.is(span, "this") && tokens_.is(span, "->", 1)) {
        span.at += 2;
        return primary(span);
    }
    const int line = tokens_[span.at].line;
    Type type;
    tokens_.take(span, "::");
    do {
        if (!tokens_.is_name(span)) return make();
        type = {.name = tokens_[span.at++].text};
        tokens_.take_template(span, type.arguments);
    } while (tokens_.take(span, "::"));
    if (const auto alias = aliases_.find(type.name); alias != aliases_.end()) type = alias->second;
    if (tokens_.is(span, "{")) return construct(type, evaluate_list(tokens_.take_brackets(span)), true, line);
    if (tokens_.is(span, "(")) return call_named(type, evaluate_list(tokens_.take_brackets(span)), line);
    if (Ref constant = library_constant(type.name)) return constant;
    if (Ref variable = find_variable(type.name)) return variable;
    const auto function = functions_.find(type.name);
    if (function == functions_.end()) return make(Object::Kind::Word, type.name);
    Ref pointer = make(Object::Kind::Lambda);
    pointer->function = function->second;
    return pointer;
}

Ref Evaluator::call_named(const Type& callee, const Refs& arguments, int line) {
    const std::string& name = callee.name;
    if (name.ends_with("_cast") && arguments.size() == 1) {
        Span inner = callee.arguments;
        const auto type = read_type(inner);
        return !type || type->indirect ? arguments[0] : convert(*type, arguments[0]);
    }
    if (name == "GetParam" && parameter_) return parameter_;

    const Function* function = structs_.contains(name) ? nullptr : function_for(name, arguments.size());
    if (function != nullptr) return call(*function, arguments);
    if (Ref result = call_library_function(name, arguments)) {
        listener_({name, arguments, nullptr, line});
        return result;
    }
    return construct(callee, arguments, false, line);
}

}  // namespace ascsim::cpp
