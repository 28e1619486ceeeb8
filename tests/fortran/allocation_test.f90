! Running a plan allocates nothing.
program allocation_test
  use, intrinsic :: iso_c_binding
  use checks
  implicit none

  interface
    integer(c_long) function allocations() bind(c)
      import :: c_long
    end function
  end interface

  type(bf_field) :: grid
  type(bf_fft) :: fft
  type(bf_plan) :: one, three
  complex(dp), target :: x(8, 8, 3) = 0, y(8, 8, 3) = 0
  integer(c_long) :: at_first, before

  at_first = allocations()
  call grid%create_whole([8, 8])
  fft = bf_fft(grid)
  call fft%commit(one)
  fft = bf_fft(grid, arrays=3)
  call fft%commit(three)

  before = allocations()
  call one%forward(x(:, :, 1), y(:, :, 1))
  call one%backward(c_loc(y), c_loc(x))
  call three%forward(x, y)
  call check(allocations() == before, "a run allocates")
  call check(before > at_first, "allocations are not counted")
end program
