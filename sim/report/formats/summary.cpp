#include "sim/report/formats/summary.h"

#include <cmath>
#include <limits>
#include <utility>

#include "sim/base/text.h"
#include "sim/report/json.h"
#include "sim/report/launch_store.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

Json summarise(const Location& location) {
    Json json{{"file", stable_name(location.file)}, {"line", location.line}};
    if (!location.note.empty()) json["note"] = with_stable_names(location.note);
    return json;
}

Json summarise(const std::vector<Location>& locations) {
    Json list = Json::array();
    for (const Location& location : locations) list.push_back(summarise(location));
    return list;
}

Json summarise(const Diagnostic& diagnostic) {
    return {{"severity", name_of(diagnostic.severity)},
            {"code", name_of(diagnostic.code)},
            {"message", with_stable_names(diagnostic.message)},
            {"hint", with_stable_names(diagnostic.hint)},
            {"locations", summarise(diagnostic.locations)},
            {"count", diagnostic.count},
            {"launch", diagnostic.launches.empty() ? Json() : Json(diagnostic.launches.front())}};
}

Json summarise_pipes(const LaunchReport& launch, const CoreGroup& group) {
    Json pipes = Json::object();
    for (const Pipe pipe : group.pipes) {
        const PipeUsage& usage = group.usage.of(pipe);
        pipes[std::string(name_of(pipe))] = {{"busy_us", json_number(launch.mean_us(usage.busy, group))},
                                             {"ratio", json_number(group.usage.share(usage.busy))},
                                             {"instructions", usage.instructions},
                                             {"bytes", usage.moved.value}};
    }
    return pipes;
}

Json summarise_kind(const LaunchReport& launch, CoreKind kind) {
    const CoreGroup group = launch.group(kind);
    return {{"cores", group.cores},
            {"core_time_us", json_number(launch.mean_us(group.usage.time, group))},
            {"overlap", json_number(group.usage.share(group.usage.overlap))},
            {"pipes", summarise_pipes(launch, group)}};
}

Json summarise_lines(const LaunchReport& launch) {
    Json lines = Json::array();
    const CoreGroup all = launch.group();
    for (const LineReport& line : launch.lines) {
        if (line.at.file.empty()) continue;
        Json json = summarise(line.at);
        json["pipe"] = name_of(line.pipe);
        json["name"] = line.name;
        json["instructions"] = line.instructions;
        json["cores"] = line.by_kind[0].cores + line.by_kind[1].cores;
        json["busy_us"] = json_number(launch.mean_us(line.busy, all));
        json["wait_us"] = json_number(launch.mean_us(line.waiting, all));
        lines.push_back(std::move(json));
    }
    return lines;
}

Json summarise_path(const std::vector<PathShare>& parts) {
    Json list = Json::array();
    for (const PathShare& part : parts) {
        Json json = part.at.file.empty() ? Json::object() : summarise(part.at);
        json["resource"] = part.resource;
        json["share"] = json_number(part.share);
        list.push_back(std::move(json));
    }
    return list;
}

void add_analysis(const Analysis& analysis, Json& json) {
    json["bound"] = analysis.bound.empty() ? Json() : Json(analysis.bound);
    if (!analysis.verdict.empty()) json["verdict"] = with_stable_names(analysis.verdict);
    json["advice"] = Json::array();
    for (const Advice& advice : analysis.advice) {
        json["advice"].push_back({{"rule", advice.rule},
                                  {"message", with_stable_names(advice.message)},
                                  {"gain", json_number(advice.gain)},
                                  {"estimated", advice.estimated},
                                  {"locations", summarise(advice.locations)}});
    }
    if (!analysis.by_resource.empty()) {
        json["critical_path"] = {{"resources", summarise_path(analysis.by_resource)},
                                 {"lines", summarise_path(analysis.by_line)}};
    }
    if (const auto& roofline = analysis.roofline) {
        json["roofline"] = {{"unit", roofline->unit},
                            {"operations", json_number(roofline->operations)},
                            {"gm_bytes", json_number(roofline->gm_bytes)},
                            {"peak_operations_per_us", json_number(roofline->peak_operations_per_us)},
                            {"peak_bytes_per_us", json_number(roofline->peak_bytes_per_us)},
                            {"attained", json_number(roofline->attained)}};
    }
}

