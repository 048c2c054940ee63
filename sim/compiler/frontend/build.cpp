// Each source is compiled in a process of its own, as many at a time as there are processors.
#include "sim/compiler/frontend/build.h"

#include <algorithm>
#include <list>
#include <set>

#include "sim/base/process.h"
#include "sim/compiler/build/clang_package.h"
#include "sim/compiler/build/open_libraries.h"
#include "sim/compiler/frontend/core_views.h"
#include "sim/compiler/frontend/launch_code.h"
#include "sim/compiler/frontend/linker.h"

namespace ascsim {
namespace {

constexpr std::size_t kVectorView = index_of(CoreKind::Vector);
constexpr std::size_t kCubeView = index_of(CoreKind::Cube);

template <class Value>
Value answer_of(ChildProcess& child) {
    const ProcessResult result = child.wait();
    if (!result.ok()) fail_for_stopped_compiler(result);
    return unarchived<Value>(result.output);
}

/// Compiles for the vector core, and beside that for the cube if it may do other work there.
CoreViews compile_views(const BuildRequest& request, const std::filesystem::path& source) {
    const bool has_cube = request.device && !request.device->coupled;
    std::optional<ChildProcess> cube;
    const auto start_cube = [&](bool differs) {
        if (cube || !has_cube || !(request.type ? request.type->cube_cores > 0 : differs)) return;
        cube.emplace([&] { return archived(compile_unit(request, CoreKind::Cube, source, [](bool) {})); });
    };
    CoreViews views{compile_unit(request, CoreKind::Vector, source, start_cube)};
    if (views[kVectorView]->parsed) start_cube(views[kVectorView]->differs_by_core);
    if (cube && !is_vector_only(*views[kVectorView])) views[kCubeView] = answer_of<Unit>(*cube);
    return views;
}

class Build {
public:
    explicit Build(BuildRequest request) : request_(std::move(request)), sources_(request_.options.sources) {
        for (const auto& [name, text] : request_.options.generated) {
            if (name.ends_with(".cpp")) sources_.emplace_back(name);
        }
        views_.resize(sources_.size());
    }

    void run(BuiltLibraries& built, const std::filesystem::path& folder) {
        const auto both_views = [&](std::size_t at) {
            return compile_views(request_for_source(request_, sources_[at]), sources_[at]);
        };
        compile([](const CoreViews&) { return true; }, both_views);
        const auto lacks_header = [](const CoreViews& views) { return views[kVectorView]->lacks_launch_header; };
        if (std::ranges::any_of(views_, lacks_header)) {
            for (const EntryOutline& entry : entries()) {
                request_.options.generated.try_emplace("supplied/aclrtlaunch_" + entry.name + ".h",
                                                       launch_header_text(entry));
            }
            compile(lacks_header, both_views);
        }
        for (const CoreViews& views : views_) {
            if (!views[kVectorView]->parsed) throw Error(*views[kVectorView]->error);
        }
        if (request_.target != BuildTarget::Survey) {
            if (needs(CoreKind::Cube)) compile_for_cube();
            for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) {
                if (!needs(kind)) continue;
                const std::vector<std::string_view> parts = objects(kind);
                built.binaries[index_of(kind)] = link_library(parts, request_.target, folder);
                if (request_.keeps_objects && built.objects.empty()) built.objects.assign(parts.begin(), parts.end());
            }
        }
        built.entries = entries();
    }

    void add_inputs(BuiltLibraries& built) const {
        std::set<std::pair<std::string_view, Aspect>> seen;
        for (const CoreViews& views : views_) {
            for (const std::optional<Unit>& unit : views) {
                if (!unit) continue;
                built.specific = built.specific || unit->specific;
                for (const Dependency& dependency : unit->dependencies) {
                    if (seen.emplace(dependency.path, dependency.aspect).second)
                        built.dependencies.push_back(dependency);
                }
            }
        }
    }

private:
    /// What `work` gives replaces the views that a source has.
    void compile(const std::function<bool(const CoreViews&)>& wanted,
                 const std::function<CoreViews(std::size_t)>& work) {
        std::vector<std::unique_ptr<ChildProcess>> children(sources_.size());
        std::vector<ChildProcess*> running;
        const auto finish_one = [&] {
            ChildProcess* const child = running[ChildProcess::wait_for_any(running)];
            std::erase(running, child);
            const auto found = std::ranges::find(children, child, &std::unique_ptr<ChildProcess>::get);
            views_[found - children.begin()] = answer_of<CoreViews>(*child);
        };
        for (std::size_t at = 0; at < sources_.size(); ++at) {
            if (!wanted(views_[at])) continue;
            if (running.size() == usable_processors()) finish_one();
            children[at] = std::make_unique<ChildProcess>([&] { return archived(work(at)); });
            running.push_back(children[at].get());
        }
        while (!running.empty()) finish_one();
    }

    void compile_for_cube() {
        compile([](const CoreViews& views) { return !views[kCubeView] && !views[kVectorView]->host_only; },
                [&](std::size_t at) {
                    return CoreViews{views_[at][kVectorView],
                                     compile_unit(request_, CoreKind::Cube, sources_[at], [](bool) {})};
                });
    }

    std::vector<EntryOutline> entries() const {
        std::vector<EntryOutline> all;
        for (const CoreViews& views : views_)
            std::ranges::move(merged_entries(views, request_), std::back_inserter(all));
        return all;
    }

    /// A build that can start no entry is for the vector core.
    bool needs(CoreKind kind) const {
        std::vector<EntryOutline> started = entries();
        std::erase_if(started, [](const EntryOutline& entry) { return entry.symbol.empty(); });
        if (started.empty() || request_.device->coupled) return kind == CoreKind::Vector;
        return std::ranges::any_of(started, [&](const EntryOutline& entry) { return runs_on(entry.type, kind); });
    }

    std::vector<std::string_view> objects(CoreKind kind) const {
        std::vector<std::string_view> all;
        for (const CoreViews& views : views_) {
            const Unit& unit = views[index_of(kind)] ? *views[index_of(kind)] : *views[kVectorView];
            if (unit.error) throw Error(*unit.error);
            all.emplace_back(unit.object);
        }
        return all;
    }

    BuildRequest request_;
    /// Absolute paths, and the names of generated files.
    std::vector<std::filesystem::path> sources_;
    std::vector<CoreViews> views_;
};

}  // namespace

BuiltLibraries build(BuildRequest request, const std::filesystem::path& folder) {
    BuiltLibraries built;
    Build build(std::move(request));
    try {
        if (!find_program(clang_program())) throw clang_is_missing(std::string("there is no ") + clang_program());
        build.run(built, folder);
    } catch (const Error& error) {
        built.error = error.diagnostic;
    }
    build.add_inputs(built);
    return built;
}

}  // namespace ascsim
