# find_package(ascsim) gives two targets. docs/embedding.md shows how to use them.
#   ascsim::models       the chip and its memory, as SystemC modules
#   ascsim::chip_files   the reader of chip files
include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Boost CONFIG COMPONENTS context)
find_dependency(fmt)
find_dependency(spdlog)
pkg_check_modules(ascsim_systemc QUIET IMPORTED_TARGET systemc)
pkg_check_modules(ascsim_readers QUIET IMPORTED_TARGET yaml-cpp muparser libxxhash)
if(NOT ascsim_systemc_FOUND OR NOT ascsim_readers_FOUND)
    set(ascsim_FOUND FALSE)
    set(ascsim_NOT_FOUND_MESSAGE "ascsim needs the development packages of SystemC, yaml-cpp, muparser and xxHash")
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ascsim-targets.cmake")