Json summarise(const LaunchReport& launch) {
    const CoreGroup all = launch.group();
    const auto range = launch.duration_range_us();
    const bool on_cube_cores = !launch.cores.empty() && launch.cores[0].kind == CoreKind::Cube;
    Json json{
        {"kernel", launch.kernel},
        {"block_dim", launch.block_dim},
        {"completed", launch.completed},
        {"core_type", launch.mixed() ? "mix" : (on_cube_cores ? "aic" : "aiv")},
        {"kernel_type", launch.kernel_type.empty() ? Json() : Json(launch.kernel_type)},
        {"kernel_type_deduced", launch.type_deduced},
        {"cores", all.cores},
        {"clock_mhz", launch.clock_mhz},
        {"cycles", launch.cycles.value},
        {"duration_us", json_number(launch.duration_us())},
        {"duration_range_us", range ? Json::array({json_number(range->first), json_number(range->second)}) : Json()},
        {"class", name_of(launch.launch_class)},
        {"core_time_us", json_number(launch.mean_us(all.usage.time, all))},
        {"instructions", launch.instructions()},
        {"overlap", json_number(all.usage.share(all.usage.overlap))},
        {"gm_read_bytes", all.usage.gm_read.value},
        {"gm_written_bytes", all.usage.gm_written.value},
        {"pipes", summarise_pipes(launch, all)}};
    if (launch.mixed()) {
        json["core_kinds"] = {{"aic", summarise_kind(launch, CoreKind::Cube)},
                              {"aiv", summarise_kind(launch, CoreKind::Vector)}};
    }
    json["caveats"] = Json::array();
    for (const std::string& caveat : launch.caveats) json["caveats"].push_back(caveat);
    add_analysis(launch.analysis, json);
    json["lines"] = summarise_lines(launch);
    return json;
}

Json summarise(const OutputReport& output) {
    // Not rounded, since errors far below a millionth matter.
    const double error =
        std::isfinite(output.max_abs_error) ? output.max_abs_error : std::numeric_limits<double>::max();
    return {{"checked", output.checked},
            {"elements", output.elements},
            {"mismatches", output.mismatches},
            {"max_abs_error", error}};
}

}  // namespace

void write_summary(const RunResult& result, const std::function<void(std::string_view)>& write) {
    Json json{{"schema", kSummarySchema},  {"ascsim", ASCSIM_VERSION},         {"timing_model", kTimingModel},
              {"chip", result.chip},       {"status", name_of(result.status)}, {"launches", Json::array()},
              {"outputs", Json::object()}, {"diagnostics", Json::array()},     {"notes", Json::array()}};
    for (const OutputReport& output : result.outputs) json["outputs"][output.name] = summarise(output);
    for (const Diagnostic& diagnostic : result.diagnostics) json["diagnostics"].push_back(summarise(diagnostic));
    for (const std::string& note : result.notes) json["notes"].push_back(with_stable_names(note));
    if (const auto& trace = result.trace) {
        json["trace"] = {{"events", trace->events},
                         {"slices", trace->slices},
                         {"arrows", trace->arrows},
                         {"truncated", trace->cut_at_us.has_value()}};
    }

    // A string's line breaks are escaped, so this can only be the key.
    constexpr std::string_view kOpening = "\n  \"launches\": [";
    const std::string text = json_text(json, 2) + "\n";
    const std::size_t inside = text.find(kOpening) + kOpening.size();
    write(text.substr(0, inside));
    const char* separator = "";
    for_each_launch(result, [&](const LaunchReport& launch) {
        std::string piece = std::exchange(separator, ",");
        for (const std::string& line : split(json_text(summarise(launch), 2), '\n'))
            piece.append("\n    ").append(line);
        write(piece);
    });
    write((result.launches.empty() ? "" : "\n  ") + text.substr(inside));
}

std::string summary_json(const RunResult& result) {
    std::string text;
    write_summary(result, [&](std::string_view piece) { text += piece; });
    return text;
}

}  // namespace ascsim
