#include "sim/python/worker.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>

#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/data/callers_memory.h"
#include "sim/driver/call_outline.h"
#include "sim/driver/isolation.h"
#include "sim/driver/library_device.h"
#include "sim/driver/reported_run.h"
#include "sim/driver/run_memory.h"
#include "sim/driver/simulate.h"
#include "sim/explore/bench/bench.h"
#include "sim/python/tensor_files.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/formats/summary.h"
#include "sim/report/formats/terminal.h"
#include "sim/report/json.h"

namespace ascsim {
namespace {

constexpr const char* kNoRunFile = "<Python>";

/// Each value gets a line of its own, since findings at one place are merged.
Value value_from(const Json& json, std::string name, std::string path, int& line) {
    Value value{.name = std::move(name), .path = std::move(path), .where = {kNoRunFile, ++line}};
    if (json.is_structured()) {
        value.kind = json.is_array() ? Value::Kind::List : Value::Kind::Map;
        for (const auto& item : json.items()) {
            const std::string step =
                json.is_array() ? "[" + item.key() + "]" : (value.path.empty() ? "" : ".") + item.key();
            value.items.push_back(value_from(item.value(), json.is_array() ? "" : item.key(), value.path + step, line));
        }
    } else if (!json.is_null()) {
        value.kind = Value::Kind::Scalar;
        value.text = json.is_string() ? escape_dollars(json.get<std::string>()) : json.dump();
        // JSON has no numbers for these.
        value.quoted = json.is_string() && value.text != ".nan" && !value.text.ends_with(".inf");
    }
    return value;
}

RunSpec run_in(const Json& request) {
    int line = 0;
    return read_run(value_from(request.at("run"), "", "", line), kNoRunFile);
}

RunResult kept_result(const Json& request) {
    const std::filesystem::path folder = request.at("result").get<std::string>();
    std::optional<RunResult> result = decode_result(read_own_file(folder / kKeptResult));
    if (!result) throw Error(Code::InvalidInput, "this result is from another build of ascsim");
    return *std::move(result);
}

Json dtype_json(DType type) { return type == DType::None ? Json() : Json(run_file_name(type)); }

/// Operators have outputs that only some attributes fill, and a caller who does not want one cannot leave it out.
void excuse_unused_outputs(RunResult& result) {
    std::vector<Diagnostic*> unused;
    for (Diagnostic& each : result.diagnostics) {
        const auto names_all_of = [&](const OutputReport& output) {
            return each.message.starts_with(
                fmt::format("{0} of the {0} elements of '{1}' ", output.elements, output.name));
        };
        if (each.code == Code::OutputNotWritten && std::ranges::any_of(result.outputs, names_all_of))
            unused.push_back(&each);
    }
    const auto has_elements = [](const OutputReport& output) { return output.elements > 0; };
    if (unused.empty() || std::ssize(unused) == std::ranges::count_if(result.outputs, has_elements)) return;
    for (Diagnostic* each : unused) each->severity = Severity::Warning;
    result.status = status_of(result.diagnostics);
}

/// Where a hint speaks of a run file.
void reword_for_python(Diagnostic& diagnostic) {
    constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
        {"give the tensor an `init`", "pass an array of your own for it"},
        {"add `shape`", "pass an array for the output, by its name"},
        {"add `dtype`", "pass an array for the output, by its name"},
        {"raise --timeout", "raise `timeout`"}};
    for (const auto& [theirs, ours] : kEndings) {
        if (diagnostic.hint.ends_with(theirs))
            diagnostic.hint.replace(diagnostic.hint.size() - theirs.size(), theirs.size(), ours);
    }
    std::erase_if(diagnostic.locations, [](const Location& place) { return place.file.ends_with(kNoRunFile); });
}

class PythonWorker {
public:
    std::string greeting() const {
        return Json{{"version", ASCSIM_VERSION}, {"tensors", tensors_.folder()}, {"runtime", callers_runtime()}}.dump();
    }

