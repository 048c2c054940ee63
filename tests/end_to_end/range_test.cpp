// The range of a launch's time, its caveats, and the ties that tune takes from it.
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

constexpr const char* kRangesByClass = "chip.ranges={library: 2, cube: 1.5, scalar: 1.4, vector: 1.25, copy: 1.1}";

nlohmann::json launch_with(const std::string& name, std::vector<std::string> options = {}) {
    const Scratch scratch;
    options.insert(options.begin(), {"run", example(name), "--timing-only", "--no-trace"});
    return run_ascsim(options, scratch.path()).summary().at("launches").at(0);
}

TEST_CASE("a launch's range is its class's factor either side of its time", "[end_to_end][range]") {
    struct Row {
        const char* run;
        const char* setting;
        const char* launch_class;
        double factor;
    };
    for (const Row& row : {Row{"softmax", "seed=1", "library", 2}, Row{"matmul", "seed=1", "cube", 1.5},
                           Row{"add", "seed=1", "scalar", 1.4}, Row{"polynomial", "seed=1", "vector", 1.25},
                           Row{"add", "params.N=1048576", "copy", 1.1}}) {
        const nlohmann::json launch = launch_with(row.run, {"--set", row.setting, "--set", kRangesByClass});
        const double time = launch.at("duration_us");
        CHECK(launch.at("class") == row.launch_class);
        // A chip's factors are fixed point.
        CHECK(launch.at("duration_range_us").at(0).get<double>() == Approx(time / row.factor).epsilon(1e-3));
        CHECK(launch.at("duration_range_us").at(1).get<double>() == Approx(time * row.factor).epsilon(1e-3));
    }
}

TEST_CASE("there is no range without measurements of such a chip", "[end_to_end][range]") {
    CHECK(launch_with("add").at("duration_range_us").is_array());
    CHECK(launch_with("add", {"--chip", "910B2"}).at("duration_range_us").is_array());
    for (const std::string chip : {"310B1", "310P3", "910A"})
        CHECK(launch_with("add", {"--chip", chip}).at("duration_range_us").is_null());
    CHECK(launch_with("add", {"--set", "chip.clock_mhz=900"}).at("duration_range_us").is_null());
    CHECK(launch_with("add", {"--set", "chip.ranges.scalar=null"}).at("duration_range_us").is_null());
}

TEST_CASE("a launch's caveats name the library calls that it makes", "[end_to_end][range]") {
    CHECK(launch_with("polynomial").at("caveats").empty());
    CHECK_THAT(launch_with("softmax").at("caveats").dump(), ContainsSubstring("SoftMax"));
    CHECK_THAT(launch_with("matmul_relu").at("caveats").dump(), ContainsSubstring("Matmul"));
}

TEST_CASE("tune's ties are the points within the best's range, unless --tie says otherwise", "[end_to_end][range]") {
    const auto ties = [](const std::string& factor, std::vector<std::string> options) {
        const Scratch scratch;
        options.insert(options.begin(), {"tune", example("polynomial"), "--vary", "block_dim=4,8", "--set",
                                         "chip.ranges.vector=" + factor});
        return run_ascsim(options, scratch.path()).out.find(" tie\n") != std::string::npos;
    };
    // Half the cores take more than 1.2 times as long, and less than twice.
    CHECK(ties("2", {}));
    CHECK_FALSE(ties("1.2", {}));
    CHECK_FALSE(ties("2", {"--tie", "20"}));
    CHECK_FALSE(ties("null", {}));
}

}  // namespace
}  // namespace ascsim::test
