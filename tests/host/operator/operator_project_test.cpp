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
    CHECK_THAT(starter.out, ContainsSubstring("x: {dtype: half, shape: [64, 256], init: random, range: [0, 10]}"));
    CHECK_THAT(starter.out, ContainsSubstring("alpha: 1.0 "));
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
    CHECK_THAT(tally, ContainsSubstring("init: random, output: true}  # changed in place"));
}

/// It takes `x` and `weights`, and its kernel checks the indices that it is given.
struct PickyOperator {
    explicit PickyOperator(const std::string& checks) {
        folder.write("op/op_host/picky.cpp", R"(#include <cstring>
            #include "log/log.h"
            #include "register/op_def_registry.h"
            static ge::graphStatus Tile(gert::TilingContext* context) {
                const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
                const gert::Shape& weights = context->GetInputShape(1)->GetStorageShape();
                )" + checks + R"(
                context->SetBlockDim(1);
                return ge::GRAPH_SUCCESS;
            }
            struct Picky : ops::OpDef {
                explicit Picky(const char* name) : OpDef(name) {
                    Input("x").DataType({ge::DT_FLOAT});
                    Input("weights").DataType({ge::DT_FLOAT});
                    Input("indices").DataType({ge::DT_INT32});
                    Attr("layout").String();
                    AICore().SetTiling(Tile).AddConfig("ascend910b");
                }
            };
            OP_ADD(Picky);)");
        folder.write("op/op_kernel/picky.cpp", R"(#include "kernel_operator.h"
            __global__ __aicore__ void picky(GM_ADDR x, GM_ADDR weights, GM_ADDR indices, GM_ADDR w, GM_ADDR t) {
                AscendC::GlobalTensor<float> table;
                table.SetGlobalBuffer((__gm__ float*)x);
                AscendC::printf("%f", table.GetValue(((__gm__ int32_t*)indices)[1]));
            })");
    }

    Scratch folder;
};

TEST_CASE("a project runs without a run file, at a call that its tiling function accepts", "[operator]") {
    const PickyOperator op(R"(
        if (x.GetDimNum() == 1) *(volatile int*)nullptr = 0;
        if (x.GetDimNum() != 3 || x.GetDim(2) != 40) return ge::GRAPH_FAILED;
        if (weights.GetDimNum() != 2 || weights.GetDim(0) != x.GetDim(2) + 3) return ge::GRAPH_FAILED;
        if (strcmp(context->GetAttrs()->GetStr(0), "BSH") == 0) return ge::GRAPH_FAILED;
        if (strcmp(context->GetAttrs()->GetStr(0), "TND") != 0) return ge::GRAPH_FAILED;)");
    const auto run = run_ascsim({"run", "op"}, op.folder.path());
    INFO(run.out << run.err);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run_ascsim({"init", "op/op_kernel/picky.cpp"}, op.folder.path()).out,
               ContainsSubstring(", 40], init") && ContainsSubstring("weights: {dtype: float, shape: [43, ") &&
                   ContainsSubstring("layout: \"TND\""));
}

TEST_CASE("a guess follows the shapes in the project's table of parameters", "[operator]") {
    const PickyOperator op("");
    op.folder.write("op/README.md", "| x | input | Its shape is (B, 7, H) |\n| weights | input | [2 * H, 5] |\n");
    CHECK_THAT(run_ascsim({"init", "op"}, op.folder.path()).out,
               ContainsSubstring("shape: [2, 7, 128]") && ContainsSubstring("shape: [256, 5]"));
}

TEST_CASE("a failure with guessed shapes is blamed on the guess", "[operator]") {
    const PickyOperator op(R"(OP_LOGE(context, "nothing will do"); return ge::GRAPH_FAILED;)");
    const auto run = run_ascsim({"run", "op"}, op.folder.path());
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, ContainsSubstring("nothing will do") && ContainsSubstring("guessed the shapes"));
    op.folder.write("run.yaml", run_ascsim({"init", "op"}, op.folder.path()).out);
    CHECK_THAT(run_ascsim({"run", "run.yaml"}, op.folder.path()).err, ContainsSubstring("guessed the shapes"));
    CHECK_THAT(run_ascsim({"run", "run.yaml", "--set", "guessed=false"}, op.folder.path()).err,
               !ContainsSubstring("guess"));
}

