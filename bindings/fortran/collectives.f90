!> Collective operations on symmetric memory of one type, team and kind of device. All ranks pass the same indices and
!> counts, and each checks them against every rank's part, so all fail or none does.
module brickfield_collectives
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_places
  use brickfield_symmetrics
  implicit none
  private
  public :: bf_barrier, bf_broadcast, bf_all_gather, bf_all_to_all, bf_all_reduce
  public :: bf_reduce_sum, bf_reduce_product, bf_reduce_min, bf_reduce_max, bf_reduce_and, bf_reduce_or, bf_reduce_xor

  enum, bind(c)
    enumerator :: bf_reduce_sum, bf_reduce_product, bf_reduce_min, bf_reduce_max
    enumerator :: bf_reduce_and, bf_reduce_or, bf_reduce_xor
  end enum

  interface
    integer(c_int) function c_barrier(memory, when) bind(c, name="bf_barrier")
      import :: c_int, c_ptr, c_when
      type(c_ptr), value :: memory
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function c_broadcast(to, from, bytes, root, when) bind(c, name="bf_broadcast")
      import :: c_int, c_int64_t, c_place, c_when
      type(c_place), value :: to, from
      integer(c_int64_t), value :: bytes
      integer(c_int), value :: root
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function c_all_gather(to, from, bytes, when) bind(c, name="bf_all_gather")
      import :: c_int, c_int64_t, c_place, c_when
      type(c_place), value :: to, from
      integer(c_int64_t), value :: bytes
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function c_all_to_all(to, from, bytes, when) bind(c, name="bf_all_to_all")
      import :: c_int, c_int64_t, c_place, c_when
      type(c_place), value :: to, from
      integer(c_int64_t), value :: bytes
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function c_all_reduce(to, from, count, type, op, when) bind(c, name="bf_all_reduce")
      import :: c_int, c_int64_t, c_place, c_when
      type(c_place), value :: to, from
      integer(c_int64_t), value :: count
      integer(c_int), value :: type, op
      type(c_when), intent(in) :: when
    end function
  end interface

contains

  !> Checks that every rank has so many blocks of `count` elements from the place on.
  subroutine check_all(place, type, count, blocks, problem)
    type(bf_place), intent(in) :: place
    integer, intent(in) :: type, blocks
    integer(bf_index), intent(in) :: count
    character(:), allocatable, intent(inout) :: problem
    integer :: rank

    ! One block first, so that the product cannot overflow.
    call check_place(place, type, count, 0, problem)
    if (allocated(problem)) return
    do rank = 0, place%ranks - 1
      call check_place(place, type, count * blocks, rank, problem)
    end do
  end subroutine

  !> The barrier of the memory's team. On a stream, no rank's stream goes on until all have come this far.
  subroutine bf_barrier(memory, stream, stat, errmsg)
    type(bf_symmetric), intent(in) :: memory
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(c_barrier(memory%handle, when_to_c(stream)), stat, errmsg)
  end subroutine

  !> Copies the root's source to every rank, the root included. The two places may be the same.
  subroutine bf_broadcast(to, from, count, root, stream, stat, errmsg)
    type(bf_place), intent(in) :: to, from
    class(*), intent(in) :: count
    integer, intent(in) :: root
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem

    call check_place(from, from%type, index_of(count), root, problem)
    call check_all(to, from%type, index_of(count), 1, problem)
    if (refused("broadcast", problem, stat, errmsg)) return
    call report(c_broadcast(place_to_c(to), place_to_c(from), index_of(count) * to%bytes, root, &
                            when_to_c(stream)), stat, errmsg)
  end subroutine

  !> Each rank's target gets the `count` elements of all sources, in rank order.
  subroutine bf_all_gather(to, from, count, stream, stat, errmsg)
    type(bf_place), intent(in) :: to, from
    class(*), intent(in) :: count
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem

    call check_all(from, from%type, index_of(count), 1, problem)
    call check_all(to, from%type, index_of(count), to%ranks, problem)
    if (refused("all_gather", problem, stat, errmsg)) return
    call report(c_all_gather(place_to_c(to), place_to_c(from), index_of(count) * to%bytes, &
                             when_to_c(stream)), stat, errmsg)
  end subroutine

  !> Block `r` of rank `s`'s target gets block `s` of rank `r`'s source. Blocks have `count` elements.
  subroutine bf_all_to_all(to, from, count, stream, stat, errmsg)
    type(bf_place), intent(in) :: to, from
    class(*), intent(in) :: count
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem

    call check_all(from, from%type, index_of(count), from%ranks, problem)
    call check_all(to, from%type, index_of(count), to%ranks, problem)
    if (refused("all_to_all", problem, stat, errmsg)) return
    call report(c_all_to_all(place_to_c(to), place_to_c(from), index_of(count) * to%bytes, &
                             when_to_c(stream)), stat, errmsg)
  end subroutine

  !> Combines `count` elements of all ranks, one by one, for every rank. The two places may be the same.
  subroutine bf_all_reduce(to, from, count, op, stream, stat, errmsg)
    type(bf_place), intent(in) :: to, from
    class(*), intent(in) :: count
    integer, intent(in) :: op
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem

    call check_all(from, from%type, index_of(count), 1, problem)
    call check_all(to, from%type, index_of(count), 1, problem)
    if (refused("all_reduce", problem, stat, errmsg)) return
    call report(c_all_reduce(place_to_c(to), place_to_c(from), index_of(count), to%type, op, &
                             when_to_c(stream)), stat, errmsg)
  end subroutine
end module
