# Registers tests that run on one rank or on several.

# Idle ranks and threads must sleep or yield: the tests start more of them than there are cores.
set(BRICKFIELD_TEST_ENVIRONMENT
    OMP_WAIT_POLICY=passive OMPI_MCA_mpi_yield_when_idle=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)

# Debian switches off the one-sided component that needs nothing of the network or the kernel.
list(APPEND BRICKFIELD_TEST_ENVIRONMENT OMPI_MCA_osc=^ucx)

# The launcher, up to the number of ranks. Empty without MPI.
set(BRICKFIELD_MPIRUN "")
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  set(BRICKFIELD_MPIRUN ${MPIEXEC_EXECUTABLE} ${MPIEXEC_PREFLAGS})
  execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher_version ERROR_QUIET)
  if(launcher_version MATCHES "Open MPI|OpenRTE")
    list(APPEND BRICKFIELD_MPIRUN --oversubscribe --bind-to none)
  endif()
  list(APPEND BRICKFIELD_MPIRUN ${MPIEXEC_NUMPROC_FLAG})
endif()

# brickfield_add_test(NAME TARGET [RANKS n...] [ARGS argument...] [TIMEOUT seconds] [FAIL_ON_SEVERAL regex] [GPU])
#
# One rank, the default, runs without a launcher as NAME. More run once for each transport, as NAME.3ranks.windows and
# NAME.3ranks.messages, and fail if they print FAIL_ON_SEVERAL; they are left out of a build without MPI.
# A GPU test has the label "gpu", and counts as skipped if it prints that no GPU is available.
function(brickfield_add_test name target)
  cmake_parse_arguments(PARSE_ARGV 2 test "GPU" "TIMEOUT;FAIL_ON_SEVERAL" "RANKS;ARGS")
  if(NOT test_RANKS)
    set(test_RANKS 1)
  endif()
  if(NOT test_TIMEOUT)
    set(test_TIMEOUT 300)
  endif()

  set(added "")
  foreach(ranks IN LISTS test_RANKS)
    if(ranks EQUAL 1)
      add_test(NAME ${name} COMMAND ${target} ${test_ARGS})
      list(APPEND added ${name})
    elseif(BRICKFIELD_MPIRUN)
      set(stem ${name}.${ranks}ranks)
      foreach(variant ${stem}.windows ${stem}.messages)
        add_test(NAME ${variant} COMMAND ${BRICKFIELD_MPIRUN} ${ranks} $<TARGET_FILE:${target}> ${test_ARGS})
        set_tests_properties(${variant} PROPERTIES PROCESSORS ${ranks})
        if(test_FAIL_ON_SEVERAL)
          set_tests_properties(${variant} PROPERTIES FAIL_REGULAR_EXPRESSION "${test_FAIL_ON_SEVERAL}")
        endif()
        list(APPEND added ${variant})
      endforeach()
      set_tests_properties(${stem}.windows PROPERTIES ENVIRONMENT_MODIFICATION BRICKFIELD_TRANSPORT=unset:)
      set_tests_properties(${stem}.messages PROPERTIES ENVIRONMENT_MODIFICATION BRICKFIELD_TRANSPORT=set:messages)
    endif()
  endforeach()

  foreach(test IN LISTS added)
    set_tests_properties(${test} PROPERTIES TIMEOUT ${test_TIMEOUT} ENVIRONMENT "${BRICKFIELD_TEST_ENVIRONMENT}")
    if(test_GPU)
      set_tests_properties(${test} PROPERTIES LABELS gpu SKIP_REGULAR_EXPRESSION "no GPU is available")
    endif()
  endforeach()
endfunction()
