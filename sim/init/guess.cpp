#include "sim/init/guess.h"

#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/init/kernel_draft.h"
#include "sim/init/operator_draft.h"

namespace ascsim {
namespace {

std::string yaml_string(const std::string& text) { return yaml_scalar(escape_dollars(text)); }

std::string yaml_path(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return yaml_string(folder.empty() ? std::filesystem::canonical(path) : std::filesystem::proximate(path, folder));
}

RunFileDraft draft_for(const std::filesystem::path& kernel, BuildOptions build, const std::string& entry,
                       const ChipSpec& chip) {
    if (std::filesystem::is_directory(kernel)) return draft_for_operator(kernel, build, entry, chip);
    build.sources = {kernel};
    return draft_for_kernel(build, entry, chip);
}

}  // namespace

std::string guess_run_file(const GuessRequest& request) {
    std::error_code error;
    const std::filesystem::path kernel = std::filesystem::canonical(request.kernel, error);
    if (error)
        throw Error(Code::InvalidInput, fmt::format("cannot read {}: {}", request.kernel.string(), error.message()));
    std::string chip = request.chip.value_or(std::string(kDefaultChip));
    BuildOptions build{.include_dirs = request.include_dirs};
    for (const Define& define : request.defines) build.defines[define.name] = define.value;

    RunFileDraft draft = draft_for(kernel, build, request.entry, load_chip(chip));
    if (!request.chip && !draft.chip.empty()) chip = draft.chip;
    draft.settings.insert(draft.settings.begin(), {"kernel", yaml_path(kernel, request.folder)});
    draft.settings.push_back(
        {"chip", std::filesystem::is_regular_file(chip) ? yaml_path(chip, request.folder) : yaml_string(chip),
         "`ascsim chips` lists them"});
    std::vector<std::string> folders;
    folders.reserve(build.include_dirs.size());
    for (const std::filesystem::path& folder : build.include_dirs) folders.push_back(yaml_path(folder, request.folder));
    if (!folders.empty()) draft.settings.push_back({"include_dirs", "[" + join(folders) + "]"});
    for (const auto& [name, value] : build.defines) draft.defines.push_back({name, yaml_string(value)});
    return format_draft(draft);
}

}  // namespace ascsim
