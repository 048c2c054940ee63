// Which files a command may replace, and what it leaves behind.
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/small_project.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

const std::string kReadsSaved = "tensors.x={dtype: int32, shape: [1], file: out/y.bin}";

TEST_CASE("a user's file under one of our names survives, in a new folder and in a used one", "[end_to_end][folder]") {
    const auto [command, name] = GENERATE(table<std::string, std::string>({{"run", "summary.json"},
                                                                           {"run", "trace.json"},
                                                                           {"run", "report.html"},
                                                                           {"run", "PipeUtilization.csv"},
                                                                           {"run", "y.bin"},
                                                                           {"sweep", "sweep.csv"},
                                                                           {"sweep", "sweep.journal"},
                                                                           {"tune", "sweep.svg"},
                                                                           {"tune", "best.yaml"}}));
    const SmallProject project;
    const auto words = command == "run" ? std::vector<std::string>{} : std::vector<std::string>{"--vary", "seed=1"};
    for (int round = 0; round < 2; ++round) {
        project.write("out/" + name, "mine");
        const Finished refused = project.ascsim(command, words);
        CHECK(refused.exit_code == 2);
        CHECK_THAT(refused.err, ContainsSubstring("will not replace") && ContainsSubstring(name));
        CHECK(project.read("out/" + name) == "mine");
        remove(project / "out" / name);
        CHECK(project.ascsim(command, words).exit_code == 0);
    }
}

TEST_CASE("a folder of measured results is left as it is", "[end_to_end][folder]") {
    const SmallProject project;
    const std::string measured =
        "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Pid,Current Freq,Rated Freq\n"
        "k,vector,2.5,1,NA,0,4242,1850,1850\n";
    project.write("out/OpBasicInfo.csv", measured);
    CHECK(project.ascsim("run").exit_code == 2);
    CHECK(project.ascsim("run", {"--set", "kernel=absent.cpp"}).exit_code == 2);
    CHECK(names_in(project / "out") == std::set<std::string>{"OpBasicInfo.csv"});
    CHECK(project.read("out/OpBasicInfo.csv") == measured);
}

TEST_CASE("a run does not save over what it reads, by any name", "[end_to_end][folder]") {
    const SmallProject project;
    REQUIRE(project.ascsim("run").exit_code == 0);
    create_symlink(project / "out/y.bin", project / "soft.bin");
    create_hard_link(project / "out/y.bin", project / "hard.bin");
    project.write("ref.py", "import numpy as np\ndef reference(): return {'y': np.fromfile('out/y' + '.bin', 'i4')}\n");
    for (const std::string reading : {"tensors.y.expect=out/y.bin", "tensors.y.expect=soft.bin",
                                      "tensors.y.expect=hard.bin", "reference=ref.py", kReadsSaved.c_str()}) {
        const Finished run = project.ascsim("run", {"--set", reading, "--set", "args.add=50"});
        CHECK(run.exit_code == 2);
        CHECK_THAT(run.err, ContainsSubstring("y.bin is an input"));
        CHECK(project.read("out/y.bin") == int32_bytes(7));
    }
    project.write("ref.py", "import numpy as np\ndef reference(): return {'y': np.fromfile('out/y.bin', 'i4')}\n");
    CHECK(project.ascsim("run", {"--set", "reference=ref.py", "--set", "entry=absent"}).exit_code == 2);
    CHECK(project.read("out/y.bin") == int32_bytes(7));
    CHECK(project.ascsim("run", {"--set", "args.add=50"}).exit_code == 0);
    CHECK(project.read("out/y.bin") == int32_bytes(55));
}

TEST_CASE("a saved tensor goes with its run", "[end_to_end][folder]") {
    const SmallProject project;
    const std::string next = GENERATE("tensors.x.dtype=flaot", "tensors.y.save=z.bin", "no value", "chip=none");
    REQUIRE(project.ascsim("run").exit_code == 0);
    const Finished run = project.ascsim("run", {"--set", next});
    CHECK(run.summary().contains("status"));
    CHECK_FALSE(project.has("out/y.bin"));
}

