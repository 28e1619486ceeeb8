!> Boxes of a field's indices, and how each lies in its buffer.
module brickfield_bricks
  use, intrinsic :: iso_c_binding
  use brickfield_devices
  use brickfield_errors
  use brickfield_interop
  use brickfield_text
  implicit none
  private
  public :: bf_brick, c_brick, c_lists, check_length, check_brick, brick_to_c, brick_from_c

  !> The box `lower <= i <= upper`. Element `i` is `buffer(1 + offset + sum((i - lower) * strides))`.
  !>
  !> By default it is stored as the array `x(stored_lower:stored_upper)` is. A field's bricks have every component.
  type :: bf_brick
    integer(bf_index), allocatable :: lower(:), upper(:), strides(:), offset, ghosts_lower(:), ghosts_upper(:)
    type(bf_device) :: device
    !> Keeps `bf_brick(...)` from falling back on the built-in constructor, which would take lists of reals.
    integer, private :: no_constructor(0)
  contains
    procedure :: shape => shape_of
    procedure :: size => size_of
    procedure :: stored_lower, stored_upper, buffer_size
    include "position_names.inc"
  end type

  interface bf_brick
    include "brick_names.inc"
  end interface

  type, bind(c) :: c_brick
    integer(c_int) :: dimensions
    type(c_ptr) :: lower, upper, strides, offset, ghosts_lower, ghosts_upper
    type(bf_device) :: device
  end type

  !> What a `c_brick` points to.
  type :: c_lists
    integer(bf_index), allocatable :: lower(:), upper(:), strides(:), offset(:), ghosts_lower(:), ghosts_upper(:)
  end type

  interface
    integer(c_int) function bf_brick_buffer_size(brick, size) bind(c)
      import :: c_brick, c_int, c_int64_t
      type(c_brick), intent(in) :: brick
      integer(c_int64_t), intent(out) :: size
    end function

    integer(c_int) function bf_brick_position(brick, index, position) bind(c)
      import :: c_brick, c_int, c_int64_t
      type(c_brick), intent(in) :: brick
      integer(c_int64_t), intent(in) :: index(*)
      integer(c_int64_t), intent(out) :: position
    end function
  end interface

contains

  include "brick.inc"
  include "position.inc"

  !> Records a problem if a list is there and has not one value for each dimension.
  subroutine check_length(list, name, dimensions, problem)
    integer(bf_index), allocatable, intent(in) :: list(:)
    character(*), intent(in) :: name
    integer, intent(in) :: dimensions
    character(:), allocatable, intent(inout) :: problem

    if (allocated(problem) .or. .not. allocated(list)) return
    if (size(list) == dimensions) return
    problem = name//" has "//show(size(list))//" values, but there are "//show(dimensions)//" dimensions."
  end subroutine

  subroutine check_brick(brick, name, dimensions, problem)
    type(bf_brick), intent(in) :: brick
    character(*), intent(in) :: name
    integer, intent(in) :: dimensions
    character(:), allocatable, intent(inout) :: problem

    if (.not. (allocated(brick%lower) .and. allocated(brick%upper))) problem = name//" lacks lower or upper."
    call check_length(brick%lower, "lower of "//name, dimensions, problem)
    call check_length(brick%upper, "upper of "//name, dimensions, problem)
    call check_length(brick%strides, "strides of "//name, dimensions, problem)
    call check_length(brick%ghosts_lower, "ghosts_lower of "//name, dimensions, problem)
    call check_length(brick%ghosts_upper, "ghosts_upper of "//name, dimensions, problem)
  end subroutine

  !> Stops the program unless the lists have one length, which is `dimensions` if that is given.
  subroutine require_lists(brick, dimensions)
    type(bf_brick), intent(in) :: brick
    integer, intent(in), optional :: dimensions
    character(:), allocatable :: problem
    integer :: length

    length = 0
    if (allocated(brick%lower)) length = size(brick%lower)
    if (present(dimensions)) length = dimensions
    call check_brick(brick, "the brick", length, problem)
    if (allocated(problem)) call fail("Brick: "//problem)
  end subroutine

  !> Counted from 1, an inclusive upper bound is the same number as C's exclusive one.
  subroutine brick_to_c(brick, lists, raw)
    type(bf_brick), intent(in) :: brick
    type(c_lists), intent(out), target :: lists
    type(c_brick), intent(out) :: raw

    lists%lower = reversed(brick%lower) - 1
    lists%upper = reversed(brick%upper)
    if (allocated(brick%strides)) lists%strides = reversed(brick%strides)
    if (allocated(brick%offset)) lists%offset = [brick%offset]
    if (allocated(brick%ghosts_lower)) lists%ghosts_lower = reversed(brick%ghosts_lower)
    if (allocated(brick%ghosts_upper)) lists%ghosts_upper = reversed(brick%ghosts_upper)
    raw = c_brick(size(brick%lower), address_of(lists%lower), address_of(lists%upper), address_of(lists%strides), &
                  address_of(lists%offset), address_of(lists%ghosts_lower), address_of(lists%ghosts_upper), &
                  brick%device)
  end subroutine

  subroutine brick_from_c(raw, brick)
    type(c_brick), intent(in) :: raw
    type(bf_brick), intent(out) :: brick

    brick%lower = list_at(raw%lower, raw%dimensions) + 1
    brick%upper = list_at(raw%upper, raw%dimensions)
    brick%strides = list_at(raw%strides, raw%dimensions)
    brick%offset = sum(list_at(raw%offset, 1))
    brick%ghosts_lower = list_at(raw%ghosts_lower, raw%dimensions)
    brick%ghosts_upper = list_at(raw%ghosts_upper, raw%dimensions)
    brick%device = raw%device
  end subroutine

  !> The extents, without ghosts.
  function shape_of(self) result(extents)
    class(bf_brick), intent(in) :: self
    integer(bf_index), allocatable :: extents(:)

    call require_lists(self)
    extents = self%upper - self%lower + 1
  end function

  integer(bf_index) function size_of(self)
    class(bf_brick), intent(in) :: self

    size_of = product(shape_of(self))
  end function

  !> The bounds with the ghosts, for `allocate`.
  function stored_lower(self) result(bounds)
    class(bf_brick), intent(in) :: self
    integer(bf_index), allocatable :: bounds(:)

    call require_lists(self)
    bounds = self%lower
    if (allocated(self%ghosts_lower)) bounds = bounds - self%ghosts_lower
  end function

  function stored_upper(self) result(bounds)
    class(bf_brick), intent(in) :: self
    integer(bf_index), allocatable :: bounds(:)

    call require_lists(self)
    bounds = self%upper
    if (allocated(self%ghosts_upper)) bounds = bounds + self%ghosts_upper
  end function

  !> The elements that a buffer needs, ghosts included. 0 for an empty brick.
  integer(bf_index) function buffer_size(self)
    class(bf_brick), intent(in) :: self
    type(c_lists), target :: lists
    type(c_brick) :: raw

    call require_lists(self)
    call brick_to_c(self, lists, raw)
    call report(bf_brick_buffer_size(raw, buffer_size))
  end function
end module
