# An empty launcher skips the cases with several ranks.
set(launcher "")
if(BRICKFIELD_MPIRUN)
  set(launcher ${MPIEXEC_EXECUTABLE})
endif()
set(environment
    ${BRICKFIELD_TEST_ENVIRONMENT} BRICKFIELD_COMMAND=$<TARGET_FILE:brickfield_cli> BRICKFIELD_MPIEXEC=${launcher})

foreach(subject IN ITEMS scipy ranks failures output samples gpu)
  add_test(NAME cli.${subject} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
  set_tests_properties(cli.${subject} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
set_tests_properties(cli.gpu PROPERTIES LABELS gpu)
