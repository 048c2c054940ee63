// report.html in headless Chromium. page_check.mjs uses the page and reports what it saw.
#include "sim/report/page/html.h"

#include <nlohmann/json.hpp>

#include "tests/report/scripted_chip.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

constexpr const char* kMarkup = "</script><img src=x onerror=\"window.injected=1\"><!-- /*DATA*/";

RunResult advised_run(const Scratch& folder, int tiles) {
    const std::string file = folder.write(
        "<b>kernel.cpp", std::string("InitBuffer();\nLoad();\nAdd(z, x, y);  // ") + kMarkup + "\nStore();\n}\n");
    ScriptedChip chip(file);
    chip.run_tiles(tiles, 1);
    RunResult result = chip.result();
    result.launches[0].kernel = kMarkup;
    result.diagnostics = {{Code::Race, kMarkup, kMarkup, {{file, 4}, {file, 2, kMarkup}}}};
    result.launches[0].analysis = {"MTE2",
                                   "The pipes take turns.",
                                   {{"MTE2", {}, 0.4}},
                                   {{"MTE2", {file, 2}, 0.4}},
                                   {{"double-buffer", kMarkup, 0.25, false, {{file, 1}}}},
                                   Roofline{"vector operations", 512, 2048, 1e5, 1e4, 0.2}};
    return result;
}

}  // namespace

TEST_CASE("the page of a long run is no larger than that of a run a tenth as long", "[report]") {
    const Scratch folder;
    const std::size_t size = report_html(advised_run(folder, 5000)).size();
    CHECK(size < 500000);
    CHECK(report_html(advised_run(folder, 50000)).size() < size + 1000);
}

TEST_CASE("report.html works offline, shows the line of a clicked slice, and keeps text as text", "[report][browser]") {
    if (!is_installed("node") || !is_installed("chromium")) {
        skip("it needs node and chromium");
        return;
    }
    const Scratch folder;
    const RunResult invalid{Status::Invalid, "", {}, {}, {{Code::InvalidInput, "no such key"}}};
    const Finished browser = run_command({"node", source_folder() / "tests/report/page/page_check.mjs",
                                          folder.write("short.html", report_html(advised_run(folder, 4))),
                                          folder.write("long.html", report_html(advised_run(folder, 20000))),
                                          folder.write("invalid.html", report_html(invalid))},
                                         folder.path());
    INFO(browser.err);
    REQUIRE(browser.exit_code == 0);
    const auto seen = nlohmann::json::parse(browser.out);

    CHECK(seen["errors"].empty());
    CHECK(seen["requests"].size() == 3);
    CHECK(seen["sections"] == nlohmann::json{"verdict", "timeline", "source", "memory", "balance", "roofline"});
    CHECK(seen["title"] == kMarkup);
    CHECK(seen["injected"] == false);
    CHECK_THAT(seen["verdict"], ContainsSubstring("The pipes take turns.") && ContainsSubstring("saves about 25%"));
    CHECK(seen["lineAtFirst"] == "4");
    CHECK(seen["lineClicked"] == "3");
    CHECK_THAT(seen["slice"], ContainsSubstring("Add on VECTOR: 100 cycles") && ContainsSubstring(kMarkup));
    CHECK(seen["spans"] == nlohmann::json{1000, 800, 400});
    CHECK(seen["startAfterDrag"] > seen["startBeforeDrag"]);
    CHECK(seen["longSpan"] == 5000000);
    CHECK(seen["longPaintedAtEnd"] == true);
    CHECK_THAT(seen["invalid"], ContainsSubstring("no such key"));
}

}  // namespace ascsim::test
