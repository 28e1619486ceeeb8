# The simulator of tests/plan, with the CPU's kernels running the passes.
add_executable(cpu_tests kernels_test.cpp reproducible_test.cpp)
target_link_libraries(cpu_tests PRIVATE plan_harness brickfield_cpu)
target_compile_options(cpu_tests PRIVATE -O1)
brickfield_add_test(cpu cpu_tests)
