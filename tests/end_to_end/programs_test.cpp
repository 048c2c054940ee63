// Programs under bench, sweep and tune, and kernels that print a lot.
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

struct CountedProgram : Scratch {
    CountedProgram() { write("main.cpp", contents_of(source_folder() / "tests/cases/programs/counted.cpp")); }

    /// The program's one argument is 1024.
    Finished ascsim(const std::string& command, std::vector<std::string> words) const {
        words.insert(words.begin(), {command, "main.cpp"});
        words.insert(words.end(), {"--", "1024"});
        return run_ascsim(words, path());
    }
};

TEST_CASE("bench holds a program to the sum of its launches", "[end_to_end][bench][programs]") {
    const CountedProgram program;
    const nlohmann::json launches = program.ascsim("run", {"-DLAUNCHES=3"}).summary()["launches"];
    std::int64_t cycles = 0;
    for (const nlohmann::json& launch : launches) cycles += launch["cycles"].get<std::int64_t>();

    REQUIRE(program.ascsim("bench", {"--baseline", "b.json", "--update", "-DLAUNCHES=3"}).exit_code == 0);
    CHECK(nlohmann::json::parse(program.read("b.json"))["cases"]["main.cpp 1024"]["cycles"] == cycles);
    CHECK(program.ascsim("bench", {"--baseline", "b.json", "-DLAUNCHES=3"}).exit_code == 0);
    CHECK_THAT(program.ascsim("bench", {"--baseline", "b.json", "-DLAUNCHES=4"}).err, ContainsSubstring("regression"));

    for (const auto& [define, cause] : {std::pair{"-DTILE=96", "exit-code"}, {"-DLAUNCHES=0", "no-launch"}}) {
        const Finished failed = program.ascsim("bench", {"--baseline", "b.json", define});
        CHECK(failed.exit_code == 1);
        CHECK_THAT(failed.out, ContainsSubstring(cause));
    }
}

TEST_CASE("sweep and tune vary a program's defines and arguments", "[end_to_end][sweep][programs]") {
    const CountedProgram program;
    REQUIRE(program.ascsim("sweep", {"--vary", "argv.1=128,136"}).exit_code == 0);
    CHECK_THAT(program.read("ascsim-out/sweep.csv"), ContainsSubstring("128,ok") && ContainsSubstring("136,failed"));
    CHECK(program.ascsim("sweep", {"--vary", "argv.2=1,2"}).exit_code == 2);

    // The largest tile is quickest, but it leaves a tail.
    const Finished tuned = program.ascsim("tune", {"--vary", "defines.TILE=64,256,768"});
    CHECK(tuned.exit_code == 0);
    CHECK_THAT(tuned.out, ContainsSubstring("run main.cpp --set defines.TILE=256 -- 1024"));
}

TEST_CASE("a flood of prints goes to a file, unless all are asked for", "[end_to_end][programs]") {
    const CountedProgram program;
    const Finished cut = program.ascsim("run", {"-DLINES=500"});
    CHECK_THAT(cut.out, ContainsSubstring("line 100.\n") && !ContainsSubstring("line 101.") &&
                            ContainsSubstring("printed 500 lines"));
    std::string lines;
    for (int line = 1; line <= 500; ++line) lines += "line " + std::to_string(line) + ".\n";
    CHECK(program.read("ascsim-out/kernel-output.txt") == lines);

    CHECK_THAT(program.ascsim("run", {"-DLINES=500", "--all-prints"}).out, ContainsSubstring(lines));
    CHECK_FALSE(exists(program / "ascsim-out/kernel-output.txt"));
}

}  // namespace
}  // namespace ascsim::test
