!> DFTs of one strided buffer on one device, with the parameters, defaults and layout rules of oneMKL's descriptor.
module brickfield_descriptors
  use, intrinsic :: iso_c_binding
  use brickfield_bricks
  use brickfield_descriptor_bindings
  use brickfield_devices
  use brickfield_errors
  use brickfield_interop
  use brickfield_operands
  use brickfield_text
  use brickfield_transforms
  use brickfield_types
  implicit none
  private
  public :: bf_descriptor, bf_complex, bf_real, bf_in_place, bf_out_of_place
  public :: bf_interleaved, bf_planar, bf_automatic, bf_external

  integer, parameter :: bf_complex = 0, bf_real = 1, bf_in_place = 0, bf_out_of_place = 1
  integer, parameter :: bf_interleaved = 0, bf_planar = 1, bf_automatic = 0, bf_external = 1

  !> Lists have the contiguous axis first. Strides are the offset, then a stride for each axis.
  type, extends(bf_transform) :: bf_descriptor
  contains
    procedure :: copy, destroy, get, commit, set_workspace, launch
    include "descriptor_names.inc"
    include "parameters_names.inc"
  end type

contains

  include "descriptor.inc"
  include "parameters.inc"

  !> The copy starts with the same plan, and is set, committed and destroyed on its own.
  subroutine copy(self, to, stat, errmsg)
    class(bf_descriptor), intent(in) :: self
    type(bf_descriptor), intent(out) :: to
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    to%operands = self%operands
    call report(bf_descriptor_copy(self%handle, to%handle), stat, errmsg)
  end subroutine

  subroutine destroy(self)
    class(bf_descriptor), intent(inout) :: self

    call bf_descriptor_destroy(self%handle)
    self%handle = c_null_ptr
  end subroutine

  !> Reads the parameters that are present. Only a committed descriptor knows `workspace_external_bytes`.
  subroutine get(self, precision, domain, lengths, number_of_transforms, forward_strides, backward_strides, &
                 forward_distance, backward_distance, forward_scale, backward_scale, placement, complex_storage, &
                 workspace_placement, device, threads, is_committed, stream, workspace_external_bytes, stat, errmsg)
    class(bf_descriptor), intent(in) :: self
    integer, intent(out), optional :: precision, domain, placement, complex_storage, workspace_placement, threads
    integer(bf_index), allocatable, intent(out), optional :: lengths(:), forward_strides(:), backward_strides(:)
    integer(bf_index), intent(out), optional :: number_of_transforms, forward_distance, backward_distance
    integer(bf_index), intent(out), optional :: workspace_external_bytes
    real(c_double), intent(out), optional :: forward_scale, backward_scale
    type(bf_device), intent(out), optional :: device
    logical, intent(out), optional :: is_committed
    type(c_ptr), intent(out), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: n, committed

    associate (handle => self%handle)
      if (failed(bf_descriptor_dimension(handle, n), stat, errmsg)) return
      if (present(precision)) call report(bf_descriptor_precision(handle, precision))
      if (present(domain)) call report(bf_descriptor_domain(handle, domain))
      if (present(lengths)) lengths = list_from(bf_descriptor_lengths, handle, n)
      if (present(number_of_transforms)) call report(bf_descriptor_number_of_transforms(handle, number_of_transforms))
      if (present(forward_strides)) &
        forward_strides = cshift(list_from(bf_descriptor_forward_strides, handle, n + 1), -1)
      if (present(backward_strides)) &
        backward_strides = cshift(list_from(bf_descriptor_backward_strides, handle, n + 1), -1)
      if (present(forward_distance)) call report(bf_descriptor_forward_distance(handle, forward_distance))
      if (present(backward_distance)) call report(bf_descriptor_backward_distance(handle, backward_distance))
      if (present(forward_scale)) call report(bf_descriptor_forward_scale(handle, forward_scale))
      if (present(backward_scale)) call report(bf_descriptor_backward_scale(handle, backward_scale))
      if (present(placement)) call report(bf_descriptor_placement(handle, placement))
      if (present(complex_storage)) call report(bf_descriptor_complex_storage(handle, complex_storage))
      if (present(workspace_placement)) call report(bf_descriptor_workspace_placement(handle, workspace_placement))
      if (present(device)) call report(bf_descriptor_device(handle, device))
      if (present(threads)) call report(bf_descriptor_threads(handle, threads))
      if (present(stream)) call report(bf_descriptor_stream(handle, stream))
      call report(bf_descriptor_is_committed(handle, committed))
      if (present(is_committed)) is_committed = committed /= 0
      if (present(workspace_external_bytes)) &
        call report(bf_descriptor_workspace_external_bytes(handle, workspace_external_bytes), stat, errmsg)
    end associate
  end subroutine

  function list_from(getter, handle, count) result(list)
    procedure(c_get_pointer) :: getter
    type(c_ptr), intent(in) :: handle
    integer, intent(in) :: count
    integer(bf_index) :: list(count)
    type(c_ptr) :: address

    call report(getter(handle, address))
    list = list_at(address, count)
  end function

  !> Checks the layouts and plans. On a GPU, `forward` and `backward` then queue work on `stream`.
  subroutine commit(self, stream, stat, errmsg)
    class(bf_descriptor), intent(inout) :: self
    type(c_ptr), intent(in), optional :: stream
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(bf_index), allocatable :: lengths(:), forward_strides(:), backward_strides(:)
    integer(bf_index) :: count, forward_distance, backward_distance
    integer :: precision, domain, placement, storage

    if (failed(bf_descriptor_commit(self%handle, pointer_or_null(stream)), stat, errmsg)) return
    call self%get(precision, domain, lengths, count, forward_strides, backward_strides, forward_distance, &
                  backward_distance, placement=placement, complex_storage=storage)
    call describe_domain(forward, "forward domain", merge(precision, complex_of(precision), domain == bf_real), &
                         forward_strides, forward_distance)
    if (domain == bf_real) lengths(1) = lengths(1) / 2 + 1
    call describe_domain(backward, "backward domain", complex_of(precision), backward_strides, backward_distance)

  contains

    !> Several transforms are one more axis of a brick.
    subroutine describe_domain(side, name, type, strides, distance)
      integer, intent(in) :: side, type
      character(*), intent(in) :: name
      integer(bf_index), intent(in) :: strides(0:), distance
      type(bf_brick) :: bricks(1)
      integer :: extra

      extra = merge(1, 0, count > 1)
      bricks(1)%upper = [lengths, spread(count, 1, extra)]
      bricks(1)%lower = spread(1_bf_index, 1, size(lengths) + extra)
      bricks(1)%strides = [strides(1:), spread(distance, 1, extra)]
      bricks(1)%offset = strides(0)
      call describe_operand(self%operands(side), name, bricks, type, storage == bf_planar, 1, placement == bf_in_place)
    end subroutine
  end subroutine

  !> Lends memory on the descriptor's device to all computations until the next `set` or `commit`.
  subroutine set_workspace(self, memory, bytes, stat, errmsg)
    class(bf_descriptor), intent(inout) :: self
    type(c_ptr), value :: memory
    class(*), intent(in) :: bytes
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(bf_descriptor_set_workspace(self%handle, memory, index_of(bytes)), stat, errmsg)
  end subroutine

  subroutine launch(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_descriptor), intent(in) :: self
    integer, intent(in) :: direction
    type(c_ptr), intent(in), target, contiguous :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (present(stream) .or. present(areas)) then
      call fail("Descriptor: give the stream to commit, and the workspace to set_workspace.", stat, errmsg)
    else if (size(from) /= size(to) .or. size(from) < 1 .or. size(from) > 2) then
      call fail("Descriptor: there are "//show(size(from))//" and "//show(size(to))//" buffers; give one on each "// &
                "side, or two if the data is planar.", stat, errmsg)
    else if (size(from) == 1 .and. direction == forward) then
      call report(bf_descriptor_compute_forward(self%handle, from(1), to(1)), stat, errmsg)
    else if (size(from) == 1) then
      call report(bf_descriptor_compute_backward(self%handle, from(1), to(1)), stat, errmsg)
    else if (direction == forward) then
      call report(bf_descriptor_compute_forward_planar(self%handle, from(1), from(2), to(1), to(2)), stat, errmsg)
    else
      call report(bf_descriptor_compute_backward_planar(self%handle, from(1), from(2), to(1), to(2)), stat, errmsg)
    end if
  end subroutine
end module
