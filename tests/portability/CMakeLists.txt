# The numerics alone, so that tools/test-aarch64 can build them for another host with no library built for it.
cmake_minimum_required(VERSION 3.22)
project(ascsim_portability LANGUAGES CXX)
get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
include("${root}/cmake/Flags.cmake")

include_directories("${root}")
add_compile_options(${ascsim_flags} -Werror -Wno-psabi)
add_compile_definitions(FMT_HEADER_ONLY)
add_link_options(-static)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/models/isa/*.cpp" "${root}/models/arch/*.cpp"
     "${root}/models/parallel/*.cpp" "${root}/models/storage/*.cpp" "${root}/models/ops/*.cpp")
add_library(numerics OBJECT ${sources})
target_compile_options(numerics PRIVATE ${ascsim_numerics_flags})
link_libraries(numerics)

add_executable(digest digest.cpp)

# Debian has only the headers of Catch2 2 for every architecture; Catch2 3 is a library.
if(EXISTS /usr/include/catch2/catch.hpp)
    file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS "${root}/tests/models/ops/*_test.cpp" "${root}/tests/include/*_test.cpp")
    add_executable(numerics_tests ${test_sources} "${root}/tests/support/catch.cpp" "${root}/tests/support/main.cpp")
    set_source_files_properties("${root}/tests/support/main.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(numerics_tests PRIVATE "${root}/sim/include")
    target_compile_definitions(numerics_tests PRIVATE ASCSIM_CATCH_MAJOR=2)
    target_compile_options(numerics_tests PRIVATE -O0)
endif()
