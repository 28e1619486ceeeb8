!> Texts from C, and numbers in messages. No result has a deferred length, which gfortran keeps in static memory.
module brickfield_text
  use, intrinsic :: iso_c_binding
  use brickfield_interop
  implicit none
  private
  public :: text_at, show, strlen

  interface
    pure integer(c_size_t) function strlen(text) bind(c)
      import :: c_ptr, c_size_t
      type(c_ptr), value, intent(in) :: text
    end function
  end interface

  interface show
    module procedure show_int, show_index, show_list
  end interface

contains

  function text_at(address) result(text)
    type(c_ptr), intent(in) :: address
    character(strlen(address)) :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: i

    call c_f_pointer(address, letters, [len(text)])
    do i = 1, len(text)
      text(i:i) = letters(i)
    end do
  end function

  pure function padded(values) result(text)
    integer(bf_index), intent(in) :: values(:)
    character(22 * size(values)) :: text

    if (size(values) > 0) write (text, '(*(i0, :, ", "))') values
  end function

  pure function show_list(values) result(text)
    integer(bf_index), intent(in) :: values(:)
    character(len_trim(padded(values)) + 2) :: text

    text = "("//trim(padded(values))//")"
  end function

  pure function show_index(value) result(text)
    integer(bf_index), intent(in) :: value
    character(len_trim(padded([value]))) :: text

    text = padded([value])
  end function

  pure function show_int(value) result(text)
    integer(c_int), intent(in) :: value
    character(len_trim(padded([int(value, bf_index)]))) :: text

    text = padded([int(value, bf_index)])
  end function
end module
