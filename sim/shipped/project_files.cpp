#include "sim/shipped/project_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "models/arch/lookup.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

/// ascend910b3 is of the family ascend910b, but ascend910b is not of the family ascend910.
bool is_of_family(const std::string& name, const std::string& family) {
    if (family.empty() || !name.starts_with(family)) return false;
    if (name == family || std::isdigit(static_cast<unsigned char>(name[family.size()])) != 0) return true;
    return name.substr(family.size()).starts_with("pr") || name.substr(family.size()).starts_with("dt");
}

}  // namespace

std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
        const std::string name = each->path().filename();
        std::error_code ignored;
        if (name.starts_with('.') || name == "build" || name == "build_out" || name == "ascsim-out") {
            each.disable_recursion_pending();
        } else if (each->is_regular_file(ignored)) {
            files.push_back(each->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> chips_named_in(const std::string& text) {
    std::string plain = to_lower(text);
    // An underscore parts words, except in ascend910_93 and ascend910_95.
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const bool in_family = at >= 3 && plain.compare(at - 3, 5, "910_9") == 0;
        if (std::isalnum(static_cast<unsigned char>(plain[at])) == 0 && !in_family) plain[at] = ' ';
    }
    std::vector<std::string> names;
    for (const std::string& word : split(plain, ' ')) {
        const auto numbered = [&](std::string_view prefix) {
            return word.starts_with(prefix) && std::isdigit(static_cast<unsigned char>(word[prefix.size()])) != 0;
        };
        if (numbered("ascend") || numbered("arch") || word.starts_with("kirin")) names.push_back(word);
        if (word == "regbase") names.emplace_back("arch35");
        if (word.starts_with("910b") || word.starts_with("910_9") || word.starts_with("310p") || word == "310b")
            names.push_back("ascend" + word);
    }
    return names;
}

bool only_other_chips(const std::vector<std::string>& names, const ChipSpec& chip) {
    const GenerationNames& ours = generation_of(chip).names;
    return !names.empty() && std::ranges::none_of(names, [&](const std::string& name) {
        return name == fmt::format("arch{}", ours.npu_arch / 100) || name == ours.older_folder ||
               is_of_family(name, to_lower(ours.soc)) || is_of_family(name, to_lower(ours.sibling_soc));
    });
}

}  // namespace ascsim
