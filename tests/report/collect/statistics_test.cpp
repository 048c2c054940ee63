// The figures of a launch, from events whose sums are worked out by hand, and the files that hold them.
#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>

#include "sim/base/text.h"
#include "sim/report/collect/overlap_meter.h"
#include "sim/report/formats/summary.h"
#include "sim/report/formats/vendor_csv.h"
#include "sim/report/timeline_choice.h"
#include "tests/report/scripted_chip.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

/// A cube core for 1,000 cycles and its two vector cores for 400 and 200.
RunResult mixed_run() {
    ScriptedChip chip;
    chip.start({0, 1, 4});
    chip.on(4).run(Pipe::Cube, 0, 800);
    chip.end_block(1000);
    chip.on(0).run(Pipe::Vector, 0, 100);
    chip.run(Pipe::Mte2, 50, 250, 2, 0, 4000);
    chip.stall(Stall::QueueFull, Pipe::Mte2, 10, 40);
    chip.end_block(400);
    chip.on(1).run(Pipe::Vector, 0, 50);
    chip.end_block(200);
    chip.finish(1000);
    return chip.result();
}

std::string cell_of(const std::string& csv, std::size_t row, const std::string& column) {
    const std::vector<std::string> lines = split(csv, '\n');
    const std::vector<std::string> header = split(lines.at(0), ',');
    return split(lines.at(row + 1), ',').at(std::find(header.begin(), header.end(), column) - header.begin());
}

}  // namespace

TEST_CASE("a pipe's busy time is the union of its instructions, without waits", "[report]") {
    ScriptedChip chip;
    chip.start();
    chip.run(Pipe::Mte2, 100, 300, 7);
    chip.run(Pipe::Mte2, 120, 350, 8);
    chip.run(Pipe::Mte2, 140, 200, 8);
    chip.wait(Pipe::Vector, Pipe::Mte2, 160, 600, 9);
    chip.run(Pipe::Mte2, 600, 700, 7);
    chip.end_block(1000);
    const LaunchReport& launch = chip.finish(1000);

    CHECK(launch.group().usage.of(Pipe::Mte2).busy.value == 350);
    CHECK(launch.group().usage.gm_read.value == 1024);
    CHECK(launch.instructions() == 4);
    std::vector<std::array<std::int64_t, 3>> lines;
    for (const LineReport& line : launch.lines) {
        if (line.pipe == Pipe::Mte2) lines.push_back({line.at.line, line.busy.value, line.waiting.value});
    }
    CHECK(lines == decltype(lines){{7, 300, 0}, {8, 50, 0}, {9, 0, 250}});
}

TEST_CASE("the scalar unit is busy for its blocks but their stalls and their final wait", "[report]") {
    ScriptedChip chip;
    chip.start({0}, 5000);
    chip.stall(Stall::QueueFull, Pipe::Mte2, 5100, 5300);
    chip.stall(Stall::Barrier, Pipe::Mte3, 5400, 6000);
    chip.end_block(6000);
    chip.start_block(1, 6000);
    chip.end_block(6050);
    const LaunchReport& launch = chip.finish(6050);

    CHECK(launch.cycles.value == 1050);
    CHECK(launch.group().usage.of(Pipe::Scalar).busy.value == 250);
    CHECK(launch.group().usage.of(Pipe::Mte2).queue_full.value == 200);
    CHECK(launch.blocks.size() == 2);
}

TEST_CASE("overlap equals a count cycle by cycle, in bounded memory, however the pipes' events interleave",
          "[report]") {
    struct Work {
        Pipe pipe;
        int start;
        int end;
    };
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    constexpr std::array<Pipe, 4> kUsed{Pipe::Mte2, Pipe::Mte3, Pipe::Vector, Pipe::Cube};
    OverlapMeter meter;
    std::array<std::deque<Work>, kUsed.size()> queues;
    std::array<int, kUsed.size()> last_start{};
    std::vector<int> busy(400000);
    std::size_t most_held = 0;
    const auto dispatch = [&](std::deque<Work>& queue) {
        meter.add(queue.front().pipe, Cycles(queue.front().start), Cycles(queue.front().end));
        queue.pop_front();
        most_held = std::max(most_held, meter.size());
    };
    for (int issued = 0; issued < 390000; issued += below(60)) {
        const int which = below(kUsed.size());
        const int start = last_start[which] = std::max(last_start[which], issued + below(300));
        const Work work{kUsed[which], start, start + 1 + below(70)};
        for (int cycle = work.start; cycle < work.end; ++cycle) busy[cycle] |= computes(work.pipe) ? 1 : 2;
        meter.expect(work.pipe, Cycles(issued));
        queues[which].push_back(work);
        for (auto& queue = queues[below(kUsed.size())]; !queue.empty();) dispatch(queue);
    }
    for (auto& queue : queues) {
        while (!queue.empty()) dispatch(queue);
    }
    CHECK(meter.take().value == std::count(busy.begin(), busy.end(), 3));
    CHECK(most_held < 300);
}

