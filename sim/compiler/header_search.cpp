#include "sim/compiler/header_search.h"

#include <algorithm>
#include <cctype>

#include "sim/base/text.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

/// The lines that start with #, without it, each joined to those that continue it.
std::vector<std::string> directives_in(const std::string& text) {
    std::vector<std::string> directives;
    bool continued = false;
    for (const std::string& whole : split(text, '\n')) {
        std::string_view line = trim(whole);
        for (const std::string_view before_hash : {"\xEF\xBB\xBF", "*/"}) {
            const std::size_t at = line.find(before_hash);
            if (!continued && at < line.find('#')) line = trim(line.substr(at + before_hash.size()));
        }
        if (!continued && !line.starts_with('#')) continue;
        if (!continued) {
            directives.emplace_back();
            line = trim(line.substr(1));
        }
        continued = line.ends_with('\\');
        directives.back() += line.substr(0, line.size() - (continued ? 1 : 0));
    }
    return directives;
}

/// The headers that the user's files ask for.
class HeaderNames {
public:
    std::set<std::string> in(const std::string& text) {
        std::set<std::string> names;
        for (const std::string& directive : directives_in(text)) {
            if (directive.starts_with("include") || directive.starts_with("import"))
                add_operand(std::string_view(directive).substr(end_of_word(directive, 0)), names);
            constexpr std::string_view kTest = "__has_include";
            for (std::size_t at = 0; (at = directive.find(kTest, at)) != std::string::npos;) {
                at = end_of_word(directive, at);
                const std::string_view rest = trim(std::string_view(directive).substr(at));
                if (rest.starts_with('(')) add_operand(rest.substr(1), names);
            }
            if (!directive.starts_with("include")) add_possible_names(directive);
        }
        return names;
    }

    /// Words that a macro could turn into a header's name: those with a dot, and those in quotes or angle brackets.
    void add_possible_names(const std::string& text) {
        const auto is_part = [](unsigned char c) {
            return std::isalnum(c) != 0 || c >= 0x80 || c == '_' || c == '.' || c == '/' || c == '-';
        };
        for (auto end = text.begin(); end != text.end();) {
            const auto start = std::find_if(end, text.end(), is_part);
            end = std::find_if_not(start, text.end(), is_part);
            const bool enclosed = end != text.end() && (*end == '"' || *end == '>');
            if (enclosed || std::find(start, end, '.') != end) possible_.emplace(start, end);
        }
    }

    /// Empty unless a macro gives a header's name somewhere.
    std::set<std::string> computed() const { return uses_macros_ ? possible_ : std::set<std::string>{}; }

private:
    static std::size_t end_of_word(const std::string& text, std::size_t at) {
        return std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at), text.size());
    }

    void add_operand(std::string_view operand, std::set<std::string>& names) {
        operand = trim(operand);
        const std::size_t end = operand.find_first_of("\">", 1);
        if ((operand.starts_with('"') || operand.starts_with('<')) && end != std::string_view::npos) {
            names.emplace(operand.substr(1, end - 1));
        } else {
            uses_macros_ = true;
        }
    }

    std::set<std::string> possible_;
    bool uses_macros_ = false;
};

class Places {
public:
    void add(const fs::path& folder, const fs::path& name) {
        fs::path place = folder;
        for (auto part = name.begin(); part != name.end() && (part->has_root_path() || is_folder(place)); ++part)
            place /= *part;
        all.insert(place);
    }

    std::set<std::string> all;

private:
    bool is_folder(const fs::path& path) {
        const auto [known, is_new] = folders_.try_emplace(path);
        if (std::error_code ignored; is_new) known->second = fs::is_directory(path, ignored);
        return known->second;
    }

    std::map<std::string, bool> folders_;
};

/// The names by which the search may have found the files.
std::set<std::string> names_below(const std::vector<fs::path>& folders, const std::vector<std::string>& files) {
    std::set<std::string> names;
    for (const fs::path& folder : folders) {
        const std::string prefix = folder / "";
        for (const std::string& file : files) {
            if (file.starts_with(prefix)) names.insert(file.substr(prefix.size()));
        }
    }
    return names;
}

}  // namespace

std::vector<fs::path> folders_in_search_list(const std::string& verbose_output) {
    constexpr std::string_view kMissing = "ignoring nonexistent directory \"";
    std::vector<fs::path> folders;
    bool listing = false;
    for (const std::string& line : split(verbose_output, '\n')) {
        if (line.starts_with(kMissing)) {
            folders.emplace_back(line.substr(kMissing.size(), line.size() - kMissing.size() - 1));
        } else if (listing && line.starts_with(' ')) {
            folders.emplace_back(line.substr(1));
        } else {
            listing = line.starts_with("#include ");
        }
    }
    return folders;
}

bool is_system_header_path(const std::string& path) {
    const std::string plain = fs::path(path).lexically_normal();
    return plain.starts_with("/usr/include") || plain.starts_with("/usr/lib");
}

std::set<std::string> places_searched(const HeaderSearch& search) {
    Places places;
    HeaderNames headers;
    std::set<std::string> asked;
    for (const auto& [name, value] : search.defines) headers.add_possible_names(value);
    for (const auto& [path, text] : search.texts) {
        for (const std::string& name : headers.in(text)) {
            places.add(fs::path(path).parent_path(), name);
            asked.insert(name);
        }
    }
    for (const std::string& name : headers.computed()) {
        for (const auto& [path, text] : search.texts) places.add(fs::path(path).parent_path(), name);
        asked.insert(name);
    }
    // A file in one of the user's folders can also hide what our headers and the system's include.
    const std::set<std::string> found = names_below(search.folders, search.files);
    for (const fs::path& folder : search.folders) {
        for (const std::string& name : asked) places.add(folder, name);
        if (is_system_header_path(folder)) continue;
        for (const std::string& name : found) places.add(folder, name);
    }
    for (const std::string& file : search.files) places.all.erase(file);
    return std::move(places.all);
}

}  // namespace ascsim
