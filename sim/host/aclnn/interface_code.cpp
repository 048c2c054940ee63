#include "sim/host/aclnn/interface_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/log.h"
#include "sim/compiler/build/linker_names.h"
#include "sim/compiler/build/vendor_names.h"
#include "sim/compiler/builder.h"
#include "sim/compiler/loader/lazy_calls.h"
#include "sim/host/acl/program_host.h"
#include "sim/host/operator/sources/host_sources.h"

namespace ascsim {
namespace {

/// Where the compiler would find a header. Empty if it is none of the user's.
Paths included_file(const std::filesystem::path& includer, const std::filesystem::path& name, Paths folders) {
    folders.insert(folders.begin(), includer.parent_path());
    std::error_code ignored;
    for (const std::filesystem::path& folder : folders) {
        if (is_regular_file(folder / name, ignored)) return {weakly_canonical(folder / name)};
    }
    return {};
}

Diagnostic explain_missing_function(const std::string& symbol) {
    const std::string name = demangled(symbol);
    const std::string plain = name.substr(0, name.find('('));
    if (plain.starts_with("l0op::") || plain.starts_with("aclnn")) {
        return {Code::Unsupported, fmt::format("{} is not supported: none of the given projects defines it", plain),
                "if you have that operator's project, add its folder to the command line"};
    }
    const bool is_toolkits = plain.starts_with("op::") || plain.starts_with("acl") || plain.starts_with("Nnopbase");
    return is_toolkits ? not_supported(plain) : explain_undefined_symbol(symbol);
}

}  // namespace

InterfaceCode::InterfaceCode(OperatorLibrary& library, BuildOptions settings, Generator generate)
    : library_(library), settings_(std::move(settings)), generate_(std::move(generate)) {}

InterfaceCode::Headers InterfaceCode::headers_for(const Paths& sources, const Paths& include_dirs) {
    Headers headers;
    follow_includes(sources, [&](const std::filesystem::path& includer, const std::filesystem::path& name) -> Paths {
        if (Paths found = included_file(includer, name, include_dirs); !found.empty()) return found;
        const std::string file = name.filename();
        const bool is_installed = !name.has_parent_path() || *name.begin() == "aclnnop";
        if (!is_installed || !file.starts_with("acl") || file == "aclnn_util.h" || stand_in_for(name)) return {};
        std::optional<std::filesystem::path> header = library_.header(file, true);
        if (!header) headers.merge(generate_(file));
        if (!header && headers.contains(file)) return {};
        if (!header) header = library_.header(file, false);
        if (!header) return {};
        headers[name] = fmt::format("#include \"{}\"\n", header->string());
        return {*header};
    });
    return headers;
}

std::uintptr_t InterfaceCode::function(const std::string& symbol, const std::filesystem::path& caller,
                                       std::uintptr_t provided) {
    std::uintptr_t& entry = entries_[symbol];
    if (entry != 0) return entry;
    return entry = lazy_function([=, this, address = std::uintptr_t{0}]() mutable {
               const ProgramHost::Access host;
               try {
                   if (address == 0) address = find(symbol, caller, provided);
               } catch (const Error& error) {
                   host->stop(error.diagnostic);
               }
               if (address == 0) host->stop(explain_missing_function(symbol));
               return address;
           });
}

BuildOptions InterfaceCode::build_of(const std::filesystem::path& source) const {
    BuildOptions build = settings_;
    build.sources = {source};
    std::ranges::copy(OperatorLibrary::include_dirs(OperatorLibrary::project_around(source)),
                      std::back_inserter(build.include_dirs));
    return build;
}

Paths InterfaceCode::sources_beside_headers(const std::filesystem::path& caller) const {
    const Paths folders = build_of(caller).include_dirs;
    const auto find_header = [&](const auto& includer, const auto& name) {
        return included_file(includer, name, folders);
    };
    Paths sources;
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& header : follow_includes({caller}, find_header)) {
        if (!seen.insert(header.parent_path()).second || header.string().find("/stub/") != std::string::npos) continue;
        std::set<std::filesystem::path> beside;
        for (const auto& entry : std::filesystem::directory_iterator(header.parent_path())) {
            if (entry.path().extension() == ".cpp" && entry.is_regular_file()) beside.insert(entry.path());
        }
        sources.insert(sources.end(), beside.begin(), beside.end());
    }
    return sources;
}

/// A named project's own helper operator comes before the host's.
std::uintptr_t InterfaceCode::find(const std::string& symbol, const std::filesystem::path& caller,
                                   std::uintptr_t provided) {
    if (const std::uintptr_t address = find_in(library_.named_sources(), symbol)) return address;
    const std::string name = demangled(symbol);
    const std::string plain = name.substr(0, name.find('('));
    // The library's function then launches the named project's kernel.
    if (provided != 0 && !library_.named_project_of(plain.substr(plain.rfind(':') + 1))) return provided;
    if (!caller.empty()) {
        if (const std::uintptr_t address = find_in(sources_beside_headers(caller), symbol)) return address;
    }
    if (Headers headers = symbol.starts_with("aclnn") ? generate_(symbol) : Headers{}; !headers.empty()) {
        std::string source;
        for (const auto& [name, text] : headers) source += fmt::format("#include <{}>\n", name);
        headers["interface.cpp"] = source + fmt::format("__attribute__((used)) auto* kept = &{};\n", symbol);
        return load_and_find(
            symbol, [&] { return BuildOptions{.generated = headers}; }, symbol);
    }
    const std::uintptr_t address = find_in(library_.library_sources(), symbol);
    return address != 0 ? address : provided;
}

std::uintptr_t InterfaceCode::find_in(const Paths& sources, const std::string& symbol) {
    std::optional<Error> failure;
    for (const std::filesystem::path& source : sources_defining(demangled(symbol), sources)) {
        const auto build = [&] {
            BuildOptions options = build_of(source);
            options.generated = headers_for(options.sources, options.include_dirs);
            return options;
        };
        try {
            if (const std::uintptr_t address = load_and_find(source, build, symbol)) return address;
        } catch (const Error& error) {
            if (!failure) failure = error;
        }
    }
    if (failure) throw Error(*failure);
    return 0;
}

std::uintptr_t InterfaceCode::load_and_find(const std::filesystem::path& source,
                                            const std::function<BuildOptions()>& build, const std::string& symbol) {
    Loaded& loaded = loaded_[source];
    const bool is_new = loaded.image == nullptr;
    if (is_new) {
        log_info(fmt::format("interface source {}", source.string()));
        loaded.image = &CoreImages(build_libraries({BuildTarget::HostLibrary, build()})).primary();
        loaded.image->bind_undefined_symbols([&](const std::string& lacked, std::uintptr_t provided) -> std::uintptr_t {
            const std::string name = demangled(lacked);
            if (provided != 0 && !name.starts_with("l0op::") && !name.starts_with("aclnn")) return 0;
            if (name == lacked || name.find('(') != std::string::npos) return function(lacked, source, provided);
            // A variable, or a class's tables, must be there before the code is loaded.
            return find(lacked, source, 0);
        });
        loaded.image->trap_undefined_symbols();
        loaded.copy = loaded.image->load_copy();
        for (const auto constructor : loaded.copy.constructors) constructor();
    }
    const ImageSymbol* const found = loaded.image->symbol(symbol);
    return found == nullptr || loaded.copy.base == 0 ? 0 : loaded.copy.base + found->offset;
}

}  // namespace ascsim
