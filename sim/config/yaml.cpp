// yaml-cpp's events are recorded and counted first, and become a tree only if the whole stream is within the limits.
#include "sim/config/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::size_t kMaxExpandedBytes = 4 * kMaxYamlBytes;
constexpr std::size_t kMaxKeyBytes = 256;

Error yaml_error(const std::string& file, int line, std::string_view problem, std::string hint = {},
                 Code code = Code::InvalidInput) {
    return Value{.where = {file, line}}.error(problem, std::move(hint), code);
}

Error too_deep(const std::string& file, int line) {
    return yaml_error(file, line, fmt::format("the nesting is over the limit of {} levels", kMaxYamlDepth), {},
                      Code::Limit);
}

Error too_many_values(const std::string& file, int line) {
    return yaml_error(file, line,
                      fmt::format("with aliases expanded, the file is over the limit of {} values or {} MiB of text",
                                  kMaxYamlValues, kMaxExpandedBytes >> 20),
                      "put large data in a .bin or .npy file", Code::Limit);
}

/// The path of a member or an element. A long one is cut, or deep nesting would multiply the memory that keys take.
std::string path_below(const std::string& parent, const std::string& step) {
    constexpr std::size_t kLongestPath = 120;
    if (parent.size() > kLongestPath) return "..." + step;
    return parent + (parent.empty() || step.starts_with('[') ? "" : ".") + step;
}

void assign_paths(Value& value, std::string path) {
    value.path = std::move(path);
    for (std::size_t position = 0; position < value.items.size(); ++position) {
        Value& item = value.items[position];
        assign_paths(item, path_below(value.path, value.is_map() ? item.name : fmt::format("[{}]", position)));
    }
}

/// A node as parsed. An alias is the number of the node that it names, so it takes no room.
struct ParsedNode {
    Value::Kind kind = Value::Kind::Null;
    int line = 0;
    bool quoted = false;
    bool complete = true;
    std::string text;
    /// For a map, keys and values alternate.
    std::vector<std::size_t> children;
    /// With everything below it.
    std::size_t values = 1;
    std::size_t bytes = 0;
    std::size_t height = 0;
};

class NodeRecorder : public YAML::EventHandler {
public:
    explicit NodeRecorder(std::string file) : file_(std::move(file)) {}

    void OnDocumentStart(const YAML::Mark& mark) override {
        // On a token that cannot start a document, yaml-cpp gives empty documents forever.
        if (mark.pos == document_start_) throw YAML::ParserException(mark, "unexpected character");
        document_start_ = mark.pos;
        anchors_.clear();
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { attach(add({}, mark, anchor)); }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        const bool quoted = tag == "!" || tag.ends_with(":str");
        if (!is_utf8(text)) {
            throw yaml_error(file_, mark.line + 1, fmt::format("the value '{:.40}' is not UTF-8", to_utf8(text)),
                             "save the file as UTF-8; only comments may be in GBK or another encoding");
        }
        attach(add({.kind = Value::Kind::Scalar, .quoted = quoted, .text = text, .bytes = text.size()}, mark, anchor));
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end() || !nodes_[found->second].complete)
            throw yaml_error(file_, mark.line + 1, "an alias refers to a value that contains it");
        count(nodes_[found->second], mark);
        attach(found->second);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open_.push_back(add({.kind = Value::Kind::List, .complete = false, .height = 1}, mark, anchor));
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open_.push_back(add({.kind = Value::Kind::Map, .complete = false, .height = 1}, mark, anchor));
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    std::vector<Value> documents() const {
        std::vector<Value> result;
        for (const std::size_t root : roots_) {
            result.push_back(build(root));
            assign_paths(result.back(), "");
        }
        return result;
    }

private:
    void count(const ParsedNode& node, const YAML::Mark& mark) {
        values_ += node.values;
        bytes_ += node.bytes;
        if (open_.size() + node.height > kMaxYamlDepth) throw too_deep(file_, mark.line + 1);
        if (values_ > kMaxYamlValues || bytes_ > kMaxExpandedBytes) throw too_many_values(file_, mark.line + 1);
    }

    std::size_t add(ParsedNode node, const YAML::Mark& mark, YAML::anchor_t anchor) {
        count(node, mark);
        node.line = mark.line + 1;
        if (anchor != YAML::NullAnchor) anchors_[anchor] = nodes_.size();
        nodes_.push_back(std::move(node));
        return nodes_.size() - 1;
    }

    void attach(std::size_t child) {
        if (open_.empty()) {
            roots_.push_back(child);
            return;
        }
        ParsedNode& parent = nodes_[open_.back()];
        parent.children.push_back(child);
        parent.values += nodes_[child].values;
        parent.bytes += nodes_[child].bytes;
        parent.height = std::max(parent.height, nodes_[child].height + 1);
    }

    void close() {
        const std::size_t node = open_.back();
        open_.pop_back();
        nodes_[node].complete = true;
        attach(node);
    }

