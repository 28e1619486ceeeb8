set(kernel_headers
  steps/complex.hpp steps/roots.hpp steps/butterfly.hpp steps/real.hpp
  gpu/kernel/shape.hpp gpu/kernel/prelude.hpp gpu/kernel/arguments.hpp gpu/kernel/formats.hpp
  gpu/kernel/memory.hpp gpu/kernel/cluster.hpp gpu/kernel/site.hpp gpu/kernel/steps.hpp
  gpu/kernel/weave.hpp gpu/kernel/transform.hpp gpu/kernel/pointwise.hpp steps/combine.hpp
  gpu/kernel/one_sided.hpp ../include/brickfield/kernel_handle.hpp ../include/brickfield/kernel.hpp)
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

# gpu_plugin(TARGET COMPILER): a vendor's plug-in, and the library of its run-time compiler, which needs no driver.
function(gpu_plugin target compiler)
  add_library(${compiler} STATIC compiler.cpp)
  target_link_libraries(${compiler} PUBLIC brickfield_gpu_source)
  add_library(${target} MODULE
    driver.cpp launch.cpp modules.cpp one_sided.cpp platform.cpp properties.cpp ../device/geometry.cpp ../device/version.cpp)
  target_link_libraries(${target} PRIVATE ${compiler} Threads::Threads)
  brickfield_plugin(${target} brickfield_gpu_platform)
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
endfunction()

if(CUDAToolkit_FOUND)
  gpu_plugin(brickfield_cuda brickfield_nvrtc)
  target_link_libraries(brickfield_nvrtc PUBLIC CUDA::nvrtc)
  target_link_libraries(brickfield_cuda PRIVATE CUDA::cuda_driver)

  # The toolkit's stand-in for the driver is for linking only, and must not be found at run time.
  set_target_properties(brickfield_cuda PROPERTIES INSTALL_RPATH_USE_LINK_PATH OFF)
  if(SKBUILD)
    # Where NVIDIA's Python packages put NVRTC: from CUDA 13, and for CUDA 12.
    set_property(TARGET brickfield_cuda APPEND PROPERTY INSTALL_RPATH
      $ORIGIN/../../nvidia/cu${CUDAToolkit_VERSION_MAJOR}/lib $ORIGIN/../../nvidia/cuda_nvrtc/lib)
  endif()
  set_property(TARGET brickfield_cuda APPEND PROPERTY INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
endif()

# HIP's own CMake package needs its compiler, which we do not. In early releases, hipRTC is a part of the runtime.
if(BRICKFIELD_HIP)
  find_path(HIP_INCLUDE_DIR hip/hiprtc.h HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include)
  find_library(HIP_LIBRARY amdhip64 HINTS ${HIP_INCLUDE_DIR}/../lib)
  find_library(HIPRTC_LIBRARY NAMES hiprtc amdhip64 HINTS ${HIP_INCLUDE_DIR}/../lib)
endif()
if(BRICKFIELD_HIP AND HIP_INCLUDE_DIR AND HIP_LIBRARY)
  gpu_plugin(brickfield_hip brickfield_hiprtc)
  target_include_directories(brickfield_hiprtc SYSTEM PUBLIC ${HIP_INCLUDE_DIR})
  target_compile_definitions(brickfield_hiprtc PUBLIC BRICKFIELD_HIP __HIP_PLATFORM_AMD__)
  target_link_libraries(brickfield_hiprtc PUBLIC ${HIPRTC_LIBRARY})
  target_link_libraries(brickfield_hip PRIVATE ${HIP_LIBRARY})
endif()
