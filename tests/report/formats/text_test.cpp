// What people and editors read: the terminal's report, diagnostics, the names of files, and SARIF.
#include <nlohmann/json.hpp>

#include "sim/base/text.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/formats/sarif.h"
#include "sim/report/formats/terminal.h"
#include "sim/report/formats/text_timeline.h"
#include "sim/report/path_names.h"
#include "tests/report/scripted_chip.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

std::vector<std::string> timeline_rows(int tiles, int buffers, int columns) {
    ScriptedChip chip;
    const LaunchReport& launch = chip.run_tiles(tiles, buffers);
    return split(launch_timeline(launch, {false, columns + 12}), '\n');
}

}  // namespace

TEST_CASE("with one buffer the text timeline shows the pipes taking turns", "[report]") {
    const std::vector<std::string> rows = timeline_rows(2, 1, 20);
    CHECK_THAT(rows.at(0), ContainsSubstring("core0.veccore0, all 0.500 us"));
    CHECK(rows.at(2) == "  MTE2    |1111      1111      |");
    CHECK(rows.at(3) == "  VECTOR  |    1111      1111  |");
    CHECK(rows.at(4) == "  MTE3    |        11        11|");
    CHECK(rows.at(5) == "  overlap  none");
}

TEST_CASE("a long run with two buffers shows a few rounds, in which the pipes overlap", "[report]") {
    const std::vector<std::string> rows = timeline_rows(100, 2, 30);
    CHECK_THAT(rows.at(0), ContainsSubstring("5.875 us to 6.625 us of 12.62 us"));
    CHECK(rows.at(2) == "  MTE2    |2222 1111 2222 1111 2222 1111 |");
    CHECK(rows.at(3) == "  VECTOR  |111 2222 1111 2222 1111 2222 1|");
    CHECK(rows.at(5) == "  overlap  ^^^ ^^^^ ^^^^ ^^^^ ^^^^ ^^^^ ^");
}

TEST_CASE("a mixed kernel's cube and vector cores are shown over the same stretch", "[report]") {
    // The cube core's twenty rounds take 100 cycles each. The vector core works once, from `start`.
    const auto rows_with_vector_work_at = [](std::int64_t start) {
        ScriptedChip chip;
        chip.start({0, 4});
        for (std::int64_t time = 0; time < 2000; time += 100) chip.on(4).run(Pipe::Cube, time, time + 50);
        chip.end_block(2000);
        chip.on(0).run(Pipe::Vector, start, start + 200);
        chip.end_block(2400);
        return launch_timeline(chip.finish(2400), {false, 24});
    };
    CHECK_THAT(rows_with_vector_work_at(900),
               ContainsSubstring("core0.cubecore0, 0.700 us to 1.300 us of 2.000 us") &&
                   ContainsSubstring("core0.veccore0, 0.700 us to 1.300 us of 2.400 us") &&
                   ContainsSubstring("CUBE    |# # # # # # |") && ContainsSubstring("VECTOR  |    ####    |"));
    // No six rounds of the cube core have this work in them.
    CHECK_THAT(rows_with_vector_work_at(2200),
               ContainsSubstring("core0.cubecore0, 0.000 us to 2.400 us; it ends at 2.000 us") &&
                   ContainsSubstring("VECTOR  |           #|"));
}

TEST_CASE("compare --timeline draws two runs on one scale, from their first loads", "[report]") {
    const Scratch folder;
    for (const std::string buffers : {"1", "2"}) {
        run_ascsim({"run", source_folder() / "configs/add.yaml", "--set", "params.N=1048576", "--timing-only", "--set",
                    "defines.BUFFER_NUM=" + buffers, "-o", buffers},
                   folder.path());
    }
    const Finished drawn = run_ascsim({"compare", "--timeline", "1", "2/trace.json"}, folder.path());
    INFO(drawn.out << drawn.err);
    const std::vector<std::string> rows = split(drawn.out, '\n');
    REQUIRE(rows.size() >= 14);
    CHECK(rows[3].starts_with("  MTE2    |111"));
    CHECK(rows[5].ends_with("1|"));
    CHECK(rows[6] == "  overlap  none");
    CHECK(rows[9].starts_with("  MTE2    |111"));
    CHECK_THAT(rows[9], ContainsSubstring("111222"));
    CHECK(rows[11].ends_with(std::string(20, ' ') + "|"));
    CHECK_THAT(rows[12], ContainsSubstring("^"));
    CHECK(rows[13].starts_with("  time    |0 us"));

    folder.write("cut.json", folder.read("1/trace.json").substr(0, 5000));
    folder.write("empty.json", R"({"traceEvents": []})");
    for (const char* other : {"absent", "1/summary.json", "cut.json", "empty.json"}) {
        const Finished refused = run_ascsim({"compare", "--timeline", "1", other}, folder.path());
        CHECK(refused.exit_code == 2);
        CHECK_THAT(refused.err, ContainsSubstring(other));
    }
}

