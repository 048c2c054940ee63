#include "sim/host/operator/sources/project_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/platform.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

/// An operator lies at most this many folders below its library's root.
constexpr int kLibraryDepth = 4;
constexpr std::array kSharedHeaderFolders{"common/inc", "common/include", "utils/inc"};
constexpr std::array kSkippedFolders{"op_api", "framework", "tests", "test", "config", "build", "build_out"};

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

const fs::path& require_project(const fs::path& folder, const Location& named_at) {
    for (const char* part : {"op_host", "op_kernel"}) {
        if (is_folder(folder / part)) continue;
        throw Error(Code::InvalidInput, fmt::format("the folder '{}' has no {}/", folder.filename().string(), part),
                    {named_at},
                    "name an operator project, which has op_host/ and op_kernel/, or a kernel's source file");
    }
    return folder;
}

void add_new(const Paths& more, Paths& paths) {
    for (const fs::path& path : more) {
        if (std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
}

void add_folders(const Paths& folders, BuildOptions& build) {
    for (const fs::path& folder : folders) {
        if (is_folder(folder)) add_new({folder}, build.include_dirs);
    }
}

}  // namespace

ProjectLayout::ProjectLayout(const fs::path& folder, const ChipSpec& chip, const Location& named_at)
    : folder_(fs::weakly_canonical(folder)),
      generation_(generation_of(chip).names),
      has_vector_functions_(generation_of(chip).units.vector_functions),
      soc_(soc_of(chip)),
      settings_(require_project(folder_, named_at), soc_) {
    fs::path above = folder_;
    for (int depth = 0; depth < kLibraryDepth && (library_.empty() || above != settings_.top()); ++depth) {
        above = above.parent_path();
        for (const char* name : kSharedHeaderFolders) {
            if (!is_folder(above / name)) continue;
            library_ = above;
            shared_headers_.push_back(above / name);
        }
    }
    add_dependencies_of(settings_);
    if (!library_.empty() && !has_tiling_function()) add_tiling_project();
}

bool ProjectLayout::has_tiling_function() const {
    const auto attaches = [](const fs::path& file) {
        const SourceText text(file);
        return text.contains("IMPL_OP_OPTILING") || text.contains("SetTiling(");
    };
    return std::ranges::any_of(host_sources(), attaches) || std::ranges::any_of(dependency_sources(), attaches);
}

/// A library links all its host code into one, so a project need not name the one that has its tiling function.
void ProjectLayout::add_tiling_project() {
    const auto is_named_after_us = [&](const fs::path& file) {
        return file.filename().string().starts_with(folder_.filename().string() + "_tiling");
    };
    for (const fs::path& family : children_of(folder_.parent_path().parent_path())) {
        for (const fs::path& other : children_of(family)) {
            if (other == folder_ || std::ranges::none_of(sources_under(other / "op_host"), is_named_after_us)) continue;
            add_new({other}, dependencies_);
            return;
        }
    }
}

void ProjectLayout::add_dependencies_of(const BuildSettings& project) {
    for (const std::string& name : project.dependencies()) {
        const bool is_path = name.find('/') != std::string::npos && is_folder(settings_.top() / name);
        const std::optional<fs::path> other = is_path ? settings_.top() / name : operator_named(name);
        if (!other || *other == folder_ || std::ranges::count(dependencies_, *other) != 0) continue;
        dependencies_.push_back(*other);
        const BuildSettings settings(*other, soc_, 0);
        std::ranges::copy(settings.borrowed_sources(), std::back_inserter(borrowed_by_dependencies_));
        add_dependencies_of(settings);
    }
}

/// Among its dependencies, or beside this operator, or else in another family of the library.
std::optional<fs::path> ProjectLayout::operator_named(const std::string& name) const {
    Paths families;
    for (const fs::path& other : dependencies_) {
        if (other.filename() == name) families.push_back(other.parent_path());
    }
    families.push_back(folder_.parent_path());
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
    const std::set<std::string> ours{fmt::format("arch{}", generation_.npu_arch / 100), generation_.older_folder, soc_};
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
            return (!has_vector_functions_ && (word == "regbase" || word == "apt")) ||
                   (names_chips && !ours.contains(word));
        };
        if (std::ranges::any_of(words, names_other)) return true;
    }
    return false;
}

bool ProjectLayout::for_this_chip_alone(const fs::path& file) const {
    const std::string inside = to_lower(file.lexically_relative(folder_).string());
    const auto names = [&](const std::string& word) { return inside.find(word) != std::string::npos; };
    return has_vector_functions_ &&
           (names(fmt::format("arch{}", generation_.npu_arch / 100)) || names("regbase") || names("_apt"));
}

bool ProjectLayout::has_own_interface() const {
    return is_folder(folder_ / "op_api") || is_folder(folder_ / "op_host/op_api");
}

