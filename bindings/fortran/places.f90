!> Positions in symmetric memory. They count elements from 1, where the C interface counts bytes from 0.
module brickfield_places
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: bf_place, c_place, c_when, place_to_c, when_to_c, check_type, check_place, elements_on, max_elements

  !> More than any memory has, and few enough that their bytes can be counted.
  integer(bf_index), parameter :: max_elements = 2_bf_index**56

  !> An element of each rank's part of some memory, which has to outlive it.
  type :: bf_place
    type(c_ptr) :: memory = c_null_ptr
    integer(bf_index) :: index = 1
    !> The type and the bytes of an element.
    integer :: type = bf_i64
    integer(bf_index) :: bytes = 8
    !> This rank, and the size of the team.
    integer :: rank = -1, ranks = 0
  end type

  type, bind(c) :: c_place
    type(c_ptr) :: memory
    integer(c_int64_t) :: offset
  end type

  type, bind(c) :: c_when
    integer(c_int) :: mode
    type(c_ptr) :: stream
  end type

  interface
    integer(c_int) function bf_symmetric_bytes(memory, rank, bytes) bind(c)
      import :: c_int, c_int64_t, c_ptr
      type(c_ptr), value :: memory
      integer(c_int), value :: rank
      integer(c_int64_t), intent(out) :: bytes
    end function
  end interface

contains

  type(c_place) function place_to_c(place)
    type(bf_place), intent(in) :: place

    place_to_c = c_place(place%memory, (place%index - 1) * place%bytes)
  end function

  type(c_when) function when_to_c(stream, nonblocking)
    type(c_ptr), intent(in), optional :: stream
    logical, intent(in), optional :: nonblocking
    integer(c_int), parameter :: on_stream = 2

    when_to_c = c_when(merge(on_stream, flag(nonblocking), present(stream)), pointer_or_null(stream))
  end function

  !> The size of a rank's whole part.
  integer(bf_index) function elements_on(place, rank)
    type(bf_place), intent(in) :: place
    integer, intent(in) :: rank

    call report(bf_symmetric_bytes(place%memory, rank, elements_on))
    elements_on = elements_on / place%bytes
  end function

  !> Finds a problem, unless there is one already or the memory holds that type.
  subroutine check_type(place, type, problem)
    type(bf_place), intent(in) :: place
    integer, intent(in) :: type
    character(:), allocatable, intent(inout) :: problem

    if (allocated(problem)) return
    if (.not. c_associated(place%memory)) then
      problem = "the memory has not been created, or has been destroyed."
    else if (type /= place%type) then
      problem = "the memory holds "//bf_type_name(place%type)//", not "//bf_type_name(type)//"."
    end if
  end subroutine

  !> The same, and that rank has to have `count` elements from the place on.
  subroutine check_place(place, type, count, rank, problem)
    type(bf_place), intent(in) :: place
    integer, intent(in) :: type, rank
    integer(bf_index), intent(in) :: count
    character(:), allocatable, intent(inout) :: problem
    integer(bf_index) :: elements

    call check_type(place, type, problem)
    if (allocated(problem)) return
    if (rank < 0 .or. rank >= place%ranks) then
      problem = "there is no rank "//show(rank)//"; the team has 0 to "//show(place%ranks - 1)//"."
    else
      elements = elements_on(place, rank)
      if (count >= 0 .and. place%index >= 1 .and. count <= elements - (place%index - 1)) return
      problem = show(count)//" elements from index "//show(place%index)//" do not lie within the "// &
                show(elements)//" that the memory has on rank "//show(rank)//"."
    end if
  end subroutine
end module
