# Tests through the public headers. One binary runs alone and under mpirun; see harness/world.hpp.
add_compile_options(-O1)

add_library(api_harness STATIC
  harness/checked_plan.cpp harness/lengths.cpp harness/lent_workspace.cpp harness/note.cpp harness/refusals.cpp
  harness/transforms.cpp harness/world.cpp)
target_link_libraries(api_harness PUBLIC brickfield brickfield_test_support GTest::gtest)

add_executable(api_tests
  main.cpp
  allocation_test.cpp
  array_test.cpp
  awkward_layouts_test.cpp
  brick_features_test.cpp
  describe_test.cpp
  device_test.cpp
  fft_errors_test.cpp
  field_errors_test.cpp
  field_test.cpp
  grids_test.cpp
  half_precision_test.cpp
  harness/allocations.cpp
  kind_grids_test.cpp
  kind_layouts_test.cpp
  kind_lengths_test.cpp
  large_indices_test.cpp
  lengths_test.cpp
  lifetime_test.cpp
  line_isolation_test.cpp
  property_test.cpp
  reproducible_test.cpp
  run_errors_test.cpp
  several_arrays_test.cpp
  team_test.cpp
  threads_test.cpp
  workspace_test.cpp)
target_link_libraries(api_tests PRIVATE api_harness)

# These suites use one process however many are started.
set(lengths "ShortLengths.*:GpuShortLengths.*:LongLengths.*:SampledLengths.*")
set(kinds "KindPairs.*:KindLengths.*:*/KindGrids.*:*/LineIsolation.*")
set(grids "Grids.*")
set(single_process "${lengths}:${kinds}:${grids}:Threads.*:LargeIndices.*:*/HalfValues.*:*/WorkAreas.*")
# 4 and 6 are the smallest counts that cut pencils along both axes.
set(several_ranks 2 3 4 5 6 7)

brickfield_add_test(api api_tests ARGS "--gtest_filter=-*Gpu*:${lengths}:${kinds}:${grids}")
brickfield_add_test(api.lengths api_tests ARGS "--gtest_filter=${lengths}-*Gpu*")
brickfield_add_test(api.kinds api_tests ARGS "--gtest_filter=${kinds}-*Gpu*")
brickfield_add_test(api.grids api_tests ARGS "--gtest_filter=${grids}-*Gpu*")
brickfield_add_test(api api_tests RANKS ${several_ranks} ARGS "--gtest_filter=-*Gpu*:${single_process}")

# Compiling kernels takes most of their time. GTEST_TOTAL_SHARDS and GTEST_SHARD_INDEX spread them over cores.
brickfield_add_test(api.gpu api_tests GPU TIMEOUT 3000 ARGS "--gtest_filter=*Gpu*")
brickfield_add_test(api.gpu api_tests GPU TIMEOUT 3000 RANKS 2 3 5 7 ARGS "--gtest_filter=*Gpu*-${single_process}")

if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
