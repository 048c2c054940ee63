// Finds hand-written interfaces and operators: in the projects that were named, and then in the libraries around them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/host/source_text.h"

namespace ascsim {

class OperatorLibrary {
public:
    explicit OperatorLibrary(const Paths& projects);

    /// Canonical.
    const Paths& named() const { return named_; }
    /// The files of a project's hand-written interface that have this extension.
    static Paths interface_files(const std::filesystem::path& project, std::string_view extension);
    static bool has_own_interface(const std::filesystem::path& project);
    /// The nearest folder above a file that has op_host/ or op_api/, or else the file's own.
    static std::filesystem::path project_around(const std::filesystem::path& file);
    /// The library's shared headers, and its root.
    static Paths shared_include_dirs(const std::filesystem::path& project);
    /// The same, after the project's own folders.
    static Paths include_dirs(const std::filesystem::path& project);

    /// The hand-written header of this file name.
    std::optional<std::filesystem::path> header(const std::string& name, bool named_only);
    /// The project for which a header such as aclnn_add_custom.h would be generated.
    std::optional<std::filesystem::path> project_for_header(const std::string& name);
    /// The sources that the named projects' interfaces have.
    Paths named_sources() const;
    /// Those of the libraries' interfaces, and their shared ones.
    Paths library_sources();

    /// The named project that defines an operator.
    std::optional<std::filesystem::path> named_project_of(const std::string& type) const;
    /// Another project that has a kernel of it for this family of chips. That of the file `caller` comes first.
    std::optional<std::filesystem::path> other_project_of(const std::string& type, const std::string& soc,
                                                          const std::filesystem::path& caller);

private:
    const Paths& others();

    Paths named_;
    std::optional<Paths> others_;
};

}  // namespace ascsim
