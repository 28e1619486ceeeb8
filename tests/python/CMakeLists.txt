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

foreach(subject IN ITEMS array buffers cache descriptor fft field frameworks plan scipy_suite stub)
  add_python_test(${subject} ${pytest} ${here}/test_${subject}.py)
endforeach()

add_python_test(gpu ${Python_EXECUTABLE} ${here}/test_gpu.py)
set_tests_properties(python.gpu PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)

if(BRICKFIELD_MPIRUN)
  foreach(ranks 2 3)
    add_python_test(${ranks}ranks ${BRICKFIELD_MPIRUN} ${ranks} ${pytest} -x ${here}/test_ranks.py)
    set_tests_properties(python.${ranks}ranks PROPERTIES PROCESSORS ${ranks} TIMEOUT 120)
  endforeach()
  add_python_test(example ${BRICKFIELD_MPIRUN} 2 ${example})
endif()
