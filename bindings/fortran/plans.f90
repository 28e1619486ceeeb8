!> Committed operations, to run any number of times on any buffers.
module brickfield_plans
  use, intrinsic :: iso_c_binding
  use brickfield_arrays
  use brickfield_descriptions
  use brickfield_errors
  use brickfield_fields
  use brickfield_interop
  use brickfield_operands
  use brickfield_transforms
  implicit none
  private
  public :: bf_plan, adopt_plan, c_options, options_to_c

  !> Its components are for reading, and live as long as it does.
  type, extends(bf_transform) :: bf_plan
    type(bf_field) :: input, output
    type(bf_description) :: description
    !> The factor by which `forward` followed by `backward` multiplies the data, scales included.
    real(c_double) :: normalisation = 0
  contains
    procedure :: launch, launch_arrays, destroy
    procedure, private :: forward_lists, backward_lists
    generic :: forward => forward_lists
    generic :: backward => backward_lists
  end type

  type, bind(c) :: c_options
    integer(c_size_t) :: size
    integer(c_int) :: threads, reproducible, external_workspace, arrays_only
  end type

  type, bind(c) :: c_buffers
    integer(c_int) :: count = 0
    type(c_ptr) :: pointers = c_null_ptr, arrays = c_null_ptr
  end type

  abstract interface
    integer(c_int) function c_run(plan, from, to, stream, area_count, areas) bind(c)
      import :: bf_work_area, c_buffers, c_int, c_ptr
      type(c_ptr), value :: plan, stream
      type(c_buffers) :: from, to
      integer(c_int), value :: area_count
      type(bf_work_area) :: areas(*)
    end function
  end interface

  interface
    integer(c_int) function bf_plan_forward_buffers(plan, from, to, stream, area_count, areas) bind(c)
      import :: bf_work_area, c_buffers, c_int, c_ptr
      type(c_ptr), value :: plan, stream
      type(c_buffers) :: from, to
      integer(c_int), value :: area_count
      type(bf_work_area) :: areas(*)
    end function

    integer(c_int) function bf_plan_backward_buffers(plan, from, to, stream, area_count, areas) bind(c)
      import :: bf_work_area, c_buffers, c_int, c_ptr
      type(c_ptr), value :: plan, stream
      type(c_buffers) :: from, to
      integer(c_int), value :: area_count
      type(bf_work_area) :: areas(*)
    end function

    integer(c_int) function bf_plan_describe(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_plan_normalisation(handle, value) bind(c)
      import :: c_int, c_double, c_ptr
      type(c_ptr), value :: handle
      real(c_double), intent(out) :: value
    end function

    subroutine bf_plan_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine
  end interface

contains

  type(c_options) function options_to_c(threads, reproducible, external_workspace, arrays_only) result(options)
    integer, intent(in), optional :: threads
    logical, intent(in), optional :: reproducible, external_workspace, arrays_only

    options = c_options(c_sizeof(options), 0, flag(reproducible), flag(external_workspace), flag(arrays_only))
    if (present(threads)) options%threads = threads
  end function

  !> Takes over a new handle, whose operation had these settings.
  subroutine adopt_plan(handle, type, arrays, in_place, plan)
    type(c_ptr), intent(in) :: handle
    integer, intent(in) :: type, arrays
    logical, intent(in) :: in_place
    type(bf_plan), intent(out) :: plan
    type(c_ptr) :: description

    plan%handle = handle
    call report(bf_plan_normalisation(handle, plan%normalisation))
    call report(bf_plan_describe(handle, description))
    call read_description(description, .false., plan%description)
    call borrow_field(plan%description%input%handle, plan%input)
    call borrow_field(plan%description%output%handle, plan%output)
    call describe_operand(plan%operands(forward), "input", plan%input%bricks, type, plan%input%planar, arrays, in_place)
    call describe_operand(plan%operands(backward), "output", plan%output%bricks, plan%description%output_type, &
                          plan%output%planar, arrays, in_place)
  end subroutine

  subroutine destroy(self)
    class(bf_plan), intent(inout) :: self

    call bf_plan_destroy(self%handle)
    self%handle = c_null_ptr
    call self%input%destroy()
    call self%output%destroy()
    call self%description%destroy()
  end subroutine

  subroutine run(plan, direction, from, to, stream, areas, stat, errmsg)
    type(c_ptr), intent(in) :: plan
    integer, intent(in) :: direction
    type(c_buffers) :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    procedure(c_run), pointer :: transform
    type(bf_work_area) :: none(0)

    transform => bf_plan_forward_buffers
    if (direction == backward) transform => bf_plan_backward_buffers
    if (present(areas)) then
      call report(transform(plan, from, to, pointer_or_null(stream), size(areas), areas), stat, errmsg)
    else
      call report(transform(plan, from, to, pointer_or_null(stream), 0, none), stat, errmsg)
    end if
  end subroutine

  subroutine launch(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_plan), intent(in) :: self
    integer, intent(in) :: direction
    type(c_ptr), intent(in), target, contiguous :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_buffers) :: sources, targets

    if (size(from) > 0) sources = c_buffers(size(from), c_loc(from))
    if (size(to) > 0) targets = c_buffers(size(to), c_loc(to))
    call run(self%handle, direction, sources, targets, stream, areas, stat, errmsg)
  end subroutine

  subroutine launch_arrays(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_plan), intent(in) :: self
    integer, intent(in) :: direction
    type(bf_array), intent(in), target :: from, to
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run_arrays(self, direction, [from%handle], [to%handle], stream, areas, stat, errmsg)
  end subroutine

  subroutine forward_lists(self, from, to, stream, areas, stat, errmsg)
    class(bf_plan), intent(in) :: self
    type(bf_array), intent(in), target :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run_arrays(self, forward, handles_of(from), handles_of(to), stream, areas, stat, errmsg)
  end subroutine

  subroutine backward_lists(self, from, to, stream, areas, stat, errmsg)
    class(bf_plan), intent(in) :: self
    type(bf_array), intent(in), target :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call run_arrays(self, backward, handles_of(from), handles_of(to), stream, areas, stat, errmsg)
  end subroutine

  !> An array constructor would allocate.
  pure function handles_of(arrays) result(handles)
    type(bf_array), intent(in) :: arrays(:)
    type(c_ptr) :: handles(size(arrays))

    handles = arrays%handle
  end function

  subroutine run_arrays(self, direction, from, to, stream, areas, stat, errmsg)
    class(bf_plan), intent(in) :: self
    integer, intent(in) :: direction
    type(c_ptr), intent(in), target, contiguous :: from(:), to(:)
    type(c_ptr), intent(in), optional :: stream
    type(bf_work_area), intent(in), optional, target :: areas(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_buffers) :: sources, targets

    if (size(from) > 0) sources = c_buffers(size(from), arrays=c_loc(from))
    if (size(to) > 0) targets = c_buffers(size(to), arrays=c_loc(to))
    call run(self%handle, direction, sources, targets, stream, areas, stat, errmsg)
  end subroutine
end module