TEST_CASE("an operator that is declared only for the 950 is told which chip it needs", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/my_op.cpp", project_with_config("ascend950"));
    folder.write("op/op_kernel/my_op.cpp", "");
    folder.write("run.yaml", "kernel: op");
    const auto run = run_ascsim({"run", "run.yaml"}, folder.path());
    CHECK(run.exit_code == 3);
    CHECK_THAT(run.err, ContainsSubstring("--chip ascend950"));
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
    const auto names_the_place = ContainsSubstring("is off, because the project's op_host/CMakeLists.txt:2 turns");
    const std::string starter = run_ascsim({"init", "op"}, folder.path()).out;
    CHECK_THAT(starter, names_the_place);
    folder.write("run.yaml", starter);
    const auto run = run_ascsim({"run", "run.yaml"}, folder.path());
    CHECK_THAT(run.err, ContainsSubstring("my_op.cpp:8: error[race]"));
    CHECK_THAT(run.out, names_the_place);
    CHECK(run_ascsim({"run", "run.yaml", "--set", "auto_sync=true"}, folder.path()).exit_code == 0);
}

/// Its host code registers the struct Plan with a count of 7, and sets the key 10.
struct PlannedOperator {
    PlannedOperator() {
        folder.write("run.yaml", "kernel: op");
        folder.write("op/op_kernel/keys.h", R"(#include "ascendc/host_api/tiling/template_argument.h"
            ASCENDC_TPL_ARGS_DECL(MyOp, ASCENDC_TPL_UINT_DECL(MODE, 1, ASCENDC_TPL_UI_LIST, 30, 40));)");
        folder.write("op/op_host/my_op.cpp", R"(#include "register/op_def_registry.h"
            #include "register/tilingdata_base.h"
            #include "../op_kernel/keys.h"
            BEGIN_TILING_DATA_DEF(Plan) TILING_DATA_FIELD_DEF(uint32_t, count); END_TILING_DATA_DEF;
            REGISTER_TILING_DATA_CLASS(MyOp, Plan)
            static ge::graphStatus Tile(gert::TilingContext* context) {
                Plan plan;
                plan.set_count(7);
                plan.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
                context->GetRawTilingData()->SetDataSize(plan.GetDataSize());
                context->SetTilingKey(10);
                return context->SetBlockDim(1);
            }
            struct MyOp : ops::OpDef {
                explicit MyOp(const char* name) : OpDef(name) { AICore().SetTiling(Tile).AddConfig("ascend910b"); }
            };
            OP_ADD(MyOp);)");
    }

    /// The entry prints the count, after `first`. `before` and `after` go around it.
    void write_kernel(const std::string& before, const std::string& first = "", const std::string& after = "",
                      const std::string& file = "my_op.cpp") const {
        folder.write("op/op_kernel/" + file, "#include \"kernel_operator.h\"\n" + before +
                                                 "\n__global__ __aicore__ void my_op(GM_ADDR w, GM_ADDR t) {" + first +
                                                 R"(
            GET_TILING_DATA(plan, t);
            if (TILING_KEY_IS(10)) AscendC::printf("count %u", plan.count);
        })" + "\n" + after);
    }

    test::Finished run() const { return run_ascsim({"run", "run.yaml"}, folder.path()); }

    Scratch folder;
};

TEST_CASE("a template entry for another chip leaves the key to this chip's entry", "[operator]") {
    const PlannedOperator project;
    project.write_kernel(R"(#if __CCE_AICORE__ == 310
        template <int MODE> __global__ __aicore__ void my_op(GM_ADDR w, GM_ADDR t) {}
        #else)",
                         "", "#endif");
    CHECK_THAT(project.run().out, ContainsSubstring("count 7"));
}

TEST_CASE("a kernel file of any name is found by the entry that this chip sees", "[operator]") {
    const PlannedOperator project;
    project.write_kernel("#if 0", "", "#endif", "a.cpp");
    project.write_kernel("", "", "", "b.cpp");
    CHECK_THAT(project.run().out, ContainsSubstring("count 7"));
}

TEST_CASE("a kernel may declare the tiling struct that its host code registers", "[operator]") {
    const PlannedOperator project;
    project.write_kernel("struct Plan { uint32_t count; };", "REGISTER_TILING_DEFAULT(Plan);");
    CHECK_THAT(project.run().out, ContainsSubstring("count 7"));
    project.write_kernel("", "REGISTER_TILING_DEFAULT(Plan);");
    CHECK_THAT(project.run().out, ContainsSubstring("count 7"));
}

TEST_CASE("a kernel may include the host's tiling header", "[operator]") {
    const PlannedOperator project;
    project.write_kernel("#include \"tiling/tiling_api.h\"");
    CHECK_THAT(project.run().out, ContainsSubstring("count 7"));
}

TEST_CASE("an edit to an operator's kernel does not build its host code again", "[operator]") {
    const PlannedOperator project;
    const auto run = [&] { return run_ascsim({"run", "run.yaml", "--log-level", "info"}, project.folder.path()); };
    project.write_kernel("");
    CHECK_THAT(run().err, ContainsSubstring("for host code"));
    project.folder.write("op/op_kernel/new.h", "#define WORD \"edited\"");
    project.write_kernel("#include \"new.h\"", "AscendC::printf(WORD);");
    const test::Finished edited = run();
    CHECK_THAT(edited.out, ContainsSubstring("edited"));
    CHECK_THAT(edited.err, !ContainsSubstring("for host code"));
}

