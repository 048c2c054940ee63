// sweep, merge and tune.
#include <csignal>
#include <nlohmann/json.hpp>

#include "sim/base/text.h"
#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Rows = std::vector<std::vector<std::string>>;

Rows rows_of(const Finished& run) {
    Rows rows;
    for (const std::string& line : split(trim(contents_of(run.output_folder / "sweep.csv")), '\n'))
        rows.push_back(split(line, ','));
    return rows;
}

/// Seven tiles leave a remainder, and zero blocks are invalid.
Finished sweep_add(const Scratch& scratch, std::vector<std::string> words) {
    words.insert(words.begin(), {"sweep", example("add"), "--vary", "block_dim=0,4,8", "tiling.tileNum=2,7,8"});
    return run_ascsim(words, scratch.path());
}

TEST_CASE("sweep and tune write one point's diagnostics for each kind of failure as SARIF", "[end_to_end][sweep]") {
    for (const char* command : {"sweep", "tune"}) {
        const Scratch scratch;
        run_ascsim({command, example("add"), "--vary", "block_dim=0,8", "tiling.tileNum=8,7", "--sarif", "d.sarif"},
                   scratch.path());
        const std::string sarif = scratch.read("d.sarif");
        CHECK_THAT(sarif,
                   ContainsSubstring("invalid-input") && ContainsSubstring("(with block_dim=0 tiling.tileNum=8)"));
        CHECK_THAT(sarif,
                   ContainsSubstring("output-not-written") && ContainsSubstring("(with block_dim=8 tiling.tileNum=7)"));
        CHECK_THAT(sarif, !ContainsSubstring("block_dim=0 tiling.tileNum=7"));
    }
}

TEST_CASE("a sweep has a row for every point, failing ones included", "[end_to_end][sweep]") {
    const Scratch scratch;
    const Finished sweep = sweep_add(scratch, {"-j", "2"});
    CHECK(sweep.exit_code == 0);
    CHECK(sweep.err.empty());
    const Rows rows = rows_of(sweep);
    REQUIRE(rows.size() == 10);
    CHECK(join(rows[0], ",") == "block_dim,tiling.tileNum,status,cycles,duration_us,bound,codes");
    CHECK(join(rows[1], ",") == "0,2,invalid,,,,invalid-input");
    CHECK(rows[5][2] == "failed");
    CHECK_THAT(rows[5][6], ContainsSubstring("output-not-written"));

    const nlohmann::json launch =
        run_ascsim({"run", example("add"), "-o", "one"}, scratch.path()).summary().at("launches").at(0);
    CHECK(rows[9][3] == launch.at("cycles").dump());
    CHECK(std::stod(rows[9][4]) == launch.at("duration_us").get<double>());
    const std::string count_marks =
        "import xml.etree.ElementTree as x; print(len(x.parse('sweep.svg').findall('.//{*}circle')))";
    CHECK(run_command({"python3", "-c", count_marks}, sweep.output_folder).out == "4\n");
}

TEST_CASE("a sweep reaches into the chip file", "[end_to_end][sweep]") {
    const Scratch scratch;
    const Rows rows =
        rows_of(run_ascsim({"sweep", example("add"), "--vary", "chip.clock_mhz=1000..2000:x2"}, scratch.path()));
    REQUIRE(rows.size() == 3);
    CHECK(std::stod(rows[1][3]) > std::stod(rows[2][3]));
}

