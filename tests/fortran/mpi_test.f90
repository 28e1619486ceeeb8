! Teams from the communicators of both of MPI's modules.
program communicators
  use checks
  use mpi_f08
  implicit none

  type(bf_team) :: team
  type(MPI_Comm) :: half
  integer :: world_rank, rank, size

  call team%create(MPI_COMM_WORLD, stat, errmsg)
  call check_refused("MPI is not running")
  call MPI_Init()

  ! The even ranks and the odd ones, each in reverse.
  call MPI_Comm_rank(MPI_COMM_WORLD, world_rank)
  call MPI_Comm_split(MPI_COMM_WORLD, mod(world_rank, 2), -world_rank, half)
  call MPI_Comm_rank(half, rank)
  call MPI_Comm_size(half, size)
  call team%create(half)
  call MPI_Comm_free(half)
  call check(team%rank == rank .and. team%size == size, "a communicator of mpi_f08")
  call team%barrier()
  call world%create(MPI_COMM_NULL, stat, errmsg)
  call check_refused("MPI_COMM_NULL")
  call test_integer_communicator()

  call MPI_Finalize()
  call world%create(MPI_COMM_WORLD, stat, errmsg)
  call check_refused("MPI is not running")
  call team%destroy()

contains

  subroutine test_integer_communicator()
    use mpi, only: integer_world => MPI_COMM_WORLD
    integer :: ranks

    call world%create(integer_world)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    call check(world%rank == world_rank .and. world%size == ranks, "a communicator of mpi")
    call world%destroy()
  end subroutine
end program
