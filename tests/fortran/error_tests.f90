module error_tests
  use reference
  implicit none

contains

  subroutine test_errors()
    call test_errors_are_collective()
    call test_wrong_arrays()
    call test_missing_objects()
  end subroutine

  !> Only the last rank is at fault, and all have to return.
  subroutine test_errors_are_collective()
    type(bf_field) :: field
    type(bf_brick) :: bricks(2)
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    integer :: errs, axes(2)

    errs = merge(1, 0, world%rank == world%size - 1)
    call field%create_slabs(n, world, axis=1 - errs, stat=stat, errmsg=errmsg)
    if (world%size == 3) call check(errmsg == "Field: on rank 2, there is no axis 0; they count from 1 to 3.", errmsg)
    call check_refused("there is no axis 0; they count from 1 to 3.")
    call field%create_whole(n, world, ghosts=n(1 + errs:), stat=stat, errmsg=errmsg)
    call check_refused("ghosts has 2 values, but there are 3 dimensions.")
    call field%create(n, bricks(:errs), world, stat=stat, errmsg=errmsg)
    call check_refused("brick 1 lacks lower or upper.")
    bricks(1) = bf_brick([1, 1, 1], [3, 4, 5])
    bricks(2) = bf_brick([3, 1], [6, 4])
    call field%create(n, bricks(:2 * errs), world, stat=stat, errmsg=errmsg)
    call check_refused("lower of brick 2 has 2 values")
    bricks(2) = bf_brick([3, 1, 1], n)
    call field%create(n, bricks(:2 * errs), world, stat=stat, errmsg=errmsg)
    call check(index(errmsg, "a range a:b is Fortran's a+1:b") > 0, "the key to the library's messages")
    call check_refused("Field: bricks overlap in [0:5, 0:4, 2:3]")

    call field%create_slabs(n, world)
    axes = [1, 2 - errs]
    fft = bf_fft(field, axes=axes)
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("axis 1 is listed twice.")
    fft = bf_fft(field, axes=axes(:0))
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("axes is empty")
    fft = bf_fft(field, kinds=[bf_dct2])
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("kinds has 1 values")
    fft = bf_fft(field, output_type=bf_c64)
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("output_type is c64")
    call field%destroy()
  end subroutine

  subroutine test_wrong_arrays()
    type(bf_field) :: grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    real(dp) :: x(8, 6, 7), bare(6, 4, 5), turned(7, 6, 8), thin(8, 6, 6)
    real(sp) :: single(8, 6, 7)
    complex(sp) :: single_y(4, 4, 5)
    complex(dp) :: y(4, 4, 5)
    character(8) :: short

    x = 0; bare = 0; turned = 0; thin = 0; single = 0
    call grid%create_whole(n, ghosts=[1, 1, 1])
    fft = bf_fft(grid, type=bf_f64)
    call fft%commit(plan)
    call plan%forward(single, single_y, stat=stat, errmsg=errmsg)
    call check_refused("forward: input buffer 1 holds f32, but has to hold f64.")
    call plan%backward(x, y, stat=stat, errmsg=errmsg)
    call check_refused("backward: output buffer 1 holds f64, but has to hold c128.")
    call plan%forward(bare, y, stat=stat, errmsg=errmsg)
    call check_refused("has the shape (6, 4, 5), but the input is stored as (8, 6, 7), ghosts and padding included.")
    call plan%forward(turned, y, stat=stat, errmsg=errmsg)
    call check_refused("has the shape (7, 6, 8)")
    call plan%forward(thin, y, stat=stat, errmsg=errmsg)
    call check_refused("input buffer 1 has 288 elements, but needs 336")
    call plan%forward(x, stat=stat, errmsg=errmsg)
    call check_refused("the transform is out of place")
    call plan%forward(x, stat=stat, errmsg=short)
    call check(short == "forward:", "a short errmsg")
    call plan%forward(x, y, stat=stat, errmsg=short)
    call check(stat == bf_success .and. short == "forward:", "success clears stat and leaves errmsg")

    call plan%destroy()
    call plan%destroy()
    call plan%forward(x, y, stat=stat, errmsg=errmsg)
    call check_refused("the plan is null")
    call grid%destroy()
  end subroutine

  subroutine test_missing_objects()
    type(bf_team) :: team
    type(bf_field) :: field, grid
    type(bf_fft) :: fft
    type(bf_plan) :: plan
    type(bf_array) :: array
    type(bf_descriptor) :: descriptor
    complex(dp) :: x(4)

    call field%create_slabs(n, team, stat=stat, errmsg=errmsg)
    call check_refused("the team has not been created")
    fft = bf_fft(field)
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("the input has not been created")
    call grid%create_whole(n)
    fft = bf_fft(grid, field)
    call fft%commit(plan, stat=stat, errmsg=errmsg)
    call check_refused("the output has not been created")
    call array%create(field, bf_f64, stat, errmsg)
    call check_refused("the field is null")
    call plan%forward(x, stat=stat, errmsg=errmsg)
    call check_refused("the plan is null")
    call descriptor%set(threads=1, stat=stat, errmsg=errmsg)
    call check_refused("the descriptor is null")
    call grid%destroy()
  end subroutine
end module
