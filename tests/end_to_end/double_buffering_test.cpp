// Overlap comes out of the queues and flags of the example kernels.
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

Finished run_with_buffers(const std::string& name, int buffers, const Scratch& scratch) {
    const std::string count = std::to_string(buffers);
    Finished run =
        run_ascsim({"run", example(name), "--set", "defines.BUFFER_NUM=" + count, "-o", count}, scratch.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run;
}

/// For each core, how many pairs of a load and an Add are under way together.
std::map<int, int> overlaps_by_core(const nlohmann::json& trace) {
    std::map<int, std::string> lanes;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        if (event.value("name", "") == "thread_name") lanes[event.at("tid")] = event.at("args").at("name");
    }
    using Span = std::pair<long, long>;
    std::map<int, std::vector<Span>> loads;
    std::map<int, std::vector<Span>> adds;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        if (event.value("cat", "") != "instr" || event.at("ph") != "X") continue;
        const long start = std::lround(event.at("ts").get<double>() * 1000);
        const Span span{start, start + std::lround(event.at("dur").get<double>() * 1000)};
        if (lanes.at(event.at("tid")).starts_with("MTE2")) loads[event.at("pid")].push_back(span);
        if (event.at("name") == "Add") adds[event.at("pid")].push_back(span);
    }
    std::map<int, int> overlaps;
    for (const auto& [core, spans] : adds) {
        for (const Span& add : spans) {
            for (const Span& load : loads.at(core))
                overlaps[core] += load.first < add.second && add.first < load.second ? 1 : 0;
        }
    }
    return overlaps;
}

TEST_CASE("a core's loads never overlap its Add with one buffer, and do with two", "[end_to_end]") {
    const Scratch scratch;
    const std::map<int, int> one = overlaps_by_core(run_with_buffers("add", 1, scratch).trace());
    const std::map<int, int> two = overlaps_by_core(run_with_buffers("add", 2, scratch).trace());
    REQUIRE(one.size() == 8);
    for (const auto& [core, count] : one) {
        CHECK(count == 0);
        CHECK(two.at(core) > 0);
    }
}

TEST_CASE("two buffers make the balanced kernel 1.3 times as fast with the same instructions", "[end_to_end]") {
    const Scratch scratch;
    const nlohmann::json one = run_with_buffers("polynomial", 1, scratch).summary().at("launches").at(0);
    const nlohmann::json two = run_with_buffers("polynomial", 2, scratch).summary().at("launches").at(0);
    CHECK(one.at("instructions").get<int>() == two.at("instructions").get<int>());
    CHECK(one.at("duration_us").get<double>() >= 1.3 * two.at("duration_us").get<double>());
}

TEST_CASE("the same launch gives the same bytes, wherever its files lie", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("另 一个/configs/renamed.yaml", contents_of(example("add")));
    scratch.write("另 一个/kernels/add/add.cpp", contents_of(source_folder() / "kernels/add/add.cpp"));
    REQUIRE(run_ascsim({"run", example("add"), "-o", "first"}, scratch.path()).exit_code == 0);
    REQUIRE(run_ascsim({"run", "renamed.yaml", "-o", scratch / "second"}, scratch / "另 一个/configs").exit_code == 0);
    for (const std::string file : {"summary.json", "trace.json"}) {
        CHECK((scratch.read("first/" + file) == scratch.read("second/" + file)));
    }
}

TEST_CASE("leaving out values, checks or the trace changes no cycle count", "[end_to_end]") {
    const Scratch scratch;
    const auto cycles_with = [&](const std::string& option) {
        return run_ascsim({"run", example("add"), option}, scratch.path())
            .summary()
            .at("launches")
            .at(0)
            .at("cycles")
            .get<int>();
    };
    const int cycles = cycles_with("--log-level=off");
    for (const char* option : {"--timing-only", "--no-checks", "--no-trace"}) CHECK(cycles_with(option) == cycles);
    CHECK_FALSE(names_in(scratch / "ascsim-out").contains("trace.json"));
}

}  // namespace
}  // namespace ascsim::test
