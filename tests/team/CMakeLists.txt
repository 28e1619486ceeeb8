# Teams, symmetric memory, and transforms between arrays. All ranks of a test run on one machine.
add_compile_options(-O1)

# add_ranks_test(NAME TARGET RANKS [GPU] [ARGS argument...] [WITH variable=value...])
#
# One run on several ranks, whose back end is the direct one unless WITH says otherwise.
function(add_ranks_test name target ranks)
  cmake_parse_arguments(PARSE_ARGV 3 test "GPU" "" "ARGS;WITH")
  if(NOT BRICKFIELD_MPIRUN)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${BRICKFIELD_MPIRUN} ${ranks} $<TARGET_FILE:${target}> ${test_ARGS})
  set(environment ${BRICKFIELD_TEST_ENVIRONMENT} BRICKFIELD_TRANSPORT=shared ${test_WITH})
  set_tests_properties(${name} PROPERTIES PROCESSORS ${ranks} TIMEOUT 300 ENVIRONMENT "${environment}")
  if(test_GPU)
    set_tests_properties(${name} PROPERTIES LABELS gpu SKIP_REGULAR_EXPRESSION "no GPU is available")
  endif()
endfunction()

set(on_cpu --gtest_filter=-*Gpu*)
set(on_gpu --gtest_filter=*Gpu*)
set(mixed BRICKFIELD_NODE_RANKS=2)

add_library(team_harness STATIC harness/memory.cpp harness/model.cpp harness/on_arrays.cpp)
target_link_libraries(team_harness PUBLIC api_harness)

add_library(team_main OBJECT ../api/main.cpp)
target_link_libraries(team_main PUBLIC team_harness)

# A program links one of these two.
add_library(team_mock_runtime OBJECT harness/mock_runtime.cpp)
target_link_libraries(team_mock_runtime PUBLIC team_harness)
if(CUDAToolkit_FOUND)
  add_library(team_cuda_runtime OBJECT harness/cuda_runtime.cpp)
  target_link_libraries(team_cuda_runtime PUBLIC team_harness CUDA::cudart_static)
endif()

# Builds NAME_tests and NAME_cuda_tests, and runs their suites for GPUs on the mock and on CUDA, on each back end.
function(add_suites name)
  add_library(${name}_cases OBJECT ${ARGN})
  target_link_libraries(${name}_cases PUBLIC team_harness)
  add_executable(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE ${name}_cases team_main team_mock_runtime)
  brickfield_add_mock_test(team.${name}.mock ${name}_tests RANKS 3 ARGS ${on_gpu})
  add_ranks_test(team.${name}.mock.4ranks.mixed ${name}_tests 4 ARGS ${on_gpu}
                 WITH ${mixed} LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/mock_gpu)
  if(NOT CUDAToolkit_FOUND)
    return()
  endif()
  add_executable(${name}_cuda_tests)
  target_link_libraries(${name}_cuda_tests PRIVATE ${name}_cases team_main team_cuda_runtime)
  brickfield_add_test(team.${name}.gpu ${name}_cuda_tests GPU RANKS 1 4 ARGS ${on_gpu})
  add_ranks_test(team.${name}.gpu.4ranks.mixed ${name}_cuda_tests 4 GPU ARGS ${on_gpu} WITH ${mixed})
endfunction()

add_executable(splits_tests splits_test.cpp)
target_link_libraries(splits_tests PRIVATE team_main team_mock_runtime)
brickfield_add_test(team.splits splits_tests)
foreach(ranks RANGE 2 8)
  add_ranks_test(team.splits.${ranks}ranks splits_tests ${ranks})
endforeach()

add_suites(one_sided
  atomics_test.cpp collectives_test.cpp moves_test.cpp refusals_test.cpp signals_test.cpp symmetric_test.cpp)
brickfield_add_test(team.one_sided one_sided_tests RANKS 1 2 4 ARGS ${on_cpu})
add_ranks_test(team.one_sided.5ranks.mixed one_sided_tests 5 ARGS ${on_cpu} WITH ${mixed})

add_suites(arrays arrays_test.cpp)
brickfield_add_test(team.arrays arrays_tests RANKS 1 4 ARGS ${on_cpu})
foreach(ranks 2 3 6)
  add_ranks_test(team.arrays.${ranks}ranks arrays_tests ${ranks} ARGS ${on_cpu})
endforeach()
add_ranks_test(team.arrays.5ranks.mixed arrays_tests 5 ARGS ${on_cpu} WITH ${mixed})

add_subdirectory(kernels)
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
