# Uses the library's value types and none of its code, so that it is an independent judge.
add_library(brickfield_test_support STATIC
  addressing.cpp buffer.cpp fft_case.cpp half.cpp kinds.cpp line_dft.cpp line_kind.cpp lines.cpp random.cpp
  reference.cpp sample.cpp shapes.cpp storage.cpp text.cpp tiling.cpp trial.cpp)
target_include_directories(brickfield_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/include)
# The reference takes most of the suite's time, in a debug build too.
target_compile_options(brickfield_test_support PRIVATE -O2)

add_executable(support_tests generators_test.cpp half_test.cpp kinds_test.cpp reference_test.cpp trial_test.cpp)
target_link_libraries(support_tests PRIVATE brickfield_test_support GTest::gtest_main)
target_compile_options(support_tests PRIVATE -O1)
brickfield_add_test(support support_tests)
