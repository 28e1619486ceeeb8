find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_path(FFTW_INCLUDE_DIR fftw3.h REQUIRED)

# Links a part of FFTW in all precisions. Static libraries let the programs run on machines without FFTW.
function(link_fftw target part)
  foreach(name fftw3${part} fftw3f${part} fftw3l${part})
    find_library(FFTW_${name} NAMES lib${name}.a ${name} REQUIRED)
    target_link_libraries(${target} PUBLIC ${FFTW_${name}})
  endforeach()
endfunction()

add_library(
  bench_harness STATIC
  harness/accuracy.cpp
  harness/case.cpp
  harness/case_text.cpp
  harness/contest.cpp
  harness/draw.cpp
  harness/host_arena.cpp
  harness/machine.cpp
  harness/ours.cpp
  harness/planning.cpp
  harness/program.cpp
  harness/result.cpp
  harness/rows.cpp
  harness/settings.cpp
  harness/sheet_json.cpp
  harness/sheet_table.cpp
  harness/timing.cpp
  peers/ducc0.cpp
  peers/fftw.cpp
  peers/mkl.cpp
  peers/mkl_library.cpp
  peers/stages.cpp)
target_include_directories(bench_harness PUBLIC . ${FFTW_INCLUDE_DIR})
target_compile_definitions(bench_harness PRIVATE BENCH_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
link_fftw(bench_harness _omp)
link_fftw(bench_harness "")
target_link_libraries(
  bench_harness
  PUBLIC brickfield fmt::fmt-header-only OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS}
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(brickfield_bench cpu_main.cpp)
target_link_libraries(brickfield_bench PRIVATE bench_harness)

if(MPI_CXX_FOUND)
  add_executable(brickfield_bench_mpi mpi/exchange.cpp mpi/fftw_mpi.cpp mpi/main.cpp mpi/mkl_cluster.cpp mpi/slabs.cpp)
  link_fftw(brickfield_bench_mpi _mpi)
  target_link_libraries(brickfield_bench_mpi PRIVATE bench_harness MPI::MPI_CXX)
  add_subdirectory(one_sided)
endif()

if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
  set(CMAKE_CUDA_ARCHITECTURES 75 90)
  enable_language(CUDA)
  add_library(bench_kernels OBJECT gpu/kernels.cu)
  target_include_directories(bench_kernels PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  # nvcc does not take the host compiler's warning options.
  set_target_properties(bench_kernels PROPERTIES COMPILE_OPTIONS "" CUDA_STANDARD 17)

  add_executable(brickfield_bench_gpu gpu/child.cpp gpu/cufft.cpp gpu/cupy.cpp gpu/gpu_arena.cpp gpu/main.cpp)
  target_link_libraries(brickfield_bench_gpu PRIVATE bench_harness bench_kernels CUDA::cufft CUDA::cudart_static)
endif()

add_subdirectory(interfaces)
