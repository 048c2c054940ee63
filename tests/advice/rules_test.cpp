// Each rule's predicted gain against what taking its advice really gains, and when a rule has to keep quiet.
#include <algorithm>

#include "sim/advice/rules/rules.h"
#include "sim/base/text.h"
#include "tests/advice/launches.h"

namespace ascsim::test {
namespace {

/// A line of pairs.txt.
struct Pair {
    std::string entry;
    std::string marker;
    std::string settings;
    std::string change;
    std::string words;
};

std::vector<Pair> pairs_for(const std::string& rule) {
    std::vector<Pair> pairs;
    std::istringstream table(contents_of(source_folder() / "tests/advice/pairs.txt"));
    for (std::string line; std::getline(table, line);) {
        std::vector<std::string> cells;
        std::istringstream row(line);
        for (std::string cell; std::getline(row, cell, '|');) cells.emplace_back(trim(cell));
        cells.resize(6);
        if (cells[0] == rule) pairs.push_back({cells[1], cells[2], cells[3], cells[4], cells[5]});
    }
    return pairs;
}

std::string change_as_advised(const Pair& pair, const std::string& message) {
    std::string change = pair.change;
    if (pair.words.empty()) return change;
    const std::size_t words = message.find(pair.words + " ");
    REQUIRE(words != std::string::npos);
    return change.replace(change.find('?'), 1, std::to_string(std::stoi(message.substr(words + pair.words.size()))));
}

void check_pair(const std::string& rule, const Pair& pair) {
    INFO(rule << " on " << pair.entry << " " << pair.settings);
    const nlohmann::json before = analysed(pair.entry, pair.settings);
    const nlohmann::json advice = advice_of(before, rule);
    REQUIRE(advice.is_object());
    const nlohmann::json after =
        analysed(pair.entry, pair.settings + " " + change_as_advised(pair, advice.at("message")));

    const double gained = 1 - after.at("duration_us").get<double>() / before.at("duration_us").get<double>();
    CHECK(gained > 0);
    CHECK(advice.at("gain").get<double>() == Approx(gained).margin(advice.at("estimated") ? 0.1 : 0.05));
    CHECK(advice_of(after, rule).is_null());
    CHECK(std::ranges::any_of(advice.at("locations"), [&](const nlohmann::json& location) {
        return pair.marker == "any" || marker_at(location) == pair.marker;
    }));
}

TEST_CASE("each rule names its line, predicts its gain, and is quiet once followed", "[advice]") {
#define ASCSIM_RULE_NAME(name, function) name,
    for (const std::string rule : {ASCSIM_ADVICE_RULES(ASCSIM_RULE_NAME)}) {
        DYNAMIC_SECTION(rule) {
            const std::vector<Pair> pairs = pairs_for(rule);
            CHECK(pairs.size() >= 3);
            for (const Pair& pair : pairs) check_pair(rule, pair);
        }
    }
#undef ASCSIM_RULE_NAME
}

TEST_CASE("a kernel that saturates HBM is not told to double-buffer", "[advice]") {
    const nlohmann::json launch = analysed("queued", "blocks=48 length=67108864 tile=16384", {"--timing-only"});
    CHECK(launch.at("bound") == "GM_BANDWIDTH");
    CHECK(advice_of(launch, "double-buffer").is_null());
    CHECK(advice_of(launch, "bypass-l2").is_object());
}

TEST_CASE("double-buffer keeps the tile size if UB has room, and otherwise halves it", "[advice]") {
    const auto message = [](const std::string& tile) {
        const nlohmann::json launch = analysed("queued", "blocks=1 length=327680 rounds=4 tile=" + tile);
        return advice_of(launch, "double-buffer").at("message").get<std::string>();
    };
    CHECK_THAT(message("16384"), ContainsSubstring("keep the tile size; the buffers then take 192 KiB"));
    CHECK_THAT(message("20480"), ContainsSubstring("halve the tile size to make room; the buffers then take 120 KiB"));
}

TEST_CASE("no advice needs more of UB than there is", "[advice]") {
    // Six buffers of 32 KiB fill it, and their banks conflict.
    const nlohmann::json launch = analysed("queued", "blocks=1 length=262144 tile=16384 buffers=2 rounds=32");
    for (const char* rule : {"larger-tiles", "larger-copies", "bank-conflict", "double-buffer"})
        CHECK(advice_of(launch, rule).is_null());
}

TEST_CASE("a launch with an error gets a bound but no advice", "[advice]") {
    const Scratch scratch;
    const Finished run = launch_advice_kernel(scratch, "queued", "blocks=1 length=16384 tile=256",
                                              {"--no-trace", "--set", "tensors.z.formula=x + 1"});
    REQUIRE(run.exit_code == 1);
    const nlohmann::json launch = run.summary().at("launches").at(0);
    CHECK(launch.at("bound") == "LATENCY");
    CHECK(launch.at("advice").empty());
}

TEST_CASE("only --timing-only with --no-trace leaves the advice out", "[advice]") {
    const std::string settings = "blocks=8 length=16384 tile=256";
    const nlohmann::json full = analysed("queued", settings);
    const nlohmann::json bare = analysed("queued", settings, {"--timing-only", "--no-trace"});
    CHECK_FALSE(full.at("advice").empty());
    CHECK(analysed("queued", settings, {"--timing-only"}).at("advice") == full.at("advice"));
    CHECK(bare.at("advice").empty());
    CHECK(bare.at("critical_path") == full.at("critical_path"));
}

}  // namespace
}  // namespace ascsim::test
