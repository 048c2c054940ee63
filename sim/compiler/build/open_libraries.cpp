#include "sim/compiler/build/open_libraries.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// Lists have spaces between their items. Paths start at the root of a checkout.
struct OpenLibrary {
    const char* name;
    const char* repository;
    /// How the names of its headers start.
    const char* headers;
    /// The first holds `marker`, by which a checkout is known.
    const char* folders;
    const char* marker;
    /// For sources that lie in the checkout.
    const char* own_folders = "";
    /// Its build sets this macro to the chip's __NPU_ARCH__.
    const char* architecture_macro = nullptr;
    /// For device code alone.
    const char* device_folders = "";
    /// The host sources that the toolkit has built for its users.
    const char* host_sources = nullptr;
};

constexpr OpenLibrary kOpenLibraries[] = {
    {"CATLASS", "https://gitcode.com/cann/catlass", "catlass/ tla/", "include", "catlass/catlass.hpp",
     "examples/common", "CATLASS_ARCH"},
    {"atvoss", "https://gitcode.com/cann/opbase", "atvoss/ op_common/atvoss/ op_kernel/load_store_utils.h",
     "pkg_inc/op_common pkg_inc", "atvoss/util/dag.h", "", nullptr, "include/op_common", "src/op_common/atvoss"},
    {"Blaze", "https://gitcode.com/cann/ops-tensor", "blaze/", "include", "blaze/gemm"},
    {"PTO", "https://gitcode.com/cann/pto-isa", "pto/", "include", "pto/pto-inst.hpp"},
    {"Eigen", "https://gitlab.com/libeigen/eigen", "Eigen/ unsupported/Eigen/", ".",
     "signature_of_eigen3_matrix_library"},
};

bool is_checkout(const OpenLibrary& library, const std::filesystem::path& root) {
    std::error_code ignored;
    return std::filesystem::exists(root / split(library.folders, ' ').front() / library.marker, ignored);
}

/// The checkout that holds a path.
std::optional<std::filesystem::path> checkout_around(const OpenLibrary& library, std::filesystem::path path) {
    for (path = path.lexically_normal(); path.has_relative_path(); path = path.parent_path()) {
        if (is_checkout(library, path)) return path;
    }
    return std::nullopt;
}

void add_library_folders(BuildOptions& options, const std::filesystem::path& root, const char* folders) {
    for (const std::string& folder : split(folders, ' ')) {
        if (!folder.empty()) options.include_dirs.push_back(root / folder);
    }
}

bool has_vector_functions(const DeviceTarget& device) {
    return device.macros.front().contains("ASCSIM_VECTOR_FUNCTIONS");
}

void add_open_library(BuildRequest& request, const OpenLibrary& library) {
    BuildOptions& options = request.options;
    std::optional<std::filesystem::path> named;
    std::optional<std::filesystem::path> home;
    bool reachable = false;
    for (const std::filesystem::path& folder : options.include_dirs) {
        std::error_code ignored;
        reachable = reachable || std::filesystem::exists(folder / library.marker, ignored);
        if (!named) named = checkout_around(library, folder);
    }
    for (const std::filesystem::path& source : options.sources) {
        if (!home) home = checkout_around(library, source.parent_path());
    }
    if (named || home) add_library_folders(options, named ? *named : *home, library.folders);
    if (home) add_library_folders(options, *home, library.own_folders);
    if (named && request.device && has_vector_functions(*request.device))
        add_library_folders(options, *named, library.device_folders);
    if ((reachable || named || home) && library.architecture_macro != nullptr && request.device)
        options.defines.try_emplace(library.architecture_macro, std::to_string(request.device->npu_arch));
}

}  // namespace

void add_open_libraries(BuildRequest& request) {
    for (const OpenLibrary& library : kOpenLibraries) add_open_library(request, library);
}

std::vector<std::filesystem::path> open_library_sources(const std::vector<std::filesystem::path>& include_dirs) {
    std::set<std::filesystem::path> sources;
    for (const OpenLibrary& library : kOpenLibraries) {
        for (const std::filesystem::path& folder : include_dirs) {
            const auto root = checkout_around(library, std::filesystem::absolute(folder));
            if (!root || library.host_sources == nullptr) continue;
            std::error_code ignored;
            for (const auto& file :
                 std::filesystem::recursive_directory_iterator(*root / library.host_sources, ignored)) {
                if (file.path().extension() == ".cpp") sources.insert(std::filesystem::weakly_canonical(file.path()));
            }
        }
    }
    return {sources.begin(), sources.end()};
}

BuildRequest request_for_source(BuildRequest request, const std::filesystem::path& source) {
    for (const OpenLibrary& library : kOpenLibraries) {
        const auto root = library.host_sources == nullptr ? std::nullopt : checkout_around(library, source);
        if (!root || request.device || !source.string().starts_with((*root / library.host_sources).string())) continue;
        request.options = {
            .sources = {source}, .defines = {{"ASCSIM_OPERATOR_HOST", "1"}}, .debug = request.options.debug};
        add_library_folders(request.options, *root, library.folders);
    }
    return request;
}

std::optional<std::string> open_library_hint(std::string_view header) {
    for (const OpenLibrary& library : kOpenLibraries) {
        if (std::ranges::any_of(split(library.headers, ' '),
                                [&](const auto& start) { return header.starts_with(start); })) {
            return fmt::format("it is part of {}: clone {}, and pass the clone's folder with `include_dirs` or -I",
                               library.name, library.repository);
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
