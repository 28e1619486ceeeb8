# Boxes and the planner know no device. The library, the GPU plug-in and the tests all link them.
add_library(brickfield_planner STATIC
  layout/box.cpp layout/box_index.cpp layout/brick.cpp layout/device.cpp layout/layout.cpp layout/strides.cpp
  plan/cost.cpp plan/direct.cpp plan/exchange.cpp plan/fft.cpp plan/grouping.cpp plan/job.cpp plan/long_kinds.cpp plan/long_lines.cpp
  plan/lowering.cpp
  plan/pass.cpp plan/recipe.cpp plan/route.cpp plan/schedule.cpp plan/scheme.cpp plan/spread.cpp plan/tables.cpp plan/tiling.cpp
  plan/view.cpp)
target_include_directories(brickfield_planner PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(brickfield_planner PUBLIC fmt::fmt)

add_library(brickfield_cpu STATIC
  cpu/stages_f32.cpp cpu/stages_f64.cpp cpu/lane_kernels.cpp cpu/line_kernels.cpp cpu/weave_kernels.cpp cpu/code_kernels.cpp
  cpu/along.cpp cpu/backend.cpp cpu/chirp.cpp cpu/complex_row.cpp cpu/prime_row.cpp cpu/constants.cpp cpu/kernels.cpp cpu/lines.cpp cpu/parallel.cpp
  cpu/pointwise_kernel.cpp cpu/pointwise_steps.cpp cpu/port.cpp cpu/program.cpp cpu/tile_kernel.cpp
  cpu/chain_kernel.cpp cpu/coding.cpp cpu/links.cpp cpu/woven_lines.cpp cpu/woven_row.cpp cpu/interleaved_kernel.cpp cpu/split_kernel.cpp cpu/strip_kernel.cpp
  cpu/twiddles.cpp device/host_memory.cpp device/topology.cpp)
target_link_libraries(brickfield_cpu PUBLIC brickfield_planner PRIVATE hwy::hwy OpenMP::OpenMP_CXX Threads::Threads)
# The steps say where they fuse, so that a kernel's bits do not depend on what the compiler sees around it.
target_compile_options(brickfield_cpu PRIVATE -ffp-contract=off)

add_library(brickfield SHARED
  api/array.cpp api/collectives.cpp api/one_sided.cpp api/places.cpp api/symmetric.cpp
  device/host_mover.cpp team/agreement.cpp team/heap.cpp team/network_pool.cpp team/reclaim.cpp team/segment.cpp
  team/split.cpp team/staged_path.cpp api/backends.cpp api/buffer_check.cpp api/fft.cpp api/fft_check.cpp api/field.cpp api/plan.cpp
  api/descriptor.cpp api/descriptor_layout.cpp api/descriptor_plan.cpp
  device/dealing.cpp device/device_info.cpp device/geometry.cpp device/gpu_for.cpp device/version.cpp
  device/gpus.cpp device/plugin.cpp run/executor.cpp run/needs.cpp run/workspace.cpp
  team/node_barrier.cpp team/shared_window.cpp team/team.cpp)
brickfield_library(brickfield NAME brickfield DESCRIPTION "Distributed fast Fourier transforms, for C and C++20"
  SYMBOLS bf_* _ZN10brickfield* _ZNK10brickfield* _ZTVN10brickfield5ErrorE)
target_include_directories(brickfield PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(brickfield PUBLIC cxx_std_20)
target_link_libraries(brickfield PRIVATE brickfield_cpu ${CMAKE_DL_LIBS})

# Its scalar butterflies are slower when the compiler packs them into vectors.
set_property(SOURCE cpu/line_kernels.cpp PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)

# Plug-ins lie beside the library, which loads them when they are first needed.
set(mpi_flavour openmpi)
if(MPI_CXX_FOUND)
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_CXX)
  check_cxx_symbol_exists(OPEN_MPI mpi.h BRICKFIELD_HAS_OPEN_MPI)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(NOT BRICKFIELD_HAS_OPEN_MPI)
    set(mpi_flavour mpich)
  endif()
  add_library(brickfield_${mpi_flavour} MODULE team/mpi_collectives.cpp team/mpi_transport.cpp team/mpi_turn.cpp
    team/mpi_window.cpp)
  target_link_libraries(brickfield_${mpi_flavour} PRIVATE brickfield_planner MPI::MPI_CXX)
  brickfield_plugin(brickfield_${mpi_flavour} brickfield_mpi_entry)
endif()
set_property(SOURCE team/team.cpp PROPERTY COMPILE_DEFINITIONS BRICKFIELD_MPI_FLAVOUR="${mpi_flavour}")
set_property(SOURCE device/plugin.cpp PROPERTY COMPILE_DEFINITIONS BRICKFIELD_VERSION="${PROJECT_VERSION}")

add_subdirectory(gpu)
add_subdirectory(io)
