# The program, and in share/ascsim what it reads at run time.
install(TARGETS ascsim RUNTIME DESTINATION bin)
install(DIRECTORY configs/chips DESTINATION share/ascsim)
install(FILES sim/data/run_reference.py DESTINATION share/ascsim)

# File by file, because a header that the model shares with kernels is a link into models/.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/sim" "sim/include/*")
list(FILTER headers EXCLUDE REGEX "/\\.")
foreach(header IN LISTS headers)
    file(REAL_PATH "${PROJECT_SOURCE_DIR}/sim/${header}" contents)
    get_filename_component(folder "${header}" DIRECTORY)
    get_filename_component(name "${header}" NAME)
    install(FILES "${contents}" DESTINATION "share/ascsim/${folder}" RENAME "${name}")
endforeach()
