add_executable(io_test
  element_test.cpp
  mrc_test.cpp
  npy_test.cpp
  reader_test.cpp
  replacement_test.cpp
  runs_test.cpp
  share_test.cpp
  writer_test.cpp)
target_link_libraries(io_test PRIVATE brickfield_io GTest::gtest_main)
add_test(NAME io COMMAND io_test)
