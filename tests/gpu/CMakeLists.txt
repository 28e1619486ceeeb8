# Only the tests of the CUDA runtime need a GPU.
add_compile_options(-O1)

add_executable(gpu_tests blueprint_test.cpp disk_cache_test.cpp)
target_link_libraries(gpu_tests PRIVATE brickfield_gpu_source plan_harness)
brickfield_add_test(gpu gpu_tests)

add_executable(emulation_tests emulation_test.cpp)
target_link_libraries(emulation_tests PRIVATE brickfield_gpu_source plan_harness ${CMAKE_DL_LIBS})
set(emulation_flags "-std=c++20 -w -shared -fPIC -ffp-contract=off -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(emulation_tests PRIVATE EMULATION_COMPILER="${CMAKE_CXX_COMPILER} ${emulation_flags}")
brickfield_add_test(gpu.emulation emulation_tests)

add_library(kernel_samples STATIC EXCLUDE_FROM_ALL samples.cpp)
target_link_libraries(kernel_samples PUBLIC brickfield_gpu_source plan_harness)

function(add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

if(CUDAToolkit_FOUND)
  add_executable(nvrtc_tests nvrtc_test.cpp)
  target_link_libraries(nvrtc_tests PRIVATE kernel_samples brickfield_nvrtc)
  brickfield_add_test(gpu.nvrtc nvrtc_tests)

  add_executable(cuda_tests cuda_runtime_test.cpp)
  target_link_libraries(cuda_tests PRIVATE api_harness CUDA::cudart_static GTest::gtest_main)
  brickfield_add_test(gpu.runtime cuda_tests GPU)
  # It measures the free memory of the whole GPU.
  set_tests_properties(gpu.runtime PROPERTIES RUN_SERIAL ON)
else()
  add_skipped_test(gpu.nvrtc "the CUDA toolkit was not found")
  add_skipped_test(gpu.runtime "the CUDA toolkit was not found")
  set_tests_properties(gpu.runtime PROPERTIES LABELS gpu)
endif()

if(TARGET brickfield_hiprtc)
  add_executable(hiprtc_tests hiprtc_test.cpp)
  target_link_libraries(hiprtc_tests PRIVATE kernel_samples brickfield_hiprtc)
  brickfield_add_test(gpu.hiprtc hiprtc_tests)
else()
  add_skipped_test(gpu.hiprtc "HIP was not found")
endif()
