!> The forms that many C functions share, and lists between Fortran's order and C's.
module brickfield_interop
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: bf_index, c_get_int, c_get_pointer
  public :: index_of, index_or, reversed, list_at, address_of, flag, pointer_or_null

  !> The kind of indices, extents and strides.
  integer, parameter :: bf_index = c_int64_t

  ! For dummy procedures. Give each C function a body of its own: after `procedure(...), bind(c)`, gfortran 12 can
  ! pass values by reference.
  abstract interface
    integer(c_int) function c_get_int(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function c_get_pointer(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function
  end interface

contains

  !> Lets callers give default integers wherever a value may also need 64 bits. For lists, see lists/expand.cmake.
  integer(bf_index) function index_of(value)
    class(*), intent(in) :: value

    select type (value)
    type is (integer(c_int32_t))
      index_of = value
    type is (integer(c_int64_t))
      index_of = value
    class default
      error stop "brickfield: indices, extents and strides have to be integers of 32 or 64 bits."
    end select
  end function

  integer(bf_index) function index_or(value, otherwise)
    class(*), intent(in), optional :: value
    integer(bf_index), intent(in) :: otherwise

    index_or = otherwise
    if (present(value)) index_or = index_of(value)
  end function

  pure function reversed(values)
    integer(bf_index), intent(in) :: values(:)
    integer(bf_index) :: reversed(size(values))

    reversed = values(size(values):1:-1)
  end function

  !> A list of C's, in Fortran's order.
  function list_at(address, count) result(list)
    type(c_ptr), intent(in) :: address
    integer, intent(in) :: count
    integer(bf_index) :: list(count)
    integer(bf_index), pointer :: values(:)

    if (count == 0) return
    call c_f_pointer(address, values, [count])
    list = reversed(values)
  end function

  !> Null for a list that is absent or empty.
  type(c_ptr) function address_of(list)
    integer(bf_index), allocatable, intent(in), target :: list(:)

    address_of = c_null_ptr
    if (.not. allocated(list)) return
    if (size(list) > 0) address_of = c_loc(list)
  end function

  pure integer(c_int) function flag(value)
    logical, intent(in), optional :: value

    flag = 0
    if (present(value)) flag = merge(1, 0, value)
  end function

  type(c_ptr) function pointer_or_null(address)
    type(c_ptr), intent(in), optional :: address

    pointer_or_null = c_null_ptr
    if (present(address)) pointer_or_null = address
  end function
end module
