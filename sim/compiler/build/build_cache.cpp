// The cache's folder, its file format, and its size limit.
#include "sim/compiler/build/build_cache.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "sim/base/archive.h"
#include "sim/base/files.h"

namespace ascsim {
namespace {

constexpr std::uintmax_t kCacheCapacity = std::uintmax_t{1} << 30;
/// For each CacheKind.
constexpr std::array<std::string_view, 4> kCacheExtensions{".build", ".object", ".pch", ".calls"};
/// A file has the hash of all that follows, the size of the contents, the contents, and the dependencies.
constexpr std::size_t kHashLength = 32;
constexpr std::size_t kContentsStart = kHashLength + sizeof(std::size_t);
constexpr const char* kCacheFormat = "2\n";

/// Empty if the user has no home.
std::filesystem::path cache_folder() {
    for (const auto& [variable, below] :
         {std::pair{"ASCSIM_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "ascsim"}, {"HOME", ".cache/ascsim"}}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != '\0') return std::filesystem::path(value) / below;
    }
    return {};
}

std::filesystem::path cache_file(const CacheKey& key) {
    return cache_folder() / hash_of(kCacheFormat + key.recipe).append(kCacheExtensions[index_of(key.kind)]);
}

/// By their files, once keep_cache_entries_in_memory() has been called.
std::optional<std::map<std::string, CacheEntry>> kept_entries;

bool is_installed(const Dependency& dependency) {
    return dependency.origin != FileOrigin::User || dependency.path.starts_with("/usr/include/") ||
           dependency.path.starts_with("/usr/lib/");
}

void keep_entry(const std::string& file, const CacheEntry& entry) {
    constexpr std::size_t kMostBytes = 16 << 20;
    constexpr std::size_t kMostEntries = 16;
    if (!kept_entries || entry.contents.size() > kMostBytes) return;
    if (kept_entries->size() == kMostEntries) kept_entries->erase(kept_entries->begin());
    (*kept_entries)[file] = entry;
}

/// All of a file, as the contents. They are empty if it cannot be read.
CacheView map_file(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return {};
    struct stat status {};
    const auto size =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    void* const pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    close(file);
    if (pages == MAP_FAILED) return {};
    return {.contents = {static_cast<const char*>(pages), size},
            .owner = std::shared_ptr<void>(pages, [size](void* start) { munmap(start, size); })};
}

void trim_cache() {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> files;
    std::uintmax_t total = 0;
    std::error_code gone;
    for (const auto& file : std::filesystem::directory_iterator(cache_folder())) {
        const std::uintmax_t size = file.file_size(gone);
        const bool is_ours = std::ranges::count(kCacheExtensions, file.path().extension().native()) != 0 &&
                             file.path().stem().native().size() == kHashLength;
        if (gone || !is_ours) continue;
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

bool is_system_header_path(const std::string& path) {
    if (!path.starts_with("/usr/")) return false;
    const std::string plain = std::filesystem::path(path).lexically_normal();
    return plain.starts_with("/usr/include") || plain.starts_with("/usr/lib");
}

bool is_unchanged(const Dependency& dependency) {
    const std::string& path = dependency.path;
    if (!is_system_header_path(path)) note_input(path, dependency.aspect);
    return (!dependency.stamp.empty() && stamp_of(path) == dependency.stamp) ||
           digest_of(path, dependency.aspect) == dependency.digest;
}

void keep_cache_entries_in_memory() { kept_entries.emplace(); }

std::optional<CacheEntry> find_in_cache(const CacheKey& key) {
    const std::filesystem::path path = cache_file(key);
    if (kept_entries && kept_entries->contains(path)) {
        const CacheEntry& kept = kept_entries->at(path);
        const auto holds = [](const Dependency& each) { return is_installed(each) || is_unchanged(each); };
        if (std::ranges::all_of(kept.dependencies, holds)) return kept;
    }
    std::optional<CacheView> view = view_in_cache(key);
    if (!view) return std::nullopt;
    CacheEntry entry{std::move(view->dependencies), std::string(view->contents)};
    keep_entry(path, entry);
    return entry;
}

std::optional<CacheView> view_in_cache(const CacheKey& key) {
    if (cache_folder().empty()) return std::nullopt;
    const std::filesystem::path path = cache_file(key);
    CacheView view = map_file(path);
    const std::string_view bytes = view.contents;
    if (bytes.size() < kContentsStart || !bytes.starts_with(hash_of(bytes.substr(kHashLength)))) return std::nullopt;

    std::size_t size = 0;
    Archive{bytes.substr(kHashLength)}(size);
    view.contents = bytes.substr(kContentsStart, size);
    Archive{bytes.substr(kContentsStart + view.contents.size())}(view.dependencies);
    if (!std::ranges::all_of(view.dependencies, is_unchanged)) return std::nullopt;
    std::error_code ignored;
    std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
    return view;
}

void store_in_cache(const CacheKey& key, CacheEntry entry) {
    if (cache_folder().empty()) return;
    Archive archive;
    archive(entry.contents, entry.dependencies);
    try {
        make_folder(cache_folder());
        write_atomically(cache_file(key), hash_of(archive.written()) + archive.written());
        remove_abandoned_temporaries(cache_folder());
        trim_cache();
    } catch (const std::runtime_error&) {
        return;  // The build is good all the same; the next run makes it again.
    }
}

}  // namespace ascsim
