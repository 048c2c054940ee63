// Finds the files that register an operator's inference functions.
#pragma once

#include "sim/host/operator/sources/project_layout.h"

namespace ascsim {

struct InferenceSources {
    /// Under op_host/, of the project or of the operators that it depends on.
    Paths host;
    /// Under op_graph/, which mostly infer types only.
    Paths graph;
};

/// For the operator that `entry` names, or else for those that the `taken` sources add. Those files are left out.
InferenceSources inference_sources(const ProjectLayout& layout, const std::string& entry, const Paths& taken);

}  // namespace ascsim