TEST_CASE("a long run keeps its first slices, and its busy time from start to end", "[report]") {
    ScriptedChip chip("kernel.cpp", 400);
    const LaunchReport& launch = chip.run_tiles(5000, 1);
    const Timeline& timeline = launch.cores.at(0).timeline;

    CHECK(timeline.slices.size() <= 400);
    std::int64_t vector_busy = 0;
    for (const std::int64_t cycles : timeline.busy[index_of(Pipe::Vector)]) vector_busy += cycles;
    CHECK(vector_busy == 500000);
    const auto loads = std::count_if(timeline.slices.begin(), timeline.slices.end(),
                                     [](const Slice& slice) { return slice.pipe == Pipe::Mte2; });
    CHECK(loads > 50);
    CHECK(loads == divide_up(timeline.until.value, 250));
    CHECK(launch.instructions() == 15000);
}

TEST_CASE("loads before a core's first compute instruction do not use up its slices", "[report]") {
    ScriptedChip chip("kernel.cpp", 40);
    chip.start();
    for (std::int64_t time = 0; time < 400; ++time) chip.run(time < 100 ? Pipe::Mte2 : Pipe::Vector, time, time + 1);
    chip.end_block(400);
    // The only core has three quarters of the slices.
    CHECK(chip.finish(400).cores.at(0).timeline.until == Cycles(130));
}

TEST_CASE("a line's time is kept by kind of core, with the number of cores that ran it", "[report]") {
    ScriptedChip chip;
    chip.start({0, 1, 2, 4, 5});
    chip.on(0).run(Pipe::Mte2, 0, 10, 7);
    chip.on(2).run(Pipe::Mte2, 0, 30, 7);
    chip.on(5).run(Pipe::Mte2, 0, 500, 7);
    const LaunchReport& launch = chip.finish(500);
    const auto line = std::ranges::find(launch.lines, Pipe::Mte2, &LineReport::pipe);
    REQUIRE(line != launch.lines.end());
    CHECK(line->by_kind[index_of(CoreKind::Vector)].cores == 2);
    CHECK(line->by_kind[index_of(CoreKind::Vector)].busy == Cycles(40));
    CHECK(line->by_kind[index_of(CoreKind::Cube)].cores == 1);
    CHECK(line->by_kind[index_of(CoreKind::Cube)].busy == Cycles(500));
}

TEST_CASE("of a long program, the first launches, the slowest and a faulty one keep their timelines", "[report]") {
    ScriptedChip chip;
    for (int launch = 0; launch < 40; ++launch) chip.run_tiles(launch == 20 ? 3 : (launch == 30 ? 4 : 2), 1);
    RunResult result = chip.result();
    TimelineChoice choice;
    for (std::size_t i = 0; i < result.launches.size(); ++i) choice.review(result.launches[i], i == 35);
    choice.restore_slowest(result.launches);
    for (std::size_t i = 0; i < result.launches.size(); ++i) {
        INFO(i);
        CHECK(result.launches[i].has_timeline() == (i < 16 || i == 30 || i == 35));
    }
}

TEST_CASE("a stopped launch counts its open blocks, and not the scalar unit's last wait", "[report]") {
    ScriptedChip chip;
    chip.start();
    chip.run(Pipe::Mte2, 0, 900);
    const LaunchReport& launch = chip.finish(600, LaunchOutcome::Stopped);

    CHECK_FALSE(launch.completed);
    CHECK(launch.cycles.value == 900);
    CHECK(launch.group().usage.time.value == 900);
    CHECK(launch.group().usage.of(Pipe::Scalar).busy.value == 0);
}

