add_library(brickfield_io STATIC
  element.cpp
  file.cpp
  header.cpp
  mrc.cpp
  npy.cpp
  npy_dictionary.cpp
  reader.cpp
  replacement.cpp
  runs.cpp
  share.cpp
  writer.cpp)
target_include_directories(brickfield_io PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(brickfield_io PUBLIC brickfield PRIVATE fmt::fmt)
