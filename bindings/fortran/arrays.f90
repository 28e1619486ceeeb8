!> Zeroed memory for this process's bricks of a field, each on its brick's device.
module brickfield_arrays
  use, intrinsic :: iso_c_binding
  use brickfield_buffers
  use brickfield_errors
  use brickfield_fields
  use brickfield_interop
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: bf_array

  !> Its components are for reading.
  type :: bf_array
    !> The C interface's object.
    type(c_ptr) :: handle = c_null_ptr
    type(bf_field) :: field
    integer :: type = bf_c128
    !> One for each local brick, or two if the array is planar.
    type(bf_buffer), allocatable :: buffers(:)
  contains
    procedure :: create, destroy, data, bytes, write, read
  end type

  abstract interface
    integer(c_int) function c_copy(array, brick, memory, stream) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array, memory, stream
      integer(c_int), value :: brick
    end function
  end interface

  interface
    integer(c_int) function bf_array_write(array, brick, memory, stream) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array, memory, stream
      integer(c_int), value :: brick
    end function

    integer(c_int) function bf_array_read(array, brick, memory, stream) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array, memory, stream
      integer(c_int), value :: brick
    end function

    integer(c_int) function bf_array_field(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    subroutine bf_array_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine

    integer(c_int) function bf_array_create(field, type, array) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: field
      integer(c_int), value :: type
      type(c_ptr), intent(out) :: array
    end function

    integer(c_int) function bf_array_data(array, brick, data) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array
      integer(c_int), value :: brick
      type(c_ptr), intent(out) :: data
    end function

    integer(c_int) function bf_array_bytes(array, brick, bytes) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: array
      integer(c_int), value :: brick
      integer(c_int64_t), intent(out) :: bytes
    end function

    integer(c_int) function bf_array_buffers(array, count, pointers) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array
      integer(c_int), intent(out) :: count
      type(c_ptr), intent(out) :: pointers
    end function
  end interface

contains

  !> Collective.
  subroutine create(self, field, type, stat, errmsg)
    class(bf_array), intent(out) :: self
    type(bf_field), intent(in) :: field
    integer, intent(in) :: type
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: address
    type(c_ptr), pointer :: pointers(:)
    integer(c_int) :: count, planes, i

    if (failed(bf_array_create(field%handle, type, self%handle), stat, errmsg)) return
    self%type = type
    call report(bf_array_field(self%handle, address))
    call borrow_field(address, self%field)
    call report(bf_array_buffers(self%handle, count, address))
    allocate (self%buffers(count))
    if (count == 0) return
    call c_f_pointer(address, pointers, [count])
    planes = count / size(self%field%bricks)
    do i = 1, count
      self%buffers(i)%address = pointers(i)
      self%buffers(i)%type = merge(type, real_of(type), planes == 1)
      self%buffers(i)%bytes = self%bytes((i - 1) / planes + 1) / planes
      self%buffers(i)%rank = 1
      self%buffers(i)%extents(1) = self%buffers(i)%bytes / bf_type_size(self%buffers(i)%type)
    end do
  end subroutine

  subroutine destroy(self)
    class(bf_array), intent(inout) :: self

    call bf_array_destroy(self%handle)
    self%handle = c_null_ptr
    call self%field%destroy()
    if (allocated(self%buffers)) self%buffers%address = c_null_ptr
  end subroutine

  pure integer(c_int) function brick_to_c(brick)
    integer, intent(in), optional :: brick

    brick_to_c = 0
    if (present(brick)) brick_to_c = brick - 1
  end function

  !> The buffer of a local brick, by default the first, for `c_f_pointer`. Null for an empty brick.
  type(c_ptr) function data(self, brick)
    class(bf_array), intent(in) :: self
    integer, intent(in), optional :: brick

    call report(bf_array_data(self%handle, brick_to_c(brick), data))
  end function

  integer(bf_index) function bytes(self, brick)
    class(bf_array), intent(in) :: self
    integer, intent(in), optional :: brick

    call report(bf_array_bytes(self%handle, brick_to_c(brick), bytes))
  end function

  !> Fills a brick's whole buffer from host memory, after work queued on `stream`.
  subroutine write(self, from, brick, stream, stat, errmsg)
    class(bf_array), intent(inout) :: self
    type(bf_buffer), intent(in), target :: from
    integer, intent(in), optional :: brick
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call copy(self, bf_array_write, from, brick, stream, stat, errmsg)
  end subroutine

  !> Copies a brick's whole buffer to host memory, after work queued on `stream`.
  subroutine read(self, to, brick, stream, stat, errmsg)
    class(bf_array), intent(in) :: self
    type(bf_buffer), intent(in), target :: to
    integer, intent(in), optional :: brick
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call copy(self, bf_array_read, to, brick, stream, stat, errmsg)
  end subroutine

  subroutine copy(array, move, host, brick, stream, stat, errmsg)
    type(bf_array), intent(in) :: array
    procedure(c_copy) :: move
    type(bf_buffer), intent(in), target :: host
    integer, intent(in), optional :: brick
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(bf_index) :: needed
    integer :: precision

    if (failed(bf_array_bytes(array%handle, brick_to_c(brick), needed), stat, errmsg)) return
    precision = real_of(array%type)
    if (host%type /= bare_address .and. host%bytes < needed) then
      call fail("Array: the brick has "//show(needed)//" bytes, but the host's array only "//show(host%bytes)//".", &
                stat, errmsg)
    else if (host%type /= bare_address .and. &
             merge(precision <= bf_f64, real_of(host%type) /= precision, host%type == bf_bits16)) then
      call fail("Array: the host's array has another precision than "//bf_type_name(array%type)//".", stat, errmsg)
    else
      call report(move(array%handle, brick_to_c(brick), host%address, pointer_or_null(stream)), stat, errmsg)
    end if
  end subroutine
end module
