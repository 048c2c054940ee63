#include "sim/checks/buffer_calls.h"

#include <fstream>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr int kLongestCall = 8;

/// `rest` starts after the opening parenthesis. Empty if that is never closed.
std::vector<std::string> arguments_in(std::string_view rest) {
    std::vector<std::string> arguments(1);
    int depth = 0;
    for (const char each : rest) {
        depth += (each == '(' || each == '[' || each == '{') ? 1 : (each == ')' || each == ']' || each == '}') ? -1 : 0;
        if (depth < 0) return arguments;
        if (each == ',' && depth == 0) {
            arguments.emplace_back();
        } else {
            arguments.back() += each;
        }
    }
    return {};
}

}  // namespace

std::vector<BufferCall> buffer_calls_at(const Location& place) {
    std::ifstream file(place.file);
    std::string text;
    std::size_t first_line_size = 0;
    std::string line;
    for (int number = 1; number < place.line + kLongestCall && std::getline(file, line); ++number) {
        if (number >= place.line) text += line.substr(0, line.find("//")) + ' ';
        if (number == place.line) first_line_size = text.size();
    }
    std::vector<BufferCall> calls;
    constexpr std::string_view kCall = "InitBuffer";
    for (std::size_t at = text.find(kCall); at < first_line_size; at = text.find(kCall, at + 1)) {
        const std::size_t open = text.find_first_not_of(" \t", at + kCall.size());
        if (open == std::string::npos || text[open] != '(') continue;
        const std::vector<std::string> arguments = arguments_in(std::string_view(text).substr(open + 1));
        if (arguments.size() > 1) calls.push_back({to_utf8(trim(arguments.front())), arguments.back()});
    }
    return calls;
}

}  // namespace ascsim
