!> Each way of passing memory to a plan.
module buffer_tests
  use, intrinsic :: iso_c_binding
  use reference
  implicit none

contains

  subroutine test_buffers()
    call test_ranks_and_sections()
    call test_several_bricks()
    call test_stacked_planar_arrays()
    call test_16_bits()
  end subroutine

  !> A plane wave has one line in its spectrum.
  subroutine test_ranks_and_sections()
    type(bf_field) :: line
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    complex(dp) :: wave(8), expected(8), rows(3, 8)
    complex(dp), target :: deep(2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 2), flat(8)
    integer :: j

    call line%create_whole([8])
    fft = bf_fft(line)
    call fft%commit(plan)
    wave = exp(cmplx(0, [(2 * acos(-1.0_dp) * 3 * j / 8, j=0, 7)], dp))
    expected = [0, 0, 0, 8, 0, 0, 0, 0]
    rows = 5
    call plan%forward(wave, rows(2, :))
    call check(all(abs(rows(2, :) - expected) < 1e-13_dp) .and. all(abs(rows(1::2, :) - 5) <= 0), "a section")
    call plan%forward(reshape(wave, shape(deep)), deep)
    call check(all(abs(reshape(deep, [8]) - expected) < 1e-13_dp), "rank 15")
    call plan%backward(bf_buffer(deep), bf_buffer(flat))
    call check(all(abs(flat - 8 * wave) < 1e-13_dp), "two ranks in one call")
    deep = 0
    call plan%forward(c_loc(flat), c_loc(deep))
    call check(all(abs(reshape(deep, [8]) - 8 * expected) < 1e-12_dp), "forward on addresses")
    call plan%backward(c_loc(deep), c_loc(flat))
    call check(all(abs(flat - 64 * wave) < 1e-12_dp), "backward on addresses")
    call plan%destroy()
    call line%destroy()
  end subroutine

  !> Every rank holds all of the input, in two bricks. The second is stored transposed.
  subroutine test_several_bricks()
    type(bf_brick) :: bricks(2)
    type(bf_field) :: input, output
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    complex(dp), target :: a(2, 4, 5), b(5, 4, 4)
    complex(dp), allocatable, target :: y(:, :, :)

    bricks(1) = bf_brick([1, 1, 1], [2, 4, 5])
    bricks(2) = bf_brick([3, 1, 1], n, strides=[20, 5, 1])
    call input%create(n, bricks, world, replicas=.true.)
    call output%create_slabs(n, world, axis=1)
    fft = bf_fft(input, output)
    call fft%commit(plan)
    a = part(bricks(1), nothing, .false.)
    b = reshape(part(bricks(2), nothing, .false.), shape(b), order=[3, 2, 1])
    allocate (y, source=0 * part(output%bricks(1), nothing, .false.))

    call plan%forward([bf_buffer(a), bf_buffer(b)], [bf_buffer(y)])
    call check(is_near(y, part(output%bricks(1), dfts, .false.)), "a list of buffers")
    call plan%backward(bf_buffer([c_loc(y)]), bf_buffer([c_loc(a), c_loc(b)]))
    call check(is_near(a, 120 * part(bricks(1), nothing, .false.)), "backward on a list of addresses")
    call plan%forward(bf_buffer([c_loc(a), c_loc(b)]), bf_buffer([c_loc(y)]))
    call check(is_near(y, 120 * part(output%bricks(1), dfts, .false.)), "forward on a list of addresses")
    call plan%backward([bf_buffer(y)], [bf_buffer(a), bf_buffer(a)], stat=stat, errmsg=errmsg)
    call check_refused("backward: input buffer 2 has the shape (2, 4, 5), but the input is stored as (5, 4, 4)")
    call plan%forward(a, y, stat=stat, errmsg=errmsg)
    call check_refused("the input has 1 buffers, but its field has 2 bricks")
    call plan%destroy()
    call input%destroy()
    call output%destroy()
  end subroutine

  subroutine test_stacked_planar_arrays()
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    real(dp), allocatable :: x(:, :, :, :, :), y(:, :, :, :, :)
    integer :: i

    call grid%create_slabs(n, world, axis=1, planar=.true.)
    fft = bf_fft(grid, grid, arrays=3)
    call fft%commit(plan)
    allocate (x(6 / world%size, 4, 5, 2, 3), y(6 / world%size, 4, 5, 2, 3))
    do i = 1, 3
      x(:, :, :, 1, i) = i * real(part(grid%bricks(1), nothing, .false.))
      x(:, :, :, 2, i) = i * aimag(part(grid%bricks(1), nothing, .false.))
    end do
    call plan%forward(x, y)
    do i = 1, 3
      call check(is_near(cmplx(y(:, :, :, 1, i), y(:, :, :, 2, i), dp), i * part(grid%bricks(1), dfts, .false.)), &
                 "a stack")
    end do
    call plan%forward(x(:, :, :, :, :2), y, stat=stat, errmsg=errmsg)
    call check_refused("the input needs 6 buffers, but the last dimensions of its array")
    call plan%destroy()
    call grid%destroy()
  end subroutine

  subroutine test_16_bits()
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    integer(c_int16_t), target :: x(6, 4, 5)
    complex(sp), target :: y(4, 4, 5)

    call grid%create_whole(n)
    fft = bf_fft(grid, type=bf_bf16, output_type=bf_c64)
    call fft%commit(plan)
    ! A bfloat16 is the upper half of a float.
    x = reshape(int(shifta(transfer(real(part(grid%bricks(1), nothing, .true.), sp), [0]), 16), c_int16_t), n)
    call plan%forward(bf_buffer(x), bf_buffer(y))
    call check(is_near(cmplx(y, kind=dp), part(plan%output%bricks(1), dfts, .true.), 2e-6_dp), "bfloat16")
    call plan%forward(bf_buffer(x), bf_buffer(x), stat=stat, errmsg=errmsg)
    call check_refused("output buffer 1 holds 16-bit integers, but has to hold c64.")
    call plan%destroy()
    call grid%destroy()
  end subroutine

  !> Such a plan refuses anything else, so it shows that each array arrives as one.
  subroutine test_arrays_only(input, output)
    type(bf_field), intent(in) :: input, output
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    type(bf_array) :: densities(2), spectra(2)
    real(dp), allocatable, target :: x(:, :, :)
    complex(dp), allocatable, target :: y(:, :, :)
    integer :: i

    fft = bf_fft(input, output, bf_f64, arrays=2)
    call fft%commit(plan, arrays_only=.true.)
    allocate (x, source=real(part(input%bricks(1), nothing, .true.)))
    allocate (y, source=0 * part(output%bricks(1), nothing, .true.))
    do i = 1, 2
      call densities(i)%create(input, bf_f64)
      call spectra(i)%create(output, bf_c128)
      x = i * x
      call densities(i)%write(bf_buffer(x))
    end do
    call plan%forward([densities(1)%buffers, densities(2)%buffers], [spectra(1)%buffers, spectra(2)%buffers], &
                      stat=stat, errmsg=errmsg)
    call check_refused("has to be an Array")
    call plan%forward(densities, spectra)
    do i = 1, 2
      call spectra(i)%read(bf_buffer(y))
      call check(is_near(y, i * part(output%bricks(1), dfts, .true.)), "forward on a list of arrays")
    end do
    call plan%backward([spectra(2), spectra(1)], densities)
    do i = 1, 2
      call densities(i)%read(bf_buffer(x))
      call check(is_near(as_complex(x), 120 * (3 - i) * part(input%bricks(1), nothing, .true.)), "backward on a list")
      call densities(i)%destroy()
      call spectra(i)%destroy()
    end do
    call plan%destroy()
  end subroutine

  subroutine test_arrays(device)
    type(bf_device), intent(in) :: device
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan, twice
    type(bf_array) :: density, spectrum, other
    real(dp), allocatable, target :: x(:, :, :)
    real(sp), target :: single(1000)
    complex(dp), allocatable, target :: y(:, :, :)
    complex(dp), pointer :: view(:, :, :)

    call grid%create_slabs(n, world, device=device)
    fft = bf_fft(grid, type=bf_f64)
    call fft%commit(plan)
    fft = bf_fft(grid, plan%output, bf_f64, arrays=2)
    call fft%commit(twice)
    call test_arrays_only(grid, plan%output)
    call density%create(grid, bf_f64)
    call spectrum%create(plan%output, bf_c128)
    call other%create(plan%output, bf_c128)
    allocate (x, source=real(part(density%field%bricks(1), nothing, .true.)))
    allocate (y, source=0 * part(spectrum%field%bricks(1), nothing, .true.))
    call check(spectrum%bytes() == 16 * size(y) .and. spectrum%type == bf_c128, "an array's bytes")

    call density%write(bf_buffer(x))
    call plan%forward(density, spectrum)
    call spectrum%read(bf_buffer(y), brick=1)
    call check(is_near(y, part(plan%output%bricks(1), dfts, .true.)), "forward on arrays")
    if (device == bf_host) then
      call c_f_pointer(spectrum%data(), view, shape(y))
      call check(is_near(view, y), "an array's data")
    end if
    call plan%backward(spectrum, density)
    call twice%forward([density%buffers, density%buffers], [spectrum%buffers, other%buffers])
    call other%read(bf_buffer(c_loc(y)))
    call check(is_near(y, 120 * part(plan%output%bricks(1), dfts, .true.)), "several arrays")

    call plan%forward(spectrum, density, stat=stat, errmsg=errmsg)
    call check_refused("is an Array of c128, but the plan takes f64")
    call plan%forward(spectrum%buffers, other%buffers, stat=stat, errmsg=errmsg)
    call check_refused("input buffer 1 holds c128, but has to hold f64.")
    call density%write(bf_buffer(x(:, :1, 1)), stat=stat, errmsg=errmsg)
    call check_refused("but the host's array only 48.")
    call density%read(bf_buffer(single), stat=stat, errmsg=errmsg)
    call check_refused("another precision than f64")
    call grid%destroy()
    call plan%destroy()
    call twice%destroy()
    call density%destroy()
    call spectrum%destroy()
    call other%destroy()
  end subroutine
end module
