find_package(GTest REQUIRED)

# The system's interpreter is the one that has the system's NumPy and SciPy.
if(NOT Python3_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

include(support/ranks.cmake)

foreach(folder support layout steps plan cpu gpu api device descriptor mock_gpu team io cli examples c fortran python)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
