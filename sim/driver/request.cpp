#include "sim/driver/request.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/config/yaml.h"

namespace ascsim {
namespace {

/// In the document, so that a run file made from it has them too.
void prepend_include_dirs(Value& document, const std::vector<std::filesystem::path>& folders) {
    if (folders.empty() || !document.is_map()) return;
    if (document.find("include_dirs") == nullptr) set_at_path(document, {.name = "include_dirs"});
    Value& list = *document.find("include_dirs");
    if (list.is_scalar()) list = {.name = list.name, .items = {list}, .path = list.path, .where = list.where};
    if (!list.is_map()) list.kind = Value::Kind::List;
    for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
        list.items.insert(list.items.begin(),
                          {.kind = Value::Kind::Scalar, .text = escape_dollars(*folder), .path = "-I"});
    }
}

/// The N of argv.N, if the program has such an argument.
std::optional<std::size_t> argument_position(const Program& program, const std::string& key) {
    for (std::size_t position = 0; position < program.arguments.size(); ++position) {
        if (key == fmt::format("argv.{}", position + 1)) return position;
    }
    return std::nullopt;
}

RunSpec program_settings(const RunRequest& request, const Program& program) {
    constexpr std::array<std::string_view, 5> kKeys{"chip", "auto_sync", "suppress", "defines", "tiling_key"};
    std::vector<Override> overrides{literal_override("kernel", escape_dollars(request.file))};
    for (const Override& change : request.overrides) {
        if (argument_position(program, change.key)) continue;
        if (std::ranges::count(kKeys, change.key.substr(0, change.key.find('.'))) == 0) {
            throw Error(Code::InvalidInput, fmt::format("--set {} does not apply to a program", change.key), {},
                        "a program takes chip, chip.KEY, auto_sync, suppress, defines.NAME and tiling_key, and argv.N "
                        "for the N-th of the arguments after --");
        }
        overrides.push_back(change);
    }
    RunSpec settings = read_run({.kind = Value::Kind::Map}, "command line", overrides);
    settings.host_sources.assign(program.sources.begin() + 1, program.sources.end());
    for (const std::filesystem::path& project : program.projects) settings.host_sources.push_back(project);
    settings.include_dirs = request.include_dirs;
    // A project's build nearly always names the folders of its sources.
    for (const std::filesystem::path& source : program.sources)
        settings.include_dirs.push_back(std::filesystem::absolute(source).parent_path());
    return settings;
}

}  // namespace

Override literal_override(std::string key, const std::string& text) {
    return {std::move(key), format_yaml({.kind = Value::Kind::Scalar, .text = text, .quoted = true})};
}

RunRequest RunRequest::with(const std::vector<Override>& more) const {
    RunRequest changed = *this;
    changed.overrides.insert(changed.overrides.end(), more.begin(), more.end());
    if (!changed.program) return changed;
    for (const Override& change : more) {
        if (const auto position = argument_position(*changed.program, change.key))
            changed.program->arguments[*position] = change.value;
    }
    return changed;
}

RunSpec RunRequest::load() const {
    if (program) return program_settings(*this, *program);
    Value root = document ? *document : load_yaml_file(file);
    prepend_include_dirs(root, include_dirs);
    RunSpec run = read_run(std::move(root), file, overrides);
    run.notes = notes;
    return run;
}

}  // namespace ascsim
