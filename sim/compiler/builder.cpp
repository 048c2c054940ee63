// The steps of a build, and the choice of the core kinds to build for.
#include "sim/compiler/builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/base/text.h"
#include "sim/compiler/build/vendor_names.h"
#include "sim/compiler/compile_errors.h"
#include "sim/compiler/preprocessor.h"
#include "sim/compiler/rewriter.h"

namespace ascsim {
namespace {

constexpr std::array<CoreKind, kCoreKindCount> kBuildKinds{CoreKind::Vector, CoreKind::Cube};

/// One source, as one kind of core sees it.
using Units = std::vector<RewrittenSource>;

std::vector<EntryOutline> entries_of(const Units& units) {
    std::vector<EntryOutline> entries;
    for (const RewrittenSource& unit : units) entries.insert(entries.end(), unit.entries.begin(), unit.entries.end());
    return entries;
}

class Build {
public:
    Build(const BuildRequest& request, const Toolchain& toolchain)
        : request_(request), toolchain_(toolchain), preprocessor_(toolchain, request.options) {
        sources_ = request.options.sources;
        for (const auto& [name, text] : request.options.generated) {
            if (name.ends_with(".cpp")) sources_.push_back(preprocessor_.generate(name, text));
        }
        units_[index_of(CoreKind::Vector)] = translate(CoreKind::Vector);
        entries_ = entries_of(units_[index_of(CoreKind::Vector)]);
        if (request.chip != nullptr && !request.chip->coupled()) settle_types();
    }

    const std::vector<EntryOutline>& entries() const { return entries_; }
    bool specific() const {
        return std::any_of(units_[0].begin(), units_[0].end(),
                           [](const RewrittenSource& unit) { return unit.specific; });
    }
    bool cacheable() const { return !preprocessor_.inputs_changed(); }
    /// Whether it failed only because the compiler is not clang.
    bool wants_clang() const { return wants_clang_; }
    bool wants_standard_library() const { return wants_standard_library_; }

    BuiltLibraries finish();

private:
    Units translate(CoreKind kind);
    std::vector<ProcessResult> preprocess(CoreKind kind);
    bool supply_missing_headers(const std::vector<ProcessResult>& results);
    RewriteOptions rewrite_options() const;
    void settle_types();
    bool needs(CoreKind kind) const;
    std::filesystem::path plan_object(const RewrittenSource& unit);
    void compile_objects();
    void check(const ProcessResult& result);

