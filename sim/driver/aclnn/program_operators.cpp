#include "sim/driver/aclnn/program_operators.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/opdev/helpers.h"
#include "sim/host/platform.h"
#include "sim/include/ascsim/host/aclnn_call.h"

namespace ascsim {
namespace {

ProgramOperators* running_operators = nullptr;
/// By the numbers that GenOpTypeId has given.
std::deque<std::string> operator_types;

BuildOptions interface_settings(const RunSpec& settings, const RunOptions& options) {
    BuildOptions build{.defines = {{"OP_LOG_LIBOPAPI_ONLY", "1"}}, .debug = options.in_process};
    // The program may change its folder.
    for (const std::filesystem::path& folder : settings.include_dirs) build.include_dirs.push_back(absolute(folder));
    for (const Define& define : settings.defines) build.defines[define.name] = define.value;
    return build;
}

}  // namespace

ProgramOperators::ProgramOperators(const Paths& sources, const Paths& projects, const RunSpec& settings,
                                   const ChipSpec& chip, const RunOptions& options)
    : soc_(soc_of(chip)),
      library_(projects),
      launches_(settings, chip, options, !projects.empty()),
      code_(library_, interface_settings(settings, options),
            [this](const std::string& name) { return generated_with(name); }) {
    for (const std::filesystem::path& project : library_.named()) {
        if (OperatorLibrary::has_own_interface(project)) {
            std::ranges::copy(OperatorLibrary::shared_include_dirs(project), std::back_inserter(include_dirs_));
        } else {
            generate(project, false);
        }
    }
    headers_ = aclnn_headers(interfaces_);
    if (!projects.empty()) {
        Paths folders = settings.include_dirs;
        std::ranges::copy(include_dirs_, std::back_inserter(folders));
        // A built program's sources may be gone, and a macro may name a header.
        for (const std::filesystem::path& project : library_.named()) {
            if (!OperatorLibrary::has_own_interface(project)) continue;
            for (const std::filesystem::path& header : OperatorLibrary::interface_files(project, ".h")) {
                const std::string name = header.filename();
                if (!name.starts_with("acl")) continue;
                headers_[name] = headers_["aclnnop/" + name] = fmt::format("#include \"{}\"\n", header.string());
            }
        }
        headers_.merge(code_.headers_for(sources, folders));
    }
    running_operators = this;
}

ProgramOperators::~ProgramOperators() { running_operators = nullptr; }

void ProgramOperators::generate(const std::filesystem::path& project, bool inner) {
    if (!generated_.emplace(project, inner).second) return;
    for (const std::string& type : launches_.known(project, "").outline.project_types)
        std::ranges::copy(aclnn_interfaces(project, launches_.known(project, type).outline, inner),
                          std::back_inserter(interfaces_));
}

/// A project with a hand-written interface may have a generated one too, and so may its neighbours.
InterfaceCode::Headers ProgramOperators::generated_with(const std::string& name) {
    const auto has_it = [&] {
        return std::ranges::any_of(interfaces_, [&](const AclnnInterface& each) {
            return name == each.name || name == each.preparing_name() || name == each.header();
        });
    };
    for (const std::filesystem::path& project : library_.named()) {
        std::error_code ignored;
        if (!has_it() && is_directory(project / "op_kernel", ignored))
            generate(project, name.starts_with("aclnnInner"));
    }
    if (!has_it() && name.ends_with(".h") && !library_.header(name, false)) {
        if (const auto project = library_.project_for_header(name)) generate(*project, false);
    }
    if (!has_it()) return {};
    InterfaceCode::Headers headers = aclnn_headers(interfaces_);
    if (name.ends_with(".h"))
        std::erase_if(headers, [&](const auto& each) { return each.first != name && each.first != "aclnnop/" + name; });
    return headers;
}

void ProgramOperators::serve(CompiledProgram& program) {
    if (library_.named().empty()) return;
    program.bind_undefined_symbols([this](const std::string& symbol, std::uintptr_t provided) {
        return (provided == 0 ? symbol.find("acl") != std::string::npos : symbol.starts_with("aclnn"))
                   ? code_.function(symbol, {}, provided)
                   : 0;
    });
}

std::set<std::string> ProgramOperators::notes() const {
    std::set<std::string> notes = launches_.notes();
    if (const std::set<std::string>& helpers = helpers_run_by_host(); !helpers.empty()) {
        notes.insert(fmt::format("These helper operators ran on the host, and took no simulated time: {}.",
                                 join({helpers.begin(), helpers.end()})));
    }
    return notes;
}

int ProgramOperators::prepare(std::size_t interface, const void* const* arguments, std::uint64_t* workspace,
                              aclOpExecutor** made) {
    const AclnnInterface& called = interfaces_.at(interface);
    return as_aclnn_call(called.preparing_name(), [&] {
        if (workspace == nullptr || made == nullptr)
            throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, "'workspaceSize' or 'executor' is a null pointer"};
        Executor executor{called.name};
        launches_.add_step(executor, launches_.known(called.project, called.type), describe_call(called, arguments));
        *workspace = static_cast<std::uint64_t>(executor.workspace().value);
        *made = make_executor(called.name);
        executor_of(*made) = std::move(executor);
    });
}

