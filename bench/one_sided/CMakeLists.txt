add_executable(brickfield_one_sided_ours ours.cpp)
target_link_libraries(brickfield_one_sided_ours PRIVATE brickfield)

add_executable(brickfield_one_sided_mpi mpi.cpp)
target_link_libraries(brickfield_one_sided_mpi PRIVATE MPI::MPI_CXX)

# Open MPI keeps its header beside MPI's.
find_library(OPENSHMEM_LIBRARY oshmem)
if(OPENSHMEM_LIBRARY)
  add_executable(brickfield_one_sided_openshmem openshmem.cpp)
  target_link_libraries(brickfield_one_sided_openshmem PRIVATE ${OPENSHMEM_LIBRARY} MPI::MPI_CXX)
endif()
