# Stands in for the file that older samples include, on top of the ASC package.
include("${CMAKE_CURRENT_LIST_DIR}/../../../lib/cmake/ASC/enable.cmake")

function(ascendc_library name)
    add_library(${name} ${ARGN})
    list(REMOVE_ITEM ARGN SHARED STATIC)
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
    install(TARGETS ${name} LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
    if(SOC_VERSION)
        target_compile_options(${name} PRIVATE "--npu-soc=${SOC_VERSION}")
    endif()
endfunction()

function(ascendc_include_directories)
    target_include_directories(${ARGN})
endfunction()

function(ascendc_fatbin_library)
    message(FATAL_ERROR "unsupported: ascendc_fatbin_library, since ascsim makes no code for the chip. Use ascendc_library")
endfunction()
