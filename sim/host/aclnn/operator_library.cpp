#include "sim/host/aclnn/operator_library.h"

#include <algorithm>
#include <array>

#include "sim/base/files.h"

namespace ascsim {
namespace {

/// A project lies at most this many folders below its library's root.
constexpr int kProjectDepth = 4;
constexpr std::array kInterfaceHeaderFolders{
    "common/inc", "common/inc/op_api",     "common/inc/external",     "common/include",
    "utils/inc",  "common/include/op_api", "common/include/external", "common/stub/op_api"};
/// Stubs stand in for other libraries when the vendor links. Experimental operators are rivals of the library's own.
constexpr std::array kUnsearchedFolders{"stub",      "experimental", "tests",   "examples", "docs",     "build",
                                        "build_out", "third_party",  "op_host", "op_api",   "op_kernel"};

bool has_part(const std::filesystem::path& folder, const std::filesystem::path& part) {
    std::error_code ignored;
    return is_directory(folder / part, ignored);
}

bool looks_like_project(const std::filesystem::path& folder) {
    return has_part(folder, "op_host") || has_part(folder, "op_api");
}

/// Sorted. Folders for an empty extension.
Paths entries_in(const std::filesystem::path& folder, std::string_view extension) {
    Paths entries;
    std::error_code ignored;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().filename().string().starts_with('.')) continue;
        if (extension.empty() ? entry.is_directory(ignored)
                              : entry.is_regular_file(ignored) && entry.path().extension() == extension)
            entries.push_back(entry.path());
    }
    std::ranges::sort(entries);
    return entries;
}

void append_paths(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

void add_projects_under(const std::filesystem::path& folder, int depth, Paths& projects) {
    for (const std::filesystem::path& child : entries_in(folder, "")) {
        if (std::ranges::count(kUnsearchedFolders, child.filename().string()) != 0) continue;
        if (looks_like_project(child) && std::ranges::count(projects, child) == 0) projects.push_back(child);
        if (depth > 1 && !has_part(child, "op_kernel")) add_projects_under(child, depth - 1, projects);
    }
}

/// The folders above a project that have shared headers, the nearest first.
Paths library_levels(std::filesystem::path above) {
    Paths levels;
    for (int depth = 0; depth < kProjectDepth; ++depth) {
        above = above.parent_path();
        if (std::ranges::any_of(kInterfaceHeaderFolders, [&](const char* name) { return has_part(above, name); }))
            levels.push_back(above);
    }
    return levels;
}

/// `soc` may be empty.
bool defines_operator(const std::filesystem::path& project, const std::string& type, const std::string& soc) {
    if (!has_part(project, "op_kernel")) return false;
    bool names_any = false;
    for (const std::filesystem::path& file : entries_in(project / "op_host", ".cpp")) {
        if (read_own_file(file).find("OP_ADD") == std::string::npos) continue;
        const SourceText text(file);
        const std::vector<std::string> types = text.first_arguments("OP_ADD");
        names_any = names_any || !types.empty();
        if (std::ranges::count(types, type) != 0) return soc.empty() || text.contains('"' + soc + '"');
    }
    // A macro of the library's may add it.
    return !names_any && soc.empty() && same_operator_name(project.filename().string(), type);
}

}  // namespace

OperatorLibrary::OperatorLibrary(const Paths& projects) {
    for (const std::filesystem::path& project : projects) named_.push_back(weakly_canonical(project));
}

Paths OperatorLibrary::interface_files(const std::filesystem::path& project, std::string_view extension) {
    Paths files;
    for (const char* name : {"op_api", "op_host/op_api"}) {
        append_paths(files, entries_in(project / name, extension));
        for (const std::filesystem::path& folder : entries_in(project / name, ""))
            append_paths(files, entries_in(folder, extension));
    }
    for (const std::filesystem::path& file : entries_in(project / "op_host", extension)) {
        if (file.filename().string().starts_with("aclnn_")) files.push_back(file);
    }
    return files;
}

bool OperatorLibrary::has_own_interface(const std::filesystem::path& project) {
    return std::ranges::any_of(interface_files(project, ".cpp"),
                               [](const auto& file) { return file.filename().string().starts_with("acl"); });
}

std::filesystem::path OperatorLibrary::project_around(const std::filesystem::path& file) {
    std::filesystem::path above = file;
    for (int depth = 0; depth < kProjectDepth; ++depth) {
        above = above.parent_path();
        if (above.filename() != "op_host" && looks_like_project(above)) return above;
    }
    return file.parent_path();
}

Paths OperatorLibrary::shared_include_dirs(const std::filesystem::path& project) {
    Paths folders;
    for (const std::filesystem::path& level : library_levels(project)) {
        for (const char* name : kInterfaceHeaderFolders) {
            if (has_part(level, name)) folders.push_back(level / name);
        }
        folders.push_back(level);
    }
    return folders;
}

Paths OperatorLibrary::include_dirs(const std::filesystem::path& project) {
    Paths folders;
    for (const char* name : {"op_api", "op_host/op_api", "op_host"}) {
        if (has_part(project, name)) folders.push_back(project / name);
    }
    append_paths(folders, shared_include_dirs(project));
    append_paths(folders, {project, project.parent_path()});
    return folders;
}

/// A project that is in no library has only the projects beside it.
const Paths& OperatorLibrary::others() {
    if (others_) return *others_;
    others_.emplace();
    for (const std::filesystem::path& project : named_) {
        const Paths levels = library_levels(project);
        add_projects_under(levels.empty() ? project.parent_path() : levels.back(), levels.empty() ? 1 : kProjectDepth,
                           *others_);
    }
    return *others_;
}

std::optional<std::filesystem::path> OperatorLibrary::header(const std::string& name, bool named_only) {
    for (const std::filesystem::path& project : named_only ? named_ : others()) {
        for (const std::filesystem::path& file : interface_files(project, ".h")) {
            if (file.filename() == name) return file;
        }
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> OperatorLibrary::project_for_header(const std::string& name) {
    for (const std::filesystem::path& project : others()) {
        if (name == "aclnn_" + project.filename().string() + ".h" && has_part(project, "op_kernel")) return project;
    }
    return std::nullopt;
}

Paths OperatorLibrary::named_sources() const {
    Paths sources;
    for (const std::filesystem::path& project : named_) append_paths(sources, interface_files(project, ".cpp"));
    return sources;
}

Paths OperatorLibrary::library_sources() {
    Paths sources;
    for (const std::filesystem::path& project : others()) append_paths(sources, interface_files(project, ".cpp"));
    for (const std::filesystem::path& project : named_) {
        for (const std::filesystem::path& level : library_levels(project))
            append_paths(sources, entries_in(level / "common/src", ".cpp"));
    }
    return sources;
}

std::optional<std::filesystem::path> OperatorLibrary::named_project_of(const std::string& type) const {
    const auto found = std::ranges::find_if(named_, [&](const auto& each) { return defines_operator(each, type, ""); });
    return found == named_.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::filesystem::path> OperatorLibrary::other_project_of(const std::string& type, const std::string& soc,
                                                                       const std::filesystem::path& caller) {
    const std::filesystem::path own = project_around(weakly_canonical(caller));
    if (defines_operator(own, type, soc)) return own;
    for (const bool by_name : {true, false}) {
        for (const std::filesystem::path& project : others()) {
            if (same_operator_name(project.filename().string(), type) == by_name &&
                defines_operator(project, type, soc))
                return project;
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