    std::string answer(const std::string& line) {
        using Action = RunResult (PythonWorker::*)(const Json&);
        static const std::map<std::string, Action> actions{
            {"outline", &PythonWorker::outline}, {"run", &PythonWorker::run},           {"probe", &PythonWorker::probe},
            {"load", &PythonWorker::load},       {"describe", &PythonWorker::describe}, {"save", &PythonWorker::save},
            {"bench", &PythonWorker::bench}};
        reply_ = Json::object();
        const RunResult result = guarded([&] {
            const Json request = Json::parse(line);
            return (this->*actions.at(request.at("do")))(request);
        });
        reply_["status"] = static_cast<int>(result.status);
        reply_["notes"] = result.notes;
        reply_["diagnostics"] = Json::array();
        for (Diagnostic each : result.diagnostics) {
            reword_for_python(each);
            const Location place = each.locations.empty() ? Location{} : each.locations.front();
            reply_["diagnostics"].push_back({{"severity", name_of(each.severity)},
                                             {"code", name_of(each.code)},
                                             {"message", each.message},
                                             {"hint", each.hint},
                                             {"file", place.file},
                                             {"line", place.line},
                                             {"text", diagnostic_text(each, {})}});
        }
        return reply_.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

private:
    RunResult outline(const Json& request) {
        constexpr std::array kKinds{"tensor", "value", "struct", "workspace", "tiling"};
        const CallOutline call = outline_call(run_in(request));
        reply_ = {{"title", call.title},
                  {"is_operator", call.is_operator},
                  {"has_generated_interface", call.has_generated_interface},
                  {"parameters", Json::array()}};
        for (const CallParameter& each : call.parameters) {
            reply_["parameters"].push_back({{"name", each.name},
                                            {"kind", kKinds[index_of(each.kind)]},
                                            {"declared", dtype_json(each.declared)},
                                            {"used", dtype_json(each.used)},
                                            {"input", each.input},
                                            {"output", each.output},
                                            {"optional", each.optional},
                                            {"list", each.list},
                                            {"type", each.type},
                                            {"default", each.default_value ? Json(*each.default_value) : Json()}});
        }
        return {};
    }

    RunResult run(const Json& request) {
        RunOptions options{.out = request.at("result").get<std::string>(),
                           .trace = request.at("trace"),
                           .checks = request.at("checks"),
                           .timeout_seconds = request.at("timeout"),
                           .strict = request.at("strict"),
                           .memory = &memory_};
        memory_.begin(request.at("run").dump() + (options.trace ? "trace" : "") + (options.checks ? "checks" : ""));
        options.take_tensor = [&](const TensorSpec& tensor, std::span<const std::byte> bytes) {
            tensors_.give_back(tensor, bytes);
        };
        RunResult result = simulate(run_in(request), options);
        if (!options.strict) excuse_unused_outputs(result);
        reply_["changed"] = tensors_.take_changes();
        write_atomically(options.out / kKeptResult, encode_result(result));
        return with_times(std::move(result));
    }

    /// Whether the system lets this process read Python's memory.
    RunResult probe(const Json& request) {
        std::byte first{};
        const std::optional<CallersMemory> memory = CallersMemory::described_by(request.at("file").get<std::string>());
        reply_["reaches"] = memory && memory->read(0, {&first, 1}) && memory->write(0, {&first, 1});
        return {};
    }

    /// For a result that a library's device has left.
    RunResult load(const Json& request) { return with_times(kept_result(request)); }

    RunResult with_times(RunResult result) {
        reply_["times"] = Json::array();
        for (const LaunchReport& launch : result.launches)
            reply_["times"].push_back(Json::array({launch.cycles.value, json_number(launch.duration_us())}));
        return result;
    }

    RunResult describe(const Json& request) {
        const RunResult result = kept_result(request);
        reply_ = {{"summary", summary_json(result)}, {"report", terminal_report(result, {})}};
        return {};
    }

    RunResult save(const Json& request) {
        const InputLog inputs(true);
        publish_reports(request.at("folder").get<std::string>(), kept_result(request),
                        request.at("result").get<std::string>());
        return {};
    }

    RunResult bench(const Json& request) {
        const std::filesystem::path file = request.at("baseline").get<std::string>();
        const BenchRules rules{request.at("tolerance").get<double>() / 100, request.at("update")};
        Baseline baseline = exists(file) ? read_baseline(file) : Baseline{};
        RunResult result = kept_result(request);
        result.diagnostics.clear();
        const BenchCase judged = judge_case(request.at("name"), file, result, baseline, rules);
        if (rules.recording && judged.status == Status::Ok) {
            baseline[judged.name] = judged.record;
            write_atomically(file, format_baseline(baseline));
        }
        return {.status = judged.status, .diagnostics = judged.diagnostics};
    }

    TensorFiles tensors_;
    RunMemory memory_;
    Json reply_;
};

}  // namespace

void serve_python(int replies, int lifeline) {
    for (const int descriptor : {replies, lifeline}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(lifeline, F_SETOWN, getpid());
    fcntl(lifeline, F_SETSIG, SIGTERM);
    fcntl(lifeline, F_SETFL, O_ASYNC);

    // Python has set it so that no launch binds symbols again. The compiler would only start more slowly.
    unsetenv("LD_BIND_NOW");
    PythonWorker worker;
    write_all(replies, worker.greeting() + "\n", "Python");
    for (std::string line; std::getline(std::cin, line);) {
        const std::string reply = worker.answer(line);
        std::fflush(stdout);
        write_all(replies, reply + "\n", "Python");
    }
}

}  // namespace ascsim
