// Whether a project's build files turn automatic synchronisation off.
#include "sim/host/operator/build_settings.h"

#include "tests/support/catch.h"
#include "tests/support/errors.h"
#include "tests/support/folders.h"

namespace ascsim {
namespace {

/// The operator Twice in lib/math/twice.
struct OperatorLibrary : test::Scratch {
    OperatorLibrary() { write("lib/.git", ""); }

    /// FILE:LINE, or `on`.
    std::string setting(const std::string& soc = "ascend910b", const std::string& project = "lib/math/twice") const {
        const auto place = read_build_settings(path() / project, "Twice", soc).auto_sync_off;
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

}  // namespace
}  // namespace ascsim
