#include "sim/host/operator/cmake_syntax.h"

#include <fmt/core.h>
#include <regex.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

using ArgumentForm = CMakeArgument::Form;

class CMakeScanner {
public:
    explicit CMakeScanner(const std::filesystem::path& file) : file_(file), text_(read_text_file(file)) {}

    std::vector<CMakeCommand> commands() {
        std::vector<CMakeCommand> commands;
        while (skip_blanks()) {
            CMakeCommand command{.at = {file_, line_}};
            command.name = to_lower(take_until("() \t\r\n#"));
            if (!skip_blanks() || text_[at_] != '(') {
                if (command.name.empty()) advance(1);
                continue;
            }
            read_arguments(command);
            commands.push_back(std::move(command));
        }
        return commands;
    }

private:
    std::string advance(std::size_t length) {
        std::string passed = text_.substr(at_, length);
        line_ += static_cast<int>(std::ranges::count(passed, '\n'));
        at_ += passed.size();
        return passed;
    }

    /// A backslash takes the next character along.
    std::string take_until(std::string_view stops) {
        std::size_t end = at_;
        while (end < text_.size() && stops.find(text_[end]) == std::string_view::npos)
            end += text_[end] == '\\' ? 2 : 1;
        return advance(end - at_);
    }

    /// The text between [==[ and ]==], if that starts here.
    std::optional<std::string> take_bracketed() {
        const std::size_t second = text_.find_first_not_of('=', at_ + 1);
        if (text_[at_] != '[' || second == std::string::npos || text_[second] != '[') return std::nullopt;
        const std::string closing = "]" + std::string(second - at_ - 1, '=') + "]";
        advance(closing.size());
        std::string inside = advance(text_.find(closing, at_) - at_);
        advance(closing.size());
        return inside;
    }

    /// And comments. False at the end of the file.
    bool skip_blanks() {
        while (at_ < text_.size() && (text_[at_] == '#' || std::isspace(static_cast<unsigned char>(text_[at_])) != 0)) {
            if (advance(1) == "#" && !take_bracketed()) advance(text_.find('\n', at_) - at_);
        }
        return at_ < text_.size();
    }

    std::string take_quoted() {
        advance(1);
        std::string inside = take_until("\"");
        advance(1);
        return inside;
    }

    /// Inner parentheses are arguments of their own.
    void read_arguments(CMakeCommand& command) {
        advance(1);
        for (int depth = 1; skip_blanks();) {
            if (text_[at_] == '(' || text_[at_] == ')') {
                depth += text_[at_] == '(' ? 1 : -1;
                const std::string parenthesis = advance(1);
                if (depth == 0) return;
                command.arguments.push_back({parenthesis});
            } else if (text_[at_] == '"') {
                command.arguments.push_back({take_quoted(), ArgumentForm::Quoted});
            } else if (const std::optional<std::string> inside = take_bracketed()) {
                command.arguments.push_back({*inside, ArgumentForm::Bracketed});
            } else {
                command.arguments.push_back({take_until("() \t\r\n#\"")});
            }
        }
        throw Error(Code::InvalidInput,
                    fmt::format("the CMake command '{:.40}' has no closing parenthesis", command.name), {command.at},
                    "fix the file, or set `auto_sync` so that it is not read");
    }

    std::string file_;
    std::string text_;
    std::size_t at_ = 0;
    int line_ = 1;
};

/// References nest, as in ${${name}_options}.
std::string with_variables_replaced(const std::string& text, const CMakeVariables& variables) {
    constexpr std::size_t kLongestValue = std::size_t{1} << 20;
    std::string result;
    std::vector<std::size_t> opened;
    for (std::size_t at = 0; at < text.size() && result.size() < kLongestValue; ++at) {
        if (text[at] == '\\' && at + 1 < text.size()) {
            if (text[++at] != '\n') result += text[at];
        } else if (text.compare(at, 2, "${") == 0) {
            opened.push_back(result.size());
            ++at;
        } else if (text[at] == '}' && !opened.empty()) {
            result.replace(opened.back(), std::string::npos, variables(result.substr(opened.back())).value_or(""));
            opened.pop_back();
        } else {
            result += text[at];
        }
    }
    return result;
}

bool is_false_constant(const std::string& text) {
    const std::string word = to_upper(text);
    return word.empty() || word == "0" || word == "OFF" || word == "NO" || word == "FALSE" || word == "N" ||
           word == "IGNORE" || word.ends_with("NOTFOUND");
}

