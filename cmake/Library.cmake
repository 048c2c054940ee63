# The model as a library for other SystemC programs: find_package(ascsim). Nothing names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

# An archive of the components whose names match a pattern.
function(ascsim_archive name pattern)
    get_property(components GLOBAL PROPERTY ASCSIM_COMPONENTS)
    list(FILTER components INCLUDE REGEX "${pattern}")
    list(TRANSFORM components REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
    add_library(ascsim_${name} STATIC ${components})
    set_target_properties(ascsim_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    install(TARGETS ascsim_${name} EXPORT ascsim ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
    # Whoever has built the program can install.
    add_dependencies(ascsim ascsim_${name})
endfunction()

ascsim_archive(models "^models")
target_compile_features(ascsim_models INTERFACE cxx_std_20)
target_compile_definitions(ascsim_models INTERFACE SC_CPLUSPLUS=${systemc_standard})
target_link_libraries(ascsim_models INTERFACE $<INSTALL_INTERFACE:PkgConfig::ascsim_systemc> Boost::context fmt::fmt)

ascsim_archive(chip_files "^sim_(base|config)$")
target_compile_definitions(ascsim_chip_files INTERFACE "ASCSIM_DATA_DIR=\"$<INSTALL_PREFIX>/share/ascsim\"")
target_link_libraries(ascsim_chip_files INTERFACE ascsim_models $<INSTALL_INTERFACE:PkgConfig::ascsim_readers> spdlog::spdlog)

# The installed headers name each other as <ascsim/models/...>, so they clash with no folder of the user's.
file(GLOB_RECURSE model_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "models/*.h")
list(APPEND model_headers sim/config/installed_chips.h)
install(CODE "set(source_folder [[${PROJECT_SOURCE_DIR}]])\nset(headers [[${model_headers}]])")
install(SCRIPT cmake/InstallHeaders.cmake)

write_basic_package_version_file(ascsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ascsim NAMESPACE ascsim:: FILE ascsim-targets.cmake DESTINATION lib/cmake/ascsim)
install(FILES cmake/ascsim-config.cmake "${PROJECT_BINARY_DIR}/ascsim-config-version.cmake" DESTINATION lib/cmake/ascsim)
