// ascsim test, on copies of the example project.
#include "sim/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

constexpr const char* kTable = "op/tests/st/ttk_kernel_scale_add_st.csv";
constexpr const char* kGolden = "op/tests/assets/golden.py";

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

std::string example_with(const std::string& x, const std::string& y, const std::string& z) {
    return R"(aclTensor* Make(std::vector<int64_t> s) {
            return aclCreateTensor(s.data(), s.size(), ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, s.data(), s.size(), nullptr);
        }
        int main() { aclnnScaleAddGetWorkspaceSize(Make({)" +
           x + "}), Make({" + y + "}), 2.0, Make({" + z + "}), &size, &executor); }";
}

/// The example's sources stay where they are, so that all tests share their builds.
struct TestedProject {
    TestedProject() {
        const std::filesystem::path example = source_folder() / "kernels/scale_add";
        std::filesystem::create_directory(scratch / "op");
        for (const char* folder : {"op_host", "op_kernel"})
            std::filesystem::create_directory_symlink(example / folder, scratch / "op" / folder);
        std::filesystem::copy(example / "tests", scratch / "op/tests", std::filesystem::copy_options::recursive);
    }

    Finished test(std::vector<std::string> words = {}, const std::vector<std::string>& environment = {}) const {
        words.insert(words.begin(), {"test", "op", "--junit", "junit.xml", "-j", "1"});
        return run_ascsim(words, scratch.path(), environment);
    }

    /// As a strict parser reads them.
    std::string junit() const {
        const std::string script =
            "import xml.etree.ElementTree as x\n"
            "for c in x.parse('junit.xml').iter('testcase'): print(c.get('name'), c[0].tag, end='; ')";
        return run_command({"python3", "-c", script}, scratch.path()).out;
    }

    void set_golden(const std::string& body) const {
        scratch.write(kGolden, "__golden__ = {'kernel': {'scale_add': 'f'}}\ndef f(x, y, alpha, **k):\n    " + body);
    }

    Scratch scratch;
};

TEST_CASE("test runs the example's cases, small ones first, and shards share them", "[suite]") {
    const TestedProject project;
    const Finished all = project.test();
    CHECK(all.exit_code == 0);
    CHECK(has(all.out, "1 project: 4 passed"));
    CHECK(project.junit() ==
          "one_element system-out; short_tail system-out; default_alpha system-out; many_cores system-out; ");

    CHECK(project.test({"--shard", "2/2"}).exit_code == 0);
    CHECK(project.junit() == "short_tail system-out; many_cores system-out; ");
    CHECK(project.test({"--shard", "5/5"}).exit_code == 0);
    CHECK(project.test({"--shard", "1/5", "--case", "no such case"}).exit_code == 2);
    CHECK(has(project.test({"--set", "attrs.alpha=3"}).err, "does not apply to `ascsim test`"));

    const Finished few = project.test({"--max-cases", "1", "--max-elements", "100000"});
    CHECK(has(few.out, "Cases left out: 2 past --max-cases 1, 1 over --max-elements 100000."));
}

TEST_CASE("a wrong value fails its case, whose run file shows it again", "[suite]") {
    const TestedProject project;
    project.set_golden("return alpha * x + y * 1.03\n");
    const Finished wrong = project.test({"--case", "short_tail"});
    CHECK(wrong.exit_code == 1);
    CHECK(project.junit() == "short_tail failure; ");
    CHECK(has(wrong.err, "run ascsim-out/op/short_tail.yaml"));
    const Finished again = run_ascsim({"run", "ascsim-out/op/short_tail.yaml", "--no-trace"}, project.scratch.path());
    CHECK(again.exit_code == 1);
    CHECK(has(again.err, "error[mismatch]"));
}

TEST_CASE("a case's small absolute tolerance counts where the values are smaller still", "[suite]") {
    const TestedProject project;
    const std::string columns =
        "testcase_name,op_name,input_shapes,input_dtypes,output_shapes,output_dtypes,input_data_ranges,absolute_"
        "precision\n";
    const std::string row = R"csv(,scale_add,"((8,), (8,))","('float32', 'float32')","((8,),)","('float32',)",)csv"
                            R"csv("((1e-12, 2e-12), (1e-12, 2e-12))",)csv";
    project.scratch.write(kTable, columns + "loose" + row + "1e-8\ntight" + row + "1e-20\n");
    project.set_golden("return alpha * x + 2 * y\n");
    CHECK(project.test({"--case", "loose"}).exit_code == 0);
    CHECK(project.test({"--case", "tight"}).exit_code == 1);
}

TEST_CASE("a reference that cannot check a case leaves it unchecked, with the reason", "[suite]") {
    const TestedProject project;
    project.set_golden("import no_such_module\n");
    CHECK(has(project.test({"--case", "one"}).out, "the reference needs the Python module no_such_module"));
    CHECK(project.test({"--case", "one", "--strict"}).exit_code == 1);
    CHECK(project.junit() == "one_element failure; ");
    project.set_golden("import numpy\n    return numpy.random.rand(*x.shape)\n");
    const Finished random = project.test({"--case", "short"});
    CHECK(random.exit_code == 0);
    CHECK(has(random.out, "the reference gives different values each time"));
    CHECK(has(random.out, "1 project: 1 unchecked"));
}

TEST_CASE("an output that the reference leaves out may stay unwritten, but not in part", "[suite]") {
    const Scratch scratch;
    std::filesystem::create_directory(scratch / "op");
    for (const char* folder : {"op_host", "op_kernel"})
        std::filesystem::create_directory_symlink(source_folder() / "tests/python/some_outputs" / folder,
                                                  scratch / "op" / folder);
    const auto test = [&](int written, const std::string& second) {
        scratch.write("op/tests/st/ttk_kernel_some_outputs_st.csv",
                      "testcase_name,op_name,input_shapes,input_dtypes,output_shapes,output_dtypes,attributes\n"
                      R"csv(one,some_outputs,"((16,),)","('float32',)","((16,), (16,))","('float32', 'float32')",)csv"
                      "\"{'first': 16, 'second': " +
                          std::to_string(written) + "}\"\n");
        scratch.write(kGolden,
                      "__golden__ = {'kernel': {'some_outputs': 'f'}}\ndef f(x, **k):\n    return x, " + second);
        return run_ascsim({"test", "op", "-j", "1"}, scratch.path());
    };
    CHECK(has(test(0, "None").out, "1 project: 1 passed"));
    CHECK(has(test(8, "None").out, "error[output-not-written]"));
    CHECK(has(test(0, "x").out, "error[output-not-written]"));
}

TEST_CASE("the kernel gets the inputs that the project's input function makes", "[suite]") {
    const TestedProject project;
    project.scratch.write("op/tests/assets/input.py",
                          "__input__ = {'kernel': {'scale_add': 'f'}}\ndef f(x, y, **k): return [x.ravel() * 0, y]\n");
    project.set_golden("return y\n");
    CHECK(has(project.test({"--case", "short"}).out, "1 project: 1 passed"));
}

TEST_CASE("a reference that refuses a tensor of one element gets a scalar", "[suite]") {
    const TestedProject project;
    project.set_golden("if x.shape: raise TypeError\n    return alpha * x + y\n");
    CHECK(has(project.test({"--case", "one"}).out, "1 project: 1 passed"));
    CHECK(has(project.test({"--case", "short"}).out, "the reference raised TypeError"));
}

TEST_CASE("an msopst case is checked by its expect function", "[suite]") {
    const TestedProject project;
    std::filesystem::remove_all(project.scratch / "op/tests");
    project.scratch.write("op/testcases/expect.py",
                          "def f(x, y, z, alpha): return [alpha * x['value'] + y['value']]\n");
    project.scratch.write("op/testcases/case.json", R"([{"case_name": "尾块", "op": "ScaleAdd",
        "calc_expect_func_file": "expect.py:f", "attr": [{"name": "alpha", "value": 3}],
        "input_desc": [{"type": "float", "shape": [40]}, {"type": "float", "shape": [40]}],
        "output_desc": [{"type": "float", "shape": [40]}]}])");
    CHECK(has(project.test().out, "1 project: 1 passed"));
    CHECK(exists(project.scratch / "ascsim-out/op/尾块.yaml"));
}

