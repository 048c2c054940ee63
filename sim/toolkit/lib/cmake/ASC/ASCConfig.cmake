# Stands in for the vendor's package. It gives CMake the language ASC, whose programs and libraries `ascsim build` makes.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
if(NOT ASCEND_AUTOGEN_PATH)
    set(ASCEND_AUTOGEN_PATH "${CMAKE_BINARY_DIR}/autogen")
endif()
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.19)
    message(FATAL_ERROR "ascsim's ASC package needs CMake 3.19")
endif()
cmake_policy(VERSION 3.19)

# This folder lies in share/ascsim/toolkit, of a build folder or of a prefix.
get_filename_component(ascsim_top "${CMAKE_CURRENT_LIST_DIR}/../../../../../.." ABSOLUTE)
find_program(ASCSIM_PROGRAM ascsim PATHS "${ascsim_top}" "${ascsim_top}/bin" NO_DEFAULT_PATH REQUIRED)

include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/operator_packages.cmake")
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL ascsim_take_over)

function(ascendc_compile_definitions)
    target_compile_definitions(${ARGN})
endfunction()

function(ascendc_compile_options)
    target_compile_options(${ARGN})
endfunction()
