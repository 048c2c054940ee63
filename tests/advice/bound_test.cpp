// The critical path, and the bound that it gives.
#include <random>

#include "sim/advice/path/path_tree.h"
#include "tests/advice/launches.h"

namespace ascsim::test {
namespace {

TEST_CASE("compacting the path tree changes no chain's totals", "[advice]") {
    constexpr PathTree::Key kKeys = 7;
    struct Chain {
        PathTree::Tip tip;
        std::map<PathTree::Key, std::int64_t> totals;
    };
    PathTree tree;
    std::vector<Chain> chains(9, Chain{tree.restart(Cycles(0)), {}});
    std::mt19937 random(1);
    int compactions = 0;
    for (int step = 0; step < 100000; ++step) {
        Chain& chain = chains[random() % chains.size()];
        if (random() % 50 == 0) chain = chains[random() % chains.size()];
        const auto key = static_cast<PathTree::Key>(random() % kKeys);
        const Cycles length(1 + random() % 9);
        chain.tip = tree.extend(chain.tip, key, chain.tip.time + length);
        chain.totals[key] += length.value;
        if (!tree.crowded()) continue;
        ++compactions;
        tree.compact([&](const auto& visit) {
            for (Chain& each : chains) visit(each.tip);
        });
    }
    CHECK(compactions > 1);
    for (const Chain& chain : chains) {
        std::map<PathTree::Key, std::int64_t> totals;
        for (const auto& [key, time] : tree.totals(chain.tip)) totals[key] = time.value;
        CHECK(totals == chain.totals);
    }
}

TEST_CASE("the bound names what a kernel was built to wait for, and the path covers its whole duration", "[advice]") {
    const std::map<std::string, std::string> kernels{
        {"LAUNCH", "blocks=1 length=256 tile=256"},
        {"LATENCY", "blocks=2 length=1048576 tile=256"},
        {"SCALAR", "blocks=1 length=4096 tile=1024 rounds=0"},
        {"MTE2", "blocks=1 length=1048576 tile=16384 buffers=2"},
        {"VECTOR", "blocks=1 length=262144 tile=8192 buffers=2 rounds=64"},
        {"GM_BANDWIDTH", "blocks=48 length=16777216 tile=16384 buffers=2"}};
    for (const auto& kernel : kernels) {
        INFO(kernel.second);
        const nlohmann::json launch = analysed("queued", kernel.second, {"--timing-only", "--no-trace"});
        CHECK(launch.at("bound") == kernel.first);
        double covered = 0;
        for (const nlohmann::json& part : launch.at("critical_path").at("resources"))
            covered += part.at("share").get<double>();
        CHECK(covered == Approx(1).margin(0.001));
    }
}

TEST_CASE("a pipe that is always busy has its busy time on the path, at its line", "[advice]") {
    const nlohmann::json launch = analysed("queued", "blocks=1 length=262144 tile=8192 buffers=2 rounds=64");
    const nlohmann::json& line = launch.at("critical_path").at("lines").at(0);
    const double busy = launch.at("pipes").at("VECTOR").at("busy_us");
    CHECK(marker_at(line) == "sum");
    CHECK(line.at("share").get<double>() == Approx(busy / launch.at("duration_us").get<double>()).margin(0.002));
}

TEST_CASE("a stream from HBM is as near the roofline as its bytes over HBM's rate", "[advice]") {
    const nlohmann::json launch = analysed("queued", "blocks=48 length=16777216 tile=16384 buffers=2",
                                           {"--timing-only", "--no-trace", "--set", "chip.memory.hbm_rate=1000 GB/s"});
    // Two inputs of 32 MiB, at 10^6 bytes a microsecond. The result stays in L2.
    const double least_us = 2 * 33554432 / 1e6;
    CHECK(launch.at("roofline").at("attained").get<double>() ==
          Approx(least_us / launch.at("duration_us").get<double>()).margin(0.002));
}

}  // namespace
}  // namespace ascsim::test
