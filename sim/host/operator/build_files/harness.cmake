# Lets CMake configure a project without the vendor's toolkit, and without building, fetching, running or writing anything.
# ascsim reads what the project asks for from CMake's trace. A command that is replaced here stays available as _NAME.

include(CMakeDependentOption)

# These change the machine, need a compiler, or need targets that only the toolkit makes.
foreach(command IN ITEMS
        add_compile_definitions add_compile_options add_custom_command add_custom_target add_definitions add_dependencies
        add_link_options add_test cmake_minimum_required cmake_policy configure_file create_test_sourcelist enable_language
        enable_testing exec_program execute_process export find_package include_directories install link_directories
        link_libraries load_command make_directory message output_required_files set_directory_properties
        set_source_files_properties set_target_properties set_tests_properties subdirs target_compile_definitions
        target_compile_features target_compile_options target_include_directories target_link_directories
        target_link_libraries target_link_options target_precompile_headers target_sources try_compile try_run write_file)
    function(${command})
    endfunction()
endforeach()

foreach(command IN ITEMS add_library add_executable)
    function(${command} name)
        if(NOT TARGET ${name})
            ascsim_add_target(${name})
        endif()
    endfunction()
endforeach()
function(ascsim_add_target name)
    _add_library(${name} INTERFACE IMPORTED GLOBAL)
endfunction()

function(get_target_property result)
    set(${result} "${result}-NOTFOUND" PARENT_SCOPE)
endfunction()

macro(project name)
    if(ascsim_adopted_folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        ascsim_separate_project()
    endif()
    set(PROJECT_NAME "${name}")
    set(PROJECT_SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
    set(PROJECT_BINARY_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set("${name}_SOURCE_DIR" "${CMAKE_CURRENT_SOURCE_DIR}")
endmacro()

# Only the forms that read. Each has one result.
function(file form)
    if(form MATCHES "^(GLOB|GLOB_RECURSE|RELATIVE_PATH)$")
        set(ascsim_result "${ARGV1}")
    elseif(form MATCHES "^(READ|STRINGS|SIZE|MD5|SHA256|REAL_PATH|TO_CMAKE_PATH|TO_NATIVE_PATH)$")
        set(ascsim_result "${ARGV2}")
        if(NOT form MATCHES "PATH$")
            get_filename_component(ascsim_source "${ARGV1}" ABSOLUTE)
            ascsim_reads("${ascsim_source}")
        endif()
    else()
        return()
    endif()
    _file(${ARGV})
    set(${ascsim_result} "${${ascsim_result}}" PARENT_SCOPE)
endfunction()

# A command that nothing has defined belongs to the toolkit, or to a file that the build would fetch.
function(ascsim_declare_commands list_file)
    file(READ "${list_file}" text)
    string(REGEX MATCHALL "(^|\n)[^\n#A-Za-z_]*[A-Za-z_][A-Za-z0-9_]*[ \t]*\\(" calls "${text}")
    string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*" names "${calls}")
    list(REMOVE_DUPLICATES names)
    foreach(name IN LISTS names)
        if(NOT COMMAND ${name})
            function(${name})
            endfunction()
        endif()
    endforeach()
endfunction()

# The project's own files only, and each through the mirror. CMake's modules look for compilers, or fetch.
function(ascsim_find_list_file name)
    set(ascsim_list_file "" PARENT_SCOPE)
    get_filename_component(places "${name}" ABSOLUTE)
    foreach(folder IN LISTS CMAKE_MODULE_PATH)
        list(APPEND places "${folder}/${name}.cmake")
    endforeach()
    foreach(place IN LISTS places)
        foreach(path "${ASCSIM_MIRROR}${place}" "${place}")
            if(EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
                ascsim_declare_commands("${path}")
                set(ascsim_list_file "${path}" PARENT_SCOPE)
                return()
            endif()
        endforeach()
    endforeach()
endfunction()
macro(include name)
    ascsim_find_list_file("${name}")
    if(ascsim_list_file)
        _include("${ascsim_list_file}")
    endif()
endmacro()

# Only the folders that ascsim has marked, and each once. One that the project never adds is adopted afterwards.
macro(add_subdirectory folder)
    get_filename_component(ascsim_folder "${folder}" ABSOLUTE)
    if(EXISTS "${ascsim_folder}/${ASCSIM_OWN_LIST}")
        get_property(ascsim_entered GLOBAL PROPERTY "entered ${ascsim_folder}" SET)
        if(NOT ascsim_entered)
            set_property(GLOBAL PROPERTY "entered ${ascsim_folder}" TRUE)
            if("${ARGN}" STREQUAL "ascsim_adopted")
                set(ascsim_adopted_folder "${ascsim_folder}")
            endif()
            string(MD5 ascsim_output "${ascsim_folder}")
            _add_subdirectory("${ascsim_folder}" "${CMAKE_BINARY_DIR}/${ascsim_output}")
            ascsim_now_in("${CMAKE_CURRENT_SOURCE_DIR}")
        endif()
    endif()
endmacro()

# These only appear in the trace: the folder that the next commands run in, a file that is read, an adopted folder that is
# configured on its own, and the arguments of a command that could not be evaluated.
foreach(command IN ITEMS ascsim_now_in ascsim_reads ascsim_separate_project ascsim_skipped)
    function(${command})
    endfunction()
endforeach()

# The error spares CMake the making of a build system.
function(ascsim_finish)
    _message(FATAL_ERROR "done")
endfunction()
