module fft_tests
  use, intrinsic :: iso_c_binding
  use reference
  implicit none

contains

  subroutine test_ffts()
    type(bf_field) :: grid

    call grid%create_slabs(n, world)
    call test_real_with_ghosts()
    call test_output_and_scales(grid)
    call test_axes_and_kinds(grid)
    call test_in_place(grid)
    call test_padded_in_place()
    call test_thin_pencils()
    call test_description_and_lent_workspace(grid)
    call grid%destroy()
  end subroutine

  subroutine test_real_with_ghosts()
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    real(dp), allocatable :: x(:, :, :), original(:, :, :)
    complex(dp), allocatable :: y(:, :, :)
    integer(bf_index) :: first, last

    call grid%create_slabs(n, world, ghosts=[1, 2, 1])
    fft = bf_fft(grid, type=bf_f64, backward_scale=1 / 120.0_dp)
    call fft%commit(plan)
    call check(all(plan%output%shape == [4, 4, 5] .and. plan%output%origin == 1), "axis 1 is halved")
    first = grid%bricks(1)%lower(3)
    last = grid%bricks(1)%upper(3)
    allocate (x(0:7, -1:6, first - 1:last + 1), source=77.0_dp)
    x(1:6, 1:4, first:last) = real(part(grid%bricks(1), nothing, .true.))
    allocate (original, source=x)
    allocate (y, source=0 * part(plan%output%bricks(1), nothing, .true.))
    call plan%forward(x, y)
    call check(is_near(y, part(plan%output%bricks(1), dfts, .true.)), "real forward")
    x(1:6, 1:4, first:last) = 0
    call plan%backward(y, x)
    call check(is_near(as_complex(x), as_complex(original)), "real backward, and the ghosts")
    call grid%destroy()
    call plan%destroy()
  end subroutine

  !> Only rank 0 has a part of the output.
  subroutine test_output_and_scales(grid)
    type(bf_field), intent(in) :: grid
    type(bf_field) :: whole
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    complex(sp), allocatable :: x(:, :, :), y(:, :, :)

    call whole%create_whole(n, world)
    fft = bf_fft(grid, whole, bf_c64, forward_scale=0.5_dp, backward_scale=0.25_dp)
    call fft%commit(plan, threads=2, reproducible=.true.)
    call check(is_exactly(plan%normalisation, 15.0_dp), "normalisation")
    allocate (x, source=cmplx(part(grid%bricks(1), nothing, .false.), kind=sp))
    allocate (y(6, 4, merge(5, 0, world%rank == 0)))
    call plan%forward(x, y)
    if (world%rank == 0) &
      call check(is_near(cmplx(y, kind=dp), part(whole%bricks(1), dfts, .false.) / 2, 2e-6_dp), "c64")
    call plan%backward(y, x)
    call check(is_near(cmplx(x, kind=dp), 15 * part(grid%bricks(1), nothing, .false.), 2e-6_dp), "scales")
    call plan%destroy()
    call whole%destroy()
  end subroutine

  subroutine test_axes_and_kinds(grid)
    type(bf_field), intent(in) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    real(dp), allocatable :: x(:, :, :), z(:, :, :)

    allocate (x, source=real(part(grid%bricks(1), nothing, .true.)))
    call check_spectrum(bf_fft(grid, type=bf_f64, axes=[3, 1]), [6, 4, 3], [bf_dft, bf_none, bf_dft])
    call check_spectrum(bf_fft(grid, type=bf_f64, kinds=[bf_dct2, bf_dft, bf_dft]), [6, 3, 5], &
                        [bf_dct2, bf_dft, bf_dft])

    fft = bf_fft(grid, grid, bf_f64, axes=[3, 2], kinds=[bf_dst1, bf_dct2])
    call fft%commit(plan)
    allocate (z, mold=x)
    call plan%forward(x, z)
    call check(is_near(as_complex(z), part(grid%bricks(1), [bf_none, bf_dct2, bf_dst1], .true.)), "kinds follow axes")
    call plan%destroy()

  contains

    subroutine check_spectrum(transform, extents, kinds)
      type(bf_fft), intent(in) :: transform
      integer, intent(in) :: extents(3), kinds(3)
      complex(dp), allocatable :: y(:, :, :), expected(:, :, :)

      call transform%commit(plan)
      call check(all(plan%output%shape == extents), "the first dft axis is halved")
      allocate (expected, source=part(plan%output%bricks(1), kinds, .true.))
      allocate (y, source=0 * expected)
      call plan%forward(x, y)
      call check(is_near(y, expected), "axes and kinds")
      call plan%destroy()
    end subroutine
  end subroutine

  subroutine test_in_place(grid)
    type(bf_field), intent(in) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    complex(dp), allocatable :: x(:, :, :)

    fft = bf_fft(grid, grid, in_place=.true.)
    call fft%commit(plan)
    allocate (x, source=part(grid%bricks(1), nothing, .false.))
    call plan%forward(x)
    call check(is_near(x, part(grid%bricks(1), dfts, .false.)), "forward in place")
    call plan%backward(x)
    call check(is_near(x, 120 * part(grid%bricks(1), nothing, .false.)), "backward in place")
    call plan%destroy()
  end subroutine

  subroutine test_padded_in_place()
    type(bf_field) :: grid
    type(bf_brick) :: padded(1)
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    real(dp) :: x(8, 4, 5), unpadded(6, 4, 9), short(158)

    padded(1) = bf_brick([1, 1, 1], n, strides=[1, 8, 32])
    call grid%create(n, padded)
    fft = bf_fft(grid, type=bf_f64, in_place=.true.)
    call fft%commit(plan)
    x(1:6, :, :) = real(part(padded(1), nothing, .true.))
    call plan%forward(x)
    call check(is_near(cmplx(x(1::2, :, :), x(2::2, :, :), dp), part(plan%output%bricks(1), dfts, .true.)), &
               "padded rows")
    call plan%forward(unpadded, stat=stat, errmsg=errmsg)
    call check_refused("has the shape (6, 4, 9), but the input is stored as (8, 4, 5)")
    call plan%forward(short, stat=stat, errmsg=errmsg)
    call check_refused("output buffer 1 has 158 elements, but needs 160")
    call plan%destroy()
    call grid%destroy()
  end subroutine

  !> An extent of 1 in the input's bricks must not turn the chosen output out of Fortran's order.
  subroutine test_thin_pencils()
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    complex(dp), allocatable :: x(:, :, :), y(:, :, :)
    integer(bf_index) :: extents(3)

    call grid%create_slabs([6, world%size, 6], world, axis=2)
    fft = bf_fft(grid, axes=[2])
    call fft%commit(plan)
    extents = plan%output%bricks(1)%shape()
    allocate (x(6, 1, 6), y(extents(1), extents(2), extents(3)), source=(1.0_dp, 0.0_dp))
    call plan%forward(x, y)
    call check(all(abs(y(:, 1, :) - world%size) < 1e-14_dp) .and. all(abs(y(:, 2:, :)) < 1e-14_dp), "thin pencils")
    call plan%destroy()
    call grid%destroy()
  end subroutine

  subroutine test_description_and_lent_workspace(grid)
    type(bf_field), intent(in) :: grid
    type(bf_fft) :: fft
    type(bf_description) :: before
    type(bf_plan) :: plan
    type(bf_work_area) :: areas(1)
    integer(c_int8_t), allocatable, target :: memory(:)
    real(dp), allocatable :: x(:, :, :)
    complex(dp), allocatable :: y(:, :, :)

    fft = bf_fft(grid, type=bf_f64)
    call fft%describe(before, external_workspace=.true.)
    call fft%commit(plan, external_workspace=.true.)
    call check(before%text /= "" .and. before%text == plan%description%text, "the text")
    call check((before%exchanges > 0 .eqv. world%size > 1) .and. before%passes > 0, "exchanges and passes")
    call check(before%output_type == bf_c128 .and. all(before%input%shape == n), "the description's sides")
    associate (need => before%external_workspace(1))
      call check(need%device == bf_host .and. need%bytes < before%workspace(1)%bytes, "workspace")
      allocate (memory(need%bytes))
      areas(1) = bf_work_area(need%device, c_loc(memory), need%bytes)
    end associate
    allocate (x, source=real(part(grid%bricks(1), nothing, .true.)))
    allocate (y, source=0 * part(before%output%bricks(1), nothing, .true.))
    call before%destroy()

    call plan%forward(x, y, stat=stat, errmsg=errmsg)
    call check_refused("the plan needs a workspace")
    call plan%forward(x, y, c_null_ptr, areas)
    call check(is_near(y, part(plan%output%bricks(1), dfts, .true.)), "forward with a lent workspace")
    call plan%backward(y, x, areas=areas)
    call check(is_near(as_complex(x), 120 * part(grid%bricks(1), nothing, .true.)), "backward with a lent workspace")
    call plan%destroy()
  end subroutine
end module
