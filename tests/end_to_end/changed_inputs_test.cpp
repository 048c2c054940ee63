// What sweep, merge and tune make of inputs that change, of keys that nothing uses, and of checks that were left out.
#include <csignal>

#include "tests/end_to_end/small_project.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

const std::vector<std::string> kThreePoints{"--vary", "args.add=1..3", "-j", "1"};

/// An edit of each kind of input, none of which changes a size or a date.
void edit_input(const SmallProject& project, const std::string& name) {
    const std::map<std::string, std::string> texts{{"constants.py", "STEP = 5\n"},
                                                   {"offset.txt", "1"},
                                                   {"step.h", "#define STEP 5\n"},
                                                   {"base.yaml", "{extends: 910B2, name: mine}\n"}};
    if (name == "extra.h") {
        project.write(name, "");
    } else {
        project.edit_quietly(name, texts.at(name));
    }
}

struct SweptProject : SmallProject {
    SweptProject() {
        write_script();
        write("k.cpp", "#if __has_include(\"extra.h\")\n#error\n#endif\n" + read("k.cpp"));
        write("base.yaml", "{extends: 910B1, name: mine}\n");
        write("chip.yaml", "{extends: base.yaml}\n");
        write("run.yaml", read("run.yaml") + "chip: chip.yaml\n");
    }
};

TEST_CASE("a resumed sweep starts over after any input has changed", "[end_to_end][inputs]") {
    const std::string name = GENERATE("constants.py", "offset.txt", "base.yaml", "extra.h");
    const SweptProject project;
    project.write("hold", "");
    Started first(project.command("sweep", kThreePoints), project.path());
    REQUIRE(eventually([&] { return project.has("waiting"); }));
    kill(-first.id(), SIGTERM);
    first.wait();
    remove(project / "hold");
    const std::string journal = project.read("out/sweep.journal");
    project.write("offset.txt", "0");
    CHECK_THAT(project.ascsim("sweep", kThreePoints).err, ContainsSubstring("with 2 points done"));

    project.write("out/sweep.journal", journal);
    edit_input(project, name);
    CHECK_THAT(project.ascsim("sweep", kThreePoints).err, ContainsSubstring("from the beginning"));
}

TEST_CASE("a running sweep or search stops when an input changes, but not when one is only saved again",
          "[end_to_end][inputs]") {
    const auto [command, name] = GENERATE(table<std::string, std::string>(
        {{"sweep", "step.h"}, {"sweep", "extra.h"}, {"sweep", "base.yaml"}, {"tune", "constants.py"}, {"sweep", ""}}));
    const SweptProject project;
    project.write("hold", "");
    Started running(project.command(command, kThreePoints), project.path());
    REQUIRE(eventually([&] { return project.has("waiting"); }));
    project.write("k.cpp", project.read("k.cpp"));
    if (!name.empty()) edit_input(project, name);
    remove(project / "hold");
    const Finished end = running.wait();
    CHECK(end.exit_code == (name.empty() ? 0 : 2));
    CHECK(project.has("out/sweep.csv") == name.empty());
    CHECK_THAT(end.err, ContainsSubstring(name));
}

TEST_CASE("shards merge across folders, but not across inputs or options", "[end_to_end][inputs]") {
    const SweptProject here;
    const SweptProject there;
    REQUIRE(here.ascsim("sweep", {"--vary", "args.add=1,2", "--shard", "1/2"}).exit_code == 0);
    const auto merge_with = [&](const std::string& option) {
        REQUIRE(there.ascsim("sweep", {"--vary", "args.add=1,2", "--shard", "2/2", option}).exit_code == 0);
        return run_ascsim({"merge", "out", there / "out"}, here.path());
    };
    CHECK(merge_with("--no-trace").exit_code == 0);
    CHECK_THAT(merge_with("--strict").err, ContainsSubstring("different sweep"));
    edit_input(there, "constants.py");
    CHECK_THAT(merge_with("--no-trace").err, ContainsSubstring("a different constants.py"));
}

