// Finding, merging, validating and printing chip files.
#include "sim/config/chip_file.h"

#include "sim/config/yaml.h"
#include "tests/config/run_folder.h"

namespace ascsim {
namespace {

TEST_CASE("the built-in chips have their documented geometry", "[config]") {
    struct Row {
        const char* name;
        int clock, cubes, vectors, l2_mib;
    };
    for (const Row& row : {Row{"910B1", 1850, 24, 48, 192}, Row{"910B2", 1800, 24, 48, 192},
                           Row{"910B3", 1800, 20, 40, 192}, Row{"910B4", 1650, 20, 40, 96}, Row{"310B1", 1224, 0, 1, 4},
                           Row{"310P3", 1060, 0, 8, 16}, Row{"910A", 1000, 0, 32, 32}}) {
        const ChipSpec chip = load_chip(row.name);
        CHECK(chip.name == row.name);
        CHECK(chip.clock_mhz == row.clock);
        CHECK(chip.core(CoreKind::Cube).count == row.cubes);
        CHECK(chip.core(CoreKind::Vector).count == row.vectors);
        CHECK(chip.memory.l2_capacity == Bytes(row.l2_mib << 20));
    }
}

TEST_CASE("the one core of a 310B1 has every pipe and memory of an Atlas A2", "[config]") {
    const ChipSpec chip = load_chip("Ascend310b1");
    CHECK(chip.npu_arch == 3002);
    for (const Pipe pipe : kPipes) CHECK(chip.core(CoreKind::Vector).has(pipe));
    for (std::size_t space = 1; space <= index_of(Space::FixpipeBuffer); ++space)
        CHECK(chip.core(CoreKind::Vector).has(static_cast<Space>(space)));
    CHECK_FALSE(chip.core(CoreKind::Cube).has(Pipe::Cube));
}

TEST_CASE("an unknown chip gets the list of chips, at its line", "[config]") {
    const test::RunFolder folder;
    const Diagnostic error = test::error_from([&] { load_chip(folder.load("chip: 910Z")); });
    for (const std::string& name : list_chips()) CHECK_THAT(error.message, ContainsSubstring(name));
    CHECK(test::line_of(error) == 2);
}

TEST_CASE("a chip file changes only the keys that it gives", "[config]") {
    const test::Scratch folder;
    folder.write("base/a.yaml", "extends: ascend910b3\nmemory: {load: {rate: {value: 0.5, assumed: test}}}");
    const ChipSpec chip =
        load_chip(folder.write("b.yaml", "extends: base/a.yaml\ncores: {vector: {buffers: {UB: 0.25 mib}}}"),
                  {{"chip.memory.load", "{latency: 7}"}, {"block_dim", "3"}});
    CHECK(chip.memory.load.rate.time(Bytes(10)) == Cycles(20));
    CHECK(chip.memory.load.latency == Cycles(7));
    CHECK(chip.memory.load.issue_interval == load_chip("910B3").memory.load.issue_interval);
    CHECK(chip.core(CoreKind::Vector).capacity[index_of(Space::Ub)] == Bytes(262144));
    CHECK(chip.core(CoreKind::Vector).count == 40);
}

TEST_CASE("a chip file without timing keys takes the default chip's", "[config]") {
    const test::Scratch folder;
    const ChipSpec chip = load_chip(folder.write("tiny.yaml", R"(npu_arch: 2201
cce_aicore: 220
clock_mhz: 1000
cores: {vector: {count: 2, queues: {MTE2: 4, VECTOR: 4, MTE3: 4}, buffers: {UB: 64 KiB}}})"));
    CHECK((chip.name == "tiny" && chip.coupled() && !chip.calibrated));
    CHECK_FALSE(chip.core(CoreKind::Vector).has(Pipe::Cube));
    CHECK(chip.scalar.queue_call == load_chip("910B1").scalar.queue_call);
    CHECK(chip.vector_costs.size() == load_chip("910B1").vector_costs.size());
}

TEST_CASE("a chip knows which of its timing values the user changed", "[config]") {
    const test::Scratch folder;
    for (const std::string& name : list_chips()) CHECK(load_chip(name).timing_changes.empty());
    CHECK(load_chip("910B4", {{"chip.clock_mhz", "1650"}, {"chip.inf_nan", "false"}}).timing_changes.empty());
    CHECK(load_chip("910B4", {{"chip.vector.exp.0", "9"}}).timing_changes == "vector.exp: [9, 4, 2]");
    const std::string slow = "extends: 910B4\nname: slow\nmemory: {hbm_rate: 80 GB/s}\n";
    CHECK(load_chip(folder.write("a.yaml", slow)).timing_changes == "memory.hbm_rate: 80 GB/s");
    CHECK(load_chip(folder.write("b.yaml", slow + "calibrated: true")).timing_changes.empty());
    const std::string copy = format_chip_file("910B1", {{"chip.flag_latency", "77"}});
    CHECK(load_chip(folder.write("c.yaml", copy)).timing_changes == "flag_latency: 77");
}

TEST_CASE("a printed chip stands alone and prints the same again", "[config]") {
    const test::Scratch folder;
    for (const std::string& name : list_chips()) {
        const std::string printed = format_chip_file(name, {{"chip.flag_latency", "77"}});
        const auto file = folder.write("copy.yaml", printed);
        CHECK(load_yaml_file(file).find("extends") == nullptr);
        CHECK(format_chip_file(file) == printed);
        CHECK(load_chip(file).flag_latency == Cycles(77));
        CHECK(load_chip(file).core_count() == load_chip(name).core_count());
        CHECK_THAT(printed, ContainsSubstring("documented: platform file"));
    }
}

TEST_CASE("a chip that the model could not run is refused at the line to change", "[config]") {
    const test::Scratch folder;
    for (const auto& [line, says] : std::vector<std::pair<std::string, std::string>>{
             {"clock_mz: 1", "did you mean 'clock_mhz'?"},
             {"scalar: {flga: 1}", "did you mean 'flag'?"},
             {"vector: {binray: [1, 1, 1]}", "did you mean 'binary'?"},
             {"vector: {binary: [1]}", "list of"},
             {"flag_latency: {value: 1, fited: x}", "did you mean 'fitted'?"},
             {"flag_latency: -1", "from 0 to"},
             {"clock_mhz: 0", "from 1 to"},
             {"event_ids: 9", "from 1 to 8"},
             {"memory: {hbm_rate: 0}", "memory.hbm_rate"},
             {"memory: {hbm_rate: .nan}", "memory.hbm_rate"},
             {"memory: 5", "expected a map"},
             {"cores: {vector: {count: 0}}", "at least one"},
             {"cores: {vector: {count: 47}}", "multiple"},
             {"cores: {cube: {count: 5}}", "multiple"},
             {"cores: {vector: {count: 384}}", "more than 400"},
             {"cores: {vector: {queues: {MTE2: 0}}}", "from 1 to"},
             {"cores: {vector: {buffers: {UB: 100001}}}", "multiple of 32"},
             {"cores: {vector: {buffers: {UB: 4 KiB}}}", "reserved_ub"},
             {"version: 2", "newer"}}) {
        INFO(line);
        const auto file = folder.write("bad.yaml", "extends: 910B1\n" + line);
        const Diagnostic error = test::error_from([&] { load_chip(file); });
        CHECK_THAT(error.message + error.hint, ContainsSubstring(says));
        CHECK(error.locations.at(0) == Location{canonical(file), 2});
    }
}

TEST_CASE("a chip file that extends itself, or lacks what defines a chip, is refused", "[config]") {
    const test::Scratch folder;
    const auto refusal = [&](const char* text) {
        return test::error_from([&] { load_chip(folder.write("a.yaml", text)); }).message;
    };
    folder.write("b.yaml", "extends: a.yaml");
    CHECK_THAT(refusal("extends: b.yaml"), ContainsSubstring("extends itself"));
    CHECK_THAT(refusal("clock_mhz: 500"), ContainsSubstring("'npu_arch' is missing"));
    CHECK_THAT(refusal("extends: 910B1\ncores: {cube: {buffers: {L0A: null}}}"), ContainsSubstring("L0A"));
}

TEST_CASE("a chip file of an unknown generation is refused at its line, with the known ones", "[config]") {
    const test::Scratch folder;
    const Diagnostic refusal =
        test::error_from([&] { load_chip(folder.write("a.yaml", "extends: 910B1\nnpu_arch: 2200")); });
    CHECK(test::line_of(refusal) == 2);
    for (const char* number : {"2200", "1001", "2002", "2201", "3002"})
        CHECK_THAT(refusal.message, ContainsSubstring(number));
}

}  // namespace
}  // namespace ascsim