TEST_CASE("a saved tensor stays once another run depends on it, even a run with a mistake", "[end_to_end][folder]") {
    const SmallProject project;
    REQUIRE(project.ascsim("run").exit_code == 0);
    const std::string elsewhere = "tensors.y.save=z.bin";
    CHECK(project.ascsim("run", {"--set", kReadsSaved, "--set", elsewhere, "--set", "sead=1"}).exit_code == 2);
    CHECK(project.ascsim("run", {"--set", kReadsSaved, "--set", elsewhere}).exit_code == 0);
    CHECK(project.read("out/z.bin") == int32_bytes(13));
    CHECK(project.ascsim("run", {"--set", "tensors.y.save=w.bin"}).exit_code == 0);
    CHECK(project.has("out/y.bin"));
    CHECK_FALSE(project.has("out/z.bin"));
}

TEST_CASE("a program or a script keeps the saved tensor that it opens, and no other", "[end_to_end][folder]") {
    const SmallProject project;
    project.write("main.cpp",
                  "#include <cstdio>\nint main() { return std::fopen(\"out/y.bin\", \"r\") == nullptr; }\n");
    project.write("ref.py", "import os\ndef reference(x):\n    os.system('cat out/y.bin')\n    return {'y': x + 6}\n");
    REQUIRE(project.ascsim("run", {"--set", "tensors.x.save=x.bin"}).exit_code == 0);
    const Finished next = GENERATE(false, true)
                              ? run_ascsim({"run", "main.cpp", "-o", "out"}, project.path())
                              : project.ascsim("run", {"--set", "reference=ref.py", "--set", "tensors.y.save=z.bin"});
    CHECK(next.exit_code == 0);
    CHECK(project.has("out/y.bin"));
    CHECK_FALSE(project.has("out/x.bin"));
}

TEST_CASE("a folder without its hidden lists, as version 0.1 wrote it, is used as before", "[end_to_end][folder]") {
    const SmallProject project;
    project.write("out/notes.txt", "mine");
    project.write("out/golden.bin", "mine");
    for (const char* add : {"args.add=2", "args.add=3"}) {
        CHECK(project.ascsim("run", {"--set", add}).exit_code == 0);
        CHECK(project.ascsim("sweep", {"--vary", add}).exit_code == 0);
        CHECK(project.ascsim("tune", {"--vary", add}).exit_code == 0);
        CHECK(remove(project / "out/.ascsim.run.files"));
        CHECK(remove(project / "out/.ascsim.sweep.files"));
    }
    CHECK(project.read("out/y.bin") == int32_bytes(8));
    CHECK(project.ascsim("run").exit_code == 0);
    CHECK(project.ascsim("run", {"--set", "tensors.y.save=golden.bin"}).exit_code == 2);
    CHECK(project.read("out/golden.bin") == "mine");
}

TEST_CASE("a whole set of reports that the list does not know is an earlier run's, but one edited report is not",
          "[end_to_end][folder]") {
    const SmallProject project;
    REQUIRE(project.ascsim("run").exit_code == 0);
    const std::string list = project.read("out/.ascsim.run.files");
    REQUIRE(project.ascsim("run", {"--chip", "910B4", "--set", "args.add=3"}).exit_code == 0);
    project.write("out/.ascsim.run.files", list);
    CHECK(project.ascsim("run").exit_code == 0);

    project.write("out/report.html", project.read("out/report.html") + "<p>My notes</p>");
    CHECK(project.ascsim("run").exit_code == 2);
    CHECK(project.ascsim("run").exit_code == 2);
    CHECK_FALSE(project.has("out/summary.json"));
}

TEST_CASE("an interrupted run with a reference script leaves no earlier tensor", "[end_to_end][folder]") {
    const SmallProject project;
    REQUIRE(project.ascsim("run").exit_code == 0);
    project.write("ref.py", "import time\ndef reference(x):\n    open('waiting', 'w')\n    time.sleep(60)\n");
    Started run(project.command("run", {"--set", "reference=ref.py"}), project.path());
    REQUIRE(eventually([&] { return project.has("waiting"); }));
    kill(-run.id(), SIGINT);
    run.wait();
    CHECK(names_in(project / "out").empty());
}

