#include "sim/host/operator/build_files/build_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/operator/build_files/json_files.h"

namespace ascsim {
namespace {

constexpr std::array kOperatorListFiles{"ascendc_config.json", "scripts/kernel/binary_config/ascendc_config.json"};
/// With this, the vendor's libraries build a kernel without its host code.
constexpr const char* kKernelsOnly = "BUILD_OPS_RTY_KERNEL";

/// A command that gives options, defines or include folders, with the flag that its arguments stand for.
struct OptionCommand {
    std::string_view name;
    std::string_view flag;
    bool names_target;
};
constexpr std::array<OptionCommand, 10> kOptionCommands{{{"add_compile_options", "", false},
                                                         {"add_definitions", "", false},
                                                         {"add_compile_definitions", "-D", false},
                                                         {"include_directories", "-I", false},
                                                         {"target_compile_options", "", true},
                                                         {"target_compile_definitions", "-D", true},
                                                         {"target_include_directories", "-I", true},
                                                         {"ascendc_compile_options", "", true},
                                                         {"ascendc_compile_definitions", "-D", true},
                                                         {"ascendc_include_directories", "-I", true}}};

const OptionCommand* option_command(const CMakeCall& call) {
    const auto* found = std::ranges::find(kOptionCommands, call.name, &OptionCommand::name);
    return found == kOptionCommands.end() || call.arguments.empty() ? nullptr : found;
}

OptionList options_of(const CMakeCall& call, const OptionCommand& command) {
    constexpr std::array<std::string_view, 6> kScopes{"PRIVATE", "PUBLIC", "INTERFACE", "SYSTEM", "BEFORE", "AFTER"};
    OptionList options{{}, call.at, call.folder};
    for (std::size_t i = command.names_target ? 1 : 0; i < call.arguments.size(); ++i) {
        const std::string& word = call.arguments[i];
        if (std::ranges::count(kScopes, word) > 0) continue;
        options.words.push_back(word.starts_with(command.flag) ? word : std::string(command.flag) + word);
    }
    return options;
}

/// A library builds its interfaces, plug-ins and tests in targets of their own, with options that are not for us.
bool is_host_target(const std::string& target) {
    constexpr std::array kOurs{"tiling", "infer", "proto", "op_host", "ophost", "opdef"};
    constexpr std::array kOthers{"opapi", "op_api", "aicpu", "plugin", "protobuf", "opmaster", "_ut_"};
    const auto is_part = [name = to_lower(target) + "_"](const char* part) {
        return name.find(part) != std::string::npos;
    };
    return std::ranges::any_of(kOurs, is_part) && std::ranges::none_of(kOthers, is_part);
}

bool has_build_files(const std::filesystem::path& folder) {
    const auto has = [&](const char* name) { return is_build_file(folder / name); };
    return has("CMakeLists.txt") || std::ranges::any_of(kOperatorListFiles, has);
}

/// The operator follows OP_NAME, or else comes first, or after a target. Its letter case matters to the build.
std::string operator_of(const CMakeCall& call) {
    if (const std::vector<std::string> named = call.after("OP_NAME"); !named.empty()) return named.front();
    const std::size_t position = call.name == "npu_op_kernel_options" ? 1 : 0;
    return position < call.arguments.size() ? call.arguments[position] : "";
}

/// Those that CMake enters: the way down to the project, what the operators on that way share, and its two parts.
std::vector<std::filesystem::path> folders_to_enter(const std::vector<std::filesystem::path>& way_down) {
    std::vector<std::filesystem::path> folders;
    for (const std::filesystem::path& folder : way_down) {
        folders.push_back(folder);
        const bool is_project = folder == way_down.back();
        for (const char* name : is_project ? std::array{"op_host", "op_kernel"} : std::array{"common", "utils"}) {
            const bool on_the_way = std::ranges::count(way_down, folder / name) > 0;
            if (!on_the_way && is_build_file(folder / name / "CMakeLists.txt")) folders.push_back(folder / name);
        }
    }
    return folders;
}

bool has_kernels_only_build(const std::vector<std::filesystem::path>& folders) {
    return std::ranges::any_of(folders, [](const std::filesystem::path& folder) {
        const std::filesystem::path list = folder / "CMakeLists.txt";
        return is_build_file(list) && read_text_file(list).find(kKernelsOnly) != std::string::npos;
    });
}

std::string place_in_project(const Location& place, const std::filesystem::path& folder) {
    const auto file = std::filesystem::path(place.file).lexically_relative(std::filesystem::weakly_canonical(folder));
    return fmt::format("{}:{}", file.string(), place.line);
}

}  // namespace

BuildSettings::BuildSettings(const std::filesystem::path& folder, std::string soc, int folders_above)
    : folder_(std::filesystem::weakly_canonical(folder)), soc_(std::move(soc)), folders_{folder_} {
    std::error_code ignored;
    for (int i = 0; i < folders_above && top().has_relative_path() && !exists(top() / ".git", ignored); ++i)
        folders_.insert(folders_.begin(), top().parent_path());
    while (top() != folder_ && !has_build_files(top())) folders_.erase(folders_.begin());
    try {
        evaluate();
    } catch (const Error& error) {
        problem_ = error.diagnostic;
    }
    if (builds_.empty()) builds_.emplace_back();
}

void BuildSettings::evaluate() {
    CMakeQuery query{folders_to_enter(folders_)};
    if (is_build_file(top() / "CMakePresets.json")) query.settings = preset_variables(top() / "CMakePresets.json");
    query.settings["ASCEND_COMPUTE_UNIT"] = soc_;
    query.settings["BUILD_OPEN_PROJECT"] = "ON";
    for (const char* kernels_only : {"OFF", "ON"}) {
        query.settings[kKernelsOnly] = kernels_only;
        CMakeCalls build = cmake_calls(query);
        for (const CMakeCall& call : build.calls) {
            const auto inner = std::ranges::find(folders_, std::filesystem::path(call.folder));
            if (call.name != kSeparateProject || inner == folders_.end() || !builds_.empty()) continue;
            folders_.erase(folders_.begin(), inner);
            return evaluate();
        }
        builds_.push_back(std::move(build.calls));
        problem_ = std::move(build.problem);
        if (problem_ || !has_kernels_only_build({folder_, folder_ / "op_host", folder_ / "op_kernel"})) return;
    }
}

bool BuildSettings::is_own(const CMakeCall& call) const {
    return call.folder == folder_ || std::filesystem::path(call.folder).parent_path() == folder_;
}

/// A target of a folder above may be another kernel.
bool BuildSettings::is_for_kernel(const CMakeCall& call) const {
    const OptionCommand* command = option_command(call);
    if (command == nullptr || !is_own(call)) return false;
    if (call.name.starts_with("ascendc_") || call.folder == folder_ / "op_kernel") return true;
    return command->names_target && to_lower(call.arguments.front()).find("kernel") != std::string::npos;
}

std::vector<std::string> BuildSettings::dependencies() const {
    std::vector<std::string> names;
    for (const std::vector<CMakeCall>& calls : builds_) {
        for (const CMakeCall& call : calls) {
            if (!is_own(call)) continue;
            const std::string keyword = call.name == "set" ? call.arguments.front() : "DEPENDENCIES";
            std::ranges::copy(call.after(keyword), std::back_inserter(names));
        }
    }
    return names;
}

CompileOptions BuildSettings::host_options() const {
    CompileOptions options;
    // One library holds the tiling and the inference here, and where their defines differ, the tiling's win.
    for (const bool of_tiling : {false, true}) {
        for (const CMakeCall& call : builds_.front()) {
            const OptionCommand* command = option_command(call);
            if (command == nullptr || is_for_kernel(call)) continue;
            const std::string& target = call.arguments.front();
            if (command->names_target && !is_host_target(target)) continue;
            if (!of_tiling || target.find("tiling") != std::string::npos) options.add(options_of(call, *command));
        }
    }
    return options;
}

std::vector<std::filesystem::path> BuildSettings::borrowed_sources() const {
    std::vector<std::filesystem::path> sources;
    for (const CMakeCall& call : builds_.front()) {
        if (call.name != "target_sources" || !is_own(call) || call.arguments.empty()) continue;
        // What the library's own functions add for every operator is compiled only when it is needed.
        if (!is_host_target(call.arguments.front()) || !call.at.file.starts_with(call.folder)) continue;
        for (const std::string& word : call.arguments) {
            const std::filesystem::path file = (std::filesystem::path(call.folder) / word).lexically_normal();
            const bool is_outside = *file.lexically_relative(folder_).begin() == "..";
            if (is_outside && file.extension() != ".h" && is_build_file(file)) sources.push_back(file);
        }
    }
    return sources;
}

/// Those for all chips, and then those for this one.
std::vector<const CMakeCall*> BuildSettings::kernel_sources(const std::vector<CMakeCall>& calls) const {
    std::vector<const CMakeCall*> found;
    for (const bool for_all : {true, false}) {
        for (const CMakeCall& call : calls) {
            if (call.name != "add_kernel_sources" || !is_own(call)) continue;
            const std::vector<std::string> units = call.after("COMPUTE_UNITS");
            if (for_all ? units.empty() : names_family(units, soc_)) found.push_back(&call);
        }
    }
    return found;
}

/// Each list outranks those before it: CMake's own options, those for ALL, for this operator, and for its kernel file.
std::vector<OptionList> BuildSettings::kernel_options(const std::vector<CMakeCall>& calls,
                                                      const std::string& type) const {
    std::vector<OptionList> lists;
    for (const CMakeCall& call : calls) {
        const OptionCommand* command = option_command(call);
        if (command == nullptr) continue;
        const OptionList options = options_of(call, *command);
        // An option that only the device compiler knows is for the kernel, whatever its target is called.
        const bool in_reach = is_own(call) || !command->names_target;
        if (is_for_kernel(call) || (in_reach && options.sync_choice())) lists.push_back(options);
    }
    for (const std::string& wanted : {std::string("ALL"), type}) {
        const auto first = static_cast<std::ptrdiff_t>(lists.size());
        for (const CMakeCall& call : calls) {
            if (call.name != "add_ops_compile_options" && call.name != "npu_op_kernel_options") continue;
            const std::vector<std::string> units = call.after("COMPUTE_UNIT");
            if ((wanted == "ALL" ? to_upper(operator_of(call)) : operator_of(call)) != wanted) continue;
            if (!units.empty() && !names_family(units, soc_)) continue;
            lists.push_back({call.after("OPTIONS"), call.at, call.folder});
        }
        // The compiler gets the options for all chips and those for this one, and either turns it off.
        std::stable_partition(lists.begin() + first, lists.end(),
                              [](const OptionList& list) { return list.sync_choice().value_or(SyncChoice{}).on; });
    }
    for (const CMakeCall* call : kernel_sources(calls))
        lists.push_back({call->after("OPTIONS"), call->at, call->folder});
    return lists;
}

std::filesystem::path BuildSettings::kernel_file(const std::string& type) const {
    std::filesystem::path file;
    std::filesystem::path base = folder_ / "op_kernel";
    for (const CMakeCall* call : kernel_sources(builds_.front())) {
        if (const auto named = call->after("KERNEL_SRC"); !named.empty()) file = named.front();
    }
    for (const CMakeCall& call : builds_.front()) {
        if (call.name == "npu_op_kernel_library" && !call.after("SRC_BASE").empty())
            base = std::filesystem::path(call.folder) / call.after("SRC_BASE").front();
        if (call.name != "npu_op_kernel_sources" || join(call.after("OP_TYPE")) != type) continue;
        const std::vector<std::string> units = call.after("COMPUTE_UNIT");
        if (call.after("KERNEL_FILE").empty() || (units.empty() ? !file.empty() : !names_family(units, soc_))) continue;
        file = std::filesystem::path(join(call.after("KERNEL_DIR"))) / call.after("KERNEL_FILE").front();
    }
    if (file.empty()) return {};
    if (!file.has_extension()) file += ".cpp";
    return (base / file).lexically_normal();
}

/// From the nearest ascendc_config.json that has this operator for this chip.
void BuildSettings::add_listed(const std::string& type, KernelSettings& settings, bool sync_is_settled) const {
    std::vector<std::filesystem::path> folders{folder_ / "op_kernel", folder_ / "op_host"};
    folders.insert(folders.end(), folders_.rbegin(), folders_.rend());
    for (const std::filesystem::path& folder : folders) {
        // A library's list is for its own operators. One under experimental/ may only share a name with them.
        if (*folder_.lexically_relative(folder).begin() == "experimental") return;
        for (const char* name : kOperatorListFiles) {
            const auto listed =
                is_build_file(folder / name) ? listed_operator(folder / name, type, soc_) : std::nullopt;
            if (!listed) continue;
            settings.options.add(listed->options);
            const auto choice = listed->options.sync_choice() ? listed->options.sync_choice() : listed->auto_sync;
            if (choice && !choice->on && !sync_is_settled && !settings.auto_sync_off)
                settings.auto_sync_off = choice->at;
            return;
        }
    }
}

KernelSettings BuildSettings::kernel(const std::string& type) const {
    KernelSettings settings{.file = kernel_file(type), .problem = problem_};
    for (const CMakeCall& call : builds_.front()) {
        const bool is_unknown = call.name == "execute_process" || call.name == "ascsim_skipped";
        if (is_unknown && is_own(call) && call.at.file == call.folder + "/CMakeLists.txt")
            settings.unevaluated.push_back(call.at);
    }
    bool sync_is_settled = true;
    // A kernel that is built in two ways has to be right in both.
    for (const std::vector<CMakeCall>& calls : builds_) {
        std::optional<SyncChoice> choice;
        for (const CMakeCall* call : kernel_sources(calls)) {
            // The vendor's helper knows no other spelling: AUTO_SYNC OFF leaves it on.
            if (to_lower(join(call->after("AUTO_SYNC"))) == "false") {
                choice = {false, call->at};
            } else if (!call->after("COMPUTE_UNITS").empty() && !call->after("OPTIONS").empty()) {
                choice.reset();
            }
        }
        // A compile option outranks the helper's switch, since it is what the compiler gets.
        for (const OptionList& list : kernel_options(calls, type)) {
            settings.options.add(list);
            if (list.sync_choice()) choice = list.sync_choice();
        }
        sync_is_settled = sync_is_settled && choice;
        if (choice && !choice->on && !settings.auto_sync_off) settings.auto_sync_off = choice->at;
    }
    try {
        add_listed(type, settings, sync_is_settled);
    } catch (const Error& error) {
        settings.problem = error.diagnostic;
    }
    return settings;
}

std::string auto_sync_off_text(const Location& place, const std::filesystem::path& folder) {
    return fmt::format("Automatic synchronisation is off, because the project's {} turns it off.",
                       place_in_project(place, folder));
}

std::string unevaluated_text(const Location& place, const std::filesystem::path& folder) {
    return fmt::format(
        "The project's {} needs the toolkit or runs a program, so it was skipped. If a macro depends on it, define "
        "that macro with -D.",
        place_in_project(place, folder));
}

}  // namespace ascsim
