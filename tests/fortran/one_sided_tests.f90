module one_sided_tests
  use, intrinsic :: iso_c_binding
  use checks
  implicit none
  private
  public :: test_one_sided

  type(bf_device) :: device
  integer :: me, left, right

contains

  subroutine test_one_sided(where)
    type(bf_device), intent(in) :: where

    device = where
    me = world%rank
    left = modulo(me - 1, world%size)
    right = modulo(me + 1, world%size)
    call test_memory()
    call test_moves()
    call test_signals()
    call test_atomics()
    call test_collectives()
    call test_ghosts_of_an_array()
    call test_refusals()
  end subroutine

  !> This rank's part. Only the host's can be read without the library.
  function own(memory) result(values)
    type(bf_symmetric), intent(in) :: memory
    integer, allocatable :: values(:)
    integer, pointer :: view(:)

    allocate (values(memory%size()))
    if (device == bf_host) then
      call memory%view(view)
      values(:) = view
    else
      call bf_get(values, memory%at(1), me)
    end if
  end function

  subroutine release(memory)
    type(bf_symmetric), intent(inout) :: memory

    call bf_barrier(memory)
    call memory%destroy()
  end subroutine

  !> Rank `r` has `2 * r` elements.
  subroutine test_memory()
    type(bf_symmetric) :: original, memory
    complex(sp), pointer :: mine(:), other(:)
    character(16) :: transport

    call original%create(world, bf_c64, 2 * me, device)
    call original%copy(memory)
    call original%destroy()
    call check(memory%team == world, "the memory's team")
    call check(memory%device == device .and. memory%type == bf_c64, "the memory's components")
    call check(all([memory%size(), memory%size(right)] == [2 * me, 2 * right]), "the memory's sizes")
    call check(c_associated(memory%data()) .eqv. me > 0, "the memory's address")
    call memory%view(mine, stat=stat, errmsg=errmsg)
    if (device == bf_host) then
      call check(stat == bf_success .and. associated(mine) .and. size(mine) == 2 * me, "a view")
      mine = cmplx(me, 1, sp)
      call world%barrier()
      call memory%view(other, world%size - 1)
      call get_environment_variable("BRICKFIELD_TRANSPORT", transport)
      call check(associated(other) .eqv. (transport /= "messages" .or. me == world%size - 1), "a peer's view")
      if (associated(other)) call check(all(abs(other - cmplx(world%size - 1, 1, sp)) <= 0), "a peer's values")
    else
      call check_refused("view: the memory is on a GPU")
    end if
    call release(memory)
  end subroutine

  subroutine test_moves()
    type(bf_symmetric) :: box
    integer, target, asynchronous :: mine(6), found(6)
    integer :: one, square(2, 2)

    call box%create(world, bf_i32, 16, device)
    mine = [10, 20, 30, 40, 50, 60] + me
    call bf_put(box%at(1), -1, right)
    call world%fence()
    call bf_put(box%at(1), mine(1), right)
    call bf_put(box%at(2_bf_index), mine(6:2:-4), right)
    call bf_put(box%at(5), reshape(mine, [2, 2]), right, stride=3, run=2)
    call bf_put(box%at(11), bf_buffer(mine), right, stride=2, count=2, local_stride=5, nonblocking=.true.)
    call bf_put(box%at(15), bf_buffer(c_loc(mine(3))), right, count=2)
    call bf_put(box%at(17), mine(:0), right)
    call world%barrier()
    associate (sent => [10, 60, 20, 0, 10, 20, 0, 30, 40, 0, 10, 0, 60, 0, 30, 40])
      call check(all(own(box) == merge(sent + left, 0, sent > 0)), "puts")
    end associate

    call bf_get(one, box%at(2), right)
    call bf_get(square, box%at(5), right, stride=3, run=2)
    call check(one == 60 + me .and. all(square == reshape(mine, [2, 2])), "gets")
    found = 0
    call bf_get(found(::5), box%at(15), right)
    call bf_get(bf_buffer(found(2:5)), box%at(1), right, count=2, local_stride=2, nonblocking=.true.)
    call world%quiet()
    call check(all(found == [30 + me, 10 + me, 0, 60 + me, 0, 40 + me]), "gets with gaps")
    call release(box)
  end subroutine

  subroutine test_signals()
    integer, parameter :: compares(6) = [bf_equal, bf_not_equal, bf_greater, bf_greater_equal, bf_less, bf_less_equal]
    integer(c_int64_t), parameter :: big = 2_c_int64_t**40
    type(bf_symmetric) :: box, flags
    integer(c_int64_t) :: value
    logical :: holds(6)
    integer :: i

    call box%create(world, bf_i32, 2, device)
    call flags%create(world, bf_i64, 2, device)
    call bf_put(box%at(1), [7, me], right, signal=bf_signal(flags%at(2), big))
    call bf_put(box%at(1), [integer ::], 0, signal=bf_signal(flags%at(1), 2, bf_signal_add))
    call bf_wait_until(flags%at(2), bf_equal, big)
    call check(all(own(box) == [7, left]), "a put with a signal")
    if (me == 0) call bf_wait_until(flags%at(1), bf_greater_equal, 2 * world%size)
    do value = big - 1, big + 1
      do i = 1, 6
        call bf_poll(flags%at(2), compares(i), value, holds(i))
      end do
      call check(all(holds .eqv. [big == value, big /= value, big > value, big >= value, big < value, big <= value]), &
                 "poll")
    end do
    call release(box)
    call release(flags)
  end subroutine

  subroutine test_atomics()
    integer, parameter :: ops(6) = [bf_atomic_set, bf_atomic_add, bf_atomic_and, bf_atomic_or, bf_atomic_xor, &
                                    bf_atomic_swap], values(6) = [12, -2, 6, 3, 6, -7]
    type(bf_symmetric) :: narrow, wide, singles, doubles
    integer :: old(9), i
    integer(c_int64_t) :: count
    real(sp) :: single
    real(dp) :: double

    call narrow%create(world, bf_i32, 3, device)
    call wide%create(world, bf_i64, 1, device)
    call singles%create(world, bf_f32, 1, device)
    call doubles%create(world, bf_f64, 1, device)
    do i = 1, 6
      call bf_atomic(narrow%at(2), ops(i), values(i), right, old(i))
    end do
    call bf_atomic(narrow%at(2), bf_atomic_compare_swap, 1, right, old(7), expected=0)
    call bf_atomic(narrow%at(2), bf_atomic_compare_swap, 9_c_int64_t, right, old(8), expected=-7)
    call bf_atomic(narrow%at(2), bf_atomic_fetch, 0, right, old(9))
    call check(all(old == [0, 12, 10, 2, 3, 5, -7, -7, 9]), "each atomic operation")

    do i = 1, 50
      call bf_atomic(wide%at(1), bf_atomic_add, -1, 0)
    end do
    call bf_atomic(singles%at(1), bf_atomic_set, 1.5_sp, right)
    call bf_atomic(doubles%at(1), bf_atomic_set, 0.1_dp, right)
    call world%barrier()
    call bf_atomic(wide%at(1), bf_atomic_fetch, 0, 0, count)
    call bf_atomic(singles%at(1), bf_atomic_swap, 0.0_sp, me, single)
    call bf_atomic(doubles%at(1), bf_atomic_swap, 0.0_dp, me, double)
    call check(all(own(narrow) == [0, 9, 0]) .and. count == -50 * world%size, "atomic integers")
    call check(is_exactly(real(single, dp), 1.5_dp) .and. is_exactly(double, 0.1_dp), "atomic reals")
    call release(narrow)
    call release(wide)
    call release(singles)
    call release(doubles)
  end subroutine

  subroutine test_collectives()
    integer, parameter :: ops(7) = [bf_reduce_sum, bf_reduce_product, bf_reduce_min, bf_reduce_max, bf_reduce_and, &
                                    bf_reduce_or, bf_reduce_xor]
    type(bf_symmetric) :: from, to, waves
    integer :: table(2 * world%size + 7, 0:world%size - 1), found(size(table, 1)), n, i, r
    complex(dp) :: wave

    n = world%size
    table = reshape([((5 * r * r + r + i + 5, i=1, size(found)), r=0, n - 1)], shape(table))
    call from%create(world, bf_i32, size(found), device)
    call to%create(world, bf_i32, size(found), device)
    call bf_put(from%at(1), table(:, me), me)
    call bf_broadcast(to%at(2), from%at(3), 2, n - 1)
    found = own(to)
    call check(all(found(:4) == [0, table(3:4, n - 1), 0]), "broadcast")
    call bf_all_gather(to%at(1), from%at(2), 2)
    found = own(to)
    call check(all(found(:2 * n) == [table(2:3, :)]), "all_gather")
    call bf_all_to_all(to%at(1), from%at(1), 2)
    found = own(to)
    call check(all(found(:2 * n) == [table(2 * me + 1:2 * me + 2, :)]), "all_to_all")
    do i = 1, 7
      call bf_all_reduce(to%at(i), from%at(1), 1, ops(i))
    end do
    found = own(to)
    associate (x => table(1, :))
      call check(all(found(:7) == [sum(x), product(x), minval(x), maxval(x), iall(x), iany(x), iparity(x)]), &
                 "all_reduce")
    end associate

    call waves%create(world, bf_c128, 1, device)
    call bf_put(waves%at(1), (0.0_dp, 2.0_dp), me)
    call bf_all_reduce(waves%at(1), waves%at(1), 1, bf_reduce_product)
    call bf_get(wave, waves%at(1), me)
    call check(abs(wave - (0.0_dp, 2.0_dp)**n) <= 0, "a complex product in place")
    call release(from)
    call release(to)
    call release(waves)
  end subroutine

  !> Each rank puts its one column into the next one's lower ghost column. On a GPU, a stream does it.
  subroutine test_ghosts_of_an_array()
    type(bf_field) :: grid
    type(bf_array) :: array
    type(bf_symmetric) :: cells
    real(dp), target :: u(2, 0:2)
    real(dp), pointer :: flat(:)

    call grid%create_slabs([2, world%size], world, device=device, ghosts=[0, 1])
    call array%create(grid, bf_f64)
    call cells%create(array)
    call check(cells%size() == 6 .and. cells%type == bf_f64, "the memory of an array")
    u = 0
    u(:, 1) = [1, 2] + 10 * me
    call array%write(bf_buffer(u))
    call c_f_pointer(array%data(), flat, [6])
    if (device == bf_host) then
      call bf_barrier(cells)
      call bf_put(cells%at(1), flat(3:4), right)
      call bf_barrier(cells)
    else
      call bf_barrier(cells, c_null_ptr)
      call bf_put(cells%at(1), bf_buffer(c_loc(flat(3))), right, count=2, stream=c_null_ptr)
      call bf_barrier(cells, c_null_ptr)
    end if
    call array%read(bf_buffer(u))
    call check(all(abs([u] - [1 + 10 * left, 2 + 10 * left, 1 + 10 * me, 2 + 10 * me, 0, 0]) <= 0), "ghosts")
    call release(cells)
    call array%destroy()
    call grid%destroy()
  end subroutine

  subroutine test_refusals()
    type(bf_symmetric) :: box, reals
    integer, target :: x(4)
    integer(c_int64_t) :: wide
    real(dp), pointer :: view(:)
    logical :: errs

    x = 0
    errs = me == world%size - 1
    call box%create(world, bf_i32, merge(-1, 1, errs), device, stat, errmsg)
    call check_refused("the count is -1.")
    call box%create(world, merge(99, bf_i32, errs), 1, device, stat, errmsg)
    call check_refused("there is no type 99.")
    if (world%size > 1) then
      call box%create(world, merge(bf_f32, bf_i32, errs), 1, device, stat, errmsg)
      call check_refused("the ranks give different types.")
    end if
    call bf_put(box%at(1), x, 0, stat=stat, errmsg=errmsg)
    call check_refused("put: the memory has not been created")

    call box%create(world, bf_i32, merge(4, 8, errs), device)
    call reals%create(world, bf_f64, 8, device)
    call bf_put(box%at(2), x, world%size - 1, stat=stat, errmsg=errmsg)
    call check_refused("put: 4 elements from index 2 do not lie within the 4 that the memory has on rank")
    call bf_get(x(1), box%at(0), 0, stat=stat, errmsg=errmsg)
    call check_refused("get: 1 elements from index 0 do not lie within")
    call bf_get(x, box%at(1), -1, stat=stat, errmsg=errmsg)
    call check_refused("there is no rank -1")
    call bf_put(box%at(1), 1.0_sp, 0, stat=stat, errmsg=errmsg)
    call check_refused("the memory holds i32, not f32.")
    call box%view(view, stat=stat, errmsg=errmsg)
    call check_refused("view: the memory holds i32, not f64.")
    call bf_put(box%at(1), x, 0, run=3, stat=stat, errmsg=errmsg)
    call check_refused("4 elements cannot be cut into runs of 3.")
    call bf_put(box%at(1), x, 0, stride=huge(wide), stat=stat, errmsg=errmsg)
    call check_refused("4 runs of 1 elements cannot be")
    call bf_put(box%at(1), bf_buffer(c_loc(x)), 0, stat=stat, errmsg=errmsg)
    call check_refused("count is needed")
    call bf_get(bf_buffer(x), box%at(1), 0, count=2, local_stride=4, stat=stat, errmsg=errmsg)
    call check_refused("the local array has 4 elements, but needs 5.")
    call bf_put(box%at(1), x(1), 0, signal=bf_signal(box%at(3), 1), stat=stat, errmsg=errmsg)
    call check_refused("the memory holds i32, not i64.")
    call bf_put(box%at(1), x(:2), 0, stride=2, signal=bf_signal(box%at(3), 1), stat=stat, errmsg=errmsg)
    call check_refused("a put with a signal has no strides.")

    call bf_atomic(box%at(1), bf_atomic_set, huge(wide), 0, stat=stat, errmsg=errmsg)
    call check_refused("does not fit in 32 bits.")
    call bf_atomic(box%at(1), bf_atomic_fetch, 0, 0, wide, stat=stat, errmsg=errmsg)
    call check_refused("the memory holds i32, not i64.")
    call bf_atomic(box%at(1), bf_atomic_compare_swap, 0, 0, stat=stat, errmsg=errmsg)
    call check_refused("needs expected")
    call bf_atomic(reals%at(1), bf_atomic_add, 1.0_dp, 0, stat=stat, errmsg=errmsg)
    call check_refused("only fetch, set and swap")
    call bf_wait_until(box%at(1), bf_equal, .true., stat=stat, errmsg=errmsg)
    call check_refused("values have to be integers or reals")
    call bf_all_reduce(box%at(1), box%at(1), 5, bf_reduce_sum, stat=stat, errmsg=errmsg)
    call check_refused("all_reduce: 5 elements from index 1 do not lie within the 4")
    call bf_broadcast(box%at(1), reals%at(1), 1, 0, stat=stat, errmsg=errmsg)
    call check_refused("broadcast: the memory holds i32, not f64.")
    if (device == bf_host) then
      call bf_put(box%at(1), bf_buffer(x), 0, stream=c_null_ptr, stat=stat, errmsg=errmsg)
      call check_refused("only that of a GPU has operations on a stream")
    end if
    call release(box)
    call release(reals)
  end subroutine
end module
