// `ascsim compare`, on output folders and on profiles in the vendor's formats. The measured figures are made up.
#include <algorithm>

#include "sim/report/output_folder.h"
#include "tests/report/scripted_chip.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

/// Holds `one` and `two`: four tiles with that many buffers. They take 1.5 us and 1.125 us, and VECTOR 0.4 us.
struct TwoRuns : Scratch {
    TwoRuns() {
        add("one", 1);
        add("two", 2);
    }

    void add(const std::string& name, int buffers, int moved_by = 0) const {
        ScriptedChip chip;
        chip.run_tiles(4, buffers);
        RunResult result = chip.result();
        result.launches[0].kernel = "add_custom";
        for (LineReport& line : result.launches[0].lines) line.at.line += moved_by;
        std::filesystem::create_directory(path() / name);
        write_reports(result, path() / name);
    }

    /// Standard output, with single spaces between the columns.
    std::string compare(const std::string& a, const std::string& b) const {
        Finished run = run_ascsim({"compare", a, b}, path());
        INFO(run.err);
        REQUIRE(run.exit_code == 0);
        run.out.erase(std::unique(run.out.begin(), run.out.end(), [](char x, char y) { return x == ' ' && y == ' '; }),
                      run.out.end());
        return run.out;
    }

    std::string refusal(const std::string& other) const {
        const Finished run = run_ascsim({"compare", "one", other}, path());
        CHECK(run.exit_code == 2);
        return run.err;
    }
};

std::string as_utf16(std::string_view ascii) {
    std::string bytes = "\xff\xfe";
    for (const char character : ascii) bytes.append({character, '\0'});
    return bytes;
}

}  // namespace

TEST_CASE("compare sets two runs side by side, by pipe and by line", "[report]") {
    const TwoRuns runs;
    const std::string text = runs.compare("one", "two");
    for (const char* row : {"duration 1.500 us 1.125 us -25.0%", "VECTOR 0.400 us 0.400 us +0.0%",
                            "kernel.cpp:3 VECTOR wait 0.400 us 0.175 us -56.2%", "B is 1.33 times faster than A"}) {
        CHECK_THAT(text, ContainsSubstring(row));
    }
}

TEST_CASE("compare follows a call that an edit moved", "[report]") {
    const TwoRuns runs;
    runs.add("edited", 1, 10);
    CHECK_THAT(runs.compare("one", "edited"),
               ContainsSubstring("kernel.cpp:3 -> kernel.cpp:13 VECTOR Add 0.400 us 0.400 us"));
}

TEST_CASE("compare gives the error against msprof's files, however they were saved", "[report]") {
    const TwoRuns runs;
    const std::string basic =
        "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Current Freq,\n"
        "AddCustom_9f2c_1,vector,2.000000,2,NA,1800,\n";
    const std::string pipes =
        "block_id,sub_block_id,aic_time(us),aiv_vec_time(us),aiv_time(us),aiv_scalar_ratio,\n"
        "0,vector0,NA,0.4,1.0,0.1,\n1,vector0,NA,0.6,1.5,0.1,\n";
    SECTION("as the profiler leaves them") {
        runs.write("chip/OPPROF_20260101_XYZ/AddCustom/0/OpBasicInfo_20260101.csv", basic);
        runs.write("chip/OPPROF_20260101_XYZ/AddCustom/0/PipeUtilization_20260101.csv", pipes);
        runs.write("chip/OPPROF_20260101_XYZ/AddCustom/0/Memory_20260101.csv",
                   "block_id,aiv_time(us),aiv_mte2_ratio\n0,9,1\n");
    }
    SECTION("from a spreadsheet") {
        runs.write("chip/basic.CSV",
                   "\xef\xbb\xbf\"op name\",\"Task Duration (us)\",Block Dim,\xe5\xa4\x87\xe6\xb3\xa8\r\n"
                   "\"AddCustom, tuned\", 2 ,2,\r\n\r\n");
        runs.write("chip/pipes.csv", "block_id;aiv_time(us);aiv_vec_ratio;aiv_scalar_ratio\r\n0;1,25;40%;0,1\r\n");
    }
    SECTION("as UTF-16 with tabs") {
        std::string tabbed = pipes;
        std::replace(tabbed.begin(), tabbed.end(), ',', '\t');
        runs.write("chip/OpBasicInfo.csv", as_utf16(basic));
        runs.write("chip/PipeUtilization.csv", as_utf16(tabbed));
    }
    const std::string text = runs.compare("one", "chip");
    for (const char* row : {"duration 1.500 us 2.000 us -25.0%", "vector core time 1.000 us 1.250 us -20.0%",
                            "VECTOR 0.400 us 0.500 us -20.0%", "25.0% below the measured", "differ in block_dim"}) {
        CHECK_THAT(text, ContainsSubstring(row));
    }
    CHECK_THAT(runs.compare("chip", "one"), ContainsSubstring("duration 2.000 us 1.500 us -25.0%"));
}

TEST_CASE("compare finds the kernel in a whole application's profile, and takes its median launch", "[report]") {
    const TwoRuns runs;
    runs.write("app/op_summary_1.csv",
               "Op Name,Task Duration(us),Input Shapes,aicore_time(us),aic_mac_time(us),aiv_time(us),aiv_vec_time(us)\n"
               "MatMul,70\t,\"8,2048;8,2048\",60,50,0,0\n"
               "_Z10add_customPhS_,9,N/A,0,0,8,0.1\n_Z10add_customPhS_,1.2,N/A,0,0,1,0.8\n_Z10add_customPhS_,1.1,N/"
               "A,0,0,1,0.1\n");
    const std::string text = runs.compare("one", "app");
    for (const char* row : {"B's median of 3 launches", "duration 1.500 us 1.200 us +25.0%",
                            "VECTOR 0.400 us 0.800 us -50.0%", "Only in B: MatMul"}) {
        CHECK_THAT(text, ContainsSubstring(row));
    }
    CHECK_THAT(text, !ContainsSubstring("cube core"));
}

TEST_CASE("our own CSV files read back with no error", "[report]") {
    const TwoRuns runs;
    std::filesystem::remove(runs / "two/summary.json");
    runs.add("again", 2);
    CHECK_THAT(runs.compare("again", "two"), ContainsSubstring("MTE3 0.200 us 0.200 us +0.0%"));
}

TEST_CASE("compare names what it cannot read", "[report]") {
    const TwoRuns runs;
    runs.write("empty/notes.csv", "");
    runs.write("bad/OpBasicInfo.csv", "Op Name,Task Duration(us)\n\nadd,fast\n");
    runs.write("cut/summary.json", runs.read("one/summary.json").substr(0, 200));
    runs.write("others/op_summary.csv", "Op Name,Task Duration(us)\nMul,1\nSub,2\n");

    CHECK_THAT(runs.refusal("missing"), ContainsSubstring("missing: error[invalid-input]: there is no such folder"));
    CHECK_THAT(runs.refusal("empty"), ContainsSubstring("neither a summary.json nor"));
    CHECK_THAT(runs.refusal("bad"), ContainsSubstring("OpBasicInfo.csv:3: ") && ContainsSubstring("not 'fast'"));
    CHECK_THAT(runs.refusal("cut"), ContainsSubstring("not a summary from ascsim"));
    CHECK_THAT(runs.refusal("others"), ContainsSubstring("no kernel in common") && ContainsSubstring("Mul, Sub"));
}

}  // namespace ascsim::test
