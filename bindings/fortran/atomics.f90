!> Atomic operations on one element of symmetric memory, and waits for one.
module brickfield_atomics
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_places
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: bf_atomic, bf_poll, bf_wait_until
  public :: bf_atomic_fetch, bf_atomic_set, bf_atomic_swap, bf_atomic_compare_swap
  public :: bf_atomic_add, bf_atomic_and, bf_atomic_or, bf_atomic_xor
  public :: bf_equal, bf_not_equal, bf_greater, bf_greater_equal, bf_less, bf_less_equal

  enum, bind(c)
    enumerator :: bf_atomic_fetch, bf_atomic_set, bf_atomic_swap, bf_atomic_compare_swap
    enumerator :: bf_atomic_add, bf_atomic_and, bf_atomic_or, bf_atomic_xor
  end enum

  enum, bind(c)
    enumerator :: bf_equal, bf_not_equal, bf_greater, bf_greater_equal, bf_less, bf_less_equal
  end enum

  ! A value of any of the types travels in the first of two words, or in both.
  interface
    integer(c_int) function c_atomic(variable, type, op, value, expected, old, rank, when) bind(c, name="bf_atomic")
      import :: c_int, c_int32_t, c_place, c_ptr, c_when
      type(c_place), value :: variable
      integer(c_int), value :: type, op, rank
      integer(c_int32_t), intent(in) :: value(2), expected(2)
      type(c_ptr), value :: old
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function c_poll(variable, type, compare, value, holds) bind(c, name="bf_poll")
      import :: c_int, c_int32_t, c_place
      type(c_place), value :: variable
      integer(c_int), value :: type, compare
      integer(c_int32_t), intent(in) :: value(2)
      integer(c_int), intent(out) :: holds
    end function

    integer(c_int) function c_wait_until(variable, type, compare, value, when) bind(c, name="bf_wait_until")
      import :: c_int, c_int32_t, c_place, c_when
      type(c_place), value :: variable
      integer(c_int), value :: type, compare
      integer(c_int32_t), intent(in) :: value(2)
      type(c_when), intent(in) :: when
    end function
  end interface

contains

  subroutine find_type(value, type, problem)
    class(*), intent(in) :: value
    integer, intent(out) :: type
    character(:), allocatable, intent(inout) :: problem

    type = bf_i64
    select type (value)
    type is (integer(c_int32_t))
      type = bf_i32
    type is (integer(c_int64_t))
    type is (real(c_float))
      type = bf_f32
    type is (real(c_double))
      type = bf_f64
    class default
      problem = "values have to be integers or reals of 32 or 64 bits."
    end select
  end subroutine

  !> Checks the variable on `rank`, and that `value` has its type. An integer only has to fit.
  subroutine pack_value(variable, rank, value, words, problem)
    type(bf_place), intent(in) :: variable
    integer, intent(in) :: rank
    class(*), intent(in) :: value
    integer(c_int32_t), intent(out) :: words(2)
    character(:), allocatable, intent(inout) :: problem
    integer(c_int64_t) :: whole
    integer :: type

    call find_type(value, type, problem)
    if (type >= bf_i32 .and. variable%type >= bf_i32) type = variable%type
    call check_place(variable, type, 1_bf_index, rank, problem)
    words = 0
    if (allocated(problem)) return
    select type (value)
    type is (real(c_float))
      words(1) = transfer(value, words(1))
    type is (real(c_double))
      words = transfer(value, words)
    class default
      whole = index_of(value)
      if (type == bf_i64) then
        words = transfer(whole, words)
      else if (whole > huge(words) .or. whole < -1_c_int64_t - huge(words)) then
        problem = show(whole)//" does not fit in 32 bits."
      else
        words(1) = int(whole, c_int32_t)
      end if
    end select
  end subroutine

  subroutine unpack_value(words, value)
    integer(c_int32_t), intent(in) :: words(2)
    class(*), intent(inout) :: value

    select type (value)
    type is (integer(c_int32_t))
      value = words(1)
    type is (integer(c_int64_t))
      value = transfer(words, value)
    type is (real(c_float))
      value = transfer(words(1), value)
    type is (real(c_double))
      value = transfer(words, value)
    end select
  end subroutine

  !> With `old`, which has the memory's type, it waits and gives the value from before; otherwise it completes like a
  !> put. A fetch does not use `value`.
  subroutine bf_atomic(variable, op, value, rank, old, expected, stream, stat, errmsg)
    type(bf_place), intent(in) :: variable
    integer, intent(in) :: op, rank
    class(*), intent(in) :: value
    class(*), intent(inout), optional :: old
    class(*), intent(in), optional :: expected
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    integer(c_int32_t) :: given(2), wanted(2)
    integer(c_int32_t), target :: before(2)
    integer :: type

    call pack_value(variable, rank, value, given, problem)
    wanted = 0
    if (present(expected)) call pack_value(variable, rank, expected, wanted, problem)
    if (present(expected) .neqv. op == bf_atomic_compare_swap) then
      problem = "bf_atomic_compare_swap needs expected, and no other operation takes it."
    end if
    if (present(old)) then
      call find_type(old, type, problem)
      call check_type(variable, type, problem)
    end if
    if (refused("atomic", problem, stat, errmsg)) return
    if (failed(c_atomic(place_to_c(variable), variable%type, op, given, wanted, &
                        merge(c_loc(before), c_null_ptr, present(old)), rank, when_to_c(stream)), stat, errmsg)) return
    if (present(old)) call unpack_value(before, old)
  end subroutine

  !> Whether an integer of this rank stands to `value` as `compare` says.
  subroutine bf_poll(variable, compare, value, holds, stat, errmsg)
    type(bf_place), intent(in) :: variable
    integer, intent(in) :: compare
    class(*), intent(in) :: value
    logical, intent(out) :: holds
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    integer(c_int32_t) :: given(2)
    integer(c_int) :: answer

    holds = .false.
    call pack_value(variable, variable%rank, value, given, problem)
    if (refused("poll", problem, stat, errmsg)) return
    if (failed(c_poll(place_to_c(variable), variable%type, compare, given, answer), stat, errmsg)) return
    holds = answer /= 0
  end subroutine

  !> Waits until it does, or makes a stream wait. What was put before a signal is then visible.
  subroutine bf_wait_until(variable, compare, value, stream, stat, errmsg)
    type(bf_place), intent(in) :: variable
    integer, intent(in) :: compare
    class(*), intent(in) :: value
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    integer(c_int32_t) :: given(2)

    call pack_value(variable, variable%rank, value, given, problem)
    if (refused("wait_until", problem, stat, errmsg)) return
    call report(c_wait_until(place_to_c(variable), variable%type, compare, given, when_to_c(stream)), stat, errmsg)
  end subroutine
end module
