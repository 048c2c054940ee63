#include "sim/driver/built_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "sim/base/archive.h"
#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/base/text.h"
#include "sim/compiler/shared_library.h"
#include "sim/driver/program_run.h"
#include "sim/driver/run_inputs.h"
#include "sim/host/aclnn/operator_library.h"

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
    archive(request.overrides, program.compiled, program.shared);
    for (auto* paths : {&request.include_dirs, &program.sources, &program.projects}) archive_paths(archive, *paths);
}

/// The request with its compiled code, as bytes.
std::string compile_for_keeping(RunRequest request, const RunOptions& options, const std::filesystem::path& file,
                                BuiltLibraries& libraries) {
    Program& program = request.program.value();
    // Reports then name the sources from any folder.
    for (std::filesystem::path& source : program.sources) source = absolute(source).lexically_normal();
    const RunSpec settings = request.load();
    libraries = compile_program(program, settings, options);
    if (is_input(file) || is_source_file(file))
        throw Error(Code::InvalidInput, fmt::format("the program would replace the source {}", file.string()));

    // A chip file may be named by a relative path.
    for (Override& change : request.overrides) {
        if (change.key == "chip") change = literal_override("chip", escape_dollars(settings.chip));
    }
    Archive archive;
    archive_program(archive, request, program);
    return program_digest() + archive.written();
}

void write_executable(const std::filesystem::path& file, std::string_view bytes) {
    make_folder(file.parent_path());
    write_atomically(file, bytes);
    if (is_stream(file)) return;
    using std::filesystem::perms;
    permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec, std::filesystem::perm_options::add);
}

}  // namespace

void build_program(const RunRequest& request, const RunOptions& options, const std::filesystem::path& file) {
    BuiltLibraries libraries;
    const std::string kept = compile_for_keeping(request, options, file, libraries);
    const std::string self = std::filesystem::read_symlink("/proc/self/exe");
    write_executable(file, fmt::format("#!/bin/sh\nexec '{}'{}{}", join(split(self, '\''), "'\\''"), kScriptEnd, kept));
}

void build_library(RunRequest request, const RunOptions& options, const std::filesystem::path& file,
                   const LibraryLinks& links) {
    Program& program = request.program.value();
    program.shared = true;
    // A package from `ascsim cc` is still of use to the programs that link it.
    for (const std::filesystem::path& project : program.projects) {
        if (!links.own_words.empty() || !OperatorLibrary::has_own_interface(project)) continue;
        throw Error(Code::Unsupported, "a shared library cannot export a hand-written aclnn interface", {{project}},
                    "call it from a program, or run the operator with ascsim.operator");
    }
    if (!program.projects.empty()) program.sources.push_back(resource_dir() / "include/ascsim/host/aclnn_library.cpp");
    request.file = program.sources.front();
    BuiltLibraries libraries;
    LibraryContents contents{.words = links.own_words};
    contents.program = compile_for_keeping(std::move(request), options, file, libraries);
    write_executable(file, link_for_caller(libraries, std::move(contents), file.filename(), links.native));
}

RunRequest kept_request(std::string_view bytes, const std::filesystem::path& file) {
    RunRequest request{file};
    Archive archive(bytes.starts_with(program_digest()) ? bytes.substr(program_digest().size()) : "");
    archive_program(archive, request, request.program.emplace());
    if (!archive.read_exactly()) {
        throw Error(Code::InvalidInput,
                    fmt::format("this {} is damaged, or was built by another version of ascsim",
                                file.empty() ? "library" : "program"),
                    {{file}}, "build it again");
    }
    // The settings must name some file, and the sources may be gone.
    if (file.empty()) request.file = client_library();
    return request;
}

RunRequest read_built_program(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    const std::size_t at = bytes.find(kScriptEnd);
    return kept_request(at == std::string::npos ? "" : std::string_view(bytes).substr(at + kScriptEnd.size()), file);
}

RunRequest with_chip_of_environment(const RunRequest& request) {
    const char* const chip = std::getenv("ASCSIM_CHIP");
    return chip == nullptr || *chip == '\0' ? request : request.with({literal_override("chip", escape_dollars(chip))});
}

}  // namespace ascsim
