// Compile and link errors in host code. Those of kernels are cases in tests/cases/compiler.
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

TEST_CASE("a function that two sources define is reported at both definitions", "[compiler][errors]") {
    const Scratch folder;
    folder.write("main.cpp", "int Twice() { return 1; }\nint main() { return Twice(); }\n");
    folder.write("other.cpp", "\n\nint Twice() { return 2; }\n");
    const Finished run = run_ascsim({"run", "main.cpp", "other.cpp"}, folder.path());
    CHECK_THAT(run.err, ContainsSubstring("other.cpp:3: error[compile-error]: Twice() is defined in two sources"));
    CHECK_THAT(run.err, ContainsSubstring("main.cpp:1"));
}

TEST_CASE("a member that is missing from a class with no published list is unsupported", "[compiler][errors]") {
    const Scratch folder;
    folder.write("main.cpp",
                 "#include \"exe_graph/runtime/shape.h\"\nint main() {\n    return gert::Shape().GetDimNums();\n}\n");
    const Finished run = run_ascsim({"run", "main.cpp"}, folder.path());
    CHECK_THAT(run.err, ContainsSubstring("main.cpp:3: error[unsupported]: gert::Shape::GetDimNums"));
    CHECK_THAT(run.err, ContainsSubstring("did you mean 'GetDimNum'"));
}

TEST_CASE("host headers bring in what the vendor's operators take from them", "[compiler][errors]") {
    const Scratch folder;
    folder.write("main.cpp", R"(#include "op_common/op_host/util/platform_util.h"
#include "tiling/tiling_api.h"
#ifndef OP_LOGE
#error there is no log
#endif
static_assert(AscendC::BLOCK_CUBE == 16 && AscendC::ONE_BLK_SIZE == 32);
int main() { return AscendC::ReducePattern::R == AscendC::ReducePattern::AR; })");
    CHECK(run_ascsim({"run", "main.cpp"}, folder.path()).exit_code == 0);
}

TEST_CASE("host code may clear an array of variable length where it declares it", "[compiler][errors]") {
    const Scratch folder;
    const auto run_with = [&](const std::string& initialiser) {
        folder.write("main.cpp",
                     "#include <cstdio>\nint main(int count, char**) {\n"
                     "    for (int round = 0; round < 2; ++round) {\n"
                     "        int values[count + 1][2]" +
                         initialiser +
                         ";\n"
                         "        std::printf(\"<%d>\", ++values[1][1]);\n    }\n}\n");
        return run_ascsim({"run", "main.cpp"}, folder.path());
    };
    CHECK_THAT(run_with(" = {0}").out, ContainsSubstring("<1><1>"));
    CHECK_THAT(run_with("{}").out, ContainsSubstring("<1><1>"));
    CHECK_THAT(run_with(" = {1}").err, ContainsSubstring("main.cpp:4: error[compile-error]"));
}

TEST_CASE("a crash of the compiler is an internal error, and no limit", "[compiler][errors]") {
    const Scratch folder;
    folder.write("main.cpp", "#pragma clang __debug crash\nint main() {}\n");
    const Finished run = run_ascsim({"run", "main.cpp"}, folder.path());
    CHECK(run.exit_code == 70);
    CHECK_THAT(run.out + run.err, ContainsSubstring("internal error: the compiler crashed"));
}

}  // namespace
}  // namespace ascsim::test
