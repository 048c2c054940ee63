# Compiles text files into a component: ascsim::<constant>, a std::string_view, holds them one after the other.
function(ascsim_embed component constant)
    set(text "")
    foreach(file IN LISTS ARGN)
        file(READ "${file}" part)
        string(APPEND text "${part}")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(source "${PROJECT_BINARY_DIR}/embedded/${constant}.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <string_view>
namespace ascsim {
extern const std::string_view @constant@;
const std::string_view @constant@ = R"embedded(@text@)embedded";
}
]])
    target_sources(${component} PRIVATE "${source}")
endfunction()