TEST_CASE("shards run under GNU parallel merge into the unsharded result", "[end_to_end][sweep]") {
    if (!is_installed("parallel")) return skip("GNU parallel is not installed");
    const Scratch scratch;
    const Finished shards = run_command({"parallel",
                                         "--quote",
                                         ascsim_program(),
                                         "sweep",
                                         example("add"),
                                         "--vary",
                                         "block_dim=0,4,8",
                                         "--vary",
                                         "tiling.tileNum=2,7,8",
                                         "-j",
                                         "1",
                                         "--shard",
                                         "{}/4",
                                         "-o",
                                         "s{}",
                                         ":::",
                                         "1",
                                         "2",
                                         "3",
                                         "4"},
                                        scratch.path(), {"PARALLEL_HOME=" + scratch.path().string()});
    INFO(shards.err);
    REQUIRE(shards.exit_code == 0);
    REQUIRE(sweep_add(scratch, {"-o", "whole"}).exit_code == 0);
    REQUIRE(run_ascsim({"merge", "s3", "s1", "s4", "s2", "-o", "merged"}, scratch.path()).exit_code == 0);
    CHECK(scratch.read("merged/sweep.csv") == scratch.read("whole/sweep.csv"));
    CHECK(scratch.read("merged/sweep.svg") == scratch.read("whole/sweep.svg"));
}

TEST_CASE("merge names the shard that is missing, repeated, unfinished or foreign", "[end_to_end][sweep]") {
    const Scratch scratch;
    REQUIRE(sweep_add(scratch, {"--shard", "1/2", "-o", "one"}).exit_code == 0);
    REQUIRE(sweep_add(scratch, {"--shard", "2/2", "-o", "foreign", "--set", "seed=2"}).exit_code == 0);
    const std::string journal = scratch.read("one/sweep.journal");
    scratch.write("cut/sweep.journal", journal.substr(0, journal.size() - 40));
    const auto complaint = [&](const std::string& first, const std::string& second) {
        const Finished merge = run_ascsim({"merge", first, second}, scratch.path());
        CHECK(merge.exit_code == 2);
        CHECK_FALSE(exists(merge.output_folder / "sweep.csv"));
        return merge.err;
    };
    CHECK_THAT(complaint("one", "absent"), ContainsSubstring("shard 2/2 is missing") && ContainsSubstring("absent"));
    CHECK_THAT(complaint("one", "one"), ContainsSubstring("twice"));
    CHECK_THAT(complaint("one", "foreign"), ContainsSubstring("different sweep"));
    CHECK_THAT(complaint("cut", "absent"), ContainsSubstring("shard 1/2 in cut is unfinished"));
}

TEST_CASE("an interrupted sweep resumes, unless its kernel has changed", "[end_to_end][sweep]") {
    const Scratch scratch;
    // The third point waits for as long as the file `hold` exists, and each point leaves a mark.
    scratch.write("ref.py",
                  "import os, time\n"
                  "def reference(x):\n"
                  "    here = os.path.dirname(__file__)\n"
                  "    print(x[0], file=open(here + '/marks', 'a'), flush=True)\n"
                  "    while x[0] == 3 and os.path.exists(here + '/hold'): time.sleep(0.01)\n"
                  "    return {'y': x}\n");
    scratch.write("k.cpp", "#include \"inner.h\"\n");
    const std::string source = contents_of(source_folder() / "tests/cases/launch/entries.cpp");
    scratch.write("inner.h", source);
    scratch.write("run.yaml",
                  "kernel: k.cpp\nentry: copy\nreference: ref.py\ntensors:\n"
                  "  x: {dtype: int32, shape: [8], init: 0}\n  y: {dtype: int32, shape: [8], output: true}\n");
    scratch.write("hold", "");
    scratch.write("marks", "");
    const std::vector<std::string> command{ascsim_program(),      "sweep", "run.yaml", "--vary",
                                           "tensors.x.init=1..3", "-j",    "1"};
    Started first(command, scratch.path());
    REQUIRE(eventually([&] { return scratch.read("marks") == "1\n2\n3\n"; }));
    CHECK_THAT(run_command(command, scratch.path()).err, ContainsSubstring("another sweep"));
    kill(-first.id(), SIGINT);
    CHECK(first.wait().exit_code == 128 + SIGINT);
    CHECK(names_in(scratch / "ascsim-out") == std::set<std::string>{"sweep.journal"});
    const std::string journal = scratch.read("ascsim-out/sweep.journal");

    remove(scratch / "hold");
    const Finished resumed = run_command(command, scratch.path());
    CHECK_THAT(resumed.out, ContainsSubstring("3 points: 3 ok"));
    CHECK(scratch.read("marks") == "1\n2\n3\n3\n");

    scratch.write("ascsim-out/sweep.journal", journal);
    scratch.write("inner.h", source + "// edited\n");
    CHECK_THAT(run_command(command, scratch.path()).err, ContainsSubstring("from the beginning"));
    CHECK(scratch.read("marks") == "1\n2\n3\n3\n1\n2\n3\n");
}

