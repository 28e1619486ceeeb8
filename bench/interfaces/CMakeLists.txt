add_executable(brickfield_time_cpp time.cpp)
target_link_libraries(brickfield_time_cpp PRIVATE brickfield)

add_executable(brickfield_time_c time.c)
target_link_libraries(brickfield_time_c PRIVATE brickfield m)

if(TARGET brickfield_fortran)
  add_executable(brickfield_time_fortran time.f90)
  target_link_libraries(brickfield_time_fortran PRIVATE brickfield_fortran)
endif()