TEST_CASE("a case with a misspelt attribute does not pass with the default", "[suite]") {
    const TestedProject project;
    std::string table = project.scratch.read(kTable);
    project.scratch.write(kTable, table.replace(table.find("'alpha': 0.5"), 7, "'alpah'"));
    const Finished typo = project.test({"--case", "short"});
    CHECK(typo.exit_code == 2);
    CHECK(has(typo.out, "ScaleAdd has no attribute alpah"));
}

TEST_CASE("run does not replace a kernel's own case that fails with a call that passes", "[suite]") {
    const TestedProject project;
    std::string kernel = project.scratch.read("op/op_kernel/scale_add.cpp");
    kernel.insert(kernel.find("kernel.Process();"), "if (tilingData.totalLength == 64 * 256) Trap();");
    std::filesystem::remove(project.scratch / "op/op_kernel");
    project.scratch.write("op/op_kernel/scale_add.cpp", kernel);
    const Finished run = run_ascsim({"run", "op", "--no-trace"}, project.scratch.path());
    CHECK(run.exit_code == 1);
    CHECK(has(run.err, "error[kernel-assert]"));
}

TEST_CASE("an interface's case that the kernel refuses is skipped, and a guess runs instead", "[suite]") {
    const TestedProject project;
    std::filesystem::remove(project.scratch / kTable);
    project.scratch.write("op/tests/st/atk_aclnnScaleAdd.json", R"([{"id": 0, "name": "add", "aclnn_name": "ScaleAdd",
        "inputs": [{"name": "x", "type": "tensor", "dtype": "fp32", "shape": [4, 8], "range_values": [0, 1]},
                   {"name": "y", "type": "tensor", "dtype": "fp32", "shape": [8], "range_values": [0, 1]}]}])");
    const Finished right = project.test();
    CHECK(right.exit_code == 0);
    CHECK(has(right.out, "must have the same shape"));
    CHECK(project.junit() == "guess system-out; aclnnScaleAdd.0 skipped; ");

    project.set_golden("return x\n");
    const Finished doubtful = project.test();
    CHECK(has(doubtful.out, "its shapes and values are guesses"));
    CHECK(has(doubtful.out, "1 inconclusive"));
    CHECK(doubtful.exit_code == 2);
    CHECK(project.test({"--strict"}).exit_code == 1);
}