TEST_CASE("edges find that the tutorial Add drops remainders, and print a command that shows it",
          "[end_to_end][sweep]") {
    const Scratch scratch;
    const Finished sweep = run_ascsim(
        {"sweep", example("add"), "--edges", "params.N=1..100000", "--set", "tensors.z.formula=y + x"}, scratch.path());
    CHECK(sweep.exit_code == 0);
    // 8 cores with 8 tiles each, and 16 halves in a block.
    CHECK_THAT(sweep.out, ContainsSubstring("Only multiples of 1024 pass"));
    const std::string heading = "Reproduce it with:\n";
    REQUIRE_THAT(sweep.out, ContainsSubstring(heading));
    const std::string command = split(sweep.out.substr(sweep.out.find(heading) + heading.size()), '\n').front();
    CHECK(std::stoi(command.substr(command.rfind('=') + 1)) <= 1025);
    CHECK(run_command({"sh", "-c", command}, scratch.path()).exit_code == 1);
}

TEST_CASE("tune passes over a faster point that is wrong, and its run file works anywhere", "[end_to_end][tune]") {
    const std::string ranking = GENERATE("--no-trace", "--timing-only");
    const Scratch scratch;
    const Finished tune = run_ascsim({"tune", example("add"), "--vary", "tiling.totalLength=8192,16384", "--vary",
                                      "tiling.tileNum=16,2", "--set", "chip.clock_mhz=1000", ranking},
                                     scratch.path());
    INFO(tune.out << tune.err);
    REQUIRE(tune.exit_code == 0);
    CHECK_THAT(tune.out, ContainsSubstring("Tried all 4 points") && ContainsSubstring("Rejected 1 point") &&
                             ContainsSubstring("Best: tiling.totalLength=16384 tiling.tileNum=2,") &&
                             ContainsSubstring("Gain: "));
    const Scratch elsewhere;
    const Finished best =
        run_ascsim({"run", elsewhere.write("best.yaml", scratch.read("ascsim-out/best.yaml"))}, elsewhere.path());
    CHECK(best.exit_code == 0);
    CHECK(best.summary().at("launches").at(0).at("duration_us").get<double>() == std::stod(rows_of(tune).at(4).at(4)));
}

TEST_CASE("tune fails and leaves no winner if no point is correct", "[end_to_end][tune]") {
    const Scratch scratch;
    REQUIRE(run_ascsim({"tune", example("add"), "--vary", "tiling.tileNum=8"}, scratch.path()).exit_code == 0);
    const Finished tune = run_ascsim({"tune", example("add"), "--vary", "tiling.tileNum=3,5"}, scratch.path());
    CHECK(tune.exit_code == 1);
    CHECK(rows_of(tune).size() == 3);
    CHECK_FALSE(exists(scratch / "ascsim-out/best.yaml"));
}

TEST_CASE("tune marks ties, and says when its budget made it search", "[end_to_end][tune]") {
    const Scratch scratch;
    CHECK_THAT(run_ascsim({"tune", example("add"), "--vary", "seed=1,2"}, scratch.path()).out,
               ContainsSubstring(" tie\n"));
    const Finished hurried =
        run_ascsim({"tune", example("add"), "--vary", "seed=1..100000", "--budget", "0"}, scratch.path());
    CHECK(hurried.exit_code == 0);
    CHECK_THAT(hurried.out, ContainsSubstring("searched"));
    CHECK(rows_of(hurried).size() == 2);
}

}  // namespace
}  // namespace ascsim::test
