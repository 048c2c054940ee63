// The shapes of kernel on which a rule's usual advice would do harm or gain nothing.
#include "tests/advice/launches.h"

namespace ascsim::test {
namespace {

std::string message_for(const std::string& rule, const std::string& entry, const std::string& settings) {
    const nlohmann::json advice = advice_of(analysed(entry, settings), rule);
    return advice.is_null() ? "" : advice.at("message").get<std::string>();
}

std::string first_code(const std::string& entry, const std::string& settings) {
    const Scratch scratch;
    const nlohmann::json diagnostics = launch_advice_kernel(scratch, entry, settings).summary().at("diagnostics");
    return diagnostics.empty() ? "" : diagnostics.at(0).at("code").get<std::string>();
}

/// Checks the promise against a launch with `change` added to the settings.
void check_promise(const std::string& rule, const std::string& entry, const std::string& settings,
                   const std::string& change) {
    const nlohmann::json before = analysed(entry, settings);
    const double gained = 1 - analysed(entry, settings + " " + change).at("duration_us").get<double>() /
                                  before.at("duration_us").get<double>();
    CHECK(advice_of(before, rule).at("gain").get<double>() == Approx(gained).margin(0.05));
}

TEST_CASE("a barrier between a store and an atomic add to it is narrowed, not removed", "[advice]") {
    CHECK_THAT(message_for("needless-barrier", "fenced", "blocks=1 length=32768 tile=1024 sides=2 shape=2"),
               ContainsSubstring("PipeBarrier<PIPE_MTE3>"));
}

TEST_CASE("vector calls need a barrier of their own only without auto-sync", "[advice]") {
    const std::string settings = "blocks=1 length=32768 tile=1024 sides=2";
    CHECK_THAT(message_for("needless-barrier", "fenced", settings + " auto_sync=0"), ContainsSubstring("<PIPE_V>"));
    CHECK_THAT(message_for("needless-barrier", "fenced", settings),
               ContainsSubstring("MTE2_V") && !ContainsSubstring("<PIPE_V>"));
}

TEST_CASE("a barrier stays if a flag word for another core follows it", "[advice]") {
    CHECK(first_code("handing_over", "blocks=2 length=32768 barrier=0") == "gm-race");
    CHECK(message_for("needless-barrier", "handing_over", "blocks=2 length=32768").empty());
}

TEST_CASE("a barrier in a function stays if one caller needs it", "[advice]") {
    CHECK(message_for("needless-barrier", "wrapped", "blocks=1 length=32768").empty());
}

TEST_CASE("work after the record's end keeps a barrier, and is not promised the gain", "[advice]") {
    const std::string settings = "blocks=1 length=320000 first=20000 second=12000";
    CHECK_THAT(message_for("needless-barrier", "two_loops", settings), ContainsSubstring("after the loop"));
    check_promise("needless-barrier", "two_loops", settings, "barrier=0");
}

TEST_CASE("double-buffer doubles only as many queues as there are event ids for", "[advice]") {
    const std::string settings = "blocks=1 length=65536 tile=2048 inputs=5 rounds=12";
    CHECK(first_code("stream", settings + " doubled=127") == "event-ids-exhausted");
    CHECK_THAT(message_for("double-buffer", "stream", settings),
               ContainsSubstring("only at lines") && ContainsSubstring("too few event ids"));
    // The output and three inputs: 3 * 2 + 2 ids of V_MTE2.
    check_promise("double-buffer", "stream", settings, "doubled=15");
}

TEST_CASE("double-buffer leaves a queue alone whose single buffer orders stores or keeps data", "[advice]") {
    for (const std::string form : {"0", "1"}) {
        const std::string settings = "blocks=1 length=32768 random=1 form=" + form;
        INFO(settings);
        CHECK_FALSE(first_code("reusing", settings + " buffers=2").empty());
        const nlohmann::json advice = advice_of(analysed("reusing", settings), "double-buffer");
        CHECK((advice.is_null() || advice.at("locations").size() == 1));
        if (!advice.is_null()) CHECK(marker_at(advice.at("locations").at(0)) == "reused input");
    }
}

TEST_CASE("a second buffer does not let the calls of one tile overlap", "[advice]") {
    check_promise("double-buffer", "queued", "blocks=1 length=262144 tile=4096 rounds=12", "buffers=2");
}

TEST_CASE("tiles grow into spare room, and buffers that are not full do not grow", "[advice]") {
    const std::string rows = "blocks=1 length=65536 tile=64 room=16384";
    CHECK_THAT(message_for("larger-copies", "stream", rows),
               ContainsSubstring("256 times") && ContainsSubstring("keep their size"));
    check_promise("larger-copies", "stream", rows, "tile=16384");
    CHECK_THAT(message_for("double-buffer", "stream", "blocks=1 length=65536 tile=2048 room=40960"),
               ContainsSubstring("halve the length"));
}

TEST_CASE("a buffer of a tile's size grows with the tile, even if the loop does not use it", "[advice]") {
    // Three buffers of 10 KiB, of which one is idle. Eight times two of them would fit.
    CHECK_THAT(message_for("larger-copies", "stream", "blocks=1 length=163840 tile=5120 work=2 rounds=0"),
               ContainsSubstring("4 times"));
}

TEST_CASE("a pool is told to grow with its buffers", "[advice]") {
    CHECK_THAT(message_for("larger-copies", "pooled", "blocks=1 length=32768"), ContainsSubstring("TBufPool"));
}

TEST_CASE("tiles do not grow beyond a call's 255 repeats, or over a store that the next pass reads", "[advice]") {
    CHECK_THAT(message_for("larger-copies", "stream", "blocks=1 length=262144 tile=128 work=3"),
               ContainsSubstring("128 times"));
    CHECK(message_for("larger-copies", "stream", "blocks=1 length=16384 tile=128 lag=2").empty());
}

TEST_CASE("more-cores is for loops whose passes are independent, or only add up", "[advice]") {
    const auto message = [](const std::string& form) {
        return message_for("more-cores", "serial", "blocks=1 length=65536 form=" + form);
    };
    for (const std::string form : {"0", "2", "3"}) CHECK(message(form).empty());
    CHECK_THAT(message("1"), ContainsSubstring("combine the blocks' results"));
    CHECK_THAT(message("4"), ContainsSubstring("64-byte lines"));
    CHECK(message_for("more-cores", "phased", "blocks=1 length=65536 tiles=64 tile=1024 carry=1").empty());
}

TEST_CASE("more-cores gives a mixed kernel no more blocks than there are cube cores", "[advice]") {
    const Scratch scratch;
    const std::string tensor = "{dtype: half, shape: [1920, 1024], init: zeros, output: true}\n";
    const std::string run = "kernel: " + (advice_kernels().parent_path() / "mixed.cpp").string() +
                            "\nblock_dim: 2\nargs: {tiles: 1920}\ntensors:\n  x: " + tensor + "  z: " + tensor;
    const Finished finished = run_ascsim({"run", scratch.write("run.yaml", run), "--no-trace"}, scratch.path());
    CHECK_THAT(advice_of(finished.summary().at("launches").at(0), "more-cores").at("message").get<std::string>(),
               ContainsSubstring("Launch 24 blocks"));
}

}  // namespace
}  // namespace ascsim::test
