# The headers, the licence and the files for find_package. Libraries install themselves: see libraries.cmake.

include(CMakePackageConfigHelpers)

install(DIRECTORY include/ TYPE INCLUDE COMPONENT development)
install(FILES LICENSE TYPE DOC COMPONENT development)

# Every dependency is private, so the exported targets are the whole configuration.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/brickfield)
install(EXPORT brickfield NAMESPACE brickfield:: FILE brickfieldConfig.cmake
        DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(brickfieldConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/brickfieldConfigVersion.cmake DESTINATION ${package_folder} COMPONENT development)

# A wheel is the runtime component, installed inside the Python package.
if(SKBUILD)
  brickfield_export_only(brickfield_python PyInit__core)
  brickfield_install_binary(brickfield_python .)
endif()
