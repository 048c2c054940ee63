# libascendcl.so, which a library from `ascsim build --shared` brings into its caller. It has none of the simulator.
file(GLOB client_sources CONFIGURE_DEPENDS sim/client/*.cpp)
add_library(ascsim_client SHARED ${client_sources} sim/runtime/abi/bfloat16.cpp)
target_include_directories(ascsim_client PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(ascsim_client PRIVATE ${ascsim_flags} "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
                       $<$<BOOL:${ASCSIM_WERROR}>:-Werror> $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
target_link_libraries(ascsim_client PRIVATE ${CMAKE_DL_LIBS})
# Its exit handler must outlive the libraries that use it.
target_link_options(ascsim_client PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
set_target_properties(ascsim_client PROPERTIES OUTPUT_NAME ascendcl LIBRARY_OUTPUT_DIRECTORY
                                               "${PROJECT_BINARY_DIR}/libexec/ascsim")
add_dependencies(ascsim ascsim_client)
install(TARGETS ascsim_client LIBRARY DESTINATION libexec/ascsim)
