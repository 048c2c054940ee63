#include "sim/suite/project_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/config/chip_file.h"
#include "sim/host/source_text.h"
#include "sim/shipped/project_files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

bool has_project_folders(const fs::path& folder) {
    std::error_code ignored;
    return is_directory(folder / "op_host", ignored) && is_directory(folder / "op_kernel", ignored);
}

std::set<fs::path> projects_under(const fs::path& root) {
    std::set<fs::path> found;
    std::error_code error;
    fs::recursive_directory_iterator each(root, fs::directory_options::skip_permission_denied, error);
    for (; !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
        const std::string name = each->path().filename();
        const bool passed_over = name.starts_with('.') || name == "build" || name == "build_out" || name == "tests";
        const bool is_project = !passed_over && has_project_folders(each->path());
        if (is_project) found.insert(each->path());
        if (passed_over || is_project) each.disable_recursion_pending();
    }
    return found;
}

/// From the text of its OpDef, since the host code of another chip's operator may not even build.
bool is_declared_for(const fs::path& project, const ChipSpec& chip) {
    std::vector<std::string> chips;
    bool defined = false;
    for (const fs::path& file : project_files(project / "op_host")) {
        if (file.extension() != ".cpp" && file.extension() != ".cc" && file.extension() != ".h") continue;
        const SourceText text(file);
        defined = defined || text.contains("OP_ADD");
        for (const std::string& name : text.first_arguments("AddConfig"))
            std::ranges::copy(chips_named_in(name), std::back_inserter(chips));
    }
    return defined && !only_other_chips(chips, chip);
}

}  // namespace

FoundProjects find_projects(const TestRequest& request) {
    const ChipSpec chip = load_chip(request.settings.chip.value_or(std::string(kDefaultChip)));
    FoundProjects found;
    std::set<fs::path> seen;
    std::set<fs::path> outs;
    for (const fs::path& named : request.folders) {
        std::error_code error;
        const fs::path root = canonical(named, error);
        if (error) throw Error(Code::InvalidInput, fmt::format("cannot read {}: {}", named.string(), error.message()));
        const bool itself = has_project_folders(root);
        const std::set<fs::path> projects = itself ? std::set{root} : projects_under(root);
        if (projects.empty()) {
            throw Error(Code::InvalidInput,
                        fmt::format("{} is not an operator project, and does not contain one", named.string()), {},
                        "name a folder that has op_host/ and op_kernel/, or a parent of such folders");
        }
        for (const fs::path& project : projects) {
            if (!seen.insert(project).second) continue;
            if (!itself && !is_declared_for(project, chip)) {
                ++found.for_other_chips;
                continue;
            }
            fs::path out = request.out / project.filename();
            for (int copy = 2; !outs.insert(out).second; ++copy)
                out = request.out / fmt::format("{}-{}", project.filename().string(), copy);
            found.projects.push_back({project, out});
        }
    }
    return found;
}

}  // namespace ascsim
