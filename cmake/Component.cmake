# A component is the sources of one folder or, if it is written FOLDER/**, of its subfolders too. Its sources share
# unity batches. Components are object libraries because user code calls into them at run time, so the linker must keep
# functions that nothing in the program itself refers to.
function(ascsim_components)
    foreach(folder IN LISTS ARGN)
        set(search GLOB)
        if(folder MATCHES "^(.*)/\\*\\*$")
            set(folder "${CMAKE_MATCH_1}")
            set(search GLOB_RECURSE)
        endif()
        file(${search} sources CONFIGURE_DEPENDS "${folder}/*.cpp")
        if(sources)
            string(REPLACE "/" "_" name "${folder}")
            add_library(${name} OBJECT ${sources})
            target_link_libraries(${name} PRIVATE ascsim_options)
            set_property(GLOBAL APPEND PROPERTY ASCSIM_COMPONENTS ${name})
        endif()
    endforeach()
endfunction()

function(ascsim_link_components program)
    get_property(components GLOBAL PROPERTY ASCSIM_COMPONENTS)
    target_link_libraries(${program} PRIVATE ascsim_options ${components})
    # The build cache and sweeps tell one ascsim from another by it.
    target_link_options(${program} PRIVATE LINKER:--build-id)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()
