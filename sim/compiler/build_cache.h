// Finished builds on disk, one file each. A file appears by a rename, so runs in parallel can share the folder.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/pipe.h"
#include "sim/base/inputs.h"
#include "sim/compiler/entry_outline.h"
#include "sim/compiler/token_list.h"

namespace ascsim {

struct Dependency {
    IncludedFile file;
    /// Contents for a file that was read, Presence for a place where a header was looked for.
    Aspect aspect = Aspect::Contents;
    std::string digest;
    /// For the system's many headers: while it is the same, the digest need not be taken.
    std::string stamp;
};

struct BuiltLibraries {
    /// The shared library for each kind of core; empty for a kind that no entry runs on. Host code counts as Vector.
    std::array<std::string, kCoreKindCount> binaries;
    std::vector<EntryOutline> entries;
    std::vector<Dependency> dependencies;
};

/// As it is now. It is noted as an input.
Dependency dependency_on(const IncludedFile& file, Aspect aspect);

/// Nothing if there is no such build, if it is damaged, or if one of its dependencies has changed.
/// `recipe` is everything else that the result depends on.
std::optional<BuiltLibraries> find_in_cache(const std::string& recipe);

/// Does nothing if the cache cannot be written. The builds unused for longest make room.
void store_in_cache(const std::string& recipe, BuiltLibraries built);

}  // namespace ascsim
