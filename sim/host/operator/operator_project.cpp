#include "sim/host/operator/operator_project.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "sim/base/log.h"
#include "sim/base/text.h"
#include "sim/compiler/build/open_libraries.h"
#include "sim/host/operator/inference/completed_run.h"
#include "sim/host/operator/inference/infer_outputs.h"
#include "sim/host/operator/inference/inference_sources.h"
#include "sim/host/operator/operator_outline.h"
#include "sim/host/operator/sources/host_sources.h"
#include "sim/host/operator/sources/kernel_source.h"
#include "sim/host/operator/tiling/tiling_run.h"
#include "sim/host/platform.h"
#include "sim/host/source_text.h"

namespace ascsim {
namespace {

constexpr const char* kTraceFailures = "ASCSIM_TRACE_FAILURES";

/// It gets the operator that `entry` or the folder's name picks; if there is no such one, every operator.
using OperatorWork = std::function<HostReply(const std::vector<Operator>&)>;

std::vector<std::string> types_of(const std::vector<Operator>& operators) {
    std::vector<std::string> types;
    types.reserve(operators.size());
    for (const Operator& op : operators) types.push_back(op.type);
    return types;
}

}  // namespace

class HostCode {
public:
    HostCode(const ProjectLayout& layout, const ChipSpec& chip, const std::string& entry, BuildOptions build)
        : layout_(layout), soc_(soc_of(chip)), entry_(without_template_arguments(entry)), build_(std::move(build)) {
        set_host_platform(chip);
        layout.add_host_options(build_);
        for (std::filesystem::path& source : build_.sources) {
            source = std::filesystem::weakly_canonical(source);
            build_.include_dirs.push_back(source.parent_path());
        }
        for (const std::filesystem::path& source : first_host_sources(layout, entry_)) add_source(source);
        if (build_.sources.empty()) throw no_operator();
        build_.defines["ASCSIM_OPERATOR_HOST"] = "1";
        inference_ = inference_sources(layout, entry_, build_.sources);
        const auto uses_templates = [](const std::filesystem::path& source) {
            return SourceText(source).contains("ElewiseBaseTiling") ||
                   SourceText(source).contains("BroadcastBaseTiling") || SourceText(source).contains("Tiling4ReduceOp");
        };
        // They would be found one build later in any case.
        if (layout.has_vector_functions() && std::ranges::any_of(build_.sources, uses_templates))
            add_open_library_sources();
    }

    void build() {
        if (!library_) library_ = std::make_unique<HostLibrary>(build_);
    }

    /// Inference is built apart from tiling, as the vendor builds it, so a file that does not compile stops only
    /// those who need it.
    void add_inference() { add_library(std::exchange(inference_.host, {})); }
    void drop_inference() { further_.clear(); }
    /// Why some of the inference functions are missing, if they are.
    const std::optional<Diagnostic>& inference_error() const { return inference_error_; }

    /// Builds again for as long as that gives the code something it lacks.
    HostReply ask(const HostOptions& options, const OperatorWork& work) {
        HostReply reply = build_and_ask(options, work);
        while (grant(reply)) reply = build_and_ask(options, work);
        if (!reply.failure) return reply;
        if (reply.failure->code == Code::TilingFailed && !closed_function_.empty()) throw lacks_closed_library(reply);
        if (reply.wish == HostWish::FailureLines) throw Error(with_failure_lines(*reply.failure, options, work));
        throw Error(located(*reply.failure, reply.wish));
    }

private:
    bool add_source(const std::optional<std::filesystem::path>& source) {
        if (!source || std::ranges::count(build_.sources, *source) != 0) return false;
        log_info(fmt::format("host source {}", source->string()));
        build_.sources.push_back(*source);
        library_.reset();
        return true;
    }

    bool add_library(const Paths& sources) {
        if (sources.empty()) return false;
        BuildOptions build = build_;
        build.sources = sources;
        for (const std::filesystem::path& source : sources) log_info(fmt::format("host source {}", source.string()));
        try {
            further_.emplace_back(sources, std::make_unique<HostLibrary>(build));
        } catch (const Error& error) {
            if (!inference_error_) inference_error_ = error.diagnostic;
            return false;
        }
        return true;
    }

    bool extend_library(std::size_t position, const std::string& symbol) {
        Paths sources = further_[position].first;
        const std::optional<std::filesystem::path> source = source_defining(layout_, symbol, sources);
        if (!source) return false;
        sources.push_back(*source);
        further_.erase(further_.begin() + static_cast<std::ptrdiff_t>(position));
        return add_library(sources);
    }

