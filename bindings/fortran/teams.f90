!> Ordered sets of processes.
module brickfield_teams
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_text
  implicit none
  private
  public :: bf_team, borrowed_team, refused_together

  !> The same type as that of `mpi_f08`, since both are interoperable and have the same name and component.
  type, bind(c) :: mpi_comm
    integer(c_int) :: mpi_val
  end type

  type :: bf_team
    !> The C interface's object.
    type(c_ptr) :: handle = c_null_ptr
    !> Ranks count from 0, as in MPI.
    integer :: rank = -1, size = 0
    logical, private :: is_owner = .false.
  contains
    procedure :: create_self, create_world, copy, destroy, barrier, agree
    procedure, private :: from_integer, from_f08, gather_reals, gather_indices, is_same
    generic :: create => from_integer, from_f08
    generic :: all_gather => gather_reals, gather_indices
    generic :: operator(==) => is_same
  end type

  interface
    integer(c_int) function bf_team_self(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_world(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_rank(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_team_size(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      integer(c_int), intent(out) :: value
    end function

    integer(c_int) function bf_team_copy(handle, value) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: handle
      type(c_ptr), intent(out) :: value
    end function

    subroutine bf_team_destroy(handle) bind(c)
      import :: c_ptr
      type(c_ptr), value :: handle
    end subroutine

    integer(c_int) function bf_team_from_mpi_handle(flavour, handle, team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: flavour
      integer(c_int), value :: handle
      type(c_ptr), intent(out) :: team
    end function

    integer(c_int) function bf_team_equal(team, other, equal) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team, other
      integer(c_int), intent(out) :: equal
    end function

    integer(c_int) function bf_team_barrier(team) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team
    end function

    integer(c_int) function bf_team_all_gather(team, value, bytes, all) bind(c)
      import :: c_int, c_int64_t, c_ptr, c_size_t
      type(c_ptr), value :: team
      integer(c_int64_t), intent(in) :: value(*)
      integer(c_size_t), value :: bytes
      integer(c_int64_t), intent(out) :: all(*)
    end function

    integer(c_int) function bf_team_agree(team, failure) bind(c)
      import :: c_int, c_ptr
      type(c_ptr), value :: team, failure
    end function
  end interface

contains

  type(bf_team) function borrowed_team(handle) result(team)
    type(c_ptr), intent(in) :: handle

    team%handle = handle
    call report(bf_team_rank(handle, team%rank))
    call report(bf_team_size(handle, team%size))
  end function

  !> Takes over the handle that a C function has just stored in `team`.
  subroutine adopt(team, status, stat, errmsg)
    type(bf_team), intent(inout) :: team
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (failed(status, stat, errmsg)) return
    team = borrowed_team(team%handle)
    team%is_owner = .true.
  end subroutine

  !> This process alone. Needs no MPI.
  subroutine create_self(self, stat, errmsg)
    class(bf_team), intent(out) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_self(self%handle)
    call adopt(self, status, stat, errmsg)
  end subroutine

  !> All processes that `mpirun` or `srun` started. Initialises MPI if the program has not. Collective.
  subroutine create_world(self, stat, errmsg)
    class(bf_team), intent(out) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_world(self%handle)
    call adopt(self, status, stat, errmsg)
  end subroutine

  !> The processes of a communicator, which is duplicated and left as it was. Collective.
  subroutine from_integer(self, communicator, stat, errmsg)
    class(bf_team), intent(out) :: self
    integer, intent(in) :: communicator
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_from_mpi_handle(c_null_ptr, communicator, self%handle)
    call adopt(self, status, stat, errmsg)
  end subroutine

  subroutine from_f08(self, communicator, stat, errmsg)
    class(bf_team), intent(out) :: self
    type(mpi_comm), intent(in) :: communicator
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call from_integer(self, communicator%mpi_val, stat, errmsg)
  end subroutine

  !> The same team, to be destroyed on its own.
  subroutine copy(self, to, stat, errmsg)
    class(bf_team), intent(in) :: self
    type(bf_team), intent(out) :: to
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_copy(self%handle, to%handle)
    call adopt(to, status, stat, errmsg)
  end subroutine

  subroutine destroy(self)
    class(bf_team), intent(inout) :: self

    if (self%is_owner) call bf_team_destroy(self%handle)
    self%handle = c_null_ptr
    self%is_owner = .false.
  end subroutine

  logical function is_same(self, other)
    class(bf_team), intent(in) :: self, other
    integer(c_int) :: equal

    call report(bf_team_equal(self%handle, other%handle, equal))
    is_same = equal /= 0
  end function

  subroutine barrier(self, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(bf_team_barrier(self%handle), stat, errmsg)
  end subroutine

  !> `all(:, r)` becomes the values of rank `r`. Collective.
  subroutine gather_indices(self, values, all, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer(bf_index), intent(in) :: values(:)
    integer(bf_index), allocatable, intent(out) :: all(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    allocate (all(size(values), 0:self%size - 1), source=0_bf_index)
    call report(bf_team_all_gather(self%handle, values, 8 * size(values, kind=c_size_t), all), stat, errmsg)
  end subroutine

  subroutine gather_reals(self, values, all, stat, errmsg)
    class(bf_team), intent(in) :: self
    real(c_double), intent(in) :: values(:)
    real(c_double), allocatable, intent(out) :: all(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(bf_index), allocatable :: bits(:, :)

    call gather_indices(self, transfer(values, [0_bf_index]), bits, stat, errmsg)
    allocate (all(size(values), 0:self%size - 1))
    all(:, :) = reshape(transfer(bits, values), shape(all))
  end subroutine

  !> Fails on all members if any gives a `failure` that is not blank, with that of the lowest such rank. Collective.
  subroutine agree(self, failure, stat, errmsg)
    class(bf_team), intent(in) :: self
    character(*), intent(in) :: failure
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(kind=c_char), target :: letters(len_trim(failure) + 1)
    integer(c_int) :: status

    letters = transfer(trim(failure)//c_null_char, letters)
    status = bf_team_agree(self%handle, merge(c_null_ptr, c_loc(letters), failure == ""))
    if (present(stat)) stat = status
    if (status /= bf_success) call fail(text_at(last_error()), stat, errmsg, status)
  end subroutine

  !> Whether any member has found a problem in the arguments of a collective call.
  logical function refused_together(team, name, problem, stat, errmsg) result(refused)
    type(bf_team), intent(in) :: team
    character(*), intent(in) :: name
    character(:), allocatable, intent(in) :: problem
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (.not. c_associated(team%handle)) then
      call fail(name//": the team has not been created, or has been destroyed.", stat, errmsg)
    else if (.not. allocated(problem)) then
      call team%agree("", stat, errmsg)
    else if (team%size == 1) then
      call team%agree(name//": "//problem, stat, errmsg)
    else
      call team%agree(name//": on rank "//show(team%rank)//", "//problem, stat, errmsg)
    end if
    refused = .false.
    if (present(stat)) refused = stat /= bf_success
  end function
end module
