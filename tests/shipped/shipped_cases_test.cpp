// Each kind of file that holds an operator's cases.
#include "sim/shipped/shipped_cases.h"

#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/config/run_spec.h"
#include "sim/data/npy.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

OperatorOutline pick_outline() {
    OperatorOutline op{.type = "Pick", .project_types = {"Pick"}};
    op.tensors = {{.name = "x", .input = true},
                  {.name = "indices", .input = true},
                  {.name = "bias", .input = true, .optional = true},
                  {.name = "y", .output = true}};
    op.attributes = {{.name = "axis", .type = "an integer"}, {.name = "mode", .type = "a string", .has_default = true}};
    return op;
}

std::string texts_of(const std::vector<Value>& values) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const Value& each : values) texts.push_back(each.text);
    return join(texts, ",");
}

/// x half [2, 3] in 0,1; bias absent; axis=1
std::string brief(const ShippedCase& shipped) {
    std::vector<std::string> parts;
    for (const ShippedArgument& argument : shipped.arguments) {
        std::string text = argument.name + (argument.tensors.empty() ? " absent" : "");
        for (const ShippedTensor& tensor : argument.tensors) {
            if (tensor.dtype != DType::None) text += " " + std::string(run_file_name(tensor.dtype));
            if (tensor.shape) text += " " + format_shape(*tensor.shape);
            if (!tensor.range.empty()) text += " in " + texts_of(tensor.range);
            if (!tensor.values.empty()) text += " = " + texts_of(tensor.values);
        }
        parts.push_back(text);
    }
    for (const Value& each : shipped.attributes) parts.push_back(each.name + "=" + each.text);
    return join(parts, "; ");
}

struct PickProject {
    ShippedCases with(const std::string& file, std::string_view text) const {
        scratch.write(file, text);
        return shipped_cases(scratch.path(), op, load_chip("910B1"));
    }

    Scratch scratch;
    OperatorOutline op = pick_outline();
};

constexpr std::string_view kExampleHelper = R"(
#define CHECK_RET(condition, leave) do { if (!(condition)) { leave; } } while (0)
template <typename T>
int Create(const std::vector<T>& data, const std::vector<int64_t>& shape, aclDataType type, aclTensor** tensor) {
    void* device = nullptr;
    auto ret = aclrtMalloc(&device, data.size() * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST);
    CHECK_RET(ret == ACL_SUCCESS, printf("no memory\n"); return ret);
    ret = aclrtMemcpy(device, 0, data.data(), 0, ACL_MEMCPY_HOST_TO_DEVICE);
    if (ret != ACL_SUCCESS) return ret;
    *tensor = aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, aclFormat::ACL_FORMAT_ND, shape.data(),
                              shape.size(), device);
    return 0;
}
)";

TEST_CASE("an example gives the shapes, values and attributes that its code computes", "[shipped]") {
    const ShippedCases found = PickProject().with("examples/test_aclnn_pick.cpp", std::string(kExampleHelper) + R"(
        #define ROWS 2
        struct Tensors { aclTensor *x = nullptr, *index = nullptr; aclTensor* y = nullptr; };
        int main() {
            const int64_t columns = 12 / sizeof(int32_t);
            std::vector<uint16_t> halves = {0x3C00, 0x4000, 0xC200, 0, 0x3800, 0x4400};
            std::vector<int32_t> picks(4);
            for (size_t i = 0; i < picks.size(); ++i) picks[i] = (i * 2) % columns;
            char mode[5] = {'w', 'r', 'a', 'p', 0};
            Tensors all;
            Create(halves, {ROWS, columns}, aclDataType::ACL_FLOAT16, &all.x);
            Create(picks, {4}, ACL_INT32, &all.index);
            Create(std::vector<uint16_t>(8, 0), {ROWS, 4}, ACL_FLOAT16, &all.y);
            aclnnPrepareGetWorkspaceSize(all.x, all.y, &size, &executor);
            return aclnnPickGetWorkspaceSize(all.x, all.index, nullptr, -1, mode, all.y, &size, &executor);
        })");
    REQUIRE(found.cases.size() == 1);
    CHECK(
        brief(found.cases[0]) ==
        "x half [2, 3] = 1,2,-3,0,0.5,4; indices int32 [4] = 0,2,1,0; bias absent; y half [2, 4]; axis=-1; mode=wrap");
    CHECK(found.cases[0].level == CaseLevel::Interface);
    CHECK(found.cases[0].interface_work.empty());
}

