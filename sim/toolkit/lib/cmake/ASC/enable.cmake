# Loads the ASC package and enables its language, for a project that has not asked for them by name.
include("${CMAKE_CURRENT_LIST_DIR}/ASCConfig.cmake")
enable_language(ASC)
