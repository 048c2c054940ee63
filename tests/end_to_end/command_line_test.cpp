// The command line, bad input, and what a run leaves behind when it is cut short.
#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Words = std::vector<std::string>;

TEST_CASE("help and version go to standard output", "[end_to_end]") {
    const Scratch scratch;
    CHECK(run_ascsim({"--version"}, scratch.path()).out == "ascsim " ASCSIM_VERSION "\n");
    const std::string overview = run_ascsim({"--help"}, scratch.path()).out;
    for (const std::string command : {"run", "init", "test", "bench", "sweep", "merge", "tune", "chips"}) {
        CHECK_THAT(overview, ContainsSubstring("  " + command + " "));
        const Finished help = run_ascsim({command, "--help"}, scratch.path());
        CHECK(help.exit_code == 0);
        CHECK_THAT(help.out, ContainsSubstring("Usage: ascsim " + command));
    }
    CHECK(names_in(scratch.path()).empty());
}

TEST_CASE("a bad command line exits with 2 and names the cause", "[end_to_end]") {
    const Scratch scratch;
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{}, "Usage"},
        {{"rum"}, "'run'"},
        {{"run"}, "missing"},
        {{"run", example("add"), "--no-trac"}, "'--no-trace'"},
        {{"run", example("add"), "--timeout", "soon"}, "--timeout"},
        {{"run", example("add"), "--timeout=-1"}, "--timeout"},
        {{"run", example("add"), "--set", "block_dim"}, "block_dim"},
        {{"run", example("add"), "--chip", "999"}, "910B1"},
        {{"run", example("add"), "--log-level", "loud"}, "loud"},
        {{"run", example("add"), "-D", "1x"}, "identifier"},
        {{"run", example("add"), "--out", example("add")}, "add.yaml"},
        {{"run", example("add"), example("add")}, "one run file"},
        {{"run", example("add"), "--", "1"}, "main()"},
        {{"run", "."}, "has no op_host/"},
        {{"run", "absent.yaml"}, "absent.yaml"},
        {{"init", "absent.cpp"}, "absent.cpp"},
        {{"chips", "910B1", "910B2"}, "910B2"},
        {{"bench", example("add")}, "--baseline"},
        {{"sweep", example("add")}, "--vary"},
        {{"sweep", example("add"), "--vary", "blok_dim=1,2"}, "block_dim"},
        {{"tune", example("add"), "--vary", "block_dim=1,2", "-j", "0"}, "--jobs"}};
    for (const auto& [words, cause] : mistakes) {
        const Finished run = run_ascsim(words, scratch.path());
        CAPTURE(words);
        CHECK(run.exit_code == 2);
        CHECK(run.out.empty());
        CHECK_THAT(run.err, ContainsSubstring(cause));
    }
}

TEST_CASE("a printed chip file runs as the chip itself does", "[end_to_end]") {
    const Scratch scratch;
    CHECK_THAT(run_ascsim({"chips"}, scratch.path()).out, ContainsSubstring("310B1"));
    scratch.write("mine.yaml", run_ascsim({"chips", "ascend910b4"}, scratch.path()).out);
    REQUIRE(run_ascsim({"run", example("add"), "--chip", "910B4", "-o", "named"}, scratch.path()).exit_code == 0);
    REQUIRE(run_ascsim({"run", example("add"), "--chip", "mine.yaml", "-o", "file"}, scratch.path()).exit_code == 0);
    CHECK(scratch.read("named/summary.json") == scratch.read("file/summary.json"));
}

TEST_CASE("-D and -I reach the compiler as they were typed", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("headers/greeting.h", "#define GREETING WORDS\n");
    scratch.write("k.cpp",
                  "#include \"kernel_operator.h\"\n#include \"greeting.h\"\n"
                  "extern \"C\" __global__ __aicore__ void k() { AscendC::printf(\"%s %d\\n\", GREETING, ON); }\n");
    scratch.write("run.yaml", "kernel: k.cpp\ndefines: {ON: 0}\n");
    const Finished run =
        run_ascsim({"run", "run.yaml", "-Iheaders", "-DWORDS=\"a: [b] $c #d\"", "-D", "ON"}, scratch.path());
    INFO(run.err);
    CHECK_THAT(run.out, ContainsSubstring("a: [b] $c #d 1\n"));
}