TEST_CASE("tune does not replace the run file that it starts from", "[end_to_end][folder]") {
    const SmallProject project;
    REQUIRE(project.ascsim("tune", {"--vary", "seed=1"}).exit_code == 0);
    const std::string winner = project.read("out/best.yaml");
    CHECK(run_ascsim({"tune", "out/best.yaml", "--vary", "seed=2", "-o", "out"}, project.path()).exit_code == 2);
    CHECK(project.read("out/best.yaml") == winner);
}

TEST_CASE("--sarif and --junit replace only files of their own kind", "[end_to_end][folder]") {
    const SmallProject project;
    const std::string option = GENERATE("--sarif", "--junit");
    const auto bench = [&](const std::string& file) {
        return project.ascsim("bench", {"--baseline", "base.json", "--update", option, file}).exit_code;
    };
    CHECK(bench("report") == 0);
    CHECK(bench("report") == 0);
    create_symlink(project / "k.cpp", project / "link");
    for (const std::string file : {"run.yaml", "step.h", "link", "base.json", "out/run/summary.json"}) {
        const std::string before = project.read(file);
        CHECK(bench(file) == 2);
        CHECK(project.read(file) == before);
    }
}

TEST_CASE("--vcd replaces only a waveform of ours that the run does not read", "[end_to_end][folder][waveform]") {
    const SmallProject project;
    for (int round = 0; round < 2; ++round) {
        CHECK(project.ascsim("run", {"--vcd", "new/w.vcd"}).exit_code == 0);
        CHECK_THAT(project.read("new/w.vcd"), ContainsSubstring(" SCALAR_busy $end"));
    }
    project.write("theirs.vcd", "$version Icarus Verilog $end\n");
    project.write("empty.h", "");
    project.write("k.cpp", "#include \"empty.h\"\n" + project.read("k.cpp"));
    for (const std::string file : {"run.yaml", "theirs.vcd", "empty.h"}) {
        const std::string before = project.read(file);
        CHECK(project.ascsim("run", {"--vcd", file}).exit_code == 2);
        CHECK(project.read(file) == before);
    }
}

TEST_CASE("bench gives cases of one name a folder each", "[end_to_end][folder]") {
    const SmallProject project;
    project.write("run.yml", project.read("run.yaml"));
    CHECK(project.ascsim("bench", {"run.yml", "--baseline", "base.json", "--update"}).exit_code == 0);
    CHECK(names_in(project / "out") == std::set<std::string>{"run", "run-2"});
}

TEST_CASE("a run keeps others out of its folder, and the next one clears up after a kill", "[end_to_end][folder]") {
    const SmallProject project;
    project.write_script();
    project.write("hold", "");
    create_directory(project / "tmp");
    const std::vector<std::string> environment{"TMPDIR=" + (project / "tmp").string()};
    Started first(project.command("run", {"--set", "args.add=3"}), project.path(), environment);
    REQUIRE(eventually([&] { return project.has("waiting"); }));
    CHECK_THAT(project.ascsim("run", {}, environment).err, ContainsSubstring("another run is writing to out"));
    CHECK(project.ascsim("sweep", {"--vary", "seed=1"}, environment).exit_code == 0);
    CHECK(names_in(project / "tmp").size() == 1);

    kill(-first.id(), SIGKILL);
    first.wait();
    project.write("out/.ascsim-123-0.tmp", "half a trace");
    CHECK(
        eventually([&] { return project.ascsim("run", {}, environment).exit_code == 0 && is_empty(project / "tmp"); }));
    for (const std::string& name : names_in(project / "out")) CHECK((name[0] != '.' || name.ends_with(".files")));
}

TEST_CASE("a reference script that runs out of room or memory meets a limit", "[end_to_end][folder]") {
    const SmallProject project;
    const std::string trouble = GENERATE("resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
                                         "open('/dev/full', 'wb', 0).write(b'x')", "bytearray(1 << 60)");
    project.write("ref.py", "import resource\ndef reference(x):\n    " + trouble + "\n    return {'y': x + 6}\n");
    CHECK(project.ascsim("run", {"--set", "reference=ref.py"}).exit_code == 4);
}

}  // namespace
}  // namespace ascsim::test
