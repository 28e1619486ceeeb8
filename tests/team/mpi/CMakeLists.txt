# Programs that call MPI themselves.
add_executable(team_mpi_tests main.cpp churn_test.cpp teams_test.cpp)
target_link_libraries(team_mpi_tests PRIVATE team_mock_runtime MPI::MPI_CXX)
# So that the library's plug-in finds the counting functions of churn_test.cpp.
set_target_properties(team_mpi_tests PROPERTIES ENABLE_EXPORTS ON)
brickfield_add_test(team.communicators team_mpi_tests RANKS 1 5 ARGS --gtest_filter=-Churn.*)
add_ranks_test(team.communicators.8ranks.mixed team_mpi_tests 8 ARGS --gtest_filter=-Churn.* WITH ${mixed})
brickfield_add_test(team.churn team_mpi_tests RANKS 3 ARGS --gtest_filter=Churn.*)

add_executable(team_after_finalize after_finalize.cpp)
target_link_libraries(team_after_finalize PRIVATE brickfield MPI::MPI_CXX)
brickfield_add_test(team.after_finalize team_after_finalize RANKS 1 3 TIMEOUT 60)
