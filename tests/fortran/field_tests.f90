module field_tests
  use checks
  implicit none

contains

  subroutine test_fields()
    call test_bricks()
    call test_slabs()
    call test_pencils_and_whole()
    call test_own_bricks()
  end subroutine

  subroutine test_bricks()
    type(bf_brick) :: brick
    integer :: bounds(2, 3)

    bounds = reshape([4, 7, 3, 5, 2, 3], [2, 3])
    brick = bf_brick(bounds(1, :), bounds(2, :), ghosts_lower=[2, 1, 0], ghosts_upper=[0, 0, 1])
    call check(all(brick%shape() == [4, 3, 2]), "shape")
    call check(brick%size() == 24, "size")
    call check(all(brick%stored_lower() == [2, 2, 2]), "stored_lower")
    call check(all(brick%stored_upper() == [7, 5, 4]), "stored_upper")
    call check(brick%buffer_size() == 6 * 4 * 3, "buffer_size")
    call check(brick%position([2, 2, 2]) == 1, "the first ghost's position")
    call check(brick%position([6, 4, 3]) == 1 + 4 + 2 * 6 + 24, "position")
    brick = bf_brick([4, 3, 2], [7, 5, 3], strides=[6, -2, 1], offset=10)
    call check(brick%position([6, 4, 3]) == 1 + 10 + 12 - 2 + 1, "position with strides")
  end subroutine

  subroutine test_slabs()
    type(bf_field) :: original, field
    integer :: share

    share = 6 / world%size
    call original%create_slabs([5, 6, 4], world, axis=2, device=bf_pinned, ghosts=[2, 1, 0], origin=[1, 10, -2], &
                               planar=.true.)
    call original%copy(field)
    call original%destroy()
    call check(all(field%shape == [5, 6, 4] .and. field%origin == [1, 10, -2]), "shape and origin")
    call check(field%planar .and. .not. field%replicas .and. size(field%bricks) == 1, "options")
    call check(field%team == world, "team")
    associate (b => field%bricks(1))
      call check(all(b%lower == [1, 10 + share * world%rank, -2] .and. b%upper == b%lower + [4, share - 1, 3]), &
                 "bounds")
      call check(all(b%strides == [1, 9, 9 * (share + 2)]) .and. b%offset == 2 + 9, "strides and offset")
      call check(all(b%ghosts_lower == [2, 1, 0] .and. b%ghosts_upper == [2, 1, 0]), "ghosts")
      call check(b%device == bf_pinned, "device")
    end associate
    call field%destroy()

    call field%create_slabs([2_bf_index, 6_bf_index * 2**30], world)
    call check(all(field%bricks(1)%upper == [2_bf_index, 2_bf_index**30 * share * (world%rank + 1)]), "the last axis")
    call field%destroy()
  end subroutine

  subroutine test_pencils_and_whole()
    type(bf_field) :: field
    integer :: first

    first = 1 + 6 / world%size * world%rank
    call field%create_pencils([6, 6, 6], world, axes=[1, 3], grid=[world%size, 1])
    call check(all(field%bricks(1)%lower == [first, 1, 1]), "the grid follows the axes")
    call field%destroy()
    call field%create_pencils([6, 6, 6], world, grid=[1, world%size])
    call check(all(field%bricks(1)%lower == [1, 1, first]), "the default axes")
    call field%destroy()
    call field%create_whole([6, 6], world)
    call check(size(field%bricks) == merge(1, 0, world%rank == 0) .and. all(field%origin == 1), "whole")
    call field%destroy()
    call field%create_whole([6, 6])
    call check(size(field%bricks) == 1 .and. field%team%size == 1, "no team")
    call field%team%barrier()
    call field%destroy()
  end subroutine

  subroutine test_own_bricks()
    type(bf_field) :: field
    type(bf_brick) :: bricks(3)

    bricks(1) = bf_brick([0, -1], [3, 1], strides=[3, 1], offset=2)
    bricks(2) = bf_brick([3, -1], [4, 1], ghosts_lower=[1, 0], ghosts_upper=[0, 2], device=bf_pinned)
    bricks(3)%lower = [0, 0]
    bricks(3)%upper = [-1, 1]
    call field%create([5, 3], bricks, world, origin=[0, -1], replicas=.true.)
    call check(field%replicas .and. .not. field%planar .and. all(field%origin == [0, -1]), "options of own bricks")
    call check(all(field%bricks(1)%strides == [3, 1]) .and. field%bricks(1)%offset == 2, "given strides")
    call check(all(field%bricks(2)%stored_lower() == [2, -1]) .and. field%bricks(2)%device == bf_pinned, "lower ghosts")
    call check(all(field%bricks(2)%stored_upper() == [4, 3]), "upper ghosts")
    call check(field%bricks(3)%size() == 0, "an empty brick")
    call field%destroy()
  end subroutine
end module
