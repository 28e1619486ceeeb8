!> Fourier, cosine, sine and Hartley transforms between two fields of one team.
module brickfield_ffts
  use, intrinsic :: iso_c_binding
  use brickfield_descriptions
  use brickfield_errors
  use brickfield_fields
  use brickfield_interop
  use brickfield_plans
  use brickfield_teams
  use brickfield_types
  implicit none
  private
  public :: bf_fft

  type, bind(c) :: c_fft
    integer(c_size_t) :: size = 0
    type(c_ptr) :: input = c_null_ptr, output = c_null_ptr
    integer(c_int) :: type = bf_c128, output_type = -1, axis_count = 0
    type(c_ptr) :: axes = c_null_ptr
    integer(c_int) :: kind_count = 0
    type(c_ptr) :: kinds = c_null_ptr
    real(c_double) :: forward_scale = 1, backward_scale = 1
    integer(c_int) :: in_place = 0, arrays = 1
  end type

  !> A value that describes a transform. It refers to its fields, which have to live until it is committed.
  type :: bf_fft
    private
    type(c_fft) :: raw
    type(bf_team) :: team
    !> In C's terms. Each is allocated only if it has entries.
    integer(c_int), allocatable :: axes(:), kinds(:)
    character(:), allocatable :: problem
  contains
    procedure :: describe, commit
  end type

  interface bf_fft
    module procedure new_fft
  end interface

  abstract interface
    integer(c_int) function c_make(fft, options, made) bind(c)
      import :: c_fft, c_int, c_options, c_ptr
      type(c_fft), intent(in) :: fft
      type(c_options), intent(in) :: options
      type(c_ptr), intent(out) :: made
    end function
  end interface

  interface
    integer(c_int) function bf_fft_describe(fft, options, made) bind(c)
      import :: c_fft, c_int, c_options, c_ptr
      type(c_fft), intent(in) :: fft
      type(c_options), intent(in) :: options
      type(c_ptr), intent(out) :: made
    end function

    integer(c_int) function bf_fft_commit(fft, options, made) bind(c)
      import :: c_fft, c_int, c_options, c_ptr
      type(c_fft), intent(in) :: fft
      type(c_options), intent(in) :: options
      type(c_ptr), intent(out) :: made
    end function
  end interface

contains

  !> A real `type` halves the first of `axes` whose kind is `bf_dft`. Errors come from `describe` and `commit`.
  type(bf_fft) function new_fft(input, output, type, axes, kinds, in_place, forward_scale, backward_scale, &
                                output_type, arrays) result(fft)
    type(bf_field), intent(in) :: input
    type(bf_field), intent(in), optional :: output
    integer, intent(in), optional :: type, axes(:), kinds(:), output_type, arrays
    logical, intent(in), optional :: in_place
    real(c_double), intent(in), optional :: forward_scale, backward_scale

    if (.not. c_associated(input%handle)) return
    fft%team = input%team
    fft%raw%size = c_sizeof(fft%raw)
    fft%raw%input = input%handle
    fft%raw%in_place = flag(in_place)
    if (present(type)) fft%raw%type = type
    if (present(output_type)) fft%raw%output_type = output_type
    if (present(forward_scale)) fft%raw%forward_scale = forward_scale
    if (present(backward_scale)) fft%raw%backward_scale = backward_scale
    if (present(arrays)) fft%raw%arrays = arrays
    if (present(output)) then
      fft%raw%output = output%handle
      if (.not. c_associated(output%handle)) fft%problem = "the output has not been created, or has been destroyed."
    end if
    if (present(kinds)) fft%raw%kind_count = size(kinds)
    if (fft%raw%kind_count > 0) fft%kinds = kinds(size(kinds):1:-1)
    if (.not. present(axes)) return
    fft%raw%axis_count = size(axes)
    if (size(axes) == 0) then
      fft%problem = "axes is empty. To transform none, give each the kind bf_none."
    else
      allocate (fft%axes(size(axes)))
      call axes_to_c(axes, size(input%shape), fft%axes, fft%problem)
    end if
  end function

  !> Null after a failure.
  type(c_ptr) function made_by(make, fft, options, stat, errmsg) result(handle)
    procedure(c_make) :: make
    type(bf_fft), intent(in), target :: fft
    type(c_options), intent(in) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_fft) :: raw

    handle = c_null_ptr
    if (.not. c_associated(fft%raw%input)) then
      call fail("Fft: the input has not been created, or has been destroyed.", stat, errmsg)
    else if (.not. refused_together(fft%team, "Fft", fft%problem, stat, errmsg)) then
      raw = fft%raw
      if (allocated(fft%axes)) raw%axes = c_loc(fft%axes)
      if (allocated(fft%kinds)) raw%kinds = c_loc(fft%kinds)
      call report(make(raw, options, handle), stat, errmsg)
    end if
  end function

  !> The layouts, schedule and workspace that `commit` would give, without allocating them. Collective.
  subroutine describe(self, description, threads, reproducible, external_workspace, arrays_only, stat, errmsg)
    class(bf_fft), intent(in) :: self
    type(bf_description), intent(out) :: description
    integer, intent(in), optional :: threads
    logical, intent(in), optional :: reproducible, external_workspace, arrays_only
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: handle

    handle = made_by(bf_fft_describe, self, options_to_c(threads, reproducible, external_workspace, arrays_only), &
                     stat, errmsg)
    if (c_associated(handle)) call read_description(handle, .true., description)
  end subroutine

  !> Collective.
  subroutine commit(self, plan, threads, reproducible, external_workspace, arrays_only, stat, errmsg)
    class(bf_fft), intent(in) :: self
    type(bf_plan), intent(out) :: plan
    integer, intent(in), optional :: threads
    logical, intent(in), optional :: reproducible, external_workspace, arrays_only
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: handle

    handle = made_by(bf_fft_commit, self, options_to_c(threads, reproducible, external_workspace, arrays_only), &
                     stat, errmsg)
    if (c_associated(handle)) call adopt_plan(handle, self%raw%type, self%raw%arrays, self%raw%in_place /= 0, plan)
  end subroutine
end module
