#include "sim/host/operator/project_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/platform.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

/// An operator lies at most this many folders below its library's root.
constexpr int kLibraryDepth = 4;
constexpr std::array kSharedHeaderFolders{"common/inc", "common/include", "utils/inc"};
constexpr std::array kSkippedFolders{"op_api", "tests", "test", "config", "build", "build_out"};

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Sorted, without hidden ones.
Paths children_of(const fs::path& folder) {
    Paths children;
    std::error_code ignored;
    for (const fs::directory_entry& child : fs::directory_iterator(folder, ignored)) {
        if (!child.path().filename().string().starts_with('.')) children.push_back(child.path());
    }
    std::ranges::sort(children);
    return children;
}

/// A folder's own files come before those of its subfolders.
Paths files_under(const fs::path& folder, std::initializer_list<std::string_view> extensions) {
    Paths files;
    Paths deeper;
    for (const fs::path& child : children_of(folder)) {
        if (is_file(child)) {
            if (std::ranges::count(extensions, child.extension().string()) != 0) files.push_back(child);
        } else if (!fs::is_symlink(child) && std::ranges::count(kSkippedFolders, child.filename().string()) == 0) {
            std::ranges::copy(files_under(child, extensions), std::back_inserter(deeper));
        }
    }
    files.insert(files.end(), deeper.begin(), deeper.end());
    return files;
}

Paths sources_under(const fs::path& folder) {
    Paths sources = files_under(folder, {".cpp", ".cc", ".cxx", ".asc"});
    std::erase_if(sources, [](const fs::path& file) { return file.filename().string().starts_with("aclnn_"); });
    return sources;
}

/// The names after the keyword, up to the next keyword or the end of the command.
std::vector<std::string> cmake_dependencies(const fs::path& file) {
    constexpr std::string_view kKeyword = "DEPENDENCIES";
    const std::string text = is_file(file) ? read_file(file) : "";
    std::vector<std::string> names;
    for (std::size_t at = text.find(kKeyword); at != std::string::npos; at = text.find(kKeyword, at + 1)) {
        const std::size_t start = at + kKeyword.size();
        std::istringstream words(text.substr(start, text.find(')', start) - start));
        for (std::string word; words >> word && is_identifier(word) && word != to_upper(word);) names.push_back(word);
    }
    return names;
}

}  // namespace

ProjectLayout::ProjectLayout(const fs::path& folder, const ChipSpec& chip, const Location& named_at)
    : folder_(fs::weakly_canonical(folder)), generation_(generation_of(chip).names), soc_(soc_of(chip)) {
    for (const char* part : {"op_host", "op_kernel"}) {
        if (is_folder(folder_ / part)) continue;
        throw Error(Code::InvalidInput, fmt::format("the folder '{}' has no {}/", folder_.filename().string(), part),
                    {named_at},
                    "name an operator project, which has op_host/ and op_kernel/, or a kernel's source file");
    }
    fs::path above = folder_;
    for (int depth = 0; depth < kLibraryDepth && library_.empty(); ++depth) {
        above = above.parent_path();
        const auto* found =
            std::ranges::find_if(kSharedHeaderFolders, [&](const char* name) { return is_folder(above / name); });
        if (found == kSharedHeaderFolders.end()) continue;
        library_ = above;
        shared_headers_ = above / *found;
    }
    add_dependencies_of(folder_);
}

void ProjectLayout::add_dependencies_of(const fs::path& project) {
    for (const char* file : {"CMakeLists.txt", "op_host/CMakeLists.txt"}) {
        for (const std::string& name : cmake_dependencies(project / file)) {
            const std::optional<fs::path> other = operator_named(name);
            if (!other || *other == folder_ || std::ranges::count(dependencies_, *other) != 0) continue;
            dependencies_.push_back(*other);
            add_dependencies_of(*other);
        }
    }
}

/// Beside this operator, or else in another family of the library.
std::optional<fs::path> ProjectLayout::operator_named(const std::string& name) const {
    Paths families{folder_.parent_path()};
    for (fs::path above = folder_.parent_path(); !library_.empty() && above != library_;) {
        above = above.parent_path();
        std::ranges::copy(children_of(above), std::back_inserter(families));
    }
    for (const fs::path& family : families) {
        if (is_folder(family / name / "op_host") || is_folder(family / name / "op_kernel")) return family / name;
    }
    return std::nullopt;
}

