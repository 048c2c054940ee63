// What a project's build files say about how it is compiled.
#include "sim/host/operator/build_files/build_settings.h"

#include "sim/base/files.h"
#include "tests/support/catch.h"
#include "tests/support/errors.h"
#include "tests/support/folders.h"

namespace ascsim {
namespace {

/// The operator Twice in lib/math/twice.
struct OperatorLibrary : test::Scratch {
    OperatorLibrary() { write("lib/.git", ""); }

    BuildSettings build(const std::string& soc = "ascend910b") const { return {path() / "lib/math/twice", soc}; }

    /// FILE:LINE, or `on`.
    std::string setting(const std::string& soc = "ascend910b", const std::string& project = "lib/math/twice") const {
        std::filesystem::create_directories(path() / project);
        const KernelSettings settings = read_build_settings(path() / project, "Twice", soc);
        if (settings.problem) throw Error(*settings.problem);
        const auto place = settings.auto_sync_off;
        if (!place) return "on";
        return std::filesystem::relative(place->file, path() / "lib").string() + ":" + std::to_string(place->line);
    }
};

bool turns_sync_off(const std::string& text, const std::string& soc = "ascend910b") {
    const OperatorLibrary library;
    library.write("lib/math/twice/op_host/CMakeLists.txt", text);
    return library.setting(soc) != "on";
}

const std::string kTurnOff = "add_ops_compile_options(OP_NAME Twice OPTIONS --cce-auto-sync=off)\n";

TEST_CASE("each way to turn auto-sync off in CMake is read", "[build_settings]") {
    for (const std::string& text : std::vector<std::string>{
             kTurnOff,
             "\uFEFFADD_OPS_COMPILE_OPTIONS (\r\n OP_NAME \"Twice\" # why (\r\n OPTIONS -g\r\n --cce-auto-sync=off)",
             "add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)",
             "add_ops_compile_options(Twice COMPUTE_UNIT Ascend310P1 Ascend910B1 OPTIONS --cce-auto-sync=off)",
             "npu_op_kernel_options(kernels Twice OPTIONS --cce-auto-sync=off)",
             "target_compile_options(k PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--cce-auto-sync=off>)",
             "add_kernel_sources(AUTO_SYNC FALSE)",
             ("add_kernel_sources(COMPUTE_UNITS ascend950)\nadd_kernel_sources(COMPUTE_UNITS a ascend910b AUTO_SYNC "
              "false)"),
             "add_kernel_sources(OPTIONS \"--cce-auto-sync=off\")",
             "set(O -g)\nlist(APPEND O --cce-auto-sync=off)\nset(N O)\nadd_ops_compile_options(ALL OPTIONS ${${N}})",
             "foreach(op Once Twice)\nadd_ops_compile_options(OP_NAME ${op} OPTIONS --cce-auto-sync=off)\nendforeach()",
             ("function(f)\ncmake_parse_arguments(A \"\" OP \"\" ${ARGN})\n"
              "add_ops_compile_options(${A_OP} OPTIONS --cce-auto-sync=off)\nendfunction()\nf(OP Twice)"),
             "if(\"${ASCEND_COMPUTE_UNIT}\" STREQUAL \"ascend950\")\nelse()\n" + kTurnOff + "endif()",
             "if(NOT (A OR B) AND ASCEND_COMPUTE_UNIT MATCHES \"^ascend910\")\n" + kTurnOff + "endif()",
             "if(BUILD_OPEN_PROJECT)\nif(BUILD_OPS_RTY_KERNEL)\n" + kTurnOff + "endif()\nendif()"}) {
        INFO(text);
        CHECK(turns_sync_off(text));
    }
}

TEST_CASE("what does not reach this operator's compiler leaves auto-sync on", "[build_settings]") {
    for (const std::string& text : std::vector<std::string>{
             "", "# " + kTurnOff, "#[=[\n]]\n" + kTurnOff + "]=]", "message(\"" + kTurnOff + "\")",
             "set(UNUSED --cce-auto-sync=off)",
             "add_ops_compile_options(OP_NAME TwiceGrad OPTIONS --cce-auto-sync=off)",
             "add_ops_compile_options(OP_NAME Twice COMPUTE_UNIT Ascend910_9391 OPTIONS --cce-auto-sync=off)",
             "add_ops_compile_options(OP_NAME Twice OPTIONS --cce-auto-sync --cce-auto-sync-log=off)",
             ("add_ops_compile_options(Twice OPTIONS --cce-auto-sync=on)\nadd_ops_compile_options(ALL OPTIONS "
              "--cce-auto-sync=off)"),
             "add_kernel_sources(KERNEL_SRC twice.cpp)", "add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false)",
             "add_kernel_sources(AUTO_SYNC false)\nadd_kernel_sources(COMPUTE_UNITS ascend910b OPTIONS -g)",
             "option(FAST \"\" OFF)\nif(FAST)\n" + kTurnOff + "endif()",
             "if(ON)\nif(OFF)\nelse()\nendif()\nelse()\n" + kTurnOff + "endif()",
             "function(never)\n" + kTurnOff + "endfunction()", "return()\n" + kTurnOff,
             "macro(again)\nagain()\nendmacro()\nagain()"}) {
        INFO(text);
        CHECK_FALSE(turns_sync_off(text));
    }
    CHECK_FALSE(turns_sync_off("add_kernel_sources(COMPUTE_UNITS ascend910b AUTO_SYNC false)", "ascend910"));
}

TEST_CASE("the folders above a project give it variables and options, but not their own kernels'", "[build_settings]") {
    const OperatorLibrary library;
    library.write("CMakeLists.txt", kTurnOff);
    library.write("lib/math/CMakeLists.txt", "add_kernel_sources(AUTO_SYNC false)");
    CHECK(library.setting() == "on");

    library.write("lib/cmake/flags.cmake", "set(SYNC false)");
    library.write("lib/CMakeLists.txt",
                  "include(${CMAKE_SOURCE_DIR}/cmake/flags.cmake)\nadd_subdirectory(math)\nset(SYNC true)");
    library.write("lib/math/twice/op_kernel/CMakeLists.txt", "\nadd_kernel_sources(AUTO_SYNC ${SYNC})");
    CHECK(library.setting() == "math/twice/op_kernel/CMakeLists.txt:2");

    library.write("lib/CMakeLists.txt", "add_subdirectory(math)\n\n" + kTurnOff);
    CHECK(library.setting() == "CMakeLists.txt:3");
}

TEST_CASE("a library's list of operators is read by name and chip", "[build_settings]") {
    const OperatorLibrary library;
    library.write("lib/scripts/kernel/binary_config/ascendc_config.json", R"([
        {"name": "TwiceGrad", "compute_units": ["ascend310b"], "auto_sync": false},
        {"name": "Twice", "compute_units": ["ascend910"], "auto_sync": false},
        {"name": "Twice", "compute_units": ["ascend910b", "ascend310p"], "auto_sync": {"ascend910b": false, "ascend310p": true}}])");
    CHECK(library.setting("ascend910") == "scripts/kernel/binary_config/ascendc_config.json:3");
    CHECK(library.setting("ascend910b") == "scripts/kernel/binary_config/ascendc_config.json:4");
    CHECK(library.setting("ascend310p") == "on");
    CHECK(library.setting("ascend310b") == "on");
    CHECK(library.setting("ascend910b", "lib/experimental/math/twice") == "on");
}

TEST_CASE("a damaged build file is refused at its line", "[build_settings]") {
    for (const auto& [file, text] : {std::pair{"CMakeLists.txt", "\nset(A"},
                                     {"CMakeLists.txt", "\nif(A)\n"},
                                     {"ascendc_config.json", "[\n{]"},
                                     {"ascendc_config.json", "[\n{\"name\": \"Twice\", \"auto_sync\": \"no\"}]"}}) {
        const OperatorLibrary library;
        library.write(std::string("lib/math/twice/") + file, text);
        CHECK(test::error_from([&] { library.setting(); }).locations.at(0).line == 2);
    }
}

using Macros = std::map<std::string, std::string>;
using Folders = std::vector<std::filesystem::path>;

TEST_CASE("a kernel gets the defines and include folders that CMake works out", "[build_settings]") {
    const OperatorLibrary library;
    library.write("lib/third/include/a.h", "");
    library.write("lib/toolkit/kernel_operator.h", "");
    library.write("lib/CMakePresets.json", R"({"configurePresets": [{"cacheVariables": {"ROWS": {"value": "6"}}}]})");
    library.write("lib/CMakeLists.txt", "add_ops_compile_options(ALL OPTIONS -DLEVEL=1 -DGONE)");
    library.write("lib/math/twice/size.txt", "side=7");
    library.write("lib/math/twice/CMakeLists.txt", R"cmake(
        file(STRINGS size.txt line)
        string(REGEX REPLACE "^side=" "" side ${line})
        math(EXPR area "${side} * ${ROWS}")
        get_filename_component(third ../../third/include ABSOLUTE)
        add_ops_compile_options(OP_NAME Twice OPTIONS -DLEVEL=2 -UGONE "-DAREA=${area} -DFLAG" -I${third}
            -I${CMAKE_SOURCE_DIR}/toolkit -I${UNSET}/usr $<$<CONFIG:Debug>:-DSLOW> $<$<BOOL:${side}>:-DSIDED>)
        add_ops_compile_options(OP_NAME Twice COMPUTE_UNIT Ascend310P1 OPTIONS -DOTHER_CHIP)
        add_ops_compile_options(OP_NAME Once OPTIONS -DOTHER_OPERATOR))cmake");
    const CompileOptions options = library.build().kernel("Twice").options;
    CHECK(options.defines == Macros{{"AREA", "42"}, {"FLAG", "1"}, {"LEVEL", "2"}, {"SIDED", "1"}});
    CHECK(options.include_dirs == Folders{canonical(library / "lib/third/include")});

    library.write("lib/math/twice/size.txt", "side=8");
    CHECK(library.build().kernel("Twice").options.defines.at("AREA") == "48");
}

TEST_CASE("host code gets the options of its own targets, its dependencies and borrowed sources", "[build_settings]") {
    const OperatorLibrary library;
    library.write("lib/math/shared/split.cpp", "");
    library.write("lib/CMakeLists.txt", R"cmake(
        add_definitions(-DOPEN -D_GLIBCXX_USE_CXX11_ABI=0)
        target_compile_definitions(lib_tiling_obj PRIVATE MODULE="tiling")
        target_compile_definitions(lib_infer_obj PRIVATE MODULE="infer")
        target_compile_definitions(lib_utils_tiling_headers INTERFACE PACKAGE)
        target_compile_definitions(lib_tiling_ut PRIVATE TESTS_ONLY)
        target_compile_definitions(lib_opapi_obj PRIVATE INTERFACE_ONLY)
        target_include_directories(lib_tiling_obj PRIVATE $<BUILD_INTERFACE:${CMAKE_SOURCE_DIR}/math/shared>))cmake");
    library.write("lib/math/twice/op_host/CMakeLists.txt", R"cmake(
        set(twice_depends math/once math/shared CACHE INTERNAL "what it needs")
        set(more thrice)
        add_modules_sources(OPTYPE twice DEPENDENCIES ${more} ACLNNTYPE aclnn)
        target_sources(lib_tiling_obj PRIVATE twice.cpp ../../shared/split.cpp))cmake");
    const BuildSettings build = library.build();
    CHECK(build.host_options().defines == Macros{{"MODULE", "\"tiling\""}, {"OPEN", "1"}, {"PACKAGE", "1"}});
    CHECK(build.host_options().include_dirs == Folders{canonical(library / "lib/math/shared")});
    CHECK(build.dependencies() == std::vector<std::string>{"math/once", "math/shared", "thrice"});
    CHECK(build.borrowed_sources() == Folders{canonical(library / "lib/math/shared/split.cpp")});
}

TEST_CASE("the build files choose the kernel's file for the chip", "[build_settings]") {
    const OperatorLibrary library;
    const auto file_for = [&](const char* soc) {
        return library.build(soc).kernel("Twice").file.lexically_relative(canonical(library / "lib/math/twice"));
    };
    library.write("lib/math/twice/CMakeLists.txt",
                  "add_kernel_sources(KERNEL_SRC a2.cpp COMPUTE_UNITS ascend910b)\nadd_kernel_sources(KERNEL_SRC any)");
    CHECK(file_for("ascend910b") == "op_kernel/a2.cpp");
    CHECK(file_for("ascend310b") == "op_kernel/any.cpp");

    library.write("lib/math/twice/CMakeLists.txt",
                  "npu_op_kernel_sources(k OP_TYPE Twice KERNEL_DIR ./two KERNEL_FILE k.cpp)\n"
                  "npu_op_kernel_sources(k OP_TYPE Once KERNEL_FILE once.cpp)\nnpu_op_kernel_library(k SRC_BASE src)");
    CHECK(file_for("ascend910b") == "src/two/k.cpp");
}

TEST_CASE("a project that no folder above adds is the top of its own build", "[build_settings]") {
    const OperatorLibrary library;
    library.write("lib/math/CMakeLists.txt", "project(operators)");
    library.write("lib/math/twice/CMakeLists.txt", "");
    library.write("lib/CMakeLists.txt", "project(bindings)\n" + kTurnOff);
    CHECK(library.build().top() == canonical(library / "lib/math"));
    CHECK(library.setting() == "on");

    library.write("lib/CMakeLists.txt", "project(all)\n" + kTurnOff + "add_subdirectory(math)");
    CHECK(library.setting() == "CMakeLists.txt:2");
}

TEST_CASE("reading the build files needs no toolkit, and runs and writes nothing", "[build_settings]") {
    const OperatorLibrary library;
    library.write("lib/kept.txt", "kept");
    library.write("lib/math/twice/CMakeLists.txt", R"cmake(find_package(ASC REQUIRED)
        include(${TOOLKIT}/missing.cmake)
        init_toolkit_project()
        execute_process(COMMAND touch ${CMAKE_SOURCE_DIR}/math/twice/op_host/ran RESULT_VARIABLE ran)
        file(WRITE ${CMAKE_SOURCE_DIR}/kept.txt changed)
        file(REMOVE_RECURSE ${CMAKE_SOURCE_DIR}/math/twice/op_host)
        if(${SET_BY_THE_TOOLKIT} STREQUAL "a" AND EXISTS b)
        elseif(${ALSO_UNSET} STREQUAL "a" AND EXISTS b)
        endif()
        message(FATAL_ERROR "no toolkit")
        )cmake" + kTurnOff);
    library.write("lib/CMakeLists.txt", "");
    library.write("lib/math/twice/op_host/twice.cpp", "");
    CHECK(library.setting() == "math/twice/CMakeLists.txt:11");
    std::vector<int> unevaluated;
    for (const Location& place : library.build().kernel("Twice").unevaluated) unevaluated.push_back(place.line);
    CHECK(unevaluated == std::vector{4, 7, 8});
    CHECK(read_file(library / "lib/kept.txt") == "kept");
    CHECK(exists(library / "lib/math/twice/op_host/twice.cpp"));
    CHECK_FALSE(exists(library / "lib/math/twice/op_host/ran"));
}

}  // namespace
}  // namespace ascsim
