#include "sim/report/page/html.h"

#include <algorithm>
#include <map>

#include "sim/base/brief_name.h"
#include "sim/report/caveats.h"
#include "sim/report/json.h"
#include "sim/report/launch_store.h"
#include "sim/report/path_names.h"
#include "sim/report/source_file.h"

namespace ascsim {

// CMakeLists.txt embeds these from sim/report/page.
extern const std::string_view kPageTemplate;
extern const std::string_view kPageStyle;
extern const std::string_view kPageScript;

namespace {

/// A later launch that has no timeline is listed with its time and its diagnostics alone.
constexpr std::size_t kLaunchesInDetail = 64;

/// Builds what the page's scripts read. Times are in cycles, and a place is [index into `files`, line] or null.
class PageData {
public:
    Json describe(const RunResult& result) {
        Json data{{"version", ASCSIM_VERSION},
                  {"chip", result.chip},
                  {"status", name_of(result.status)},
                  {"kernels", Json::array()},
                  {"launches", Json::array()},
                  {"outputs", list(result.outputs)},
                  {"diagnostics", list(result.diagnostics)},
                  {"notes", list(result.notes)}};
        std::map<std::string, std::size_t> kernels;
        Json::array_t launches;
        for (const LaunchReport& launch : result.launches) {
            const auto [kernel, is_new] = kernels.try_emplace(launch.kernel, kernels.size());
            if (is_new) data["kernels"].push_back(brief_name(launch.kernel));
            Json json{{"kernel", kernel->second},      {"blocks", launch.block_dim},
                      {"clockMhz", launch.clock_mhz},  {"completed", launch.completed},
                      {"cycles", launch.cycles.value}, {"overhead", launch.overhead.value}};
            if (launch.has_timeline() || is_new || !launch.completed || launches.size() < kLaunchesInDetail)
                json["details"] = launch.stored_at ? describe(whole_launch(result, launch)) : describe(launch);
            launches.push_back(std::move(json));
        }
        data["launches"] = std::move(launches);
        data["files"] = std::move(files_);
        return data;
    }

private:
    template <class Items>
    Json list(const Items& items) {
        Json result = Json::array();
        for (const auto& item : items) result.push_back(describe(item));
        return result;
    }

    Json place(const Location& at) {
        if (at.file.empty()) return nullptr;
        const auto [entry, is_new] = file_indices_.try_emplace(at.file, files_.size());
        if (is_new) files_.push_back({{"name", stable_name(at.file)}, {"lines", nullptr}});
        // A file that is only named as a whole may be data.
        Json& lines = files_[entry->second]["lines"];
        if (at.line > 0 && lines.is_null()) lines = source_lines(at.file);
        return Json::array({entry->second, at.line});
    }

    static Json describe(const std::string& message) { return with_stable_names(message); }
    static Json describe(Pipe pipe) { return index_of(pipe); }
    Json describe(const Location& at) { return {{"at", place(at)}, {"note", describe(at.note)}}; }

    Json describe(const Diagnostic& diagnostic) {
        return {{"severity", name_of(diagnostic.severity)}, {"code", name_of(diagnostic.code)},
                {"message", describe(diagnostic.message)},  {"hint", describe(diagnostic.hint)},
                {"locations", list(diagnostic.locations)},  {"count", diagnostic.count},
                {"launches", diagnostic.launches}};
    }

    static Json describe(const OutputReport& output) {
        return {{"name", output.name},
                {"checked", output.checked},
                {"elements", output.elements},
                {"mismatches", output.mismatches}};
    }

    static Json describe(const PipeUsage& usage) {
        return {{"busy", usage.busy.value}, {"instructions", usage.instructions}, {"bytes", usage.moved.value}};
    }

    /// The slices are rows of five numbers in one flat array, which is quick to write and to parse.
    static Json describe(const Timeline& timeline) {
        Json::array_t slices;
        slices.reserve(5 * timeline.slices.size());
        for (const Slice& slice : timeline.slices) {
            for (const std::int64_t number :
                 {slice.start.value, (slice.end - slice.start).value, std::int64_t{slice.line},
                  std::int64_t{slice.wait ? 1 : 0}, std::int64_t{slice.slot}}) {
                slices.emplace_back(number);
            }
        }
        Json json{{"until", timeline.until.value}, {"bin", timeline.bin.value}, {"busy", timeline.busy}};
        json["slices"] = std::move(slices);
        return json;
    }

