// trace.json, read as JSON and by Perfetto itself.
#include "sim/report/collect/trace.h"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "sim/base/text.h"
#include "tests/report/scripted_chip.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

using nlohmann::json;

struct TracedChip : ScriptedChip {
    explicit TracedChip(std::int64_t cap = Trace::kDefaultCap) : trace(spec, sites, folder / "trace.json", cap) {
        add_listener(trace);
    }

    void close() {
        totals = trace.finish();
        document = json::parse(folder.read("trace.json"));
    }

    json having(const std::string& key, const std::string& value) const {
        json found = json::array();
        for (const json& event : document["traceEvents"]) {
            if (event.value(key, "") == value) found.push_back(event);
        }
        return found;
    }

    std::string thread_of(const json& event) const {
        for (const json& thread : having("name", "thread_name")) {
            if (thread["tid"] == event["tid"]) return thread["args"]["name"];
        }
        return {};
    }

    /// [[time, value], ...]
    json counter(const std::string& name) const {
        json samples = json::array();
        for (const json& event : having("name", name)) samples.push_back({event["ts"], event["args"].front()});
        return samples;
    }

    Scratch folder;
    Trace trace;
    TraceTotals totals;
    json document;
};

/// Loads the trace and checks it against its own totals. Does nothing but skip if Perfetto is missing.
void check_in_perfetto(const std::filesystem::path& trace, const json& slices, const json& arrows,
                       const json& instructions) {
    const char* perfetto = std::getenv("ASCSIM_PERFETTO");
    if (perfetto == nullptr || !is_installed("node")) {
        skip("it needs node, and Perfetto in $ASCSIM_PERFETTO: see docs/outputs.md");
        return;
    }
    const std::string joined = "from flow join slice a on slice_out = a.id join slice b on slice_in = b.id";
    const std::vector<std::pair<std::string, json>> counts{
        {"from stats where value > 0 and (severity != 'info' or name glob 'flow*')", 0},
        {"from slice where depth > 0", 0},
        {"from slice where category in ('instr', 'wait', 'scalar')", slices},
        {"from slice where category = 'instr' and extract_arg(arg_set_id, 'args.code') glob '*.cpp:[1-9]*'",
         instructions},
        {"from flow", arrows},
        {joined + " where a.category = 'instr' and b.category = 'instr' and a.ts + a.dur <= b.ts + 1", arrows},
        {"from counter_track where name = 'UB live bytes' group by name", nullptr},
    };
    std::vector<std::string> command{"node", source_folder() / "tools/perfetto/query.mjs", perfetto, trace};
    for (const auto& count : counts) command.push_back("select count(*) " + count.first);
    const Finished query = run_command(command, trace.parent_path());
    INFO(query.err);
    REQUIRE(query.exit_code == 0);
    const std::vector<std::string> rows = split(query.out, '\n');
    for (std::size_t i = 0; i < counts.size(); ++i) {
        INFO(counts[i].first);
        const json found = json::parse(rows.at(i)).at(0).at(0);
        CHECK((counts[i].second.is_null() ? found > 0 : found == counts[i].second));
    }
}

}  // namespace

TEST_CASE("transfers in flight together get lanes of their own, and a wait starts when its pipe falls idle",
          "[report]") {
    TracedChip chip;
    chip.start({3});
    chip.run(Pipe::Mte2, 100, 300, 7);
    chip.run(Pipe::Mte2, 120, 350, 8);
    chip.wait(Pipe::Vector, Pipe::Mte2, 140, 600, 9);
    chip.run(Pipe::Mte2, 600, 700, 7);
    chip.end_block(700);
    chip.finish(700);
    chip.close();

    CHECK(chip.having("name", "process_name").at(0)["args"]["name"] == "core1.veccore1");
    const json copies = chip.having("cat", "instr");
    REQUIRE(copies.size() == 3);
    CHECK(chip.thread_of(copies[0]) == "MTE2");
    CHECK(chip.thread_of(copies[1]) == "MTE2_1");
    CHECK(chip.thread_of(copies[2]) == "MTE2");
    CHECK(copies[1]["name"] == "DataCopy");
    CHECK(copies[1]["ts"] == 0.12);
    CHECK(copies[1]["dur"] == 0.23);
    CHECK(copies[1]["args"] == json{{"code", "kernel.cpp:8"}, {"cycles", 230}, {"bytes", 256}});
    const json wait = chip.having("cat", "wait").at(0);
    CHECK(wait["name"] == "wait VECTOR");
    CHECK(wait["ts"] == 0.35);
    CHECK(wait["dur"] == 0.25);
}