    const BuildRequest& request_;
    const Toolchain& toolchain_;
    Preprocessor preprocessor_;
    std::vector<std::filesystem::path> sources_;
    std::array<Units, kCoreKindCount> units_;
    std::vector<EntryOutline> entries_;
    /// Object files by their recipe, and the commands for those that the cache lacks.
    std::map<std::string, std::filesystem::path> objects_;
    std::vector<ProcessSpec> compiles_;
    std::vector<std::map<std::string, std::filesystem::path>::const_iterator> compiled_;
    bool clang_ = false;
    bool wants_clang_ = false;
    bool wants_standard_library_ = false;
};

void Build::check(const ProcessResult& result) {
    if (result.ok()) return;
    if (result.timed_out) throw Error(Code::Limit, "the compiler did not finish in 15 minutes");
    if (result.signal != 0)
        throw Error(Code::Limit, fmt::format("the compiler was stopped: {}", strsignal(result.signal)));
    if (result.errors.find("No space left on device") != std::string::npos) {
        throw Error(Code::Limit, "no space is left for the compiler's files", {}, "free some, or set $TMPDIR");
    }
    wants_clang_ = !clang_ && only_clang_accepts(result.errors);
    wants_standard_library_ = lacks_standard_library(result.errors);
    Diagnostic diagnostic = explain_compiler_output(
        result.errors, [&](const std::string& file) { return preprocessor_.is_users_file(file); });
    if (diagnostic.locations.empty() && !request_.options.sources.empty()) {
        diagnostic.locations.push_back({request_.options.sources[0]});
    }
    throw Error(std::move(diagnostic));
}

RewriteOptions Build::rewrite_options() const {
    return {preprocessor_.own_folders(), request_.target == BuildTarget::Program, 0, request_.entry, request_.tiling};
}

std::vector<ProcessResult> Build::preprocess(CoreKind kind) {
    std::vector<PreprocessJob> jobs;
    for (const std::filesystem::path& source : sources_) {
        PreprocessJob& job = jobs.emplace_back(PreprocessJob{source});
        if (request_.chip == nullptr) continue;
        job.macros = device_macros(*request_.chip, kind);
        job.macros["ASCSIM_REWRITE"] = "1";
        // Under the CPU twin the key is a variable, which ICPU_SET_TILING_KEY sets.
        const bool twin =
            request_.target == BuildTarget::Program && (request_.options.defines.contains("ASCENDC_CPU_DEBUG") ||
                                                        request_.options.defines.contains("__CCE_KT_TEST__"));
        job.macros["TILING_KEY_VAR"] = twin ? "ascsim_tiling_key" : fmt::format("{}UL", request_.tiling.key);
        if (jobs.size() == 1 && !request_.template_arguments.empty()) {
            job.appendix = fmt::format("{} {}", kInstanceMarker, request_.template_arguments);
        }
    }
    return preprocessor_.run(jobs);
}

/// Makes the headers that the vendor's toolkit would have, and returns whether there is a new one.
bool Build::supply_missing_headers(const std::vector<ProcessResult>& results) {
    bool supplied = false;
    const auto supply = [&](const std::string& header, const std::string& text) {
        supplied = preprocessor_.supply(header, text) || supplied;
    };
    bool needs_launch_headers = false;
    for (const ProcessResult& result : results) {
        const std::string header = result.ok() ? "" : missing_header_in(result.errors);
        if (header.empty()) continue;
        needs_launch_headers = needs_launch_headers || header.starts_with("aclrtlaunch_");
        if (const auto ours = stand_in_for(header)) supply(header, fmt::format("#include \"{}\"\n", *ours));
    }
    for (const ProcessResult& result : results) {
        if (!needs_launch_headers || !result.ok()) continue;
        for (const EntryOutline& entry : rewrite_source(result.output, rewrite_options()).entries) {
            supply(fmt::format("aclrtlaunch_{}.h", entry.name), launch_header(entry));
        }
    }
    return supplied;
}

Units Build::translate(CoreKind kind) {
    std::vector<ProcessResult> results = preprocess(kind);
    while (supply_missing_headers(results)) results = preprocess(kind);
    Units units;
    RewriteOptions options = rewrite_options();
    for (ProcessResult& result : results) {
        check(result);
        // g++ spells it with a hyphen.
        clang_ = result.output.find("\"<command line>\"") != std::string::npos;
        units.push_back(request_.chip == nullptr ? RewrittenSource{std::move(result.output)}
                                                 : rewrite_source(std::move(result.output), options));
        options.first_entry += units.back().entries.size();
    }
    return units;
}

/// Code, and whole entries, that only the cube's macros bring to light count too.
void Build::settle_types() {
    if (preprocessor_.users_files_mention("_CUBE__")) units_[index_of(CoreKind::Cube)] = translate(CoreKind::Cube);
    for (const EntryOutline& on_cube : entries_of(units_[index_of(CoreKind::Cube)])) {
        const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const EntryOutline& other) {
            return other.name == on_cube.name && other.scope == on_cube.scope;
        });
        if (entry == entries_.end()) {
            entries_.push_back(on_cube);
            continue;
        }
        if (!entry->type_declared && entry->type.cube_cores == 0 && on_cube.type.cube_cores > 0) entry->type = {1, 2};
        std::ranges::copy(on_cube.tiling_keys, std::back_inserter(entry->tiling_keys));
    }
    for (EntryOutline& entry : entries_) entry.type = request_.type.value_or(entry.type);
}

bool Build::needs(CoreKind kind) const {
    if (request_.chip == nullptr || request_.chip->coupled() || entries_.empty()) return kind == CoreKind::Vector;
    return std::any_of(entries_.begin(), entries_.end(), [&](const EntryOutline& entry) {
        return (kind == CoreKind::Vector ? entry.type.vector_cores : entry.type.cube_cores) > 0;
    });
}

/// An object file is cached by its text, so that an edit to one source recompiles only that one.
std::filesystem::path Build::plan_object(const RewrittenSource& unit) {
    const Toolchain::CompileOptions options{clang_, unit.has_device_code, request_.options.optimise};
    const std::string recipe = join(toolchain_.compile("", "", options).arguments) + toolchain_.identity() + unit.text;
    const std::string stem = preprocessor_.folder() / std::to_string(objects_.size());
    const auto [object, is_new] = objects_.try_emplace(recipe, stem + ".o");
    if (!is_new) return object->second;
    if (const std::optional<BuiltLibraries> cached = find_in_cache(recipe)) {
        write_atomically(object->second, cached->binaries[0]);
    } else {
        write_atomically(stem + ".ii", unit.text);
        compiles_.push_back(toolchain_.compile(stem + ".ii", object->second, options));
        compiled_.emplace_back(object);
    }
    return object->second;
}

void Build::compile_objects() {
    const std::vector<ProcessResult> results = run_processes(compiles_);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].ok()) store_in_cache(compiled_[i]->first, {{read_file(compiled_[i]->second)}});
    }
    for (const ProcessResult& result : results) check(result);
}