TEST_CASE("an ATK executor makes the inputs valid and computes the outputs", "[suite]") {
    const TestedProject project;
    std::filesystem::remove_all(project.scratch / "op/tests");
    // As much of PyTorch as this executor needs.
    project.scratch.write("modules/torch.py", R"(import numpy as np
float32, float64 = np.float32, np.float64
class Tensor(np.ndarray):
    def to(self, dtype): return self.astype(dtype)
def from_numpy(array): return array.view(Tensor)
def manual_seed(seed): pass
def set_num_threads(count): pass
)");
    project.scratch.write("op/tests/st/executor.py", R"(from atk.tasks.api_execute import register
from atk.tasks.api_execute.base_api import BaseApi
@register("on_cpu")
class OnCpu(BaseApi):
    def init_by_input_data(self, input_data): input_data.kwargs["other"][:] = 5
    def __call__(self, input_data, with_output=False):
        return input_data.kwargs["xRef"], input_data.kwargs["xRef"] * input_data.kwargs["alpha"] + 5
)");
    project.scratch.write("op/tests/st/atk_aclnnScaleAdd.json", R"([{"name": "add", "aclnn_name": "ScaleAdd",
        "api_type": "on_cpu", "inputs": [
            {"name": "xRef", "type": "tensor", "dtype": "fp32", "shape": [9], "range_values": [0, 1]},
            {"name": "other", "type": "tensor", "dtype": "fp32", "shape": [9], "range_values": [0, 1]},
            {"name": "alpha", "type": "attr", "dtype": "float", "range_values": 2}]}])");
    CHECK(has(project.test({}, {"PYTHONPATH=" + (project.scratch / "modules").string()}).out, "1 project: 1 passed"));
    CHECK(has(project.scratch.read("ascsim-out/op/aclnnScaleAdd.0.yaml"), "aclnnScaleAdd.0.x.expected.npy"));
}

