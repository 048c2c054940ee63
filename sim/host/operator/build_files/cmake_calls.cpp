#include "sim/host/operator/build_files/cmake_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "sim/base/archive.h"
#include "sim/base/inputs.h"
#include "sim/base/log.h"
#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/compiler/build/build_cache.h"
#include "sim/host/operator/build_files/cmake_mirror.h"
#include "sim/host/operator/build_files/generator_expressions.h"

namespace ascsim {

void archive_members(Archive& archive, CMakeCall& call) { archive(call.name, call.arguments, call.at, call.folder); }

namespace {

constexpr double kCMakeSeconds = 60;
constexpr int kMostCMakeRuns = 100;
constexpr const char* kNotReadHint = "fix the file, or set `auto_sync` to run without it";

constexpr std::array<std::string_view, 16> kTracedCommands{"add_compile_definitions",
                                                           "add_compile_options",
                                                           "add_definitions",
                                                           "add_kernel_sources",
                                                           "add_ops_compile_options",
                                                           "ascendc_compile_definitions",
                                                           "ascendc_compile_options",
                                                           "ascendc_include_directories",
                                                           "include_directories",
                                                           "npu_op_kernel_library",
                                                           "npu_op_kernel_options",
                                                           "npu_op_kernel_sources",
                                                           "target_compile_definitions",
                                                           "target_compile_options",
                                                           "target_include_directories",
                                                           "target_sources"};

/// One line of CMake's trace.
struct TracedCommand {
    std::string name;
    std::vector<std::string> arguments;
    Location at;

    bool has(std::string_view argument) const { return std::ranges::count(arguments, argument) > 0; }
    bool is_wanted() const {
        const bool names_dependencies = name == "set" && !arguments.empty() && arguments[0].ends_with("_depends");
        return std::ranges::count(kTracedCommands, name) > 0 || names_dependencies || name == kSeparateProject ||
               (name == "execute_process" && (has("OUTPUT_VARIABLE") || has("RESULT_VARIABLE"))) ||
               (name.starts_with("add_") && has("DEPENDENCIES"));
    }
};

std::vector<TracedCommand> read_cmake_trace(const std::filesystem::path& file) {
    std::vector<TracedCommand> commands;
    for (const std::string& line : split(to_utf8(read_own_file(file)), '\n')) {
        const nlohmann::json entry = nlohmann::json::parse(line, nullptr, false);
        if (!entry.contains("cmd")) continue;
        commands.push_back({to_lower(entry["cmd"].get<std::string>()), entry["args"], {entry["file"], entry["line"]}});
    }
    return commands;
}

class CMakeEvaluation {
public:
    explicit CMakeEvaluation(const CMakeQuery& query) : query_(query), mirror_(query.folders) {}

    /// A command that CMake cannot evaluate, as when only the toolkit sets its variable, is left out of the next try.
    CMakeCalls run() {
        for (int tries = 0; tries < kMostCMakeRuns; ++tries) {
            const ProcessResult end = configure(tries);
            if (trace_.empty()) throw Error(not_run(end));
            if (end.timed_out) {
                throw Error(Code::Limit, fmt::format("the CMake files run for over {} s", kCMakeSeconds),
                            {mirror_.original(trace_.back().at)}, kNotReadHint);
            }
            if (const std::optional<Location> place = unparsed_place(end.errors)) {
                problem_ = {
                    Code::InvalidInput, "CMake cannot parse this file", kNotReadHint, {mirror_.original(*place)}};
                if (!mirror_.empty_file(place->file)) return {wanted_calls(), problem_};
                continue;
            }
            const TracedCommand& last = trace_.back();
            if (last.name == "_message") return {wanted_calls(), problem_};
            const Location place = mirror_.original(last.at);
            log_info(
                fmt::format("{}:{}: CMake cannot evaluate this command, so it was skipped", place.file, place.line));
            if (!mirror_.skip_command(last.at, last.name)) break;
            skipped_.push_back({"ascsim_skipped", {}, place, std::filesystem::path(place.file).parent_path()});
        }
        return {wanted_calls(), Diagnostic{Code::InvalidInput,
                                           "CMake cannot evaluate this command",
                                           kNotReadHint,
                                           {mirror_.original(trace_.back().at)}}};
    }

