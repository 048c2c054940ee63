# One Catch2 program holds the unit tests and registers the cases of tests/cases when it starts.
find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS "*_test.cpp")
file(GLOB support_sources CONFIGURE_DEPENDS "support/*.cpp")
list(FILTER support_sources EXCLUDE REGEX "/main\\.cpp$")
list(FILTER test_sources EXCLUDE REGEX "/tests/cases/")
add_executable(ascsim_tests ${support_sources} ${test_sources})
ascsim_link_components(ascsim_tests)
add_dependencies(ascsim_tests ascsim)

# Catch2 2's runner takes half a minute to compile, so a ready-built one is worth having.
if(Catch2_VERSION VERSION_LESS 3 AND TARGET Catch2::Catch2WithMain)
    target_link_libraries(ascsim_tests PRIVATE Catch2::Catch2WithMain)
else()
    target_sources(ascsim_tests PRIVATE support/main.cpp)
    target_link_libraries(ascsim_tests PRIVATE Catch2::Catch2)
endif()

target_compile_options(ascsim_tests PRIVATE -O0)
target_compile_definitions(ascsim_tests PRIVATE ASCSIM_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
set_source_files_properties(support/folders.cpp PROPERTIES COMPILE_DEFINITIONS
                            "ASCSIM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ASCSIM_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
set_source_files_properties(support/main.cpp support/folders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A unity batch holds one area with its subfolders, since private names are unique only within that.
foreach(source IN LISTS test_sources support_sources)
    get_filename_component(folder "${source}" DIRECTORY)
    file(RELATIVE_PATH folder "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}")
    string(REGEX MATCH "^(models/)?[^/]+" folder "${folder}")
    string(MAKE_C_IDENTIFIER "tests/${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(ascsim_tests PROPERTIES UNITY_BUILD_MODE GROUP)

# For the test that builds a program against the installed library.
file(CONFIGURE OUTPUT toolchain.cmake @ONLY CONTENT [=[
set(CMAKE_CXX_COMPILER [[@CMAKE_CXX_COMPILER@]] CACHE STRING "")
set(CMAKE_CXX_FLAGS [[@CMAKE_CXX_FLAGS@]] CACHE STRING "")
]=])

# The Python package's tests, each file as one, with the first Python that has pytest and NumPy.
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
foreach(file IN LISTS python_tests)
    get_filename_component(name "${file}" NAME_WE)
    add_test(NAME "python: ${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/python/run" "${PROJECT_BINARY_DIR}" "${file}")
    # pytest's code for a file whose tests are all skipped.
    set_tests_properties("python: ${name}" PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 5)
endforeach()

set(test_folder "${PROJECT_BINARY_DIR}")
configure_file(support/discover.cmake.in discover.cmake @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/discover.cmake")
