// --timing-only, --no-checks and the cache change no cycle and no value of any example. Cases check that themselves.
#include "tests/support/modes.h"

#include <algorithm>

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

}  // namespace ascsim::test
