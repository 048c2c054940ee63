// The time of a kernel's own code. How often a launch pays a constant is the change of its time with that constant.
#include <nlohmann/json.hpp>

#include "sim/base/text.h"
#include "sim/compiler/build/clang_package.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

using Options = std::vector<std::string>;

std::filesystem::path scalar_loops() { return source_folder() / "tests/cases/scalar/loops.cpp"; }

/// Each loop has 1024 turns.
nlohmann::json scalar_launch(const std::string& entry, Options options = {}) {
    const Scratch folder;
    folder.write("run.yaml",
                 nlohmann::json{{"kernel", scalar_loops().string()},
                                {"entry", entry},
                                {"args", {{"turns", 1024}}},
                                {"tensors", {{"out", {{"dtype", "uint32"}, {"shape", {16}}, {"init", "zeros"}}}}},
                                {"suppress", {"input-overwritten"}}}
                     .dump());
    options.insert(options.begin(), {"run", "run.yaml", "--no-trace"});
    const Finished run = run_ascsim(options, folder.path());
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.summary().at("launches").at(0);
}

/// The constant is made so large that nothing can hide it.
std::int64_t times_paid(const std::string& entry, const std::string& key, const Options& options = {}) {
    const auto cycles_with = [&](const std::string& value) {
        Options all = options;
        all.insert(all.end(), {"--set", "chip.scalar." + key + "=" + value});
        return scalar_launch(entry, all).at("cycles").get<std::int64_t>();
    };
    return cycles_with("501") - cycles_with("500");
}

TEST_CASE("a kernel pays for the operations that a device compiler would leave", "[scalar]") {
    const auto [entry, key, times] = GENERATE(table<std::string, std::string, std::int64_t>({
        {"chain", "divide", 1024},
        {"chain", "multiply", 1024},
        // One before the loop, and one for each turn.
        {"chain", "branch", 1025},
        // Only one of the two calls has a divisor that is not known.
        {"two_callers", "divide", 1024},
        {"invariant", "divide", 1},
        {"rare_branch", "divide", 256},
        // 1024 has eleven bits.
        {"not_inlined", "divide", 11},
        {"stack_table", "cached_load", 1024},
        // The object's members are in registers.
        {"run_time_count", "cached_load", 0},
        {"run_time_count", "run_time_setup", 1024},
        {"run_time_count", "mask_setup", 0},
        {"changing_count", "mask_setup", 1024},
        {"two_calls", "run_time_setup", 2048},
        {"placed_tensor", "run_time_setup", 0},
        {"constant_count", "run_time_setup", 0},
        // A view of a tensor is an addition.
        {"constant_count", "float", 0},
        {"one_by_one", "local_load", 1024},
        {"through_pointer", "local_load", 1024},
        {"four_at_once", "local_load", 256},
        {"one_by_one", "library_access", 0},
    }));
    CAPTURE(entry, key);
    // A cold launch also pays for the longer code.
    CHECK(times_paid(entry, key, {"--set", "l2=warm"}) == times);
}

TEST_CASE("an unrolled loop pays for what its copies do together, and for no branch of its own", "[scalar]") {
    // Each copy gets an equal share of the time, which is rounded.
    CHECK(std::abs(times_paid("unrolled", "divide") - 1024) <= 4);
    CHECK(std::abs(times_paid("unrolled", "branch") - 1025) <= 4);
}

TEST_CASE("what follows a wait for the vector unit is not hidden in that wait", "[scalar]") {
    const auto cycles_with = [](const std::string& divide) {
        return scalar_launch("after_wait", {"--set", "chip.scalar.divide=" + divide}).at("cycles").get<std::int64_t>();
    };
    CHECK(cycles_with("11") - cycles_with("10") == 1024);
}

