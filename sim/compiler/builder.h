// From sources to shared libraries: preprocess, rewrite, compile and link, unless the cache has the result.
#pragma once

#include <optional>
#include <string>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build_cache.h"
#include "sim/compiler/build_options.h"

namespace ascsim {

enum class BuildTarget : std::uint8_t { Kernel, Program, HostLibrary };

struct BuildRequest {
    BuildTarget target = BuildTarget::Kernel;
    BuildOptions options;
    /// Null for a host library.
    const ChipSpec* chip = nullptr;
    /// The entry that will run, or empty; and a template's arguments with their angle brackets.
    std::string entry;
    std::string template_arguments;
    TilingOptions tiling;
    /// Replaces the type of every entry.
    std::optional<KernelType> type;
};

/// Throws Error. A cached build starts no process.
BuiltLibraries build_libraries(BuildRequest request);

/// Stops after rewriting.
std::vector<EntryOutline> find_entries(BuildRequest request);

}  // namespace ascsim
