// The words of CMake's language: a file's commands, the lists that arguments stand for, and conditions.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct CMakeArgument {
    enum class Form : std::uint8_t { Plain, Quoted, Bracketed };

    std::string text;
    Form form = Form::Plain;
};

struct CMakeCommand {
    /// In lower case.
    std::string name;
    std::vector<CMakeArgument> arguments;
    Location at;
};

/// Without comments. Throws `invalid-input` for a command that is never closed.
std::vector<CMakeCommand> read_cmake_commands(const std::filesystem::path& file);

/// A variable's value, or nothing if it is not defined.
using CMakeVariables = std::function<std::optional<std::string>(const std::string&)>;

/// Replaces each ${NAME}, and splits plain arguments at semicolons.
std::vector<CMakeArgument> expand_cmake_arguments(const std::vector<CMakeArgument>& arguments,
                                                  const CMakeVariables& variables);
std::vector<std::string> cmake_list(const std::string& value);

/// For the expanded arguments of if(). A test of what only a real build knows, such as TARGET, is false.
bool cmake_condition(const std::vector<CMakeArgument>& arguments, const CMakeVariables& variables);

}  // namespace ascsim