TEST_CASE("a glance at a source skips comments and tells definitions from declarations and calls", "[operator]") {
    const Scratch folder;
    const SourceText text(folder.write("a.cpp", R"(// OP_ADD(Old);
        #include "a/b.h"
        const char* url = "http://x"; OP_ADD( New ); /* OP_ADD(Older) */
        int Declared(int);
        int Plan::Run(int a) const { if (Called(a)) { return 1; } })"));
    CHECK(text.first_arguments("OP_ADD") == std::vector<std::string>{"New"});
    CHECK(text.includes() == std::vector<std::string>{"a/b.h"});
    CHECK(text.defines("Plan::Run"));
    CHECK_FALSE(text.defines("Declared"));
    CHECK_FALSE(text.defines("Called"));
}

TEST_CASE("a tiling that fails for want of the vendor's closed library is unsupported", "[operator]") {
    const Scratch folder;
    std::string host = project_with_config("ascend910b");
    host.insert(host.find("context->SetTilingKey"), "bool Closed(); if (!Closed()) return ge::GRAPH_FAILED;");
    folder.write("op/op_host/my_op.cpp", host);
    folder.write("op/op_host/forward.cpp", R"(struct LegacyCommonMgr { static void* GetFunc() { return nullptr; } };
        bool Closed() { return LegacyCommonMgr::GetFunc() != nullptr; })");
    folder.write("op/op_kernel/my_op.cpp", "");
    folder.write("run.yaml", "kernel: op\n");
    const auto run = run_ascsim({"run", "run.yaml"}, folder.path());
    CHECK(run.exit_code == 3);
    CHECK_THAT(run.err, ContainsSubstring("Closed, which the vendor's closed library provides"));
}

TEST_CASE("in a call that ascsim chose, a further output may be unused, but may not lack its tail", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/pair.cpp", R"(#include "register/op_def_registry.h"
        static ge::graphStatus Tile(gert::TilingContext* context) { return context->SetBlockDim(1); }
        static ge::graphStatus Infer(gert::InferShapeContext* context) {
            *context->GetOutputShape(0) = *context->GetOutputShape(1) = gert::Shape{16};
            *context->GetOutputShape(2) = gert::Shape{24};
            return ge::GRAPH_SUCCESS;
        }
        struct Pair : ops::OpDef {
            explicit Pair(const char* name) : OpDef(name) {
                Input("x").ParamType(ops::VIRTUAL).DataType({ge::DT_FLOAT});
                for (const char* output : {"y", "twin", "packed"}) Output(output).DataType({ge::DT_FLOAT});
                SetInferShape(Infer).AICore().SetTiling(Tile).AddConfig("ascend910b");
            }
        };
        OP_ADD(Pair);)");
    // A library's plug-ins for other frameworks name the operator too, and are not host code.
    folder.write("common/inc/empty.h", "");
    folder.write("common/src/framework/pair_onnx_plugin.cpp", "#include <onnx_common.h>\nREGISTER_CUSTOM_OP(\"Pair\")");
    folder.write("op/op_kernel/pair.cpp", R"(#include "kernel_operator.h"
        __global__ __aicore__ void pair(GM_ADDR x, GM_ADDR y, GM_ADDR twin, GM_ADDR packed, GM_ADDR w, GM_ADDR t) {
            GM_ADDR outputs[] = {y, twin, packed};
            for (int which = 0; which < 3; ++which) {
                for (int i = 0; i < ((__gm__ float*)x)[which]; ++i) ((__gm__ float*)outputs[which])[i] = 1;
            }
        })");
    const auto run_with = [&](const std::string& written, const std::string& guessed = "true") {
        folder.write("run.yaml", "kernel: op\nguessed: " + guessed +
                                     "\ntensors:\n  x: {dtype: float, shape: [3], init: [" + written +
                                     "]}\n  y: {output: true}\n  twin: {output: true}\n  packed: {output: true}\n");
        return run_ascsim({"run", "run.yaml", "--no-trace"}, folder.path());
    };
    const auto unused = run_with("16, 0, 8");
    CHECK(unused.exit_code == 0);
    CHECK_THAT(unused.err, ContainsSubstring("warning[output-not-written]: 16 of the 16 elements of 'twin'") &&
                               ContainsSubstring("warning[output-not-written]: 16 of the 24 elements of 'packed'"));
    CHECK(run_with("16, 8, 24").exit_code == 1);
    CHECK(run_with("0, 16, 24").exit_code == 1);
    CHECK(run_with("16, 0, 24", "false").exit_code == 1);
}

}  // namespace
}  // namespace ascsim
