// The calls that `ascsim init` makes of a project's examples, when they are too large or incomplete.
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim {
namespace {

using test::run_ascsim;
using test::Scratch;

/// Its OpDef declares no attributes. Its kernel writes only `y`, and only if the last group is not empty.
struct GroupedOperator {
    GroupedOperator() {
        folder.write("op/op_host/grouped.cpp", R"(#include <cstring>
            #include "register/op_def_registry.h"
            static ge::graphStatus Tile(gert::TilingContext* context) {
                const gert::RuntimeAttrs& attrs = *context->GetAttrs();
                if (attrs.GetAttrNum() != 2 || *attrs.GetFloat(0) != 2 || strcmp(attrs.GetStr(1), "TND") != 0)
                    return ge::GRAPH_FAILED;
                if (context->GetInputShape(0)->GetStorageShape().GetDim(1) != 256) return ge::GRAPH_FAILED;
                return context->SetBlockDim(1);
            }
            static ge::graphStatus Infer(gert::InferShapeContext* context) {
                *context->GetOutputShape(0) = *context->GetOutputShape(1) = gert::Shape{1};
                return ge::GRAPH_SUCCESS;
            }
            struct Grouped : ops::OpDef {
                explicit Grouped(const char* name) : OpDef(name) {
                    Input("x").DataType({ge::DT_FLOAT16});
                    Input("weight").DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_FRACTAL_NZ});
                    Input("group_list").DataType({ge::DT_INT64});
                    Output("y").DataType({ge::DT_FLOAT});
                    Output("spare").DataType({ge::DT_FLOAT});
                    SetInferShape(Infer).AICore().SetTiling(Tile).AddConfig("ascend910b");
                }
            };
            OP_ADD(Grouped);)");
        folder.write("op/op_kernel/grouped.cpp", R"(#include "kernel_operator.h"
            __global__ __aicore__ void grouped(GM_ADDR x, GM_ADDR weight, GM_ADDR groups, GM_ADDR y, GM_ADDR spare,
                                               GM_ADDR w, GM_ADDR t) {
                AscendC::GlobalTensor<float> out;
                out.SetGlobalBuffer((__gm__ float*)y);
                if (((__gm__ int64_t*)groups)[1] > 0) out.SetValue(0, 1);
                while (((__gm__ int64_t*)groups)[1] == 4096) AscendC::PipeBarrier<PIPE_ALL>();
                AscendC::DataCacheCleanAndInvalid<float, AscendC::CacheLine::SINGLE_CACHE_LINE>(out);
            })");
        folder.write("op/op_api/grouped.cpp", R"(
            void Grouped(const aclTensor* x, double scale, const char* layout) {
                ADD_TO_LAUNCHER_LIST_AICORE(Grouped, OP_INPUT(x), OP_ATTR(static_cast<float>(scale), layout));
            })");
    }

    std::string init(const std::string& x, const std::string& weight, const std::string& groups) const {
        folder.write("op/examples/test_aclnn_grouped.cpp", R"(
            aclTensor* Make(std::vector<int64_t> shape, aclDataType type, aclFormat format, void* data) {
                return aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, format, shape.data(), shape.size(), data);
            }
            int main() {
                std::vector<int64_t> two = {{2}};
                std::vector<int64_t> ends = {)" + groups + R"(};
                aclnnGroupedGetWorkspaceSize(
                    Make({)" + x + R"(}, ACL_FLOAT16, ACL_FORMAT_ND, nullptr),
                    Make({)" + weight + R"(}, ACL_FLOAT16, ACL_FORMAT_FRACTAL_NZ, nullptr),
                    Make(two, ACL_INT64, ACL_FORMAT_ND, ends.data()), 2.0, "TND",
                    Make({1}, ACL_FLOAT, ACL_FORMAT_ND, nullptr), nullptr, &size, &executor);
            })");
        const auto made = run_ascsim({"init", "op"}, folder.path());
        folder.write("run.yaml", made.out);
        const auto run = run_ascsim({"run", "run.yaml", "--no-trace"}, folder.path());
        INFO(made.out << made.err << run.err);
        CHECK(run.exit_code == 0);
        return made.out;
    }

    Scratch folder;
};

