add_executable(io_tests
  element_test.cpp
  mrc_test.cpp
  npy_test.cpp
  reader_test.cpp
  replacement_test.cpp
  runs_test.cpp
  share_test.cpp
  writer_test.cpp)
target_link_libraries(io_tests PRIVATE brickfield_io GTest::gtest_main)
brickfield_add_test(io io_tests)