    bool grant(const HostReply& reply) {
        if (reply.wish == HostWish::GraphSources) return add_library(std::exchange(inference_.graph, {}));
        if (reply.wish == HostWish::Definition && reply.library < further_.size())
            return extend_library(reply.library, reply.symbol);
        if (reply.wish == HostWish::KeyHeader) return add_source(layout_.key_header());
        if (reply.wish != HostWish::Definition) return false;
        if (reply.symbol.find("Ops::Base::") != std::string::npos && add_open_library_sources()) return true;
        const std::optional<std::filesystem::path> source = source_defining(layout_, reply.symbol, build_.sources);
        // Without the bank of tuned tilings, an operator computes its own.
        if (source && forwards_to_closed_library(*source) && reply.symbol.find("QueryBank") == std::string::npos)
            closed_function_ = reply.symbol.substr(0, reply.symbol.find('('));
        if (!source) return false;
        const Paths strategies = strategies_beside(*source, layout_, build_.sources);
        const bool added = add_source(source);
        for (const std::filesystem::path& strategy : strategies) add_source(strategy);
        return added;
    }

    Error lacks_closed_library(const HostReply& reply) const {
        return {Code::Unsupported,
                fmt::format("{}, which the vendor's closed library provides, is not supported\nWithout it, {}",
                            closed_function_, reply.failure->message),
                located(*reply.failure, reply.wish).locations};
    }

    bool add_open_library_sources() {
        bool added = false;
        for (const std::filesystem::path& source : open_library_sources(build_.include_dirs))
            added = add_source(source) || added;
        return added;
    }

    Diagnostic located(Diagnostic diagnostic, HostWish wish) const {
        if (diagnostic.locations.empty()) diagnostic.locations.push_back({layout_.folder() / "op_host"});
        if (wish == HostWish::Definition && diagnostic.code == Code::CompileError) {
            diagnostic.hint = "list the file that defines it in `host_sources`";
        }
        return diagnostic;
    }

    /// The traced build turns GRAPH_FAILED into a macro, which not all code can bear.
    Diagnostic with_failure_lines(const Diagnostic& plain, HostOptions options, const OperatorWork& work) {
        if (options.quiet) return plain;
        build_.defines[kTraceFailures] = "1";
        library_.reset();
        options.quiet = true;
        try {
            const std::optional<Diagnostic> traced = build_and_ask(options, work).failure;
            return traced && traced->code == plain.code ? *traced : plain;
        } catch (const Error&) {
            return plain;
        }
    }

    HostReply build_and_ask(const HostOptions& options, const OperatorWork& work) {
        build();
        HostLibraries libraries;
        for (const auto& [sources, library] : further_) libraries.push_back(library.get());
        // Last, so that its tiling function stands if an inference library has one too.
        libraries.push_back(library_.get());
        return ask_host_code(libraries, options, [&] { return work(candidates()); });
    }

    Error no_operator() const {
        return {Code::InvalidInput,
                "the host code defines no operator",
                {{layout_.folder() / "op_host"}},
                "derive a class from OpDef and register it with OP_ADD; if that code is outside op_host/, list its "
                "file in `host_sources`"};
    }

    std::vector<Operator> candidates() const {
        std::vector<Operator> operators = operators_on(soc_);
        if (operators.empty()) throw no_operator();
        const std::string wanted = entry_.empty() ? layout_.folder().filename().string() : entry_;
        for (const Operator& op : operators) {
            if (same_operator_name(op.type, wanted) || op.entry == wanted) return {op};
        }
        return operators;
    }

