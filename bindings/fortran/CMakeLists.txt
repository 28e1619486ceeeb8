if(NOT BRICKFIELD_FORTRAN OR NOT CMAKE_Fortran_COMPILER)
  return()
endif()

include(templates.cmake)
include(lists/expand.cmake)
include(ranks/expand.cmake)

add_library(brickfield_fortran SHARED
  arrays.f90 atomics.f90 bricks.f90 brickfield.f90 buffers.f90 collectives.f90 descriptions.f90 descriptor_bindings.f90
  descriptors.f90 device_infos.f90 devices.f90 errors.f90 ffts.f90 fields.f90 interop.f90 moves.f90 operands.f90
  places.f90 plans.f90 symmetrics.f90 team_bindings.f90 teams.f90 text.f90 transforms.f90 types.f90)
set_target_properties(brickfield_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${PROJECT_BINARY_DIR}/fortran)
brickfield_library(brickfield_fortran NAME fortran DESCRIPTION "Distributed fast Fourier transforms, for Fortran 2008"
  SYMBOLS *brickfield*)
target_include_directories(brickfield_fortran
  PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/fortran> PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(brickfield_fortran PRIVATE brickfield)
# A run must not allocate its short lists of pointers.
target_compile_options(brickfield_fortran PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-fstack-arrays>)
