!> Puts and gets.
module brickfield_moves
  use, intrinsic :: iso_c_binding
  use brickfield_buffers
  use brickfield_errors
  use brickfield_interop
  use brickfield_places
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: bf_put, bf_get, bf_signal, bf_signal_set, bf_signal_add

  enum, bind(c)
    enumerator :: bf_signal_set, bf_signal_add
  end enum

  !> An update of a `bf_i64` variable, on the rank that a put goes to. A rank that sees the update sees the data.
  type :: bf_signal
    private
    type(bf_place) :: variable
    integer(c_int64_t) :: value
    integer :: op = bf_signal_set
  end type

  type, bind(c) :: c_runs
    integer(c_int64_t) :: count, bytes, remote_stride, local_stride
  end type

  interface bf_signal
    module procedure new_signal
  end interface

  ! Only a `bf_buffer` may stay in use after the call: the compiler may pass a short-lived copy of an array.
  interface bf_put
    module procedure put_buffer
    include "put_names.inc"
  end interface

  interface bf_get
    module procedure get_buffer
    include "get_names.inc"
  end interface

  interface
    integer(c_int) function bf_put_runs(to, from, runs, rank, when) bind(c)
      import :: c_int, c_place, c_ptr, c_runs, c_when
      type(c_place), value :: to
      type(c_ptr), value :: from
      type(c_runs), value :: runs
      integer(c_int), value :: rank
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function bf_get_runs(to, from, runs, rank, when) bind(c)
      import :: c_int, c_place, c_ptr, c_runs, c_when
      type(c_ptr), value :: to
      type(c_place), value :: from
      type(c_runs), value :: runs
      integer(c_int), value :: rank
      type(c_when), intent(in) :: when
    end function

    integer(c_int) function bf_put_signal(to, from, bytes, signal, value, op, rank, when) bind(c)
      import :: c_int, c_int64_t, c_place, c_ptr, c_when
      type(c_place), value :: to, signal
      type(c_ptr), value :: from
      integer(c_int64_t), value :: bytes, value
      integer(c_int), value :: op, rank
      type(c_when), intent(in) :: when
    end function
  end interface

contains

  type(bf_signal) function new_signal(variable, value, op) result(signal)
    type(bf_place), intent(in) :: variable
    class(*), intent(in) :: value
    integer, intent(in), optional :: op

    signal%variable = variable
    signal%value = index_of(value)
    if (present(op)) signal%op = op
  end function

  !> Checks a move of `count` elements, in runs whose starts are `stride` apart in the memory and `local_stride` in the
  !> buffer. Without those strides, there are no gaps.
  subroutine find_runs(place, buffer, rank, stride, run, count, local_stride, runs, problem)
    type(bf_place), intent(in) :: place
    type(bf_buffer), intent(in) :: buffer
    integer, intent(in) :: rank
    class(*), intent(in), optional :: stride, run, count, local_stride
    type(c_runs), intent(out) :: runs
    character(:), allocatable, intent(inout) :: problem
    integer(bf_index) :: room, total, length, steps(2), spans(2)

    call check_type(place, type_for(place, buffer), problem)
    if (allocated(problem)) return
    room = buffer%bytes / place%bytes
    total = index_or(count, room)
    length = index_or(run, 1_bf_index)
    steps = [index_or(stride, length), index_or(local_stride, length)]
    if (.not. present(count) .and. (buffer%type == bare_address .or. present(local_stride))) then
      problem = "count is needed with an address, and with local_stride."
    else if (total < 0 .or. length < 1 .or. modulo(total, max(length, 1_bf_index)) /= 0) then
      problem = show(total)//" elements cannot be cut into runs of "//show(length)//"."
    else if (any(steps < length) .or. any(steps > max_elements / max(total / length, 1_bf_index))) then
      problem = show(total / length)//" runs of "//show(length)//" elements cannot be "//show(steps(1))// &
                " apart in the memory and "//show(steps(2))//" in the local array."
    else
      spans = merge((total / length - 1) * steps + length, 0_bf_index, total > 0)
      if (buffer%type /= bare_address .and. spans(2) > room) then
        problem = "the local array has "//show(room)//" elements, but needs "//show(spans(2))//"."
      end if
      call check_place(place, place%type, spans(1), rank, problem)
      runs = c_runs(total / length, length * place%bytes, steps(1) * place%bytes, steps(2) * place%bytes)
      if (all(steps == length)) runs = c_runs(1, total * place%bytes, total * place%bytes, total * place%bytes)
    end if
  end subroutine

  !> An address may stand for any type, and 16-bit integers for those that are stored in 16 bits.
  pure integer function type_for(place, buffer) result(type)
    type(bf_place), intent(in) :: place
    type(bf_buffer), intent(in) :: buffer

    type = buffer%type
    if (type == bf_bits16) type = merge(place%type, bf_f16, any(real_of(place%type) == [bf_f16, bf_bf16]))
    if (type == bare_address) type = place%type
  end function

  subroutine put_buffer(to, from, rank, stride, run, signal, count, local_stride, nonblocking, stream, stat, errmsg)
    type(bf_place), intent(in) :: to
    type(bf_buffer), intent(in), target :: from
    integer, intent(in) :: rank
    class(*), intent(in), optional :: stride, run, count, local_stride
    type(bf_signal), intent(in), optional :: signal
    logical, intent(in), optional :: nonblocking
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    type(c_runs) :: runs

    call find_runs(to, from, rank, stride, run, count, local_stride, runs, problem)
    if (present(signal)) then
      if (present(stride) .or. present(local_stride)) problem = "a put with a signal has no strides."
      call check_place(signal%variable, bf_i64, 1_bf_index, rank, problem)
    end if
    if (refused("put", problem, stat, errmsg)) return
    if (present(signal)) then
      call report(bf_put_signal(place_to_c(to), from%address, runs%bytes, place_to_c(signal%variable), signal%value, &
                                signal%op, rank, when_to_c(stream, nonblocking)), stat, errmsg)
    else
      call report(bf_put_runs(place_to_c(to), from%address, runs, rank, when_to_c(stream, nonblocking)), stat, errmsg)
    end if
  end subroutine

  subroutine get_buffer(to, from, rank, stride, run, count, local_stride, nonblocking, stream, stat, errmsg)
    type(bf_buffer), intent(in), target :: to
    type(bf_place), intent(in) :: from
    integer, intent(in) :: rank
    class(*), intent(in), optional :: stride, run, count, local_stride
    logical, intent(in), optional :: nonblocking
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    type(c_runs) :: runs

    call find_runs(from, to, rank, stride, run, count, local_stride, runs, problem)
    if (refused("get", problem, stat, errmsg)) return
    call report(bf_get_runs(to%address, place_to_c(from), runs, rank, when_to_c(stream, nonblocking)), stat, errmsg)
  end subroutine

  include "get.inc"
  include "put.inc"
end module
