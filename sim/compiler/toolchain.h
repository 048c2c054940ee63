// The host's C++ compiler, and its command lines for each step of a build.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/process.h"
#include "sim/compiler/build_options.h"

namespace ascsim {

/// The macros that the device compiler defines for one kind of core.
std::map<std::string, std::string> device_macros(const ChipSpec& chip, CoreKind kind);

class Toolchain {
public:
    /// $CXX, or else the first of g++, clang++ and c++ that is installed. Throws Error if there is none.
    static Toolchain find();
    /// clang++, if $CXX leaves the choice open and it is installed.
    static std::optional<Toolchain> find_clang();

    /// Changes when the compiler does, or a variable that steers it.
    std::string identity() const;
    /// The part of that which another machine can share: the options in $CXX, and variables that name no folder.
    std::string settings() const;

    /// For folders_in_search_list(), on standard error.
    ProcessSpec list_header_folders() const;

    /// Writes to standard output.
    ProcessSpec preprocess(const std::filesystem::path& source, const std::vector<std::string>& options) const;

    struct CompileOptions {
        bool clang = false;
        /// Call the runtime's __tsan_* functions at each memory access.
        bool instrument = false;
        bool optimise = false;
    };
    ProcessSpec compile(const std::filesystem::path& source, const std::filesystem::path& object,
                        const CompileOptions& options) const;

    /// Without host code a library takes the standard libraries from the simulator, and links much faster.
    ProcessSpec link(const std::vector<std::filesystem::path>& objects, const std::filesystem::path& library,
                     bool has_host_code) const;

private:
    explicit Toolchain(std::vector<std::string> command) : command_(std::move(command)) {}
    ProcessSpec with(const std::vector<std::string>& arguments) const;

    std::vector<std::string> command_;
};

}  // namespace ascsim
