# Finds what the build needs, and names all that is missing in one message.

set(missing_names "")
set(missing_packages "")

# need(DESCRIPTION APT_PACKAGE PACKAGE [find_package argument...])
macro(need description apt_package package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    string(APPEND missing_names "\n  ${description}")
    string(APPEND missing_packages " ${apt_package}")
  endif()
endmacro()

need("Highway" libhwy-dev hwy 1.0)
need("fmt" libfmt-dev fmt)
need("CLI11 2.1 or later" libcli11-dev CLI11 2.1)
need("nlohmann-json" nlohmann-json3-dev nlohmann_json)
need("OpenMP for this compiler" libomp-dev OpenMP COMPONENTS CXX)
if(BRICKFIELD_PYTHON)
  need("the headers of Python 3.10 or later" python3-dev Python 3.10 COMPONENTS Interpreter Development.Module)
endif()
if(BRICKFIELD_TESTS)
  need("GoogleTest, unless BRICKFIELD_TESTS is OFF" libgtest-dev GTest)
endif()
if(missing_packages)
  message(FATAL_ERROR "brickfield needs these, and cannot find them:${missing_names}\n"
                      "On Debian and Ubuntu:\n  sudo apt install${missing_packages}\n"
                      "If they are installed elsewhere, add their folders to CMAKE_PREFIX_PATH.")
endif()

find_package(Threads REQUIRED)
if(BRICKFIELD_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(BRICKFIELD_CUDA)
  find_package(CUDAToolkit 12)
endif()
