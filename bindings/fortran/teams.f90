!> Ordered sets of processes.
module brickfield_teams
  use, intrinsic :: iso_c_binding
  use brickfield_errors
  use brickfield_interop
  use brickfield_team_bindings
  use brickfield_text
  implicit none
  private
  public :: bf_team, bf_triplet, borrowed_team, refused_together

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
    procedure :: create_self, create_world, create_shared, create_invalid, copy, destroy, is_valid
    procedure :: split_strided, split_2d, split, split_shared
    procedure :: parent, in_parent, in_world, parent_ranks, world_ranks, translate
    procedure :: fence, quiet, barrier, agree
    procedure, private :: from_integer, from_f08, gather_reals, gather_indices, is_same
    generic :: create => from_integer, from_f08
    generic :: all_gather => gather_reals, gather_indices
    generic :: operator(==) => is_same
  end type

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

  !> Those of the world that are on this node. The first call is collective over the world.
  subroutine create_shared(self, stat, errmsg)
    class(bf_team), intent(out) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_shared(self%handle)
    call adopt(self, status, stat, errmsg)
  end subroutine

  !> What a split gives the ranks that it leaves out. Its rank and size are -1.
  subroutine create_invalid(self, stat, errmsg)
    class(bf_team), intent(out) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_invalid(self%handle)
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

  logical function is_valid(self)
    class(bf_team), intent(in) :: self

    is_valid = c_associated(self%handle) .and. self%size > 0
  end function

  !> Member `i` is rank `start + i * stride` of this team. Splits are collective.
  subroutine split_strided(self, start, stride, size, child, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(in) :: start, stride, size
    type(bf_team), intent(out) :: child
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_split_strided(self%handle, start, stride, size, child%handle)
    call adopt(child, status, stat, errmsg)
  end subroutine

  !> This rank's row and column, with the ranks in rows of `x_range`.
  subroutine split_2d(self, x_range, row, column, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(in) :: x_range
    type(bf_team), intent(out) :: row, column
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_split_2d(self%handle, x_range, row%handle, column%handle)
    call adopt(row, status, stat, errmsg)
    call adopt(column, status, stat, errmsg)
  end subroutine

  !> The ranks that give the same colour, in the order of their keys. A negative colour gives the invalid team.
  subroutine split(self, colour, key, child, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(in) :: colour, key
    type(bf_team), intent(out) :: child
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_split(self%handle, colour, key, child%handle)
    call adopt(child, status, stat, errmsg)
  end subroutine

  !> The ranks that are on this node.
  subroutine split_shared(self, child, stat, errmsg)
    class(bf_team), intent(in) :: self
    type(bf_team), intent(out) :: child
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_split_shared(self%handle, child%handle)
    call adopt(child, status, stat, errmsg)
  end subroutine

  !> The team that it was split from, or else the invalid team, to be destroyed on its own.
  subroutine parent(self, to, stat, errmsg)
    class(bf_team), intent(in) :: self
    type(bf_team), intent(out) :: to
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int) :: status

    status = bf_team_parent(self%handle, to%handle)
    call adopt(to, status, stat, errmsg)
  end subroutine

  !> All zeros if it has no such triplet.
  type(bf_triplet) function in_parent(self)
    class(bf_team), intent(in) :: self

    call report(bf_team_in_parent(self%handle, in_parent))
  end function

  type(bf_triplet) function in_world(self)
    class(bf_team), intent(in) :: self

    call report(bf_team_in_world(self%handle, in_world))
  end function

  !> Element `r + 1` is the rank that member `r` has in the parent.
  function parent_ranks(self) result(ranks)
    class(bf_team), intent(in) :: self
    integer, allocatable :: ranks(:)
    type(c_ptr) :: address
    integer(c_int) :: count

    call report(bf_team_parent_ranks(self%handle, count, address))
    allocate (ranks, source=ranks_at(address, count))
  end function

  function world_ranks(self) result(ranks)
    class(bf_team), intent(in) :: self
    integer, allocatable :: ranks(:)
    type(c_ptr) :: address
    integer(c_int) :: count

    call report(bf_team_world_ranks(self%handle, count, address))
    allocate (ranks, source=ranks_at(address, count))
  end function

  function ranks_at(address, count) result(ranks)
    type(c_ptr), intent(in) :: address
    integer(c_int), intent(in) :: count
    integer :: ranks(count)
    integer(c_int), pointer :: list(:)

    if (count == 0) return
    call c_f_pointer(address, list, [count])
    ranks = list
  end function

  !> The rank that a member has in another team; -1 unless it is a member of both.
  integer function translate(self, rank, other)
    class(bf_team), intent(in) :: self, other
    integer, intent(in) :: rank

    call report(bf_team_translate(self%handle, rank, other%handle, translate))
  end function

  !> This process's earlier puts and atomics on the team's symmetric memory reach each rank before its later ones.
  subroutine fence(self, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(bf_team_fence(self%handle), stat, errmsg)
  end subroutine

  !> Completes them, and nonblocking gets.
  subroutine quiet(self, stat, errmsg)
    class(bf_team), intent(in) :: self
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call report(bf_team_quiet(self%handle), stat, errmsg)
  end subroutine

  !> `quiet`, and then waits for all members. Collective.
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
  logical function refused_together(team, name, problem, stat, errmsg)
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
    refused_together = .false.
    if (present(stat)) refused_together = stat /= bf_success
  end function
end module
