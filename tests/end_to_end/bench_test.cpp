// The regression gate.
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

/// A folder with Add as the case `a & b.yaml`, recorded in gate/baseline.json.
struct Gate {
    Gate() {
        scratch.write("kernels/add/add.cpp", contents_of(source_folder() / "kernels/add/add.cpp"));
        scratch.write("cases/a & b.yaml", contents_of(example("add")));
        REQUIRE(bench({"--update"}).exit_code == 0);
    }

    Finished bench(std::vector<std::string> words) const {
        words.insert(words.begin(),
                     {"bench", "cases/a & b.yaml", "--baseline", "gate/baseline.json", "--junit", "junit.xml"});
        return run_ascsim(words, scratch.path());
    }

    /// The tags inside the test cases, as a strict parser reads them.
    std::string junit_outcomes() const {
        const std::string script =
            "import xml.etree.ElementTree as x\n"
            "for c in x.parse('junit.xml').iter('testcase'):\n"
            "    print(c.get('name'), *[e.tag + ':' + e.get('type') for e in c if e.get('type')])";
        return run_command({"python3", "-c", script}, scratch.path()).out;
    }

    std::string baseline() const { return scratch.read("gate/baseline.json"); }

    Scratch scratch;
};

TEST_CASE("bench passes what it recorded, from any folder, and fails a slower case", "[end_to_end][bench]") {
    const Gate gate;
    const std::string recorded = gate.baseline();
    CHECK(nlohmann::json::parse(recorded).at("cases").contains("../cases/a & b.yaml"));
    CHECK(run_ascsim({"bench", "a & b.yaml", "--baseline", "../gate/baseline.json", "--tolerance", "0"},
                     gate.scratch / "cases")
              .exit_code == 0);

    const Finished slower = gate.bench({"--set", "tiling.tileNum=16"});
    CHECK(slower.exit_code == 1);
    CHECK_THAT(slower.out, ContainsSubstring("1 slower"));
    CHECK_THAT(slower.err, ContainsSubstring("error[regression]"));
    CHECK(gate.junit_outcomes() == "../cases/a & b.yaml failure:regression\n");

    CHECK(gate.bench({"--set", "tiling.tileNum=16", "--tolerance", "200"}).exit_code == 0);
    const Finished faster = gate.bench({"--set", "tiling.tileNum=2", "-o", "reports"});
    CHECK(faster.exit_code == 0);
    CHECK_THAT(faster.out, ContainsSubstring("1 faster"));
    CHECK(names_in(gate.scratch / "reports/cases/a & b").contains("trace.json"));
    CHECK(gate.junit_outcomes() == "../cases/a & b.yaml\n");
    CHECK(gate.baseline() == recorded);
}

TEST_CASE("bench neither passes nor records wrong values, an unknown case or a damaged baseline",
          "[end_to_end][bench]") {
    const Gate gate;
    const std::string recorded = gate.baseline();
    CHECK(gate.bench({"--set", "tensors.z.formula=x - y"}).exit_code == 1);
    CHECK(gate.junit_outcomes() == "../cases/a & b.yaml failure:mismatch\n");
    CHECK(gate.bench({"--set", "tensors.z.formula=x - y", "--set", "tiling.tileNum=2", "--update"}).exit_code == 1);
    CHECK(gate.baseline() == recorded);

    gate.scratch.write("cases/new.yaml", contents_of(example("add")));
    const Finished unknown = gate.bench({"cases/new.yaml"});
    CHECK(unknown.exit_code == 2);
    CHECK_THAT(unknown.err, ContainsSubstring("--update"));
    CHECK(run_ascsim({"bench", "cases/new.yaml", "--baseline", "gate/baseline.json", "--update"}, gate.scratch.path())
              .exit_code == 0);
    CHECK(gate.bench({"cases/new.yaml"}).exit_code == 0);

    for (const std::string damaged : {"{\n\"version\": 1,\n<<<<<<< HEAD", R"({"version": 2, "cases": {}})", "[]",
                                      R"({"version": 1, "cases": {"a": {"cycles": "many"}}})"}) {
        gate.scratch.write("gate/baseline.json", damaged);
        CHECK(gate.bench({"--update"}).exit_code == 2);
        CHECK(gate.baseline() == damaged);
    }
}

TEST_CASE("bench does not compare times of different chips", "[end_to_end][bench]") {
    const Gate gate;
    const Finished other = gate.bench({"--chip", "910B2"});
    CHECK(other.exit_code == 2);
    CHECK_THAT(other.err, ContainsSubstring("is for the chip 910B1, and this run for 910B2"));
    CHECK_THAT(other.out, ContainsSubstring("1 other chip") && !ContainsSubstring("%"));

    const std::string slow_clock = "chip.clock_mhz=900";
    const Finished changed = gate.bench({"--set", slow_clock});
    CHECK(changed.exit_code == 1);
    CHECK_THAT(changed.out, ContainsSubstring("uncalibrated with these changes to its timing: clock_mhz: 900"));
    REQUIRE(gate.bench({"--set", slow_clock, "--update"}).exit_code == 0);
    CHECK(gate.bench({"--set", slow_clock}).exit_code == 0);
    CHECK_THAT(gate.bench({}).err, ContainsSubstring("is for the chip 910B1 with clock_mhz: 900"));
}

TEST_CASE("bench says what it did not check", "[end_to_end][bench]") {
    const Gate gate;
    CHECK_THAT(gate.bench({"--set", "tensors.z.formula=x - y", "--set", "suppress=[{code: mismatch}]"}).out,
               ContainsSubstring("wrong (suppressed)"));
    CHECK_THAT(gate.bench({"--timing-only"}).out, ContainsSubstring("unchecked"));
    const std::string figures = R"("gone.yaml": {"cycles": 1, "duration_us": 1})";
    gate.scratch.write("gate/baseline.json", R"({"version": 1, "cases": {)" + figures + "}}");
    CHECK_THAT(gate.bench({"--update"}).out, ContainsSubstring("In the baseline, but not run: gone.yaml"));
    gate.scratch.write("gate/baseline.json", R"({"version": 1, "cases": {)" + figures + "," + figures + "}}");
    CHECK_THAT(gate.bench({}).err, ContainsSubstring("has the case 'gone.yaml' twice"));
}

TEST_CASE("every report of an uncalibrated chip says so, and none of a calibrated one", "[end_to_end][bench]") {
    const Gate gate;
    for (const std::string chip : {"910B1", "910B3"}) {
        const Finished run = run_ascsim({"run", "cases/a & b.yaml", "--chip", chip, "-o", chip}, gate.scratch.path());
        for (const std::string& report :
             {run.out, run.summary().at("launches").at(0).at("caveats").dump(),
              gate.scratch.read(chip + "/report.html"), run_ascsim({"compare", "910B1", chip}, gate.scratch.path()).out,
              gate.bench({"--chip", chip, "--update"}).out, gate.scratch.read("junit.xml"),
              run_ascsim({"sweep", "cases/a & b.yaml", "--chip", chip, "--vary", "seed=1,2"}, gate.scratch.path())
                  .out}) {
            CHECK((report.find("uncalibrated") != std::string::npos) == (chip == "910B3"));
        }
    }
}

}  // namespace
}  // namespace ascsim::test
