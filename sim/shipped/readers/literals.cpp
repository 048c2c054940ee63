#include "sim/shipped/readers/literals.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/shipped/stated_case.h"

namespace ascsim {
namespace {

constexpr int kMaxLiteralDepth = 32;

/// JSON is nearly a part of Python's syntax, and files that Python wrote are often not quite JSON. One parser takes
/// both.
class LiteralParser {
public:
    LiteralParser(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

    Value whole() {
        if (next() == '\0') return {};
        Value first = value(0);
        if (next() == '\0') return first;
        if (!file_.empty()) throw problem("the end of the file");
        // A tuple needs no brackets.
        std::vector<Value> items{std::move(first)};
        while (take(',') && next() != '\0') items.push_back(value(1));
        if (next() != '\0') throw problem("a comma");
        return list_value(std::move(items));
    }

private:
    Error problem(std::string_view expected) const {
        const std::string found = at_ < text_.size() ? fmt::format("'{}'", to_utf8(text_.substr(at_, 1))) : "the end";
        return {Code::InvalidInput, fmt::format("expected {}, but found {}", expected, found), {{file_, line_}}};
    }

    /// The next character that is no blank and in no comment.
    char next() {
        for (; at_ < text_.size(); ++at_) {
            const char c = text_[at_];
            if (c == '\n') ++line_;
            if (c == '/' && at_ + 1 < text_.size() && (text_[at_ + 1] == '/' || text_[at_ + 1] == '*')) {
                const bool block = text_[at_ + 1] == '*';
                const std::size_t end = std::min(text_.find(block ? "*/" : "\n", at_ + 2), text_.size());
                line_ += static_cast<int>(std::count(text_.begin() + at_, text_.begin() + end, '\n'));
                at_ = std::min(block ? end + 1 : end - 1, text_.size() - 1);
            } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
                return c;
            }
        }
        return '\0';
    }

    bool take(char c) {
        if (next() != c) return false;
        ++at_;
        return true;
    }

    Value value(int depth) {
        if (depth > kMaxLiteralDepth) throw problem("less nesting");
        const char c = next();
        const int line = line_;
        Value parsed = c == '(' || c == '[' || c == '{' ? container(depth) : c == '"' || c == '\'' ? string() : word();
        parsed.where.line = line;
        return parsed;
    }

    Value container(int depth) {
        const char open = text_[at_++];
        const char close = open == '(' ? ')' : open == '[' ? ']' : '}';
        Value parsed{.kind = open == '{' ? Value::Kind::Map : Value::Kind::List};
        // (,) is an empty tuple in some tables.
        if (open == '(') take(',');
        while (!take(close)) {
            Value item = value(depth + 1);
            if (open == '{') {
                if (!take(':')) throw problem("a colon");
                std::string key = std::move(item.text);
                item = value(depth + 1);
                item.name = std::move(key);
            }
            parsed.items.push_back(std::move(item));
            if (!take(',') && next() != close) throw problem(fmt::format("a comma or '{}'", close));
        }
        return parsed;
    }

    Value string() {
        const char quote = text_[at_++];
        std::string text;
        for (; at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n'; ++at_) {
            if (text_[at_] == '\\' && at_ + 1 < text_.size() && text_[++at_] == 'u') text += '\\';
            text += text_[at_];
        }
        if (at_ == text_.size() || text_[at_] != quote) throw problem("the end of a string");
        ++at_;
        return scalar_value(std::move(text), true);
    }

    Value word() {
        const std::size_t end = std::min(text_.find_first_of(",:()[]{} \t\r\n", at_), text_.size());
        std::string text(text_.substr(at_, end - at_));
        if (text.empty()) throw problem("a value");
        at_ = end;
        // float('inf')
        if (text.ends_with("float") && take('(')) {
            text = text.substr(0, text.size() - 5) + (next() == '"' || next() == '\'' ? string() : word()).text;
            if (!take(')')) throw problem("')'");
        }
        return text == "None" || text == "null" ? Value{} : scalar_value(std::move(text));
    }

    std::string_view text_;
    std::string file_;
    std::size_t at_ = 0;
    int line_ = 1;
};

}  // namespace

Value load_json_file(const std::filesystem::path& file) {
    std::string text = read_text_file(file);
    // The second byte of a character in GBK may be a backslash.
    if (!is_utf8(text)) text = decode_text(text, "GB18030").value_or(text);
    return LiteralParser(text, file).whole();
}

Value parse_python_literal(std::string_view text) { return LiteralParser(text, {}).whole(); }

const Value& member_at(const Value& map, std::string_view key) {
    static const Value absent;
    const Value* found = map.is_map() ? map.find(key) : nullptr;
    return found != nullptr ? *found : absent;
}

std::string text_at(const Value& map, std::string_view key) { return member_at(map, key).text; }

}  // namespace ascsim
