// --timing-only, --no-checks and the cache change no cycle and no value of any example. Cases check that themselves.
#include "tests/support/modes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

std::vector<std::string> example_run_files() {
    std::vector<std::string> files;
    for (const std::string& name : names_in(source_folder() / "configs")) {
        if (name.ends_with(".yaml")) files.push_back(source_folder() / "configs" / name);
    }
    return files;
}

}  // namespace

TEST_CASE("every example gives the same results in every mode, from an empty cache and a full one", "[modes]") {
    const std::string file = GENERATE(from_range(example_run_files()));
    INFO(file);
    const Scratch scratch;
    const auto run = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"run", file});
        std::ranges::copy(options_saving_outputs(YAML::LoadFile(file)), std::back_inserter(words));
        return run_ascsim(words, scratch.path(), {"ASCSIM_CACHE_DIR=" + (scratch / "cache").string()});
    };
    const Finished cold = run({"-o", "cold"});
    REQUIRE(cold.exit_code == 0);
    REQUIRE(std::ranges::any_of(names_in(cold.output_folder), [](const std::string& name) {
        return name.ends_with(".bin") || name.ends_with(".npy");
    }));
    const Finished warm = run({"-o", "warm"});
    check_same_results(cold, warm, true);
    CHECK(contents_of(warm.output_folder / "summary.json") == contents_of(cold.output_folder / "summary.json"));
    check_every_mode(cold, run);
    check_same_results(cold, run({"--debug", "-o", "unoptimised"}), true);
}

TEST_CASE("only a long run with --timing-only --no-trace has no bound, and it says so", "[modes]") {
    const Scratch scratch;
    const auto run = [&](int tiles, std::vector<std::string> words) {
        // A tile takes 16 commands on each of 8 cores.
        words.insert(words.begin(), {"run", example("add"), "--timing-only", "--set", "params.N=262144", "--set",
                                     "tiling.tileNum=" + std::to_string(tiles)});
        return run_ascsim(words, scratch.path()).summary();
    };
    CHECK(run(1024, {"--no-trace"}).at("launches").at(0).at("bound").is_string());

    const nlohmann::json quick = run(2048, {"--no-trace"});
    const nlohmann::json analysed = run(2048, {});
    CHECK(quick.at("launches").at(0).at("bound").is_null());
    CHECK(analysed.at("launches").at(0).at("bound").is_string());
    CHECK_THAT(quick.at("notes").dump(), ContainsSubstring("leave out `--no-trace`"));
    for (const char* key : {"cycles", "lines"}) CHECK(quick["launches"][0].at(key) == analysed["launches"][0].at(key));
}

}  // namespace ascsim::test
