# set_env.sh names this as the toolchain file. It changes no compiler, and only loads the ASC package into each project.
get_property(ascsim_is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT ascsim_is_trial AND NOT CMAKE_PROJECT_INCLUDE)
    set(CMAKE_PROJECT_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/enable.cmake")
endif()
