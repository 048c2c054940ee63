# Stands in for the file that older samples include, on top of the ASC package.
include("${CMAKE_CURRENT_LIST_DIR}/../../../lib/cmake/ASC/ASCConfig.cmake")
enable_language(ASC)

function(ascendc_library name type)
    add_library(${name} ${type} ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
    if(SOC_VERSION)
        target_compile_options(${name} PRIVATE "--npu-soc=${SOC_VERSION}")
    endif()
endfunction()

function(ascendc_compile_definitions)
    target_compile_definitions(${ARGN})
endfunction()

function(ascendc_compile_options)
    target_compile_options(${ARGN})
endfunction()

function(ascendc_include_directories)
    target_include_directories(${ARGN})
endfunction()
