// The calls that configuring a project makes to some CMake commands. CMake itself evaluates the files, under a harness
// that runs, fetches and writes nothing, so a library can be followed on a machine without the vendor's toolkit.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct CMakeCall {
    /// In lower case.
    std::string name;
    /// With variables and generator expressions replaced, and lists split.
    std::vector<std::string> arguments;
    Location at;
    /// CMAKE_CURRENT_SOURCE_DIR at the call.
    std::string folder;

    /// The arguments after one of the vendor's keywords, up to the next.
    std::vector<std::string> after(std::string_view keyword) const;
};

/// The name of a call in a folder that has a project() of its own, and that no folder above adds.
constexpr std::string_view kSeparateProject = "ascsim_separate_project";

struct CMakeQuery {
    /// Those whose CMakeLists.txt is followed. The first holds the others, and each comes after those above it.
    std::vector<std::filesystem::path> folders;
    /// As given with -D.
    std::map<std::string, std::string> settings;
};

struct CMakeCalls {
    /// In order: the calls that bear on how an operator is compiled.
    std::vector<CMakeCall> calls;
    /// Why some are missing, if a file is damaged or CMake cannot be run.
    std::optional<Diagnostic> problem;
};

/// Whether it exists. A sweep then notices if that changes.
bool is_build_file(const std::filesystem::path& file);

/// The answer is cached until a file that CMake read changes.
CMakeCalls cmake_calls(const CMakeQuery& query);

}  // namespace ascsim
