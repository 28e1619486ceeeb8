add_executable(steps_tests butterfly_test.cpp real_test.cpp roots_test.cpp)
target_link_libraries(steps_tests PRIVATE brickfield_planner brickfield_test_support GTest::gtest_main)
target_compile_options(steps_tests PRIVATE -O1 -ffp-contract=off)
# Optimising so many unrolled butterflies would take far longer than running them.
set_property(SOURCE butterfly_test.cpp PROPERTY COMPILE_OPTIONS -O0)
brickfield_add_test(steps steps_tests)
