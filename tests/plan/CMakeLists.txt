# The planner, with the schedules of all ranks simulated in one process. The tests of the back ends share the harness.
add_compile_options(-O1)

add_library(plan_harness STATIC
  harness/audit.cpp harness/drawing.cpp harness/features.cpp harness/interpreter.cpp harness/main.cpp
  harness/pass_rules.cpp harness/planned_fft.cpp harness/property.cpp harness/scenario.cpp harness/simulator.cpp
  harness/verdict.cpp ../api/harness/note.cpp)
target_link_libraries(plan_harness PUBLIC brickfield_planner brickfield_test_support GTest::gtest)

add_executable(plan_tests
  harness_test.cpp many_ranks_test.cpp memory_test.cpp recipe_test.cpp schedule_test.cpp tables_test.cpp)
target_link_libraries(plan_tests PRIVATE plan_harness)
brickfield_add_test(plan plan_tests)
