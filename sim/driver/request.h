// What to simulate: a run file or a program, together with what the command line changes in it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

/// Sources that have their own main().
struct Program {
    std::vector<std::filesystem::path> sources;
    /// For main(), after the program's name.
    std::vector<std::string> arguments;
    /// The folders of the operators that it calls through aclnn.
    std::vector<std::filesystem::path> projects;
    /// What compile_program gave when `ascsim build` made it. Empty for a program that is yet to be compiled.
    std::string compiled;
    /// Whether it is a library, which needs no main().
    bool shared = false;
};

struct RunRequest {
    /// The run file, or a program's first source.
    std::filesystem::path file;
    /// From --chip, --set and -D, in that order.
    std::vector<Override> overrides;
    /// From -I, absolute. They are searched before the run file's own.
    std::vector<std::filesystem::path> include_dirs;
    std::optional<Program> program;
    /// Stands in for the file, if that is an operator project's folder.
    std::optional<Value> document;
    /// As RunSpec::notes.
    std::vector<std::string> notes;

    /// The same with further overrides, which win. Of a program, `argv.N` sets an argument.
    RunRequest with(const std::vector<Override>& more) const;
    /// For a program, the run-file keys that mean something to it, with its other sources and its projects as
    /// `host_sources`. Throws Error.
    RunSpec load() const;
};

/// An override's value is YAML. This one stays the text that it is given.
Override literal_override(std::string key, const std::string& text);

}  // namespace ascsim
