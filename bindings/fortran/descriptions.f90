!> What a plan does on this process.
module brickfield_descriptions
  use, intrinsic :: iso_c_binding
  use brickfield_devices
  use brickfield_errors
  use brickfield_fields
  use brickfield_interop
  use brickfield_text
  implicit none
  private
  public :: bf_description, bf_workspace, read_description

  !> Memory that a plan needs on one device.
  type, bind(c) :: bf_workspace
    type(bf_device) :: device
    integer(c_int64_t) :: bytes
  end type

  !> Its components are for reading.
  type :: bf_description
    type(bf_field) :: input, output
    integer :: output_type = 0, exchanges = 0, passes = 0
    !> One entry for each device that needs any memory, and the part that a run may bring.
    type(bf_workspace), allocatable :: workspace(:), external_workspace(:)
    !> The schedules and the workspace, for people to read. It counts as C does.
    character(:), allocatable :: text
    type(c_ptr), private :: owned = c_null_ptr
  contains
    procedure :: destroy
  end type

  abstract interface
    integer(c_int) function c_get_entry(description, number, entry) bind(c)
      import :: bf_workspace, c_int, c_ptr
      type(c_ptr), value :: description
      integer(c_int), value :: number
      type(bf_workspace), intent(out) :: entry
    end function
  end interface

  interface
    integer(c_int) function bf_description_workspace(description, number, entry) bind(c)
      import :: bf_workspace, c_int, c_ptr
      type(c_ptr), value :: description
      integer(c_int), value :: number
      type(bf_workspace), intent(out) :: entry
    end function

    integer(c_int) function bf_description_external_workspace(description, number, entry) bind(c)
      import :: bf_workspace, c_int, c_ptr
      type(c_ptr), value :: description
      integer(c_int), value :: number
      type(bf_workspace), intent(out) :: entry
    end function

    integer(c_int) function bf_description_workspace_count(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_description_external_workspace_count(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_description_output_type(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_description_exchanges(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_description_passes(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_description_input(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_description_output(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    integer(c_int) function bf_description_text(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    subroutine bf_description_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine
  end interface

contains

  subroutine read_description(handle, is_owner, description)
    type(c_ptr), intent(in) :: handle
    logical, intent(in) :: is_owner
    type(bf_description), intent(out) :: description
    type(c_ptr) :: address

    if (is_owner) description%owned = handle
    call report(bf_description_input(handle, address))
    call borrow_field(address, description%input)
    call report(bf_description_output(handle, address))
    call borrow_field(address, description%output)
    call report(bf_description_output_type(handle, description%output_type))
    call report(bf_description_exchanges(handle, description%exchanges))
    call report(bf_description_passes(handle, description%passes))
    call report(bf_description_text(handle, address))
    description%text = text_at(address)
    call read_entries(handle, bf_description_workspace_count, bf_description_workspace, description%workspace)
    call read_entries(handle, bf_description_external_workspace_count, bf_description_external_workspace, &
                      description%external_workspace)
  end subroutine

  subroutine read_entries(handle, get_count, get_entry, entries)
    type(c_ptr), intent(in) :: handle
    procedure(c_get_int) :: get_count
    procedure(c_get_entry) :: get_entry
    type(bf_workspace), allocatable, intent(out) :: entries(:)
    integer(c_int) :: count, i

    call report(get_count(handle, count))
    allocate (entries(count))
    do i = 1, count
      call report(get_entry(handle, i - 1, entries(i)))
    end do
  end subroutine

  subroutine destroy(self)
    class(bf_description), intent(inout) :: self

    call bf_description_destroy(self%owned)
    self%owned = c_null_ptr
    call self%input%destroy()
    call self%output%destroy()
  end subroutine
end module
