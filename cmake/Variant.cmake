# A second ascsim and ascsim_tests in the folder build/VARIANT, for tools/coverage and tools/sanitize. Only the chosen
# components are compiled again, with more flags. The rest, and ascsim-compile, are those of the usual build.
set(ASCSIM_VARIANT "" CACHE STRING "The name of the instrumented programs' folder, and of the target that builds them")
set(ASCSIM_VARIANT_COMPONENTS "" CACHE STRING "A regular expression for the components that are instrumented")
set(ASCSIM_VARIANT_FLAGS "" CACHE STRING "The flags with which they are compiled and linked")
mark_as_advanced(ASCSIM_VARIANT ASCSIM_VARIANT_COMPONENTS ASCSIM_VARIANT_FLAGS)
if(NOT ASCSIM_VARIANT)
    return()
endif()
separate_arguments(variant_flags UNIX_COMMAND "${ASCSIM_VARIANT_FLAGS}")

find_package(Catch2 REQUIRED)
get_property(components GLOBAL PROPERTY ASCSIM_COMPONENTS)
set(instrumented "")
set(others "")
foreach(component IN LISTS components)
    if(component MATCHES "${ASCSIM_VARIANT_COMPONENTS}")
        set(original ${component})
        set(component ${ASCSIM_VARIANT}_${original})
        get_target_property(sources ${original} SOURCES)
        add_library(${component} OBJECT EXCLUDE_FROM_ALL ${sources})
        target_link_libraries(${component} PRIVATE ascsim_options)
        target_compile_definitions(${component} PRIVATE $<TARGET_PROPERTY:${original},COMPILE_DEFINITIONS>)
        # Instrumented code gives warnings that the same source does not deserve.
        target_compile_options(${component} PRIVATE $<TARGET_PROPERTY:${original},COMPILE_OPTIONS> ${variant_flags} -w)
        set_target_properties(${component} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
        list(APPEND instrumented $<TARGET_OBJECTS:${component}>)
    else()
        list(APPEND others $<TARGET_OBJECTS:${component}>)
    endif()
endforeach()

add_custom_target(${ASCSIM_VARIANT})
foreach(original IN ITEMS ascsim ascsim_tests)
    set(program ${ASCSIM_VARIANT}_${original})
    # The linker keeps the first copy of an inline function, and that should be an instrumented one.
    add_executable(${program} EXCLUDE_FROM_ALL ${instrumented} ${others} $<TARGET_OBJECTS:${original}>
                              tests/support/variant/early_exit.cpp)
    get_target_property(libraries ${original} LINK_LIBRARIES)
    list(REMOVE_ITEM libraries ${components})
    target_link_libraries(${program} PRIVATE ${libraries})
    target_link_options(${program} PRIVATE ${variant_flags} LINKER:--build-id LINKER:--wrap=_exit)
    set_target_properties(${program} PROPERTIES OUTPUT_NAME ${original} ENABLE_EXPORTS ON EXPORT_COMPILE_COMMANDS OFF
                                                RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${ASCSIM_VARIANT}")
    add_dependencies(${ASCSIM_VARIANT} ${program} ascsim-compile)
endforeach()

# So that `ctest --test-dir build/VARIANT` runs these.
set(test_folder "${PROJECT_BINARY_DIR}/${ASCSIM_VARIANT}")
configure_file(tests/support/discover.cmake.in "${test_folder}/CTestTestfile.cmake" @ONLY)
