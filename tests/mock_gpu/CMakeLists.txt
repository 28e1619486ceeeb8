# The library finds its plug-ins beside itself, so a copy of it in another folder can be given a mock in CUDA's place.
add_compile_options(-O1)
set(folder ${PROJECT_BINARY_DIR}/mock_gpu)

add_library(mock_gpu MODULE plugin.cpp ${PROJECT_SOURCE_DIR}/src/device/host_mover.cpp)
target_link_libraries(mock_gpu PRIVATE brickfield_cpu)
set_target_properties(mock_gpu PROPERTIES OUTPUT_NAME brickfield_cuda-${PROJECT_VERSION} LIBRARY_OUTPUT_DIRECTORY ${folder})
brickfield_export_only(mock_gpu brickfield_gpu_platform)

add_custom_target(mock_gpu_folder ALL
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_SONAME_FILE:brickfield>
          $<$<TARGET_EXISTS:brickfield_openmpi>:$<TARGET_FILE:brickfield_openmpi>>
          $<$<TARGET_EXISTS:brickfield_mpich>:$<TARGET_FILE:brickfield_mpich>> ${folder})
add_dependencies(mock_gpu_folder brickfield mock_gpu)

# Takes the arguments of brickfield_add_test.
function(brickfield_add_mock_test name target)
  list(APPEND BRICKFIELD_TEST_ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/mock_gpu)
  brickfield_add_test(${name} ${target} ${ARGN})
endfunction()

add_executable(mock_gpu_tests ../api/main.cpp devices_test.cpp)
target_link_libraries(mock_gpu_tests PRIVATE api_harness)
brickfield_add_mock_test(mock_gpu mock_gpu_tests RANKS 1 3)
