add_executable(brickfield_demo demo/main.cpp)
target_link_libraries(brickfield_demo PRIVATE brickfield)

add_executable(npb_ft npb_ft/benchmark.cpp npb_ft/grid.cpp npb_ft/main.cpp npb_ft/problem.cpp)
target_link_libraries(npb_ft PRIVATE brickfield)

add_executable(poisson_channel poisson_channel/channel.cpp poisson_channel/main.cpp poisson_channel/solver.cpp)
target_link_libraries(poisson_channel PRIVATE brickfield)

add_subdirectory(c)
add_subdirectory(fortran)