TEST_CASE("test fails for a damaged table, a kernel case that is refused, and when nothing runs", "[suite]") {
    const TestedProject project;
    CHECK(project.test({"--case", "no such case"}).exit_code == 2);

    const std::string table = project.scratch.read(kTable);
    const std::string header = split(table, '\n').front() + "\n";
    project.scratch.write(kTable, table + "a & b,scale_add,\"((4,), (5,))\",'float32',\"((4,),)\",'float32'\n");
    CHECK(project.test({"--case", "a & b"}).exit_code == 1);
    CHECK(project.junit() == "a & b failure; ");

    project.scratch.write(kTable, header + "cut,scale_add,\"((4,\"\n");
    const Finished damaged = project.test();
    CHECK(damaged.exit_code == 2);
    CHECK(has(damaged.err, "ttk_kernel_scale_add_st.csv:2: error[invalid-input]: input_shapes"));

    const Finished none = run_ascsim({"test", "op/tests"}, project.scratch.path());
    CHECK(none.exit_code == 2);
    CHECK(has(none.err, "is not an operator project"));
}

TEST_CASE("test finds the projects under a folder, but not those for other chips", "[suite]") {
    const TestedProject project;
    project.scratch.write("group/newer/op_host/def.cpp", "AICore().AddConfig(\"ascend950\"); OP_ADD(Newer);");
    project.scratch.write("group/newer/op_kernel/newer.cpp", "");
    const Finished found = run_ascsim({"test", ".", "--case", "one"}, project.scratch.path());
    CHECK(found.exit_code == 0);
    CHECK(has(found.out, "1 project: 1 passed\nSkipped: 1 project not declared for this chip."));
}

TEST_CASE("an output's shape in a case is compared with the inferred one", "[suite]") {
    const TestedProject project;
    std::string table = project.scratch.read(kTable);
    project.scratch.write(kTable, table.replace(table.find("((7, 143),)"), 11, "((143, 7),)"));
    const Finished outvoted = project.test({"--case", "short"});
    CHECK(has(outvoted.out, "1 project: 1 passed"));
    CHECK(has(outvoted.out, "but the operator infers [7, 143]"));
    const std::string golden = project.scratch.read(kGolden);
    project.set_golden("return (alpha * x + y).T\n");
    const Finished turned = project.test({"--case", "short"});
    project.scratch.write(kGolden, golden);
    CHECK(turned.exit_code == 1);
    CHECK(has(turned.out, "the case gives z the shape [143, 7], but the operator infers [7, 143]"));
    CHECK(project.junit() == "short_tail failure; ");

    // An interface may reshape its output, so its case runs.
    std::filesystem::remove(project.scratch / kTable);
    project.scratch.write("op/examples/test_aclnn_scale_add.cpp", example_with("4, 8", "4, 8", "8, 4"));
    CHECK(has(project.test().out, "the case gives z the shape [8, 4], but the operator infers [4, 8]"));
    CHECK(project.junit().ends_with(" system-out; "));
    CHECK(project.test({"--strict"}).exit_code == 1);
}

TEST_CASE("run names a damaged case file, and an example that the operator refuses", "[suite]") {
    const TestedProject project;
    std::filesystem::remove(project.scratch / kTable);
    project.scratch.write("op/tests/st/atk_aclnnScaleAdd.json", R"([{"id": 0, "inputs": [)");
    project.scratch.write("op/examples/test_aclnn_scale_add.cpp", example_with("4, 8", "8", "4, 8"));
    const std::string made = run_ascsim({"init", "op"}, project.scratch.path()).out;
    INFO(made);
    CHECK(has(made, "tests/st/atk_aclnnScaleAdd.json:1 is damaged"));
    CHECK(has(made, "The operator refuses the case at examples/test_aclnn_scale_add.cpp"));
}

TEST_CASE("a header that the build files force on the kernel must exist", "[suite]") {
    const TestedProject project;
    project.scratch.write("op/CMakeLists.txt", "\nadd_ops_compile_options(ALL OPTIONS -include made/sizes.h)");
    const Finished missing = run_ascsim({"run", "op", "--no-trace"}, project.scratch.path());
    CHECK(missing.exit_code == 2);
    CHECK(has(missing.err, "CMakeLists.txt:2 has the option -include made/sizes.h, but there is no such file"));
    project.scratch.write("elsewhere/made/sizes.h", "#error found in the include folder\n");
    CHECK(has(run_ascsim({"run", "op", "-I", "elsewhere"}, project.scratch.path()).err, "found in the include folder"));
}

}  // namespace
}  // namespace ascsim::test
