# Source this in place of the vendor's script. Samples then find ascsim's stand-in for the toolkit.
# shellcheck shell=bash
ASCEND_HOME_PATH=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export ASCEND_HOME_PATH ASCEND_INSTALL_PATH=$ASCEND_HOME_PATH ASCEND_TOOLKIT_HOME=$ASCEND_HOME_PATH
export PATH=$ASCEND_HOME_PATH/bin:$PATH
export CMAKE_PREFIX_PATH=$ASCEND_HOME_PATH${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
# For a project that links the toolkit's libraries without any find_package.
export CMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE:-$ASCEND_HOME_PATH/lib/cmake/ASC/toolchain.cmake}
# Operator packages are installed here, and never into a real toolkit.
export ASCEND_OPP_PATH=${ASCSIM_OPP_PATH:-${XDG_DATA_HOME:-$HOME/.local/share}/ascsim/opp}
