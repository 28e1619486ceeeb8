# How libraries and plug-ins are named, what they export, and where they are installed.

include(GNUInstallDirs)

# Before 1.0, each minor release may break the binary interface.
set(BRICKFIELD_ABI_VERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# brickfield_relative_path(VARIABLE FROM TO): the way between two folders of the installed tree.
function(brickfield_relative_path variable from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from})
  set(${variable} ${to} PARENT_SCOPE)
endfunction()

# brickfield_install_binary(TARGET FOLDER [install argument...])
#
# Installs a target so that it finds our libraries wherever the tree is moved, and others where they were at build time.
function(brickfield_install_binary target folder)
  brickfield_relative_path(to_libraries ${folder} ${CMAKE_INSTALL_LIBDIR})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} ${ARGN} RUNTIME DESTINATION ${folder} COMPONENT runtime
          LIBRARY DESTINATION ${folder} COMPONENT runtime NAMELINK_COMPONENT development)
endfunction()

# brickfield_export_only(TARGET PATTERN...)
#
# Hidden visibility is not enough, since the standard library's templates override it. The patterns match mangled
# names. The type of `Error` is always exported, so that one library can catch what another throws.
function(brickfield_export_only target)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${ARGN};_ZT[IS]N10brickfield5ErrorE; local: *; };\n")
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

# brickfield_library(TARGET NAME name DESCRIPTION text SYMBOLS pattern...)
#
# Makes a shared library public: as brickfield::<name> in CMake, and under its own name with hyphens in pkg-config.
function(brickfield_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "NAME;DESCRIPTION" SYMBOLS)
  add_library(brickfield::${library_NAME} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${library_NAME} SOVERSION ${BRICKFIELD_ABI_VERSION})
  # A wheel cannot hold the link from one name to the other.
  if(NOT SKBUILD)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION})
  endif()
  brickfield_export_only(${target} ${library_SYMBOLS})
  brickfield_install_binary(${target} ${CMAKE_INSTALL_LIBDIR} EXPORT brickfield)

  set(headers ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(modules ${target} Fortran_MODULE_DIRECTORY)
  if(modules)
    # Fortran compilers do not search /usr/include, and pkg-config leaves that folder out.
    string(APPEND headers /brickfield/fortran)
    install(DIRECTORY ${modules}/ DESTINATION ${headers} COMPONENT development FILES_MATCHING PATTERN *.mod)
  endif()
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${headers}>)

  string(REPLACE _ - package ${target})
  brickfield_relative_path(to_headers ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${headers})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

# brickfield_plugin(TARGET ENTRY)
#
# A plug-in lies beside the library. The interface between them is private, so its name holds the exact version.
function(brickfield_plugin target entry)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}-${PROJECT_VERSION})
  brickfield_export_only(${target} ${entry})
  brickfield_install_binary(${target} ${CMAKE_INSTALL_LIBDIR})
  add_dependencies(brickfield ${target})
endfunction()
