! With an argument, runs the tests of arrays and symmetric memory on a GPU.
program main
  use buffer_tests
  use descriptor_tests
  use error_tests
  use fft_tests
  use field_tests
  use machine_tests
  use one_sided_tests
  use section_tests
  use team_tests
  implicit none

  call world%create_world()
  if (command_argument_count() == 0) then
    call test_machine()
    call test_splits()
    call test_one_sided(bf_host)
    call test_fields()
    call test_ffts()
    call test_buffers()
    call test_arrays(bf_host)
    call test_descriptors()
    call test_sections()
    call test_errors()
  else if (bf_gpu_available()) then
    call test_one_sided(bf_gpu(0))
    call test_arrays(bf_gpu(0))
  else
    print '(a)', "Skipped: no GPU is available."
  end if
  if (world%rank == 0) print '(a, i0, a)', "Done on ", world%size, " ranks."
  call world%destroy()
end program
