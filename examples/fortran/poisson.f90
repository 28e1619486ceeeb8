! Solves laplacian(u) = f in a periodic box of side 2 pi, on any number of ranks, and compares with the exact u.
program poisson
  use, intrinsic :: iso_fortran_env, only: real64
  use mpi_f08
  use brickfield
  implicit none

  integer, parameter :: n(3) = [20, 24, 32]
  type(bf_team) :: team
  type(bf_field) :: grid
  type(bf_fft) :: fft
  type(bf_plan) :: plan
  real(real64), allocatable :: u(:, :, :), exact(:, :, :)
  complex(real64), allocatable :: spectrum(:, :, :)
  real(real64) :: step(3), square, own_error, error
  integer(bf_index) :: lo(3), hi(3), i, j, k

  call MPI_Init()
  call team%create(MPI_COMM_WORLD)
  call grid%create_slabs(n, team, ghosts=[1, 1, 1])
  fft = bf_fft(grid, type=bf_f64, backward_scale=1.0_real64 / product(n))
  call fft%commit(plan)

  lo = grid%bricks(1)%stored_lower()
  hi = grid%bricks(1)%stored_upper()
  allocate (u(lo(1):hi(1), lo(2):hi(2), lo(3):hi(3)), exact(lo(1):hi(1), lo(2):hi(2), lo(3):hi(3)))
  step = 2 * acos(-1.0_real64) / n
  do concurrent (i=lo(1):hi(1), j=lo(2):hi(2), k=lo(3):hi(3))
    exact(i, j, k) = sin(3 * step(1) * (i - 1)) * cos(2 * step(2) * (j - 1)) * sin(step(3) * (k - 1))
  end do
  u(:, :, :) = -14 * exact

  ! The plan has chosen how the spectrum is shared out. Its first axis is halved.
  lo = plan%output%bricks(1)%lower
  hi = plan%output%bricks(1)%upper
  allocate (spectrum(lo(1):hi(1), lo(2):hi(2), lo(3):hi(3)))
  call plan%forward(u, spectrum)
  do k = lo(3), hi(3)
    do j = lo(2), hi(2)
      do i = lo(1), hi(1)
        square = real(sum(min([i, j, k] - 1, n + 1 - [i, j, k])**2), real64)
        spectrum(i, j, k) = merge(-spectrum(i, j, k) / max(square, 1.0_real64), (0.0_real64, 0.0_real64), square > 0)
      end do
    end do
  end do
  call plan%backward(spectrum, u)

  lo = grid%bricks(1)%lower
  hi = grid%bricks(1)%upper
  own_error = sum((u(1:n(1), 1:n(2), lo(3):hi(3)) - exact(1:n(1), 1:n(2), lo(3):hi(3)))**2)
  call MPI_Allreduce(own_error, error, 1, MPI_REAL8, MPI_SUM, MPI_COMM_WORLD)
  error = sqrt(error / product(n))
  if (team%rank == 0) print '(a, es8.1, a, i0, a)', "The RMS error is", error, " on ", team%size, &
    trim(merge(" rank. ", " ranks.", team%size == 1))

  call plan%destroy()
  call grid%destroy()
  call team%destroy()
  call MPI_Finalize()
  if (.not. error < 1e-14_real64) error stop 1
end program