TEST_CASE("a failed run leaves its summary and nothing of the run before", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("run.yaml", copying_run());
    REQUIRE(run_ascsim({"run", "run.yaml"}, scratch.path()).exit_code == 0);
    const std::array<std::int32_t, 8> counting{0, 1, 2, 3, 4, 5, 6, 7};
    CHECK(scratch.read("ascsim-out/y.bin") ==
          std::string(reinterpret_cast<const char*>(counting.data()), sizeof counting));

    scratch.write("broken.cpp",
                  "#include \"kernel_operator.h\"\nextern \"C\" __global__ __aicore__ void copy() { oops; }\n");
    const Finished run =
        run_ascsim({"run", "run.yaml", "--set", "kernel=broken.cpp", "--sarif", "new/d.sarif"}, scratch.path());
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, ContainsSubstring("broken.cpp:2: error[compile-error]"));
    CHECK(run.summary().at("status").get<std::string>() == "invalid");
    CHECK_THAT(scratch.read("new/d.sarif"), ContainsSubstring("compile-error"));
    CHECK_FALSE(names_in(run.output_folder).contains("trace.json"));
    CHECK_FALSE(names_in(run.output_folder).contains("y.bin"));
}

TEST_CASE("a saved tensor can be the next run's input", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("run.yaml", copying_run());
    REQUIRE(run_ascsim({"run", "run.yaml"}, scratch.path()).exit_code == 0);
    const Finished again =
        run_ascsim({"run", "run.yaml", "--set", "tensors.x={dtype: int32, shape: [8], file: ascsim-out/y.bin}", "--set",
                    "tensors.y.save=z.bin"},
                   scratch.path());
    INFO(again.err);
    CHECK(again.exit_code == 0);
}

TEST_CASE("a short data file gives both sizes", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("run.yaml", copying_run());
    scratch.write("x.bin", std::string(17, 'x'));
    const Finished run =
        run_ascsim({"run", "run.yaml", "--set", "tensors.x={dtype: int32, shape: [8], file: x.bin}"}, scratch.path());
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, ContainsSubstring("17") && ContainsSubstring("32"));
}

TEST_CASE("an interrupted run leaves no file and no process", "[end_to_end]") {
    const int signal = GENERATE(SIGINT, SIGTERM);
    const bool whole_group = GENERATE(false, true);
    const Scratch scratch;
    scratch.write("run.yaml", copying_run("endless"));
    REQUIRE(run_ascsim({"run", "run.yaml", "--set", "entry=copy"}, scratch.path()).exit_code == 0);
    Started run({ascsim_program(), "run", "run.yaml"}, scratch.path());
    REQUIRE(eventually([&] { return !run.out_so_far().empty(); }));
    kill(whole_group ? -run.id() : run.id(), signal);
    CHECK(run.wait().exit_code == 128 + signal);
    CHECK(kill(-run.id(), 0) != 0);
    CHECK(names_in(scratch / "ascsim-out").empty());
}

TEST_CASE("a full disk is a limit, and leaves only whole files", "[end_to_end]") {
    const Scratch scratch;
    REQUIRE(run_ascsim({"run", example("add")}, scratch.path()).exit_code == 0);
    // A limit on the size of files makes writes fail as a full disk does. The trace is larger than this.
    const Finished run = run_command({"prlimit", "--fsize=150000", ascsim_program(), "run", example("add"), "--set",
                                      "params.N=262144", "--set", "tiling.tileNum=128"},
                                     scratch.path());
    INFO(run.err);
    CHECK(run.exit_code == 4);
    CHECK_THAT(run.err, ContainsSubstring("trace.json"));
    CHECK(run.summary().at("status").get<std::string>() == "limit");
    for (const std::string& name : names_in(run.output_folder))
        CHECK((name != "trace.json" && !name.ends_with(".tmp")));
}

TEST_CASE("the run file that init prints runs as it is", "[end_to_end]") {
    const Scratch scratch;
    const std::string kernel = GENERATE("add/add.cpp", "polynomial/polynomial.cpp");
    const Finished init = run_ascsim({"init", source_folder() / "kernels" / kernel}, scratch.path());
    scratch.write("elsewhere/run.yaml", init.out);
    const Finished run = run_ascsim({"run", "elsewhere/run.yaml"}, scratch.path());
    INFO(init.out << init.err << run.err);
    CHECK(run.exit_code == 0);
    CHECK(run.summary().at("outputs").size() == 1);
}

TEST_CASE("init shows an entry's structs, and the other entries", "[end_to_end]") {
    const Scratch scratch;
    const std::string kernel = source_folder() / "tests/cases/launch/entries.cpp";
    const Finished init = run_ascsim({"init", kernel, "--entry", "by_pointer"}, scratch.path());
    CHECK_THAT(init.out, ContainsSubstring("inner: {small: 1, large: 1}") && ContainsSubstring("mode: Plain") &&
                             ContainsSubstring("through_workspace"));
    CHECK_THAT(run_ascsim({"init", kernel, "--entry", "coppy"}, scratch.path()).err, ContainsSubstring("'copy'"));
}

