# The other place where older samples look.
include("${CMAKE_CURRENT_LIST_DIR}/../../../tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake")
