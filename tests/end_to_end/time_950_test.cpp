// Rules of the Ascend 950's timing that its measured cases do not pin down.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

nlohmann::json launch_on_950(const std::string& entry, int size, const std::string& setting = "chip.clock_mhz=1650") {
    const Scratch folder;
    folder.write("run.yaml",
                 nlohmann::json{{"kernel", (source_folder() / "tests/cases/registers/timing.cpp").string()},
                                {"entry", entry},
                                {"chip", "ascend950"},
                                {"args", {{"size", size}}},
                                {"tensors", {{"x", {{"dtype", "float"}, {"shape", {65536}}, {"init", "zeros"}}}}}}
                     .dump());
    const Finished run = run_ascsim({"run", "run.yaml", "--no-trace", "--no-checks", "--set", setting}, folder.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.summary().at("launches").at(0);
}

std::int64_t cycles_on_950(const std::string& entry, int size) { return launch_on_950(entry, size).at("cycles"); }

TEST_CASE("a strided register load takes a cycle for each block in one bank", "[timing]") {
    // A load holds its port for two cycles anyway. There are 16 banks.
    const std::int64_t dense = cycles_on_950("strided_loads", 1);
    CHECK(cycles_on_950("strided_loads", 17) == dense);
    CHECK(cycles_on_950("strided_loads", 8) - dense == 100 * (4 - 2));
    CHECK(cycles_on_950("strided_loads", 16) - dense == 100 * (8 - 2));
}

TEST_CASE("two loads and a store of a tensor call share UB's two ports on the 950", "[timing]") {
    const auto cycles = [](int repeats) {
        return launch_on_950("tensor_add", repeats, "chip.banks.read_write_conflict=0").at("cycles").get<int>();
    };
    CHECK(cycles(200) - cycles(100) == 150);
}

TEST_CASE("arrays that lie a whole data cache apart do not evict each other", "[timing]") {
    constexpr int kFloatsInCache = 128 * 1024 / 4;
    CHECK(cycles_on_950("two_arrays", kFloatsInCache) == cycles_on_950("two_arrays", kFloatsInCache + 32));
}

TEST_CASE("only a launch that uses the register unit pays for its first function", "[timing]") {
    const auto [entry, more] = GENERATE(
        table<std::string, double>({{"tensor_add", 2}, {"strided_loads", 2}, {"copy_only", 0}, {"two_arrays", 0}}));
    const auto duration = [name = entry](const std::string& time) {
        return launch_on_950(name, 8, "chip.launch.first_function=" + time).at("duration_us").get<double>();
    };
    CHECK(std::abs(duration("2000 ns") - duration("0") - more) < 0.002);
}

}  // namespace
}  // namespace ascsim::test
