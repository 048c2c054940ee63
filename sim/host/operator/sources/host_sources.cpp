#include "sim/host/operator/sources/host_sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/arch/lookup.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/source_text.h"

namespace ascsim {
namespace {

using Names = std::vector<std::string>;

struct HostFile {
    std::filesystem::path path;
    SourceText text;
};

std::vector<HostFile> read_host_files(const Paths& paths) {
    std::vector<HostFile> files;
    files.reserve(paths.size());
    for (const std::filesystem::path& path : paths) files.push_back({path, SourceText(path)});
    return files;
}

Paths borrowed_sources(const ProjectLayout& layout) {
    Paths paths = layout.dependency_sources();
    std::ranges::copy(layout.common_sources(), std::back_inserter(paths));
    return paths;
}

bool share_operator(const Names& some, const Names& others) {
    return std::ranges::find_first_of(some, others, same_operator_name) != some.end();
}

bool attaches_tiling(const SourceText& text, const Names& operators) {
    return share_operator(text.first_arguments("IMPL_OP_OPTILING"), operators) ||
           (text.contains("SetTiling(") && share_operator(text.first_arguments("OP_ADD"), operators));
}

/// The production libraries' strategies register themselves, so no call leads to them.
bool adds_strategy(const SourceText& text, const Names& operators) {
    return share_operator(text.first_arguments("REGISTER_"), operators);
}

bool bears_on_launch(const HostFile& file, const Names& operators) {
    Names declared = file.text.first_arguments("OP_ADD");
    std::ranges::copy(file.text.first_arguments("IMPL_OP_OPTILING"), std::back_inserter(declared));
    if (!declared.empty()) return operators.empty() || share_operator(declared, operators);
    const std::string name = to_lower(file.path.filename().string());
    const bool infers = name.find("infershape") != std::string::npos || name.find("infer_shape") != std::string::npos;
    return !infers && (file.text.contains("Tiling") || file.text.contains("OpDef") || file.text.contains("OP_ADD") ||
                       file.text.contains("REGISTER_"));
}

/// Null for a family that is not simulated.
const Generation* generation_named(const std::string& soc) {
    const auto found = std::ranges::find_if(generations(), [&](const Generation& generation) {
        // A member of a family adds to its name, as ascend910b1 does. After an underscore comes another family.
        const std::string family = to_lower(generation.names.soc);
        const bool related = soc.starts_with(family) || family.starts_with(soc);
        return soc == to_lower(generation.names.sibling_soc) || (related && soc.find('_') == std::string::npos);
    });
    return found == generations().end() ? nullptr : &*found;
}

/// Code for a chip with vector functions runs on no other.
void require_suitable_chip(const ProjectLayout& layout, const std::vector<HostFile>& files) {
    const auto is_like_ours = [&](const std::string& soc) {
        const Generation* named = generation_named(soc);
        return named != nullptr && (layout.has_vector_functions() || !named->units.vector_functions);
    };
    std::optional<Diagnostic> refusal;
    for (const HostFile& file : files) {
        const Names socs = file.text.first_arguments("AddConfig");
        const auto is_chip = [](const std::string& soc) {
            return soc.starts_with("ascend") || soc.starts_with("kirin");
        };
        if (std::ranges::any_of(socs, is_like_ours) || !file.text.first_arguments("REGISTER_OP_AICORE_CONFIG").empty())
            return;
        if (socs.empty() || !std::ranges::all_of(socs, is_chip)) continue;
        refusal = {Code::Unsupported,
                   fmt::format("the operator is declared only for {}, and no such chip is simulated", join(socs)),
                   "`ascsim chips` lists the chips",
                   {{file.path}}};
        if (const auto simulated = std::ranges::find_if(socs, generation_named); simulated != socs.end()) {
            refusal->message = fmt::format("the operator is declared only for {}", join(socs));
            refusal->hint = "run it with --chip " + to_lower(generation_named(*simulated)->names.soc);
        }
    }
    if (refusal) throw Error(*refusal);
}

/// Its host code asks the communication library about the group, so it cannot even be tiled.
void require_one_card(const HostFile& file) {
    if (file.text.first_arguments("OP_ADD").size() != 1 || !file.text.contains("HcclGroup(")) return;
    throw Error(Code::Unsupported,
                "the operator needs several cards: its OpDef names a communication group with HcclGroup", {{file.path}},
                "ascsim simulates one card");
}

/// The last two parts of a demangled name: {"Strategy", "Run"} for "ns::Strategy::Run(int) const".
std::pair<std::string, std::string> scope_and_name(std::string_view symbol) {
    std::string plain;
    int depth = 0;
    for (const char c : symbol.substr(0, symbol.find('('))) {
        depth += static_cast<int>(c == '<' || c == '[');
        if (depth == 0) plain += c;
        depth -= static_cast<int>(c == '>' || c == ']');
    }
    Names parts = split(plain.substr(plain.rfind(' ') + 1), ':');
    std::erase(parts, "");
    if (parts.empty()) return {};
    // A class's tables are emitted with its first virtual function, whichever that is.
    if (symbol.starts_with("vtable for ") || symbol.starts_with("typeinfo for ")) return {parts.back(), ""};
    return {parts.size() > 1 ? parts[parts.size() - 2] : "", parts.back()};
}

/// The class through which the vendor's operators find functions in its closed library.
constexpr const char* kClosedLibraryLoader = "LegacyCommonMgr";

/// Our own source for a function of the vendor's closed library of matmul tilings.
std::optional<std::filesystem::path> closed_library_stand_in(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, const char*>, 5> kStandIns{
        {{"::TilingPrepareForOpCache(", "cache_tiling.cpp"},
         {"optiling::CacheTilingData&", "cache_tiling.cpp"},
         {"(optiling::QbmmType,", "quantised_cache_tiling.cpp"},
         {"optiling::WeightQuantBatchMatmulCacheTilingData&", "quantised_cache_tiling.cpp"},
         {"RuntimeKb::QueryBank(", "tiling_bank.cpp"}}};
    for (const auto& [part, file] : kStandIns) {
        if (symbol.find(part) != std::string_view::npos) return resource_dir() / "include/ascsim/host" / file;
    }
    return std::nullopt;
}

/// A file that only looks the function up in the closed library would find nothing here.
std::filesystem::path source_or_stand_in(const HostFile& file, std::string_view symbol) {
    return file.text.contains(kClosedLibraryLoader) ? closed_library_stand_in(symbol).value_or(file.path) : file.path;
}

}  // namespace

Paths first_host_sources(const ProjectLayout& layout, const std::string& entry) {
    const std::vector<HostFile> own = read_host_files(layout.host_sources());
    require_suitable_chip(layout, own);
    Names operators;
    for (const HostFile& file : own)
        std::ranges::copy(file.text.first_arguments("OP_ADD"), std::back_inserter(operators));
    const Names only = share_operator(operators, {entry}) ? Names{entry} : Names{};
    const bool is_chosen = !only.empty() || operators.size() == 1;
    operators.push_back(layout.folder().filename());
    if (!only.empty()) operators = only;

    for (const HostFile& file : own) {
        if (is_chosen && share_operator(file.text.first_arguments("OP_ADD"), operators)) require_one_card(file);
    }

    Paths sources;
    bool has_tiling = false;
    const auto take = [&](const HostFile& file) {
        sources.push_back(file.path);
        has_tiling = has_tiling || attaches_tiling(file.text, operators);
    };
    // A project may attach one tiling function for this chip, and another for the rest.
    const bool has_own_tiling = std::ranges::any_of(own, [&](const HostFile& file) {
        return layout.for_this_chip_alone(file.path) && attaches_tiling(file.text, operators);
    });
    for (const HostFile& file : own) {
        const bool is_replaced = has_own_tiling && !layout.for_this_chip_alone(file.path) &&
                                 attaches_tiling(file.text, operators) && file.text.first_arguments("OP_ADD").empty();
        if (!layout.for_other_chips(file.path) && !is_replaced && bears_on_launch(file, only)) take(file);
    }
    Paths borrowed = borrowed_sources(layout);
    std::erase_if(borrowed, [&](const std::filesystem::path& path) { return layout.for_other_chips(path); });
    for (const HostFile& file : read_host_files(borrowed)) {
        if (adds_strategy(file.text, operators) || (!has_tiling && attaches_tiling(file.text, operators))) take(file);
    }
    // One function may serve every chip from a file that is named for another.
    for (const HostFile& file : own) {
        if (!has_tiling && attaches_tiling(file.text, operators)) take(file);
    }
    return sources;
}

Paths sources_defining(const std::string& symbol, const Paths& paths) {
    const auto [scope, name] = scope_and_name(symbol);
    const std::string full_name = scope + "::" + name;
    Paths qualified;
    Paths others;
    for (const std::filesystem::path& path : paths) {
        // Most of a library's many files are no input of the run.
        if (read_own_file(path).find(name.empty() ? scope : name) == std::string::npos) continue;
        const SourceText text(path);
        if (name.empty() ? text.contains(full_name) : text.defines(full_name)) {
            qualified.push_back(path);
        } else if (!name.empty() && text.contains(scope) && text.defines(name)) {
            others.push_back(path);
        }
    }
    std::ranges::copy(others, std::back_inserter(qualified));
    return qualified;
}

Paths strategies_beside(const std::filesystem::path& source, const ProjectLayout& layout, const Paths& taken) {
    const auto adds_one = [](const std::filesystem::path& path) { return SourceText(path).contains("MM_REGISTER_"); };
    if (std::ranges::any_of(taken, adds_one)) return {};
    Paths paths = layout.dependency_sources();
    std::erase_if(paths, [&](const std::filesystem::path& path) {
        return path.parent_path() != source.parent_path() || !layout.for_this_chip_alone(path) || !adds_one(path);
    });
    return paths;
}

bool forwards_to_closed_library(const std::filesystem::path& source) {
    const SourceText text(source);
    return text.contains(kClosedLibraryLoader) && text.contains("GetFunc");
}

std::optional<std::filesystem::path> source_defining(const ProjectLayout& layout, const std::string& symbol,
                                                     const Paths& taken) {
    const auto [scope, name] = scope_and_name(symbol);
    Paths paths = layout.host_sources();
    std::ranges::copy(borrowed_sources(layout), std::back_inserter(paths));
    std::erase_if(paths, [&](const std::filesystem::path& path) { return std::ranges::count(taken, path) != 0; });
    std::stable_partition(paths.begin(), paths.end(),
                          [&](const std::filesystem::path& path) { return !layout.for_other_chips(path); });

    const std::vector<HostFile> files = read_host_files(paths);
    const std::string qualified = scope + "::" + name;
    for (const HostFile& file : files) {
        if (name.empty() ? !scope.empty() && file.text.contains(qualified) : file.text.defines(qualified)) {
            return file.path;
        }
    }
    for (const HostFile& file : files) {
        if (!name.empty() && file.text.contains(scope) && file.text.defines(name))
            return source_or_stand_in(file, symbol);
    }
    return closed_library_stand_in(symbol);
}

}  // namespace ascsim
