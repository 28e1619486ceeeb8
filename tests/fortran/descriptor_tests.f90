module descriptor_tests
  use, intrinsic :: iso_c_binding
  use reference
  implicit none

contains

  subroutine test_descriptors()
    call test_real_in_place_with_defaults()
    call test_every_setting()
  end subroutine

  subroutine test_real_in_place_with_defaults()
    type(bf_descriptor) :: descriptor
    type(bf_brick) :: cells, modes
    integer(bf_index), allocatable :: lengths(:), forward(:), backward(:)
    integer(bf_index) :: bytes
    integer :: precision, domain
    real(dp) :: x(8, 4, 5), packed(6, 4, 5)
    complex(dp) :: y(4, 4, 5)

    cells = bf_brick([1, 1, 1], n)
    modes = bf_brick([1, 1, 1], [4, 4, 5])
    call descriptor%create(bf_f64, bf_real, n)
    call descriptor%get(precision, domain, lengths, forward_strides=forward, backward_strides=backward)
    call check(precision == bf_f64 .and. domain == bf_real .and. all(lengths == n), "fixed parameters")
    call check(all(forward == [0, 1, 8, 32] .and. backward == [0, 1, 4, 16]), "default strides")
    call descriptor%get(workspace_external_bytes=bytes, stat=stat, errmsg=errmsg)
    call check_refused("commit")
    x(1:6, :, :) = real(part(cells, nothing, .true.))
    call descriptor%forward(x, stat=stat, errmsg=errmsg)
    call check_refused("commit")

    call descriptor%commit()
    call descriptor%forward(x)
    call check(is_near(cmplx(x(1::2, :, :), x(2::2, :, :), dp), part(modes, dfts, .true.)), "descriptor, forward")
    call descriptor%backward(x)
    call check(is_near(as_complex(x(1:6, :, :)), 120 * part(cells, nothing, .true.)), "descriptor, backward")
    call descriptor%forward(x, c_null_ptr, stat=stat, errmsg=errmsg)
    call check_refused("give the stream to commit")
    call descriptor%set(complex_storage=bf_planar, stat=stat, errmsg=errmsg)
    call check_refused("planar storage needs the complex domain")

    call descriptor%set(placement=bf_out_of_place)
    call descriptor%commit()
    packed = x(1:6, :, :)
    call descriptor%forward(packed, y, stat=stat, errmsg=errmsg)
    call check_refused("has the shape (6, 4, 5), but the forward domain is stored as (8, 4, 5)")
    call descriptor%set(forward_strides=[0, 1, 6, 24])
    call descriptor%commit()
    call descriptor%forward(packed, y)
    call check(is_near(y, 120 * part(modes, dfts, .true.)), "descriptor, out of place")
    call descriptor%set(forward_strides=[0, -1, 6, 24])
    call descriptor%commit()
    call descriptor%forward(packed, y, stat=stat, errmsg=errmsg)
    call check_refused("would be reached 5 elements below its start")
    call descriptor%destroy()
  end subroutine

  !> Five planar transforms of 6 by 4, from Fortran's order to C's.
  subroutine test_every_setting()
    type(bf_descriptor) :: original, descriptor
    type(bf_brick) :: cells
    type(bf_device) :: device
    type(c_ptr) :: given, stream
    integer(bf_index), allocatable :: forward(:), backward(:)
    integer(bf_index) :: count, distances(2), bytes
    integer :: choices(4)
    real(dp) :: scales(2)
    logical :: is_committed
    real(dp), target :: x(6, 4, 5, 2), y(5, 4, 7, 2)
    integer(c_int8_t), allocatable, target :: memory(:)

    call original%create(bf_f64, bf_complex, [6, 4])
    call original%set(number_of_transforms=5, forward_strides=[0, 1, 6], backward_strides=[20, 20, 5], &
                      forward_distance=24, backward_distance=1_bf_index, forward_scale=0.5_dp, backward_scale=0.25_dp, &
                      placement=bf_out_of_place, complex_storage=bf_planar, workspace_placement=bf_external, &
                      device=bf_pinned, threads=2)
    given = c_loc(x)  ! The CPU only keeps the stream.
    call original%commit(given)
    call original%copy(descriptor)
    call original%destroy()
    call descriptor%get(number_of_transforms=count, forward_strides=forward, backward_strides=backward, &
                        forward_distance=distances(1), backward_distance=distances(2), forward_scale=scales(1), &
                        backward_scale=scales(2), placement=choices(1), complex_storage=choices(2), &
                        workspace_placement=choices(3), threads=choices(4), device=device, stream=stream, &
                        is_committed=is_committed, workspace_external_bytes=bytes)
    call check(count == 5 .and. all(forward == [0, 1, 6] .and. backward == [20, 20, 5]), "strides")
    call check(all(distances == [24, 1]) .and. all(abs(scales - [0.5_dp, 0.25_dp]) <= 0), "distances and scales")
    call check(all(choices == [bf_out_of_place, bf_planar, bf_external, 2]), "choices")
    call check(is_committed .and. device == bf_pinned .and. c_associated(stream, given), "device and stream")

    allocate (memory(bytes))
    call descriptor%set_workspace(c_loc(memory), bytes)
    cells = bf_brick([1, 1, 1], n)
    x(:, :, :, 1) = real(part(cells, nothing, .false.))
    x(:, :, :, 2) = aimag(part(cells, nothing, .false.))
    call descriptor%forward(x, y)
    call check(is_near(reshape(cmplx(y(:, :, 2:, 1), y(:, :, 2:, 2), dp), n, order=[3, 2, 1]), &
                       part(cells, [bf_dft, bf_dft, bf_none], .false.) / 2), "planar, forward")
    call descriptor%backward([bf_buffer(y(:, :, :, 1)), bf_buffer(y(:, :, :, 2))], &
                             [bf_buffer(x(:, :, :, 1)), bf_buffer(x(:, :, :, 2))])
    call check(is_near(cmplx(x(:, :, :, 1), x(:, :, :, 2), dp), 3 * part(cells, nothing, .false.)), "planar, backward")
    call descriptor%forward(bf_buffer([c_loc(x), c_loc(x)]), bf_buffer([c_loc(y)]), stat=stat, errmsg=errmsg)
    call check_refused("there are 2 and 1 buffers")
    call descriptor%destroy()
  end subroutine
end module
