if(NOT BRICKFIELD_PYTHON)
  return()
endif()
find_package(Python REQUIRED COMPONENTS Interpreter)

set(pytest ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(example ${Python_EXECUTABLE} ${PROJECT_SOURCE_DIR}/examples/python/poisson.py)

function(add_python_test name)
  add_test(NAME python.${name} COMMAND ${ARGN})
  set(environment ${BRICKFIELD_TEST_ENVIRONMENT} PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1)
  set_tests_properties(python.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()

foreach(subject IN ITEMS array buffers cache descriptor devices fft field frameworks plan scipy_suite stub)
  add_python_test(${subject} ${pytest} ${here}/test_${subject}.py)
endforeach()

add_python_test(gpu ${Python_EXECUTABLE} ${here}/test_gpu.py)
set_tests_properties(python.gpu PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)

set(on_every_rank ${pytest} -x)
foreach(subject IN ITEMS teams symmetric collectives direct)
  list(APPEND on_every_rank ${here}/test_${subject}.py)
endforeach()
add_python_test(teams ${on_every_rank})

if(BRICKFIELD_MPIRUN)
  foreach(ranks 2 3)
    foreach(transport shared messages)
      add_python_test(${ranks}ranks.${transport} ${BRICKFIELD_MPIRUN} ${ranks} ${on_every_rank} ${here}/test_ranks.py)
      set_tests_properties(python.${ranks}ranks.${transport} PROPERTIES PROCESSORS ${ranks} TIMEOUT 120
                           ENVIRONMENT_MODIFICATION BRICKFIELD_TRANSPORT=set:${transport})
    endforeach()
  endforeach()
  add_python_test(mock_gpu ${BRICKFIELD_MPIRUN} 2 ${on_every_rank})
  set_property(TEST python.mock_gpu APPEND PROPERTY ENVIRONMENT BRICKFIELD_TEST_DEVICE=gpu
               LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/mock_gpu)
  add_python_test(gpu.2ranks ${BRICKFIELD_MPIRUN} 2 ${Python_EXECUTABLE} ${here}/test_gpu_ranks.py)
  set_tests_properties(python.gpu.2ranks PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
  add_python_test(example ${BRICKFIELD_MPIRUN} 2 ${example})
endif()
