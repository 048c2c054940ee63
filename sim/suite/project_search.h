// Finds the operator projects in the folders that a user names.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/suite/test_request.h"

namespace ascsim {

struct FoundProject {
    std::filesystem::path folder;
    /// For its run files. No two projects share it.
    std::filesystem::path out;
};

struct FoundProjects {
    /// Each once, in the order of the folders and then by name.
    std::vector<FoundProject> projects;
    /// How many more lie under the folders, but are declared only for other chips.
    std::size_t for_other_chips = 0;
};

/// Throws Error for a folder that has none.
FoundProjects find_projects(const TestRequest& request);

}  // namespace ascsim
