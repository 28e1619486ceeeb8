! usage: brickfield_time_fortran N THREADS
!
! Prints the seconds of a forward c128 transform of N^3 points: the best of 7 batches that last 20 ms or more.
program time
  use, intrinsic :: iso_c_binding
  use brickfield
  implicit none

  type(bf_field) :: grid
  type(bf_fft) :: fft
  type(bf_plan) :: plan
  type(bf_array) :: input, output
  complex(c_double_complex), pointer, contiguous :: x(:, :, :), y(:, :, :)
  real(c_double), pointer :: numbers(:)
  real(c_double) :: best
  integer(bf_index) :: i
  integer :: n, threads, calls

  if (command_argument_count() /= 2) error stop "usage: brickfield_time_fortran N THREADS"
  n = argument(1)
  threads = argument(2)
  call grid%create_whole([n, n, n])
  fft = bf_fft(grid)
  call fft%commit(plan, threads)
  ! The same memory as the other programs have, passed as ordinary arrays.
  call input%create(grid, bf_c128)
  call output%create(grid, bf_c128)
  call c_f_pointer(input%data(), x, [n, n, n])
  call c_f_pointer(output%data(), y, [n, n, n])
  call c_f_pointer(input%data(), numbers, [input%bytes() / 8])
  do i = 1, size(numbers, kind=bf_index)
    numbers(i) = real(modulo(i - 1, 7_bf_index), c_double)
  end do

  calls = 1
  do while (batch() < 0.02_c_double)
    calls = 2 * calls
  end do
  best = huge(best)
  do i = 1, 7
    best = min(best, batch() / calls)
  end do
  print '(a, i0, a, i0, a, es10.4, a)', '{"interface": "fortran", "n": ', n, ', "threads": ', threads, &
    ', "seconds": ', best, '}'

contains

  integer function argument(number)
    integer, intent(in) :: number
    character(20) :: text

    call get_command_argument(number, text)
    read (text, *) argument
  end function

  real(c_double) function batch()
    integer(c_int64_t) :: start, finish, rate
    integer :: done

    call system_clock(start, rate)
    do done = 1, calls
      call plan%forward(x, y)
    end do
    call system_clock(finish)
    batch = real(finish - start, c_double) / rate
  end function
end program
