!> What plans and descriptors share: `forward` and `backward` on every form of buffer.
module brickfield_transforms
  use, intrinsic :: iso_c_binding
  use brickfield_arrays
  use brickfield_buffers
  use brickfield_devices
  use brickfield_errors
  use brickfield_operands
  implicit none
  private
  public :: bf_transform, bf_work_area, forward, backward

  !> A direction is the number of the operand that it reads.
  integer, parameter :: forward = 1, backward = 2
  character(*), parameter :: direction_names(2) = ["forward ", "backward"]

  !> Memory that the caller lends to one run, of any alignment and contents.
  type, bind(c) :: bf_work_area
    type(bf_device) :: device
    type(c_ptr) :: memory
    integer(c_int64_t) :: bytes
  end type

  type, abstract :: bf_transform
    !> The C interface's object.
    type(c_ptr) :: handle = c_null_ptr
    !> The library's own record of the input and the output.
    type(operand) :: operands(2)
  contains
    procedure(launch), deferred :: launch
    procedure :: launch_arrays
    include "in_place_names.inc"
    include "out_of_place_names.inc"
    ! Lists of addresses go through `bf_buffer`, since gfortran 12 cannot choose a specific by a `c_ptr`'s rank.
    procedure, private :: forward_arrays, forward_buffer, forward_buffers, forward_pointer
    procedure, private :: backward_arrays, backward_buffer, backward_buffers, backward_pointer
    generic :: forward => forward_arrays, forward_buffer, forward_buffers, forward_pointer
    generic :: backward => backward_arrays, backward_buffer, backward_buffers, backward_pointer
  end type

  abstract interface
    !> The library's own step of handing checked addresses to the C interface.
    subroutine launch(self, direction, from, to, stream, areas, stat, errmsg)
      import :: bf_transform, bf_work_area, c_ptr
      class(bf_transform), intent(in) :: self
      integer, intent(in) :: direction
      type(c_ptr), intent(in), target, contiguous :: from(:), to(:)
      type(c_ptr), intent(in), optional :: stream
      type(bf_work_area), intent(in), optional, target :: areas(:)
      integer, intent(out), optional :: stat
      character(*), intent(inout), optional :: errmsg
    end subroutine
  end interface

contains

  subroutine run(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    integer, intent(in) :: direction
    type(bf_buffer), intent(in), target :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: sources(max(size(from), self%operands(direction)%count))
    type(c_ptr) :: targets(max(size(to), self%operands(3 - direction)%count))
    integer :: source_count, target_count
    character(:), allocatable :: problem

    associate (source => self%operands(direction), destination => self%operands(3 - direction))
      call take_buffers(source, destination, from, sources, source_count, problem)
      call take_buffers(destination, source, to, targets, target_count, problem)
    end associate
    if (allocated(problem)) then
      call fail(trim(direction_names(direction))//": "//problem, stat, errmsg)
    else
      call self%launch(direction, sources(:source_count), targets(:target_count), stream, areas, stat, errmsg)
    end if
  end subroutine

  subroutine run_in_place(self, direction, data, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    integer, intent(in) :: direction
    type(bf_buffer), intent(in), target :: data
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (is_out_of_place(self%operands(direction))) then
      call fail(trim(direction_names(direction))//": the transform is out of place, so it needs two arrays.", &
                stat, errmsg)
    else
      call run(self, direction, [data], [data], stream, areas, stat, errmsg)
    end if
  end subroutine

  !> A plan replaces this, since it can check more of an array than its buffers show.
  subroutine launch_arrays(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    integer, intent(in) :: direction
    type(bf_array), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (allocated(from%buffers) .and. allocated(to%buffers)) then
      call run(self, direction, from%buffers, to%buffers, stream, areas, stat, errmsg)
    else
      call fail(trim(direction_names(direction))//": an array has not been created.", stat, errmsg)
    end if
  end subroutine

  subroutine forward_arrays(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_array), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call self%launch_arrays(forward, from, to, stream, areas, stat, errmsg)
  end subroutine

  subroutine backward_arrays(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_array), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call self%launch_arrays(backward, from, to, stream, areas, stat, errmsg)
  end subroutine

  subroutine forward_buffer(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_buffer), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, forward, [from], [to], stream, areas, stat, errmsg)
  end subroutine

  subroutine forward_buffers(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_buffer), intent(in), target :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, forward, from, to, stream, areas, stat, errmsg)
  end subroutine

  subroutine forward_pointer(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(c_ptr), value :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, forward, [bf_buffer(from)], [bf_buffer(to)], stream, areas, stat, errmsg)
  end subroutine

  subroutine backward_buffer(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_buffer), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, backward, [from], [to], stream, areas, stat, errmsg)
  end subroutine

  subroutine backward_buffers(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(bf_buffer), intent(in), target :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, backward, from, to, stream, areas, stat, errmsg)
  end subroutine

  subroutine backward_pointer(self, from, to, stream, areas, stat, errmsg)
    class(bf_transform), intent(in) :: self
    type(c_ptr), value :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run(self, backward, [bf_buffer(from)], [bf_buffer(to)], stream, areas, stat, errmsg)
  end subroutine

  include "in_place.inc"
  include "out_of_place.inc"
end module
