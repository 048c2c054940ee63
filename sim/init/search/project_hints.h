// What a project's documents and sources say about its operator's arguments.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/init/search/guessed_call.h"

namespace ascsim {

struct ProjectHints {
    /// For each of the outline's tensors, if a table of parameters gives its shape, such as (B, S, H). A letter has
    /// the same extent in all of them.
    std::vector<std::optional<Extents>> shapes;
    /// For each attribute that is a string, what it might be, likeliest first.
    std::vector<std::vector<std::string>> words;
    /// Whether the attributes come from the operator's interface, since its OpDef declares none.
    bool attributes_by_position = false;
    /// Whether the project leaves its aclnn interface to be generated.
    bool has_generated_interface = false;
};

ProjectHints read_hints(const std::filesystem::path& project, const OperatorOutline& outline);

}  // namespace ascsim