TEST_CASE("a hand-written interface is matched by its names, and its other work is noted", "[shipped]") {
    const PickProject project;
    project.scratch.write("op_api/aclnn_take.cpp", R"(
        aclnnStatus aclnnTakeGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclIntArray* index,
                                              aclTensor* out, uint64_t* size, aclOpExecutor** executor) {
            l0op::ViewCopy(l0op::Pick(l0op::Transpose(l0op::Contiguous(self))));
        })");
    const ShippedCases found = project.with("examples/test_aclnn_take.cpp", std::string(kExampleHelper) + R"(
        int main() {
            aclTensor *a, *b;
            std::vector<float> noise(6);
            for (float& each : noise) each = rand();
            Create(noise, {6}, ACL_FLOAT, &a);
            Create(noise, {2}, ACL_FLOAT, &b);
            int64_t picks[] = {5, 1};
            aclnnTakeGetWorkspaceSize(a, 0, aclCreateIntArray(picks, 2), b, &size, &executor);
        })");
    REQUIRE(found.cases.size() == 1);
    CHECK(brief(found.cases[0]) == "x float [6]; indices [2] = 5,1; bias absent; y float [2]; axis=0");
    CHECK(found.cases[0].interface_work == "aclnnTake may also launch Transpose");
}

TEST_CASE("unit tests give their calls, unless they expect a failure or are for another chip", "[shipped]") {
    const ShippedCases found = PickProject().with("tests/ut/op_host/test_pick_tiling.cpp", R"cpp(
        static void Tile(std::initializer_list<int64_t> dims, ge::graphStatus wanted, std::string soc = "Ascend910B") {
            std::vector<int64_t> picks = {1, 0};
            gert::TilingContextPara para("Pick",
                                         {{{dims, dims}, ge::DT_BF16, ge::FORMAT_ND},
                                          {{{2}, {2}}, ge::DT_INT64, ge::FORMAT_ND, true, picks.data()}},
                                         {{{{2}, {2}}, ge::DT_BF16, ge::FORMAT_ND}},
                                         {gert::TilingContextPara::OpAttr("dim", AnyValue::CreateFrom<int64_t>(0))},
                                         &info, soc);
            ExecuteTestCase(para, wanted);
        }
        TEST_F(PickTiling, plain) { Tile({8}, ge::GRAPH_SUCCESS); }
        TEST_F(PickTiling, refused) { Tile({9}, ge::GRAPH_FAILED); }
        TEST_F(PickTiling, newer) { Tile({10}, ge::GRAPH_SUCCESS, "Ascend950"); }
#if 0
        TEST_F(PickTiling, off) { Tile({11}, ge::GRAPH_SUCCESS); }
#endif
        struct Row {
            string name;
            int64_t rows;
            ge::DataType type = ge::DT_FLOAT;
        };
        class Table : public testing::TestWithParam<Row> {};
        TEST_P(Table, faked) {
            const Row row = GetParam();
            gert::StorageShape x = {{row.rows, 4}, {row.rows, 4}}, picks = {{3}, {3}}, y;
            auto holder = gert::TilingContextFaker()
                              .NodeIoNum(2, 1)
                              .IrInstanceNum({1, 1, 0})
                              .InputShapes({&x, &picks})
                              .OutputShapes({&y})
                              .NodeInputTd(0, row.type, ge::FORMAT_ND, ge::FORMAT_ND)
                              .NodeInputTd(1, ge::DT_INT32, ge::FORMAT_ND, ge::FORMAT_ND)
                              .NodeAttrs({{"axis", AnyValue::CreateFrom<int64_t>(1)}})
                              .Build();
            EXPECT_EQ(tile(holder.GetContext<gert::TilingContext>()), ge::GRAPH_SUCCESS);
        }
        static Row rows[] = {{"five", 5}, {"dynamic", -1, ge::DT_FLOAT16}};
        INSTANTIATE_TEST_CASE_P(All, Table, testing::ValuesIn(rows));
    )cpp");
    REQUIRE(found.cases.size() == 2);
    CHECK(brief(found.cases[0]) == "x bfloat16 [8]; indices int64 [2] = 1,0; bias absent; y bfloat16 [2]; axis=0");
    CHECK(found.cases[1].name == "faked.five");
    CHECK(brief(found.cases[1]) == "x float [5, 4]; indices int32 [3]; bias absent; y; axis=1");
    REQUIRE(found.for_other_chips.size() == 1);
    CHECK(found.for_other_chips[0].name == "newer");
    REQUIRE(found.unusable.size() == 1);
    CHECK(found.unusable[0].name == "faked.dynamic");
    CHECK_FALSE(found.unusable[0].damaged);
}

