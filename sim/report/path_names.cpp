#include "sim/report/path_names.h"

#include <filesystem>

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBeforePath = " \t\n'\"(<[=";

bool starts_word(std::string_view text, std::size_t at) {
    return at == 0 || kBeforePath.find(text[at - 1]) != std::string_view::npos;
}

bool names_project_part(const fs::path& folder) { return folder == "op_host" || folder == "op_kernel"; }

/// The length of the folders at the start of a line, or zero. Only the file system can tell where a path with spaces
/// ends, or that `GB/s` is none.
std::size_t folder_prefix(std::string_view line) {
    std::size_t length = 0;
    for (std::size_t slash = line.find('/', 1); slash != std::string_view::npos; slash = line.find('/', slash + 1)) {
        const fs::path folder(line.substr(0, slash));
        std::error_code ignored;
        if (!fs::is_directory(folder, ignored) || line.starts_with("//")) break;
        if (!names_project_part(folder.filename())) length = slash + 1;
    }
    return length;
}

/// Copies a message, but for the prefix that `skip` finds at the start of each word.
template <class Skip>
std::string without_prefixes(std::string_view message, const Skip& skip) {
    std::string result;
    for (std::size_t at = 0; at < message.size();) {
        if (starts_word(message, at)) at += skip(message.substr(at, message.find('\n', at) - at));
        if (at < message.size()) result += message[at++];
    }
    return result;
}

}  // namespace

std::string short_path(const std::string& path) {
    const fs::path given(path);
    std::error_code failed;
    const fs::path here = fs::current_path(failed);
    if (path.empty() || failed) return path;
    // A `..` after a symbolic link cannot be dropped by spelling alone.
    fs::path whole = (here / given).lexically_normal();
    if (fs::exists(given, failed) && !fs::equivalent(given, whole, failed)) whole = fs::canonical(given, failed);
    const std::string relative = whole.lexically_relative(here).string();
    return !relative.empty() && relative.size() < whole.string().size() ? relative : whole.string();
}

std::string stable_name(const std::string& path) {
    const fs::path whole = fs::path(path).lexically_normal();
    if (!whole.has_filename()) return whole.parent_path().filename().string();
    const fs::path folder = whole.parent_path().filename();
    return (names_project_part(folder) ? folder / whole.filename() : whole.filename()).string();
}

std::string stable_place(const Location& location) {
    if (location.file.empty()) return {};
    return stable_name(location.file) + ":" + std::to_string(location.line);
}

std::string with_short_paths(std::string_view message) {
    std::error_code failed;
    const std::string here = fs::current_path(failed).string() + "/";
    if (failed) return std::string(message);
    return without_prefixes(message, [&](std::string_view rest) { return rest.starts_with(here) ? here.size() : 0; });
}

std::string with_stable_names(std::string_view message) { return without_prefixes(message, folder_prefix); }

}  // namespace ascsim
