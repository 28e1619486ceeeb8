add_compile_options(-O1)

add_executable(device_tests
  ../api/main.cpp dealing_test.cpp device_info_test.cpp geometry_test.cpp ${PROJECT_SOURCE_DIR}/src/device/dealing.cpp)
target_include_directories(device_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(device_tests PRIVATE api_harness)
brickfield_add_test(device device_tests ARGS --gtest_filter=-MockDriver.*)

# Each mock is preloaded, and answers a vendor's queries for GPUs that are not there.
set(mocks "")
if(TARGET brickfield_cuda)
  add_library(mock_cuda MODULE mock_cuda.cpp)
  target_include_directories(mock_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  set_target_properties(mock_cuda PROPERTIES CXX_VISIBILITY_PRESET default)
  set(preload $<TARGET_FILE:mock_cuda>:$<TARGET_FILE:CUDA::cuda_driver>)
  list(APPEND mocks BRICKFIELD_MOCK_CUDA=${preload})
endif()
if(TARGET brickfield_hip)
  add_library(mock_hip MODULE mock_hip.cpp)
  target_include_directories(mock_hip SYSTEM PRIVATE ${HIP_INCLUDE_DIR})
  target_compile_definitions(mock_hip PRIVATE __HIP_PLATFORM_AMD__)
  set_target_properties(mock_hip PROPERTIES CXX_VISIBILITY_PRESET default)
  set(preload $<TARGET_FILE:mock_hip>)
  list(APPEND mocks BRICKFIELD_MOCK_HIP=${preload})
endif()
if(mocks AND BRICKFIELD_MPIRUN)
  add_test(NAME device.5ranks COMMAND ${BRICKFIELD_MPIRUN} 5 env LD_PRELOAD=${preload} CUDA_VISIBLE_DEVICES= MOCK_GPUS=01
           $<TARGET_FILE:device_tests> --gtest_filter=MockDriver.*)
  set_tests_properties(device.5ranks PROPERTIES ENVIRONMENT "${BRICKFIELD_TEST_ENVIRONMENT}" PROCESSORS 5 TIMEOUT 300)
endif()

set(environment ${BRICKFIELD_TEST_ENVIRONMENT} ${mocks} BRICKFIELD_COMMAND=$<TARGET_FILE:brickfield_cli>
    BRICKFIELD_MPIEXEC=$<$<BOOL:${BRICKFIELD_MPIRUN}>:${MPIEXEC_EXECUTABLE}>)
set(program ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tests/cli/test_devices.py)
add_test(NAME cli.devices COMMAND ${program} Host Mocked)
add_test(NAME cli.devices.gpu COMMAND ${program} NvidiaSmi)
set_tests_properties(cli.devices cli.devices.gpu PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 300)
set_tests_properties(cli.devices.gpu PROPERTIES LABELS gpu)