TEST_CASE("C++ that never ends, or nests without end, is given up", "[shipped]") {
    const std::string deep = std::string(5000, '(') + "1" + std::string(5000, ')');
    const ShippedCases found = PickProject().with("examples/test_aclnn_pick.cpp",
                                                  "struct A { A a; }; int f() { return f() + f(); }\n"
                                                  "int main() { int n = " +
                                                      deep + "; while (true) {} A a; return f(); }");
    CHECK(found.cases.empty());
    REQUIRE(found.unusable.size() == 1);
    CHECK(found.unusable[0].reason.find("no call of an aclnn function") != std::string::npos);
}

TEST_CASE("an ATK case gives ranges that fit the dtype, and its executor", "[shipped]") {
    const PickProject project;
    project.scratch.write("tests/st/aclnnPick/executor.py", "@register(\"pick_on_cpu\")\nclass Pick: pass\n");
    // With a byte order mark, Windows line ends and a comment in GBK.
    const ShippedCases found = project.with("tests/st/aclnnPick/atk_aclnnPick.json",
                                            "\xEF\xBB\xBF[ // \xD6\xD0\xCE\xC4\r\n"
                                            R"(
        {"id": 7, "name": "torch.take", "aclnn_name": "Pick", "api_type": "pick_on_cpu", "inputs": [
            {"name": "self", "type": "tensor", "dtype": "fp16", "shape": [4, 4], "range_values": [-1e6, 2.5]},
            {"name": "index", "type": "tensor", "dtype": "uint8", "shape": [2], "range_values": [-5, 3]},
            {"name": "dim", "type": "attr", "dtype": "int", "shape": null, "range_values": 1}]},
        {"id": 8, "name": "torch.take", "expected_error_msg": "no", "inputs": []}])");
    REQUIRE(found.cases.size() == 1);
    CHECK(found.cases[0].name == "aclnnPick.7");
    CHECK(found.cases[0].where.line == 3);
    CHECK(brief(found.cases[0]) == "x half [4, 4] in -65504,2.5; indices uint8 [2] in 0,3; bias absent; axis=1");
    CHECK(found.cases[0].reference.file.filename() == "executor.py");
    CHECK(found.cases[0].reference.arguments.at(1).input == "indices");
}

TEST_CASE("a TTK table gives its enabled rows, and names a row that is damaged", "[shipped]") {
    const ShippedCases found = PickProject().with(
        "tests/st/ttk_kernel_pick_st.csv",
        "\xEF\xBB\xBFtestcase_name,input_shapes,input_dtypes,output_shapes,output_dtypes,attributes,input_data_ranges,"
        "precision_tolerances,is_enabled,soc_series\r\n"
        R"csv(a,"((2, 8), (3,), None)","('float32', 'int32')","((2, 3),)",'float32',"{'axis': 1, 'mode': 'clip'}","((-1, 1), (7, 7))","((0.01, 0.001),)",True,
b,"((2,), (3,))",'float32',,,,,,False,
c,"((2,), (3,))",'float32',,,,,,,"('Ascend950',)"
d,"((2,), (3,)",'float32',,,,,,,
)csv");
    REQUIRE(found.cases.size() == 1);
    CHECK(brief(found.cases[0]) ==
          "x float [2, 8] in -1,1; indices int32 [3] = 7; bias absent; y float [2, 3]; axis=1; mode=clip");
    CHECK(found.cases[0].find("y")->tensors.at(0).rtol == 0.01);
    CHECK(found.for_other_chips.size() == 1);
    REQUIRE(found.unusable.size() == 1);
    CHECK(found.unusable[0].damaged);
    CHECK(found.unusable[0].where.line == 5);
    CHECK(found.unusable[0].reason.starts_with("input_shapes: expected"));
}

