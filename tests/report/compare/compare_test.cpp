// `ascsim compare`, on output folders and on profiles in the vendor's formats. The measured figures are made up.
#include <algorithm>
#include <functional>

#include "sim/report/compare/kernel_names.h"
#include "sim/report/folder/output_folder.h"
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

    void add(const std::string& name, int buffers, int moved_by = 0,
             const std::function<void(RunResult&)>& change = {}) const {
        ScriptedChip chip;
        chip.run_tiles(4, buffers);
        RunResult result = chip.result();
        result.launches[0].kernel = "add_custom";
        for (LineReport& line : result.launches[0].lines) line.at.line += moved_by;
        if (change) change(result);
        std::filesystem::create_directories(path() / name);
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

    std::string compare_with(const std::string& csv) const {
        write("profile.csv", csv);
        return compare("one", "profile.csv");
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
    SECTION("in GBK") {
        runs.write("chip/basic.csv",
                   "Op Name,Task Duration(us),Block Dim,\xB1\xB8\xD7\xA2\r\nAddCustom,2,2,\xD5\x5C\r\n");
        runs.write("chip/pipes.csv", "\xB1\xEA\xCC\xE2\r\n" + pipes);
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

TEST_CASE("compare gives no speed-up for a run that stopped, failed or is wrong, and names unchecked outputs",
          "[report]") {
    const TwoRuns runs;
    runs.add("stopped", 2, 0, [](RunResult& result) { result.launches[0].completed = false; });
    runs.add("failed", 2, 0, [](RunResult& result) { result.status = Status::Failed; });
    runs.add("wrong", 2, 0, [](RunResult& result) { result.outputs = {{"y", true, 8, 3}, {"z", false, 8}}; });
    CHECK_THAT(runs.compare("one", "stopped"), ContainsSubstring("stopped the launch in B") && !ContainsSubstring("%"));
    CHECK_THAT(runs.compare("failed", "one"), ContainsSubstring("A has status failed") && !ContainsSubstring("slower"));
    CHECK_THAT(runs.compare("one", "wrong"),
               ContainsSubstring("wrong values in y, z not checked") && !ContainsSubstring("faster"));
}

TEST_CASE("compare says when two runs differ in their chip or their work", "[report]") {
    const TwoRuns runs;
    runs.add("small", 2, 0, [](RunResult& result) { result.outputs = {{"y", true, 8}}; });
    runs.add("large", 2, 0, [](RunResult& result) {
        result.outputs = {{"y", true, 16}};
        result.chip = "other";
    });
    CHECK_THAT(runs.compare("small", "large"),
               ContainsSubstring("8 elements, and B's 16") && ContainsSubstring("different chips"));
    CHECK_THAT(runs.compare("small", "small"), !ContainsSubstring("different"));
}

TEST_CASE("compare does not take a simulated run's CSV files for a measurement", "[report]") {
    const TwoRuns runs;
    runs.add("reports/b", 2);
    for (const char* side : {"reports", "reports/b/OpBasicInfo.csv"})
        CHECK_THAT(runs.compare("one", side), ContainsSubstring("1.33 times faster") && !ContainsSubstring("measured"));
    runs.add("reports/c", 2);
    CHECK_THAT(runs.refusal("reports"), ContainsSubstring("2 simulated runs: reports/b, reports/c"));
    runs.write("reports/c/op_summary.csv", "Op Name,Task Duration(us)\nadd_custom,3\n");
    CHECK_THAT(runs.compare("one", "reports"), ContainsSubstring("duration 1.500 us 3.000 us"));
}

TEST_CASE("a kernel is known under the profiler's spellings, and no other kernel is", "[report]") {
    for (const char* name : {"Add", "Add_0123abcd_1", "add_0_mix_aiv", "_Z3addPhS_", "_ZN3ops3addIfEEvPhS1__mix_aic",
                             "void add<float>(int)", "net/layer1/Add-op12", "aclnnAdd_AddAiCore_Add",
                             "Add_ee98c6628030785f_high_performance_21"}) {
        INFO(name);
        CHECK(profiler_calls_it("add", name));
    }
    for (const char* name : {"AddN", "add_n", "Add_V2", "add_custom_0", "ScatterAdd", "Padding", "_Z4addnPh", "add/Mul",
                             "aclnnAdd_CastAiCore_Cast", "add_2d", "add_add", "", "_Z"}) {
        INFO(name);
        CHECK_FALSE(profiler_calls_it("add", name));
    }
}

TEST_CASE("compare keeps apart the launches of a kernel that differ in blocks or shapes", "[report]") {
    const TwoRuns runs;
    const std::string head = "Op Name,OP Type,Task Type,Task Duration(us),Block Dim,Input Shapes\n";
    const std::string rows =
        "n1,AddCustom,AI_VECTOR_CORE,50,40,900\nn1,AddCustom,AI_VECTOR_CORE,51,40,900\n"
        "n1,AddCustom,AI_VECTOR_CORE,2,1,8\nadd_custom,AddCustom,AI_CPU,99,1,8\n";
    CHECK_THAT(runs.compare_with(head + rows), ContainsSubstring("1.500 us 2.000 us") &&
                                                   !ContainsSubstring("50.00 us") && !ContainsSubstring("99.00 us") &&
                                                   ContainsSubstring("Only in B: other launches of n1"));
    CHECK_THAT(runs.compare_with(head + rows + "n1,AddCustom,AI_VECTOR_CORE,3,1,16\n"),
               ContainsSubstring("B's inputs 16") && ContainsSubstring("2 of 2 kinds of launch"));
    CHECK_THAT(runs.compare_with(head + "Mul,Mul,AI_CORE,2,1,8\n"), ContainsSubstring("The names differ"));
}

TEST_CASE("compare reads a coupled chip's columns, and a profile that has only ratios", "[report]") {
    const TwoRuns runs;
    for (const std::string vector : {"vec_exe_time(us)", "vec_time(us)", "aic_vec_time(us)"}) {
        CHECK_THAT(
            runs.compare_with("Op Name,Task Duration(us),aicore_time(us)," + vector + "\nadd_custom,3,2,0.8\n"),
            ContainsSubstring("vector core time 1.000 us 2.000 us") && ContainsSubstring("VECTOR 0.400 us 0.800 us"));
    }
    CHECK_THAT(
        runs.compare_with(
            "Op Name,Task Duration(us),Block Num,aiv_time(us),aiv_vec_time(us),aiv_vec_ratio,aic_mac_ratio\n"
            "add_custom,3,0,0.0,0.0,0.25,0.0\n"),
        ContainsSubstring("VECTOR 40.0% 25.0%") && !ContainsSubstring("block_dim") && !ContainsSubstring("cube"));
}

TEST_CASE("compare reads a spreadsheet's numbers, or refuses those that could be read in two ways", "[report]") {
    const TwoRuns runs;
    const std::string commas = "Op Name,Task Duration(us),aiv_time(us)\nadd_custom,";
    const std::string semicolons = "Op Name;Task Duration(us);aiv_time(us)\nadd_custom;";
    for (const std::string& csv :
         std::vector<std::string>{commas + "\"1,234\",0.5", commas + "1.234E+03", commas + "=\"1234\"",
                                  semicolons + "1.234,0", semicolons + "1.234;0,5", semicolons + "1,234;0.5",
                                  semicolons + "1\u00a0234,0", "sep=;\nMy run, on Monday\n\n" + semicolons + "1234",
                                  "No,Op Name,Task Duration\uff08ms\uff09\n1,add_custom,1.234\nTotal,,1.234"}) {
        INFO(csv);
        CHECK_THAT(runs.compare_with(csv), ContainsSubstring("duration 1.500 us 1234.0 us"));
    }
    CHECK_THAT(runs.compare_with(semicolons + "1,234"), ContainsSubstring("duration 1.500 us 1.234 us"));
    for (const std::string& csv : {semicolons + "1.234", semicolons + "1.234.567", commas + "\"1,234\"",
                                   commas + "\"1,23,4\"", commas + "2,4,1,9"}) {
        INFO(csv);
        runs.write("profile.csv", csv);
        CHECK_THAT(runs.refusal("profile.csv"), ContainsSubstring("profile.csv:2: error[invalid-input]"));
    }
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
