# The Python package, in the build folder's python/ and in a prefix. Its metadata lets pytest find the plug-in.
set(ASCSIM_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed, under the prefix")

set(python_metadata "${PROJECT_BINARY_DIR}/python/ascsim-${PROJECT_VERSION}.dist-info")
file(CONFIGURE OUTPUT "${python_metadata}/METADATA" CONTENT "Metadata-Version: 2.1\nName: ascsim\nVersion: ${PROJECT_VERSION}\n")
file(CONFIGURE OUTPUT "${python_metadata}/entry_points.txt" CONTENT "[pytest11]\nascsim = ascsim.pytest_plugin\n")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sim/python/ascsim" "${PROJECT_BINARY_DIR}/python/ascsim" SYMBOLIC)

install(DIRECTORY sim/python/ascsim "${python_metadata}" DESTINATION "${ASCSIM_PYTHON_DIR}" PATTERN __pycache__ EXCLUDE)