TEST_CASE("a loop of arithmetic is bound by the scalar unit, at the line that takes the time", "[scalar]") {
    const nlohmann::json launch = scalar_launch("chain", {"--set", "chip.scalar.divide=100"});
    const std::vector<std::string> source = split(contents_of(scalar_loops()), '\n');
    const auto divides = [&](const nlohmann::json& line) {
        return line.value("line", 0) > 0 && source.at(line.at("line").get<std::size_t>() - 1).ends_with("@divide");
    };
    CHECK(launch.at("bound") == "SCALAR");
    CHECK(divides(launch.at("critical_path").at("lines").at(0)));
    const nlohmann::json& lines = launch.at("lines");
    const auto line = std::find_if(lines.begin(), lines.end(), divides);
    REQUIRE(line != lines.end());
    CHECK(line->at("busy_us").get<double>() == Approx(1024 * 100 / 1850.0).epsilon(0.01));
}

TEST_CASE("a cold launch fetches each line that it runs, and a loop that outgrows the cache does so in each turn",
          "[scalar]") {
    // Each call is then two lines. The loop's own few operations reach into one more.
    const Options sizes{"--set", "chip.scalar.fetch.instruction_size=256"};
    const auto with = [&](const std::string& setting) {
        Options all = sizes;
        all.insert(all.end(), {"--set", setting});
        return all;
    };
    CHECK(times_paid("long_body", "fetch.cold", with("args.turns=1")) == 33);
    CHECK(times_paid("long_body", "fetch.cold", with("l2=warm")) == 0);
    CHECK(times_paid("long_body", "fetch.again", sizes) == 0);
    CHECK(times_paid("long_body", "fetch.again", with("chip.cores.vector.instruction_cache=2 KiB")) >= 1023 * 33);
}

TEST_CASE("scalar time is the same for a debugger, without checks and without values", "[scalar]") {
    const std::string entry = GENERATE("two_callers", "by_value", "run_time_count", "four_at_once", "through_pointer");
    const nlohmann::json cycles = scalar_launch(entry).at("cycles");
    for (const std::string option : {"--debug", "--no-checks", "--timing-only"}) {
        CAPTURE(entry, option);
        CHECK(scalar_launch(entry, {option}).at("cycles") == cycles);
    }
}

TEST_CASE("x86-64 and AArch64 give a kernel the same operations", "[scalar]") {
    const std::string kernel =
        GENERATE("tests/cases/scalar/loops.cpp", "kernels/add/add.cpp", "kernels/matmul/matmul.cpp",
                 "kernels/rms_norm/rms_norm.cpp", "kernels/softmax/softmax.cpp");
    const Scratch folder;
    const std::string resources = build_folder() / "share/ascsim";
    const auto run = [&](const Options& command) {
        const Finished finished = run_command(command, folder.path());
        INFO(finished.err);
        REQUIRE(finished.exit_code == 0);
        return finished.out;
    };
    // It is preprocessed for this host, since only that one's system headers are installed.
    run({clang_program(), "-E", "-std=gnu++17", "-U__FLOAT128__", "-U__SIZEOF_FLOAT128__", "-D__NPU_ARCH__=2201",
         "-D__CCE_AICORE__=220", "-DON_TWO_TARGETS",
         kernel.ends_with("matmul.cpp") ? "-DASCSIM_CORE_CUBE" : "-DASCSIM_CORE_VECTOR",
         "-I" + resources + "/include/vendor", "-I" + resources + "/include", "-include", "ascsim/dialect.h",
         source_folder() / kernel, "-o", "kernel.ii"});
    const auto table_for = [&](const std::string& target) {
        run({clang_program(), "--target=" + target, "-std=gnu++17", "-w", "-Wno-c++11-narrowing", "-O1",
             "-fsigned-char", "-fno-strict-aliasing", "-ffp-contract=off", "-gline-tables-only", "-Xclang",
             "-fnative-half-type", "-Xclang", "-fnative-half-arguments-and-returns", "-Xclang", "-disable-llvm-passes",
             "-emit-llvm", "-c", "kernel.ii"});
        return run({build_folder() / "libexec/ascsim/ascsim-compile", "--code-table", resources, "kernel.bc"});
    };
    const std::string table = table_for("x86_64-linux-gnu");
    CAPTURE(kernel);
    CHECK(table.size() > 200);
    CHECK(bool(table == table_for("aarch64-linux-gnu")));
}

}  // namespace
}  // namespace ascsim::test