bool ProjectLayout::for_other_chips(const fs::path& file) const {
    const std::set<std::string> ours{fmt::format("arch{}", generation_.npu_arch / 100), generation_.older_folder};
    fs::path inside = file.lexically_relative(folder_);
    for (const fs::path& part : inside.replace_extension()) {
        std::string name = to_lower(part.string());
        // The name of our family may have an underscore of its own, as ascend910_93 has.
        if (const std::size_t at = ("_" + name + "_").find("_" + soc_ + "_"); at != std::string::npos)
            name.erase(at, soc_.size());
        const std::vector<std::string> words = split(name, '_');
        const auto names_other = [&](const std::string& word) {
            const bool names_chips =
                (word.starts_with("arch") || word.starts_with("ascend")) && std::isdigit(word.back()) != 0;
            return word == "regbase" || word == "apt" || (names_chips && !ours.contains(word));
        };
        if (std::ranges::any_of(words, names_other)) return true;
    }
    return false;
}

Paths ProjectLayout::host_sources() const { return sources_under(folder_ / "op_host"); }

Paths ProjectLayout::dependency_sources() const {
    Paths sources;
    for (const fs::path& other : dependencies_)
        std::ranges::copy(sources_under(other / "op_host"), std::back_inserter(sources));
    return sources;
}

Paths ProjectLayout::common_sources() const {
    Paths sources = sources_under(folder_.parent_path() / "common/op_host");
    if (!library_.empty())
        std::ranges::copy(sources_under(shared_headers_.parent_path() / "src"), std::back_inserter(sources));
    return sources;
}

Paths ProjectLayout::host_include_dirs() const {
    Paths folders{folder_ / "op_host", folder_ / "op_kernel", folder_};
    if (!library_.empty()) {
        folders.insert(folders.end(), {shared_headers_, shared_headers_ / "op_host", library_});
    }
    folders.push_back(folder_.parent_path());
    for (const fs::path& other : dependencies_) folders.push_back(other / "op_host");
    std::erase_if(folders, [](const fs::path& each) { return !is_folder(each); });
    return folders;
}

Paths ProjectLayout::kernel_sources() const {
    Paths sources = sources_under(folder_ / "op_kernel");
    std::stable_partition(sources.begin(), sources.end(), [&](const fs::path& file) { return !for_other_chips(file); });
    return sources;
}

/// Installing a library puts each operator's op_kernel/ into a folder of the operator's name, side by side, and the
/// kernels' shared headers into inc/.
std::optional<fs::path> ProjectLayout::installed_header(const fs::path& name) const {
    auto part = std::ranges::find_if(name, [](const fs::path& each) { return each != ".."; });
    if (part == name.begin() || part == name.end()) return std::nullopt;
    const std::string owner = *part;
    const std::optional<fs::path> project =
        owner == "inc" && !library_.empty() ? shared_headers_ : operator_named(owner);
    if (!project) return std::nullopt;
    fs::path header = *project / "op_kernel";
    while (++part != name.end()) header /= *part;
    return is_file(header) ? std::optional(header) : std::nullopt;
}

void ProjectLayout::add_kernel(const fs::path& source, BuildOptions& build) const {
    build.sources = {source};
    build.include_dirs.push_back(folder_ / "op_kernel");
    if (!library_.empty()) build.include_dirs.push_back(shared_headers_);

    follow_includes({source}, [&](const fs::path& includer, const fs::path& name) -> Paths {
        fs::path header = includer.parent_path() / name;
        if (!is_file(header)) header = folder_ / "op_kernel" / name;
        if (!is_file(header)) {
            header = installed_header(name.lexically_normal()).value_or("");
            if (header.empty()) return {};
            build.generated[name.lexically_normal()] = fmt::format("#include \"{}\"\n", header.string());
        }
        header = fs::weakly_canonical(header);
        return for_other_chips(header) ? Paths{} : Paths{header};
    });
}

std::optional<fs::path> ProjectLayout::key_header() const {
    for (const fs::path& header : files_under(folder_ / "op_kernel", {".h", ".hpp"})) {
        if (!for_other_chips(header) && SourceText(header).contains("ASCENDC_TPL_ARGS_DECL")) return header;
    }
    return std::nullopt;
}

}  // namespace ascsim
