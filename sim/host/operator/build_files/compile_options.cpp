#include "sim/host/operator/build_files/compile_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"
#include "sim/host/operator/build_files/cmake_calls.h"

namespace ascsim {
namespace {

/// Our headers stand in for the toolkit's, also on a machine that has it.
bool holds_toolkit_headers(const std::filesystem::path& folder) {
    constexpr std::array kHeaders{"kernel_operator.h", "acl/acl.h", "exe_graph/runtime", "op_common/log", "atvoss"};
    constexpr std::array kInstallationFiles{"bin/setenv.bash", "ascend_toolkit_install.info"};
    std::error_code ignored;
    const auto has_any = [&](const std::filesystem::path& place, const auto& names) {
        return std::ranges::any_of(names, [&](const char* name) { return exists(place / name, ignored); });
    };
    for (std::filesystem::path above = folder; above.has_relative_path(); above = above.parent_path()) {
        if (has_any(above, kInstallationFiles)) return true;
    }
    return has_any(folder, kHeaders);
}

/// A macro of the compiler or the C++ library must stay as our headers and libraries were built with it.
bool is_toolchain_macro(const std::string& name) {
    constexpr std::array<std::string_view, 6> kPrefixes{"_GLIBCXX", "_FORTIFY", "__CCE", "__NPU", "__DAV", "__FILE"};
    return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// One argument of CMake may hold several options, and a string in quotes may hold anything.
std::vector<std::string> single_options(const std::vector<std::string>& words) {
    std::vector<std::string> options;
    for (const std::string& word : words) {
        const std::string text = word.starts_with("SHELL:") ? word.substr(word.find(':') + 1) : word;
        for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
            end = text.find(" -", start);
            while (end != std::string::npos && std::ranges::count(text.substr(start, end - start), '"') % 2 != 0)
                end = text.find(" -", end + 1);
            options.emplace_back(trim(std::string_view(text).substr(start, end - start)));
        }
    }
    return options;
}

void add_once(std::vector<std::filesystem::path>& paths, const std::filesystem::path& path) {
    if (std::ranges::count(paths, path) == 0) paths.push_back(path);
}

/// A header that is not at its path is looked for in the include folders: it may be the toolkit's, or one that the real
/// build generates and the user supplies.
std::string include_lines(const ForcedInclude& header) {
    if (header.exists) return fmt::format("#include \"{}\"\n", header.file.string());
    const std::filesystem::path name = header.file.is_absolute() ? header.file.filename() : header.file;
    return fmt::format(
        "#if __has_include(\"{0}\")\n#include \"{0}\"\n#else\n"
        "#error \"{1}:{2} has the option -include {3}, but there is no such file; give its folder with -I\"\n#endif\n",
        name.string(), header.at.file, header.at.line, header.file.string());
}

}  // namespace

std::optional<SyncChoice> OptionList::sync_choice() const {
    std::optional<SyncChoice> choice;
    for (const std::string& option : single_options(words)) {
        if (option == "--cce-auto-sync" || option.starts_with("--cce-auto-sync="))
            choice = {!option.ends_with("=off"), at};
    }
    return choice;
}

void CompileOptions::add(const OptionList& options) {
    constexpr std::array<std::string_view, 5> kFlags{"-D", "-U", "-I", "-isystem", "-include"};
    const std::vector<std::string> words = single_options(options.words);
    std::error_code ignored;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto* flag =
            std::ranges::find_if(kFlags, [&](std::string_view one) { return words[i].starts_with(one); });
        if (flag == kFlags.end()) continue;
        std::string value(trim(std::string_view(words[i]).substr(flag->size())));
        if (value.empty() && i + 1 < words.size()) value = words[++i];
        const std::string name = value.substr(0, value.find('='));
        const std::filesystem::path path = weakly_canonical(options.folder / value, ignored);
        if (*flag == "-U") {
            defines.erase(name);
        } else if (*flag == "-D") {
            if (name.empty() || is_toolchain_macro(name)) continue;
            defines[name] = name == value ? "1" : value.substr(name.size() + 1);
        } else if (*flag == "-include") {
            const bool found = is_build_file(path);
            const ForcedInclude header{found ? path : std::filesystem::path(value), found, options.at};
            if (std::ranges::count(forced_includes, header.file, &ForcedInclude::file) == 0)
                forced_includes.push_back(header);
        } else if (is_directory(path, ignored) && path.parent_path().has_relative_path() &&
                   !holds_toolkit_headers(path)) {
            // A folder directly under / comes from a variable that only the toolkit sets.
            add_once(include_dirs, path);
        }
    }
}

void CompileOptions::apply_to(BuildOptions& build) const {
    build.defines.insert(defines.begin(), defines.end());
    for (const std::filesystem::path& folder : include_dirs) add_once(build.include_dirs, folder);
    if (forced_includes.empty()) return;
    std::string& text = build.generated[build.forced_includes.emplace_back("project_includes.h")];
    for (const ForcedInclude& header : forced_includes) text += include_lines(header);
}

}  // namespace ascsim
