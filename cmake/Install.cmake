# The programs, and in share/ascsim what they read at run time. Nothing names the prefix, so it can be moved.
install(TARGETS ascsim RUNTIME DESTINATION bin)
install(TARGETS ascsim-compile RUNTIME DESTINATION libexec/ascsim)
# Not every system has Clang's libraries on the loader's path.
set_target_properties(ascsim-compile PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(DIRECTORY configs/chips DESTINATION share/ascsim)
install(FILES sim/data/run_reference.py DESTINATION share/ascsim)
install(DIRECTORY sim/suite/references DESTINATION share/ascsim FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)

# File by file, because a header that the model shares with kernels is a link into models/.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/sim" "sim/include/*")
list(FILTER headers EXCLUDE REGEX "/\\.")
foreach(header IN LISTS headers)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}/sim/${header}" contents)
    get_filename_component(folder "${header}" DIRECTORY)
    get_filename_component(name "${header}" NAME)
    install(FILES "${contents}" DESTINATION "share/ascsim/${folder}" RENAME "${name}")
endforeach()

# The run files find their kernels at ../kernels, as in the repository.
install(DIRECTORY configs kernels DESTINATION share/ascsim/examples
        PATTERN chips EXCLUDE PATTERN ascsim-out EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN .clang-tidy EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/ascsim)
install(FILES README.md README.zh-CN.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/ascsim)
install(FILES sim/cli/completion.bash DESTINATION share/bash-completion/completions RENAME ascsim)

# The program writes its own man page, so the page lists exactly its commands and options.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_command(TARGET ascsim POST_BUILD COMMAND ascsim manual > ascsim.1 BYPRODUCTS ascsim.1 VERBATIM)
    install(FILES "${PROJECT_BINARY_DIR}/ascsim.1" DESTINATION share/man/man1)
endif()
