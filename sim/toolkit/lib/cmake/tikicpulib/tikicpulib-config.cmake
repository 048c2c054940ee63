# Stands in for the package of the CPU twin. A target that links tikicpulib::CHIP is simulated on that chip.
include("${CMAKE_CURRENT_LIST_DIR}/../ASC/enable.cmake")
