// What the cases in tests/cases/operator cannot show: `ascsim init`, and projects that a test has to write.
#include "sim/host/source_text.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim {
namespace {

using test::run_ascsim;
using test::Scratch;

std::string project_with_config(const std::string& soc) {
    return R"(#include "register/op_def_registry.h"
        static ge::graphStatus Tile(gert::TilingContext* context) { context->SetTilingKey(1); return context->SetBlockDim(1); }
        struct MyOp : ops::OpDef {
            explicit MyOp(const char* name) : OpDef(name) { AICore().SetTiling(Tile).AddConfig(")" +
           soc + R"("); }
        };
        OP_ADD(MyOp);)";
}

TEST_CASE("init prints a run file that runs an operator project", "[operator]") {
    const Scratch folder;
    const auto starter = run_ascsim({"init", test::source_folder() / "kernels/scale_add"}, folder.path());
    CHECK_THAT(starter.out, ContainsSubstring("z: {dtype: half, shape: [$N], output: true}"));
    CHECK_THAT(starter.out, ContainsSubstring("alpha: 1 "));
    folder.write("run.yaml", starter.out);
    CHECK(run_ascsim({"run", "run.yaml"}, folder.path()).exit_code == 0);
}

TEST_CASE("init shows lists, optional inputs, tensors changed in place and every kind of default", "[operator]") {
    const Scratch folder;
    const std::string project = test::source_folder() / "tests/cases/operator/probes";
    const std::string probe = run_ascsim({"init", project}, folder.path()).out;
    CHECK_THAT(probe, ContainsSubstring("entry: Probe ") && ContainsSubstring("one of Probe, Tally"));
    for (const char* part :
         {"x: float, bias: int32", "optional", "reads its values", "pads: [[1], [2, 3]]", "flag: true"}) {
        CHECK_THAT(probe, ContainsSubstring(part));
    }
    const std::string tally = run_ascsim({"init", project, "--entry", "tally"}, folder.path()).out;
    CHECK_THAT(tally, ContainsSubstring("parts: [{dtype: int32"));
    CHECK_THAT(tally, ContainsSubstring("total: {dtype: int32, shape: [$N], init: random, output: true}"));
}

TEST_CASE("an operator that is declared only for a chip that is not simulated is unsupported", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/my_op.cpp", project_with_config("ascend950"));
    folder.write("op/op_kernel/my_op.cpp", "");
    folder.write("run.yaml", "kernel: op");
    const auto run = run_ascsim({"run", "run.yaml"}, folder.path());
    CHECK(run.exit_code == 3);
    CHECK_THAT(run.err, ContainsSubstring("ascend950"));
}

TEST_CASE("a key that host code sets as a plain number instantiates the template", "[operator]") {
    const Scratch folder;
    folder.write("my op/op_host/my_op.cpp", project_with_config("ascend310b"));
    folder.write("my op/op_kernel/key.h", R"(#include "ascendc/host_api/tiling/template_argument.h"
        ASCENDC_TPL_ARGS_DECL(MyOp, ASCENDC_TPL_UINT_DECL(MODE, 1, ASCENDC_TPL_UI_LIST, 30, 40));)");
    folder.write("my op/op_kernel/my_op.cpp", R"(#include "kernel_operator.h"
        template <int MODE> __global__ __aicore__ void my_op(GM_ADDR w, GM_ADDR t) { AscendC::printf("mode %d", MODE); })");
    const std::string starter = run_ascsim({"init", "my op"}, folder.path()).out;
    CHECK_THAT(starter, ContainsSubstring("chip: 310B1"));
    folder.write("run.yaml", starter);
    CHECK_THAT(run_ascsim({"run", "run.yaml"}, folder.path()).out, ContainsSubstring("mode 40"));
}

TEST_CASE("a key that host code sets must have a branch, however the kernel spells it", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/my_op.cpp", project_with_config("ascend910b"));
    folder.write("run.yaml", "kernel: op");
    const auto run_with = [&](const std::string& test) {
        folder.write("op/op_kernel/my_op.cpp",
                     "#include \"kernel_operator.h\"\n#define TWO 2UL\nconstexpr int kOne = 1;\n"
                     "__global__ __aicore__ void my_op(GM_ADDR w, GM_ADDR t) {\n" +
                         test + "\n}");
        return run_ascsim({"run", "run.yaml"}, folder.path());
    };
    CHECK_THAT(run_with("if (TILING_KEY_IS(TWO)) {}\n#if 0\nif (TILING_KEY_IS(1)) {}\n#endif").err,
               ContainsSubstring("error[tiling-failed]: there is no kernel for the tiling key 1"));
    CHECK(run_with("if (TILING_KEY_IS(3)) {} else if (TILING_KEY_LIST(TWO, 1)) {}").exit_code == 0);
    CHECK(run_with("if (TILING_KEY_IS(TWO)) {} else if (TILING_KEY_IS(kOne)) {}").exit_code == 0);
}

TEST_CASE("an operator that is built without auto-sync has its races reported, unless the run file decides",
          "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/my_op.cpp", project_with_config("ascend910b"));
    folder.write("op/op_host/CMakeLists.txt", "\nadd_ops_compile_options(OP_NAME MyOp OPTIONS --cce-auto-sync=off)");
    folder.write("op/op_kernel/my_op.cpp", R"(#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __aicore__ void my_op(GM_ADDR w, GM_ADDR t) {
            TPipe pipe;
            TBuf<> buffer;
            pipe.InitBuffer(buffer, 256);
            Duplicate(buffer.Get<float>(), 1.0f, 64);
            Adds(buffer.Get<float>(), buffer.Get<float>(), 1.0f, 64);
        })");
    const auto names_the_place = ContainsSubstring("is off, as the project's op_host/CMakeLists.txt:2 says");
    const std::string starter = run_ascsim({"init", "op"}, folder.path()).out;
    CHECK_THAT(starter, names_the_place);
    folder.write("run.yaml", starter);
    const auto run = run_ascsim({"run", "run.yaml"}, folder.path());
    CHECK_THAT(run.err, ContainsSubstring("my_op.cpp:8: error[race]"));
    CHECK_THAT(run.out, names_the_place);
    CHECK(run_ascsim({"run", "run.yaml", "--set", "auto_sync=true"}, folder.path()).exit_code == 0);
}

TEST_CASE("a glance at a source skips comments and tells definitions from declarations and calls", "[operator]") {
    const Scratch folder;
    const SourceText text(folder.write("a.cpp", R"(// OP_ADD(Old);
        #include "a/b.h"
        const char* url = "http://x"; OP_ADD( New ); /* OP_ADD(Older) */
        int Declared(int);
        int Plan::Run(int a) const { if (Called(a)) { return 1; } }
        template <int N> __global__ __aicore__ void first(GM_ADDR x) {}
        extern "C" __global__ void second() {})"));
    CHECK(text.first_arguments("OP_ADD") == std::vector<std::string>{"New"});
    CHECK(text.includes() == std::vector<std::string>{"a/b.h"});
    CHECK(text.defines("Plan::Run"));
    CHECK_FALSE(text.defines("Declared"));
    CHECK_FALSE(text.defines("Called"));
    const std::vector<EntryText> entries = text.entries();
    REQUIRE(entries.size() == 2);
    CHECK((entries[0].name == "first" && entries[0].is_template));
    CHECK((entries[1].name == "second" && !entries[1].is_template));
}

}  // namespace
}  // namespace ascsim
