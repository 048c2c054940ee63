#include "sim/config/file_format.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {

namespace fs = std::filesystem;

void check_format_version(const Value& document) {
    const Value* version = document.given("version");
    if (version == nullptr || version->as_integer(1) == kFormatVersion) return;
    throw version->error(fmt::format("this ascsim reads format {}, not {}", kFormatVersion, version->text),
                         "the file needs a newer ascsim");
}

fs::path base_folder(const Value& path, const fs::path& folder) {
    return path.where.file.empty() ? fs::absolute(".").parent_path() : folder;
}

fs::path resolve_path(const Value& path, const fs::path& folder) {
    if (!path.is_scalar() || path.text.empty() || path.text.find('\0') != std::string::npos)
        throw path.expected("a path");
    const fs::path base = base_folder(path, folder);
    std::string text = path.text;
    std::error_code error;
    if (!fs::exists(base / text, error)) std::ranges::replace(text, '\\', '/');

    // `..` after a symbolic link cannot be removed by spelling. The last name stays, so that messages show it.
    fs::path joined = base / text;
    const fs::path parent = fs::weakly_canonical(joined.parent_path(), error);
    if (error) return joined;
    const fs::path resolved = (parent / joined.filename()).lexically_normal();
    return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool names_chip_file(const Value& chip, const fs::path& folder) {
    const std::string text = to_lower(chip.as_text());
    if (text.find_first_of("/\\") != std::string::npos || text.ends_with(".yaml") || text.ends_with(".yml"))
        return true;
    std::error_code error;
    return fs::is_regular_file(base_folder(chip, folder) / chip.text, error);
}

}  // namespace ascsim
