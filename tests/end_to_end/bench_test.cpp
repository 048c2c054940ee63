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

}  // namespace
}  // namespace ascsim::test