    Value build(std::size_t number) const {
        const ParsedNode& node = nodes_[number];
        Value value{.kind = node.kind, .text = node.text, .where = {file_, node.line}, .quoted = node.quoted};
        if (value.is_map()) {
            value.items = build_members(node);
        } else {
            value.items.reserve(node.children.size());
            for (const std::size_t child : node.children) value.items.push_back(build(child));
        }
        return value;
    }

    Value build_member(std::size_t key_number, std::size_t value_number) const {
        const ParsedNode& key = nodes_[key_number];
        if (key.kind != Value::Kind::Scalar || key.text.empty() || key.text.size() > kMaxKeyBytes)
            throw yaml_error(file_, key.line, fmt::format("a key must be a name of at most {} bytes", kMaxKeyBytes));
        Value member = build(value_number);
        member.name = key.text;
        member.where.line = key.line;
        return member;
    }

    std::vector<Value> build_members(const ParsedNode& map) const {
        std::vector<Value> members;
        std::vector<Value> inherited;
        std::map<std::string, int> lines;
        for (std::size_t position = 0; position + 1 < map.children.size(); position += 2) {
            Value member = build_member(map.children[position], map.children[position + 1]);
            if (!members.empty()) refuse_split_call(members.back(), member);
            const auto [first, is_new] = lines.try_emplace(member.name, member.where.line);
            if (!is_new) {
                Error error = member.error(fmt::format("the key '{}' is repeated", member.name), "remove one of them");
                if (!file_.empty()) error.diagnostic.locations.push_back({file_, first->second, "first given here"});
                throw Error(std::move(error));
            }
            if (member.name != "<<") {
                members.push_back(std::move(member));
            } else {
                inherited = member.is_list() ? std::move(member.items) : std::vector{std::move(member)};
            }
        }
        for (const Value& base : inherited) {
            for (const Value& member : base.as_map()) {
                if (lines.try_emplace(member.name).second) members.push_back(member);
            }
        }
        return members;
    }

    /// In {formula: max(x, y)} YAML sees a second key, `y)`.
    static void refuse_split_call(const Value& previous, const Value& member) {
        if (member.is_null() && !previous.quoted &&
            std::ranges::count(previous.text, '(') > std::ranges::count(previous.text, ')')) {
            throw previous.error(
                fmt::format("the value of '{}' ends at a comma, as '{}'", previous.name, previous.text),
                "inside { }, put a value that has a comma in quotes");
        }
    }

    std::string file_;
    std::vector<ParsedNode> nodes_;
    std::vector<std::size_t> roots_;
    std::vector<std::size_t> open_;
    std::map<YAML::anchor_t, std::size_t> anchors_;
    std::size_t values_ = 0;
    std::size_t bytes_ = 0;
    int document_start_ = -1;
};

/// Editors put in line ends and spaces that YAML does not know.
std::string tidy_yaml_text(std::string_view bytes) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    constexpr std::string_view kEndOfFileMark = "\x1A";
    std::string text;
    for (std::string_view rest = bytes; !rest.empty() && rest != kEndOfFileMark;) {
        const bool space = rest.starts_with(kNoBreakSpace);
        const std::size_t length = space || rest.starts_with("\r\n") ? 2 : 1;
        text += space ? ' ' : rest[0] == '\r' ? '\n' : rest[0];
        rest.remove_prefix(length);
    }
    // yaml-cpp accepts an unclosed quote on a last line that has its line end, and rejects it on one that has not.
    while (text.ends_with('\n')) text.pop_back();
    return text;
}

/// UTF-16 and UTF-32, which yaml-cpp decodes, have a zero byte in their first character.
bool is_wide_yaml(std::string_view bytes) { return bytes.substr(0, 4).find('\0') != std::string_view::npos; }

/// As tidy_yaml_text, as far as that is possible without decoding.
std::string tidy_wide_yaml(std::string_view bytes, const std::string& file) {
    using namespace std::string_view_literals;
    if (bytes.find("\r\0"sv) != std::string_view::npos && bytes.find("\n\0"sv) == std::string_view::npos)
        throw yaml_error(file, 0, "this is UTF-16 or UTF-32 text whose lines end in CR alone", "save it as UTF-8");
    constexpr std::array kLineEnds{"\n\0\0\0"sv, "\r\0\0\0"sv, "\0\0\0\n"sv, "\0\0\0\r"sv,
                                   "\n\0"sv,     "\r\0"sv,     "\0\n"sv,     "\0\r"sv};
    const auto is_last = [&](std::string_view end) { return bytes.ends_with(end); };
    while (std::ranges::any_of(kLineEnds, is_last))
        bytes.remove_suffix(std::ranges::find_if(kLineEnds, is_last)->size());
    return std::string(bytes);
}

