# Finds the libraries, and gathers them with the compiler flags in the target ascsim_options.
find_package(PkgConfig REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context program_options)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET systemc yaml-cpp libdw libelf muparser)
pkg_check_modules(Hash REQUIRED IMPORTED_TARGET libxxhash)

# SystemC encodes the C++ standard it was built with in a symbol name, so only a link test can tell which it was.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::Libraries)
foreach(standard 201703 202002 201402)
    set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${standard}L)
    check_cxx_source_compiles("#include <sysc/kernel/sc_ver.h>
        extern \"C\" int sc_main(int, char**) { return 0; }" SYSTEMC_IS_${standard})
    if(SYSTEMC_IS_${standard})
        set(systemc_standard ${standard}L)
        break()
    endif()
endforeach()
if(NOT systemc_standard)
    message(FATAL_ERROR "Cannot link against SystemC. Install libsystemc-dev, or run ./tools/demo.")
endif()

# What the simulator shares with ascsim-compile, which must not load SystemC.
add_library(ascsim_common INTERFACE)
target_include_directories(ascsim_common INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(ascsim_common INTERFACE SC_CPLUSPLUS=${systemc_standard} ASCSIM_VERSION="${PROJECT_VERSION}")
target_compile_options(ascsim_common INTERFACE ${ascsim_flags} "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
                       $<$<BOOL:${ASCSIM_WERROR}>:-Werror>)
# At -O3, g++ 12 sees overlapping copies in std::string's operator+ where there are none (its bug 105329).
target_compile_options(ascsim_common INTERFACE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wno-restrict>)
target_link_libraries(ascsim_common INTERFACE PkgConfig::Hash fmt::fmt spdlog::spdlog nlohmann_json::nlohmann_json)

add_library(ascsim_options INTERFACE)
target_link_libraries(ascsim_options INTERFACE ascsim_common PkgConfig::Libraries Boost::context Boost::program_options
                      ${CMAKE_DL_LIBS})
