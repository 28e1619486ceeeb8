if(NOT TARGET brickfield_fortran)
  return()
endif()
add_compile_options($<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fcheck=bounds$<COMMA>pointer>)

add_library(fortran_support STATIC checks.f90 reference.f90)
target_link_libraries(fortran_support PUBLIC brickfield_fortran)

add_executable(fortran_tests main.f90 buffer_tests.f90 descriptor_tests.f90 error_tests.f90 fft_tests.f90
  field_tests.f90 machine_tests.f90 one_sided_tests.f90 section_tests.f90 team_tests.f90)
target_link_libraries(fortran_tests PRIVATE fortran_support)
brickfield_add_test(fortran.interface fortran_tests RANKS 1 2 3 TIMEOUT 60 FAIL_ON_SEVERAL "on 1 rank")
brickfield_add_test(fortran.interface.gpu fortran_tests GPU RANKS 1 2 ARGS gpu)
brickfield_add_mock_test(fortran.interface.mock fortran_tests RANKS 3 ARGS gpu TIMEOUT 60 FAIL_ON_SEVERAL "no GPU")

add_executable(fortran_allocation_test allocation_test.f90)
target_link_libraries(fortran_allocation_test PRIVATE fortran_support c_allocations)
brickfield_add_test(fortran.allocations fortran_allocation_test)

add_executable(fortran_without_stat without_stat.f90)
target_link_libraries(fortran_without_stat PRIVATE brickfield_fortran)
add_test(NAME fortran.without_stat COMMAND sh -c "$<TARGET_FILE:fortran_without_stat> || echo The status is not 0.")
set_tests_properties(fortran.without_stat PROPERTIES
  PASS_REGULAR_EXPRESSION "brickfield: Field: there is no axis 3.*The status is not 0")

if(TARGET poisson_fortran)
  find_package(MPI REQUIRED COMPONENTS Fortran)
  add_executable(fortran_mpi_test mpi_test.f90)
  target_link_libraries(fortran_mpi_test PRIVATE fortran_support MPI::MPI_Fortran)
  brickfield_add_test(fortran.communicators fortran_mpi_test RANKS 1 3 TIMEOUT 60)
  brickfield_add_test(fortran.example poisson_fortran RANKS 2 TIMEOUT 60 FAIL_ON_SEVERAL "on 1 rank")
endif()