TEST_CASE("a TTK table gives constant inputs as attributes, and ranges with open ends", "[shipped]") {
    PickProject project;
    project.op.tensors[1].dtypes = {{DType::Int32}};
    const ShippedCases found = project.with("tests/st/pick.csv",
                                            R"csv(testcase_name,input_shapes,input_dtypes,attributes,input_data_ranges
flat,"((8,), (4,))","('float32', 'int32')","{'indices': [[0, 1], [2, 3]]}","((-inf, inf), (-9, 9))"
careless,"((8,), (1,))",'float32',"{'indices': [5, 6], 'bias': 0.5}","((3, None),)"
ragged,"((8,), (3,))",'float32',"{'indices': [[0, 1], [2]]}",
)csv");
    REQUIRE(found.cases.size() == 2);
    CHECK(brief(found.cases[0]) == "x float [8] in -1,1; indices int32 [4] = 0,1,2,3; bias absent");
    CHECK(brief(found.cases[1]) == "x float [8] in 3,6; indices [2] = 5,6; bias [] = 0.5");
    REQUIRE(found.unusable.size() == 1);
    CHECK(found.unusable[0].reason == "the rows of indices differ in length");
}

TEST_CASE("a TTK table may give a range to each member of a list", "[shipped]") {
    PickProject project;
    project.op.tensors[0].list = true;
    const ShippedCases found = project.with("tests/st/pick.csv",
                                            R"csv(testcase_name,input_shapes,input_dtypes,input_data_ranges
a,"(((8,), (4,)), (2,))","('float32', 'int32')","((1, 2), (3, 4), (5, 6))"
)csv");
    REQUIRE(found.cases.size() == 1);
    CHECK(brief(found.cases[0]) == "x float [8] in 1,2 float [4] in 3,4; indices int32 [2] in 5,6; bias absent");
}

TEST_CASE("a TTK table may have the older columns, and a bare shape for its output", "[shipped]") {
    const ShippedCases found = PickProject().with("tests/st/pick.csv",
                                                  R"csv(testcase_name,stc_inputs,stc_input_dtypes,stc_outputs
a,"[[2, 8], [3]]","['float32', 'int32']","(2, 3)"
)csv");
    REQUIRE(found.cases.size() == 1);
    CHECK(brief(found.cases[0]) == "x float [2, 8]; indices int32 [3]; bias absent; y [2, 3]");
}

TEST_CASE("an msopst case with two types is two cases, and binary.json gives types alone", "[shipped]") {
    const PickProject project;
    project.scratch.write("op_host/config/ascend910b/pick_binary.json", R"({"op_type": "Pick", "op_list": [{
        "inputs": [{"name": "x", "dtype": "int8", "shape": [-2]}, {"name": "indices", "dtype": "int64"}, null],
        "outputs": [{"name": "y", "dtype": "int8"}], "attrs": [{"name": "axis", "value": null}]}]})");
    const ShippedCases found = project.with("testcases/pick_case.json", R"([{
        "case_name": "Test_Pick_001", "op": "Pick", "calc_expect_func_file": "/elsewhere/expect.py:pick",
        "input_desc": [{"type": ["float16", "float"], "shape": [6], "value_range": [[0.1, 1.0]]},
                       {"type": ["int32"], "shape": [2], "value": [4, 2]}],
        "output_desc": [{"type": ["float16", "float"], "shape": [2]}],
        "attr": [{"name": "axis", "type": "int", "value": 0}]}])");
    REQUIRE(found.cases.size() == 3);
    CHECK(brief(found.cases[1]) == "x float [6] in 0.1,1; indices int32 [2] = 4,2; bias absent; y float [2]; axis=0");
    CHECK(found.cases[1].reference.file == project.scratch / "testcases/expect.py");
    CHECK(brief(found.cases[2]) == "x int8; indices int64; bias absent; y int8");
    CHECK(found.cases[2].level == CaseLevel::Types);
}

TEST_CASE("a case file that is cut short is named with its line", "[shipped]") {
    const ShippedCases found = PickProject().with("tests/st/atk_aclnnPick.json", "[\n{\"id\": 1,\n\"inputs\": [");
    REQUIRE(found.unusable.size() == 1);
    CHECK(found.unusable[0].damaged);
    CHECK(found.unusable[0].where.line == 3);
}

}  // namespace
}  // namespace ascsim::test
