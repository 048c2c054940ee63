// Chip files and baselines of timing model 1, as tests/stored holds them, still open.
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

std::string stored(const std::string& name) { return source_folder() / "tests/stored" / ("model-1-" + name); }

TEST_CASE("a whole chip file of model 1 runs, and its retired keys are named", "[end_to_end][stored]") {
    const Scratch scratch;
    const Finished run = run_ascsim({"run", example("add"), "--chip", stored("910B1.yaml")}, scratch.path());
    REQUIRE(run.exit_code == 0);
    const nlohmann::json launch = run.summary().at("launches").at(0);
    for (const std::string key : {"scalar.cold_start", "scalar.local_access", "scalar.cache_hit"})
        CHECK_THAT(launch.at("caveats").dump(), ContainsSubstring(key + " no longer has an effect"));
    CHECK(launch.at("duration_range_us").is_null());

    const Finished printed = run_ascsim({"chips", stored("910B1.yaml")}, scratch.path());
    CHECK_THAT(printed.out,
               ContainsSubstring("# The chip's key scalar.cold_start") && !ContainsSubstring("cold_start:"));
    CHECK_THAT(printed.out, ContainsSubstring("queue_call: {value: 22,") && ContainsSubstring("local_load:"));
    CHECK(run_ascsim({"run", example("add"), "--chip", stored("310P3.yaml")}, scratch.path()).exit_code == 0);
}

TEST_CASE("a retired key is named in a run file, and refused on the command line", "[end_to_end][stored]") {
    const Scratch scratch;
    scratch.write("run.yaml", copying_run() + "chip: {extends: 910B1, scalar.local_access: 30}\n");
    const Finished run = run_ascsim({"run", "run.yaml"}, scratch.path());
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, ContainsSubstring("scalar.local_access no longer"));

    const Finished set = run_ascsim({"run", example("add"), "--set", "chip.scalar.local_access=30"}, scratch.path());
    CHECK(set.exit_code == 2);
    CHECK_THAT(set.err, ContainsSubstring("set scalar.local_load"));
}

TEST_CASE("bench tells a baseline of another model from a slower kernel", "[end_to_end][stored][bench]") {
    const Scratch scratch;
    for (const std::string file :
         {"configs/add.yaml", "configs/polynomial.yaml", "kernels/add/add.cpp", "kernels/polynomial/polynomial.cpp"})
        scratch.write(file, contents_of(source_folder() / file));
    scratch.write("traces/baseline.json", contents_of(stored("baseline.json")));
    const auto bench = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"bench", "configs/add.yaml", "--baseline", "traces/baseline.json"});
        return run_ascsim(words, scratch.path());
    };

    const Finished upgraded = bench({"configs/polynomial.yaml"});
    CHECK(upgraded.exit_code == 2);
    CHECK_THAT(upgraded.out, ContainsSubstring("2 other model") && !ContainsSubstring("%"));
    CHECK_THAT(upgraded.err, ContainsSubstring("timing model 1") && ContainsSubstring("--update") &&
                                 !ContainsSubstring("regression"));
    CHECK(upgraded.err.find("error[") == upgraded.err.rfind("error["));

    REQUIRE(bench({"--update"}).exit_code == 0);
    CHECK(bench({}).exit_code == 0);
    CHECK_THAT(bench({"--set", "tiling.tileNum=16"}).err, ContainsSubstring("error[regression]"));
    CHECK_THAT(bench({"configs/polynomial.yaml"}).out, ContainsSubstring("1 ok, 1 other model"));

    nlohmann::json later = nlohmann::json::parse(scratch.read("traces/baseline.json"));
    later["cases"]["../configs/add.yaml"]["model"] = 1000;
    scratch.write("traces/baseline.json", later.dump());
    CHECK_THAT(bench({}).err, ContainsSubstring("upgrade ascsim"));
}

}  // namespace
}  // namespace ascsim::test
