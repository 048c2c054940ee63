cmake_minimum_required(VERSION 3.22)
project(ascsim VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A cycle-approximate simulator of the Ascend AI Core")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(CMAKE_UNITY_BUILD "Compile the sources in batches, which is several times quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "The sources in a batch")
option(ASCSIM_TESTS "Build the test suite" OFF)
option(ASCSIM_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Flags.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Component.cmake)
include(cmake/Embed.cmake)

# One component per folder, lowest layer first.
ascsim_components(models models/isa models/arch models/parallel models/storage models/ops/** models/timing models/memory models/simt models/core
                  models/program)
target_compile_options(models_ops PRIVATE ${ascsim_numerics_flags})
ascsim_components(sim/base sim/config sim/data sim/compiler/build sim/compiler/tokens sim/compiler/loader sim/compiler
                  sim/runtime/** sim/host/** sim/checks/** sim/report/** sim/advice/** sim/driver/**
                  sim/shipped/** sim/init/** sim/explore/** sim/suite sim/python)

ascsim_embed(sim_host kCMakeHarness sim/host/operator/build_files/harness.cmake)
file(GLOB page_scripts CONFIGURE_DEPENDS sim/report/page/*.js)
ascsim_embed(sim_report kPageScript ${page_scripts})
ascsim_embed(sim_report kPageStyle sim/report/page/report.css)
ascsim_embed(sim_report kPageTemplate sim/report/page/report.html)

file(GLOB cli_sources CONFIGURE_DEPENDS sim/cli/*.cpp)
add_executable(ascsim ${cli_sources})
ascsim_link_components(ascsim)
file(GLOB explanations CONFIGURE_DEPENDS sim/cli/explanations/*.txt)
ascsim_embed(ascsim kExplanations ${explanations})
ascsim_embed(ascsim kManualTemplate sim/cli/manual.roff)

include(cmake/Frontend.cmake)
include(cmake/Client.cmake)

# The program finds its headers and chip files in share/ascsim, beside it or one folder up.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/ascsim")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sim/include" "${PROJECT_BINARY_DIR}/share/ascsim/include" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/configs/chips" "${PROJECT_BINARY_DIR}/share/ascsim/chips" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sim/data/run_reference.py" "${PROJECT_BINARY_DIR}/share/ascsim/run_reference.py"
     SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sim/suite/references" "${PROJECT_BINARY_DIR}/share/ascsim/references" SYMBOLIC)

include(cmake/Install.cmake)
include(cmake/Python.cmake)
include(cmake/Toolkit.cmake)
include(cmake/Library.cmake)
include(cmake/Package.cmake)

if(ASCSIM_TESTS)
    enable_testing()
    add_subdirectory(tests)
    include(cmake/Variant.cmake)
endif()
