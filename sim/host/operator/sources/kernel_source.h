// An operator's kernel file, and what the front end finds in it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/compiler/kernel.h"
#include "sim/config/run_spec.h"
#include "sim/host/operator/operator_def.h"
#include "sim/host/operator/sources/project_layout.h"

namespace ascsim {

/// The name of the generated header that goes before a kernel's own text.
constexpr const char* kPreludeName = "operator_tiling.h";
/// What that header starts with, whatever the host code declares.
std::string common_prelude();

class KernelSource {
public:
    /// The file that the build files name, or else the one named after the operator, or else the one with its entry.
    /// Throws Error if there is none.
    KernelSource(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip);

    const std::filesystem::path& file() const { return file_; }
    /// The entry that the run file or the operator names, or else the only one, as this chip and these macros make it.
    /// Nothing if that cannot be told. The build then says why.
    std::optional<EntryOutline> entry(const std::map<std::string, std::string>& macros = {}) const;
    /// The run file's `entry` without template arguments, unless it names the operator.
    std::string entry_asked_for() const;

private:
    std::vector<EntryOutline> survey(const std::filesystem::path& file,
                                     const std::map<std::string, std::string>& macros) const;
    std::filesystem::path find_file() const;

    const RunSpec& run_;
    const Operator& op_;
    const ProjectLayout& layout_;
    const ChipSpec& chip_;
    /// What the entry may be called, likeliest first.
    std::vector<std::string> names_;
    std::filesystem::path file_;
};

}  // namespace ascsim
