# Builds the extension, and lays out an importable package in <build>/python/brickfield.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(
  brickfield_python NB_SUPPRESS_WARNINGS
  src/array.cpp src/buffer.cpp src/descriptor.cpp src/device.cpp src/device_info.cpp src/fft.cpp src/field.cpp
  src/module.cpp src/move.cpp src/pending.cpp src/plan.cpp src/slot.cpp src/symmetric.cpp src/team.cpp)
target_link_libraries(brickfield_python PRIVATE brickfield)
set_property(SOURCE src/module.cpp PROPERTY COMPILE_DEFINITIONS BRICKFIELD_PACKAGE_VERSION="${PROJECT_VERSION}")

set(package ${PROJECT_BINARY_DIR}/python/brickfield)
set_target_properties(brickfield_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(MAKE_DIRECTORY ${package})
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/brickfield brickfield/*)
list(REMOVE_ITEM entries __pycache__)
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/brickfield/${entry} ${package}/${entry} SYMBOLIC)
endforeach()

# What users' kernels include; see brickfield.get_include.
file(MAKE_DIRECTORY ${package}/include/brickfield)
foreach(header IN ITEMS include/brickfield/kernel.hpp include/brickfield/kernel_handle.hpp)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${package}/${header} SYMBOLIC)
  if(SKBUILD)
    install(FILES ${PROJECT_SOURCE_DIR}/${header} DESTINATION include/brickfield COMPONENT runtime)
  endif()
endforeach()
