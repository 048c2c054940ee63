// The number of the host's threads changes no cycle, no byte and no message.
#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/modes.h"

namespace ascsim::test {
namespace {

Finished run_on_threads(std::vector<std::string> words, const Scratch& scratch, const std::string& threads) {
    words.insert(words.begin(), {"run", "--no-trace", "-o", "on-" + threads});
    return run_ascsim(words, scratch.path(), {"ASCSIM_THREADS=" + threads});
}

}  // namespace

TEST_CASE("large products give the same bytes on one thread and on three", "[parallel]") {
    const std::string file =
        source_folder() / "configs" / GENERATE("matmul.yaml", "mx_matmul.yaml", "matmul_relu.yaml");
    INFO(file);
    const Scratch scratch;
    std::vector<std::string> words = options_saving_outputs(YAML::LoadFile(file));
    words.push_back(file);
    const Finished one = run_on_threads(words, scratch, "1");
    const Finished three = run_on_threads(words, scratch, "3");
    REQUIRE(one.exit_code == 0);
    REQUIRE(three.exit_code == 0);
    check_same_results(one, three, true);
    CHECK(one.summary() == three.summary());
}

TEST_CASE("large tensors are filled and compared alike on one thread and on three", "[parallel]") {
    const Scratch scratch;
    // Three elements are wrong: in different pieces of the tensor, and the last at its very end.
    scratch.write("add.yaml", "kernel: '" + (source_folder() / "kernels/add/add.cpp").string() + R"('
block_dim: 32
tiling: {totalLength: 5242880, tileNum: 20}
tensors:
  x: {dtype: half, shape: [5242880], init: random}
  y: {dtype: half, shape: [5242880], init: random}
  z: {dtype: half, shape: [5242880], output: true, save: z.bin,
      formula: x + y + (i == 70) + 3 * (i == 3000000) + 2 * (i == 5242879)}
)");
    const Finished one = run_on_threads({"add.yaml"}, scratch, "1");
    const Finished three = run_on_threads({"add.yaml"}, scratch, "3");
    check_same_results(one, three, true);
    CHECK(one.summary() == three.summary());
    CHECK(three.summary()["outputs"]["z"]["mismatches"] == 3);
    CHECK(three.err.find("worst: z[3000000]") != std::string::npos);
    CHECK(three.err.find("first: z[70]") != std::string::npos);
}

TEST_CASE("a number of threads that is no positive number is refused", "[parallel]") {
    const Scratch scratch;
    const Finished run = run_on_threads({source_folder() / "configs/add.yaml"}, scratch, GENERATE("0", "-1", "2x"));
    CHECK(run.exit_code == 2);
    CHECK(run.err.find("ASCSIM_THREADS must be a whole number") != std::string::npos);
}

}  // namespace ascsim::test