/// yaml-cpp reads a whole bracketed value ahead before its first event, so gross excess is refused on the raw text.
void screen_yaml_text(std::string_view text, const std::string& file) {
    const bool wide = is_wide_yaml(text);
    constexpr std::size_t kOpenBrackets = 1000;
    std::size_t open = 0;
    std::size_t separators = 0;
    int line = 1;
    for (const char c : text) {
        if (c == '\n') ++line;
        if (c == '[' || c == '{') ++open;
        if ((c == ']' || c == '}') && open > 0) --open;
        if (open > 0 && (c == ',' || c == '[' || c == '{' || c == ':')) ++separators;
        if (open > kOpenBrackets) throw too_deep(file, line);
        if (separators > 2 * kMaxYamlValues) throw too_many_values(file, line);
        if (!wide && c != '\n' && c != '\t' && static_cast<unsigned char>(c) < ' ')
            throw yaml_error(file, line, fmt::format("this is not YAML text: it has the byte 0x{:02x}", c));
    }
}

Error syntax_error(const YAML::Exception& error, std::string text, const std::string& file) {
    // That leaves the ASCII parts of UTF-16, for the hints.
    std::erase(text, '\0');
    const std::vector<std::string> lines = split(text, '\n');
    const int line = std::clamp(error.mark.line + 1, 1, static_cast<int>(lines.size()));
    const auto line_has = [&](int number, std::string_view part) {
        return number > 0 && lines[number - 1].substr(0, lines[number - 1].find('#')).find(part) != std::string::npos;
    };
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kHints{{
        {"\t", "YAML indents with spaces, never with tabs"},
        {"：", "replace the full-width colon with an ASCII one"},
        {"，", "replace the full-width comma with an ASCII one"},
        {"\u3000", "replace the full-width space with ASCII ones"},
        {"\\", "a backslash in double quotes starts an escape; use / or single quotes"},
        {"```", "remove the Markdown fence"},
        {"${", "write a parameter as $N, and arithmetic as $(N / 8)"},
        {"formula", "put the formula in quotes"},
    }};
    const auto* hint = std::ranges::find_if(
        kHints, [&](const auto& each) { return line_has(line, each.first) || line_has(line - 1, each.first); });
    return yaml_error(file, line, "invalid YAML: " + to_utf8(error.msg),
                      std::string(hint == kHints.end() ? "check the indentation, brackets and quotes" : hint->second));
}

/// The member or element that one step of a dotted path names.
Value& step_into(Value& parent, const std::string& step, const Value& change) {
    if (parent.is_list()) {
        const auto position = Value{.kind = Value::Kind::Scalar, .text = step}.unsigned_integer();
        if (position && *position < parent.items.size()) return parent.items[*position];
        throw change.error(
            fmt::format("{} is a list of {}, with no element '{}'", parent.path, parent.items.size(), step));
    }
    if (step.empty()) throw change.error("a part of the key is empty");
    if (parent.is_scalar()) throw change.error(fmt::format("{} is a single value, with no keys", parent.path));
    parent.kind = Value::Kind::Map;
    if (Value* member = parent.find(step)) return *member;
    return parent.items.emplace_back(Value{.name = step, .path = path_below(parent.path, step), .where = change.where});
}

}  // namespace

std::vector<Value> parse_yaml_stream(std::string_view bytes, const std::string& file) {
    const std::string text = is_wide_yaml(bytes) ? tidy_wide_yaml(bytes, file) : tidy_yaml_text(bytes);
    screen_yaml_text(text, file);
    NodeRecorder recorder(file);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(recorder)) {
        }
    } catch (const YAML::Exception& error) {
        throw syntax_error(error, text, file);
    }
    return recorder.documents();
}

Value load_yaml_file(const std::filesystem::path& file, const Location& named_at) {
    std::vector<Value> documents = parse_yaml_stream(read_file(file, kMaxYamlBytes, named_at), file);
    std::erase_if(documents, [](const Value& document) { return document.is_null(); });
    if (documents.empty()) throw yaml_error(file, 0, "the file is empty");
    if (documents.size() > 1)
        throw documents[1].error("a second YAML document starts here, but the file may have only one");
    return std::move(documents.front());
}

Value value_of(const Override& change) {
    const std::string text = to_utf8(trim(change.value));
    Value value{.kind = Value::Kind::Scalar, .text = text};
    if (text == "null" || text.find_first_of("[{\"'") == 0) {
        try {
            value = parse_yaml_stream(text, "").at(0);
        } catch (Error& error) {
            error.diagnostic.message = change.key + ": " + error.diagnostic.message;
            throw;
        }
    }
    value.name = to_utf8(change.key);
    assign_paths(value, value.name);
    return value;
}

void set_at_path(Value& document, Value value) {
    // shape[0], as messages write it, is shape.0.
    std::string path = value.name;
    std::ranges::replace(path, '[', '.');
    std::erase(path, ']');
    const std::vector<std::string> steps = split(path, '.');
    if (steps.size() > kMaxYamlDepth) throw too_deep(value.where.file, value.where.line);

    Value* target = &document;
    for (const std::string& step : steps) target = &step_into(*target, step, value);
    value.name = target->name;
    assign_paths(value, target->path);
    *target = std::move(value);
}

}  // namespace ascsim