    const ProjectLayout& layout_;
    std::string soc_;
    std::string entry_;
    BuildOptions build_;
    std::unique_ptr<HostLibrary> library_;
    /// Those that are not built yet.
    InferenceSources inference_;
    std::vector<std::pair<Paths, std::unique_ptr<HostLibrary>>> further_;
    std::optional<Diagnostic> inference_error_;
    /// A function that the host code has called, and that has nothing to forward to.
    std::string closed_function_;
};

namespace {

/// The kernel's DTYPE_ macros mean nothing to host code, which one build then serves for every dtype.
BuildOptions host_options_of(const RunSpec& run) {
    BuildOptions host{.sources = run.host_sources, .include_dirs = run.include_dirs};
    for (const Define& define : run.defines) host.defines[define.name] = define.value;
    return host;
}

const Operator& only_operator(const RunSpec& run, const std::vector<Operator>& operators) {
    if (operators.size() == 1) return operators.front();
    throw Error(Code::InvalidInput, fmt::format("the project has several operators: {}", join(types_of(operators))),
                {run.where("entry")}, "name one with `entry`");
}

/// Returns what complete_outputs() does. A run that states all its outputs does not depend on inference.
std::vector<std::string> run_inference(RunSpec& run, HostCode& code, const ProjectLayout& layout, const ChipSpec& chip,
                                       HostOptions options) {
    constexpr double kSecondsIfNotNeeded = 5;
    const bool needed = std::ranges::any_of(run.all_tensors(), &TensorSpec::is_open);
    if (!needed) options = {kSecondsIfNotNeeded, true};
    const auto infer = [&](const std::vector<Operator>& operators) {
        const Operator& op = only_operator(run, operators);
        return infer_outputs(run, bind_run(run, op, layout, chip), {op, options.timeout_seconds});
    };
    code.add_inference();
    try {
        const HostReply reply = code.ask(options, infer);
        if (reply.wish == HostWish::GraphSources && code.inference_error()) {
            Diagnostic error = *code.inference_error();
            error.hint = "to run without the operator's inference, give each output its `shape` and `dtype`";
            throw Error(error);
        }
        return complete_outputs(run, reply.inferred);
    } catch (const Error& error) {
        if (needed) throw;
        if (error.diagnostic.code != Code::TilingFailed) code.drop_inference();
        return {};
    }
}

}  // namespace

OperatorLaunch tile_operator(RunSpec& run, const ChipSpec& chip, const BuildOptions& build,
                             const HostOptions& options) {
    const ProjectLayout layout(run.kernel, chip, run.where("kernel"));
    const BuildOptions host = host_options_of(run);
    const auto tile = [&](const std::vector<Operator>& operators) {
        return run_tiling(run, only_operator(run, operators), layout, chip, options.timeout_seconds);
    };
    HostCode code(layout, chip, run.entry, host);
    code.build();
    std::vector<std::string> notes = run_inference(run, code, layout, chip, options);
    TilingResult result;
    try {
        result = code.ask(options, tile).tiling;
    } catch (Error& error) {
        if (error.diagnostic.code == Code::TilingFailed && !notes.empty()) error.diagnostic.hint = join(notes, " ");
        throw;
    }
    complete_attributes(run, result.operator_type, result.attributes);
    log_info(fmt::format("the tiling function chose {} blocks, key {}, {} bytes of tiling data and {} of workspace",
                         result.block_dim, result.key, result.data.size(), result.workspace));

    KernelRequest kernel{
        .build = build, .entry = result.entry, .tiling = {result.key, result.tiling_struct}, .type = result.type};
    layout.add_kernel(result.operator_type, result.kernel_source, kernel.build);
    for (const auto& [name, value] : result.macros) {
        if (!host.defines.contains(name)) kernel.build.defines[name] = value;
    }
    kernel.build.generated[kPreludeName] = result.prelude;
    kernel.build.forced_includes.emplace_back(kPreludeName);

    // The size that host code asks for includes the system's part, which the kernel's pointer is already past.
    const Bytes total(static_cast<std::int64_t>(result.workspace));
    std::vector<std::string> clues;
    if (!run.workspace && total > Bytes(0) && total < chip.system_workspace) {
        clues.push_back(
            fmt::format("The tiling function asks for a workspace of {} bytes. The first {} are reserved for the "
                        "system, so if the kernel uses a workspace, add GetLibApiWorkSpaceSize() to its size.",
                        total.value, chip.system_workspace.value));
    }
    return {.type = result.operator_type,
            .kernel = std::move(kernel),
            .block_dim = result.block_dim,
            .tiling = std::move(result.data),
            .workspace = std::max(total, chip.system_workspace) - chip.system_workspace,
            .slots = std::move(result.slots),
            .notes = std::move(notes),
            .clues = std::move(clues),
            .batch_mode = result.batch_mode,
            .dynamic_ub = Bytes(result.dynamic_ub)};
}

struct OperatorHost::Parts {
    Parts(const RunSpec& run, const ChipSpec& chip)
        : layout(run.kernel, chip, run.where("kernel")), code(layout, chip, run.entry, host_options_of(run)) {}

    ProjectLayout layout;
    HostCode code;
};

OperatorHost::OperatorHost(const RunSpec& run, const ChipSpec& chip) : parts_(std::make_unique<Parts>(run, chip)) {
    parts_->code.build();
    parts_->code.add_inference();
}

OperatorHost::~OperatorHost() = default;

OperatorOutline OperatorHost::outline() {
    const auto describe = [](const std::vector<Operator>& operators) {
        HostReply reply{.outline = outline_of(operators.front())};
        reply.outline.project_types = types_of(operators);
        return reply;
    };
    try {
        return parts_->code.ask({.quiet = true}, describe).outline;
    } catch (const Error&) {
        // An inference library may be what does not load.
        parts_->code.drop_inference();
        return parts_->code.ask({.quiet = true}, describe).outline;
    }
}

HostReply OperatorHost::ask(const std::function<HostReply(const Operator&)>& work) {
    return parts_->code.ask({.quiet = true},
                            [&](const std::vector<Operator>& operators) { return work(operators.front()); });
}

}  // namespace ascsim
