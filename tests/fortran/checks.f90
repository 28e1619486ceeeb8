!> Checks that end the program at the first failure, so that no rank is left waiting.
module checks
  use, intrinsic :: iso_c_binding, only: c_double, c_float
  use brickfield
  implicit none

  integer, parameter :: sp = c_float, dp = c_double
  type(bf_team) :: world
  integer :: stat = 0
  character(1000) :: errmsg = ""

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what

    if (holds) return
    print '(2a)', "Failed: ", what
    error stop
  end subroutine

  !> The last call that was given `stat` and `errmsg` has to have failed with a message that contains `text`.
  subroutine check_refused(text)
    character(*), intent(in) :: text

    call check(stat == bf_error .and. index(errmsg, text) > 0, "'"//text//"' is not in '"//trim(errmsg)//"'")
    stat = 0
  end subroutine

  pure logical function is_exactly(a, b)
    real(dp), intent(in) :: a, b

    is_exactly = abs(a - b) <= 0
  end function
end module
