// Where an operator project's files are, and what it takes from the library of operators around it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/arch/lookup.h"
#include "sim/base/diagnostic.h"
#include "sim/compiler/build/build_options.h"
#include "sim/host/operator/build_files/build_settings.h"
#include "sim/host/source_text.h"

namespace ascsim {

class ProjectLayout {
public:
    /// Throws `invalid-input`, at `named_at`, unless the folder has op_host/ and op_kernel/.
    ProjectLayout(const std::filesystem::path& folder, const ChipSpec& chip, const Location& named_at);

    const std::filesystem::path& folder() const { return folder_; }
    const BuildSettings& settings() const { return settings_; }
    /// Whether a file's name, or a folder that it is in, marks it as written for another generation of chips.
    bool for_other_chips(const std::filesystem::path& file) const;
    /// Whether its name says that it is written for a chip with vector functions, and this is one.
    bool for_this_chip_alone(const std::filesystem::path& file) const;
    bool has_vector_functions() const { return has_vector_functions_; }

    /// Whether its aclnn interface is written by hand, and not generated from the OpDef.
    bool has_own_interface() const;

    /// The sources under op_host/, without those of the aclnn interface and of tests, and those that its build borrows.
    Paths host_sources() const;
    /// Those of the operators that its build files name as dependencies.
    Paths dependency_sources() const;
    /// Those that the whole library shares.
    Paths common_sources() const;
    /// Adds the include folders and defines of its host code.
    void add_host_options(BuildOptions& build) const;

    /// The sources under op_kernel/, with those for other chips last.
    Paths kernel_sources() const;
    /// Sets a kernel's source and options, and makes its includes resolve as they do once the library is installed.
    void add_kernel(const std::string& type, const std::filesystem::path& source, BuildOptions& build) const;
    /// The header under op_kernel/ that has ASCENDC_TPL_ARGS_DECL, or else that of a dependency.
    std::optional<std::filesystem::path> key_header() const;

private:
    void add_dependencies_of(const BuildSettings& project);
    bool has_tiling_function() const;
    void add_tiling_project();
    std::optional<std::filesystem::path> operator_named(const std::string& name) const;
    std::optional<std::filesystem::path> installed_header(const std::filesystem::path& name) const;
    Paths shared_kernel_headers() const;

    std::filesystem::path folder_;
    GenerationNames generation_;
    bool has_vector_functions_;
    std::string soc_;
    BuildSettings settings_;
    /// The outermost folder above with shared headers. Empty for a project on its own.
    std::filesystem::path library_;
    /// The nearest come first.
    Paths shared_headers_;
    Paths dependencies_;
    Paths borrowed_by_dependencies_;
};

}  // namespace ascsim
