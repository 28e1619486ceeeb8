set(kernel_headers
  steps/complex.hpp steps/roots.hpp steps/butterfly.hpp steps/real.hpp
  gpu/kernel/shape.hpp gpu/kernel/prelude.hpp gpu/kernel/arguments.hpp gpu/kernel/formats.hpp
  gpu/kernel/memory.hpp gpu/kernel/cluster.hpp gpu/kernel/site.hpp gpu/kernel/steps.hpp
  gpu/kernel/weave.hpp gpu/kernel/transform.hpp gpu/kernel/pointwise.hpp)
list(TRANSFORM kernel_headers PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE kernel_header_paths)
add_custom_command(OUTPUT kernel_headers.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src "-DHEADERS=${kernel_headers}" -DOUTPUT=kernel_headers.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_headers.cmake
  DEPENDS ${kernel_header_paths} ${PROJECT_SOURCE_DIR}/cmake/embed_headers.cmake
  VERBATIM)

# From passes to kernel source. It needs no vendor's toolkit.
add_library(brickfield_gpu_source STATIC EXCLUDE_FROM_ALL
  banks.cpp blueprint.cpp disk_cache.cpp piece_map.cpp source.cpp staging.cpp words.cpp kernel_headers.cpp)
target_link_libraries(brickfield_gpu_source PUBLIC brickfield_planner)

if(CUDAToolkit_FOUND)
  add_library(brickfield_nvrtc STATIC compiler.cpp)
  target_link_libraries(brickfield_nvrtc PUBLIC brickfield_gpu_source PRIVATE CUDA::nvrtc)

  add_library(brickfield_cuda MODULE driver.cpp launch.cpp modules.cpp platform.cpp)
  target_link_libraries(brickfield_cuda PRIVATE brickfield_nvrtc CUDA::cuda_driver Threads::Threads)
  brickfield_plugin(brickfield_cuda brickfield_gpu_platform)

  # The toolkit's stand-in for the driver is for linking only, and must not be found at run time.
  set_target_properties(brickfield_cuda PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH OFF)
  if(SKBUILD)
    # Where NVIDIA's Python packages put NVRTC: from CUDA 13, and for CUDA 12.
    set_property(TARGET brickfield_cuda APPEND PROPERTY INSTALL_RPATH
      $ORIGIN/../../nvidia/cu${CUDAToolkit_VERSION_MAJOR}/lib $ORIGIN/../../nvidia/cuda_nvrtc/lib)
  endif()
  set_property(TARGET brickfield_cuda APPEND PROPERTY INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
endif()
