# Runs at install time. It installs `headers` from `source_folder`, with their includes moved under ascsim/.
cmake_policy(VERSION 3.22)
foreach(header IN LISTS headers)
    string(REGEX REPLACE "^sim/config/" "" name "${header}")
    get_filename_component(folder "${CMAKE_INSTALL_PREFIX}/include/ascsim/${name}" DIRECTORY)
    # That sets the permissions, and lists the file as installed.
    file(INSTALL "${source_folder}/${header}" DESTINATION "${folder}")
    file(READ "${source_folder}/${header}" text)
    string(REPLACE "#include \"models/" "#include \"ascsim/models/" text "${text}")
    file(WRITE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/include/ascsim/${name}" "${text}")
endforeach()
