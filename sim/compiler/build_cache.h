// Finished builds on disk, one file each. A file appears by a rename, so runs in parallel can share the folder.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/pipe.h"
#include "sim/compiler/entry_outline.h"
#include "sim/compiler/token_list.h"

namespace ascsim {

struct Dependency {
    IncludedFile file;
    std::string fingerprint;
};

struct BuiltLibraries {
    /// The shared library for each kind of core; empty for a kind that no entry runs on. Host code counts as Vector.
    std::array<std::string, kCoreKindCount> binaries;
    std::vector<EntryOutline> entries;
    std::vector<Dependency> dependencies;
};

/// A hash of a file's contents, or of a system header's size and date. Empty if it cannot be read.
std::string fingerprint_of(const IncludedFile& file);

/// Nothing if there is no such build, if it is damaged, or if a file that it was made from has changed.
/// `recipe` is everything else that the result depends on.
std::optional<BuiltLibraries> find_in_cache(const std::string& recipe);

/// Does nothing if the cache cannot be written. The builds unused for longest make room.
void store_in_cache(const std::string& recipe, BuiltLibraries built);

}  // namespace ascsim
