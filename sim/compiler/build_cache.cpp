// The cache's folder, its file format, and its size limit.
#include "sim/compiler/build_cache.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <type_traits>

#include "sim/base/files.h"

namespace ascsim {
namespace {

constexpr std::uintmax_t kCacheCapacity = std::uintmax_t{1} << 30;
constexpr std::string_view kCacheExtension = ".build";
constexpr std::size_t kHashLength = 32;

std::string content_hash(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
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
    return cache_folder() / content_hash(recipe).append(kCacheExtension);
}

/// Writes values, or reads them back in the same order. The file's hash has been checked by then.
class CacheArchive {
public:
    CacheArchive() = default;
    explicit CacheArchive(std::string_view bytes) : reading_(true), rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }
    const std::string& written() const { return written_; }

private:
    void transfer_bytes(void* bytes, std::size_t size) {
        if (reading_) {
            rest_.remove_prefix(rest_.copy(static_cast<char*>(bytes), size));
        } else {
            written_.append(static_cast<const char*>(bytes), size);
        }
    }
    template <class Sequence>
    void transfer_size(Sequence& sequence) {
        std::size_t size = sequence.size();
        transfer(size);
        if (reading_) sequence.resize(std::min(size, rest_.size()));
    }

    template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
    void transfer(Plain& value) { transfer_bytes(&value, sizeof value); }
    void transfer(std::string& text) {
        transfer_size(text);
        transfer_bytes(text.data(), text.size());
    }
    template <class Item>
    void transfer(std::vector<Item>& items) {
        transfer_size(items);
        for (Item& item : items) transfer(item);
    }
    void transfer(Dependency& one) { (*this)(one.file.path, one.file.origin, one.fingerprint); }
    void transfer(ParameterOutline& one) { (*this)(one.name, one.type_text); }
    void transfer(EntryOutline& one) {
        (*this)(one.name, one.scope, one.template_head, one.parameters, one.location.file, one.location.line, one.type,
                one.type_declared, one.tiling_structs, one.tiling_members);
    }
    void transfer(BuiltLibraries& one) { (*this)(one.dependencies, one.entries, one.binaries[0], one.binaries[1]); }

    bool reading_ = false;
    std::string_view rest_;
    std::string written_;
};

void trim_cache() {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> files;
    std::uintmax_t total = 0;
    std::error_code gone;
    for (const auto& file : std::filesystem::directory_iterator(cache_folder())) {
        const std::uintmax_t size = file.file_size(gone);
        if (gone || file.path().extension() != kCacheExtension) continue;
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

std::string fingerprint_of(const IncludedFile& file) {
    struct stat status {};
    if (stat(file.path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    if (file.origin == FileOrigin::System) return fmt::format("{} {}", status.st_size, status.st_mtime);
    try {
        return content_hash(read_file(file.path));
    } catch (const Error&) {
        return {};
    }
}

std::optional<BuiltLibraries> find_in_cache(const std::string& recipe) {
    const std::filesystem::path path = cache_file(recipe);
    std::error_code ignored;
    if (cache_folder().empty() || !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    std::string bytes;
    try {
        bytes = read_file(path);
    } catch (const Error&) {
        return std::nullopt;
    }
    const std::string_view body = std::string_view(bytes).substr(std::min(kHashLength, bytes.size()));
    if (!bytes.starts_with(content_hash(body))) return std::nullopt;

    BuiltLibraries built;
    CacheArchive{body}(built);
    for (const Dependency& dependency : built.dependencies) {
        if (fingerprint_of(dependency.file) != dependency.fingerprint) return std::nullopt;
    }
    std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
    return built;
}

void store_in_cache(const std::string& recipe, BuiltLibraries built) {
    if (cache_folder().empty()) return;
    CacheArchive archive;
    archive(built);
    try {
        make_folder(cache_folder());
        write_atomically(cache_file(recipe), content_hash(archive.written()) + archive.written());
        trim_cache();
    } catch (const std::runtime_error&) {
        return;  // The build is good all the same; the next run makes it again.
    }
}

}  // namespace ascsim