Paths ProjectLayout::host_sources() const {
    Paths sources = sources_under(folder_ / "op_host");
    add_new(settings_.borrowed_sources(), sources);
    return sources;
}

Paths ProjectLayout::dependency_sources() const {
    Paths sources;
    for (const fs::path& other : dependencies_) add_new(sources_under(other / "op_host"), sources);
    add_new(borrowed_by_dependencies_, sources);
    for (const fs::path& own : settings_.borrowed_sources()) std::erase(sources, own);
    return sources;
}

Paths ProjectLayout::common_sources() const {
    Paths sources = sources_under(folder_.parent_path() / "common/op_host");
    for (const fs::path& headers : shared_headers_) add_new(sources_under(headers.parent_path() / "src"), sources);
    return sources;
}

void ProjectLayout::add_host_options(BuildOptions& build) const {
    add_folders({folder_ / "op_host", folder_ / "op_kernel"}, build);
    settings_.host_options().apply_to(build);
    for (const fs::path& headers : shared_headers_) add_folders({headers, headers / "op_host"}, build);
    add_folders({folder_, library_, folder_.parent_path()}, build);
    for (const fs::path& other : dependencies_) add_folders({other / "op_host"}, build);
}

Paths ProjectLayout::kernel_sources() const {
    Paths sources = sources_under(folder_ / "op_kernel");
    std::stable_partition(sources.begin(), sources.end(), [&](const fs::path& file) { return !for_other_chips(file); });
    return sources;
}

/// Installing a library puts each operator's op_kernel/ into a folder of the operator's name, side by side, and the
/// kernels' shared headers into inc/ or common/. The second is on the include path, and also gets what each family of
/// operators shares.
std::optional<fs::path> ProjectLayout::installed_header(const fs::path& name) const {
    auto part = std::ranges::find_if(name, [](const fs::path& each) { return each != ".."; });
    if (part == name.end()) return std::nullopt;
    const std::string owner = part == name.begin() ? "common" : (part++)->string();
    fs::path rest;
    for (; part != name.end(); ++part) rest /= *part;

    Paths places;
    if (name.begin()->string() == "..") {
        if (const std::optional<fs::path> project = operator_named(owner)) places = {*project / "op_kernel", *project};
        if (owner == "inc" || owner == "common") add_new(shared_kernel_headers(), places);
    }
    if (owner == "common" && !library_.empty()) {
        for (const fs::path& family : children_of(library_))
            add_new({family / "common/op_kernel", family / "common"}, places);
    }
    for (const fs::path& place : places) {
        if (is_file(place / rest)) return place / rest;
    }
    return std::nullopt;
}

Paths ProjectLayout::shared_kernel_headers() const {
    Paths folders;
    for (const fs::path& headers : shared_headers_) add_new({headers / "op_kernel", headers / "kernel"}, folders);
    return folders;
}

void ProjectLayout::add_kernel(const std::string& type, const fs::path& source, BuildOptions& build) const {
    build.sources = {source};
    add_folders({folder_ / "op_kernel"}, build);
    settings_.kernel(type).options.apply_to(build);
    for (const fs::path& headers : shared_headers_) add_folders({headers, headers / "kernel"}, build);
    for (const fs::path& other : dependencies_) add_folders({other / "op_kernel"}, build);

    follow_includes({source}, [&](const fs::path& includer, const fs::path& name) -> Paths {
        fs::path header = includer.parent_path() / name;
        for (const fs::path& folder : build.include_dirs) {
            if (!is_file(header)) header = folder / name;
        }
        if (!is_file(header)) {
            header = installed_header(name.lexically_normal()).value_or("");
            // Some of the toolkit's include folders lie just below this header.
            if (header.empty() && name == "../kernel_operator.h") {
                const fs::path ours = resource_dir() / "include/vendor/kernel_operator.h";
                build.generated[name] = fmt::format("#include \"{}\"\n", ours.string());
            }
            if (header.empty()) return {};
            build.generated[name.lexically_normal()] = fmt::format("#include \"{}\"\n", header.string());
        }
        header = fs::weakly_canonical(header);
        return for_other_chips(header) ? Paths{} : Paths{header};
    });
}

std::optional<fs::path> ProjectLayout::key_header() const {
    Paths projects{folder_};
    add_new(dependencies_, projects);
    for (const fs::path& project : projects) {
        Paths headers = files_under(project / "op_kernel", {".h", ".hpp"});
        std::stable_partition(headers.begin(), headers.end(),
                              [&](const fs::path& file) { return for_this_chip_alone(file); });
        for (const fs::path& header : headers) {
            if (!for_other_chips(header) && SourceText(header).contains("ASCENDC_TPL_ARGS_DECL")) return header;
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
