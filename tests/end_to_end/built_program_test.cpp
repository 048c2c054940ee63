// Programs that `ascsim build` makes, directly or for a sample's own CMake files.
#include <nlohmann/json.hpp>

#include "tests/end_to_end/examples.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

std::string counted_source() { return contents_of(source_folder() / "tests/cases/programs/counted.cpp"); }

/// Configures and builds, with only the environment changed.
Finished build_with_cmake(const Scratch& sample) {
    return run_command(
        {"bash", "-c", R"(source "$0/share/ascsim/toolkit/bin/setenv.bash" && cmake -B b && cmake --build b)",
         build_folder()},
        sample.path());
}

TEST_CASE("a built program runs without its sources, and takes its chip and folder from the environment", "[build]") {
    const Scratch scratch;
    scratch.write("main.cpp", counted_source());
    CHECK(run_ascsim({"build", "main.cpp", "-o", "main.cpp"}, scratch.path()).exit_code == 2);
    REQUIRE(run_ascsim({"build", "main.cpp", "-DLINES=1", "-o", "it's/fill"}, scratch.path()).exit_code == 0);
    const std::filesystem::path program = scratch / "it's/fill";
    CHECK_THAT(run_command({program, "128"}, scratch.path(), {"ASCSIM_CHIP=310B1"}).err, ContainsSubstring("on 310B1"));
    std::filesystem::remove(scratch / "main.cpp");

    const Finished run = run_command({program, "128"}, scratch.path(), {"ASCSIM_CHIP=910B4", "ASCSIM_OUT=reports"});
    CHECK(run.exit_code == 0);
    CHECK(run.out == "line 1.\n");
    CHECK(nlohmann::json::parse(scratch.read("reports/summary.json"))["chip"] == "910B4");
    CHECK(run_command({program, "136"}, scratch.path()).exit_code == 1);
    CHECK(run_command({program, "128"}, scratch.path(), {"ASCSIM_CHIP=310B1"}).exit_code == 2);
}

TEST_CASE("building into a pipe leaves its permissions as they were", "[build]") {
    const Scratch scratch;
    scratch.write("main.cpp", "int main() { return 0; }");
    const Finished built = run_command(
        {"bash", "-c",
         R"(mkfifo -m 600 pipe; "$0/ascsim" build main.cpp -o pipe & cat pipe >copy; wait; head -n 1 copy; stat -c %a pipe)",
         build_folder()},
        scratch.path());
    CHECK(built.out == "#!/bin/sh\n600\n");
}

TEST_CASE("a fault that the checks find makes a built program fail", "[build][aclnn]") {
    const Scratch scratch;
    const std::filesystem::path cases = source_folder() / "tests/cases/aclnn";
    REQUIRE(
        run_ascsim({"build", cases / "call_affine.cpp", cases / "affine", "-o", "call"}, scratch.path()).exit_code ==
        0);
    CHECK(run_command({scratch / "call", "plain"}, scratch.path()).out == "y 22.5 66.5 110.5\n");
    const Finished faulty = run_command({scratch / "call", "overrun"}, scratch.path());
    CHECK(faulty.exit_code == 1);
    CHECK_THAT(faulty.err, ContainsSubstring("gm-out-of-bounds"));
}

TEST_CASE("CMake builds the language ASC, and again when a header changes", "[build]") {
    const Scratch sample;
    sample.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
        find_package(ASC REQUIRED)
        project(sample LANGUAGES ASC)
        add_executable(demo fill.asc)
        target_include_directories(demo PRIVATE inc)
        target_compile_definitions(demo PRIVATE LAUNCHES=2)
        target_compile_options(demo PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201>)
        target_link_libraries(demo PRIVATE tiling_api m))");
    sample.write("fill.asc", "#include \"lines.h\"\n" + counted_source());
    for (const auto& [lines, printed] : {std::pair{"0", ""}, {"1", "line 1.\nline 1.\n"}}) {
        sample.write("inc/lines.h", std::string("#define LINES ") + lines);
        const Finished built = build_with_cmake(sample);
        INFO(built.out << built.err);
        REQUIRE(built.exit_code == 0);
        CHECK(run_command({sample / "b/demo", "64"}, sample.path()).out == printed);
    }
}

TEST_CASE("CMake builds a sample that includes ascendc.cmake", "[build]") {
    const Scratch sample;
    sample.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
        project(sample CXX)
        set(SOC_VERSION Ascend910B4)
        include($ENV{ASCEND_HOME_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
        ascendc_library(kernels SHARED greet.cpp)
        ascendc_compile_definitions(kernels PRIVATE NUMBER=7)
        set(CMAKE_CXX_FLAGS -DFIRST=2)
        add_executable(demo main.cpp)
        target_compile_definitions(demo PRIVATE $<$<COMPILE_LANGUAGE:CXX>:SECOND=3>)
        target_compile_options(demo PRIVATE -O2 -D_GLIBCXX_USE_CXX11_ABI=0 -Werror)
        target_link_libraries(demo PRIVATE $<BUILD_INTERFACE:$<$<BOOL:ON>:host_intf_pub>> kernels)
        install(TARGETS demo))");
    sample.write("greet.cpp", R"(#include "kernel_operator.h"
        extern "C" __global__ __aicore__ void greet(int32_t n) { AscendC::printf("got %d\n", n * NUMBER); })");
    sample.write("main.cpp", R"(#include "acl/acl.h"
        #include "aclrtlaunch_greet.h"
        int main() {
            aclrtSetDevice(0);
            ACLRT_LAUNCH_KERNEL(greet)(1, nullptr, FIRST * SECOND);
            return aclrtSynchronizeDevice();
        })");
    const Finished built = build_with_cmake(sample);
    INFO(built.out << built.err);
    REQUIRE(built.exit_code == 0);
    REQUIRE(run_command({"cmake", "--install", "b", "--prefix", "out"}, sample.path()).exit_code == 0);
    const Finished run = run_command({sample / "out/bin/demo"}, sample.path());
    CHECK(run.out == "got 42\n");
    CHECK_THAT(run.err, ContainsSubstring("greet on 910B4"));
}

}  // namespace
}  // namespace ascsim::test