TEST_CASE("an arrow leads from the instruction before a set to the one after its wait, across cores too", "[report]") {
    TracedChip chip;
    chip.start({0, 4});
    chip.on(4).run(Pipe::Mte2, 10, 100);
    chip.set(Pipe::Mte2, Pipe::Cube, 100);
    chip.run(Pipe::Mte2, 100, 190);
    chip.wait(Pipe::Mte2, Pipe::Cube, 0, 100);
    chip.run(Pipe::Cube, 102, 200);
    chip.hand_over(Pipe::Cube, 0, 200);
    chip.run(Pipe::Vector, 300, 400);
    chip.finish(400, LaunchOutcome::Stopped);
    chip.close();

    std::vector<std::pair<std::string, double>> ends;
    for (const json& event : chip.having("cat", "flow")) ends.emplace_back(chip.thread_of(event), event["ts"]);
    CHECK(ends == decltype(ends){{"MTE2", 0.01}, {"CUBE", 0.102}, {"CUBE", 0.102}, {"VECTOR", 0.3}});
    CHECK(chip.totals.arrows == 2);
}

TEST_CASE("counters follow the data in UB and the bytes on their way", "[report]") {
    TracedChip chip;
    chip.run_tiles(2, 2);
    chip.close();

    CHECK(chip.counter("UB reserved") == json{{0, 2048}, {0.375, 0}});
    CHECK(chip.counter("UB live") == json{{0, 1024}, {0.125, 2048}, {0.25, 1024}, {0.375, 0}});
    // 256 bytes in 50 ns.
    CHECK(chip.counter("GM write") == json{{0.2, 5}, {0.25, 0}, {0.325, 5}, {0.375, 0}});
}

TEST_CASE("the counters of a long block are averaged", "[report]") {
    TracedChip chip;
    chip.run_tiles(800, 1);
    chip.close();

    // A fifth of the time at 5 GB/s.
    const json samples = chip.counter("GM write");
    CHECK(samples.size() <= 401);
    CHECK(samples.at(0).at(1) == 1);
}

TEST_CASE("a capped trace is valid and says so, and the statistics stay whole", "[report]") {
    TracedChip chip(600);
    const LaunchReport& launch = chip.run_tiles(2000, 2);
    chip.close();

    CHECK(launch.instructions() == 6000);
    CHECK(chip.document["traceEvents"].size() == static_cast<std::size_t>(chip.totals.events));
    CHECK(chip.totals.events < 1200);
    CHECK(chip.document["otherData"]["truncated"] == true);
    CHECK(chip.having("ph", "i").at(0)["ts"] == chip.totals.cut_at_us.value_or(-1));
    CHECK(chip.totals.cut_at_us > 10.0);
}

TEST_CASE("a trace that is never finished leaves no file", "[report]") {
    const Scratch folder;
    {
        ScriptedChip chip;
        Trace trace(chip.spec, chip.sites, folder / "trace.json");
        chip.add_listener(trace);
        chip.run_tiles(2000, 2);
    }
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("Perfetto loads the Add's trace with every slice and arrow, and no error", "[report][perfetto]") {
    const Scratch folder;
    const Finished run = run_ascsim({"run", source_folder() / "configs/add.yaml"}, folder.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    const json summary = run.summary();
    const int instructions = summary["launches"][0]["instructions"];
    // Of a tile's four instructions, at least the Add and the store wait for another pipe.
    REQUIRE(instructions > 0);
    CHECK(summary["trace"]["arrows"] >= instructions / 2);
    check_in_perfetto(run.output_folder / "trace.json", summary["trace"]["slices"], summary["trace"]["arrows"],
                      instructions);
}

TEST_CASE("Perfetto loads the trace of a launch that a fault stopped", "[report][perfetto]") {
    const Scratch folder;
    folder.write("hang.cpp", R"(#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void hang(GM_ADDR x) {
    TPipe pipe;
    TBuf<> buffer;
    pipe.InitBuffer(buffer, 4096);
    GlobalTensor<half> input;
    input.SetGlobalBuffer((__gm__ half*)x);
    for (int i = 0; i < 16; ++i) DataCopy(buffer.Get<half>()[128 * i], input, 128);
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
})");
    folder.write("hang.yaml",
                 "{kernel: hang.cpp, block_dim: 2, tensors: {x: {dtype: half, shape: [128], init: ones}}}");
    const Finished run = run_ascsim({"run", "hang.yaml"}, folder.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 1);
    const json summary = run.summary();
    REQUIRE(summary["launches"][0]["completed"] == false);
    check_in_perfetto(run.output_folder / "trace.json", summary["trace"]["slices"], 0, 2 * 16);
}

}  // namespace ascsim::test
