add_executable(layout_tests box_index_test.cpp box_test.cpp strides_test.cpp)
target_link_libraries(layout_tests PRIVATE brickfield_planner brickfield_test_support GTest::gtest_main)
target_compile_options(layout_tests PRIVATE -O1)
brickfield_add_test(layout layout_tests)
