set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-pedantic-errors -Wstrict-prototypes)

add_executable(c_tests main.c check.c reference.c
  array_test.c descriptor_test.c errors_test.c fft_test.c field_test.c machine_test.c one_sided_test.c team_test.c)
target_link_libraries(c_tests PRIVATE brickfield m Threads::Threads)
brickfield_add_test(c.interface c_tests RANKS 1 2 3 TIMEOUT 60 FAIL_ON_SEVERAL "on 1 rank")
brickfield_add_test(c.interface.gpu c_tests GPU RANKS 1 2 ARGS gpu)
brickfield_add_mock_test(c.interface.mock c_tests RANKS 3 ARGS gpu TIMEOUT 60 FAIL_ON_SEVERAL "no GPU")

add_library(c_allocations OBJECT allocations.c)
set_target_properties(c_allocations PROPERTIES C_VISIBILITY_PRESET default)
add_executable(c_allocation_test allocation_test.c check.c)
target_link_libraries(c_allocation_test PRIVATE brickfield c_allocations)
brickfield_add_test(c.allocations c_allocation_test)

add_test(NAME c.exports COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/exports.py
  ${PROJECT_SOURCE_DIR}/include/brickfield/c $<TARGET_FILE:brickfield> $<TARGET_FILE:c_tests>)

if(TARGET poisson_c)
  find_package(MPI REQUIRED COMPONENTS C)
  add_executable(c_mpi_test mpi_test.c check.c)
  target_link_libraries(c_mpi_test PRIVATE brickfield MPI::MPI_C)
  brickfield_add_test(c.communicators c_mpi_test RANKS 1 3 TIMEOUT 60)
  brickfield_add_test(c.example poisson_c RANKS 2 TIMEOUT 60 FAIL_ON_SEVERAL "on 1 rank")
endif()
