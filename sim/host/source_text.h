// Finds the files that a build may need, before anything can be compiled. Nothing here expands macros or evaluates #if,
// so it only picks candidates. What a source declares is for the front end to say.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

class SourceText {
public:
    /// Comments are left out.
    explicit SourceText(const std::filesystem::path& file);

    bool contains(std::string_view part) const { return text_.find(part) != std::string::npos; }
    /// The first argument of each call whose name starts so, if it is a name, bare or in quotes.
    std::vector<std::string> first_arguments(std::string_view prefix) const;
    /// The names in #include "..." and #include <...>.
    std::vector<std::string> includes() const;
    /// Whether a function of this name has a body here, or a variable of this name an initialiser.
    bool defines(std::string_view name) const;

private:
    /// Where the names that start with `prefix` end.
    std::vector<std::size_t> ends_of(std::string_view prefix, bool whole) const;
    std::size_t skip_blanks(std::size_t at) const;
    std::size_t name_end(std::size_t at) const;
    std::size_t after_parentheses(std::size_t open) const;

    std::string text_;
};

using Paths = std::vector<std::filesystem::path>;

/// The files that a name in an #include of a file may stand for. They need not exist.
using HeaderFinder = std::function<Paths(const std::filesystem::path& includer, const std::filesystem::path& name)>;

/// The files, then whatever they include, even under a false #if. Each comes once, in an order that does not depend on
/// where they lie.
Paths follow_includes(const Paths& files, const HeaderFinder& find);

/// `add` for `add<half, 128>`.
std::string without_template_arguments(std::string_view entry);

/// Whether two names are the same but for letter case and underscores, as AddCustom and add_custom are.
bool same_operator_name(std::string_view a, std::string_view b);

}  // namespace ascsim
