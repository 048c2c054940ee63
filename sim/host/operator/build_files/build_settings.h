// What an operator project's own build files say about how it is compiled.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/host/operator/build_files/cmake_calls.h"
#include "sim/host/operator/build_files/compile_options.h"

namespace ascsim {

struct KernelSettings {
    /// Empty if the build files name none.
    std::filesystem::path file;
    CompileOptions options;
    /// The place that turns the device compiler's automatic synchronisation off, if one does.
    std::optional<Location> auto_sync_off;
    /// Why these may be incomplete: a build file is damaged, or CMake cannot be run.
    std::optional<Diagnostic> problem;
    /// The commands of the project's own files whose results are unknown without the toolkit, or without running a
    /// program.
    std::vector<Location> unevaluated;
};

class BuildSettings {
public:
    /// A library's root is at most this many folders above an operator.
    static constexpr int kFoldersAbove = 5;

    /// For a family of chips, such as ascend910b. With no folders above, only the project's own files are read.
    BuildSettings(const std::filesystem::path& folder, std::string soc, int folders_above = kFoldersAbove);

    /// The folder at the top of the build: the library's, or the project's own.
    const std::filesystem::path& top() const { return folders_.front(); }
    /// The operators that it needs, each by its name or by its path in the library.
    std::vector<std::string> dependencies() const;
    CompileOptions host_options() const;
    /// The host sources that it takes from outside its own folder.
    std::vector<std::filesystem::path> borrowed_sources() const;
    /// For the operator of this type, such as AddCustom.
    KernelSettings kernel(const std::string& type) const;

private:
    void evaluate();
    bool is_own(const CMakeCall& call) const;
    bool is_for_kernel(const CMakeCall& call) const;
    std::vector<OptionList> kernel_options(const std::vector<CMakeCall>& calls, const std::string& type) const;
    std::vector<const CMakeCall*> kernel_sources(const std::vector<CMakeCall>& calls) const;
    std::filesystem::path kernel_file(const std::string& type) const;
    void add_listed(const std::string& type, KernelSettings& settings, bool sync_is_settled) const;

    std::filesystem::path folder_;
    std::string soc_;
    /// From the outermost one with build files down to the project.
    std::vector<std::filesystem::path> folders_;
    /// The calls of each way in which it is built: with its host code, and perhaps as a kernel alone.
    std::vector<std::vector<CMakeCall>> builds_;
    std::optional<Diagnostic> problem_;
};

inline KernelSettings read_build_settings(const std::filesystem::path& folder, const std::string& type,
                                          const std::string& soc) {
    return BuildSettings(folder, soc).kernel(type);
}

/// Sentences that name the place as seen from the project's folder, so that they are the same on every machine.
std::string auto_sync_off_text(const Location& place, const std::filesystem::path& folder);
std::string unevaluated_text(const Location& place, const std::filesystem::path& folder);

}  // namespace ascsim