TEST_CASE("the terminal gives times, shares, advice and the checks, with colour only on request", "[report]") {
    ScriptedChip chip;
    chip.run_tiles(4, 1);
    RunResult result = chip.result();
    result.outputs = {{"z", true, 16384, 3, 0.5}, {"w"}};
    result.launches[0].analysis.verdict = "The pipes take turns.";
    result.launches[0].analysis.advice = {{"double-buffer", "Use two buffers.", 0.25, false, {{"kernel.cpp", 9}}}};
    const std::string text = terminal_report(result, {});

    for (const char* part : {"kernel on test, 1 block: 1.500 us (1,000 cycles", "VECTOR   0.400 us  40.0%",
                             "The pipes take turns.", "kernel.cpp:9: advice[double-buffer]: saves about 25%",
                             "z: 3 of 16,384 values are wrong", "w: not checked"}) {
        CHECK_THAT(text, ContainsSubstring(part));
    }
    CHECK_THAT(text, !ContainsSubstring("\033"));
    CHECK_THAT(terminal_report(result, {true}), ContainsSubstring("\033[31m3 of"));
}

TEST_CASE("a program's launches are summed by kernel", "[report]") {
    ScriptedChip chip;
    for (int launch = 0; launch < 20; ++launch) chip.run_tiles(2, 1);
    const std::string text = terminal_report(chip.result(), {});

    CHECK_THAT(text, ContainsSubstring("20 launches, 20.00 us in all"));
    CHECK(text.find("kernel on test") == text.rfind("kernel on test"));
}

TEST_CASE("a diagnostic reads as a compiler's, whatever the source's encoding", "[report]") {
    const Scratch folder;
    const std::string file = folder.write("add.cpp", "first\r\n  Add(z);  // \xd6\xd0\033[2J\r\n");
    const Diagnostic diagnostic{
        Code::Race,      "VECTOR reads early\n  a table",
        "wait for it",   {{file, 2}, {file, 1, "MTE2 writes here"}, {file, 99, "beyond the end"}},
        Severity::Error, 1200};
    const std::string name = short_path(file);

    CHECK(split(diagnostic_text(diagnostic, {}), '\n') ==
          std::vector<std::string>{name + ":2: error[race]: VECTOR reads early (1,200 times)",
                                   "    2 |   Add(z);  // \uFFFD\uFFFD?[2J", "  a table",
                                   name + ":1: note: MTE2 writes here", "    1 | first",
                                   name + ":99: note: beyond the end", "  hint: wait for it", ""});
    CHECK(diagnostic_text({Code::Limit, "too long", "", {}, Severity::Warning}, {}) ==
          "ascsim: warning[limit]: too long\n");
}

TEST_CASE("stable names leave out folders, spaces and all, and nothing else", "[report]") {
    const Scratch folder;
    const std::string data = folder.write("my data/x.bin", "");
    const std::string kernel = folder.write("project/op_kernel/add.cpp", "");

    CHECK(stable_name(kernel) == "op_kernel/add.cpp");
    CHECK(with_stable_names("'" + data + "' is short; see " + kernel + ":3") ==
          "'x.bin' is short; see op_kernel/add.cpp:3");
    CHECK(with_stable_names("N / 8 is 3 GB/s // a comment") == "N / 8 is 3 GB/s // a comment");
    CHECK(short_path((std::filesystem::current_path() / "a/../b.cpp").string()) == "b.cpp");
}

TEST_CASE("the files of a run do not depend on where it runs or where its files lie", "[report]") {
    const Scratch folder;
    const std::filesystem::path copy = folder / "另一个 folder";
    for (const char* file : {"configs/add.yaml", "kernels/add/add.cpp"})
        folder.write(copy / file, contents_of(source_folder() / file));
    // The length leaves a remainder, so there is a diagnostic too.
    const Finished first =
        run_ascsim({"run", source_folder() / "configs/add.yaml", "--set", "params.N=16385"}, folder.path());
    const Finished second =
        run_ascsim({"run", "add.yaml", "--set", "params.N=16385", "-o", "../else where"}, copy / "configs");

    REQUIRE(first.exit_code == 1);
    for (const char* file : {"summary.json", "trace.json", "report.html", "OpBasicInfo.csv", "PipeUtilization.csv"}) {
        INFO(file);
        CHECK((contents_of(first.output_folder / file) == contents_of(second.output_folder / file)));
    }
}

TEST_CASE("SARIF has a rule for each code, and locations that editors can open", "[report]") {
    const std::string file = (std::filesystem::current_path() / "my dir/加.cpp").string();
    const std::vector<Diagnostic> diagnostics{
        {Code::Race, "early", "wait", {{file, 4}, {file, 4, "here"}, {file, 4, "here"}}, Severity::Error, 7},
        {Code::CopyTruncated, "cut", "", {{"/elsewhere/run.yaml"}}, Severity::Warning},
        {Code::Race, "nowhere"}};
    const auto log = nlohmann::json::parse(sarif_json(diagnostics));
    const auto& results = log["runs"][0]["results"];

    CHECK(log["version"] == "2.1.0");
    CHECK(log["runs"][0]["tool"]["driver"]["rules"].size() == 2);
    CHECK(results[0]["message"]["text"] == "early\nHint: wait");
    CHECK(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20dir/%E5%8A%A0.cpp");
    CHECK(results[0]["locations"][0]["physicalLocation"]["region"]["startLine"] == 4);
    CHECK(results[0]["relatedLocations"][0] != results[0]["relatedLocations"][1]);
    CHECK(results[1]["level"] == "warning");
    CHECK(results[1]["locations"][0]["physicalLocation"] ==
          nlohmann::json{{"artifactLocation", {{"uri", "file:///elsewhere/run.yaml"}}}});
    CHECK(results[2]["ruleIndex"] == 0);
}

}  // namespace ascsim::test
