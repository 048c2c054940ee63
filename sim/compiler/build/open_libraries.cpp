#include "sim/compiler/build/open_libraries.h"

#include <fmt/core.h>

#include <algorithm>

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
};

constexpr OpenLibrary kOpenLibraries[] = {
    {"CATLASS", "https://gitcode.com/cann/catlass", "catlass/ tla/", "include", "catlass/catlass.hpp",
     "examples/common", "CATLASS_ARCH"},
    {"atvoss", "https://gitcode.com/cann/opbase", "atvoss/ op_common/atvoss/", "pkg_inc/op_common pkg_inc",
     "atvoss/util/dag.h"},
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
    if ((reachable || named || home) && library.architecture_macro != nullptr && request.device)
        options.defines.try_emplace(library.architecture_macro, std::to_string(request.device->npu_arch));
}

}  // namespace

void add_open_libraries(BuildRequest& request) {
    for (const OpenLibrary& library : kOpenLibraries) add_open_library(request, library);
}

std::optional<std::string> open_library_hint(std::string_view header) {
    for (const OpenLibrary& library : kOpenLibraries) {
        if (std::ranges::any_of(split(library.headers, ' '),
                                [&](const auto& start) { return header.starts_with(start); })) {
            return fmt::format("it is part of {}: clone {}, and name the clone's folder with `include_dirs` or -I",
                               library.name, library.repository);
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
