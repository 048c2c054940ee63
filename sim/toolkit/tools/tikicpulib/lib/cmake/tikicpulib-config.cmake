# The place where older samples look.
include("${CMAKE_CURRENT_LIST_DIR}/../../../../lib/cmake/tikicpulib/tikicpulib-config.cmake")
