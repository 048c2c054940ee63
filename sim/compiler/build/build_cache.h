// Finished builds on disk, one file each. A file appears by a rename, so runs in parallel can share the folder.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/compiler/build/build_request.h"

namespace ascsim {

/// The libraries of a request, the object file of one source, the precompiled API, or what CMake made of a project.
enum class CacheKind : std::uint8_t { Libraries, Object, Headers, BuildFiles };

struct CacheKey {
    CacheKind kind;
    /// Everything that the result depends on, besides the files that it reads.
    std::string recipe;
};

struct CacheEntry {
    std::vector<Dependency> dependencies;
    std::string contents;
};

/// An entry whose contents stay in the pages of its file. Copying megabytes of them would take longer than their use.
struct CacheView {
    std::vector<Dependency> dependencies;
    std::string_view contents;
    std::shared_ptr<const void> owner;
};

/// Whether it is as it was. It is noted as an input.
bool is_unchanged(const Dependency& dependency);
/// Whether only the system's packages put files there.
bool is_system_header_path(const std::string& path);

/// Nothing if there is no such entry, if it is damaged, or if one of its dependencies has changed.
std::optional<CacheEntry> find_in_cache(const CacheKey& key);
std::optional<CacheView> view_in_cache(const CacheKey& key);

/// Does nothing if the cache cannot be written. The entries unused for longest make room.
void store_in_cache(const CacheKey& key, CacheEntry entry);

/// For a process that makes many runs. It then takes ascsim's and the system's headers for unchanged.
void keep_cache_entries_in_memory();

}  // namespace ascsim