TEST_CASE("a sweep and its merge say what was not checked", "[end_to_end][inputs]") {
    const Scratch scratch;
    const auto sweep = [&](const std::string& option) {
        return run_ascsim({"sweep", example("add"), "--edges", "params.N=16384..16384", option}, scratch.path()).out;
    };
    CHECK_THAT(sweep("--no-trace"), !ContainsSubstring("checked"));
    CHECK_THAT(sweep("--no-checks"), ContainsSubstring("Not checked") && !ContainsSubstring("Values are unchecked"));
    CHECK_THAT(sweep("--timing-only"), ContainsSubstring("Values are unchecked"));
    CHECK_THAT(run_ascsim({"merge", "ascsim-out", "-o", "merged"}, scratch.path()).out,
               ContainsSubstring("because of --timing-only") && ContainsSubstring("Values are unchecked"));
}

TEST_CASE("tune refuses a key without effect, and takes one whose effect is hard to see", "[end_to_end][inputs]") {
    const SmallProject project;
    project.write("k.cpp",
                  "#define FIXED 1\n"
                  "struct Tiling { int used, idle, limit, mode, rare; };\n"
                  "__global__ void k(int* x, int* y, int add, int spare, Tiling t) {\n"
                  "    *y = *x + add + FIXED + t.used + (t.limit < 8 ? t.limit : 8) + (t.mode == 3 ? t.rare : 0);\n"
                  "}\n");
    project.write("run.yaml", project.read("run.yaml") + "params: {P: 1}\n");
    const auto tune = [&](std::vector<std::string> axes) {
        axes.insert(axes.begin(), {"--set", "args.spare=0", "--set", "tiling.used=1", "--vary"});
        return project.ascsim("tune", axes);
    };
    for (const std::string key :
         {"defines.TYPO", "defines.FIXED", "tiling.idle", "tiling.absent", "args.spare", "params.P"}) {
        const Finished refused = tune({"args.add=1,2", key + "=4,8"});
        CHECK(refused.exit_code == 2);
        CHECK_THAT(refused.err, ContainsSubstring(key.substr(key.find('.') + 1)));
        CHECK_FALSE(project.has("out/best.yaml"));
    }
    CHECK(tune({"tiling.limit=16,32"}).exit_code == 0);
    CHECK(tune({"tiling.rare=1,2", "tiling.mode=1..3"}).exit_code == 0);
}

TEST_CASE("wrong values do not win because their mismatch is suppressed", "[end_to_end][inputs]") {
    const SmallProject project;
    const Finished tune = project.ascsim(
        "tune", {"--vary", "args.add=1,2", "--set", "tensors.y.formula=7", "--set", "suppress=[mismatch]"});
    CHECK_THAT(tune.out, ContainsSubstring("Values are wrong at 1 point") && ContainsSubstring("Best: args.add=2"));
}

TEST_CASE("--strict fails a kernel that has only a warning, in every command", "[end_to_end][inputs]") {
    const SmallProject project;
    project.write("k.cpp",
                  "#include \"kernel_operator.h\"\n"
                  "__global__ __aicore__ void k(__gm__ int* x, __gm__ int* y, int add) {\n"
                  "    *y = add;\n"
                  "    if (add == 2) AscendC::SetFlag<AscendC::HardEvent::V_MTE2>(1);\n"
                  "}\n");
    REQUIRE_THAT(project.ascsim("run").err, ContainsSubstring("warning[flag-left-set]"));
    CHECK(project.ascsim("run").exit_code == 0);
    CHECK(project.ascsim("run", {"--strict"}).exit_code == 1);
    CHECK_THAT(project.read("out/summary.json"), ContainsSubstring("\"status\": \"failed\""));
    CHECK(project.ascsim("run", {"--strict", "--set", "args.add=1"}).exit_code == 0);
    CHECK(project.ascsim("bench", {"--strict", "--baseline", "base.json", "--update"}).exit_code == 1);
    CHECK_THAT(project.ascsim("sweep", {"--strict", "--vary", "args.add=1,2"}).out,
               ContainsSubstring("1 ok, 1 failed") && ContainsSubstring("flag-left-set at 1 point"));
    CHECK(project.ascsim("tune", {"--strict", "--vary", "seed=1,2"}).exit_code == 1);
}

}  // namespace
}  // namespace ascsim::test
