// The calls that configuring a project would make to some CMake commands. Nothing is run, fetched or written, so a
// library's files can be followed on a machine without the vendor's toolkit.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct CMakeCall {
    std::string name;
    /// With variables replaced and lists split.
    std::vector<std::string> arguments;
    Location at;
    /// CMAKE_CURRENT_SOURCE_DIR at the call.
    std::filesystem::path folder;
};

struct CMakeQuery {
    /// Those whose CMakeLists.txt is followed, outermost first. Each is entered once: where a folder above adds it, or
    /// else after that folder's last command.
    std::vector<std::filesystem::path> folders;
    /// As given with -D. The files cannot change them.
    std::map<std::string, std::string> settings;
    /// In lower case.
    std::set<std::string> commands;
};

/// Whether it exists. A sweep then notices if that changes.
bool is_build_file(const std::filesystem::path& file);

/// In order. It follows variables, conditions, loops, functions, macros and included files, and passes over every other
/// command. Throws Error for a file that cannot be read.
std::vector<CMakeCall> cmake_calls(const CMakeQuery& query);

}  // namespace ascsim
