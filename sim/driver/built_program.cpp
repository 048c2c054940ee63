#include "sim/driver/built_program.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/archive.h"
#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/base/text.h"
#include "sim/driver/program_run.h"
#include "sim/driver/run_inputs.h"

namespace ascsim {

void archive_members(Archive& archive, Override& one) { archive(one.key, one.value); }

namespace {

/// The shell never reads past it.
constexpr std::string_view kScriptEnd = " launch \"$0\" -- \"$@\"\n";

void archive_paths(Archive& archive, std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> texts;
    texts.reserve(paths.size());
    for (const std::filesystem::path& path : paths) texts.push_back(absolute(path));
    archive(texts);
    paths.assign(texts.begin(), texts.end());
}

void archive_program(Archive& archive, RunRequest& request, Program& program) {
    archive(request.overrides, program.compiled);
    for (auto* paths : {&request.include_dirs, &program.sources, &program.projects}) archive_paths(archive, *paths);
}

}  // namespace

void build_program(const RunRequest& request, const RunOptions& options, const std::filesystem::path& file) {
    Program program = request.program.value_or(Program{});
    // Reports then name the sources from any folder.
    for (std::filesystem::path& source : program.sources) source = absolute(source).lexically_normal();
    const RunSpec settings = request.load();
    program.compiled = compile_program(program, settings, options);
    if (is_input(file) || is_source_file(file))
        throw Error(Code::InvalidInput, fmt::format("the program would replace the source {}", file.string()));

    RunRequest kept = request;
    // A chip file may be named by a relative path.
    for (Override& change : kept.overrides) {
        if (change.key == "chip") change = literal_override("chip", escape_dollars(settings.chip));
    }
    Archive archive;
    archive_program(archive, kept, program);
    const std::string self = std::filesystem::read_symlink("/proc/self/exe");
    make_folder(file.parent_path());
    write_atomically(file, fmt::format("#!/bin/sh\nexec '{}'{}{}{}", join(split(self, '\''), "'\\''"), kScriptEnd,
                                       program_digest(), archive.written()));
    using std::filesystem::perms;
    permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec, std::filesystem::perm_options::add);
}

RunRequest read_built_program(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    const std::string opening = std::string(kScriptEnd) + program_digest();
    const std::size_t at = bytes.find(opening);
    RunRequest request{file};
    Archive archive(at == std::string::npos ? "" : std::string_view(bytes).substr(at + opening.size()));
    archive_program(archive, request, request.program.emplace());
    if (!archive.read_exactly()) {
        throw Error(Code::InvalidInput, "this program is damaged, or was built by another version of ascsim", {{file}},
                    "build it again");
    }
    return request;
}

}  // namespace ascsim