    /// The files that were read, and the places that were tested.
    std::vector<Dependency> dependencies() const {
        std::set<std::pair<std::string, Aspect>> inputs;
        for (const std::filesystem::path& folder : query_.folders)
            inputs.emplace(folder / "CMakeLists.txt", Aspect::Contents);
        for (const TracedCommand& command : trace_) {
            if (command.name == "ascsim_reads")
                inputs.emplace(mirror_.original(command.arguments.at(0)), Aspect::Contents);
            for (std::size_t i = 0; i + 1 < command.arguments.size(); ++i) {
                if (command.arguments[i] != "EXISTS") continue;
                const std::string path = mirror_.original(command.arguments[i + 1]);
                if (path.starts_with(query_.folders.front().native())) inputs.emplace(path, Aspect::Presence);
            }
        }
        std::vector<Dependency> dependencies;
        for (const auto& [path, aspect] : inputs) {
            note_input(path, aspect);
            dependencies.push_back({.path = path, .aspect = aspect, .digest = digest_of(path, aspect)});
        }
        return dependencies;
    }

private:
    ProcessResult configure(int attempt) {
        const std::filesystem::path output = mirror_.scratch() / std::to_string(attempt);
        const std::filesystem::path trace = mirror_.scratch() / "trace.json";
        ProcessSpec spec{.arguments = {"cmake", "-S", mirror_.mirrored(query_.folders.front()), "-B", output, "-G",
                                       "Unix Makefiles", "-DCMAKE_MAKE_PROGRAM=true", "-Wno-dev", "--trace-expand",
                                       "--trace-format=json-v1", "--trace-redirect=" + trace.string()},
                         .environment = {"CMAKE_TOOLCHAIN_FILE="},
                         .timeout_seconds = kCMakeSeconds};
        for (const auto& [name, value] : query_.settings) spec.arguments.push_back(fmt::format("-D{}={}", name, value));
        ProcessResult end = run_process(spec);
        trace_ = std::filesystem::exists(trace) ? read_cmake_trace(trace) : std::vector<TracedCommand>{};
        return end;
    }

    Diagnostic not_run(const ProcessResult& end) const {
        return {Code::InvalidInput,
                fmt::format("CMake is needed to read the project's build files: {}", trim(end.errors)),
                "install cmake, or set `auto_sync` to run without them",
                {{query_.folders.front() / "CMakeLists.txt"}}};
    }

    /// From `CMake Error at FILE:LINE`, which stands above the message.
    std::optional<Location> unparsed_place(const std::string& errors) const {
        constexpr std::string_view kOpening = "CMake Error at ";
        const std::size_t message = std::min(errors.find(":\n  Parse error"), errors.find(":\n  Flow control"));
        const std::size_t opening = errors.rfind(kOpening, message);
        if (message == std::string::npos || opening == std::string::npos) return std::nullopt;
        const std::string place = errors.substr(opening, message - opening).substr(kOpening.size());
        const std::size_t colon = place.rfind(':');
        return Location{mirror_.mirrored(query_.folders.front()) / place.substr(0, colon),
                        std::stoi(place.substr(colon + 1))};
    }

    std::vector<CMakeCall> wanted_calls() const {
        std::vector<CMakeCall> calls;
        std::string folder;
        for (const TracedCommand& command : trace_) {
            if (command.name == "ascsim_now_in") folder = mirror_.original(command.arguments.at(0));
            if (!command.is_wanted()) continue;
            const std::string text = evaluate_generator_expressions(mirror_.original(join(command.arguments, ";")));
            std::vector<std::string> arguments = split(text, ';');
            std::erase(arguments, "");
            calls.push_back({command.name, std::move(arguments), mirror_.original(command.at), folder});
        }
        calls.insert(calls.end(), skipped_.begin(), skipped_.end());
        return calls;
    }

    const CMakeQuery& query_;
    CMakeMirror mirror_;
    std::vector<TracedCommand> trace_;
    /// The trace does not show these if they open a block, whose body is then not entered.
    std::vector<CMakeCall> skipped_;
    std::optional<Diagnostic> problem_;
};

}  // namespace

std::vector<std::string> CMakeCall::after(std::string_view keyword) const {
    // Of the values, only these are written in capitals.
    const auto is_keyword = [](const std::string& word) {
        constexpr std::array<std::string_view, 5> kValues{"ALL", "TRUE", "FALSE", "ON", "OFF"};
        return is_identifier(word) && word == to_upper(word) && std::ranges::count(kValues, word) == 0;
    };
    auto first = std::ranges::find(arguments, keyword);
    if (first == arguments.end() || ++first == arguments.end()) return {};
    // An operator's type, such as FFN, may look like a keyword.
    const bool takes_any = keyword.starts_with("OP_");
    return {first, std::find_if(first + (takes_any ? 1 : 0), arguments.end(), is_keyword)};
}

bool is_build_file(const std::filesystem::path& file) {
    note_input(file, Aspect::Presence);
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored);
}

CMakeCalls cmake_calls(const CMakeQuery& query) {
    const auto has_list = [](const std::filesystem::path& folder) { return is_build_file(folder / "CMakeLists.txt"); };
    if (std::ranges::none_of(query.folders, has_list)) return {};

    CacheKey key{CacheKind::BuildFiles, "cmake " + program_digest()};
    for (const std::filesystem::path& folder : query.folders) key.recipe += "\n" + folder.string();
    for (const auto& [name, value] : query.settings) key.recipe += fmt::format("\n{}={}", name, value);
    CMakeCalls answer;
    if (const std::optional<CacheEntry> entry = find_in_cache(key)) {
        Archive{entry->contents}(answer.calls);
        return answer;
    }
    try {
        CMakeEvaluation evaluation(query);
        answer = evaluation.run();
        Archive archive;
        archive(answer.calls);
        std::vector<Dependency> dependencies = evaluation.dependencies();
        if (!answer.problem) store_in_cache(key, {std::move(dependencies), archive.written()});
    } catch (const Error& error) {
        answer.problem = error.diagnostic;
    }
    return answer;
}

}  // namespace ascsim
