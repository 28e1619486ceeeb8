# Programs that call MPI themselves, and reach the library through brickfield/mpi.hpp.
add_executable(api_mpi_tests main.cpp communicator_test.cpp many_teams_test.cpp)
target_link_libraries(api_mpi_tests PRIVATE api_harness MPI::MPI_CXX)
brickfield_add_test(api.communicators api_mpi_tests RANKS 1 2 5 ARGS --gtest_filter=-ManyTeams.*)
brickfield_add_test(api.many_teams api_mpi_tests RANKS 2 ARGS --gtest_filter=ManyTeams.*)

add_executable(api_after_finalize after_finalize.cpp)
target_link_libraries(api_after_finalize PRIVATE brickfield MPI::MPI_CXX)
brickfield_add_test(api.after_finalize api_after_finalize RANKS 1 3 TIMEOUT 60)

add_executable(api_failing_rank failing_rank.cpp)
target_link_libraries(api_failing_rank PRIVATE brickfield)
brickfield_add_test(api.failing_rank api_failing_rank RANKS 2 TIMEOUT 30)
if(BRICKFIELD_MPIRUN)
  set_tests_properties(api.failing_rank.2ranks.windows api.failing_rank.2ranks.messages
                       PROPERTIES PASS_REGULAR_EXPRESSION "input buffer 0 is null")
endif()
