// The cache's folder, its file format, and its size limit.
#include "sim/compiler/build_cache.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "sim/base/archive.h"
#include "sim/base/files.h"
#include "sim/compiler/header_search.h"

namespace ascsim {

void archive_members(Archive& archive, Dependency& one) {
    archive(one.file.path, one.file.origin, one.aspect, one.digest, one.stamp);
}
void archive_members(Archive& archive, ParameterOutline& one) { archive(one.name, one.type_text); }
void archive_members(Archive& archive, EntryOutline& one) {
    archive(one.name, one.scope, one.template_head, one.parameters, one.location, one.type, one.type_declared,
            one.tiling_structs, one.tiling_members, one.tiling_keys);
}
void archive_members(Archive& archive, BuiltLibraries& one) { archive(one.dependencies, one.entries, one.binaries); }

namespace {

constexpr std::uintmax_t kCacheCapacity = std::uintmax_t{1} << 30;
constexpr std::string_view kCacheExtension = ".build";
constexpr std::size_t kHashLength = 32;

void note_dependency(const Dependency& dependency) {
    if (!is_system_header_path(dependency.file.path)) note_input(dependency.file.path, dependency.aspect);
}

bool is_unchanged(const Dependency& dependency) {
    note_dependency(dependency);
    const std::string& path = dependency.file.path;
    return (!dependency.stamp.empty() && stamp_of(path) == dependency.stamp) ||
           digest_of(path, dependency.aspect) == dependency.digest;
}

/// Empty if the user has no home.
std::filesystem::path cache_folder() {
    for (const auto& [variable, below] :
         {std::pair{"ASCSIM_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "ascsim"}, {"HOME", ".cache/ascsim"}}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != '\0') return std::filesystem::path(value) / below;
    }
    return {};
}

std::filesystem::path cache_file(const std::string& recipe) {
    return cache_folder() / hash_of(recipe).append(kCacheExtension);
}

void trim_cache() {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> files;
    std::uintmax_t total = 0;
    std::error_code gone;
    for (const auto& file : std::filesystem::directory_iterator(cache_folder())) {
        const std::uintmax_t size = file.file_size(gone);
        if (gone || file.path().extension() != kCacheExtension || file.path().stem().native().size() != kHashLength)
            continue;
        files.emplace_back(file.last_write_time(gone), size, file.path());
        total += size;
    }
    std::sort(files.begin(), files.end());
    for (const auto& [time, size, path] : files) {
        if (total <= kCacheCapacity) break;
        std::filesystem::remove(path, gone);
        total -= size;
    }
}

}  // namespace

Dependency dependency_on(const IncludedFile& file, Aspect aspect) {
    Dependency dependency{file, aspect};
    note_dependency(dependency);
    if (file.origin == FileOrigin::System) dependency.stamp = stamp_of(file.path);
    dependency.digest = digest_of(file.path, aspect);
    return dependency;
}

std::optional<BuiltLibraries> find_in_cache(const std::string& recipe) {
    const std::filesystem::path path = cache_file(recipe);
    std::error_code ignored;
    if (cache_folder().empty() || !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    std::string bytes;
    try {
        bytes = read_own_file(path);
    } catch (const Error&) {
        return std::nullopt;
    }
    const std::string_view body = std::string_view(bytes).substr(std::min(kHashLength, bytes.size()));
    if (!bytes.starts_with(hash_of(body))) return std::nullopt;

    BuiltLibraries built;
    Archive{body}(built);
    if (!std::ranges::all_of(built.dependencies, is_unchanged)) return std::nullopt;
    std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
    return built;
}

void store_in_cache(const std::string& recipe, BuiltLibraries built) {
    if (cache_folder().empty()) return;
    Archive archive;
    archive(built);
    try {
        make_folder(cache_folder());
        write_atomically(cache_file(recipe), hash_of(archive.written()) + archive.written());
        remove_abandoned_temporaries(cache_folder());
        trim_cache();
    } catch (const std::runtime_error&) {
        return;  // The build is good all the same; the next run makes it again.
    }
}

}  // namespace ascsim
