"""Solves a periodic Poisson equation on any number of ranks: mpirun -n 2 python poisson.py"""

import brickfield as bf
import numpy as np
from mpi4py import MPI

n = 48
team = bf.Team(MPI.COMM_WORLD)
grid = bf.Field.slabs((n, n, n), team)
plan = bf.Fft(grid, np.float64, backward_scale=1 / n**3).commit()  # It chooses the layout of the spectrum.

# Each rank fills its own brick.
x, y, z = (2 * np.pi * index / n for index in np.ogrid[grid.bricks[0].slices])
exact = np.sin(x) * np.cos(2 * y) * np.sin(3 * z)
spectrum = plan.forward(-14 * exact)

kx, ky, kz = (np.minimum(index, n - index) for index in np.ogrid[plan.output.bricks[0].slices])
spectrum /= -np.maximum(kx**2 + ky**2 + kz**2, 1)
solution = plan.backward(spectrum)

error = max(team.all_gather(np.abs(solution - exact).max(initial=0)))
if team.rank == 0:
    print(f"Solved on {team.size} ranks; the largest error is {error:.1e}.", flush=True)
team.barrier()
raise SystemExit(0 if error < 1e-13 else 1)
