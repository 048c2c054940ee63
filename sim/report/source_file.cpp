#include "sim/report/source_file.h"

#include <filesystem>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/report/style.h"

namespace ascsim {

std::vector<std::string> source_lines(const std::string& path) {
    constexpr std::size_t kLimit = std::size_t{4} << 20;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return {};
    try {
        std::vector<std::string> lines = split(printable(read_text_file(path, kLimit)), '\n');
        if (!lines.empty() && lines.back().empty()) lines.pop_back();
        return lines;
    } catch (const Error&) {
        return {};
    }
}

}  // namespace ascsim
