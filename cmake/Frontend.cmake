# ascsim-compile, the program that links Clang. The simulator starts it only for a build that the cache lacks.
set(ascsim_clang_major 19)
find_program(LLVM_CONFIG NAMES llvm-config-${ascsim_clang_major} DOC "llvm-config of LLVM ${ascsim_clang_major}")
if(LLVM_CONFIG)
    foreach(query IN ITEMS includedir libdir bindir)
        execute_process(COMMAND "${LLVM_CONFIG}" --${query} OUTPUT_VARIABLE llvm_${query} OUTPUT_STRIP_TRAILING_WHITESPACE)
    endforeach()
    find_library(LLVM_LIBRARY LLVM PATHS "${llvm_libdir}" NO_DEFAULT_PATH)
    find_library(CLANG_LIBRARY clang-cpp PATHS "${llvm_libdir}" NO_DEFAULT_PATH)
endif()
if(NOT LLVM_LIBRARY OR NOT CLANG_LIBRARY OR NOT EXISTS "${llvm_includedir}/clang/Sema/Sema.h")
    message(FATAL_ERROR "Cannot find Clang ${ascsim_clang_major}. Run ./tools/demo, or install clang-${ascsim_clang_major}, "
                        "libclang-${ascsim_clang_major}-dev, libclang-cpp${ascsim_clang_major}-dev and "
                        "llvm-${ascsim_clang_major}-dev.")
endif()

add_executable(ascsim-compile $<TARGET_OBJECTS:models_arch> $<TARGET_OBJECTS:sim_base>
                              $<TARGET_OBJECTS:sim_compiler_build> $<TARGET_OBJECTS:sim_compiler_tokens>)
target_link_libraries(ascsim-compile PRIVATE ascsim_common "${CLANG_LIBRARY}" "${LLVM_LIBRARY}")
target_link_options(ascsim-compile PRIVATE LINKER:--build-id)
target_include_directories(ascsim-compile SYSTEM PRIVATE "${llvm_includedir}")
target_compile_definitions(sim_compiler_build PRIVATE "ASCSIM_CLANG=\"${llvm_bindir}/clang++\""
                                                      ASCSIM_CLANG_MAJOR=${ascsim_clang_major})
# Its time is spent in Clang's libraries, and their headers are slow to optimise.
target_compile_options(ascsim-compile PRIVATE $<$<CONFIG:Release>:-O1>)
# Once it has inlined Clang's lazy pointers, g++ sees a null source on a path that is never taken.
target_compile_options(ascsim-compile PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)
set_target_properties(ascsim-compile PROPERTIES UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY
                                                "${PROJECT_BINARY_DIR}/libexec/ascsim")
foreach(part IN ITEMS frontend passes)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "sim/compiler/${part}/*.cpp")
    target_sources(ascsim-compile PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${part})
endforeach()
add_dependencies(ascsim ascsim-compile)
