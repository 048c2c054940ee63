#include "sim/base/brief_name.h"

namespace ascsim {
namespace {

std::string name_to_depth(std::string_view name, int deepest) {
    std::string kept;
    int depth = 0;
    for (const char letter : name) {
        if (letter == '>') --depth;
        if (depth <= deepest) kept += letter;
        if (letter == '<' && depth++ == deepest) kept += "...";
    }
    return kept;
}

}  // namespace

std::string brief_name(std::string_view name) {
    constexpr std::size_t kLine = 100;
    constexpr int kMostLevels = 4;
    std::string brief(name);
    for (int depth = kMostLevels; depth >= 0 && brief.size() > kLine; --depth) brief = name_to_depth(name, depth);
    return brief;
}

}  // namespace ascsim
