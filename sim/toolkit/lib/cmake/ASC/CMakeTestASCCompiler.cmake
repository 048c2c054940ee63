# CMake needs this file. ASCConfig.cmake has already found the program.
set(CMAKE_ASC_COMPILER_WORKS 1 CACHE INTERNAL "")
