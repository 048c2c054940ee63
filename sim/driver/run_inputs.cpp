#include "sim/driver/run_inputs.h"

#include <algorithm>
#include <array>
#include <string>

#include "sim/base/inputs.h"
#include "sim/base/text.h"
#include "sim/compiler/builder.h"
#include "sim/host/source_text.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sources_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied, ignored)) {
        const fs::path extension = entry.path().extension();
        if (is_source_file(entry.path()) || extension == ".h" || extension == ".hpp") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::vector<fs::path> files_reached_from(const std::vector<fs::path>& sources,
                                         const std::vector<fs::path>& include_dirs) {
    Paths files;
    for (const fs::path& source : sources) {
        files.push_back(source);
        std::ranges::copy(sources_in(source), std::back_inserter(files));
    }
    return follow_includes(files, [&](const fs::path& includer, const fs::path& name) {
        Paths candidates{includer.parent_path() / name};
        for (const fs::path& folder : include_dirs) candidates.push_back(folder / name);
        return candidates;
    });
}

bool is_source_file(const fs::path& file) {
    constexpr std::array kExtensions{".cpp", ".cc", ".cxx", ".c", ".asc", ".cce"};
    return std::find(kExtensions.begin(), kExtensions.end(), to_lower(file.extension().string())) != kExtensions.end();
}

void note_inputs_of(const RunSpec& run) {
    note_input(run.reference);
    for (const TensorSpec* tensor : run.all_tensors()) {
        note_input(tensor->file);
        note_input(tensor->expect);
    }
    if (std::error_code ignored; is_directory(run.kernel, ignored)) {
        for (const char* part : {"op_host", "op_kernel"}) note_input(run.kernel / part, Aspect::Sources);
        note_input(run.kernel / "CMakeLists.txt");
    }
}

std::string compiler_identity() { return clang_identity(); }

std::string compiler_settings() { return clang_settings(); }

}  // namespace ascsim
