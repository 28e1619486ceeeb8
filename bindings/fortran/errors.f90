!> Failures go to `stat` and `errmsg`, or stop the program if there is no `stat`.
module brickfield_errors
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  use brickfield_text
  implicit none
  private
  public :: bf_success, bf_error, bf_out_of_memory, bf_internal_error, fail, report, failed, refused, last_error

  enum, bind(c)
    enumerator :: bf_success, bf_error, bf_out_of_memory, bf_internal_error
  end enum

  interface
    type(c_ptr) function last_error() bind(c, name="bf_last_error")
      import :: c_ptr
    end function
  end interface

contains

  !> Fails with a message that counts as Fortran does.
  subroutine fail(message, stat, errmsg, status)
    character(*), intent(in) :: message
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int), intent(in), optional :: status

    if (.not. present(stat)) then
      write (error_unit, '(2a)') "brickfield: ", message
      flush (error_unit)
      error stop
    end if
    stat = bf_error
    if (present(status)) stat = status
    if (present(errmsg)) errmsg = message
  end subroutine

  !> Passes on what a C function returned.
  subroutine report(status, stat, errmsg)
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (status /= bf_success) then
      call fail_as_in_c(text_at(last_error()), status, stat, errmsg)
    else if (present(stat)) then
      stat = bf_success
    end if
  end subroutine

  logical function failed(status, stat, errmsg)
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(status, stat, errmsg)
    failed = status /= bf_success
  end function

  !> Whether the module's own checks have found a problem in the arguments of the call `name`.
  logical function refused(name, problem, stat, errmsg)
    character(*), intent(in) :: name
    character(:), allocatable, intent(in) :: problem
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    refused = allocated(problem)
    if (refused) call fail(name//": "//problem, stat, errmsg)
  end function

  !> The library's text stays as it is. Where it may count something, a key follows it.
  subroutine fail_as_in_c(message, status, stat, errmsg)
    character(*), intent(in) :: message
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(*), parameter :: words(*) = [character(7) :: &
                                           " axis", " axes", " shape", " origin", " stride", " length", " grid", &
                                           " brick", " buffer"]
    character(*), parameter :: key = " [This counts as C does: lists begin with Fortran's last dimension, which is "// &
                               "axis 0; indices, bricks and buffers start at 0; a range a:b is Fortran's a+1:b.]"
    integer :: i

    if (any([(index(message, trim(words(i))) > 0, i=1, size(words))])) then
      call fail(message//key, stat, errmsg, status)
    else
      call fail(message, stat, errmsg, status)
    end if
  end subroutine
end module
