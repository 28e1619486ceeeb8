# Kernels that use brickfield/kernel.hpp and brickfield/nvshmem.hpp.
find_program(HIPCC_EXECUTABLE hipcc PATHS /opt/rocm/bin)
if(HIPCC_EXECUTABLE)
  add_test(NAME team.kernels.hipcc
           COMMAND ${HIPCC_EXECUTABLE} --offload-arch=gfx90a -std=c++17 -I${PROJECT_SOURCE_DIR}/include
                   -I${PROJECT_SOURCE_DIR}/tests -c ${CMAKE_CURRENT_SOURCE_DIR}/programs.hip -o programs.o)
  set_tests_properties(team.kernels.hipcc PROPERTIES ENVIRONMENT HIP_PLATFORM=amd)
else()
  add_skipped_test(team.kernels.hipcc "hipcc was not found")
endif()

if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  add_skipped_test(team.kernels.gpu "nvcc was not found")
  set_tests_properties(team.kernels.gpu PROPERTIES LABELS gpu)
  return()
endif()

set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
set(CMAKE_CUDA_ARCHITECTURES 75 90)
enable_language(CUDA)
# CMake knows this option only from 3.25.2.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)

add_library(team_kernel_cases OBJECT kernels_test.cpp)
target_link_libraries(team_kernel_cases PUBLIC team_harness)

function(add_kernel_program name)
  add_executable(${name} cuda.cu)
  target_link_libraries(${name} PRIVATE team_kernel_cases team_main team_cuda_runtime)
  # nvcc does not take the host compiler's warning options.
  set_target_properties(${name} PROPERTIES COMPILE_OPTIONS "" CUDA_STANDARD 20)
endfunction()

add_kernel_program(team_kernel_tests)
brickfield_add_test(team.kernels.gpu team_kernel_tests GPU)
add_ranks_test(team.kernels.gpu.4ranks team_kernel_tests 4 GPU)

# NVSHMEM's wheel has no link without a version.
find_path(NVSHMEM_INCLUDE_DIR nvshmem.h HINTS ${NVSHMEM_HOME} ENV NVSHMEM_HOME PATH_SUFFIXES include)
find_library(NVSHMEM_HOST_LIBRARY NAMES nvshmem_host libnvshmem_host.so.3
             HINTS ${NVSHMEM_HOME} ENV NVSHMEM_HOME PATH_SUFFIXES lib)
find_library(NVSHMEM_DEVICE_LIBRARY nvshmem_device HINTS ${NVSHMEM_HOME} ENV NVSHMEM_HOME PATH_SUFFIXES lib)
if(NOT NVSHMEM_INCLUDE_DIR OR NOT NVSHMEM_HOST_LIBRARY OR NOT NVSHMEM_DEVICE_LIBRARY)
  add_skipped_test(team.nvshmem.gpu "NVSHMEM was not found; set NVSHMEM_HOME")
  set_tests_properties(team.nvshmem.gpu PROPERTIES LABELS gpu)
  return()
endif()

add_kernel_program(team_nvshmem_tests)
target_compile_definitions(team_nvshmem_tests PRIVATE WITH_NVSHMEM)
target_include_directories(team_nvshmem_tests SYSTEM PRIVATE ${NVSHMEM_INCLUDE_DIR})
target_link_libraries(team_nvshmem_tests PRIVATE ${NVSHMEM_DEVICE_LIBRARY} ${NVSHMEM_HOST_LIBRARY})
set_target_properties(team_nvshmem_tests PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

# The library takes the ranks of one machine for several nodes, and NVSHMEM needs no network card between them.
set(one_machine NVSHMEM_REMOTE_TRANSPORT=none NVSHMEM_DISABLE_NCCL=1)
add_ranks_test(team.nvshmem.gpu.4ranks.messages team_nvshmem_tests 4 GPU
               WITH ${one_machine} BRICKFIELD_TRANSPORT=messages)
add_ranks_test(team.nvshmem.gpu.4ranks.mixed team_nvshmem_tests 4 GPU WITH ${one_machine} ${mixed})
