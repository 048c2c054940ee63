# `cpack` in the build folder makes a Debian package of what Install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/" "/ascsim-out/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ascsim project" CACHE STRING "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION "ascsim runs Ascend C kernels on a SystemC model of the chip. It says whether
the values are right, whether the kernel is safe, and how long it takes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond Clang's libraries, kernels need its headers, the C++ library's headers and a linker. This package brings them all.
# CMake evaluates the build files of operator projects.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${ascsim_clang_major}, cmake")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-numpy)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gdb, gtkwave, libsystemc-dev")
include(CPack)