TEST_CASE("init takes a parameter named as an output for one", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("k.cpp", "__global__ __aicore__ void k(GM_ADDR in, GM_ADDR output, GM_ADDR sizes) {}");
    CHECK_THAT(run_ascsim({"init", "k.cpp"}, scratch.path()).out,
               ContainsSubstring("output: {dtype: half, shape: [$N], output: true}"));
}

TEST_CASE("init follows each pointer through helpers, to its type and its writes", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("k.cpp", R"(#include "kernel_operator.h"
using namespace AscendC;
template <class T> __aicore__ void Bind(GlobalTensor<T>& tensor, GM_ADDR at) { tensor.SetGlobalBuffer((__gm__ T*)at); }
__aicore__ GM_ADDR Mine(GM_ADDR all) { return all + 512 * GetBlockIdx(); }
template <class T> struct Job {
    __aicore__ Job(GM_ADDR from, GM_ADDR to) { Bind(source, Mine(from)); Bind(target, Mine(to)); }
    __aicore__ void Put(const GlobalTensor<T>& where) { DataCopy(where[8], tile, 8); }
    GlobalTensor<T> source, target;
    LocalTensor<T> tile;
};
__global__ __aicore__ void k(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR out) {
    Job<float> job(b, a);
    const int32_t offset = ((__gm__ int32_t*)out)[0];
    DataCopy(job.tile, job.source, 8);  // DataCopy(source, tile, 8) would write it
    job.Put(job.target[offset]);
    auto* flags = reinterpret_cast<__gm__ int16_t*>(c);
    flags[offset] = 1;
})");
    CHECK_THAT(run_ascsim({"init", "k.cpp"}, scratch.path()).out,
               ContainsSubstring("a: {dtype: float, shape: [$N], output: true}") &&
                   ContainsSubstring("b: {dtype: float, shape: [$N], init") &&
                   ContainsSubstring("c: {dtype: int16, shape: [$N], output: true}") &&
                   ContainsSubstring("out: {dtype: int32, shape: [$N], init"));
}

TEST_CASE("init writes a list and a by-value tiling struct so that they run", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("k.cpp", R"(#include "kernel_operator.h"
struct Plan { uint32_t totalLength; };
__global__ __aicore__ void k(GM_ADDR parts, GM_ADDR y, Plan tiling) {
    AscendC::ListTensorDesc list((__gm__ void*)parts);
    AscendC::printf("%u of %u", list.GetSize(), tiling.totalLength);
    if (tiling.totalLength == 0) *(__gm__ float*)y = *list.GetDataPtr<float>(0);
})");
    scratch.write("run.yaml", run_ascsim({"init", "k.cpp"}, scratch.path()).out);
    const Finished run = run_ascsim({"run", "run.yaml", "--set", "tensors.y.init=0"}, scratch.path());
    CHECK_THAT(run.out, ContainsSubstring("1 of 16384"));
    CHECK(run.exit_code == 0);
}

TEST_CASE("init says that a program needs no run file", "[end_to_end]") {
    const Scratch scratch;
    const std::string kernel = GENERATE("", "__global__ __aicore__ void k(GM_ADDR y) {}\n");
    scratch.write("p.cpp", kernel + "int main() { return 0; }");
    const Finished init = run_ascsim({"init", "p.cpp"}, scratch.path());
    CHECK_THAT(init.out + init.err, ContainsSubstring("main()") && ContainsSubstring("ascsim run p.cpp"));
}

TEST_CASE("init picks one of a kernel's tiling keys, and reads that key's branch", "[end_to_end]") {
    const Scratch scratch;
    scratch.write("k.cpp", R"(__global__ __aicore__ void k(GM_ADDR a, GM_ADDR b) {
    if (TILING_KEY_IS(20)) { *(__gm__ int16_t*)b = 1; }
    if (TILING_KEY_IS(3)) { *(__gm__ float*)a = 1; }
})");
    CHECK_THAT(run_ascsim({"init", "k.cpp"}, scratch.path()).out,
               ContainsSubstring("tiling_key: 3") && ContainsSubstring("one of 3, 20") &&
                   ContainsSubstring("a: {dtype: float, shape: [$N], output: true}"));
}

TEST_CASE("an installed ascsim runs without the source tree's links", "[end_to_end]") {
    const Scratch scratch;
    REQUIRE(
        run_command({"cmake", "--install", build_folder(), "--prefix", scratch / "opt"}, scratch.path()).exit_code ==
        0);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch / "opt"))
        REQUIRE(!entry.is_symlink());
    const Finished run = run_command({scratch / "opt/bin/ascsim", "run", example("add")}, scratch.path(),
                                     {"ASCSIM_CACHE_DIR=" + (scratch / "cache").string()});
    INFO(run.err);
    CHECK(run.exit_code == 0);
}

}  // namespace
}  // namespace ascsim::test
