!> Global shapes and the bricks that hold them.
module brickfield_fields
  use, intrinsic :: iso_c_binding
  use brickfield_bricks
  use brickfield_devices
  use brickfield_errors
  use brickfield_interop
  use brickfield_teams
  use brickfield_text
  implicit none
  private
  public :: bf_field, borrow_field, axes_to_c

  !> Making one is collective. Its components are for reading.
  type :: bf_field
    !> The C interface's object.
    type(c_ptr) :: handle = c_null_ptr
    integer(bf_index), allocatable :: shape(:), origin(:)
    !> This process's own.
    type(bf_brick), allocatable :: bricks(:)
    logical :: replicas = .false., planar = .false.
    type(bf_team) :: team
    logical, private :: is_owner = .false.
  contains
    procedure :: copy, destroy
    include "field_names.inc"
    include "layouts_names.inc"
  end type

  type, bind(c) :: c_field_options
    integer(c_size_t) :: size
    type(c_ptr) :: origin
    integer(c_int) :: replicas, planar
  end type

  type, bind(c) :: c_storage
    integer(c_size_t) :: size
    type(bf_device) :: device
    type(c_ptr) :: ghosts, origin
    integer(c_int) :: planar
  end type

  !> The arguments that all ways of making a field share, in C's terms.
  type :: request
    type(bf_team) :: team
    logical :: is_alone
    integer(c_int) :: dimensions
    integer(bf_index), allocatable :: shape(:), origin(:), ghosts(:)
    type(c_storage) :: storage
    character(:), allocatable :: problem
  end type

  interface
    integer(c_int) function bf_field_dimensions(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_field_has_replicas(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_field_is_planar(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_field_brick_count(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_field_shape(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_field_origin(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_field_team(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_field_copy(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    subroutine bf_field_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine

    integer(c_int) function bf_field_create(team, dimensions, shape, brick_count, bricks, options, field) bind(c)
      import :: c_brick, c_field_options, c_int, c_int64_t, c_ptr
      type(c_ptr), value :: team
      integer(c_int), value :: dimensions, brick_count
      integer(c_int64_t), intent(in) :: shape(*)
      type(c_brick), intent(in) :: bricks(*)
      type(c_field_options), intent(in) :: options
      type(c_ptr), intent(out) :: field
    end function

    integer(c_int) function bf_field_whole(team, dimensions, shape, storage, field) bind(c)
      import :: c_int, c_int64_t, c_ptr, c_storage
      type(c_ptr), value :: team
      integer(c_int), value :: dimensions
      integer(c_int64_t), intent(in) :: shape(*)
      type(c_storage), intent(in) :: storage
      type(c_ptr), intent(out) :: field
    end function

    integer(c_int) function bf_field_slabs(team, dimensions, shape, axis, storage, field) bind(c)
      import :: c_int, c_int64_t, c_ptr, c_storage
      type(c_ptr), value :: team
      integer(c_int), value :: dimensions, axis
      integer(c_int64_t), intent(in) :: shape(*)
      type(c_storage), intent(in) :: storage
      type(c_ptr), intent(out) :: field
    end function

    integer(c_int) function bf_field_pencils(team, dimensions, shape, axes, grid, storage, field) bind(c)
      import :: c_int, c_int64_t, c_ptr, c_storage
      type(c_ptr), value :: team
      integer(c_int), value :: dimensions
      integer(c_int64_t), intent(in) :: shape(*)
      integer(c_int), intent(in) :: axes(2), grid(2)
      type(c_storage), intent(in) :: storage
      type(c_ptr), intent(out) :: field
    end function

    integer(c_int) function bf_field_brick(field, number, brick) bind(c)
      import :: c_brick, c_int, c_ptr
      type(c_ptr), value :: field
      integer(c_int), value :: number
      type(c_brick), intent(out) :: brick
    end function
  end interface

contains

  !> Fills in a field from a handle that something else owns.
  subroutine borrow_field(handle, field)
    type(c_ptr), value :: handle
    type(bf_field), intent(out) :: field
    type(c_ptr) :: address
    type(c_brick) :: raw
    integer(c_int) :: dimensions, answer, i

    field%handle = handle
    call report(bf_field_dimensions(handle, dimensions))
    call report(bf_field_shape(handle, address))
    field%shape = list_at(address, dimensions)
    call report(bf_field_origin(handle, address))
    field%origin = list_at(address, dimensions) + 1
    call report(bf_field_has_replicas(handle, answer))
    field%replicas = answer /= 0
    call report(bf_field_is_planar(handle, answer))
    field%planar = answer /= 0
    call report(bf_field_team(handle, address))
    field%team = borrowed_team(address)
    call report(bf_field_brick_count(handle, answer))
    allocate (field%bricks(answer))
    do i = 1, answer
      call report(bf_field_brick(handle, i - 1, raw))
      call brick_from_c(raw, field%bricks(i))
    end do
  end subroutine

  !> Takes over the handle that a C function has just stored in `field`.
  subroutine adopt(field, status, stat, errmsg)
    type(bf_field), intent(inout) :: field
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: handle

    if (failed(status, stat, errmsg)) return
    handle = field%handle
    call borrow_field(handle, field)
    field%is_owner = .true.
  end subroutine

  !> Both the numbers and the order of the list turn round.
  subroutine axes_to_c(axes, dimensions, converted, problem)
    integer, intent(in) :: axes(:), dimensions
    integer(c_int), intent(out) :: converted(size(axes))
    character(:), allocatable, intent(inout) :: problem
    integer :: i

    converted = 0
    do i = 1, size(axes)
      if (axes(i) < 1 .or. axes(i) > dimensions) then
        problem = "there is no axis "//show(axes(i))//"; they count from 1 to "//show(dimensions)//"."
      else if (count(axes == axes(i)) > 1) then
        problem = "axis "//show(axes(i))//" is listed twice."
      else
        converted(size(axes) + 1 - i) = dimensions - axes(i)
      end if
    end do
  end subroutine

  !> Completes a request that has only its lists, still in Fortran's terms.
  subroutine begin(asked, team, planar, device)
    type(request), intent(inout), target :: asked
    type(bf_team), intent(in), optional :: team
    logical, intent(in), optional :: planar
    type(bf_device), intent(in), optional :: device

    asked%is_alone = .not. present(team)
    if (present(team)) asked%team = team
    if (asked%is_alone) call asked%team%create_self()
    asked%dimensions = size(asked%shape)
    asked%shape = reversed(asked%shape)
    if (allocated(asked%origin)) asked%origin = reversed(asked%origin) - 1
    if (allocated(asked%ghosts)) asked%ghosts = reversed(asked%ghosts)
    call check_length(asked%origin, "origin", asked%dimensions, asked%problem)
    call check_length(asked%ghosts, "ghosts", asked%dimensions, asked%problem)
    asked%storage = c_storage(c_sizeof(asked%storage), bf_host, address_of(asked%ghosts), address_of(asked%origin), &
                              flag(planar))
    if (present(device)) asked%storage%device = device
  end subroutine

  subroutine finish(asked)
    type(request), intent(inout) :: asked

    if (asked%is_alone) call asked%team%destroy()
  end subroutine

  include "field.inc"
  include "layouts.inc"

  !> The same field, to be destroyed on its own. It may outlive a plan or an array that this one is part of.
  subroutine copy(self, to, stat, errmsg)
    class(bf_field), intent(in) :: self
    type(bf_field), intent(out) :: to
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_field_copy(self%handle, to%handle)
    call adopt(to, status, stat, errmsg)
  end subroutine

  subroutine destroy(self)
    class(bf_field), intent(inout) :: self

    if (self%is_owner) call bf_field_destroy(self%handle)
    self%handle = c_null_ptr
    self%is_owner = .false.
    call self%team%destroy()
  end subroutine
end module
