// One source, compiled for one kind of core.
#pragma once

#include <functional>

#include "sim/compiler/build/build_request.h"
#include "sim/compiler/frontend/facts/core_work.h"

namespace ascsim {

struct EntryFacts {
    /// Its type is set only if it is declared.
    EntryOutline outline;
    CoreWork work;
};

struct Unit {
    std::string object;
    /// As far as they could be read, even if there is an error.
    std::vector<EntryFacts> entries;
    std::vector<Dependency> dependencies;
    std::optional<Diagnostic> error;
    /// False if preprocessing failed already.
    bool parsed = false;
    bool lacks_launch_header = false;
    /// Whether it serves only the request's entry, with its tiling fields.
    bool specific = false;
    /// Whether the other kind of core may see other calls in it; and even other entries, through its macros.
    bool differs_by_core = false;
    bool may_hide_entries = false;
    /// Whether its object file is the same for every kind of core.
    bool host_only = false;
};

void archive_members(Archive& archive, Unit& one);

/// From the cache, or else compiled now. It leaves Clang's memory behind, so it is for a process that ends soon.
/// `before_parsing` is told Unit::differs_by_core as soon as that is known, unless the cache has the unit.
Unit compile_unit(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source,
                  const std::function<void(bool)>& before_parsing);

}  // namespace ascsim
