add_compile_options(-O1)

add_library(descriptor_harness STATIC case.cpp compute.cpp)
target_link_libraries(descriptor_harness PUBLIC api_harness GTest::gtest_main)

add_executable(descriptor_tests
  ../api/harness/allocations.cpp errors_test.cpp layout_errors_test.cpp parameters_test.cpp transforms_test.cpp)
target_link_libraries(descriptor_tests PRIVATE descriptor_harness)
brickfield_add_test(descriptor descriptor_tests ARGS "--gtest_filter=-*Gpu*")
brickfield_add_test(descriptor.gpu descriptor_tests GPU TIMEOUT 1200 ARGS "--gtest_filter=*Gpu*")

# MKL is loaded at run time, as the benchmark loads it.
add_executable(descriptor_mkl_tests mkl_test.cpp ${PROJECT_SOURCE_DIR}/bench/peers/mkl_library.cpp)
target_include_directories(descriptor_mkl_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_compile_definitions(descriptor_mkl_tests PRIVATE PEERS_FOLDER="${PROJECT_SOURCE_DIR}/build-peers")
target_link_libraries(descriptor_mkl_tests PRIVATE descriptor_harness fmt::fmt ${CMAKE_DL_LIBS})
brickfield_add_test(descriptor.mkl descriptor_mkl_tests)
set_tests_properties(descriptor.mkl PROPERTIES SKIP_REGULAR_EXPRESSION "MKL cannot be loaded")

if(CUDAToolkit_FOUND)
  add_executable(descriptor_cuda_tests streams_test.cpp)
  target_link_libraries(descriptor_cuda_tests PRIVATE descriptor_harness CUDA::cudart_static)
  brickfield_add_test(descriptor.gpu.streams descriptor_cuda_tests GPU)
else()
  add_skipped_test(descriptor.gpu.streams "the CUDA toolkit was not found")
  set_tests_properties(descriptor.gpu.streams PROPERTIES LABELS gpu)
endif()
