#include "sim/compiler/build/file_origin.h"

#include "sim/base/files.h"

namespace ascsim {

bool is_own_file(std::string_view path) {
    static const std::string headers = (resource_dir() / "include/").lexically_normal();
    return path.starts_with(headers) || path.starts_with(kGeneratedFolder);
}

std::filesystem::path openable_form(const std::filesystem::path& path) {
    const std::filesystem::path normal = path.lexically_normal();
    std::error_code ignored;
    return normal == path || std::filesystem::equivalent(path, normal, ignored) ? normal : path;
}

}  // namespace ascsim
