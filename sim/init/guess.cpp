#include "sim/init/guess.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/config/yaml.h"
#include "sim/driver/run_inputs.h"
#include "sim/host/operator/build_files/build_settings.h"
#include "sim/host/platform.h"
#include "sim/host/source_text.h"
#include "sim/init/kernel_draft.h"
#include "sim/init/operator_draft.h"
#include "sim/init/operator_guesser.h"

namespace ascsim {
namespace {

std::string yaml_string(const std::string& text) { return yaml_scalar(escape_dollars(text)); }

std::string yaml_path(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return yaml_string(folder.empty() ? std::filesystem::canonical(path) : std::filesystem::proximate(path, folder));
}

/// The operator project that a file or a folder belongs to, if any.
std::optional<std::filesystem::path> project_around(std::filesystem::path path) {
    constexpr int kDeepest = 4;
    std::error_code ignored;
    for (int depth = 0; depth <= kDeepest; ++depth, path = path.parent_path()) {
        if (is_directory(path / "op_host", ignored) && is_directory(path / "op_kernel", ignored)) return path;
    }
    return std::nullopt;
}

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& project, const char* folder) {
    return *file.lexically_relative(project).begin() == folder;
}

RunFileDraft draft_for_operator(GuessRequest request, const std::filesystem::path& project) {
    request.file_stem = request.kernel.stem();
    request.kernel = project;
    OperatorGuesser guesser(request);
    const CaseRun run = guesser.best_run();
    RunFileDraft draft = run.draft;
    draft.remarks = describe_operator(guesser.outline());
    // A remark and no key, so that the run file follows the build files when they or the chip change.
    if (const auto place = read_build_settings(project, guesser.outline().type, soc_of(guesser.chip())).auto_sync_off) {
        draft.remarks.push_back(auto_sync_off_text(*place, project));
        draft.remarks.emplace_back("So it runs as with `auto_sync: false`, unless this file sets that key.");
    }
    std::ranges::copy(run.notes, std::back_inserter(draft.remarks));
    draft.settings.insert(draft.settings.begin(), {"kernel", yaml_path(project, request.folder)});
    return draft;
}

RunFileDraft draft_for_source(const GuessRequest& request, const std::filesystem::path& source, BuildOptions build) {
    build.sources = {source};
    const std::string advice = fmt::format("It needs no run file: ascsim run {}", request.kernel.string());
    const bool is_program = SourceText(source).defines("main");
    RunFileDraft draft;
    try {
        draft = draft_for_kernel(build, request.entry, load_chip(request.chip.value_or(std::string(kDefaultChip))));
    } catch (const Error&) {
        if (!is_program || !request.entry.empty()) throw;
        throw Error(Code::InvalidInput, "this is a program with its own main()", {{source}}, advice);
    }
    if (is_program) {
        draft.remarks.insert(draft.remarks.begin(), {"This is a program with its own main(). " + advice,
                                                     "The run file below launches its kernel without that code."});
    }
    draft.settings.insert(draft.settings.begin(), {"kernel", yaml_path(source, request.folder)});
    return draft;
}

RunFileDraft draft_for(const GuessRequest& request, const std::filesystem::path& path, const BuildOptions& build) {
    const std::optional<std::filesystem::path> project = project_around(path);
    if (is_directory(path)) return draft_for_operator(request, project.value_or(path));
    const bool is_part = project && (lies_in(path, *project, "op_kernel") || lies_in(path, *project, "op_host") ||
                                     !is_source_file(path));
    if (!is_part) return draft_for_source(request, path, build);
    try {
        return draft_for_operator(request, *project);
    } catch (const Error& error) {
        if (!lies_in(path, *project, "op_kernel") || !is_source_file(path)) throw;
        RunFileDraft draft = draft_for_source(request, path, build);
        draft.remarks.push_back(fmt::format("It belongs to the operator project {}, whose host code cannot be used: {}",
                                            project->string(), error.what()));
        return draft;
    }
}

void place_at(Value& value, const Location& where) {
    value.where = where;
    for (Value& item : value.items) place_at(item, where);
}

}  // namespace

RunRequest with_guessed_call(RunRequest request) {
    const std::filesystem::path given = std::filesystem::canonical(request.file);
    GuessRequest guess{.kernel = project_around(given).value_or(given), .include_dirs = request.include_dirs};
    // The others change the call, once there is one.
    const auto is_setting = [](const Override& change) {
        return std::ranges::any_of(std::array{"chip", "entry", "defines", "include_dirs", "host_sources", "auto_sync"},
                                   [&](const char* key) { return change.key.starts_with(key); });
    };
    std::ranges::copy_if(request.overrides, std::back_inserter(guess.overrides), is_setting);
    std::erase_if(request.overrides, is_setting);
    const CaseRun run = OperatorGuesser(guess).best_run();
    request.document = parse_yaml_stream(run.run_file, guess.kernel).at(0);
    place_at(*request.document, {guess.kernel});
    request.include_dirs.clear();
    request.notes = run.notes;
    return request;
}

std::string guess_run_file(const GuessRequest& request) {
    std::error_code error;
    const std::filesystem::path kernel = std::filesystem::canonical(request.kernel, error);
    if (error)
        throw Error(Code::InvalidInput, fmt::format("cannot read {}: {}", request.kernel.string(), error.message()));
    const std::string chip = request.chip.value_or(std::string(kDefaultChip));
    BuildOptions build{.include_dirs = request.include_dirs};
    for (const Define& define : request.defines) build.defines[define.name] = define.value;

    RunFileDraft draft = draft_for(request, kernel, build);
    if (std::ranges::count(draft.settings, "chip", &DraftValue::name) == 0) {
        draft.settings.push_back(
            {"chip", std::filesystem::is_regular_file(chip) ? yaml_path(chip, request.folder) : yaml_string(chip),
             "`ascsim chips` lists them"});
    }
    std::vector<std::string> folders;
    folders.reserve(build.include_dirs.size());
    for (const std::filesystem::path& folder : build.include_dirs) folders.push_back(yaml_path(folder, request.folder));
    if (!folders.empty()) draft.settings.push_back({"include_dirs", "[" + join(folders) + "]"});
    for (const auto& [name, value] : build.defines) draft.defines.push_back({name, yaml_string(value)});
    return format_draft(draft);
}

}  // namespace ascsim
