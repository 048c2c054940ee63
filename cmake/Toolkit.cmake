# The stand-in for the vendor's toolkit, in share/ascsim/toolkit. It is copied, so that its files can find the program.
file(GLOB_RECURSE toolkit_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/sim" "sim/toolkit/*")
foreach(file IN LISTS toolkit_files)
    configure_file("sim/${file}" "share/ascsim/${file}" COPYONLY)
endforeach()
install(DIRECTORY sim/toolkit DESTINATION share/ascsim USE_SOURCE_PERMISSIONS)
