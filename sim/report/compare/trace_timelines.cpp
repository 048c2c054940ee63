#include "sim/report/compare/trace_timelines.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "sim/base/files.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/formats/text_timeline.h"
#include "sim/report/json.h"

namespace ascsim {
namespace {

/// The instructions of the first cube core and the first vector core, with times in nanoseconds.
class TracedCores {
public:
    void add(const Json& event) {
        const std::string name = event.at("name");
        if (name == "process_name") {
            const std::string core = event.at("args").at("name");
            if (core == "core0.cubecore0" || core == "core0.veccore0") cores[event.at("pid").get<int>()].title = core;
        } else if (name == "thread_name") {
            // Further lanes are called MTE2_1 and so on.
            const std::string lane = event.at("args").at("name");
            for (const Pipe pipe : kPipes) {
                if (name_of(pipe) == lane.substr(0, lane.find('_'))) pipes_[event.at("tid").get<int>()] = pipe;
            }
        } else if (event.value("cat", "") == "instr" && cores.contains(event.at("pid").get<int>())) {
            add_instruction(event);
        }
    }

    /// By process.
    std::map<int, TitledTimeline> cores;
    Cycles first_start{std::numeric_limits<std::int64_t>::max()};

private:
    void add_instruction(const Json& event) {
        const auto pipe = pipes_.find(event.at("tid").get<int>());
        if (pipe == pipes_.end() || pipe->second == Pipe::Scalar) return;
        const auto time = [&](const char* key) { return Cycles(std::llround(1000 * event.at(key).get<double>())); };
        const Json& arguments = event.at("args");
        const auto line = lines_.try_emplace(arguments.value("code", ""), static_cast<std::uint32_t>(lines_.size()));
        cores[event.at("pid").get<int>()].timeline.slices.push_back(
            {time("ts"), time("ts") + time("dur"), pipe->second, false,
             static_cast<std::uint8_t>(arguments.value("buffer", 0)), line.first->second});
        first_start = std::min(first_start, time("ts"));
    }

    std::map<int, Pipe> pipes_;
    std::map<std::string, std::uint32_t> lines_;
};

TracedCores read_traced_cores(const std::filesystem::path& run) {
    const std::filesystem::path file = run.extension() == ".json" ? run : run / kTraceFile;
    const auto invalid = [&](const std::string& message) {
        return Error(Code::InvalidInput, message, {{file.string()}},
                     "--timeline takes output folders of `ascsim run` without --no-trace, or their trace.json");
    };
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) throw invalid("there is no such trace");
    TracedCores traced;
    // Each event is dropped as soon as it is read, since a trace may have a million.
    const auto take_event = [&](int depth, Json::parse_event_t step, const Json& parsed) {
        if (depth != 2 || step != Json::parse_event_t::object_end) return true;
        traced.add(parsed);
        return false;
    };
    try {
        if (!Json::parse(read_text_file(file), take_event).contains("traceEvents"))
            throw invalid("this is not a trace from ascsim");
    } catch (const Json::exception&) {
        throw invalid("this is not a trace from ascsim");
    }
    std::erase_if(traced.cores, [](const auto& entry) { return entry.second.timeline.slices.empty(); });
    if (traced.cores.empty()) throw invalid("the first core runs no copy or compute instruction in this trace");
    return traced;
}

}  // namespace

std::string trace_timelines_text(const std::vector<std::filesystem::path>& runs, const Style& style) {
    std::vector<TitledTimeline> timelines;
    for (const std::filesystem::path& run : runs) {
        TracedCores traced = read_traced_cores(run);
        for (auto& [process, core] : traced.cores) {
            for (Slice& slice : core.timeline.slices) {
                slice.start = slice.start - traced.first_start;
                slice.end = slice.end - traced.first_start;
                core.timeline.until = std::max(core.timeline.until, slice.end);
            }
            core.title = fmt::format("{}, {}: {}", style.paint(Colour::Bold, printable(run.string())), core.title,
                                     time_text(static_cast<double>(core.timeline.until.value) / 1000));
            timelines.push_back(std::move(core));
        }
    }
    return "Times are measured from each run's first instruction, and exclude start-up and the launch overhead.\n" +
           stacked_timelines(timelines, style);
}

}  // namespace ascsim
