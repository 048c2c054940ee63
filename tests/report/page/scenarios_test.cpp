// The pages and plots of real runs, in headless Chromium. scenarios.mjs uses and judges them.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {

TEST_CASE("report.html and sweep.svg hold up when they are used in a browser", "[report][browser]") {
    if (!is_installed("node") || !is_installed("chromium")) {
        skip("it needs node and chromium");
        return;
    }
    const Scratch folder;
    const auto make = [&](const std::vector<std::string>& arguments, int exit_code) {
        const Finished run = run_ascsim(arguments, folder.path());
        INFO(run.out << run.err);
        REQUIRE(run.exit_code == exit_code);
    };
    const std::string program = source_folder() / "tests/report/page/launches.asc";
    const std::string add = source_folder() / "configs/add.yaml";
    make({"run", source_folder() / "configs/matmul_relu.yaml", "--timing-only", "--no-trace", "-o", "matmul"}, 0);
    make({"run", program, "-o", "thirteen", "--", "13", "11", "3", "0", "0"}, 1);
    make({"run", program, "-o", "many", "--", "120", "90", "110", "70", "0"}, 1);
    make({"run", program, "-o", "deadlock", "--", "1", "0", "0", "0", "1"}, 1);
    make({"sweep", add, "--vary", "block_dim=1..32:x2", "--vary", "tiling.tileNum=1..128:x2", "-o", "tilings"}, 0);
    make({"sweep", add, "--vary", "tiling.tileNum=1..8", "--vary", "block_dim=1..8", "-o", "failing"}, 0);
    make({"sweep", add, "--vary", "tensors.x.init=random,a<b>&", "--set", "params.N=7", "-o", "hopeless"}, 0);

    const Finished browser =
        run_command({"node", source_folder() / "tests/report/page/scenarios.mjs", folder.path()}, folder.path());
    INFO(browser.err);
    REQUIRE(browser.exit_code == 0);
    const auto outcomes = nlohmann::json::parse(browser.out);
    REQUIRE_FALSE(outcomes.empty());
    for (const auto& outcome : outcomes.items()) {
        INFO(outcome.key());
        CHECK(outcome.value().get<std::string>() == "ok");
    }
}

}  // namespace ascsim::test
