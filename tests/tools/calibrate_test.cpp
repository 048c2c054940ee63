// tools/calibrate on made-up measurements of a chip whose constants are known.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/config/chip_file.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

/// A folder with the chip `secret.yaml`, and what msprof would write about launches on it.
class Laboratory {
public:
    Laboratory() {
        scratch.write("secret.yaml",
                      "extends: 910B1\nname: secret\nclock_mhz: 1500\nlaunch: {fixed: 900 ns, per_block: 45 ns}\n"
                      "memory: {miss_latency: 220 ns, store: {latency: 160 ns}}\n");
    }

    /// Writes NAME.yaml, which is an example with another size.
    void write_run(const std::string& name, const std::string& kernel, int elements, int blocks) const {
        std::string text = contents_of(source_folder() / "configs" / (kernel + ".yaml"));
        const auto set = [&](const std::string& start, const std::string& line) {
            const std::size_t at = text.find("\n" + start) + 1;
            text.replace(at, text.find('\n', at) - at, line);
        };
        set("params:", fmt::format("params: {{N: {}}}", elements));
        set("block_dim:", fmt::format("block_dim: {}", blocks));
        text.replace(text.find("../"), 2, source_folder().string());
        scratch.write(name + ".yaml", text);
    }

    double time_on(const std::string& chip, const std::string& name) const {
        const Finished run =
            run_ascsim({"run", name + ".yaml", "--chip", chip, "--timing-only", "-o", name}, scratch.path());
        REQUIRE(run.exit_code == 0);
        return run.summary().at("launches").at(0).at("duration_us");
    }

    void measure(const std::string& kernel, int elements, int blocks) {
        const std::string name = fmt::format("{}-{}", kernel, blocks);
        write_run(name, kernel, elements, blocks);
        time_on("secret.yaml", name);
        for (const std::string file : {"OpBasicInfo.csv", "PipeUtilization.csv"})
            scratch.write(fmt::format("OPPROF_{}/{}", name, file), scratch.read(fmt::format("{}/{}", name, file)));
        cases_.insert(cases_.end(), {"--measured", name + ".yaml", "OPPROF_" + name});
    }

    Finished calibrate(std::vector<std::string> words = {}) const {
        words.insert(words.begin(),
                     {source_folder() / "tools/calibrate", "--ascsim", ascsim_program(), "-o", "own.yaml"});
        words.insert(words.end(), cases_.begin(), cases_.end());
        return run_command(words, scratch.path());
    }

    Scratch scratch;

private:
    std::vector<std::string> cases_;
};

TEST_CASE("calibrate finds a chip's constants from profiles, and predicts a launch that it was not given",
          "[calibrate]") {
    Laboratory lab;
    lab.measure("add", 16384, 1);
    lab.measure("add", 524288, 32);
    lab.measure("polynomial", 65536, 2);
    lab.measure("polynomial", 196608, 24);
    lab.measure("relu_program", 32768, 1);
    lab.measure("relu_program", 131072, 16);
    const Finished fit = lab.calibrate();
    INFO(fit.out << fit.err);
    REQUIRE(fit.exit_code == 0);
    CHECK_THAT(fit.out, ContainsSubstring("each of 3 kernels left out"));

    const ChipSpec found = load_chip(lab.scratch / "own.yaml");
    const ChipSpec secret = load_chip(lab.scratch / "secret.yaml");
    const auto error = [](Cycles a, Cycles b) {
        return std::abs(static_cast<double>(a.value) / static_cast<double>(b.value) - 1);
    };
    CHECK(found.clock_mhz == 1500);
    CHECK((found.calibrated && found.timing_changes.empty()));
    CHECK(error(found.launch.fixed, secret.launch.fixed) < 0.25);
    CHECK(error(found.launch.per_block, secret.launch.per_block) < 0.25);
    CHECK(error(found.memory.store.latency, secret.memory.store.latency) < 0.25);
    CHECK(found.cube.mmad_latency == secret.cube.mmad_latency);
    CHECK(found.ranges[static_cast<std::size_t>(LaunchClass::Cube)] == 0);
    CHECK(found.ranges[static_cast<std::size_t>(LaunchClass::Scalar)] > Rate::kScale);

    lab.write_run("unseen", "add", 262144, 4);
    const double truth = lab.time_on("secret.yaml", "unseen");
    CHECK(std::abs(lab.time_on("910B1", "unseen") / truth - 1) > 0.15);
    CHECK(std::abs(lab.time_on("own.yaml", "unseen") / truth - 1) < 0.05);
}

TEST_CASE("calibrate refuses a profile of another launch, an unknown key, and to replace a file", "[calibrate]") {
    Laboratory lab;
    lab.measure("add", 16384, 1);
    const auto refusal = [&](const std::vector<std::string>& words) {
        const Finished refused = lab.calibrate(words);
        CHECK(refused.exit_code == 1);
        return refused.err;
    };
    lab.write_run("wider", "add", 16384, 8);
    CHECK_THAT(refusal({"--measured", "wider.yaml", "OPPROF_add-1"}), ContainsSubstring("but wider.yaml has 8"));
    CHECK_THAT(refusal({"--measured", "wider.yaml", "nowhere"}), ContainsSubstring("no such folder"));
    CHECK_THAT(refusal({"--fit", "memory.speed"}), ContainsSubstring("--fit memory.speed"));
    lab.scratch.write("own.yaml", "mine");
    CHECK_THAT(refusal({}), ContainsSubstring("a new file"));
    CHECK(lab.scratch.read("own.yaml") == "mine");
}

}  // namespace
}  // namespace ascsim::test