BuiltLibraries Build::finish() {
    std::vector<ProcessSpec> links;
    const auto library_of = [&](CoreKind kind) {
        return preprocessor_.folder() / fmt::format("{}.so", index_of(kind));
    };
    for (const CoreKind kind : kBuildKinds) {
        if (!needs(kind)) continue;
        if (units_[index_of(kind)].empty()) units_[index_of(kind)] = translate(kind);
        std::vector<std::filesystem::path> objects;
        for (const RewrittenSource& unit : units_[index_of(kind)]) objects.push_back(plan_object(unit));
        links.push_back(toolchain_.link(objects, library_of(kind), request_.target != BuildTarget::Kernel));
        if (request_.target == BuildTarget::Program) links.back().arguments.emplace_back("-Wl,--wrap=exit");
        links.back().arguments.emplace_back("-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp");
    }
    compile_objects();
    for (const ProcessResult& result : run_processes(links)) check(result);

    preprocessor_.note_places_searched();
    BuiltLibraries built{{}, entries_, preprocessor_.dependencies()};
    for (const CoreKind kind : kBuildKinds) {
        if (needs(kind)) built.binaries[index_of(kind)] = read_file(library_of(kind));
    }
    return built;
}

/// Returns whether the header is new to the request.
bool force_include(BuildRequest& request, const std::string& header) {
    std::vector<std::string>& forced = request.options.forced_includes;
    if (std::find(forced.begin(), forced.end(), header) != forced.end()) return false;
    forced.insert(forced.begin(), header);
    return true;
}

void normalise_request(BuildRequest& request) {
    for (std::filesystem::path& source : request.options.sources) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(source, ignored)) {
            throw Error(Code::InvalidInput, fmt::format("there is no source file {}", source.string()));
        }
        source = std::filesystem::canonical(std::filesystem::absolute(source).parent_path()) / source.filename();
    }
    for (std::filesystem::path& folder : request.options.include_dirs) folder = std::filesystem::absolute(folder);
    if (request.chip != nullptr) force_include(request, "ascsim/dialect.h");
}

void add_to_recipe(std::string& recipe, std::string_view label, std::string_view value) {
    recipe += fmt::format("{} {} {}\n", label, value.size(), value);
}

/// What every build depends on, besides the files that it reads.
std::string general_recipe(const BuildRequest& request, const Toolchain& toolchain) {
    std::string recipe =
        fmt::format("{} {} {}\n", index_of(request.target), request.options.optimise, request.tiling.key);
    // The rewriter and the flags are part of the simulator.
    add_to_recipe(recipe, "simulator", program_digest());
    add_to_recipe(recipe, "headers", resource_dir().string());
    add_to_recipe(recipe, "compiler", toolchain.identity());
    for (const auto& source : request.options.sources) add_to_recipe(recipe, "source", source.string());
    for (const auto& folder : request.options.include_dirs) add_to_recipe(recipe, "folder", folder.string());
    for (const auto& header : request.options.forced_includes) add_to_recipe(recipe, "forced", header);
    for (const auto& [name, value] : request.options.defines) add_to_recipe(recipe, "define " + name, value);
    for (const auto& [name, text] : request.options.generated) add_to_recipe(recipe, "file " + name, text);
    if (request.chip != nullptr) {
        for (const auto& [name, value] : device_macros(*request.chip, CoreKind::Vector))
            add_to_recipe(recipe, name, value);
    }
    if (request.type) recipe += fmt::format("type {} {}\n", request.type->cube_cores, request.type->vector_cores);
    add_to_recipe(recipe, "struct", request.tiling.default_struct);
    add_to_recipe(recipe, "instance", request.template_arguments);
    return recipe;
}

std::string fields_recipe(const std::vector<TilingField>& fields) {
    std::string recipe;
    for (const TilingField& field : fields) {
        recipe += fmt::format("{} {} {} {{{}}}", field.type, field.name, field.length, fields_recipe(field.fields));
    }
    return recipe;
}

}  // namespace

BuiltLibraries build_libraries(BuildRequest request) {
    normalise_request(request);
    std::optional<Toolchain> toolchain = Toolchain::find();
    const std::string general = general_recipe(request, *toolchain);
    const std::string specific =
        fmt::format("{}entry {}\n{}", general, request.entry, fields_recipe(request.tiling.fields));
    for (const std::string* recipe : {&general, &specific}) {
        if (std::optional<BuiltLibraries> cached = find_in_cache(*recipe)) return std::move(*cached);
    }
    for (;;) {
        Build build(request, *toolchain);
        try {
            BuiltLibraries built = build.finish();
            if (build.cacheable()) store_in_cache(build.specific() ? specific : general, built);
            return built;
        } catch (const Error&) {
            if (build.wants_standard_library() && force_include(request, "ascsim/core/standard_library.h")) continue;
            if (!build.wants_clang()) throw;
            const std::string tried = toolchain->identity();
            toolchain = Toolchain::find_clang();
            if (!toolchain || toolchain->identity() == tried) throw;
        }
    }
}

std::vector<EntryOutline> find_entries(BuildRequest request) {
    normalise_request(request);
    const Toolchain toolchain = Toolchain::find();
    return Build(request, toolchain).entries();
}

}  // namespace ascsim
