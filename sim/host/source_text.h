// A quick look into a source file, to decide whether to compile it. Nothing here expands macros or evaluates #if.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

struct EntryText {
    std::string name;
    bool is_template = false;
};

class SourceText {
public:
    /// Comments are left out.
    explicit SourceText(const std::filesystem::path& file);

    bool contains(std::string_view part) const { return text_.find(part) != std::string::npos; }
    /// The first argument of each call whose name starts so, if it is a name, bare or in quotes.
    std::vector<std::string> first_arguments(std::string_view prefix) const;
    /// The names in #include "..." and #include <...>.
    std::vector<std::string> includes() const;
    /// The functions marked __global__.
    std::vector<EntryText> entries() const;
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

/// `add` for `add<half, 128>`.
std::string without_template_arguments(std::string_view entry);

/// Whether two names are the same but for letter case and underscores, as AddCustom and add_custom are.
bool same_operator_name(std::string_view a, std::string_view b);

}  // namespace ascsim
