! Running a plan allocates nothing, nor does a put.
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
  type(bf_array) :: u(3), v(3), w
  type(bf_symmetric) :: memory
  integer :: i
  complex(dp), target :: x(8, 8, 3) = 0, y(8, 8, 3) = 0
  integer(c_long) :: at_first, before

  at_first = allocations()
  call grid%create_whole([8, 8])
  fft = bf_fft(grid)
  call fft%commit(one)
  fft = bf_fft(grid, arrays=3)
  call fft%commit(three)
  do i = 1, 3
    call u(i)%create(grid, bf_c128)
    call v(i)%create(three%output, bf_c128)
  end do
  call w%create(one%output, bf_c128)
  call memory%create(u(1))

  before = allocations()
  call one%forward(x(:, :, 1), y(:, :, 1))
  call one%backward(c_loc(y), c_loc(x))
  call three%forward(x, y)
  call one%forward(u(1), w)
  call three%forward(u, v)
  call bf_put(memory%at(1), x(:, :, 1), 0)
  call check(allocations() == before, "a run allocates")
  call check(before > at_first, "allocations are not counted")
  call one%forward(u(1), u(2))
  call check(allocations() == before, "a run allocates on an array of another field with the same layout")
end program
