// Chooses the host sources to compile. A library's op_host/ also holds code for the graph engine and for other chips,
// which may not build here, so a file is taken only if it declares the operator, tiles it, or turns out to be called.
#pragma once

#include <string>

#include "sim/host/operator/sources/project_layout.h"

namespace ascsim {

/// `entry` picks the operator in a project that has several, and may be empty.
/// Throws `unsupported` for an operator that is declared only for chips that are not simulated.
Paths first_host_sources(const ProjectLayout& layout, const std::string& entry);

/// Whether its functions look their work up in the vendor's closed library, where they find nothing here.
bool forwards_to_closed_library(const std::filesystem::path& source);

/// The likeliest file to define a function, variable or class, among those not yet `taken`. The name is demangled.
std::optional<std::filesystem::path> source_defining(const ProjectLayout& layout, const std::string& symbol,
                                                     const Paths& taken);

/// Those of the files that may define it, the likeliest first.
Paths sources_defining(const std::string& symbol, const Paths& paths);

/// A matmul operator with no tiling strategies of its own uses those of the operator whose `source` it calls. They
/// register themselves, so no call leads to them.
Paths strategies_beside(const std::filesystem::path& source, const ProjectLayout& layout, const Paths& taken);

}  // namespace ascsim