TEST_CASE("the summary gives means over the cores, and over each kind for a mixed kernel", "[report]") {
    const auto launch = nlohmann::json::parse(summary_json(mixed_run()))["launches"][0];

    CHECK(launch["cycles"] == 1000);
    CHECK(launch["duration_us"] == 1.5);
    CHECK(launch["core_time_us"].get<double>() == Approx(1.6 / 3).margin(1e-6));
    CHECK(launch["overlap"].get<double>() == Approx(50.0 / 1600));
    CHECK(launch["instructions"] == 4);
    CHECK(launch["core_kinds"]["aic"]["pipes"]["CUBE"]["ratio"] == 0.8);
    CHECK(launch["core_kinds"]["aiv"]["core_time_us"] == 0.3);
    CHECK(launch["core_kinds"]["aiv"]["pipes"]["VECTOR"]["busy_us"] == 0.075);
    CHECK(launch["core_kinds"]["aiv"]["pipes"]["VECTOR"]["ratio"] == 0.25);
    CHECK_FALSE(launch["core_kinds"]["aiv"]["pipes"].contains("CUBE"));
}

TEST_CASE("each launch of a program is counted from its own start", "[report]") {
    ScriptedChip chip;
    for (const int start : {0, 7000}) {
        chip.start({0}, start, start == 0 ? "first" : "second");
        chip.run(Pipe::Vector, start + 10, start + 60);
        chip.end_block(start + 100);
        chip.finish(start + 100);
    }
    const auto launches = nlohmann::json::parse(summary_json(chip.result()))["launches"];

    REQUIRE(launches.size() == 2);
    CHECK(launches[1]["kernel"] == "second");
    CHECK(launches[1]["cycles"] == 100);
    CHECK(launches[1]["pipes"]["VECTOR"]["ratio"] == 0.5);
    CHECK_FALSE(launches[1].contains("core_kinds"));
}

TEST_CASE("the CSV files have a row for each sub-block, with NA for the other kind of core", "[report]") {
    const RunResult result = mixed_run();
    CHECK(split(basic_info_csv(result.launches), '\n').at(1) == "kernel,mix,1.500000,1,2,0,NA,1000,1000");

    const std::string csv = pipe_utilization_csv(result.launches);
    CHECK(split(split(csv, '\n').at(0), ',').size() == 48);
    CHECK(cell_of(csv, 0, "sub_block_id") == "cube0");
    CHECK(cell_of(csv, 0, "aic_cube_ratio") == "0.800000");
    CHECK(cell_of(csv, 0, "aiv_time(us)") == "NA");
    CHECK(cell_of(csv, 1, "aiv_mte2_active_bw(GB/s)") == "18.626451");  // 20e9 / 2^30
    CHECK(cell_of(csv, 1, "aiv_scalar_mte2_stall_time(us)") == "0.030000");
    CHECK(cell_of(csv, 2, "block_id") == "0");
    CHECK(cell_of(csv, 2, "sub_block_id") == "vector1");
    CHECK(cell_of(csv, 2, "aiv_total_cycles") == "200");
}

TEST_CASE("a name stays one field of text in a CSV file", "[report]") {
    CHECK(csv_field("add<half, 128>") == "\"add<half, 128>\"");
    CHECK(csv_field("say \"hi\"") == "\"say \"\"hi\"\"\"");
    CHECK(csv_field("=A1+1") == "'=A1+1");
    CHECK(csv_field("-1.5") == "-1.5");
}

TEST_CASE("a result crosses to the parent without loss", "[report]") {
    RunResult result = mixed_run();
    const std::string awkward("\xd6\xd0 \"quoted\" \\ \n\0 \xe4\xb8\xad", 20);
    result.diagnostics.push_back({Code::Race, awkward, "hint", {{awkward, 3, "note"}}, Severity::Warning, 1LL << 60});
    result.outputs.push_back({"z", true, 10, 2, std::numeric_limits<double>::quiet_NaN()});
    result.launches[0].analysis = {
        "MTE2", "Loads bound it.", {}, {}, {{"double-buffer", "Do so.", 0.1}}, Roofline{"FLOP", 1e30}};
    result.trace = TraceTotals{1, 2, 3, 0.25};
    const std::string text = encode_result(result);
    const RunResult copy = decode_result(text).value_or(RunResult{});

    REQUIRE(summary_json(copy) == summary_json(result));
    CHECK(encode_result(copy) == text);
    CHECK(copy.launches[0].cores[0].timeline.slices.size() == result.launches[0].cores[0].timeline.slices.size());
    CHECK(copy.diagnostics[0].message == awkward);
    CHECK(copy.diagnostics[0].count == 1LL << 60);
    CHECK(std::isnan(copy.outputs[0].max_abs_error));
    CHECK(nlohmann::json::parse(summary_json(copy))["outputs"]["z"]["max_abs_error"] > 1e300);
    CHECK_FALSE(decode_result(text.substr(0, text.size() - 1)));
    CHECK_FALSE(decode_result("[1]"));
}

}  // namespace ascsim::test
