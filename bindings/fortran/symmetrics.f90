!> Zeroed elements of one type on each rank of a team, which the others reach without its help.
module brickfield_symmetrics
  use, intrinsic :: iso_c_binding
  use brickfield_arrays
  use brickfield_devices
  use brickfield_errors
  use brickfield_interop
  use brickfield_places
  use brickfield_teams
  use brickfield_text
  use brickfield_types
  implicit none
  private
  public :: bf_symmetric

  !> Its components are for reading.
  type :: bf_symmetric
    !> The C interface's object.
    type(c_ptr) :: handle = c_null_ptr
    type(bf_team) :: team
    type(bf_device) :: device
    integer :: type = bf_i64
    !> Its first element.
    type(bf_place), private :: start
  contains
    procedure :: copy, destroy, at, data
    procedure :: size => size_on
    procedure, private :: from_team, from_array
    generic :: create => from_team, from_array
    include "view_names.inc"
  end type

  interface
    integer(c_int) function bf_symmetric_create(team, bytes, device, memory) bind(c)
      import :: bf_device, c_int, c_int64_t, c_ptr
      type(c_ptr), value :: team
      integer(c_int64_t), value :: bytes
      type(bf_device), value :: device
      type(c_ptr), intent(out) :: memory
    end function

    integer(c_int) function bf_symmetric_from_array(array, memory) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: array
      type(c_ptr), intent(out) :: memory
    end function

    integer(c_int) function bf_symmetric_copy(memory, copy) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: memory
      type(c_ptr), intent(out) :: copy
    end function

    subroutine bf_symmetric_destroy(memory) bind(c)
      import :: c_ptr
      type(c_ptr), value :: memory
    end subroutine

    integer(c_int) function bf_symmetric_team(memory, team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: memory
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_symmetric_device(memory, device) bind(c)
      import :: bf_device, c_int, c_ptr
      type(c_ptr), value :: memory
      type(bf_device), intent(out) :: device
    end function

    integer(c_int) function bf_symmetric_peer(memory, rank, data) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: memory
      integer(c_int), value :: rank
      type(c_ptr), intent(out) :: data
    end function
  end interface

contains

  !> Takes over the handle that a C function has just stored in `memory`.
  subroutine adopt(memory, type)
    type(bf_symmetric), intent(inout) :: memory
    integer, intent(in) :: type
    type(c_ptr) :: team

    call report(bf_symmetric_team(memory%handle, team))
    call report(bf_symmetric_device(memory%handle, memory%device))
    memory%team = borrowed_team(team)
    memory%type = type
    memory%start = bf_place(memory%handle, 1, type, bf_type_size(type), memory%team%rank, memory%team%size)
  end subroutine

  !> Collective. Counts may differ between ranks, and may be 0. The default device is the host.
  subroutine from_team(self, team, type, count, device, stat, errmsg)
    class(bf_symmetric), intent(out) :: self
    type(bf_team), intent(in) :: team
    integer, intent(in) :: type
    class(*), intent(in) :: count
    type(bf_device), intent(in), optional :: device
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem
    integer(bf_index), allocatable :: types(:, :)
    integer(bf_index) :: elements

    elements = index_of(count)
    if (elements < 0 .or. elements > max_elements) problem = "the count is "//show(elements)//"."
    if ((type < bf_f32 .or. type > bf_bc32) .and. type /= bf_i32 .and. type /= bf_i64) then
      problem = "there is no type "//show(type)//"."
    end if
    if (refused_together(team, "Symmetric", problem, stat, errmsg)) return
    call team%all_gather([int(type, bf_index)], types)
    if (any(types /= type)) problem = "the ranks give different types."
    if (refused("Symmetric", problem, stat, errmsg)) return
    if (present(device)) self%device = device
    if (failed(bf_symmetric_create(team%handle, elements * bf_type_size(type), self%device, self%handle), stat, &
               errmsg)) return
    call adopt(self, type)
  end subroutine

  !> The memory of an array that has one brick on each rank at most. That of a planar array is real. Collective.
  subroutine from_array(self, array, stat, errmsg)
    class(bf_symmetric), intent(out) :: self
    type(bf_array), intent(in) :: array
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (failed(bf_symmetric_from_array(array%handle, self%handle), stat, errmsg)) return
    call adopt(self, merge(real_of(array%type), array%type, array%field%planar))
  end subroutine

  !> The same memory, to be destroyed on its own.
  subroutine copy(self, to, stat, errmsg)
    class(bf_symmetric), intent(in) :: self
    type(bf_symmetric), intent(out) :: to
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (failed(bf_symmetric_copy(self%handle, to%handle), stat, errmsg)) return
    call adopt(to, self%type)
  end subroutine

  subroutine destroy(self)
    class(bf_symmetric), intent(inout) :: self

    call bf_symmetric_destroy(self%handle)
    self%handle = c_null_ptr
    self%start = bf_place()
    call self%team%destroy()
  end subroutine

  type(bf_place) function at(self, index)
    class(bf_symmetric), intent(in) :: self
    class(*), intent(in) :: index

    at = self%start
    at%index = index_of(index)
  end function

  pure integer function rank_or_own(self, rank)
    class(bf_symmetric), intent(in) :: self
    integer, intent(in), optional :: rank

    rank_or_own = self%team%rank
    if (present(rank)) rank_or_own = rank
  end function

  !> The elements in a rank's part, by default in this one's.
  integer(bf_index) function size_on(self, rank)
    class(bf_symmetric), intent(in) :: self
    integer, intent(in), optional :: rank

    size_on = elements_on(self%start, rank_or_own(self, rank))
  end function

  !> The address of that part. Null if it is empty, or if loads and stores do not reach it.
  type(c_ptr) function data(self, rank)
    class(bf_symmetric), intent(in) :: self
    integer, intent(in), optional :: rank

    call report(bf_symmetric_peer(self%handle, rank_or_own(self, rank), data))
  end function

  !> What `view` points at. After a failure, the address is null and the count -1.
  subroutine find_part(self, type, rank, address, count, stat, errmsg)
    class(bf_symmetric), intent(in) :: self
    integer, intent(in) :: type
    integer, intent(in), optional :: rank
    type(c_ptr), intent(out) :: address
    integer(bf_index), intent(out) :: count
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: problem

    address = c_null_ptr
    count = -1
    call check_place(self%start, type, 0_bf_index, rank_or_own(self, rank), problem)
    if (.not. allocated(problem) .and. self%device /= bf_host .and. self%device /= bf_pinned) then
      problem = "the memory is on a GPU; data() gives its address."
    end if
    if (refused("view", problem, stat, errmsg)) return
    count = self%size(rank)
    call report(bf_symmetric_peer(self%handle, rank_or_own(self, rank), address), stat, errmsg)
  end subroutine

  include "view.inc"
end module