TEST_CASE("an example is completed, corrected and made smaller in ways that keep it valid", "[operator]") {
    const GroupedOperator op;
    // The attributes come from the interface, and the output that the example does not ask for is idle.
    CHECK_THAT(op.init("64, 256", "1, 16, 16, 16", "16, 64"),
               ContainsSubstring("  - 2.0 ") && ContainsSubstring("# scale: a float") &&
                   ContainsSubstring("init: [16, 64]") && ContainsSubstring("does not write it in this mode"));
    // A list of zeros becomes equal groups, and a remark says that the example itself failed.
    CHECK_THAT(op.init("64, 256", "1, 16, 16, 16", "0, 0"),
               ContainsSubstring("init: [32, 64]") && ContainsSubstring("Other calls failed"));
    // The kernel never ends for 4096 rows, so the next trial has a sixteenth of them.
    CHECK_THAT(op.init("4096, 256", "1, 16, 16, 16", "1024, 4096"), ContainsSubstring("init: [64, 256]"));
    // 8192 rows are the most that stay below 3 million elements.
    CHECK_THAT(op.init("262144, 256", "1, 16, 16, 16", "65536, 262144"),
               ContainsSubstring("shape: [8192, 256]") && ContainsSubstring("init: [2048, 8192]"));
    // The weight has 256 rows and 262144 columns. Only its blocks of columns change, until it is below 40 million.
    CHECK_THAT(op.init("64, 256", "16384, 16, 16, 16", "16, 64"), ContainsSubstring("shape: [8192, 16, 16, 16]"));
}

TEST_CASE("a guessed second factor that is too small gets as many rows as the first has columns", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/mat_product.cpp", R"(#include "register/op_def_registry.h"
        static ge::graphStatus Tile(gert::TilingContext* context) {
            const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
            return shape.GetDimNum() == 2 && shape.GetDim(1) == 256 ? context->SetBlockDim(1) : ge::GRAPH_FAILED;
        }
        static ge::graphStatus Infer(gert::InferShapeContext* context) {
            *context->GetOutputShape(0) = gert::Shape{8};
            return ge::GRAPH_SUCCESS;
        }
        struct MatProduct : ops::OpDef {
            explicit MatProduct(const char* name) : OpDef(name) {
                Input("a").DataType({ge::DT_FLOAT});
                Input("b").DataType({ge::DT_FLOAT});
                Output("c").DataType({ge::DT_FLOAT});
                SetInferShape(Infer).AICore().SetTiling(Tile).AddConfig("ascend910b");
            }
        };
        OP_ADD(MatProduct);)");
    folder.write("op/op_kernel/mat_product.cpp", R"(#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __aicore__ void mat_product(GM_ADDR a, GM_ADDR b, GM_ADDR c, GM_ADDR w, GM_ADDR t) {
            GlobalTensor<float> right, out;
            right.SetGlobalBuffer((__gm__ float*)b);
            out.SetGlobalBuffer((__gm__ float*)c);
            const LocalTensor<float> row(TPosition::VECIN, 0, 8);
            DataCopy(row, right[255 * 256], 8);
            PipeBarrier<PIPE_ALL>();
            DataCopy(out, row, 8);
        })");
    const auto made = run_ascsim({"init", "op"}, folder.path());
    CHECK_THAT(made.out, ContainsSubstring("shape: [128, 256]") && ContainsSubstring("shape: [256, 256]"));
}

TEST_CASE("an operator with a communication group needs several cards", "[operator]") {
    const Scratch folder;
    folder.write("op/op_host/joint.cpp", R"(#include "hccl/hcom.h"
        struct Joint : ops::OpDef { explicit Joint(const char* name) : OpDef(name) { MC2().HcclGroup("group"); } };
        OP_ADD(Joint);)");
    folder.write("op/op_kernel/joint.cpp", "");
    const auto run = run_ascsim({"run", "op"}, folder.path());
    CHECK(run.exit_code == 3);
    CHECK_THAT(run.err, ContainsSubstring("needs several cards"));
}

}  // namespace
}  // namespace ascsim