bool is_true_constant(const std::string& text) {
    const std::string word = to_upper(text);
    return word == "ON" || word == "YES" || word == "TRUE" || word == "Y" ||
           (word.find_first_not_of("+-.0123456789") == std::string::npos && std::atof(word.c_str()) != 0);
}

bool matches_pattern(const std::string& text, const std::string& pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return false;
    const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
    regfree(&compiled);
    return found;
}

class CMakeCondition {
public:
    CMakeCondition(const std::vector<CMakeArgument>& words, const CMakeVariables& variables)
        : words_(words), variables_(variables) {}

    /// In CMake, AND and OR have one precedence and are taken from left to right.
    bool chain() {
        bool result = term();
        for (bool both = is("AND"); take("AND") || take("OR"); both = is("AND")) {
            const bool next = term();
            result = both ? result && next : result || next;
        }
        return result;
    }

private:
    bool is(std::string_view word) const {
        return at_ < words_.size() && words_[at_].form == ArgumentForm::Plain && words_[at_].text == word;
    }
    bool take(std::string_view word) { return is(word) && ++at_ != 0; }
    CMakeArgument next() { return at_ < words_.size() ? words_[at_++] : CMakeArgument{}; }

    std::string value_of(const CMakeArgument& word) const {
        return word.form == ArgumentForm::Plain ? variables_(word.text).value_or(word.text) : word.text;
    }

    bool term() {
        constexpr std::size_t kMostWords = 1000;
        if (at_ > kMostWords) return false;
        if (take("NOT")) return !term();
        if (take("(")) {
            const bool inside = chain();
            take(")");
            return inside;
        }
        std::error_code ignored;
        if (take("DEFINED")) return variables_(next().text).has_value();
        if (take("EXISTS")) return std::filesystem::exists(next().text, ignored);
        if (take("IS_DIRECTORY")) return std::filesystem::is_directory(next().text, ignored);
        if (take("TARGET") || take("COMMAND") || take("POLICY") || take("TEST")) {
            next();
            return false;
        }
        const CMakeArgument first = next();
        if (at_ < words_.size() && !is("AND") && !is("OR") && !is(")")) return comparison(value_of(first));
        if (is_true_constant(first.text)) return true;
        return first.form == ArgumentForm::Plain && !is_false_constant(variables_(first.text).value_or(""));
    }

    bool comparison(const std::string& left) {
        const std::string relation = next().text;
        const CMakeArgument right = next();
        if (relation == "STREQUAL") return left == value_of(right);
        if (relation == "MATCHES") return matches_pattern(left, right.text);
        if (relation == "IN_LIST") return std::ranges::count(cmake_list(variables_(right.text).value_or("")), left) > 0;
        // The rest order numbers or versions: LESS, GREATER_EQUAL, VERSION_LESS and so on.
        const std::string other = value_of(right);
        const auto is_number = [](const std::string& text) { return text.find_first_of("0123456789") == 0; };
        if (!is_number(left) || !is_number(other)) return false;
        const int order = strverscmp(left.c_str(), other.c_str());
        return relation.find(order < 0 ? "LESS" : (order > 0 ? "GREATER" : "EQUAL")) != std::string::npos;
    }

    const std::vector<CMakeArgument>& words_;
    const CMakeVariables& variables_;
    std::size_t at_ = 0;
};

}  // namespace

std::vector<CMakeCommand> read_cmake_commands(const std::filesystem::path& file) {
    return CMakeScanner(file).commands();
}

std::vector<std::string> cmake_list(const std::string& value) {
    std::vector<std::string> items = split(value, ';');
    std::erase(items, "");
    return items;
}

std::vector<CMakeArgument> expand_cmake_arguments(const std::vector<CMakeArgument>& arguments,
                                                  const CMakeVariables& variables) {
    std::vector<CMakeArgument> expanded;
    for (const auto& [text, form] : arguments) {
        const std::string value = form == ArgumentForm::Bracketed ? text : with_variables_replaced(text, variables);
        if (form != ArgumentForm::Plain) {
            expanded.push_back({value, form});
            continue;
        }
        for (const std::string& item : cmake_list(value)) expanded.push_back({item});
    }
    return expanded;
}

bool cmake_condition(const std::vector<CMakeArgument>& arguments, const CMakeVariables& variables) {
    return CMakeCondition(arguments, variables).chain();
}

}  // namespace ascsim
