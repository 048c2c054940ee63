// Looks names up in vendor_names.txt, header_aliases.txt and our headers. Only a failed step of a build asks.
#include "sim/compiler/vendor_names.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/token_list.h"

namespace ascsim {
namespace {

/// What follows the first pattern of a list that a name matches.
std::optional<std::string> look_up_pattern(std::string_view list, const std::string& name) {
    for (const std::string& line : split(read_file(resource_dir() / "include/ascsim" / list), '\n')) {
        const std::string pattern = line.substr(0, line.find(' '));
        if (!name.empty() && pattern != "#" && fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
            return std::string(trim(std::string_view(line).substr(pattern.size())));
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_vendor_name(std::string_view name) {
    return look_up_pattern("vendor_names.txt", std::string(name)).has_value();
}

bool is_in_our_headers(std::string_view name) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(resource_dir() / "include")) {
        const std::string text = file.path().extension() == ".h" ? read_file(file.path()) : "";
        if (text.find(name) == std::string::npos) continue;
        const TokenList tokens(text, {});
        int comment_line = 0;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens.matches(at, {"/", "/"})) comment_line = tokens.location(at).line;
            if (tokens[at] == name && tokens.location(at).line != comment_line) return true;
            if (tokens[at].starts_with(fmt::format("#define {}(", name))) return true;
        }
    }
    return false;
}

std::optional<std::string> stand_in_for(const std::string& header) {
    // The stand-in is written under this name, which must not lead out of the build's folder.
    if (header.starts_with('/') || header.find("..") != std::string::npos) return std::nullopt;
    return look_up_pattern("header_aliases.txt", header);
}

}  // namespace ascsim
