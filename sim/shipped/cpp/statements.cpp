// The evaluator's blocks, branches and loops.
#include <algorithm>
#include <array>
#include <utility>

#include "sim/shipped/cpp/evaluator.h"

namespace ascsim::cpp {
namespace {

/// Loops that only compute a reference, or print, must leave steps for what follows them.
constexpr std::int64_t kStepsKeptFromLoops = 250'000;
constexpr int kMaxStatementDepth = 256;
constexpr std::array kLeavingWords{"return", "continue", "break", "goto", "throw", "exit", "GTEST_SKIP"};

}  // namespace

Evaluator::Flow Evaluator::run_block(Span span) {
    const Nested block(*this);
    while (!span.empty() && !exhausted()) {
        if (const Flow flow = run_statement(span); flow != Flow::Next) return flow;
    }
    return Flow::Next;
}

Span Evaluator::take_statement(Span& span, int depth) const {
    const std::size_t first = span.at;
    const bool is_if = tokens_.is(span, "if");
    if (depth > kMaxStatementDepth) {
        span.at = span.end;
    } else if (is_if || tokens_.is(span, "for") || tokens_.is(span, "while") || tokens_.is(span, "switch") ||
               tokens_.is(span, "catch")) {
        ++span.at;
        tokens_.take(span, "constexpr");
        tokens_.take_brackets(span);
        take_statement(span, depth + 1);
        if (is_if && tokens_.take(span, "else")) take_statement(span, depth + 1);
    } else if (tokens_.is(span, "{")) {
        tokens_.take_brackets(span);
    } else if (tokens_.take(span, "try")) {
        take_statement(span, depth + 1);
    } else if (tokens_.is_name(span) && tokens_.is(span, "(", 1) &&
               tokens_[tokens_[span.at + 1].last + 1].kind == Token::Kind::Name) {
        // A macro that brings its own semicolon.
        span.at = tokens_[span.at + 1].last + 1;
    } else {
        tokens_.take_until(span, ";");
    }
    return {first, std::min(span.at, span.end)};
}

Evaluator::Flow Evaluator::run_statement(Span& span) {
    if (read_alias(span) || read_struct(span)) return Flow::Next;
    Span statement = take_statement(span);
    if (tokens_.take(statement, "try") || tokens_.take(statement, "do") || tokens_.is(statement, "{"))
        return run_block(tokens_.take_brackets(statement));
    if (tokens_.take(statement, "if")) return run_if(statement);
    for (const std::string_view word : {"for", "while", "switch"}) {
        if (!tokens_.take(statement, word)) continue;
        const Span head = tokens_.take_brackets(statement);
        if (word == "switch") return run_switch(head, tokens_.take_brackets(statement));
        return word == "for" ? run_for(head, statement) : run_loop(head, {}, statement);
    }
    if (tokens_.is(statement, "break")) return Flow::Break;
    if (tokens_.is(statement, "continue")) return Flow::Continue;
    if (tokens_.is(statement, "catch")) return Flow::Next;
    statement = tokens_.take_until(statement, ";");
    if (tokens_.take(statement, "return") || tokens_.is(statement, "GTEST_SKIP")) {
        if (tokens_.is(statement, "GTEST_SKIP")) listener_({tokens_[statement.at].text, {}, nullptr, 0});
        returned_ = evaluate(statement);
        return Flow::Return;
    }
    if (!declare(statement)) evaluate_list(statement);
    return Flow::Next;
}

Evaluator::Flow Evaluator::run_if(Span span) {
    tokens_.take(span, "constexpr");
    auto taken = evaluate(tokens_.take_brackets(span))->truth();
    const Span branch = take_statement(span);
    if (!taken) {
        // A branch that leaves is nearly always the handling of an error, and the test expects none.
        taken = true;
        for (std::size_t at = branch.at; at < branch.end; ++at)
            taken = *taken && std::ranges::count(kLeavingWords, tokens_[at].text) == 0;
    }
    if (*taken) return run_block(branch);
    return tokens_.take(span, "else") ? run_block(span) : Flow::Next;
}

void Evaluator::run_blindly(Span step, Span body) {
    const bool before = std::exchange(blind_, true);
    evaluate_list(step);
    run_block(body);
    blind_ = before;
}

Evaluator::Flow Evaluator::run_loop(Span condition, Span step, Span body) {
    for (std::size_t pass = 0;; ++pass) {
        const auto again = evaluate(condition)->truth();
        if (again == false) return Flow::Next;
        if (!again || blind_ || pass == kMaxListItems || steps_left_ < kStepsKeptFromLoops) {
            run_blindly(step, body);
            return Flow::Next;
        }
        const Flow flow = run_block(body);
        if (flow == Flow::Return || flow == Flow::Break) return flow == Flow::Return ? flow : Flow::Next;
        evaluate_list(step);
    }
}

Evaluator::Flow Evaluator::run_for(Span head, Span body) {
    const Nested loop(*this);
    Span rest = head;
    const Span first = tokens_.take_until(rest, ";");
    if (first.end == head.end) {
        const Span variable = tokens_.take_until(head, ":");
        return run_range_for(variable, head, body);
    }
    if (!declare(first)) evaluate_list(first);
    const Span condition = tokens_.take_until(rest, ";");
    return run_loop(condition, rest, body);
}

Evaluator::Flow Evaluator::run_range_for(Span variable, Span range, Span body) {
    const std::string& name = tokens_[variable.end - 1].text;
    const Type type = read_type(variable).value_or(Type{});
    const Ref list = evaluate(range);
    bool known = list->is_list() && list->repeats == 0;
    for (const Ref& each : known ? list->items : Refs{}) {
        known = steps_left_ >= kStepsKeptFromLoops || list->size() < 16;
        if (!known) break;
        const Nested pass(*this, {{name, type.indirect ? each : convert(type, each)}});
        const Flow flow = run_block(body);
        if (flow == Flow::Return || flow == Flow::Break) return flow == Flow::Return ? flow : Flow::Next;
    }
    if (known) return Flow::Next;
    if (type.indirect) forget_items(*list);
    const Nested pass(*this, {{name, make()}});
    run_blindly({}, body);
    return Flow::Next;
}

Evaluator::Flow Evaluator::run_switch(Span subject, Span body) {
    const Ref value = evaluate(subject);
    const Nested block(*this);
    bool entered = false;
    while (!body.empty() && !exhausted()) {
        if (tokens_.take(body, "case")) {
            const Ref label = evaluate(tokens_.take_until(body, ":"));
            entered = entered || apply_operator("==", *value, *label)->truth() == true;
        } else if (tokens_.take(body, "default")) {
            tokens_.take(body, ":");
            entered = entered || value->kind != Object::Kind::Unknown;
        } else if (!entered) {
            take_statement(body);
        } else if (const Flow flow = run_statement(body); flow != Flow::Next) {
            return flow == Flow::Break ? Flow::Next : flow;
        }
    }
    return Flow::Next;
}

}  // namespace ascsim::cpp
