// A run takes memory and addresses for the work that it does, and no more.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Words = std::vector<std::string>;

std::string memory_program() { return source_folder() / "tests/cases/programs/memory.asc"; }

/// The most memory that any process of a run held, once its code is in the cache.
int peak_mib(const Scratch& scratch, Words words) {
    // A process inherits the peak of the one that started it, so that must be a small one.
    words.insert(words.begin(), {"python3", "-Sc",
                                 "import resource, subprocess, sys\n"
                                 "subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)\n"
                                 "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)",
                                 ascsim_program()});
    const Finished run = run_command(words, scratch.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return std::stoi(run.out);
}

Finished run_in_4_gib(const Scratch& scratch, Words words) {
    words.insert(words.begin(), {"bash", "-c", "ulimit -v 4194304 && exec \"$@\"", "bash", ascsim_program()});
    return run_command(words, scratch.path());
}

Words large_input_run(const Scratch& scratch, const std::string& elements) {
    const std::string tensors = "tensors:\n  x: {dtype: int32, shape: [" + elements +
                                "], init: zeros}\n  y: {dtype: int32, shape: [8], formula: \"0\"}\n";
    const std::string run_file = copying_run();
    return {"run", scratch.write("run.yaml", run_file.substr(0, run_file.find("tensors:")) + tensors)};
}

std::ptrdiff_t lines_in(const std::filesystem::path& file) { return std::ranges::count(contents_of(file), '\n'); }

}  // namespace

TEST_CASE("host memory: an input of zeros takes none", "[resources]") {
    const Scratch scratch;
    REQUIRE(run_ascsim(large_input_run(scratch, "8"), scratch.path()).exit_code == 0);
    CHECK(peak_mib(scratch, large_input_run(scratch, "1073741824")) < 100);
}

TEST_CASE("host memory: a workspace takes only what the kernel writes", "[resources]") {
    const Scratch scratch;
    const Words run{"run", example("scale_add"), "--set", "params.N=64", "--set", "workspace=4 GiB"};
    REQUIRE(run_ascsim(run, scratch.path()).exit_code == 0);
    CHECK(peak_mib(scratch, run) < 100);
}

TEST_CASE("host memory: device memory that is untouched or set to zero takes none", "[resources]") {
    const Scratch scratch;
    const Words run{"run", memory_program(), "--", "zeros"};
    REQUIRE(run_ascsim(run, scratch.path()).exit_code == 0);
    CHECK(peak_mib(scratch, run) < 100);
}

TEST_CASE("host memory: ten times the launches take at most twice as much, and are all reported", "[resources]") {
    const Scratch scratch;
    const Finished few = run_ascsim({"run", memory_program(), "-o", "few", "--", "launches", "2"}, scratch.path());
    const int thousand = peak_mib(scratch, {"run", memory_program(), "--", "launches", "1000"});
    CHECK(peak_mib(scratch, {"run", memory_program(), "--", "launches", "10000"}) <= 2 * thousand);

    const std::filesystem::path out = scratch / "ascsim-out";
    CHECK(lines_in(out / "OpBasicInfo.csv") == 1 + 10000);
    CHECK(lines_in(out / "PipeUtilization.csv") == 1 + 10000 / 2 * (1 + 2));
    const nlohmann::json launches = nlohmann::json::parse(contents_of(out / "summary.json")).at("launches");
    REQUIRE(launches.size() == 10000);
    // The launches take turns at one block and two, and each finds new memory.
    CHECK(launches.at(9998).at("block_dim") == 1);
    CHECK(launches.at(9999) == few.summary().at("launches").at(1));
}

TEST_CASE("host memory: small runs of every kind work in 4 GiB of addresses", "[resources]") {
    const Words words =
        GENERATE(Words{"run", example("add")}, Words{"run", example("scale_add")}, Words{"run", example("rms_norm")},
                 Words{"run", example("matmul_relu")}, Words{"sweep", example("add"), "--vary", "block_dim=4,8"},
                 Words{"run", memory_program(), "--", "rounds"});
    const Scratch scratch;
    const Finished run = run_in_4_gib(scratch, words);
    INFO(words[1] << "\n" << run.out << run.err);
    CHECK(run.exit_code == 0);
}

TEST_CASE("host memory: a run that does not fit names the limit, and its hint works", "[resources]") {
    const Scratch scratch;
    Words words = large_input_run(scratch, "2147483648");
    const Finished refused = run_in_4_gib(scratch, words);
    CHECK(refused.exit_code == 4);
    CHECK_THAT(refused.err, ContainsSubstring("for x (8589934592 bytes): `ulimit -v` allows 4096 MiB"));

    const nlohmann::json cycles = run_ascsim(words, scratch.path()).summary().at("launches").at(0).at("cycles");
    words.emplace_back("--timing-only");
    CHECK(run_in_4_gib(scratch, words).summary().at("launches").at(0).at("cycles") == cycles);

    const Finished program = run_in_4_gib(scratch, {"run", memory_program(), "--", "zeros"});
    CHECK(program.exit_code == 4);
    CHECK_THAT(program.err, ContainsSubstring("for aclrtMalloc of 8589934592 bytes: `ulimit -v`"));
}

}  // namespace ascsim::test
