# find_package(AICPU) is refused by name, since without this file CMake would ask for a toolkit to be installed.
set(AICPU_FOUND FALSE)
set(AICPU_NOT_FOUND_MESSAGE "unsupported: ascsim simulates the AI Core, and cannot build .aicpu kernels for the AI CPU")