    static Json describe(const Slice& hung) { return {{"start", hung.start.value}, {"line", hung.line}}; }

    static Json describe(const LineShare& share) {
        return {{"cores", share.cores}, {"busy", share.busy.value}, {"waiting", share.waiting.value}};
    }

    Json describe(const CoreReport& core) {
        Json json{{"name", core.name},
                  {"cube", core.kind == CoreKind::Cube},
                  {"pipes", list(core.pipes)},
                  {"finish", core.finish.value},
                  {"time", core.usage.time.value},
                  {"overlap", core.usage.overlap.value},
                  {"usage", list(core.usage.pipes)}};
        json["hung"] = list(core.hung);
        json["timeline"] = describe(core.timeline);
        return json;
    }

    Json describe(const LineReport& line) {
        return {{"at", place(line.at)},
                {"pipe", describe(line.pipe)},
                {"name", line.name},
                {"instructions", line.instructions},
                {"cube", describe(line.by_kind[index_of(CoreKind::Cube)])},
                {"vector", describe(line.by_kind[index_of(CoreKind::Vector)])}};
    }

    Json describe(const BufferReport& buffer) {
        return {{"space", name_of(buffer.space)},
                {"begin", buffer.range.begin.value},
                {"size", buffer.range.size().value},
                {"capacity", buffer.capacity.value},
                {"queue", buffer.queue},
                {"placed", buffer.placed},
                {"at", place(buffer.at)}};
    }

    Json describe(const PathShare& part) {
        return {{"resource", part.resource}, {"at", place(part.at)}, {"share", json_number(part.share)}};
    }

    Json describe(const Advice& advice) {
        return {{"rule", advice.rule},
                {"message", describe(advice.message)},
                {"gain", json_number(advice.gain)},
                {"estimated", advice.estimated},
                {"locations", list(advice.locations)}};
    }

    static Json describe(const std::optional<Roofline>& roofline) {
        if (!roofline) return nullptr;
        return {{"unit", roofline->unit},
                {"operations", json_number(roofline->operations)},
                {"bytes", json_number(roofline->gm_bytes)},
                {"peakOperations", json_number(roofline->peak_operations_per_us)},
                {"peakBytes", json_number(roofline->peak_bytes_per_us)},
                {"attained", json_number(roofline->attained)}};
    }

    Json describe(const LaunchReport& launch) {
        const Analysis& analysis = launch.analysis;
        Json json{{"deducedType", launch.type_deduced ? launch.kernel_type : ""},
                  {"lines", list(launch.lines)},
                  {"buffers", list(launch.buffers)},
                  {"range", range_text(launch)},
                  {"caveats", list(launch.caveats)},
                  {"bound", analysis.bound},
                  {"verdict", describe(analysis.verdict)},
                  {"pathByResource", list(analysis.by_resource)},
                  {"pathByLine", list(analysis.by_line)},
                  {"advice", list(analysis.advice)},
                  {"roofline", describe(analysis.roofline)}};
        json["cores"] = list(launch.cores);
        return json;
    }

    Json files_ = Json::array();
    std::map<std::string, std::size_t> file_indices_;
};

/// Without a `<`, no text of the user's can end the script element that holds it.
std::string safe_in_script(const std::string& json) {
    std::string safe;
    safe.reserve(json.size());
    std::size_t from = 0;
    for (std::size_t at = json.find('<'); at != std::string::npos; at = json.find('<', from)) {
        safe.append(json, from, at - from).append("\\u003c");
        from = at + 1;
    }
    return safe.append(json, from);
}

void fill(std::string& page, std::string_view marker, std::string_view text) {
    page.replace(page.find(marker), marker.size(), text);
}

}  // namespace

std::string report_html(const RunResult& result) {
    std::string page(kPageTemplate);
    fill(page, "/*STYLE*/", kPageStyle);
    fill(page, "/*SCRIPT*/", kPageScript);
    // Last, since the user's text may hold a marker.
    fill(page, "/*DATA*/", safe_in_script(json_text(PageData().describe(result))));
    return page;
}

}  // namespace ascsim