OperatorLaunches::Known& ProgramOperators::operator_named(const std::string& type, const char* file) {
    OperatorLaunches::Known*& known = found_[type];
    if (known != nullptr) return *known;
    std::optional<std::filesystem::path> project = library_.named_project_of(type);
    if (!project) project = library_.other_project_of(type, soc_, file);
    if (!project) {
        throw Error(
            Code::Unsupported,
            fmt::format(
                "the operator {} is not supported: none of the given projects has an Ascend C kernel of it for {}",
                type, soc_),
            {}, "if you have such a project, add its folder to the command line");
    }
    known = &launches_.known(*project, type);
    return *known;
}

int ProgramOperators::add_launch(const std::string& type, aclOpExecutor* handle, const op::OpArgContext& args,
                                 const char* file, const char* processor) {
    const ProgramHost::Access host;
    const int status = as_aclnn_call("the launch of " + type, [&] {
        Executor& executor = executor_of(handle);
        const bool may_be_helper =
            processor != nullptr || (found_[type] == nullptr && !library_.named_project_of(type));
        if (may_be_helper && add_helper_launch(type, executor, args)) return;
        if (processor != nullptr) {
            throw Error(Code::Unsupported,
                        fmt::format("the interface runs {} on the {}, which is not simulated", type, processor), {},
                        "it may use the AI Core for other dtypes or shapes");
        }
        OperatorLaunches::Known& op = operator_named(type, file);
        launches_.add_step(executor, op, OperatorLaunches::describe(op, args));
    });
    if (status != ACLNN_SUCCESS && handle != nullptr) executor_of(handle).failure = status;
    return status;
}

int ProgramOperators::infer_shapes(const std::string& type, const op::OpArgContext& args, const char* file) {
    return as_aclnn_call("the shape inference of " + type, [&] {
        OperatorLaunches::Known& op = operator_named(type, file);
        try {
            launches_.infer_shapes(op, OperatorLaunches::describe(op, args));
        } catch (const Error& error) {
            if (error.diagnostic.code != Code::TilingFailed) throw;
            const std::vector<Location>& places = error.diagnostic.locations;
            const bool has_reason = !places.empty() && !places.front().note.empty();
            throw AclnnRefusal{ACLNN_ERR_INNER_INFERSHAPE_ERROR,
                               error.diagnostic.message + (has_reason ? ": " + places.front().note : "")};
        }
    });
}

}  // namespace ascsim

using ascsim::operator_types;
using ascsim::running_operators;

aclnnStatus ascsim_aclnn_prepare(size_t interface, const void* const* arguments, uint64_t* workspaceSize,
                                 aclOpExecutor** executor) {
    return running_operators->prepare(interface, arguments, workspaceSize, executor);
}

uint32_t op::GenOpTypeId(const char* name) {
    const ascsim::ProgramHost::Access host;
    const auto position = std::ranges::find(operator_types, name) - operator_types.begin();
    if (position == std::ssize(operator_types)) operator_types.emplace_back(name);
    return static_cast<uint32_t>(position);
}

aclnnStatus op::internal::AddLaunch(uint32_t type, aclOpExecutor* executor, const OpArgContext& args,
                                    const char* file) {
    return running_operators->add_launch(operator_types.at(type), executor, args, file, nullptr);
}

aclnnStatus op::internal::AddLaunchOn(const char* processor, uint32_t type, aclOpExecutor* executor,
                                      const OpArgContext& args) {
    return running_operators->add_launch(operator_types.at(type), executor, args, "", processor);
}

aclnnStatus op::internal::InferShapes(uint32_t type, const OpArgContext& args, const char* file) {
    return running_operators->infer_shapes(operator_types.at(type), args, file);
}
